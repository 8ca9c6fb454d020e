"""Weapons, their reach and their ammunition."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.jit.records import copy_record
from ..actions import Aimed
from ..state import FACE, Fells, Fight, Fighter, HouseRules, Kind, Weapon
from .ground import Spot, around, closed_in, engaged, spot_of

NO_WEAPON = -1


@compiled
def is_missile(weapon: Weapon) -> bool:
    return weapon.kind >= Kind.THROWN


@compiled
def has_effect(weapon: Weapon) -> bool:
    return (weapon.inflicts != 0) | (weapon.fells != Fells.NO)


@compiled
def skill_with(weapon: Weapon) -> int:
    return weapon.skill + weapon.extra_skill


@compiled
def dice_of(weapon: Weapon) -> int:
    return weapon.dice + weapon.extra_dice


@compiled
def hitting_faces(house: HouseRules, skill: int) -> int:
    return max(0, min(skill, house.fumble - 1))


@compiled
def mean_damage(house: HouseRules, weapon: Weapon, hits: int) -> float:
    """The mean damage of an attack that hits on this many faces, ignoring the Dodge."""
    dice = dice_of(weapon) * (weapon.sides + 1) * 0.5
    return (hits * (dice + weapon.bonus) + min(house.critical, hits) * dice) * FACE


@compiled
def add_weapon(house: HouseRules, fighter: Fighter, kind: Kind, skill: int) -> Weapon:
    """Give the fighter a standard weapon. Call `rate_weapon` after changing it."""
    weapon = fighter.weapons[fighter.weapon_count]
    copy_record(weapon, house.weapons[kind])
    weapon.skill = skill
    rate_weapon(house, weapon)
    fighter.weapon_count += 1
    return weapon


@compiled
def rate_weapon(house: HouseRules, weapon: Weapon) -> None:
    weapon.power = mean_damage(house, weapon, hitting_faces(house, skill_with(weapon)))


@compiled
def best_missile(fighter: Fighter) -> int:
    """The fighter's most powerful bow or thrown weapon with ammunition, or NO_WEAPON."""
    found = NO_WEAPON
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        better = found == NO_WEAPON or weapon.power > fighter.weapons[found].power
        if better and is_missile(weapon) and weapon.ammo != 0:
            found = which
    return found


@inlined
def reached(fight: Fight, fighter: Fighter, which: int, spot: Spot, step: int, among: int) -> int:
    """The targets that this weapon can attack from the spot, after a step of at most `step`."""
    weapon = fighter.weapons[which]
    found = around(fight, spot, weapon.reach + step, among) * (weapon.ammo != 0)
    if not (is_missile(weapon) and found):
        return found
    # No one shoots with an enemy in melee reach of where they end up.
    near = around(fight, spot, weapon.reach, found)
    found, far = 0 if engaged(fight, fighter, spot) else near, found & ~near
    for slot in set_bits(far):
        there = closed_in(spot, spot_of(fight.fighters[slot]), weapon.reach)
        found |= (not engaged(fight, fighter, there)) << slot
    return found


@compiled
def outranks(fighter: Fighter, which: int, other: int) -> bool:
    """Whether weapon `which` is preferred to `other`: the same type, and more powerful or first."""
    one, rival = fighter.weapons[which], fighter.weapons[other]
    stronger = one.power > rival.power or (one.power == rival.power and which < other)
    return stronger and is_missile(one) == is_missile(rival)


@compiled
def weapon_from(
    fight: Fight, fighter: Fighter, verb: int, spot: Spot, step: int, target: Fighter
) -> int:
    """The weapon that the fighter would STRIKE or SHOOT with from this spot, or NO_WEAPON."""
    found = NO_WEAPON
    for which in range(fighter.weapon_count):
        if (
            is_missile(fighter.weapons[which]) == (verb == Aimed.SHOOT)
            and (found == NO_WEAPON or outranks(fighter, which, found))
            and reached(fight, fighter, which, spot, step, bit(target.slot))
        ):
            found = which
    return found


@compiled
def weapon_for(fight: Fight, verb: int, target: int) -> int:
    """The weapon that a legal attack by the actor uses."""
    if verb >= Aimed.OTHER_WEAPON:
        return verb - Aimed.OTHER_WEAPON
    fighter, found = fight.fighters[fight.actor], 0
    for which in range(fighter.weapon_count):
        fits = is_missile(fighter.weapons[which]) == (verb == Aimed.SHOOT)
        found += which * (fits & has_bit(fight.best_for[which], target))
    return found
