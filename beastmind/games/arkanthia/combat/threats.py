"""Who could attack whom on their next turn, for observations and scripts."""

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import compiled
from ..state import Fight, Fighter
from .ground import Spot, spot_of, within

CUSHION = 3  # added to a fighter's HP in estimates, since even 1 HP takes a hit to remove


@compiled
def power_of(fighter: Fighter) -> float:
    """The mean damage of the fighter's best weapon that still has ammunition."""
    power = 0.0
    for which in range(fighter.weapon_count):
        if fighter.weapons[which].ammo != 0:
            power = max(power, fighter.weapons[which].power)
    return power


@compiled
def power_between(fighter: Fighter, start: Spot, goal: Spot) -> float:
    """The mean damage of the fighter's best attack from `start` on `goal`, after a step, or 0."""
    power = 0.0
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        reaches = within(start, goal, weapon.reach + fighter.step) & (weapon.ammo != 0)
        power = max(power, weapon.power * reaches)
    return power


@compiled
def can_strike(fighter: Fighter, spot: Spot) -> bool:
    return within(spot_of(fighter), spot, fighter.striking_distance)


@compiled
def outreaches(one: Fighter, other: Fighter) -> int:
    """1 if `one` can strike from farther away than `other`, -1 if the reverse, or else 0."""
    lead = one.striking_distance - other.striking_distance
    return int(lead > 0) - int(lead < 0)


@compiled
def speed_of(fighter: Fighter) -> float:
    return fighter.range / fighter.initiative


@compiled
def next_action(fighter: Fighter) -> int:
    """The count of the fighter's next turn that is neither suspended nor without an action."""
    return fighter.next_turn + (fighter.down | fighter.no_action) * fighter.initiative


@compiled
def turns_before(one: Fighter, other: Fighter) -> int:
    """How many turns `one` has before `other` next acts: 0, 1, or 2 for two or more."""
    lead = next_action(other) - next_action(one) + (one.side < other.side)
    return int(lead > 0) + int(lead > one.initiative)


@compiled
def menaces(fight: Fight, enemy: Fighter, among: int) -> bool:
    """Whether the enemy could attack any of these on its next turn."""
    for slot in set_bits(among):
        if power_between(enemy, spot_of(enemy), spot_of(fight.fighters[slot])):
            return True
    return False
