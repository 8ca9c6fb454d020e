"""Sheets, pools, Stage dice, roll modes, Stage difference and elements."""

import numpy as np
import pytest

from beastmind.games.arcana_beast.sheets.build import built_in_settings
from beastmind.rules.core import START
from beastmind.rules.dice import DIE
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from tests.arcana_beast.builder import MIRA, binder, encounter, fight, quality, special, weather

STAGE_DICE = [(0, 6), (1, 6), (2, 8), (3, 10), (4, 12)]


@pytest.mark.parametrize(("stage", "hp"), [(0, 15), (1, 20), (2, 30), (3, 40), (4, 50)])
def test_hp_follows_stage_and_endurance(stage, hp):
    assert fight(Ash={"stage": stage, "endurance": 5})["Ash"].max_hp == hp


def test_hp_on_the_sheet_wins():
    ash = fight(Ash={"hp": 33, "current_hp": 7})["Ash"]
    assert (ash.hp, ash.max_hp) == (7, 33)


def test_an_encounter_can_replace_a_house_number():
    rules = {"hp_per_endurance": [2] * 5, "hp_bonus": [1] * 5}
    assert fight(house_rules=rules)["Ash"].max_hp == 2 * 5 + 1


@pytest.mark.parametrize(("spirit", "uses"), [(0, 1), (1, 1), (3, 3)])
def test_special_uses_are_spirit_and_at_least_one(spirit, uses):
    assert fight(Ash={"spirit": spirit}).detail("Ash", "special_uses") == uses


def test_a_binder_has_ten_stamina_by_default():
    assert fight(Ash={"binder": {"name": "Mira"}}).detail("Ash", "binder")["stamina"] == 10


def test_melee_rolls_brawn_ranged_rolls_technique_and_dodge_rolls_agility():
    assert fight().miss("Xen", "melee")[:2] == ("3d6 4+", "2d6 4+")
    assert fight().miss("Xen", "ranged")[:2] == ("4d6 4+", "2d6 4+")


def test_a_pool_is_stat_plus_quality_ranks_plus_special_rank():
    ranks = [
        {"name": "Claws", "rank": 2, "applies_to": "melee"},
        {"name": "Horns", "rank": 1, "applies_to": "melee"},
        {"name": "Aim", "rank": 5, "applies_to": "ranged"},
    ]
    scene = fight(Ash={"qualities": ranks} | special(reach="melee", rank=4))
    assert scene.miss("Xen", "special").attack == f"{3 + 2 + 1 + 4}d6 4+"


def test_defensive_quality_ranks_add_to_dodge():
    assert fight(Xen=quality(rank=2, applies_to="dodge")).miss("Xen").dodge == "4d6 4+"


def test_a_quality_on_a_stat_counts_for_every_roll_of_that_stat():
    scene = fight(Ash=quality(applies_to="brawn"), Xen=quality(rank=2, applies_to="agility"))
    assert scene.hit("Xen", "melee") == ("4d6 4+", "4d6 4+", 4 + 1)
    assert scene.turn("Xen").do("Retreat").pool == "4d6 4+"


def test_a_binder_rolls_stat_plus_talent_on_d6_at_any_stage():
    talent = {"name": "Cheerful", "rank": 2, "applies_to": "spirit"}
    scene = fight(Ash={"stage": 4} | binder(talents=[talent]))
    assert scene.do("Encourage: +1 Dodge die").pool == "5d6 4+"


@pytest.mark.parametrize(("stage", "sides"), STAGE_DICE)
def test_stage_sets_the_die_and_not_the_target(stage, sides):
    blow = fight(Ash={"stage": stage}, Xen={"stage": stage}).miss("Xen")
    assert blow[:2] == (f"4d{sides} 4+", f"2d{sides} 4+")


@pytest.mark.parametrize(
    ("boosts", "setbacks", "successes"),
    [(0, 0, 3), (1, 0, 4), (0, 1, 2), (2, 0, 5), (0, 2, 1)],
    ids=["normal", "boost", "setback", "double boost", "double setback"],
)
def test_roll_modes(boosts, setbacks, successes):
    factors = weather("boost", boosts) + weather("setback", setbacks)
    scene = fight(Ash={"technique": 6}, environment=factors).aim("Xen")
    scene.roll(1, 2, 3, 4, 5, 6)
    scene.score(0)
    assert scene["Xen"].hp == 20 - 4 - successes


