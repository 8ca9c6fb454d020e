"""Objectives and events, with scripted dice."""

import pytest

from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from tests.arcana_beast.builder import (
    FAR,
    MIRA,
    Bout,
    encounter,
    evolves,
    fight,
    ground,
    sheet,
    special,
)

FRAIL = {"current_hp": 1}
ZONES = {"zones": ground()}


def test_the_party_survives_when_the_last_round_ends():
    scene = fight(objective={"survive": 2}).next_round()
    scene.turn("Xen").do("Defend")
    assert scene.table.winner is None
    assert scene.do("Stay put").table.winner == "party"
    assert scene.table.log()[-2:] == ["Objective met: survive for 2 rounds.", "The party wins."]


def idle_to_the_end(scene, rounds=5):
    while scene.table.winner is None and scene.round <= rounds:
        scene.do("Pass" if "Pass" in scene.menu() else "Stay put")
    return scene.table.winner, scene.round


@pytest.mark.parametrize(
    ("ash", "xen", "result"),
    [
        ({}, {}, ("party", 3)),
        (FAR, FAR, ("party", 3)),
        ({}, FAR, ("party", 3)),
        (FAR, {}, ("foes", 1)),
    ],
)
def test_a_place_is_lost_when_a_round_ends_with_only_foes_in_it(ash, xen, result):
    scene = fight(Ash=ash, Xen=xen, objective={"hold": "here", "rounds": 3}, **ZONES)
    assert idle_to_the_end(scene) == result


def test_a_place_that_is_retaken_within_the_round_is_not_lost():
    scene = fight("Xen Ash", Ash=FAR, objective={"hold": "Here", "rounds": 2}, **ZONES)
    assert idle_to_the_end(scene.turn("Ash").do("Reposition to Here")) == ("party", 2)


def test_defeating_the_named_foe_wins_at_once():
    scene = fight(
        "Ash Birch Xen Yew", Xen=FRAIL, Yew=FRAIL | {"count": 1}, objective={"defeat": "Yew"}
    )
    scene.turn("Birch").hit("Yew")
    assert (scene.table.winner, scene["Xen"].status) == ("party", "active")


def test_defeating_another_foe_does_not_and_the_rounds_run_out():
    scene = fight("Ash Xen Yew", Xen=FRAIL, objective={"defeat": "Yew", "rounds": 2})
    scene.hit("Xen")
    assert idle_to_the_end(scene) == ("foes", 2)


def test_all_who_stand_must_escape():
    scene = fight("Ash Birch Xen", objective={"escape": "There"}, **ZONES)
    assert scene.do("Reposition to There").table.winner is None
    assert scene.turn("Birch").do("Reposition to There").table.winner == "party"


def test_the_party_loses_with_its_ward_whatever_else_it_must_do():
    scene = fight("Xen Ash Birch", Birch=FRAIL, objective=[{"survive": 1}, {"protect": "Birch"}])
    scene.hit("Birch")
    scene.score(0)  # the Endurance Test
    assert (scene.table.winner, scene["Ash"].hp) == ("foes", 20)


@pytest.mark.parametrize(
    "objective",
    [{"survive": 9}, {"hold": "There", "rounds": 9}, {"escape": "There"}, {"protect": "Ash"}],
)
def test_leaving_no_foe_wins_every_objective(objective):
    scene = fight(Xen=FRAIL, objective=objective, **ZONES)
    scene.hit("Xen")
    assert scene.table.winner == "party"


def test_a_simulation_reaches_the_last_round():
    assert load_encounter(encounter(objective={"survive": 50})).fight[0].house.round_limit == 50


def test_a_reinforcement_for_a_round_acts_in_that_round():
    scene = fight(events=[{"when": "round 2", "reinforce": "Xen", "text": "Horns."}]).next_round()
    assert scene.wanted["who"] == "Xen 2"
    scene.score(8)
    assert (scene.actor, scene.round) == ("Xen 2", 2)
    assert "Horns." in scene.table.log()


@pytest.mark.parametrize("written", ["2 Xen", "2 xens", {"name": "Xen", "count": 2}])
def test_reinforcements_may_be_counted_and_arrive_unhurt(written):
    met = load_encounter(encounter(Xen=FRAIL, events=[{"when": "always", "reinforce": written}]))
    assert met.fight[0].beasts["hp"][: met.rows].tolist() == [20, 1, 20, 20]


def test_an_event_happens_once_and_as_soon_as_its_trigger_holds():
    event = {"when": "Xen below half hp", "behavior": {"Xen": "skittish"}, "damage": {"Ash": 3}}
    scene = fight(events=[event])
    scene.hit("Xen", successes=4)  # 12 of 20 are left
    assert (scene["Xen"].behavior, scene["Ash"].hp) == ("", 20)
    scene.turn("Ash").hit("Xen")
    assert (scene["Xen"].behavior, scene["Ash"].hp) == ("skittish", 17)
    assert scene.turn("Ash").next_round()["Ash"].hp == 17


