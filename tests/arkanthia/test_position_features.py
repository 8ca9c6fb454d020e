"""The features that are the same whoever is to move, against sums done from the rules."""

import pytest

from beastmind.games.arkanthia.features.observe import General, Row
from beastmind.games.arkanthia.features.observe_position import Position
from tests.arkanthia.support import BOW, Skirmish, duel, person

SWORD_BLOW, BOW_SHOT = 11 / 20 * 4.5, 11 / 20 * 3.5  # ten faces hit, and one of them doubles
LASTS = (12 + 3) / 0.9  # 12 damage fells 13 HP, and two faces dodge


def standings(scene):
    rows = scene.table.fights.observe()[0][General.END :].reshape(-1, Row.END)
    return [{one.name: row[Row.STANDING + one] for one in [*Position][:-1]} for row in rows]


def has(standing, **expected):
    return {name: standing[name] for name in expected} == pytest.approx(expected)


def test_within_a_step_each_besets_the_other_and_the_mover_does_so_first():
    ann, bob = standings(duel(3))
    for one in (ann, bob):
        assert has(one, OUTPUT=SWORD_BLOW / 3, LASTS=LASTS / 20, NEAREST=3 / 8, MARGIN=0)
        assert has(one, COULD_STRIKE=1, ENGAGED=0, BESET=SWORD_BLOW / 6, FIRST_STRIKE=0)
    assert (ann["BESET_FIRST"], bob["BESET_FIRST"]) == pytest.approx((0, 3 * SWORD_BLOW / LASTS))


def test_an_archer_keeps_a_swordsman_under_fire_for_as_many_runs_as_he_needs():
    ann, bob = standings(duel(12, {"weapons": [BOW]}))
    assert has(ann, COULD_SHOOT=1, COULD_STRIKE=0, UNDER_FIRE=0, BESET=0)
    assert has(bob, COULD_SHOOT=0, UNDER_FIRE=BOW_SHOT / 6, PREY=0)
    assert has(bob, FIRST_STRIKE=3 * 10 / 20)  # 9 m to cover, at 4 m a turn


def test_the_fast_can_run_and_strike_before_the_slow_act():
    ann, bob = standings(duel(6, {"initiative": 4}))
    assert has(ann, RUN_AND_STRIKE=1, WAIT=0, OUTRUNS=2 * (1 - 0.4) / (1 + 0.4))
    assert has(bob, RUN_AND_STRIKE=0, WAIT=(10 - 4) / 10)


def test_a_rescue_is_worth_less_for_each_run_that_the_medic_needs():
    def rescue(gap):
        party = [person("Ann", medicine=10), person("Cy", -gap, current_hp=0)]
        return standings(Skirmish(party, [person("Bob", 9)]))[1]["RESCUE"]

    assert [rescue(3), rescue(7)] == pytest.approx([SWORD_BLOW / 3, SWORD_BLOW / 6])


def test_passing_the_turn_changes_only_who_acts_when():
    scene = Skirmish([person("Ann", weapons=[BOW])], [person("Bob", 3), person("Cy", 8, 2)])
    before = standings(scene)
    scene.choose("pass")
    for one, other in zip(before, standings(scene), strict=True):
        changed = {name for name in one if one[name] != other[name]}
        assert changed <= {"WAIT", "FIRST_STRIKE", "BESET_FIRST", "RUN_AND_STRIKE"}
    assert standings(scene)[0]["WAIT"] == 1