@pytest.mark.parametrize(
    ("boosts", "setbacks", "pool"),
    [
        (1, 1, "4d6 4+"),
        (2, 1, "4d6 3+"),
        (3, 0, "5d6 2+"),
        (4, 0, "6d6 2+"),
        (0, 3, "3d6 6+"),
        (3, 1, "4d6 2+"),
        (1, 4, "3d6 6+"),
    ],
)
def test_boosts_and_setbacks_cancel_then_stack_then_change_dice(boosts, setbacks, pool):
    factors = weather("boost", boosts) + weather("setback", setbacks)
    assert fight(environment=factors).aim("Xen").pool == pool


def test_a_pool_is_never_below_one_die():
    blow = fight(Ash={"technique": 1, "stage": 0}, Xen={"stage": 2, "agility": 0}).miss("Xen")
    assert blow[:2] == ("1d6 4+", "1d8 4+")


def test_bond_surge_and_power_transfer_are_one_boost():
    scene = fight(Ash=MIRA).afflict("Ash", "boosted").do("Bond Surge")
    assert scene.aim("Xen").pool == "4d6 3+"


def test_an_environmental_factor_touches_only_its_side_and_its_rolls():
    scene = fight(environment=weather("setback", applies_to="ranged", side="party"))
    assert scene.miss("Xen")[:2] == ("4d6 5+", "2d6 4+")
    assert scene.turn("Xen").miss("Ash")[:2] == ("4d6 4+", "2d6 4+")
    assert scene.turn("Ash").miss("Xen", "melee").attack == "3d6 4+"


@pytest.mark.parametrize(
    ("ash", "xen", "attack", "dodge"),
    [
        (1, 0, "5d6 4+", "2d6 4+"),
        (0, 1, "3d6 4+", "2d6 4+"),
        (2, 0, "6d8 4+", "2d6 4+"),
        (1, 3, "2d6 4+", "2d10 4+"),
        (4, 0, "6d12 4+", "2d6 4+"),
        (0, 4, "2d6 4+", "2d12 4+"),
    ],
)
def test_stage_difference_is_up_to_two_attack_dice_and_never_dodge(ash, xen, attack, dodge):
    assert fight(Ash={"stage": ash}, Xen={"stage": xen}).miss("Xen")[:2] == (attack, dodge)


@pytest.mark.parametrize(
    ("ash", "xen", "target"),
    [("water", "fire", 3), ("fire", "water", 5), ("fire", "fire", 4), ("fire", "none", 4)],
)
def test_elements_give_boost_or_setback_on_the_attack_only(ash, xen, target):
    blow = fight(Ash={"element": ash}, Xen={"element": xen}).miss("Xen")
    assert blow[:2] == (f"4d6 {target}+", "2d6 4+")


@pytest.mark.parametrize(("own", "target"), [({}, 5), ({"element": "nature"}, 3)])
def test_a_special_may_have_its_own_element(own, target):
    scene = fight(Ash={"element": "fire"} | special(**own), Xen={"element": "water"})
    assert scene.aim("Xen", "special").pool == f"5d6 {target}+"


def test_the_element_chart_is_balanced():
    chart = built_in_settings().elements
    assert {"fire", "water", "nature", "electric", "draco", "insect", "brawl"} <= set(chart)
    for element, row in chart.items():
        assert len(set(row.strong)) == len(set(row.weak)) == 2
        assert len({element, *row.strong, *row.weak}) == 5
        assert set(row.weak) == {other for other in chart if element in chart[other].strong}


def test_an_encounter_can_replace_a_row_of_the_chart():
    chart = {"fire": {"strong": ["water"]}}
    scene = fight(Ash={"element": "fire"}, Xen={"element": "water"}, elements=chart)
    assert scene.miss("Xen").attack == "4d6 3+"
    assert scene.turn("Xen").miss("Ash").attack == "4d6 3+", "Water's own row stays"


@pytest.mark.parametrize(("stage", "sides"), STAGE_DICE[1:])
def test_faces_are_uniform(stage, sides):
    crowd = {"stage": stage, "agility": 30, "count": 12}
    crowded, tray, faces = load_encounter(encounter(Ash=crowd, Xen=crowd)), new_tray(stage), []
    for _ in range(60):
        tray.logging, tray.event_count = True, 0
        Fights.set_up(crowded, 1, tray).step(START, tray)
        events = tray.events[: tray.event_count]
        faces += events["value"][events["kind"] == DIE].tolist()
    assert set(faces) == set(range(1, sides + 1))
    # Pairs of neighbours, so that one die telling anything about the next also fails.
    pairs = np.bincount((np.reshape(faces, (-1, 2)) - 1) @ [sides, 1])
    chi_square, freedom = ((pairs - pairs.mean()) ** 2 / pairs.mean()).sum(), sides**2 - 1
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5