def test_damage_to_a_side_reaches_those_who_joined_it_later():
    events = [{"when": "round 2", "damage": {"party": 3}}]
    scene = fight(Ash=special("summon Xen"), events=events).aim("Ash", "special")
    scene.score(0)
    scene.next_round()
    assert [scene[name].hp for name in ("Ash", "Xen 2", "Xen")] == [17, 17, 20]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Xen dies", "Xen out"),
        ("Xen at half HP", "Xen below half hp"),
        ("start of round 3", "round 3"),
        (3, "round 3"),
    ],
)
def test_a_trigger_may_be_put_in_other_words(written, plain):
    one, other = (load_encounter(encounter(events=[{"when": w}])) for w in (written, plain))
    assert (one.fight.tobytes(), one.open_triggers) == (other.fight.tobytes(), [])


@pytest.mark.parametrize("prose", ["night falls", "the lamp goes out"])
def test_prose_is_not_taken_for_a_name(prose):
    assert load_encounter(encounter(events=[{"when": prose}])).open_triggers


@pytest.mark.parametrize("how", ["add", "summon"])
def test_an_event_about_a_sheet_counts_a_newcomer_from_it(how):
    events = [{"when": "Yew out", "damage": {"Ash": 3}}]
    scene = fight("Xen Ash Yew", Xen=special("summon Yew"), events=events)
    scene.table.rule("add yew") if how == "add" else scene.aim("Xen", "special")
    scene.score(0)
    scene.table.rule("hp yew 0")
    assert scene["Ash"].hp == 20
    (newcomer,) = [one.name for one in scene.table.combatants() if one.name.startswith("Yew ")]
    scene.table.rule(f"hp {newcomer} 0")
    assert scene["Ash"].hp == 17


def test_a_ward_who_has_changed_sides_no_longer_counts():
    scene = fight("Ash Birch Xen", objective={"protect": "Birch"})
    scene.table.rule("side birch")
    scene.table.rule("hp birch 0")
    assert (scene["Birch"].status, scene.table.winner) == ("out", None)


def test_add_copies_a_foe_though_one_of_its_kind_has_changed_sides_and_one_its_name():
    scene = Bout(encounter(Xen={"count": 3}), 0)
    while scene.wanted:
        scene.score(0)
    for line in ("side xen 1", "rename xen 2 Whiskers"):
        scene.table.rule(line)
    with pytest.raises(InputError):
        scene.table.rule("rename xen 2 Old Whiskers")
    scene.table.rule("add xen")
    assert (scene.wanted["who"], scene.wanted["side"]) == ("Xen 4", "foes")


def test_the_last_foes_fall_can_bring_on_the_next():
    scene = fight(Xen=FRAIL, events=[{"when": "Xen out", "reinforce": sheet("Wraith")}])
    scene.hit("Xen")
    scene.score(0)
    assert (scene.table.winner, scene["Wraith"].status) == (None, "active")


def test_one_event_sets_off_another_and_can_do_what_a_critical_move_can():
    rain = {"name": "Rain", "effect": "setback", "applies_to": "ranged"}
    events = [
        {"when": "Yew out", "evolve": "Xen", "terrain": {"Here": "cover"}, "environment": rain},
        {"when": "binder hurt", "damage": {"Yew": 20}},
    ]
    scene = fight("Ash Xen Yew", Ash=MIRA, Xen=evolves(trigger="gm"), events=events, **ZONES)
    scene.do("Bond Surge")
    assert (scene["Yew"].status, scene.detail("Xen", "stage")) == ("out", 2)
    assert "Take Cover" in scene.menu()
    assert scene.miss("Xen").attack == "3d6 4+"  # a Stage below; the Boost and the Rain cancel


def test_a_trigger_in_prose_waits_unless_it_is_forecast():
    event = {"when": "the bell is rung", "damage": 2}
    assert load_encounter(encounter(events=[event])).open_triggers == [
        'The event "the bell is rung"'
    ]
    assert fight(events=[event]).next_round()["Xen"].hp == 20
    scene = fight(events=[event | {"forecast_as": "round 2"}]).next_round()
    assert (scene["Ash"].hp, scene["Xen"].hp) == (18, 18)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"objective": {"hold": "Here"}}, "how long"),
        ({"objective": {"hold": "Hear", "rounds": 2}}, 'Did you mean "Here"'),
        ({"objective": {"defeat": "Ash"}}, 'no foe "Ash"'),
        ({"objective": {"protect": "Xen"}}, 'no party member or ally "Xen"'),
        ({"objective": {"escape": "Here"}}, "starts in Here"),
        ({"objective": {"survive": 0}}, "survive"),
        ({"objective": [{"survive": 2}, {"defeat": "Xen"}]}, 'only "protect"'),
        ({"events": [{"when": "round"}]}, "give the trigger a number"),
        ({"events": [{"when": "ruond 3"}]}, 'Did you mean "round N"'),
        ({"events": [{"when": "Xan out"}]}, "Xen"),
        ({"events": [{"when": "Ogre below half hp"}]}, 'no combatant "Ogre"'),
        ({"events": [{"text": "Horns."}]}, '"when" is missing'),
        ({"events": [{"when": "always", "reinforce": "Zxq"}]}, 'no foe "Zxq"'),
        ({"events": [{"when": "always"}] * 17}, "at most 16"),
    ],
)
def test_a_mistake_gets_its_cause(keys, message):
    with pytest.raises(InputError, match=message):
        load_encounter(encounter(**keys, **ZONES))
