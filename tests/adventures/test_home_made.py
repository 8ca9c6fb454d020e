"""Adventures with bestiaries, objectives and allies, and parties with home-made effects."""

import json
import shutil
from pathlib import Path

import pytest

from beastmind.adventures.autopilot import Autopilot
from beastmind.adventures.loading import load_adventure, read_party
from beastmind.adventures.running import AdventureRun, own_party
from beastmind.adventures.transitions import party_of
from beastmind.errors import InputError
from beastmind.games.arcana_beast.adventuring import growth
from beastmind.policies.scripts import Script, Scripted
from beastmind.rules.adventuring import adventure_rules
from tests.adventures.support import ASH, BOTH, RAT, Walk, play, saved, written
from tests.support import EXTRAS

SYSTEM = "arcana-beast"
RULES = adventure_rules(SYSTEM)
SINGE = {"name": "Singe", "rank": 1, "range": "ranged", "effect": "Burning"}
BURNING = {"Burning": {"damage": 2, "turns": 3}}


def write(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(data, indent=1))
    return path


@pytest.fixture
def party_file(tmp_path):
    """The party as a GM first writes it, with a sheet for the creature that it summons."""
    write(tmp_path / "ours/sprouts.json", [RAT | {"name": "Sprout", "specials": [SINGE]}])
    text = (Path(__file__).parent.parent / "files/homebrew-party.yaml").read_text(encoding="utf-8")
    more = f"bestiary: sprouts.json\nconditions: {json.dumps(BURNING)}\n"
    (path := tmp_path / "ours/party.yaml").write_text(
        f"{text}{more}elements: {{shadow: {{strong: fire}}}}"
    )
    return path


def test_a_home_made_party_keeps_its_effects_and_prose_as_it_grows(party_file):
    party = party_of(SYSTEM, read_party(SYSTEM, party_file))
    shutil.rmtree(party_file.parent)
    party, _ = growth.unlock(party, 4)
    party = growth.raise_rank(party, "Bastion", False, {"name": "Thick Hide", "rank": 3})
    shown = "\n".join(RULES.sheet_lines(party))
    for kept in (
        "seat 1",
        "heals half the damage dealt",
        "drain",
        "rmor 2",
        "Fire Flask",
        "shield 6",
    ):
        assert kept in shown
    encounter = RULES.party_encounter(party)
    names, fight = encounter.names, encounter.fight[0]
    assert (names.combatants[-1].name, names.conditions[0]) == ("Sprout", "Burning")
    assert fight.chart[names.elements.index("shadow")].strong == 1 << names.elements.index("fire")


def test_a_lower_form_does_not_inherit_from_the_one_that_has_become_usual():
    top = {"name": "Blaze", "stage": 2, "actions": 2, "trigger": "round 2", "description": "Tall."}
    party, _ = growth.unlock(
        party_of(SYSTEM, {"Ash": growth.member_sheet(ASH | {"evolutions": top})}), 3
    )
    forms = RULES.party_encounter(party).fight[0].beasts[0].forms
    assert [int(forms[stage].extra_actions) for stage in (1, 2, 3)] == [0, 1, 1]
    assert "Tall." in "\n".join(RULES.sheet_lines(party))


def test_a_home_made_item_stays_used_in_the_next_fight(party_file):
    fights = [{"do": do, "fight": {"foes": [RAT]}, "rest": "long"} for do in ("One", "Two")]
    walk = Walk(written(*fights), party_of(SYSTEM, read_party(SYSTEM, party_file)))
    walk.take(1).fight().beasts[3].binder.home_made_items[0].count -= 1
    assert walk.end_fight().take(2).fight().beasts[3].binder.home_made_items[0].count == 0


