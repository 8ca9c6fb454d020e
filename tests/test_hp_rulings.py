"""`hp`, `maxhp` and `remove`, and who is numbered, in every game."""

import pytest

from beastmind.rules.encounters import load_encounter
from beastmind.rules.live.rulings import apply_ruling
from beastmind.rules.rulings.context import RulingContext
from beastmind.table.recorded_fight import RecordedFight
from tests.support import crowd


@pytest.fixture
def table(rules):
    return RecordedFight.begin(load_encounter(crowd(rules, ["Ann", "Moss"], ["Rat"])), 0, {})


def sheet(table, name):
    return next(one for one in table.combatants() if one.name == name)


def points(table, name):
    return sheet(table, name).hp, sheet(table, name).max_hp


def names(table):
    return [one.name for one in table.combatants()]


def test_hp_never_changes_the_maximum(table):
    most = sheet(table, "Rat").max_hp
    assert "`maxhp`" in "".join(table.rule("hp rat 140"))
    assert points(table, "Rat") == (most, most)
    table.rule("hp rat 2")
    table.rule("add rat")
    assert [points(table, name) for name in ("Rat", "Rat 2")] == [(2, most), (most, most)]


def test_maxhp_keeps_the_damage_taken_and_takes_no_one_out(table):
    table.rule("hp rat -2")
    table.rule("maxhp rat 40")
    table.rule("add rat")
    assert [points(table, name) for name in ("Rat", "Rat 2")] == [(38, 40), (40, 40)]
    table.rule("maxhp rat 1")
    assert (sheet(table, "Rat").max_hp, sheet(table, "Rat").status) == (1, "active")
    assert 0 < sheet(table, "Rat").hp <= 1
    table.rule("hp rat 0")
    table.rule("maxhp rat 9")
    assert (*points(table, "Rat"), sheet(table, "Rat").status) == (0, 9, "out")


def test_stamina_never_changes_the_maximum_and_maxhp_reaches_every_form():
    table = RecordedFight.begin(load_encounter({"party": "Ember", "foes": "Mudpup"}), 0, {})
    table.rule("stamina mira 40")
    assert sheet(table, "Ember").details["binder"]["max_stamina"] == 4
    for ruling in ("maxhp mira 9", "maxhp ember +10", "stage ember 2"):
        table.rule(ruling)
    assert sheet(table, "Ember").details["binder"]["stamina"] == 9
    assert points(table, "Ember") == (14 + 10, 4 * 3 + 10 + 10)


def test_hp_brings_back_one_who_was_removed_but_damage_does_not(table):
    table.rule("remove moss")
    table.rule("hp moss -1")
    assert sheet(table, "Moss").status == "fled"
    table.rule("hp moss 2")
    assert (sheet(table, "Moss").status, sheet(table, "Moss").hp) == ("active", 2)
    actors = set()
    for _ in range(6):
        actors.add(table.actor)
        table.rule("other waits")
    assert "Moss" in actors


def test_hp_reopens_a_fight_that_a_removal_ended(table):
    table.rule("remove rat")
    assert table.waiting == "over"
    table.rule("hp rat 2")
    assert table.waiting == "choice"


def test_hp_brings_back_one_who_was_removed_before_the_fight(rules):
    encounter = load_encounter(crowd(rules, ["Ann", "Moss"], ["Rat"]))
    case = RulingContext.before(encounter)
    apply_ruling(case, "remove moss")
    apply_ruling(case, "hp moss 2")
    moss = sheet(RecordedFight.begin(case.amended(encounter), 0, {}), "Moss")
    assert (moss.status, moss.hp) == ("active", 2)


@pytest.mark.parametrize(
    ("party", "foes", "labels"),
    [
        (["Ann"], ["Ann"], ["Ann", "Ann 2"]),
        (["Ann"], ["ann", "ann"], ["Ann", "ann 2", "ann 3"]),
        (["Ann", "Ann"], ["Ann 1"], ["Ann 1", "Ann 2", "Ann 3"]),
    ],
)
def test_only_the_foe_is_numbered(rules, party, foes, labels):
    table = RecordedFight.begin(load_encounter(crowd(rules, party, foes)), 0, {})
    assert names(table) == labels
    table.rule(f"add {labels[-1]}")
    assert names(table)[:-1] == labels
    assert table.combatants()[-1].side == "foes"


def test_a_foe_is_told_apart_from_the_partys_binders_too():
    foes = ["Ember", {"based_on": "Mudpup", "name": "Mira"}]
    moves = {3: {"element": {"Ember": "frost"}}}
    data = {"party": "Ember", "foes": foes, "critical_moves": moves}
    table = RecordedFight.begin(load_encounter(data), 0, {})
    table.rule("critical")
    ours, theirs, pup = table.combatants()
    assert (ours.details["binder"]["name"], ours.details["element"]) == ("Mira", "fire")
    assert (theirs.name, theirs.details["element"]) == ("Ember 2", "frost")
    assert len({"Mira", theirs.details["binder"]["name"], pup.name}) == 3
