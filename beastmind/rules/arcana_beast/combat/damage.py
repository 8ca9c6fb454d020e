"""Damage Resolution, and the exact odds of an attack."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.rules.arcana_beast.combat.pools import Pool, pool_size, success_target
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
def base_damage(strike: Strike, critical: bool) -> int:
    return 2 * strike.damage_score if critical else strike.damage_score


@compiled
def hit_damage(strike: Strike, extra_successes: int, critical: bool) -> int:
    total = base_damage(strike, critical) + extra_successes + strike.combo
    return (total + 1) >> 1 if strike.weakened else total


@compiled
def successes_to_knock_out(strike: Strike, critical: bool) -> int:
    """The fewest extra successes whose `hit_damage` takes all of the target's HP."""
    total = 2 * strike.target_hp - 1 if strike.weakened else strike.target_hp
    return max(1, total - base_damage(strike, critical) - strike.combo)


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
# To compile faster, the table leaves out every zero but one, which comes last.
_SUCCESSES = np.append(_ALL[:, *np.tril_indices(MAX_DICE + 1)], 0.0)
_NEVER = len(_SUCCESSES) - 1
_CASE_SIZE = _NEVER // len(_SIDES)
# A face of 6 or more is always a success, so a crit's chance follows from the successes.
_CRITICAL = _binomials((_SIDES - 5) / (_SIDES - _TARGETS + 1))[..., CRITICAL_SIXES:].sum(-1).ravel()


@compiled
def _case(pool: Pool) -> int:
    return ((pool.sides >> 1) - 3) * 5 + success_target(pool) - 2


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


class _Wins(NamedTuple):
    chance: float
    critical: float  # the chance that it is a Critical Hit too
    spare: float  # the mean number of successes beyond those needed


@inlined
def _wins_by(strike: Strike, margin: int) -> _Wins:
    """That the attack has at least this many successes more than the Dodge."""
    attack, dodge, dodge_dice = _row(strike.attack), _row(strike.dodge), pool_size(strike.dodge)
    criticals = _case(strike.attack) * (MAX_DICE + 1)
    chance = critical = spare = dodge_is_beaten = dodge_is_beaten_by = 0.0
    for successes in range(margin, pool_size(strike.attack) + 1):
        dodged = successes - margin  # at most
        dodge_is_beaten_by += dodge_is_beaten
        # Unsigned indices spare the check for counting from the end.
        dodge_is_beaten += _SUCCESSES[np.uint64(dodge + dodged if dodged <= dodge_dice else _NEVER)]
        rolled = _SUCCESSES[np.uint64(attack + successes)]
        chance += rolled * dodge_is_beaten
        critical += rolled * dodge_is_beaten * _CRITICAL[np.uint64(criticals + successes)]
        spare += rolled * dodge_is_beaten_by
    return _Wins(chance, critical, spare)


@compiled
def _mean_damage_by_margin(strike: Strike) -> float:
    """What the successes after the first add, where they do not add one each."""
    damage = 0.0
    for margin in range(2, pool_size(strike.attack) + 1):
        wins = _wins_by(strike, margin)
        for critical, chance in ((False, wins.chance - wins.critical), (True, wins.critical)):
            more = hit_damage(strike, margin, critical) - hit_damage(strike, margin - 1, critical)
            damage += chance * more
    return damage


@inlined
def strike_odds(strike: Strike) -> Odds:
    hits = _wins_by(strike, 1)
    damage = (hits.chance - hits.critical) * hit_damage(strike, 1, False)
    damage += hits.critical * hit_damage(strike, 1, True)
    damage += _mean_damage_by_margin(strike) if strike.weakened else hits.spare
    fells = _wins_by(strike, successes_to_knock_out(strike, False))
    fells_if_critical = _wins_by(strike, successes_to_knock_out(strike, True))
    return Odds(hits.chance, damage, fells.chance + (fells_if_critical.critical - fells.critical))
