"""Objectives and events. Everyone has initiative 10, so round N ends after count 10 N."""

import pytest

from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.table.typed_turns import read_turn
from tests.arkanthia.support import Skirmish, duel, encounter, person

WELL = {"name": "the well", "position": [-6, 0], "radius": 2}


def test_surviving_wins_when_the_last_round_ends_and_no_sooner():
    scene = duel(9, objective={"survive": 2})
    assert scene.passes(3) == [(10, "Ann"), (10, "Bob"), (20, "Ann")]
    assert scene.table.winner is None
    scene.choose("pass")
    assert (scene.table.winner, scene.table.round) == ("party", 2)
    assert "Objective met: survive for 2 rounds." in scene.told()


def test_a_round_is_one_turn_of_the_slowest():
    scene = duel(9, {"initiative": 4}, {"initiative": 9}, objective={"survive": 1})
    assert scene.passes(3) == [(4, "Ann"), (8, "Ann"), (9, "Bob")]
    assert scene.table.winner == "party"


@pytest.mark.parametrize(
    ("ann", "bob", "winner"),
    [(-3.99, -8, "foes"), (-4, -8, None), (0, -8.01, None), (-8, 5, None)],
)
def test_a_place_is_lost_to_foes_who_have_it_to_themselves(ann, bob, winner):
    scene = Skirmish(
        [person("Ann", ann)], [person("Bob", bob)], objective={"hold": WELL, "rounds": 2}
    )
    scene.choose("pass")
    assert scene.table.winner is None
    scene.choose("pass")
    assert scene.table.winner == winner


def test_a_foe_who_joins_late_in_the_round_counts_at_its_end():
    foes = [person("Bob", 9, initiative=4), person("Cat", -6, initiative=4, joins_at=9)]
    party = [person("Ann", initiative=4), person("Dan", initiative=10, current_hp=0)]
    scene = Skirmish(party, foes, objective={"hold": WELL, "rounds": 2})
    scene.passes(4)
    assert scene.table.winner == "foes"


def test_the_party_escapes_when_all_who_stand_are_there():
    party = [
        person("Ann", initiative=4),
        person("Cat", 1, initiative=5),
        person("Dan", current_hp=0),
    ]
    scene = Skirmish(party, [person("Bob", 9)], objective={"escape": WELL})
    scene.choose("move", name="run", towards="place")
    assert scene.at("Ann") == [-4, 0]
    scene.choose("move", name="run", towards="place")
    assert (scene.at("Cat"), scene.table.winner) == ([-3, 0], None)
    scene.passes(1)
    scene.choose("move", name="step", towards="place")
    assert scene.table.winner == "party"


def test_a_step_to_the_place_keeps_the_action_and_can_be_typed():
    scene = duel(-3, objective={"hold": WELL, "rounds": 2})
    step, attack = read_turn(scene.table, "step to well, attack bob")
    scene.table.act(step)
    assert scene.at("Ann") == [-2, 0] and scene.table.allows(attack)
    assert not duel().offers("move", towards="place")


def test_the_fall_of_the_target_wins_and_that_of_the_ward_loses():
    foes = [person("Bob", 1, current_hp=3), person("Cat", 1)]
    scene = Skirmish([person("Ann")], foes, objective={"defeat": "Bob"})
    scene.hit("Bob", 2)
    assert scene.table.winner == "party"
    party = [person("Ann", initiative=20), person("Dan", current_hp=3, initiative=30)]
    scene = Skirmish(party, foes, objective=[{"survive": 9}, {"protect": "Dan"}])
    scene.hit("Dan", 2)
    assert "Objective failed: protect Dan." in scene.told() and scene.table.winner == "foes"


def test_a_deadline_loses():
    scene = duel(9, objective={"defeat": "Bob", "rounds": 1})
    scene.passes(2)
    assert scene.table.winner == "foes"


@pytest.mark.parametrize("initiative", [3, 10, 17])
def test_a_reinforcement_of_round_3_acts_in_round_3(initiative):
    late = person("Cat", 8, initiative=initiative)
    scene = duel(9, events=[{"when": "round 3", "reinforce": late, "text": "Horns."}])
    while scene.table.actor != "Cat":
        assert ("Horns." in scene.told()) == (scene.table.round == 3)
        scene.choose("pass")
    assert scene.table.round == 3
    assert scene.now[0] == {3: 21, 10: 30, 17: 51}[initiative]


def test_the_party_wins_before_a_reinforcement_is_due_but_a_fall_can_bring_one():
    for when, winner in (("round 3", "party"), ("Bob out", None)):
        event = {"when": when, "reinforce": {"name": "Bob", "position": [5, 5]}}
        scene = duel(1, foe={"hp": 4}, events=[event])
        scene.hit("Bob", 4)
        assert scene.table.winner == winner
    assert scene.at("Bob 2") == [5, 5] and scene.now == (20, "Ann")


def test_an_event_changes_behaviour_and_its_damage_is_a_blow():
    event = {"when": "Bob below half hp", "behavior": {"Bob": "skittish"}, "damage": {"party": 5}}
    scene = duel(events=[event])
    scene.table.rule("hp bob 6")
    assert (scene["Ann"].hp, scene["Ann"].conditions) == (8, ["down"])
    assert (scene.table.actor, scene.plan()) == ("Bob", ("flee", None))


@pytest.mark.parametrize(
    "objective",
    [
        {"escape": [-6, 0]},
        {"escape": [-6, 0, 2]},
        {"escape": [-6, 0], "Radius": "2 m"},
        {"escape": {"x": -6, "y": 0, "radius": 2}},
        {"escape": {"at": [-6, 0]}},
    ],
)
def test_a_place_is_written_in_several_ways(objective):
    fight = load_encounter(encounter([person("Ann")], [person("Bob")], objective=objective)).fight[
        0
    ]
    assert (fight.place.tolist(), fight.field.west) == ((-600, 0, 200), -1600)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"objective": {"hold": "Bridge", "rounds": 2}}, "as in {name: Bridge, position"),
        ({"objective": {"escape": [1, 0]}}, "starts there already"),
        ({"objective": {"escape": [9, 0]}, "field": {"x": [-5, 5], "y": [-5, 5]}}, "outside"),
        ({"objective": {"protect": "Dan"}}, "Dan starts unconscious"),
        ({"events": {"when": "round 2", "reinforce": person("X", joins_at=3)}}, "its event says"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused(keys, cause):
    party = [person("Ann"), person("Dan", current_hp=0)]
    with pytest.raises(InputError, match=cause):
        load_encounter(encounter(party, [person("Bob")], **keys))
