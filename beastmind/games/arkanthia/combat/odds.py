"""The exact odds of an attack."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.jit.decorators import compiled
from ..state import DAMAGE_DICE, FACE, MAX_DAMAGE_DICE, Fight, Fighter, Weapon
from .attacks import skill_now
from .weapons import hitting_faces, mean_damage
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
    return 1.0 if target.down else 1 - skill_now(target, target.dodge) * FACE


@compiled
def chance_to_deal(fight: Fight, weapon: Weapon, hits: int, damage: int) -> float:
    """The chance of dealing at least this much damage, ignoring the Dodge."""
    critical = min(fight.house.critical, hits)
    usual = at_least(weapon.dice, weapon.sides, damage - weapon.bonus)
    doubled = at_least(2 * weapon.dice, weapon.sides, damage - weapon.bonus)
    return ((hits - critical) * usual + critical * doubled) * FACE


@compiled
def attack_odds(fight: Fight, fighter: Fighter, which: int, target: Fighter) -> Odds:
    weapon, lands = fighter.weapons[which], fails_to_dodge(target)
    hits = hitting_faces(fight.house, skill_now(fighter, weapon.skill))
    knockout, knock_down = chance_to_deal(fight, weapon, hits, knockout_damage(fight, target)), 0.0
    if not (target.down or target.steady):
        heavy = chance_to_deal(fight, weapon, hits, knock_down_damage(fight, target))
        knock_down = max(0.0, heavy - knockout)
    damage = mean_damage(fight.house, weapon, hits)
    return Odds(lands * hits * FACE, lands * damage, lands * knockout, lands * knock_down)
