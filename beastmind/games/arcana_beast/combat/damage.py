"""Damage Resolution."""

from typing import NamedTuple

from beastmind.games.arcana_beast.combat.pools import Pool
from beastmind.games.arcana_beast.state import Beast
from beastmind.jit.decorators import compiled

CRITICAL_SIXES = 3
MAX_REMEMBERED_DAMAGE = 30_000


class Strike(NamedTuple):
    """An attack with everything settled but the dice."""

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


@compiled
def remember_damage(beast: Beast, dealer: int, damage: int) -> None:
    beast.damage_from[dealer] = min(beast.damage_from[dealer] + damage, MAX_REMEMBERED_DAMAGE)
