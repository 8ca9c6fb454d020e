"""Files as a GM first writes them are loaded, played, forecast and explained."""

import shutil
from pathlib import Path

import pytest

import beastmind
from beastmind.errors import InputError
from beastmind.table.reference import explain

pytestmark = pytest.mark.xdist_group("arcana-beast")
SPROUT = "{name: Sprout, stage: 1, brawn: 2, endurance: 2, agility: 2, spirit: 1, technique: 2}"


@pytest.fixture
def folder(tmp_path):
    """The files, with the bridge's objective, and the Cinder Queen against the home-made party."""
    shutil.copytree(Path(__file__).parent / "files", folder := tmp_path / "files")
    with (folder / "bridge.yaml").open("a") as bridge:
        bridge.write("objective: {hold: Bridge, rounds: 5}\n")
    queen = (folder / "cinder-queen.yaml").read_text()
    (folder / "home-made.yaml").write_text(queen.replace("stripped-party", "homebrew-party"))
    return folder


@pytest.fixture
def sprout(home):
    (home / "bestiary").mkdir(parents=True)
    (home / "bestiary" / "sprout.yaml").write_text(SPROUT)


def test_without_a_sheet_for_the_summoned_creature_the_message_names_it(folder):
    with pytest.raises(InputError, match=r'homebrew-party.yaml line 57: .* no sheet for "Sprout"'):
        beastmind.load_encounter(folder / "home-made.yaml")


@pytest.mark.parametrize("name", ["bridge", "cinder-queen", "home-made", "merge", "owners-sheet"])
def test_each_is_played_and_forecast(folder, sprout, name):
    path = folder / f"{name}.yaml"
    fight = beastmind.start(path, seed=1)
    while not fight.over:
        fight.act(fight.suggest("expert"))
    assert fight.winner in ("party", "foes")
    assert beastmind.forecast(path, fights=100).standoffs < 0.1


def test_the_bridge_is_never_held_for_more_than_five_rounds(folder):
    assert max(beastmind.forecast(folder / "bridge.yaml", fights=200).plays[0].rounds) == 5


def test_prose_is_listed_and_sheets_are_explained(folder, sprout):
    listed = beastmind.load_encounter(folder / "owners-sheet.yaml").not_simulated
    assert 'Mira\'s "Flare": dazzles a Near foe' in listed
    assert 'Kit\'s "Last Stand" trigger: when Mira is in danger' in listed
    assert not any("Stunning Strike" in line for line in listed)

    fight = beastmind.start(folder / "home-made.yaml", seed=1).fight
    topics = {"nyx": "heals half the damage dealt", "bastion": "rmor 2", "wren": "Flask (4 damage"}
    for topic, words in topics.items():
        assert words in "\n".join(explain(fight.rules, topic, [], fight))
