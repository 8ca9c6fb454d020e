"""The standard suite holds the fights that its description promises."""

import numpy as np
import pytest

from beastmind.agents.matches import standard_suite
from beastmind.games.arcana_beast.state import FIRST_SPECIAL, ZERO_POWER, Effect, Feature, Range
from beastmind.rules.core import Status
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.ruleset import ruleset

EACH = 1000


@pytest.fixture(scope="module")
def fights():
    tray, sources = new_tray(8), standard_suite(ruleset("arcana-beast"))
    made = [Fights.set_up(empty, EACH, tray, recipe).records for empty, recipe in sources]
    return np.concatenate(made)


def side(fights, number):
    listed = np.arange(fights["beasts"].shape[1]) < fights["count"][:, None]
    return fights["beasts"][listed & (fights["beasts"]["side"] == number)]


@pytest.fixture(scope="module")
def beasts(fights):
    return side(fights, 0)


@pytest.fixture(scope="module")
def forms(beasts):
    return beasts["forms"][np.arange(len(beasts)), beasts["stage"]]


def assert_share(happened, share):
    """Within four standard errors."""
    assert abs(np.mean(happened) - share) <= 4 * (share * (1 - share) / len(happened)) ** 0.5


def assert_uniform(values, low, high):
    assert set(values.tolist()) == set(range(low, high + 1))
    for value in range(low, high + 1):
        assert_share(values == value, 1 / (high - low + 1))


def test_mirror_matches_of_one_to_four_a_side_in_equal_shares(fights, beasts):
    assert np.bincount(fights["count"]).tolist() == [0, 0, EACH, 0, EACH, 0, EACH, 0, EACH]
    twins = side(fights, 1)
    for field in ("stage", "hp", "top_stage", "top_trigger", "forms"):
        assert (beasts[field] == twins[field]).all()
    for field in ("status", "stamina", "form"):
        assert (beasts["binder"][field] == twins["binder"][field]).all()


def test_a_teams_stage_is_one_to_three_and_each_beast_is_within_one_of_it(fights):
    for stage, ways in enumerate([1, 2, 3, 2, 1]):
        assert_share(fights["beasts"]["stage"][:, 0] == stage, ways / 9)
    assert np.ptp(fights["beasts"]["stage"][fights["count"] == 8, :4], axis=1).max() == 2


@pytest.mark.parametrize(("stage", "highest"), list(enumerate([3, 4, 5, 6, 6])))
def test_stats_are_uniform_up_to_the_stages_highest(beasts, forms, stage, highest):
    at_stage = forms[beasts["stage"] == stage]
    for stat in ("brawn", "endurance", "spirit", "technique"):
        assert_uniform(at_stage[stat], 1, highest)
    assert_uniform(at_stage["agility"], 1, min(highest, 4))


def test_hp_and_special_uses_follow_the_formulas(beasts, forms):
    per_endurance, bonus = np.array([[3, 3, 4, 5, 6], [0, 5, 10, 15, 20]])[:, beasts["stage"]]
    assert (forms["max_hp"] == per_endurance * forms["endurance"] + bonus).all()
    assert (beasts["hp"] == forms["max_hp"]).all()
    assert (forms["special_uses"] == forms["spirit"]).all()


def test_every_beast_has_a_random_element(forms):
    assert_uniform(forms["element"], 1, 9)


def test_one_or_two_specials_of_rank_one_to_three_with_any_effect(forms):
    specials = forms["attacks"][:, FIRST_SPECIAL:ZERO_POWER]
    present = specials["range"] != Range.NONE
    assert_uniform(present.sum(axis=1), 1, 2)
    assert_uniform(specials["rank"][present], 1, 3)
    assert_uniform(specials["range"][present], Range.MELEE, Range.LONG)
    assert_uniform(specials["effect"][present], 0, Effect.NONE - 1)


def test_up_to_two_qualities(forms):
    ranks = [forms["ranks"][roll] > 0 for roll in forms["ranks"].dtype.names]
    kinds = np.sum([*ranks, forms["mobile"], forms["healing_touch"]], axis=0)
    assert kinds.max() == 2
    assert_share(kinds == 0, 1 / 3)


def test_half_have_a_binder_of_two_to_five_stamina(beasts):
    paired = beasts["binder"]["status"] == Status.ACTIVE
    assert_share(paired, 1 / 2)
    assert_uniform(beasts["binder"]["stamina"][paired], 2, 5)


def test_a_third_have_an_evolution_and_a_third_a_zero_power(beasts, forms):
    assert_share(beasts["top_stage"] > beasts["stage"], 1 / 3)
    assert_share(forms["attacks"]["range"][:, ZERO_POWER] != Range.NONE, 1 / 3)


def test_one_to_three_zones_with_random_features(fights):
    assert_uniform(fights["zone_count"], 1, 3)
    for feature in Feature:
        assert_share(fights["zones"][:, 0] >> feature & 1, 1 / 4)


def test_the_sides_start_far_in_a_quarter_of_fights(fights):
    zones = fights["beasts"]["zone"]
    assert_share(zones[:, 0] != zones[np.arange(len(fights)), fights["count"] - 1], 1 / 4)


def test_no_behavior_no_critical_moves_and_nothing_else_unusual(fights, beasts):
    assert not beasts["behavior"].any()
    assert not fights["critical_effect_count"].any()
    assert not (beasts["lone_binder"].any() or fights["teams"]["surprised"].any())
    assert not (fights["binder_attacks"].any() or fights["teams"]["environment"].any())
