"""Who could attack whom on their next turn, for observations and scripts."""

from beastmind.games.arkanthia.combat.ground import Spot, spot_of, within
from beastmind.games.arkanthia.state import Fighter
from beastmind.jit.decorators import compiled

CUSHION = 3  # added to what fells a fighter, since even 1 HP takes a hit to remove


@compiled
def power_of(fighter: Fighter) -> float:
    power = 0.0
    for which in range(fighter.weapon_count):
        if fighter.weapons[which].ammo != 0:
            power = max(power, fighter.weapons[which].power)
    return power


@compiled
def power_between(fighter: Fighter, start: Spot, goal: Spot) -> float:
    """That of its best attack from one spot on another, after a step; or 0."""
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
    """1 if it strikes from farther than the other, -1 if from nearer, or else 0."""
    lead = one.striking_distance - other.striking_distance
    return int(lead > 0) - int(lead < 0)


@compiled
def next_action(fighter: Fighter) -> int:
    """The count of its next turn that is not suspended."""
    return fighter.next_turn + fighter.down * fighter.initiative


@compiled
def turns_before(one: Fighter, other: Fighter) -> int:
    """How many turns it has before the other next acts: 0, 1, or 2 for more."""
    lead = next_action(other) - next_action(one) + (one.side < other.side)
    return int(lead > 0) + int(lead > one.initiative)
