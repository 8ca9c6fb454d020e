"""A GM's rulings on sides, groups and sheets, and on a file's own effects and conditions."""

import pytest

from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.rulings.referee import referee
from beastmind.table.recorded_fight import RecordedFight
from tests.arcana_beast.test_gm_rules import STATS, asked, environment
from tests.arcana_beast.test_refereeing import passes, rule, started, take
from tests.support import Scene, carried_into

FLASK = {"name": "Fire Flask", "effect": "4 damage", "count": 2}
ASH = STATS | {
    "name": "Ash",
    "special_uses": 1,
    "qualities": [{"name": "Claws", "applies_to": "melee"}],
    "specials": [
        {"name": "Whistle", "rank": 1, "range": "self", "effect": "summon Mudpup"},
        {"name": "Ward", "rank": 1, "range": "self", "effect": "shield 6"},
    ],
    "zero_power": {"name": "Fury", "rank": 2, "range": "melee", "trigger": "the moon rises"},
    "evolutions": [{"name": "Cinder", "stage": 2, "trigger": "Mira calls its true name"}],
    "binder": {"name": "Mira", "items": [FLASK]},
}
RAT = STATS | {"name": "Rat", "count": 3}
FIGHT = {
    "party": [ASH, STATS | {"name": "Moss"}],
    "foes": [RAT, STATS | {"name": "Wolf"}],
    "conditions": {"Burning": {"damage": 2, "turns": 3, "once": True, "dice": {"tests": -1}}},
    "events": [
        {"when": "round 9", "reinforce": "Rat"},
        {"when": "the dam breaks", "environment": {"name": "Flood", "effect": "setback"}},
    ],
}


@pytest.fixture
def scene():
    return started(FIGHT, first="Ash")


def until_turn_of(scene, name):
    passes(scene)
    while scene.table.actor != name:
        passes(scene)


def test_a_files_own_condition_is_given_for_its_own_time_or_the_gms(scene):
    rule(scene, "condition rats burning")
    rule(scene, "condition wolf burn 1")
    rule(scene, "cure rat 3 burning")
    for _ in range(4):
        until_turn_of(scene, "Ash")
    assert [scene[name].hp for name in ("Rat 1", "Rat 3", "Wolf")] == [14 - 3 * 2, 14, 14 - 2]


def test_a_files_own_condition_bears_on_a_test_and_cure_lifts_the_gms_own_too(scene):
    rule(scene, "condition moss burning")
    rule(scene, "condition moss soaked 2")
    assert "-1 Burning" in rule(scene, "odds test moss brawn 2")
    assert len(scene["Moss"].conditions) == 2
    rule(scene, "cure moss")
    assert scene["Moss"].conditions == []


def test_a_shield_absorbs_damage_but_not_a_change_of_hp(scene):
    for ruling in ("shield wolf 5", "damage wolf 3", "hp wolf -1", "damage wolf 3"):
        rule(scene, ruling)
    assert scene["Wolf"].hp == 14 - 1 - (3 + 3 - 5)
    rule(scene, "shield wolf 5")
    rule(scene, "hp wolf 0")
    assert scene["Wolf"].status == "out"


def test_set_changes_what_follows_from_a_number(scene):
    for ruling in (
        "ash brawn +1",
        "ash claws 3",
        "wolf armor 2",
        "wolf endurance 4",
        "mira spirit 5",
    ):
        rule(scene, f"set {ruling}")
    assert (scene["Wolf"].hp, scene["Wolf"].max_hp) == (3 * 4 + 5, 3 * 4 + 5)
    take(scene, "encourage")
    assert asked(scene) == ("Mira", 5, 4)
    scene.roll(1, 1, 1, 1, 1)
    take(scene, "attack wolf melee")
    scene.roll(4, *[1] * (4 + 3 - 1))
    scene.roll(1, 1)
    assert scene["Wolf"].hp == 17 - ((4 + 1) + 1 - 2)


def test_set_gives_regeneration_and_more_actions(scene):
    for ruling in ("hp wolf 5", "set wolf regenerate 3", "set wolf actions 2"):
        rule(scene, ruling)
    until_turn_of(scene, "Wolf")
    take(scene, "defend")
    assert (scene["Wolf"].hp, bool(scene.offers("attack"))) == (8, True)


def test_set_changes_one_users_effect_and_not_its_twins():
    scene = started(FIGHT | {"party": ASH | {"count": 2}}, first="Ash 1")
    rule(scene, "set ash 1 ward shield 9")
    rule(scene, "set ash 1 fury 5")
    sheets = ["\n".join(scene[name].about) for name in ("Ash 1", "Ash 2")]
    assert [("shield 9" in one, "Fury: rank 5" in one) for one in sheets] == [(1, 1), (0, 0)]


def test_those_yet_to_come_cannot_be_named_and_are_numbered_by_arrival(scene):
    for ruling in ("hp rat 4 5", "join rat 4", "hp mudpup 1 5"):
        with pytest.raises(InputError):
            rule(scene, ruling)
    rule(scene, "add rat")
    scene.roll(1, 1)
    rule(scene, "event 1")
    assert scene.wanted["who"] == "Rat 5"


def summon(scene):
    take(scene, "whistle")
    scene.roll(*[1] * scene.wanted["dice"])


def test_a_use_that_the_gm_gives_back_summons_another(scene):
    summon(scene)
    rule(scene, "uses ash 1")
    until_turn_of(scene, "Ash")
    summon(scene)
    assert [scene[f"Mudpup {n}"].guest for n in (1, 2)] == [True, True]


