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
    bonus: int  # the damage that its effects add
    combo: int
    weakened: bool
    armor: int
    target_hp: int  # with any shield


@compiled
def base_damage(strike: Strike, critical: bool) -> int:
    return 2 * strike.damage_score if critical else strike.damage_score


@compiled
def hit_damage(strike: Strike, extra_successes: int, critical: bool) -> int:
    total = base_damage(strike, critical) + extra_successes + strike.combo + strike.bonus
    return max(0, ((total + 1) >> 1 if strike.weakened else total) - strike.armor)


@compiled
def successes_to_knock_out(strike: Strike, critical: bool) -> int:
    """The fewest extra successes whose `hit_damage` takes all of the target's HP."""
    needed = strike.target_hp + strike.armor
    total = 2 * needed - 1 if strike.weakened else needed
    return max(1, total - base_damage(strike, critical) - strike.combo - strike.bonus)
