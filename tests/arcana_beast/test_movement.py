"""Close, Near and Far, difficult ground, and Positioning."""

import pytest

from tests.arcana_beast.builder import FAR, MIRA, fight, ground, quality, special

MOVERS = ["Flight", "Teleport", "Burrowing"]


def close_to(scene, name):
    return scene.detail(name, "close_to")


def test_everyone_starts_near_and_a_melee_attack_includes_the_free_move():
    scene = fight()
    assert close_to(scene, "Ash") == []
    scene.miss("Xen", "melee")
    assert (close_to(scene, "Ash"), scene.actor) == (["Xen"], "Xen")


def test_a_ranged_attack_works_at_near_and_at_close():
    scene = fight()
    assert scene.miss("Xen").attack == "4d6 4+"
    assert close_to(scene, "Ash") == []
    assert scene.do("Move Close to Xen").miss("Ash").attack == "4d6 4+"


def test_the_free_move_comes_before_or_after_the_action_and_only_once():
    scene = fight().do("Move Close to Xen")
    assert not scene.offers("move")
    scene.do("Defend").miss("Ash", "melee")
    scene.do("Step away")
    assert (close_to(scene, "Xen"), scene.actor) == ([], "Ash")


def test_after_the_free_move_melee_reaches_only_those_close():
    scene = fight("Ash Xen Yew").do("Move Close to Xen")
    assert scene.attacks("Xen", "melee")
    assert not scene.attacks("Yew", "melee")


def test_all_in_one_huddle_are_close():
    scene = fight("Ash Birch Xen").do("Move Close to Xen").turn("Birch").do("Move Close to Ash")
    assert close_to(scene, "Xen") == ["Ash", "Birch"]


@pytest.mark.parametrize("reach", ["melee", "ranged", "long"])
def test_only_long_specials_reach_far(reach):
    scene = fight(Ash=special(reach=reach), Xen=FAR, zones=ground())
    assert not scene.offers("attack")
    assert bool(scene.attacks("Xen", "special")) == (reach == "long")


def test_far_to_near_costs_the_action():
    scene = fight(Xen=FAR, zones=ground())
    assert not scene.offers("move")
    scene.do("Reposition to There")
    assert scene.detail("Ash", "zone") == "There"
    assert set(scene.menu()) == {"Move Close to Xen", "Stay put"}


def test_one_reposition_goes_from_far_to_close():
    scene = fight(Xen=FAR, zones=ground()).do("Reposition Close to Xen")
    assert (scene.detail("Ash", "zone"), close_to(scene, "Ash")) == ("There", ["Xen"])
    assert not scene.offers("attack")


@pytest.mark.parametrize("mover", MOVERS)
def test_a_movement_quality_makes_far_to_near_the_free_move(mover):
    scene = fight(Ash=quality(mover), Xen=FAR, zones=ground()).do("Move to There")
    assert scene.attacks("Xen", "ranged")
    assert not scene.attacks("Xen", "melee")


def test_a_flier_close_to_an_enemy_needs_a_reposition_to_leave():
    scene = fight("Xen Ash", Ash=quality("Flight"), zones=ground()).do("Move Close to Ash")
    assert "Move to There" not in scene.turn("Ash").menu()
    assert "Reposition to There" in scene.menu()


def test_no_one_leaves_enemies_behind_on_two_turns_running():
    scene = fight(zones=ground()).do("Reposition to There")
    scene.turn("Xen").do("Reposition to There").turn("Ash")
    assert "Reposition to Here" not in scene.menu()
    assert "Retreat" in scene.menu()
    assert "Reposition to Here" in scene.do("Pass").turn("Ash").menu()


def test_there_are_no_attacks_of_opportunity():
    scene = fight().do("Move Close to Xen").turn("Xen").do("Step away")
    assert (scene.wanted, scene.actor, scene["Xen"].hp) == (None, "Xen", 20)


@pytest.mark.parametrize(("successes", "zone"), [(0, "Here"), (1, "There")])
def test_entering_difficult_ground_takes_one_agility_success(successes, zone):
    scene = fight(zones=ground(there=["difficult"])).do("Reposition to There")
    assert scene.score(successes) == "2d6 4+"
    assert scene.detail("Ash", "zone") == zone
    assert scene.actor == "Xen" or not scene.offers("defend"), "the Action is spent either way"


def test_failing_to_close_in_difficult_ground_loses_the_move_and_nothing_else():
    scene = fight(Ash=special(reach="melee"), zones=ground("difficult")).aim("Xen", "special")
    scene.score(0)
    assert (close_to(scene, "Ash"), scene.detail("Ash", "special_uses")) == ([], 2)
    assert not scene.offers("move")
    assert not scene.attacks("Xen", "melee")
    assert scene.attacks("Xen", "ranged")


def test_stepping_away_and_leaving_difficult_ground_take_no_test():
    scene = fight(zones=ground("difficult")).do("Move Close to Xen")
    scene.score(1)
    scene.turn("Xen").do("Step away").do("Reposition to There")
    assert scene.detail("Xen", "zone") == "There"


