"""The ten conditions: what each does, and how long it and the immunity to it last."""

import pytest

from tests.arcana_beast.builder import MIRA, binder, evolves, fight, quality, special

ONCE = ["vulnerable", "disoriented", "stunned", "weakened", "poisoned"]
REPEATABLE = ["incapacitated", "dazed", "slowed", "blinded"]
PASSING = ["boosted", "vulnerable", "disoriented", "weakened", *REPEATABLE]


def both_pools(condition):
    """Ash's attack and Dodge under a condition."""
    attack = fight().afflict("Ash", condition).miss("Xen").attack
    return attack, fight("Xen Ash").afflict("Ash", condition).miss("Ash").dodge


@pytest.mark.parametrize(
    ("condition", "attack", "dodge"),
    [
        ("boosted", "4d6 3+", "2d6 3+"),
        ("vulnerable", "4d6 4+", "2d6 5+"),
        ("disoriented", "4d6 5+", "2d6 4+"),
        ("blinded", "4d6 5+", "2d6 5+"),
        ("dazed", "3d6 4+", "1d6 4+"),
        ("weakened", "4d6 4+", "2d6 4+"),
        ("slowed", "4d6 4+", "2d6 4+"),
        ("poisoned", "4d6 4+", "2d6 4+"),
    ],
)
def test_what_a_condition_does_to_attack_and_dodge(condition, attack, dodge):
    assert both_pools(condition) == (attack, dodge)


@pytest.mark.parametrize(
    ("condition", "pool"), [("boosted", "2d6 3+"), ("dazed", "1d6 4+"), ("blinded", "2d6 4+")]
)
def test_what_a_condition_does_to_a_test(condition, pool):
    assert fight().afflict("Ash", condition).do("Retreat").pool == pool


def test_dazed_takes_a_die_from_one_roll_only():
    scene = fight("Xen Ash").afflict("Ash", "dazed")
    scene.miss("Ash")
    assert scene.turn("Ash").miss("Xen").attack == "4d6 4+"


@pytest.mark.parametrize(("successes", "sixes", "damage"), [(1, 0, 3), (2, 0, 3), (3, 3, 6)])
def test_weakened_halves_the_total_rounding_up(successes, sixes, damage):
    scene = fight().afflict("Ash", "weakened")
    assert scene.hit("Xen", successes=successes, sixes=sixes).damage == damage


def test_slowed_has_no_free_move_and_must_reposition():
    scene = fight().afflict("Ash", "slowed")
    assert not scene.offers("move")
    assert not scene.attacks("Xen", "melee")
    assert scene.do("Reposition Close to Xen").detail("Ash", "close_to") == ["Xen"]


def test_stunned_skips_one_whole_turn_with_its_command():
    scene = fight("Xen Ash", Ash=MIRA | evolves()).afflict("Ash", "stunned")
    scene.do("Pass").do("Stay put")
    assert (scene.actor, scene.round, scene["Ash"].conditions) == ("Xen", 2, [])
    assert scene.do("Pass").do("Stay put").actor == "Ash"


def test_a_stunned_turn_still_ends_defend():
    scene = fight().do("Defend").turn("Xen").afflict("Ash", "stunned")
    assert [scene.turn("Xen").miss("Ash").dodge for _ in range(2)] == ["2d6 3+", "2d6 4+"]


def test_incapacitated_loses_only_the_action():
    scene = fight("Xen Ash", Ash=MIRA | evolves()).afflict("Ash", "incapacitated").turn("Ash")
    scene.do("Direct").do("Evolve into Grown")
    assert set(scene.menu()) == {"Move Close to Xen", "Stay put"}


def test_poison_deals_the_poisoners_brawn_as_each_turn_ends():
    scene = fight(Ash=special("poison") | {"brawn": 2} | evolves(brawn=9), Xen={"brawn": 7})
    scene.hit("Xen", "special")
    assert scene.turn("Xen")["Xen"].hp == 16
    scene.turn("Ash").do("Evolve into Grown")
    assert [scene.turn("Xen")["Xen"].hp, scene.next_round()["Xen"].hp] == [14, 12]
    assert (scene.next_round()["Xen"].hp, scene["Xen"].conditions) == (10, ["poisoned"])


def test_poison_ticks_on_a_skipped_turn_and_skipped_turns_count_for_durations():
    scene = fight()
    for condition in ("poisoned", "stunned", "slowed"):
        scene.afflict("Xen", condition)
    assert (scene.next_round()["Xen"].hp, scene["Xen"].conditions) == (17, ["poisoned"])


def test_poison_can_knock_out():
    scene = fight(Xen={"hp": 3}).afflict("Xen", "poisoned").turn("Xen").do("Pass").do("Stay put")
    assert scene.table.winner == "party"


def landing(when, condition):
    """Xen gains the condition in round 1: before, during or after its own turn."""
    bystander = {"before": "Ash", "during": "Xen", "after": "Birch"}[when]
    return fight("Ash Xen Birch", Xen=MIRA).turn(bystander).afflict("Xen", condition)


