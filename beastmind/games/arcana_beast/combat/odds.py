"""The exact odds of an attack or a Test."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.jit.decorators import compiled, inlined
from beastmind.rules.dice import MAX_DICE
from .damage import CRITICAL_SIXES, Strike, hit_damage, successes_to_knock_out
from .pools import Pool, pool_size, success_target


class Odds(NamedTuple):
    hit: float
    damage: float  # the mean, before any cap by the target's HP
    knockout: float


def _binomials(chance: NDArray[np.float64]) -> NDArray[np.float64]:
    """A table [case, n, k] of the chance of k successes in n trials, for each case's chance."""
    table = np.zeros((len(chance), MAX_DICE + 1, MAX_DICE + 2))
    table[:, 0, 0] = 1
    for trials in range(1, MAX_DICE + 1):
        table[:, trials] = table[:, trials - 1] * (1 - chance[:, None])
        table[:, trials, 1:] += table[:, trials - 1, :-1] * chance[:, None]
    return table


def _at_least(table: NDArray[np.float64]) -> NDArray[np.float64]:
    return table[..., ::-1].cumsum(-1)[..., ::-1]


def _packed(table: NDArray[np.float64]) -> NDArray[np.float64]:
    """Flatten a table, cutting each row after its first zero. A smaller table compiles faster."""
    return table[:, *np.tril_indices(MAX_DICE + 1, 1, MAX_DICE + 2)].ravel()


# One case for each die from d6 to d12 and each target from 2+ to 6+.
_SIDES, _TARGETS = np.repeat([6, 8, 10, 12], 5), np.tile([2, 3, 4, 5, 6], 4)
_ALL = _binomials((_SIDES - _TARGETS + 1) / _SIDES)
# A face of 6 or more is always a success, so a crit's chance follows from the successes.
_CRITICAL = _binomials((_SIDES - 5) / (_SIDES - _TARGETS + 1))[..., CRITICAL_SIXES:].sum(-1)
_CRITICAL = _ALL * np.pad(_CRITICAL, ((0, 0), (0, 1)))[:, None]
_EXACTLY = _packed(_ALL)
# Interleaved with the chance of a Critical Hit, since the two are read together.
_AT_LEAST = np.stack([_packed(_at_least(_ALL)), _packed(_at_least(_CRITICAL))], 1).ravel()
_CASE_SIZE = len(_EXACTLY) // len(_SIDES)


@compiled
def _row(pool: Pool) -> int:
    """The index at which this pool's chances of 0, 1, 2... successes start."""
    case, dice = ((pool.sides >> 1) - 3) * 5 + success_target(pool) - 2, pool_size(pool)
    return case * _CASE_SIZE + (dice * (dice + 3) >> 1)


@compiled
def _chances_of(pool: Pool, successes: int) -> tuple[float, float]:
    """The chance of at least this many successes, and the chance of that with a Critical Hit."""
    at = _row(pool) + min(successes, pool_size(pool) + 1)
    return _AT_LEAST[2 * at], _AT_LEAST[2 * at + 1]


@compiled
def chance_to_pass(pool: Pool, difficulty: int) -> float:
    return _chances_of(pool, difficulty)[0] if difficulty > 0 else 1.0


@compiled
def _reduced_damage(strike: Strike, dodged: int) -> float:
    """The mean damage after Weakened or armor, when the Dodge has `dodged` successes."""
    damage, last, last_critical = 0.0, 0, 0
    for margin in range(1, pool_size(strike.attack) - dodged + 1):
        chance, critical = _chances_of(strike.attack, dodged + margin)
        now, now_critical = hit_damage(strike, margin, False), hit_damage(strike, margin, True)
        damage += (chance - critical) * (now - last) + critical * (now_critical - last_critical)
        last, last_critical = now, now_critical
    return damage


@inlined
def strike_odds(strike: Strike) -> Odds:
    attack = strike.attack
    to_knock_out = successes_to_knock_out(strike, critical=False)
    critical_to_knock_out = successes_to_knock_out(strike, critical=True)
    reduced = strike.weakened | (strike.armor != 0)
    hit = critical = knockout = damage = 0.0
    # The mean number of successes beyond those that the Dodge cancels.
    extra = pool_size(attack) * (attack.sides - success_target(attack) + 1) / attack.sides
    for dodged in range(pool_size(strike.dodge) + 1):
        likely = _EXACTLY[_row(strike.dodge) + dodged]
        hits, crits = _chances_of(attack, dodged + 1)
        knocks_out, counted_twice = _chances_of(attack, dodged + to_knock_out)
        knocks_out += _chances_of(attack, dodged + critical_to_knock_out)[1] - counted_twice
        hit += likely * hits
        critical += likely * crits
        knockout += likely * knocks_out
        damage += likely * (_reduced_damage(strike, dodged) if reduced else extra)
        extra -= hits
    if not reduced:
        usual = hit_damage(strike, 0, critical=False)
        doubled = hit_damage(strike, 0, critical=True)
        damage += (hit - critical) * usual + critical * doubled
    return Odds(hit, max(0.0, damage), knockout)  # rounding can take a hopeless attack below 0