def test_a_campaign_plays_on_to_its_end_once_its_files_are_gone(party_file, monkeypatch, capsys):
    write(party_file.with_name("imps.json"), [RAT | {"name": "Imp", "specials": [SINGE]}])
    fight = {"foes": ["Imp"], "events": {"when": "round 2", "reinforce": "Imp"}}
    story = written(
        {"do": "Fight", "fight": fight} | BOTH, party="party.yaml", bestiary="imps.json"
    )
    play(monkeypatch, capsys, write(party_file.with_name("story.json"), story), ["q"], "Ours")
    shutil.rmtree(party_file.parent)
    shown = play(monkeypatch, capsys, None, ["1", "auto", "q"], "Ours", ally="greedy")
    assert ("Imp" in shown, saved("Ours").log.ending) == (True, "victory")


def test_a_beast_from_the_bestiary_is_befriended_and_keeps_its_condition_elsewhere():
    wild = {"do": "Coax", "wild": {"beast": "Imp", "temperament": 1}}
    story = written(wild, bestiary=[RAT | {"name": "Imp", "specials": [SINGE]}], conditions=BURNING)
    walk = Walk(load_adventure(story).data).take(1).score(3, 1).score(4, 2)
    later = Walk(written({"do": "Fight", "fight": {"foes": [RAT]}}), walk.state.party).take(1)
    assert (later.state.party.members, later.fight().conditions[0].damage) == (("Ash", "Imp"), 2)


def test_a_fights_conditions_add_to_the_adventures():
    fight = {"foes": [RAT], "conditions": {"Chilled": {"damage": 1}}}
    walk = Walk(written({"do": "Fight", "fight": fight}, conditions=BURNING)).take(1)
    walk.fight()
    assert set(walk.encounter.names.conditions) == {"Burning", "Chilled", ""}


def test_an_objective_decides_the_scene_and_an_ally_does_not_stay(rules, tmp_path):
    hero, foe = EXTRAS[rules.name]
    tough = {"stars": 4, "role": "boss"} if rules.name == "blood-aria" else {"hp": 5000}
    write(
        tmp_path / "ours.json", {"system": rules.name, "sheets": [foe | tough | {"name": "Wall"}]}
    )
    choices = [
        {
            "do": "Fight",
            "fight": {"foes": ["Wall"], "allies": [hero | {"name": "Pal"}], "objective": goal},
        }
        | BOTH
        for goal in ({"survive": 1}, {"defeat": "Wall", "rounds": 1})
    ]
    party = [hero | {"name": "Ann", "description": "Left-handed."}]
    story = written(*choices, system=rules.name, party=party, bestiary="ours.json")
    adventure = load_adventure(load_adventure(write(tmp_path / "story.json", story)).data)
    (tmp_path / "ours.json").unlink()
    endings, script = [], Scripted(Script.GREEDY)
    for index in range(2):
        run = AdventureRun(adventure, own_party(adventure), script, script, 1)
        run.take(run.options()[index])
        endings.append(run.state.ending)
        assert set(run.state.party.status) <= {"", "Ann"}
    assert endings == ["victory", "defeat"]
    assert "Left-handed." in "".join(adventure.rules.sheet_lines(run.state.party))


def test_the_autopilot_takes_a_home_made_party_to_an_ending(party_file):
    adventure, script = load_adventure("lantern-road"), Scripted(Script.GREEDY)
    party = party_of(SYSTEM, read_party(SYSTEM, party_file))
    assert AdventureRun(adventure, party, script, script, 1).finish(Autopilot(adventure))


@pytest.mark.parametrize(
    ("fight", "top", "cause"),
    [
        ({"objective": {"protect": "Ash"}}, {}, "names only a fight's foes and allies"),
        ({"bestiary": "x.yaml"}, {}, "goes at the top level"),
        ({}, {"bestiary": "x.yaml"}, "adventure bestiary.*no bestiary file"),
        ({}, {"conditions": {"Wet": {"turns": 0}}}, "adventure conditions.Wet.turns"),
    ],
)
def test_a_mistake_is_found_before_play(fight, top, cause):
    with pytest.raises(InputError, match=cause):
        load_adventure(written({"do": "Fight", "fight": {"foes": [RAT]} | fight}, **top))
