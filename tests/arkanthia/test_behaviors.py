"""Each archetype's tactics and limits, and what `greedy` knows."""

import numpy as np
import pytest

from beastmind.agents.roster import load_agent
from beastmind.policies.scripts import in_character
from tests.arkanthia.support import BOW, MISS, SWORD, Skirmish, person


def facing(behavior, foes, allies=(), **changes):
    """Ann has the behaviour, and the first turn."""
    ann = person("Ann", **{"behavior": behavior, "initiative": 9} | changes)
    others = [ally | {"initiative": 9.1 + n / 10} for n, ally in enumerate(allies)]
    return Skirmish([ann, *others], foes)


def limits(scene):
    choices = scene.table.describe(np.flatnonzero(in_character(scene.table.fights)[0]).tolist())
    return {(choice.details.get("name", choice.kind), choice.target) for choice in choices}


def test_aggressive_runs_at_the_nearest():
    scene = facing("aggressive", [person("Bob", 12), person("Cal", -8)])
    assert limits(scene) == {("run", "Cal")}


def test_aggressive_attacks_whoever_hurt_it_most():
    scene = facing("aggressive", [person("Bob", 1), person("Cal", -3, initiative=8, weapons=[BOW])])
    scene.hit("Ann", 2, weapon="bow")
    assert limits(scene) == {("attack", "Cal")}


@pytest.mark.parametrize(
    ("behavior", "hp", "flees"),
    [
        ("aggressive", 4, 1),
        ("aggressive", 4.25, 0),
        ("skittish", 9.75, 1),
        ("skittish", 10, 0),
        ("tactical", 2, 0),
    ],
)
def test_who_flees_at_what_hp(behavior, hp, flees):
    open_to = limits(facing(behavior, [person("Bob", 1)], hp=20, current_hp=hp))
    assert open_to == {("flee", None)} if flees else ("flee", None) not in open_to


def test_defensive_goes_to_its_ward_and_then_holds():
    foes = [person("Bob", 12)]
    assert limits(facing("defensive", foes, [person("Cy", -6)], protects="Cy")) == {("run", "Cy")}
    assert limits(facing("defensive", foes, [person("Cy", -1)], protects="Cy")) == {("pass", None)}


def test_defensive_attacks_only_those_who_threaten_it_or_its_ward():
    foes = [person("Bob", 12), person("Cal", -4), person("Dee", 15, weapons=[BOW])]
    scene = facing("defensive", foes, [person("Cy", -1)], protects="Cy", weapons=[BOW])
    assert {target for kind, target in limits(scene) if kind == "attack"} == {"Cal", "Dee"}


def test_defensive_leaves_once_its_ward_has():
    scene = facing("defensive", [person("Bob", 1)], [person("Cy")], protects="Cy")
    scene.table.rule("remove Cy")
    assert limits(scene) == {("flee", None)}


def test_tactical_attacks_the_weakest_or_the_fallen():
    scene = facing("tactical", [person("Bob", 1), person("Cal", 2, current_hp=5), person("Dee", 2)])
    scene.table.rule("condition Dee down")
    assert {target for kind, target in limits(scene) if kind == "attack"} == {"Cal", "Dee"}
    assert scene.plan() == ("attack", "Cal")


def test_tactical_waits_for_the_first_blow_but_not_for_ever():
    scene, plans = facing("tactical", [person("Bob", 5, initiative=9)]), []
    for _ in range(3):
        plans.append(scene.plan()[0])
        scene.table.act(scene.table.suggest(load_agent("behavior", scene.table.rules)).id)
        scene.choose("pass")
    assert plans == ["stalk", "pass", "run"]


@pytest.mark.parametrize("behavior", ["tactical", "defensive"])
def test_the_caring_tend_an_ally_before_they_attack(behavior):
    scene = facing(behavior, [person("Bob", 1)], [person("Cy", current_hp=0)], medicine=12)
    assert scene.plan() == ("tend", "Cy")


def test_skittish_backs_out_of_melee_to_shoot():
    scene = facing("skittish", [person("Bob", 1)], weapons=[BOW, SWORD])
    assert limits(scene) == {("step back", None), ("run back", None)}
    scene.choose("move", name="step back")
    assert scene.plan() == ("attack", "Bob")


def test_skittish_without_a_missile_runs_only_at_the_unwary():
    scene = facing("skittish", [person("Bob", 9), person("Cal", -9)], [person("Cy", -8)])
    assert {target for kind, target in limits(scene) if kind == "run"} == {"Cal", "Cy"}


@pytest.mark.parametrize(("level", "outcomes"), [(1, {False}), (2, {False, True})])
def test_skittish_may_be_startled_by_a_higher_level(level, outcomes):
    party, foes = [person("Ann", behavior="skittish")], [person("Bob", 9, level=level)]
    assert {Skirmish(party, foes, seed).plan()[0] == "flee" for seed in range(12)} == outcomes


def test_a_pack_goes_for_its_latest_target():
    foes = [person("Bob", 1), person("Cal", 1, current_hp=5)]
    scene = facing("pack", foes, [person("Cy", behavior="pack")])
    assert scene.plan() == ("attack", "Cal")
    scene.choose("attack", "Bob")
    scene.roll(MISS)
    assert {target for kind, target in limits(scene) if kind == "attack"} == {"Bob"}


def test_a_pack_flees_when_its_leader_falls():
    allies = [person("Cy", behavior="pack"), person("Di", behavior="pack", leader=True)]
    scene = facing("pack", [person("Bob", 1)], allies)
    assert scene.plan() == ("attack", "Bob")
    scene.table.rule("hp Di 0")
    assert limits(scene) == {("flee", None)}


@pytest.mark.parametrize(("gap", "plan"), [(10, "attack"), (10.5, "flee")])
def test_one_of_a_pack_flees_when_isolated_from_round_two(gap, plan):
    scene = facing("pack", [person("Bob", 1)], [person("Cy", -gap, behavior="pack")])
    assert scene.plan()[0] == "attack"
    scene.passes(3)
    assert scene.plan()[0] == plan


@pytest.mark.parametrize("behavior", ["aggressive", "tactical", "skittish", "pack", "none"])
@pytest.mark.parametrize("weapon", [SWORD, BOW])
def test_no_one_but_a_guard_idles_with_the_enemy_far_off(behavior, weapon):
    scene = facing(behavior, [person("Bob", 40)], weapons=[weapon])
    assert scene.plan() in (("run", "Bob"), ("stalk", "Bob"))


def test_a_turtle_stays_put_and_strikes_what_comes():
    assert facing("none", [person("Bob", 9)]).plan("turtle") == ("pass", None)
    assert facing("none", [person("Bob", 3)]).plan("turtle") == ("attack", "Bob")


def test_greedy_finishes_off_the_wounded():
    scene = facing("none", [person("Bob", 1), person("Cal", 1, current_hp=3)])
    assert scene.plan("greedy") == ("attack", "Cal")
