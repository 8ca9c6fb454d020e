"""The scripts play for the objective, and layout 2 shows it."""

import pytest

from beastmind.agents.roster import load_agent
from tests.arkanthia.support import BOW, SWORD, Skirmish, duel, person

SCRIPTS = ["greedy", "turtle", "aggressive", "defensive", "tactical", "skittish", "pack"]
each_script = pytest.mark.parametrize("script", SCRIPTS)


def planned(scene, script):
    return scene.table.suggest(load_agent(script, scene.table.rules)).text


@each_script
def test_the_party_runs_for_the_place_and_does_not_leave_it_to_strike(script):
    assert planned(duel(1, objective={"escape": [-9, 0]}), script) == "Run to the place"
    scene = duel(2.9, objective={"hold": [-1, 0, 1], "rounds": 3})
    assert not planned(scene, script).startswith(("Step in", "Run towards"))


@each_script
def test_a_foe_takes_an_empty_place(script):
    scene = duel(12, foe={"initiative": 9}, objective={"hold": [15, 4, 2], "rounds": 3})
    assert planned(scene, script) == "Run to the place"


@each_script
def test_the_target_and_the_ward_are_attacked_before_a_nearer_and_weaker_enemy(script):
    others = [person("Bob", 1, current_hp=10), person("Cat", 2)]
    scene = Skirmish([person("Ann")], others, objective={"defeat": "Cat"})
    assert "strike Cat" in planned(scene, script)
    others[0]["initiative"] = 11
    scene = Skirmish(others, [person("Ann", initiative=9)], objective={"protect": "Cat"})
    assert "strike Cat" in planned(scene, script)


@each_script
def test_a_weak_ward_and_a_party_that_must_only_survive_back_away(script):
    party = [person("Ann", weapons=[], initiative=9), person("Cat", 0, 9)]
    protecting = Skirmish(party, [person("Bob", 2)], objective={"protect": "Ann"})
    for scene in (protecting, duel(2, foe={"hp": 30}, objective={"survive": 2})):
        assert "safe from melee" in scene.table.suggest(load_agent(script, scene.table.rules)).facts


@each_script
def test_foes_with_a_deadline_do_not_wait(script):
    scene = duel(12, foe={"initiative": 9}, objective={"survive": 4})
    assert planned(scene, script) == "Run towards Ann"


def test_layout_2_shows_what_layout_1_cannot():
    scene = Skirmish(
        [person("Ann", weapons=[SWORD | {"effect": "Burning"}])],
        [person("Bob", 1)],
        allies=[person("Cat", -6)],
        conditions={"Burning": {"damage": 3, "turns": 2}},
        objective=[{"hold": [-6, 0, 2], "rounds": 5}, {"protect": "Cat"}],
        events=[{"when": "round 3", "damage": {"Bob": 3}}],
    )
    scene.table.rule("condition cat burning")
    fights = scene.table.fights
    seen = dict(zip(fights.layout.feature_names(3), fights.observe()[0].tolist(), strict=True))
    expected = {
        **dict.fromkeys(["goal.hold", "rounds_left", "wins_on_time", "gets_to_place.run"], 1),
        **dict.fromkeys(
            ["guest@1", "ward@1", "at_place@1", "damage_to_come@1", "effect.damage@0"], 1
        ),
        **dict.fromkeys(
            ["allies_at_place", "event_soon", "event_damage@2", "runs_to_place@0"], 0.5
        ),
        **dict.fromkeys(["gets_to_place.step", "at_place@0", "guest@0", "harm.shoot@2"], 0),
    }
    assert {name: seen[name] for name in expected} == expected
    assert seen["harm.strike@2"] > (0.45 * 4.5 + 0.4 * 6) / 6


@pytest.mark.parametrize("script", ["greedy", "aggressive"])
def test_an_escort_fights_first_unless_it_is_outmatched_or_late(script):
    def first_choice(foes=1, **deadline):
        objective = [{"escape": [0, 14]} | deadline, {"protect": "Cat"}]
        party, bob = [person("Ann", initiative=9), person("Cat", -9)], person("Bob", 1, count=foes)
        return planned(Skirmish(party, [bob], objective=objective), script)

    assert first_choice().startswith("Strike Bob")
    assert first_choice(foes=4) == first_choice(rounds=4) == "Run to the place"


def test_a_skittish_archer_with_a_deadline_still_backs_out_of_melee():
    archer = {"initiative": 9, "behavior": "skittish", "weapons": [BOW]}
    assert planned(duel(foe=archer, objective={"survive": 4}), "behavior") == "Step back"


@each_script
def test_a_foe_strikes_a_guard_rather_than_chase_a_ward_that_it_cannot_catch(script):
    party = [person("Ann"), person("Cat", -9, weapons=[], range=7, initiative=11)]
    objective = [{"survive": 4}, {"protect": "Cat"}]
    scene = Skirmish(party, [person("Bob", 1, initiative=9)], objective=objective)
    assert planned(scene, script).startswith("Strike Ann")
