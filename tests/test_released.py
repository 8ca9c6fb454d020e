"""What users stored with 0.1.0 opens whole, and plays on."""

import hashlib
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from beastmind.formats.saves import read_sealed, write_sealed
from beastmind.table.campaign import Campaign
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from tests.talking import talk

RELEASED = Path(__file__).parent / "released"
SHOWN = json.loads((RELEASED / "shown.json").read_text(encoding="utf-8"))
# 0.1.0 named a stored party after the full path of its party file.
PARTY_FILES = {
    "arcana-beast": "f9e91f7a16de",
    "arkanthia": "e76dc84251f9",
    "blood-aria": "94ec238e10e7",
}


def key_of(path):
    return hashlib.sha256(bytes(path)).hexdigest()[:12]


def saves(pattern):
    return [
        pytest.param(name, id=f"{shown['system']}-{Path(name).stem}")
        for name, shown in SHOWN.items()
        if Path(name).match(pattern)
    ]


@pytest.fixture(autouse=True)
def files(home, tmp_path):
    """The data folder as 0.1.0 would have left it, with the user's own files in `tmp_path`."""
    shutil.copytree(RELEASED / "home", home)
    files = shutil.copytree(RELEASED / "files", tmp_path / "files").resolve()
    for system, then in PARTY_FILES.items():
        now = key_of(files / system / "party.yaml")
        (home / f"parties/{system}-{then}.json").rename(home / f"parties/{system}-{now}.json")
    return files


def opened(path):
    with closing(FightSave(path)) as save:
        return RecordedFight.resume(save)


def typing(*lines):
    return lambda _: iter(lines)


@pytest.mark.parametrize("name", saves("*-*.jsonl"))
def test_a_save_shows_all_that_it_did(home, name):
    table = opened(home / name)
    assert SHOWN[name] == {
        "system": table.rules.name,
        "name": table.header.name,
        "waiting": table.waiting,
        "winner": table.winner,
        "combatants": {one.name: [one.hp, one.max_hp, one.status] for one in table.combatants()},
        "log": table.log(),
    }


@pytest.mark.parametrize("name", saves("saves/*.jsonl"))
def test_an_unfinished_fight_plays_on_to_its_end(home, name):
    command = Path(name).stem.split("-")[0]
    lines = {"play": ["auto"], "gm": ["auto foes act", "auto party act", *[""] * 200]}[command]
    sitting = talk([command, home / name, "--dice", "auto"], typing(*lines))
    table = opened(home / "finished" / Path(name).name)
    assert (sitting.complaints, table.waiting) == ([], "over")
    assert table.log()[: len(SHOWN[name]["log"])] == SHOWN[name]["log"]


@pytest.mark.parametrize("name", saves("finished/*.jsonl"))
def test_a_finished_fight_is_reviewed_and_reopened(home, name, capsys):
    talk(["review", home / name], typing())
    assert "You began with a winning chance of" in capsys.readouterr().out
    sitting = talk([Path(name).stem.split("-")[0], home / name], typing("undo", "q"))
    assert sitting.complaints == []
    assert "Undone" in capsys.readouterr().out


@pytest.mark.parametrize("name", saves("campaign.jsonl"))
def test_a_campaign_shows_all_that_it_did_and_plays_on(home, name):
    with closing(Campaign.resume(home / name)) as campaign:
        assert SHOWN[name] == {
            "system": campaign.system,
            "name": campaign.name,
            "waiting": campaign.waiting,
            "scene": campaign.state.scene,
            "members": list(campaign.state.party.members),
            "told": [text for page in campaign.log.steps for _, text in page.said],
        }

    before = sorted((home / name).parent.iterdir())
    with closing(FightSave(home / name)):  # as if it were in play
        talk(["review", home / name], typing())
    assert sorted((home / name).parent.iterdir()) == before

    def to_the_end(_):
        for _ in range(8):
            yield "auto"

    talk(["play", "--campaign", SHOWN[name]["name"]], to_the_end)
    with closing(Campaign.resume(home / name)) as campaign:
        assert campaign.logs[0].ending


@pytest.mark.parametrize(
    ("system", "encounter", "carried"),
    [
        ("arcana-beast", "ambush.yaml", ["Cinder: 0/14 HP, 1 Harm", "Bracken: 10/"]),
        ("arkanthia", "ambush.yaml", ["bow 5 used"]),
        ("arkanthia", "bandits", ["Silvio: 11/14 HP"]),
        ("blood-aria", "ambush.yaml", ["Suzu: 4/", "Blood is 1."]),
    ],
)
def test_a_stored_party_goes_into_its_next_fight(files, system, encounter, carried, capsys):
    talk(["gm", files / system / encounter if "." in encounter else encounter], typing("q"))
    shown = capsys.readouterr().out
    assert [one for one in carried if one not in shown] == []


def test_a_party_that_0_1_0_knew_by_its_folder_and_by_numbers_is_found(files, home, capsys):
    """A party file with a `name` went by its folder, and a namesake of a foe was numbered."""
    folder = files / "arcana-beast"
    (own,) = (path for path in home.glob("parties/*") if "Cinder" in path.read_text())
    stored = json.loads(json.dumps(read_sealed(own, 1)).replace('"Cinder"', '"Cinder 1"'))
    write_sealed(own.with_stem(f"arcana-beast-{key_of(folder)}"), stored)
    own.unlink()
    (folder / "party.yaml").write_text("name: Ours\n" + (folder / "party.yaml").read_text())
    talk(["gm", folder / "ambush.yaml"], typing("q"))
    assert "Cinder: 0/14 HP, 1 Harm" in capsys.readouterr().out


def test_the_state_that_0_1_0_stored_is_kept_when_the_party_fights_on(files, home, capsys):
    fight, before = (
        files / "blood-aria/ambush.yaml",
        {p: p.read_bytes() for p in home.glob("parties/*")},
    )
    talk(["gm", fight, "--dice", "auto"], typing("hp suzu 2", "end", "x"))
    assert all(path.read_bytes() == content for path, content in before.items())
    capsys.readouterr()
    talk(["party", fight], typing())
    _, newer, older, _ = capsys.readouterr().out.splitlines()
    assert newer.split()[0] == "now"
    talk(["party", "--restore", older.split()[0]], typing())
    talk(["gm", fight], typing("q"))
    assert "Suzu: 4/" in capsys.readouterr().out


def test_a_run_of_results_goes_on(home, capsys):
    """The stored run is one loss against `regular`."""
    doomed = {"party": {"based_on": "Mudpup", "hp": 60}, "foes": "Kilnwyrm"}
    (home / "doomed.json").write_text(json.dumps(doomed))

    def passing(sitting):
        while sitting.table.waiting != "over":
            yield "p"

    for seed in (1, 2):
        assert "in a row" not in capsys.readouterr().out
        talk(["play", home / "doomed.json", "--seed", seed], passing)
    assert "That is 3 losses in a row against regular." in capsys.readouterr().out
