"""The exact odds of an attack."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.jit.decorators import compiled
from ..state import DAMAGE_DICE, FACE, MAX_DAMAGE_DICE, Fells, Fight, Fighter, Weapon
from .attacks import dodge_of, skill_now
from .weapons import dice_of, hitting_faces, mean_damage, skill_with
from .wounds import knock_down_damage, knockout_damage


class Odds(NamedTuple):
    hit: float  # the attack hits and is not dodged
    damage: float
    knockout: float
    knock_down: float  # the target is knocked down but stays conscious


def _tails() -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The chances of rolling at least each total, and where they start for each (sides, dice)."""
    starts = np.zeros((max(DAMAGE_DICE) + 1, 2 * MAX_DAMAGE_DICE + 1), np.int64)
    tails: list[float] = []
    for sides in DAMAGE_DICE:
        ways = np.ones(1, np.int64)
        for dice in range(1, 2 * MAX_DAMAGE_DICE + 1):
            ways = np.convolve(ways, [0] + [1] * sides)
            starts[sides, dice] = len(tails)
            tails += (ways[::-1].cumsum()[::-1] / sides**dice).tolist()
    return starts, np.array(tails)


STARTS, TAILS = _tails()


@compiled
def at_least(dice: int, sides: int, total: int) -> float:
    return 0.0 if total > dice * sides else float(TAILS[STARTS[sides, dice] + max(0, total)])


@compiled
def fails_to_dodge(target: Fighter) -> float:
    return 1.0 if target.down else 1 - skill_now(target, dodge_of(target)) * FACE


@compiled
def chance_to_deal(fight: Fight, weapon: Weapon, hits: int, damage: int) -> float:
    """The chance of dealing at least this much damage, ignoring the Dodge."""
    critical = min(fight.house.critical, hits)
    usual = at_least(dice_of(weapon), weapon.sides, damage - weapon.bonus)
    doubled = at_least(2 * dice_of(weapon), weapon.sides, damage - weapon.bonus)
    return ((hits - critical) * usual + critical * doubled) * FACE


@compiled
def attack_odds(fight: Fight, fighter: Fighter, which: int, target: Fighter) -> Odds:
    weapon, lands = fighter.weapons[which], fails_to_dodge(target)
    hits = hitting_faces(fight.house, skill_now(fighter, skill_with(weapon)))
    needed = knockout_damage(fight, target) * (weapon.fells != Fells.UNCONSCIOUS)
    knockout, knock_down = chance_to_deal(fight, weapon, hits, needed), 0.0
    if not (target.down or target.steady):
        needed = knock_down_damage(fight, target) * (weapon.fells != Fells.DOWN)
        knock_down = max(0.0, chance_to_deal(fight, weapon, hits, needed) - knockout)
    damage = mean_damage(fight.house, weapon, hits)
    return Odds(lands * hits * FACE, lands * damage, lands * knockout, lands * knock_down)
