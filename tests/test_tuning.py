"""`balance --tune`, and `new` with sheets of the GM's choosing."""

import json
import os
import re
from collections import Counter

import pytest

import beastmind
from beastmind.agents.roster import load_agent
from beastmind.analysis import tuning
from beastmind.analysis.changes import FoeList
from beastmind.analysis.simulation import FightStats, band_of, sheets_of, simulate
from beastmind.analysis.tuned_files import TunedFile
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.core import Winner
from beastmind.rules.encounters import built_in_encounters, load_encounter, read_encounter
from beastmind.rules.labels import unnumbered
from beastmind.rules.preparing import Aspect
from tests.talking import talk

PARTIES = {
    "arcana-beast": "[Ember, Moss]",
    "arkanthia": "[Hedda, Corvin]",
    "blood-aria": "[Gen, {based_on: Gen, name: Aki}]",
}
SHEETS = {  # a weak one and a strong one
    "arcana-beast": ("Mudpup", "Thornback"),
    "arkanthia": ("Footpad", "Wolf"),
    "blood-aria": ("Ink Widow", "Ash Hound"),
}
FIGHT = """\
# Tuesday's fight.
system: {system}
party: ../party.yaml  # as last week
bestiary: [../beasts.yaml]
foes:
  - &grunt {{based_on: Grunt}}  # by the door
  - *grunt
  - Brute
"""
GREEDY = "--party", "greedy", "--foes", "greedy"


@pytest.fixture
def folder(tmp_path):
    def make(system):
        (tmp_path / "fights").mkdir()
        (tmp_path / "party.yaml").write_text(f"system: {system}\nparty: {PARTIES[system]}\n")
        own = zip(("Grunt", "Brute"), SHEETS[system], strict=True)
        sheets = [{"name": name, "based_on": base, "behavior": "none"} for name, base in own]
        (tmp_path / "beasts.yaml").write_text(json.dumps(sheets))
        (tmp_path / "fights/a.yaml").write_text(FIGHT.format(system=system))
        return tmp_path / "fights/a.yaml"

    return make


@pytest.fixture(autouse=True)
def scripts_play(monkeypatch):
    monkeypatch.setattr(tuning, "DEFAULT_LEVEL", "greedy")


def said(capsys, *args):
    talk(args, lambda _: ())
    return capsys.readouterr().out


def wins(path):
    agent = load_agent("greedy", (fight := load_encounter(path)).rules)
    return simulate(fight, agent, agent, 3000, 12345).wins


def foes_of(fight):
    return Counter(unnumbered(sheet.name) for sheet in sheets_of(fight, "foes"))


def test_the_first_option_is_written_elsewhere_and_other_dice_put_it_in_the_tier(
    rules, folder, tmp_path, capsys
):
    source, out = folder(rules.name), tmp_path / "b.yaml"
    tier = "boss" if wins(source) > 0.55 else "standard"
    told = said(capsys, "balance", source, "--tune", tier, "--out", out, "--json", *GREEDY)
    options, (low, high) = json.loads(told)["options"], band_of(tier)
    assert 2 <= len({one["change"] for one in options}) <= 3
    assert all(low <= one["interval"][0] < one["interval"][1] <= high for one in options)
    assert low < wins(out) < high
    assert wins(out) == pytest.approx(options[0]["party_wins"], abs=0.06)
    assert source.read_text() == FIGHT.format(system=rules.name)
    for kept in ("# Tuesday's", "party: party.yaml  # as last", "[beasts.yaml]", "# by the door"):
        assert kept in out.read_text()


def every_change(document):
    foes = FoeList(document, read_encounter(document))
    return foes, [one for way in (True, False) for ladder in foes.ladders(way) for one in ladder]


def test_every_kind_of_change_can_be_written_and_makes_another_fight(rules, folder, tmp_path):
    document = Document.read(folder(rules.name))
    foes, changes = every_change(document)
    first = {(one[0].aspect, len(one), one[0].value == 0): one for one in reversed(changes)}
    assert {aspect for aspect, *_ in first} == set(Aspect) - {Aspect.ACTIONS}
    fights = {read_encounter(document).fight.tobytes()}
    for number, change in enumerate(first.values()):
        TunedFile(document, out := tmp_path / f"{number}.yaml").write(foes.edits(change))
        fights.add(load_encounter(out).fight.tobytes())
    assert len(fights) == 1 + len(first)


