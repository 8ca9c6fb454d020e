"""Damage Resolution, and the exact odds of an attack."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.rules.arcana_beast.pools import Pool, pool_size, success_target
from beastmind.rules.compiling import compiled, inlined
from beastmind.rules.dice import MAX_DICE

CRITICAL_SIXES = 3


class Strike(NamedTuple):
    """An attack with everything settled but the dice."""

    target: int  # after any Guard
    attack: Pool
    dodge: Pool
    damage_score: int
    combo: int
    weakened: bool
    target_hp: int


class Odds(NamedTuple):
    hit: float
    damage: float  # the mean, before any cap by the target's HP
    knockout: float


@compiled
def hit_damage(strike: Strike, extra_successes: int, critical: bool) -> int:
    base = 2 * strike.damage_score if critical else strike.damage_score
    total = base + extra_successes + strike.combo
    return (total + 1) >> 1 if strike.weakened else total


def _binomials(chance: NDArray[np.float64]) -> NDArray[np.float64]:
    """[case, n, k]: how likely k of n trials are to come up, for each case's chance."""
    table = np.zeros((len(chance), MAX_DICE + 1, MAX_DICE + 1))
    table[:, 0, 0] = 1
    for trials in range(1, MAX_DICE + 1):
        table[:, trials] = table[:, trials - 1] * (1 - chance[:, None])
        table[:, trials, 1:] += table[:, trials - 1, :-1] * chance[:, None]
    return table


# One case for each die from d6 to d12 and each target from 2+ to 6+.
_SIDES, _TARGETS = np.repeat([6, 8, 10, 12], 5), np.tile([2, 3, 4, 5, 6], 4)
_ALL = _binomials((_SIDES - _TARGETS + 1) / _SIDES)
_SUCCESSES = _ALL[:, *np.tril_indices(MAX_DICE + 1)].ravel()  # without the zeros, to compile faster
_CASE_SIZE = len(_SUCCESSES) // len(_SIDES)
# A face of 6 or more is always a success, so a crit's chance follows from the successes.
_CRITICAL = _binomials((_SIDES - 5) / (_SIDES - _TARGETS + 1))[..., CRITICAL_SIXES:].sum(-1).ravel()


@compiled
def _case(pool: Pool) -> int:
    return (pool.sides // 2 - 3) * 5 + success_target(pool) - 2


@compiled
def _row(pool: Pool) -> int:
    """Where the chances of 0, 1, 2... successes start."""
    dice = pool_size(pool)
    return _case(pool) * _CASE_SIZE + (dice * (dice + 1) >> 1)


@compiled
def chance_to_pass(pool: Pool, difficulty: int) -> float:
    chance = 0.0
    for successes in range(difficulty, pool_size(pool) + 1):
        chance += _SUCCESSES[np.uint64(_row(pool) + successes)]
    return chance


@inlined
def strike_odds(strike: Strike) -> Odds:
    attack, dodge = _row(strike.attack), _row(strike.dodge)
    criticals = _case(strike.attack) * (MAX_DICE + 1)
    attack_dice, dodge_dice = pool_size(strike.attack), pool_size(strike.dodge)
    hit = damage = knockout = 0.0
    for extra in range(1, attack_dice + 1):
        chance = critical = 0.0
        for dodged in range(min(dodge_dice, attack_dice - extra) + 1):
            # Unsigned indices spare the check for counting from the end.
            both = _SUCCESSES[np.uint64(attack + dodged + extra)]
            both *= _SUCCESSES[np.uint64(dodge + dodged)]
            chance += both
            critical += both * _CRITICAL[np.uint64(criticals + dodged + extra)]
        ordinary = chance - critical
        low, high = hit_damage(strike, extra, False), hit_damage(strike, extra, True)
        hit += chance
        damage += ordinary * low + critical * high
        knockout += chance if low >= strike.target_hp else critical * (high >= strike.target_hp)
    return Odds(hit, damage, knockout)
