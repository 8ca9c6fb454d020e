"""Where two rules meet, and the switches that play a ruling as it is printed."""

import pytest

from tests.arcana_beast.builder import MIRA, fight, ground, quality, special, weather


def called(scene, ruling="test Ash brawn 2"):
    """The pool that a GM's Test asks for."""
    scene.table.rule(ruling)
    return scene.score(0)


def test_a_test_has_the_boost_of_a_bond_surge():
    scene = fight(Ash=MIRA).do("Bond Surge")
    assert called(scene) == "3d6 3+"
    assert "Brawn 3d6 3+ (3 base, Boosted), needs 2: passes 74%" in scene.told()  # 20 in 27
    assert called(scene, "test Mira spirit 2") == "3d6 4+"
    assert scene.miss("Xen").attack == "4d6 3+"


@pytest.mark.parametrize(
    ("ruling", "pool"),
    [("test Ash brawn 2", "5d6 3+"), ("social Ash wary", "4d6 3+"), ("approach Ash 2", "4d6 3+")],
)
def test_a_grant_goes_to_the_test_and_not_to_the_attack_after_it(ruling, pool):
    scene = fight()
    scene.table.rule("boost Ash")
    scene.table.rule("dice Ash +2")
    assert pool in scene.table.rule(f"odds {ruling}")[0]
    assert called(scene, ruling) == pool
    assert scene.miss("Xen").attack == "4d6 4+"


def test_a_test_uses_up_dazed_and_an_assist():
    scene = fight("Birch Ash Xen").do("Move Close to Ash").do("Assist Ash").turn("Ash")
    assert [called(scene), called(scene)] == ["4d6 4+", "3d6 4+"]
    scene.afflict("Ash", "dazed")
    assert [called(scene), called(scene)] == ["2d6 4+", "3d6 4+"]


@pytest.mark.parametrize(("kind", "target"), [("tests", "5+"), ("melee", "4+")])
def test_the_environment_bears_on_the_tests_of_beast_and_binder(kind, target):
    scene = fight(Ash=MIRA, environment=weather("setback", applies_to=kind))
    assert [called(scene), called(scene, "test Mira spirit 2")] == [f"3d6 {target}"] * 2


def test_a_test_after_the_fight_has_none_of_its_conditions():
    scene = fight(Ash=MIRA).do("Bond Surge")
    scene.table.rule("hp Xen 0")
    assert called(scene) == "3d6 4+"


def test_one_who_steps_out_of_a_corner_cannot_reposition_on_that_turn():
    scene = fight("Ash Birch Xen", zones=ground("dead end", "cover")).do("Move Close to Xen")
    scene.turn("Birch").do("Move Close to Xen").turn("Xen").do("Step away")
    assert scene.actor == "Xen"
    assert scene.offers("attack")
    assert not scene.offers("reposition")
    assert "Reposition to There" in scene.turn("Xen").menu()


@pytest.mark.parametrize(("second", "pool"), [("special", "3d6 4+"), ("ranged", "4d6 4+")])
def test_a_second_daze_refreshes_the_first(second, pool):
    scene = fight("Ash Birch Xen", Ash=special("daze"), Birch=special("daze"))
    scene.hit("Xen", "special")
    assert scene.turn("Birch").hit("Xen", second).dodge == "1d6 4+"
    assert scene.turn("Xen").miss("Ash").attack == pool


def test_a_daze_that_was_used_up_earlier_still_gives_immunity():
    scene = fight("Ash Birch Cedar Xen", Ash=special("daze"), Cedar=special("daze"))
    scene.hit("Xen", "special")
    scene.turn("Birch").miss("Xen")
    scene.turn("Cedar").hit("Xen", "special")
    assert scene["Xen"].conditions == []


def test_obscured_by_a_ruling_lasts_until_its_holder_moves():
    scene = fight()
    scene.table.rule("benefit Xen obscured")
    assert scene.turn("Xen").turn("Ash").miss("Xen").attack == "4d6 5+"
    assert scene.turn("Xen").do("Move Close to Ash").turn("Ash").miss("Xen").attack == "4d6 4+"


@pytest.mark.parametrize(
    ("applies_to", "lands_with"),
    [
        ("melee", ["melee"]),
        ("brawn", ["melee"]),
        ("ranged", ["ranged"]),
        (["melee", "technique"], ["melee", "ranged"]),
        ([], ["melee", "ranged"]),
    ],
)
def test_a_qualitys_effect_lands_with_the_attacks_that_it_applies_to(applies_to, lands_with):
    for how in ("melee", "ranged"):
        scene = fight(Ash=quality(applies_to=applies_to, effect="poison"))
        scene.hit("Xen", how, successes=3, sixes=3)
        assert ("poisoned" in scene["Xen"].conditions) == (how in lands_with)


def test_an_aggressive_foe_counts_poison_among_what_it_was_dealt():
    scene = fight("Ash Birch Xen", Ash=special("poison"), Xen={"behavior": "aggressive", "hp": 99})
    scene.hit("Xen", "special")
    scene.turn("Birch").hit("Xen", successes=2)
    assert scene.turn("Xen").played_by() == ["Attack Birch from range"], "5 damage against 7"
    assert scene.turn("Xen").played_by() == ["Attack Ash from range"], "5 + 3 against 7"


@pytest.mark.parametrize(("switch", "dodge"), [(False, "2d6 3+"), (True, "2d6 4+")])
def test_a_house_rule_ends_bond_surge_with_the_turn(switch, dodge):
    scene = fight(Ash=MIRA, house_rules={"surge_ends_with_turn": switch}).do("Bond Surge")
    assert scene.miss("Xen").attack == "4d6 3+"
    assert scene.turn("Xen").miss("Ash").dodge == dodge


@pytest.mark.parametrize(("switch", "made"), [(False, 1), (True, 2)])
def test_a_house_rule_makes_every_critical_move_that_is_due(switch, made):
    scene = fight(house_rules={"critical_moves_together": switch})
    scene.table.rule("gauge 8")
    assert scene.next_round().told().count("Critical Move.") == made


@pytest.mark.parametrize("switch", [False, True])
def test_a_house_rule_lets_anyone_leave_a_zone_twice_running(switch):
    scene = fight(zones=ground(), house_rules={"may_keep_leaving_zones": switch})
    scene.do("Reposition to There").turn("Xen").do("Reposition to There").turn("Ash")
    assert ("Reposition to Here" in scene.menu()) == switch