def test_no_change_drops_a_foe_that_the_objective_or_an_event_names():
    weak, strong = SHEETS["arcana-beast"]
    data = {
        "party": ["Ember"],
        "foes": [
            {"based_on": weak, "count": 2},
            {"based_on": strong, "count": 2, "hp": 99},
            "Needler",
            "Wyrmling",
        ],
        "objective": {"defeat": weak},
        "events": [
            {"when": "round 2", "reinforce": strong},
            {"when": "Needler out", "text": "Oh."},
        ],
    }
    foes, changes = every_change(Document(data))
    fewer = {foes.in_words(one) for one in changes if one[0].aspect == Aspect.NUMBER}
    assert {one for one in fewer if re.search("^No |fewer", one)} == {
        f"One {strong} fewer",
        "No Wyrmling",
    }


def test_the_mightiest_foe_stays():
    foes, changes = every_change(Document({"party": "Ember", "foes": ["Mudpup", "Ironmane"]}))
    assert [words for words in map(foes.in_words, changes) if "No " in words] == ["No Mudpup"]


def by_hp(monkeypatch, wins_at):
    """In place of fights: the party's chance is a known function of the foes' total HP."""

    def exact(encounter, party, foes, fights, *_):
        won = round(fights * wins_at(sum(one.hp for one in sheets_of(encounter, "foes"))))
        winners = Counter({Winner.PARTY: won, Winner.FOES: fights - won})
        return FightStats(fights, winners, Counter({1: fights}))

    monkeypatch.setattr(tuning, "simulate", exact)
    monkeypatch.setattr("beastmind.analysis.options.simulate", exact)


def test_the_options_are_the_smallest_that_are_enough(monkeypatch):
    by_hp(monkeypatch, lambda hp: 0.99 if hp < 115 else 0.7)
    data = {"party": ["Ember"], "foes": [{"based_on": "Mudpup", "hp": 50, "count": 2}]}
    result = beastmind.tune(data, "tough", "greedy", "greedy")
    assert [one.change for one in result.options] == [
        "Mudpup's HP from 50 to 58",
        "One Mudpup more",
    ]


def test_changes_are_combined_when_none_is_enough_alone(monkeypatch):
    by_hp(monkeypatch, lambda hp: 0.99 if hp < 150 else 0.7)
    result = beastmind.tune({"party": "Ember", "foes": {"based_on": "Mudpup", "hp": 10}}, "tough")
    assert re.fullmatch(
        r"Mudpup's count from 1 to \d; Mudpup's HP from 10 to \d+", result.options[0].change
    )


def test_a_change_that_only_just_reaches_the_tier_is_offered(monkeypatch):
    by_hp(monkeypatch, lambda hp: 0.79 if hp > 10 else 0.99)
    result = beastmind.tune({"party": "Ember", "foes": {"based_on": "Mudpup", "hp": 10}}, "tough")
    assert ([one.party_wins for one in result.options], result.nearest) == ([0.79], None)


def test_a_boss_may_lose_an_action():
    boss = {"based_on": "Ironmane", "actions": 2}
    foes, changes = every_change(Document({"party": "Ember", "foes": [boss, "Mudpup"]}))
    fewer = {foes.in_words(one): one for one in changes}["Ironmane's actions from 2 to 1"]
    assert foes.changed(fewer).data["foes"] == [boss | {"actions": 1}, "Mudpup"]


def test_already_there_and_out_of_reach_are_said_and_nothing_is_written(
    monkeypatch, folder, tmp_path, capsys
):
    by_hp(monkeypatch, lambda hp: 0.99)
    command = "balance", folder("arcana-beast"), *GREEDY, "--out", tmp_path / "b.yaml", "--tune"
    assert "already minor" in said(capsys, *command, "minor")
    with pytest.raises(InputError, match="not written, as boss is out of reach"):
        said(capsys, *command, "boss")
    assert "The nearest wins 99%" in capsys.readouterr().out
    assert not (tmp_path / "b.yaml").exists()


