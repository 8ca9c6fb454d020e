"""Hits, Critical Hits, damage and Combos."""

import pytest

from tests.arcana_beast.builder import ALONE, fight, special

TOUGH = {"hp": 99}


@pytest.mark.parametrize(("successes", "dodged"), [(0, 0), (1, 1), (2, 2), (1, 2)])
def test_ties_and_worse_miss(successes, dodged):
    assert fight().hit("Xen", successes=successes, dodged=dodged).damage == 0


@pytest.mark.parametrize(("successes", "dodged", "damage"), [(1, 0, 5), (3, 2, 5), (4, 1, 7)])
def test_a_hit_deals_damage_plus_extra_successes(successes, dodged, damage):
    assert fight().hit("Xen", successes=successes, dodged=dodged).damage == damage


@pytest.mark.parametrize("how", ["melee", "ranged"])
@pytest.mark.parametrize("stage", range(5))
def test_damage_is_brawn_plus_stage(stage, how):
    assert fight(Ash={"stage": stage}).hit("Xen", how).damage == 3 + stage + 1


@pytest.mark.parametrize(("sixes", "damage"), [(2, 4 + 3), (3, 2 * 4 + 3), (4, 2 * 4 + 3)])
def test_three_sixes_double_the_base_damage_only(sixes, damage):
    assert fight().hit("Xen", successes=4, dodged=1, sixes=sixes).damage == damage


def test_any_face_of_six_or_more_counts_towards_a_critical_hit():
    scene = fight(Ash={"stage": 3}, Xen={"stage": 3}).aim("Xen")
    scene.roll(7, 9, 10, 3)
    scene.roll(4, 3)
    assert scene["Xen"].hp == 40 - (2 * 6 + 2)


def test_a_critical_must_hit():
    assert fight(Xen={"agility": 3}).hit("Xen", successes=3, dodged=3, sixes=3).damage == 0


def test_every_roll_and_sum_is_told():
    scene = fight("Birch Ash Xen", Xen=TOUGH).afflict("Ash", "weakened")
    scene.hit("Xen")
    scene.turn("Ash").hit("Xen", successes=4, dodged=2, sixes=3)
    assert "Ash, Attack 5d6 4+ (4 base, +1 Combo): [6 6 6 5 1] = 4." in scene.told()
    assert "Xen, Dodge 2d6 4+: [5 5] = 2." in scene.told()
    assert "2 x 4 + 2 extra + 1 Combo, halved (Weakened) = 6 damage. Xen 88/99." in scene.told()


def chain(order, attackers, hits=None, **sheets):
    scene, blows = fight(order, Xen=TOUGH, **sheets), []
    for name, hit in zip(attackers.split(), hits or [1] * 3, strict=False):
        blow = scene.turn(name).hit("Xen", successes=hit)
        blows.append((int(blow.attack[0]), blow.damage))
    return blows


def test_a_combo_adds_a_die_then_one_damage_then_two():
    assert chain("Ash Birch Cedar Xen", "Ash Birch Cedar") == [(4, 5), (5, 6), (5, 7)]


@pytest.mark.parametrize(
    ("hits", "blows"),
    [([0, 1, 1], [(4, 0), (5, 5), (5, 7)]), ([1, 0, 1], [(4, 5), (5, 0), (5, 5)])],
)
def test_combo_damage_needs_this_link_and_the_one_before_to_hit(hits, blows):
    assert chain("Ash Birch Cedar Xen", "Ash Birch Cedar", hits) == blows


def test_the_targets_turn_resets_a_combo():
    assert chain("Ash Xen Birch", "Ash Birch") == [(4, 5), (4, 5)]


def test_another_enemys_turn_does_not_reset_a_combo():
    assert chain("Ash Yew Birch Xen", "Ash Birch") == [(4, 5), (5, 6)]


def test_a_combo_runs_across_rounds():
    assert chain("Ash Xen Birch", "Birch Ash") == [(4, 5), (5, 6)]


def test_an_allied_turn_without_an_attack_breaks_a_combo():
    assert chain("Ash Birch Cedar Xen", "Ash Cedar") == [(4, 5), (4, 5)]


def test_an_attack_on_someone_else_breaks_a_combo():
    scene = fight("Ash Birch Cedar Xen Yew")
    scene.hit("Xen")
    assert scene.turn("Birch").hit("Yew") == ("4d6 4+", "2d6 4+", 5)
    assert scene.turn("Cedar").hit("Xen") == ("4d6 4+", "2d6 4+", 5)


def test_a_stunned_skip_does_not_reset_a_combo_and_later_links_stay_at_two():
    scene = fight("Ash Birch Cedar Xen", Ash=special("stunning strike"), Xen=TOUGH)
    scene.hit("Xen", "special")
    assert [scene.turn(name).hit("Xen").damage for name in ("Birch", "Cedar", "Ash")] == [6, 7, 7]


def test_one_beast_cannot_combo_with_itself():
    scene = fight(Ash=special("stunning strike"))
    scene.hit("Xen", "special")
    assert scene.turn("Ash").hit("Xen") == ("4d6 4+", "2d6 4+", 5)


def test_a_lone_binder_neither_gains_nor_extends_a_combo():
    blows = chain("Ash Birch Cedar Xen", "Ash Birch Cedar", Birch=ALONE)
    assert blows == [(4, 5), (3, 3), (4, 5)]
