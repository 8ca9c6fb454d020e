"""Damage Resolution."""

from typing import NamedTuple

from beastmind.jit.decorators import compiled
from .pools import Pool

CRITICAL_SIXES = 3


class Strike(NamedTuple):
    """An attack with everything worked out except the dice."""

    target: int  # after any Guard
    attack: Pool
    dodge: Pool
    damage_score: int
    combo: int
    weakened: bool
    target_hp: int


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