@pytest.mark.parametrize("mover", MOVERS)
def test_a_movement_quality_skips_difficult_ground(mover):
    scene = fight(Ash=quality(mover), zones=ground("difficult")).aim("Xen", "melee")
    assert scene.wanted["purpose"] == "attack"


def test_direct_helps_a_reposition_through_difficult_ground_but_not_the_free_move():
    mud = {"Ash": MIRA, "zones": ground("difficult")}
    assert fight(**mud).do("Direct").do("Reposition Close to Xen").pool == "3d6 4+"
    scene = fight(**mud).do("Direct").aim("Xen", "melee")
    assert [scene.score(1), scene.pool] == ["2d6 4+", "4d6 4+"]


def test_a_zone_offers_only_the_benefits_that_it_has():
    benefits = {"Take the High Ground", "Take Cover"}
    assert benefits & set(fight(zones=ground("cover")).menu()) == {"Take Cover"}
    assert not benefits & set(fight(zones=ground(there=["cover", "high ground"])).menu())


def test_high_ground_adds_a_die_against_those_below():
    scene = fight("Ash Xen Yew", zones=ground("high ground")).do("Take the High Ground")
    scene.turn("Yew").do("Take the High Ground")
    assert scene.turn("Ash").miss("Xen").attack == "5d6 4+"
    assert scene.turn("Ash").miss("Yew").attack == "4d6 4+"


def test_high_ground_lasts_until_its_holder_moves():
    scene = fight("Ash Xen Yew", zones=ground("high ground")).do("Take the High Ground")
    scene.turn("Xen").do("Move Close to Ash")
    assert scene.turn("Ash").miss("Xen", "melee").attack == "4d6 4+"
    assert scene.turn("Ash").miss("Yew", "melee").attack == "3d6 4+"


def test_cover_adds_a_dodge_die_against_ranged_attacks_until_its_holder_moves():
    scene = fight(Xen=special(reach="long"), zones=ground("cover")).do("Take Cover")
    assert scene.turn("Xen").miss("Ash").dodge == "3d6 4+"
    assert scene.turn("Xen").miss("Ash", "special").dodge == "3d6 4+"
    assert scene.turn("Xen").miss("Ash", "melee").dodge == "2d6 4+"
    assert scene.turn("Ash").do("Step away").turn("Xen").miss("Ash").dodge == "2d6 4+"


def flanked():
    scene = fight("Ash Xen Birch").do("Move Close to Xen")
    return scene.turn("Birch").do("Flank Xen")


def test_a_flank_needs_an_ally_close_to_the_target():
    assert "Flank Xen" not in fight("Ash Birch Xen").menu()


def test_flanking_gives_both_allies_a_die():
    assert flanked().turn("Ash").miss("Xen", "melee").attack == "4d6 4+"
    assert flanked().turn("Birch").miss("Xen", "melee").attack == "4d6 4+"


def test_two_allies_close_are_not_flanking_until_one_repositions():
    scene = fight("Ash Birch Xen").do("Move Close to Xen")
    assert scene.turn("Birch").miss("Xen", "melee").attack == "3d6 4+"


@pytest.mark.parametrize("leaver", ["Ash", "Xen"])
def test_a_flank_ends_when_the_ally_or_the_target_moves(leaver):
    scene = flanked().turn(leaver).do("Step away")
    assert scene.turn("Birch").miss("Xen", "melee").attack == "3d6 4+"


def test_a_flank_ends_when_the_ally_leaves_the_fight():
    scene = flanked().turn("Ash").do("Retreat")
    scene.score(2)
    assert scene.turn("Birch").miss("Xen", "melee").attack == "3d6 4+"


@pytest.mark.parametrize(("features", "cornered"), [(["dead end"], True), ([], False)])
def test_cornered_is_two_enemies_close_in_a_dead_end(features, cornered):
    scene = fight("Ash Birch Xen", zones=ground("cover", *features))
    assert scene.miss("Xen", "melee").dodge == "2d6 4+"
    assert scene.turn("Birch").miss("Xen", "melee").dodge == ("2d6 5+" if cornered else "2d6 4+")
    assert bool(scene.turn("Xen").offers("reposition")) != cornered
    assert "Step away" in scene.menu()


def test_slowed_and_cornered_cannot_move_but_can_act():
    scene = fight("Ash Birch Xen", zones=ground("dead end")).do("Move Close to Xen")
    scene.turn("Birch").do("Move Close to Xen").afflict("Xen", "slowed").turn("Xen")
    assert {choice.kind for choice in scene.menu().values()} == {
        "attack",
        "defend",
        "retreat",
        "pass",
    }


def test_attacks_on_anyone_in_an_obscured_zone_have_setback():
    long = special(reach="long")
    scene = fight(Ash=long, Xen=long | FAR, zones=ground(there=["obscured"]))
    assert scene.miss("Xen", "special")[:2] == ("5d6 5+", "2d6 4+")
    assert scene.turn("Xen").miss("Ash", "special").attack == "5d6 4+"
