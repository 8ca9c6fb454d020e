"""No turn is lost, repeated or mistimed, whatever a GM does to the order."""

import random
from collections import Counter

import pytest

from beastmind.rules.encounters import load_encounter
from beastmind.table.recorded_fight import RecordedFight
from tests.arcana_beast.builder import Bout, encounter
from tests.arkanthia.support import Skirmish, person
from tests.blood_aria.scenes import Night, wanderer
from tests.support import crowd

PARTY, FOES = ["Ann", "Bo", "Cy", "Di"], ["Rat", "Sow", "Toad", "Vole"]
PASSING = {
    "arcana-beast": ["condition {} poisoned 1", "condition {} blinded"],
    "arkanthia": ["bonus {} +2"],
    "blood-aria": ["condition {} off balance"],
}


def fighting(table, side=None):
    return [s.name for s in table.combatants() if s.status == "active" and side in (None, s.side)]


def upset(table, lots):
    """A join, a knock-out, a retreat or a new order. Each side keeps someone."""
    side = lots.choice(["party", "foes"])
    name = lots.choice([*fighting(table, side), *[table.actor] * (side == table.side)])
    rulings = [f"order {name} first", f"order {name} last"]
    rulings += [f"add {name}"] * (len(table.combatants()) < 20)
    rulings += [f"remove {name}", f"hp {name} 0"] * (len(fighting(table, side)) > 2)
    table.rule(lots.choice(rulings))


@pytest.mark.parametrize("seed", range(3))
def test_everyone_there_all_round_has_exactly_one_turn(rules, seed):
    table, lots = (
        RecordedFight.begin(load_encounter(crowd(rules, PARTY, FOES)), seed, {}),
        random.Random(seed),
    )
    for number in range(1, 6):
        throughout, turns = set(fighting(table)), {}
        while table.record.round_number == number:
            turns[table.turn] = table.actor
            assert table.actor in fighting(table)
            if lots.random() < 0.3:
                upset(table, lots)
            else:
                table.rule("other waits")
            throughout &= set(fighting(table))
        assert set(Counter(turns.values()).values()) == {1}
        assert throughout <= set(turns.values())


def test_editing_the_order_changes_nothing_about_the_turn(rules):
    """With the edits and without, the actor's conditions do the same and end at the same time."""
    seen = {}
    for edits in (["add Sow", "order {} last", "order Ann first", "order {} first"], []):
        table = RecordedFight.begin(load_encounter(crowd(rules, PARTY, FOES)), 1, {})
        while table.side != "foes":
            table.rule("other waits")
        name, turn, states = table.actor, table.turn, []
        for ruling in [*PASSING[rules.name], *edits]:
            table.rule(ruling.format(name))
        assert table.turn == turn
        while table.record.round_number < 4:
            sheet = next(one for one in table.combatants() if one.name == name)
            if table.actor == name:
                own = [tag for tag in sheet.tags if tag not in sheet.open_tags]
                states.append((sheet.hp, sheet.conditions, own))
            table.rule("other waits")
        seen[bool(edits)] = states
    assert seen[True] == seen[False]
    assert len(seen[True]) == 3


@pytest.mark.parametrize("condition", ["boosted", "vulnerable", "weakened", "slowed", "blinded"])
@pytest.mark.parametrize(("lands_in_turn", "ends_in_turn"), [(0, 1), (1, 4), (2, 4)])
def test_arcana_beast_conditions_end_on_time_in_a_tied_order(
    condition, lands_in_turn, ends_in_turn
):
    """The second of three has turns 1 and 4. It lasts through the next of those that starts."""
    scene, order = Bout(encounter("Ash Birch Xen"), seed=lands_in_turn), []
    while scene.wanted:
        scene.score(1)
    trial = scene.table.fork()
    for _ in range(3):
        order.append(trial.actor)
        trial.rule("other waits")
    for turn in range(6):
        assert scene.actor == order[turn % 3]
        if turn == lands_in_turn:
            scene.afflict(order[1], condition)
        assert (condition in scene[order[1]].conditions) == (lands_in_turn <= turn <= ends_in_turn)
        scene.table.rule("other waits")


@pytest.mark.parametrize(
    ("lands_in_turn", "turns"),
    [(0, "Ann Cal Ann Bob Cal"), (1, "Ann Cal Ann Bob Cal"), (2, "Ann Bob Cal Ann Cal")],
    ids=["before", "during", "after"],
)
def test_arkanthia_being_down_costs_one_turn_on_a_shared_count(lands_in_turn, turns):
    scene = Skirmish([person("Ann")], [person("Bob", 9), person("Cal", 9, 2)])
    passed = scene.passes(lands_in_turn)
    scene.table.rule("condition Bob down")
    passed += scene.passes(5 - lands_in_turn)
    assert [name for _, name in passed] == turns.split()
    assert scene["Bob"].conditions == []


@pytest.mark.parametrize("helper", ["Ai", "Cho"], ids=["before", "after"])
def test_blood_aria_aid_lasts_until_the_next_roll_from_either_side_of_a_turn(helper):
    night, bonuses = Night([wanderer(name, level=9) for name in ("Ai", "Bo", "Cho")]), []
    for beat in range(3):
        night.press()
        for name in ("Ai", "Bo", "Cho"):
            if name == "Bo":
                bonuses.append(night.asked("parley")[0])
                night.hold("parley", "Rat", 1)
            elif (name, beat) == (helper, 0):
                night.hold("aid", "Bo")
            else:
                night.rule("other waits")
    assert bonuses == ([1, 0, 0] if helper == "Ai" else [0, 1, 0])