WHEN = [("before", 1), ("during", 2), ("after", 2)]


@pytest.mark.parametrize(("when", "last_round"), WHEN)
@pytest.mark.parametrize("condition", PASSING)
def test_a_condition_lasts_to_the_end_of_the_next_turn_that_starts(condition, when, last_round):
    scene = landing(when, condition)
    if last_round == 2:
        scene.next_round()
    scene.turn("Xen").do("Direct")
    assert (scene.round, scene["Xen"].conditions) == (last_round, [condition])
    assert (scene.turn("Birch").round, scene["Xen"].conditions) == (last_round, [])


@pytest.mark.parametrize(("when", "lost_round"), WHEN)
def test_stunned_skips_the_next_turn_that_starts(when, lost_round):
    scene = landing(when, "stunned")
    if lost_round == 2:
        scene.next_round()
    assert scene.turn("Xen").round == lost_round + 1
    assert scene.told().count("Xen is Stunned, and loses the turn.") == 1


@pytest.mark.parametrize(("when", "ticks"), [("before", 3), ("during", 3), ("after", 2)])
def test_poisoned_lasts_and_ticks_once_a_turn(when, ticks):
    scene = landing(when, "poisoned").next_round().next_round().next_round()
    assert (scene["Xen"].hp, scene["Xen"].conditions) == (20 - 3 * ticks, ["poisoned"])


def test_the_same_condition_does_not_stack():
    scene = fight("Xen Ash").afflict("Ash", "blinded").afflict("Ash", "blinded")
    assert scene.turn("Ash").miss("Xen").attack == "4d6 5+"
    assert scene.next_round()["Ash"].conditions == []


@pytest.mark.parametrize("condition", [*REPEATABLE, "boosted", "vulnerable", "weakened"])
def test_a_repeat_refreshes_unless_it_is_once_an_encounter(condition):
    scene = landing("before", condition).turn("Xen").afflict("Xen", condition).next_round()
    assert scene["Xen"].conditions == ([] if condition in ONCE else [condition])
    assert scene.next_round()["Xen"].conditions == []


@pytest.mark.parametrize("condition", REPEATABLE)
def test_immunity_runs_from_expiry_to_the_end_of_the_next_turn(condition):
    scene = landing("before", condition)
    for name in ("Birch", "Ash", "Xen"):
        assert scene.turn(name).afflict("Xen", condition)["Xen"].conditions == []
    assert scene.turn("Birch").afflict("Xen", condition)["Xen"].conditions == [condition]


def test_immunity_after_encourage_outlasts_the_turn_that_it_was_given_in():
    scene = fight("Xen Ash", Ash=MIRA, Xen=special("blind") | {"spirit": 3})
    scene.hit("Ash", "special")
    scene.turn("Ash").do("Encourage: remove Blinded").score(1)
    for conditions in ([], ["blinded"]):
        assert scene.turn("Xen").hit("Ash", "special").damage == 5
        assert scene["Ash"].conditions == conditions


def test_immunity_after_healing_touch_ends_with_the_patients_coming_turn():
    scene = fight("Ash Birch Xen", Ash=quality("Healing Touch")).afflict("Birch", "slowed")
    scene.do("Move Close to Birch").do("Healing Touch on Birch")
    assert scene.afflict("Birch", "slowed")["Birch"].conditions == []
    assert scene.turn("Xen").afflict("Birch", "slowed")["Birch"].conditions == ["slowed"]


def test_immunity_does_not_waive_the_cost_of_an_overcharge():
    scene = fight(Ash=special("overcharge") | MIRA)
    scene.miss("Xen", "special")
    scene.turn("Ash").do("Encourage: remove Incapacitated").score(1)
    scene.miss("Xen", "special")
    assert not scene.turn("Ash").attacks("Xen")


def test_there_is_no_immunity_to_being_boosted():
    scene = fight("Birch Ash Xen", Birch=special("power transfer"))
    for _ in range(2):
        scene.turn("Birch").aim("Ash", "special")
        assert scene.turn("Ash").miss("Xen").attack == "4d6 3+"


@pytest.mark.parametrize("condition", ONCE)
def test_five_conditions_land_once_an_encounter_on_each_target(condition):
    scene = fight("Ash Xen Yew", Xen=binder(items=["cure"])).turn("Xen").afflict("Xen", condition)
    scene.do("Use cure").next_round().next_round().next_round()
    assert scene.afflict("Xen", condition)["Xen"].conditions == []
    assert scene.afflict("Yew", condition)["Yew"].conditions == [condition]


def test_the_once_an_encounter_limit_holds_whoever_the_source():
    scene = fight("Ash Birch Xen", Ash=special("poison"), Birch=special("poison") | {"brawn": 1})
    scene.hit("Xen", "special")
    scene.turn("Birch").hit("Xen", "special")
    assert scene["Xen"].hp - scene.next_round()["Xen"].hp == 3
    assert "Xen cannot be Poisoned again in this fight." in scene.told()
