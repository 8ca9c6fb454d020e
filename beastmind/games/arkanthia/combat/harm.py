"""Estimates for observations and scripts: what conditions cost, in damage and in turns lost."""

from typing import NamedTuple

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import compiled
from ..state import FACE, POINT, Condition, Fells, Fight, Fighter, Roll, Weapon
from .conditions import can_have
from .odds import Odds, attack_odds
from .threats import power_of
from .weapons import NO_WEAPON, best_missile
from .wounds import damage_to_fell

HORIZON = 4  # turns. The fight may well be over before any later ones
HELD = 0.4  # of a turn, for one who cannot move and has nothing to shoot with


class Harm(NamedTuple):
    """Both are negative for a condition that helps."""

    damage: float
    turns: float


@compiled
def hindrance(condition: Condition, bearer: Fighter) -> float:
    """The share of each turn that the bearer loses."""
    if condition.no_action:
        return 1.0
    which = best_missile(bearer)
    shoots = which != NO_WEAPON and bearer.weapons[which].power >= bearer.melee_power
    weapon = bearer.weapons[which if shoots else 0]
    skill = condition.skill[Roll.STRIKE + int(shoots)] / max(1, weapon.skill)
    dice = max(1 - weapon.dice, condition.damage_dice) / weapon.dice
    dodge = max(-bearer.dodge, condition.skill[Roll.DODGE]) * FACE
    return min(1.0, HELD * (condition.no_move and not shoots) - max(-1.0, skill + dice + dodge))


@compiled
def harm_of(fight: Fight, which: int, bearer: Fighter) -> Harm:
    """Of the turns that a dose would add."""
    condition = fight.conditions[which]
    turns = max(0, min(condition.turns, HORIZON) - bearer.turns_left[which])
    turns *= can_have(fight, bearer, which)
    damage = min(turns * condition.damage, damage_to_fell(fight, bearer))
    healing = min(turns * condition.heal, damage + (bearer.max_hp - bearer.hp) // POINT)
    return Harm(float(damage - healing), turns * hindrance(condition, bearer))


@compiled
def harm_to_come(fight: Fight, bearer: Fighter) -> Harm:
    """The damage, and the actions lost. Changes of skill are in its weapons' power already."""
    damage = turns = 0
    for which in set_bits(bearer.conditions):
        condition, left = fight.conditions[which], min(bearer.turns_left[which], HORIZON)
        damage += left * (condition.damage - condition.heal)
        turns = max(turns, left * condition.no_action)
    return Harm(float(damage), float(turns))


@compiled
def mean_harm(fight: Fight, weapon: Weapon, odds: Odds, bearer: Fighter, helps: bool) -> Harm:
    """Of an attack's effects on its target, or with `helps` on its wielder."""
    chance = odds.hit if helps else odds.hit - odds.knockout
    damage = turns = 0.0
    for which in set_bits(weapon.inflicts):
        if fight.conditions[which].helps == helps:
            harm = harm_of(fight, which, bearer)
            damage, turns = damage + chance * harm.damage, turns + chance * harm.turns
    if weapon.fells == Fells.UNCONSCIOUS and not helps:  # as if it took all the HP that are left
        damage += max(0.0, odds.hit * damage_to_fell(fight, bearer) - odds.damage)
    return Harm(damage, turns)


@compiled
def harm_done(fight: Fight, fighter: Fighter, which: int, target: Fighter) -> float:
    """An attack in one number. A lost turn counts as the damage that it would do."""
    weapon, odds = fighter.weapons[which], attack_odds(fight, fighter, which, target)
    theirs = mean_harm(fight, weapon, odds, target, False)
    own = mean_harm(fight, weapon, odds, fighter, True)
    turns = (theirs.turns + odds.knock_down) * power_of(target) - own.turns * power_of(fighter)
    return odds.damage + theirs.damage - own.damage + turns