def one_brute_more(source, out):
    document = Document.read(source)
    file, (foes, changes) = TunedFile(document, out), every_change(document)
    change = next(one for one in changes if foes.in_words(one) == "One Brute more")
    return lambda: file.write(foes.edits(change))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_itself_keeps_its_encoding_line_endings_mode_and_links(folder, encoding):
    source = folder("arcana-beast")
    text = source.read_text().replace("\n", "\r\n").replace("Tuesday", "Zoë")
    source.write_bytes(text.encode(encoding))
    source.chmod(0o600)
    (link := source.with_name("link.yaml")).symlink_to(source)
    one_brute_more(link, link)()
    expected = text.replace("- Brute", "- {based_on: Brute, count: 2}")
    assert source.read_bytes() == expected.encode(encoding)
    assert (link.is_symlink(), source.stat().st_mode & 0o777) == (True, 0o600)


def test_no_other_file_and_no_later_edit_is_overwritten(folder, tmp_path):
    source, ford = folder("arcana-beast"), built_in_encounters()["ford"]
    for file, out, cause in ((source, tmp_path / "party.yaml", "exists"), (ford, ford, "built in")):
        with pytest.raises(InputError, match=cause):
            TunedFile(Document.read(file), out)
    write = one_brute_more(source, source)
    source.write_text(edited := source.read_text() + "# Later.\n")
    with pytest.raises(InputError, match="just been edited"):
        write()
    assert source.read_text() == edited


def test_json_stays_json(folder, tmp_path):
    one_brute_more(folder("arcana-beast"), first := tmp_path / "b.json")()
    one_brute_more(first, second := tmp_path / "fights/c.json")()
    assert json.loads(second.read_text())["foes"][-1] == {"based_on": "Brute", "count": 3}
    assert foes_of(load_encounter(second)) == {"Grunt": 2, "Brute": 3}


def test_new_keeps_a_sheet_as_it_is_and_draws_the_rest_from_a_bestiary(
    rules, folder, tmp_path, capsys, monkeypatch
):
    out = folder(rules.name).with_name("new.yaml")
    monkeypatch.chdir(tmp_path)
    wishes = "--with", "brute", "--foes", 3, "--bestiary", "beasts.yaml"
    said(
        capsys,
        "new",
        "fights/new.yaml",
        "--party",
        "party.yaml",
        "--tier",
        "tough",
        "--seed",
        1,
        *wishes,
    )
    monkeypatch.chdir(os.path.abspath(os.sep))
    assert foes_of(load_encounter(out)) == {"Brute": 1, "Grunt": 2}
    assert Document.read(out).data["foes"][0] == {"based_on": "Brute"}
    assert 0.55 < wins(out) < 0.80


@pytest.mark.xdist_group("arcana-beast")
def test_new_fixes_the_number_of_built_in_foes(folder, tmp_path, capsys):
    out = folder("arcana-beast").with_name("new.json")
    said(capsys, "new", out, "--party", tmp_path / "party.yaml", "--foes", 5, "--seed", 1)
    assert (foes_of(load_encounter(out)).total(), 0.80 < wins(out) < 0.95) == (5, True)


@pytest.mark.xdist_group("arcana-beast")
@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        (["--with", "Mudpop"], 'Did you mean "Mudpup"'),
        (["--with", "Mudpup", "--with", "Mudpup", "--foes", 1], "--foes is 1, but --with names 2"),
        (["--foes", 23], "room for 22 foes"),
        (["--bestiary", "nowhere.yaml"], "nowhere.yaml"),
        (["--with", "Mudpup", "--foes", 1, "--tier", "boss"], "no other foe to adjust"),
    ],
)
def test_new_says_which_wish_cannot_be_met(wishes, message, folder, tmp_path, capsys):
    out = folder("arcana-beast").with_name("new.yaml")
    with pytest.raises(InputError, match=message):
        said(capsys, "new", out, "--party", tmp_path / "party.yaml", *wishes)
    assert not out.exists()