def test_a_summoner_that_is_added_summons_for_its_own_side(scene):
    rule(scene, "add ash foes")
    scene.roll(1, 1)
    summon(scene)
    until_turn_of(scene, "Ash 2")
    summon(scene)
    assert [scene[f"Mudpup {n}"].side for n in (1, 2)] == ["party", "foes"]


def test_a_sheet_from_a_bestiary_joins_with_its_summons_and_conditions():
    hex_ = {"name": "Hex", "rank": 1, "range": "self", "effect": ["summon Imp", "Cursed"]}
    sheets = [STATS | {"name": "Witch", "specials": hex_}, STATS | {"name": "Imp"}]
    bestiary = {"conditions": {"Cursed": {"heal": 1}}, "sheets": sheets}
    scene = started({"party": STATS | {"name": "Ash"}, "foes": RAT, "bestiary": bestiary}, "Ash")
    rule(scene, "add witch")
    scene.roll(1, 1)
    until_turn_of(scene, "Witch")
    take(scene, "hex")
    scene.roll(1, 1)
    assert (scene["Imp 1"].side, scene["Witch"].conditions) == ("foes", ["cursed"])


def test_a_newcomer_to_a_full_fight_takes_the_slot_of_one_not_yet_summoned():
    scene = started({"party": ASH, "foes": RAT | {"count": 22}}, first="Ash")
    rule(scene, "add rat")
    scene.roll(1, 1)
    scene.choose("direct")
    assert (scene["Rat 23"].status, scene.offers("special", name="Whistle")) == ("active", [])


def test_each_trigger_in_prose_is_called_by_itself():
    table = RecordedFight.begin(load_encounter(FIGHT), 1, {}, refereed=True)
    while table.actor != "Ash":
        table.rule("other waits")

    def waiting():
        reminders = referee("arcana-beast").reminders(table.record, table.names)
        return [line.split("type: ")[1] for line in reminders]

    def kinds():
        return {choice.kind for choice in table.choices()}

    table.act(next(choice.id for choice in table.choices() if choice.kind == "direct"))
    assert (waiting(), "zero_power" in kinds()) == (
        ["trigger Ash Fury", "trigger Ash Cinder"],
        False,
    )
    table.rule("trigger ash fury")
    assert (waiting(), "zero_power" in kinds()) == (["trigger Ash Cinder"], True)
    table.rule("trigger ash off")
    assert "zero_power" not in kinds()
    table.rule("trigger ash cinder")
    assert "evolve" in kinds()


def test_the_weather_of_an_event_can_be_lifted(scene):
    rule(scene, "event dam")
    assert environment(scene) == [[-1] * 5] * 2
    rule(scene, "weather flood off")
    assert environment(scene) == [[0] * 5] * 2


def test_a_used_home_made_item_stays_used_whatever_its_place_on_the_sheet(scene):
    take(scene, "fire flask wolf")
    rule(scene, "end")
    rule(scene, "rest long")
    items = [{"name": "Balm", "effect": "heal 2"}, FLASK]
    later = FIGHT | {"party": ASH | {"binder": {"name": "Mira", "items": items}}}
    binder = carried_into(load_encounter(later), scene.table).fight[0].beasts[0].binder
    assert [int(item.count) for item in binder.home_made_items[:2]] == [1, 1]


def test_a_scene_that_goes_on_keeps_a_shield_and_what_lands_only_once(scene):
    for ruling in ("shield moss 4", "condition moss burning", "end"):
        rule(scene, ruling)
    others = {"Chilled": {"damage": 1}} | FIGHT["conditions"]
    later = started(carried_into(load_encounter(FIGHT | {"conditions": others}), scene.table))
    assert "By the rules" not in rule(later, "condition moss chilled")
    assert "By the rules" in rule(later, "condition moss burning")
    rule(later, "damage moss 5")
    assert later["Moss"].hp == 14 - 1
    started(carried_into(load_encounter(FIGHT | {"conditions": {}}), scene.table))


def test_a_group_rolls_initiative_once():
    scene, rollers = Scene(FIGHT), []
    rule(scene, "group rats")
    while scene.wanted:
        rollers.append(scene.wanted["who"])
        scene.roll(*{"Rat 1": (4, 1), "Wolf": (4, 4)}.get(rollers[-1], (1, 1)))
    assert rollers == ["Ash", "Moss", "Rat 1", "Wolf"]
    assert [passes(scene) for _ in range(4)] == ["Wolf", "Rat 1", "Rat 2", "Rat 3"]


def test_a_group_that_is_formed_later_follows_its_first_member():
    scene = Scene(FIGHT)
    for faces in ((1, 1), (1, 1), (4, 1), (4, 4), (1, 1), (1, 1)):
        scene.roll(*faces)
    assert scene.table.actor == "Rat 2"
    rule(scene, "group rats")
    assert [passes(scene) for _ in range(3)] == ["Rat 1", "Rat 2", "Rat 3"]


def test_one_who_changes_sides_stops_guarding_and_flanking(scene):
    until_turn_of(scene, "Wolf")
    rule(scene, "place wolf close rat 1")
    take(scene, "guard rat 1")
    rule(scene, "flanking wolf moss")
    rule(scene, "side wolf")
    assert [scene[name].details["position"] for name in ("Rat 1", "Moss")] == [[], []]
    rule(scene, "surrender rats")
    assert scene.table.winner == "party"
    assert set(referee("arcana-beast").carried(scene.table.record, scene.table.names)) == {
        "",
        "Ash",
        "Moss",
    }


def test_a_binder_can_be_renamed(scene):
    rule(scene, "rename mira Captain Vane")
    assert scene.choose("direct") == ["Captain Vane Directs Ash."]
