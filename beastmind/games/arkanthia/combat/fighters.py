"""Stats derived from a character's attributes, and adding fighters to the fight."""

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules import teams
from beastmind.rules.core import Side, Status
from beastmind.rules.slots import NOBODY
from ..state import (
    COUNT,
    MAX_DAMAGE_DICE,
    METRE,
    POINT,
    WHOLE,
    Fight,
    Fighter,
    HouseRules,
    Kind,
    Roll,
)
from .weapons import is_missile, rate_weapon

ROLLS = len(Roll)
GUESTS_ROLL = -1000  # on a shared count, a guest follows the players


@compiled
def derive(
    house: HouseRules, fighter: Fighter, strength: int, dexterity: int, constitution: int
) -> None:
    """Work out HP, Range, Dodge and initiative. The level must be set first."""
    per_level = strength * POINT // 2 + constitution * POINT // 4
    fighter.max_hp = fighter.hp = per_level * fighter.level + house.hp_bonus
    fighter.range = (constitution + dexterity) * METRE // 2
    fighter.dodge = dexterity // 2
    fighter.initiative = max(COUNT, house.initiative_base + (strength - dexterity) * COUNT // 2)


@compiled
def derive_reach(house: HouseRules, fighter: Fighter) -> None:
    """Work out the fighter's step and melee reach. Call it when Range or weapons change."""
    fighter.step = 0 if fighter.no_move else fighter.range * house.step // WHOLE
    fighter.melee_power, fighter.striking_distance = 0.0, 0
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        if weapon.kind < Kind.THROWN:
            fighter.melee_power = max(fighter.melee_power, weapon.power)
            fighter.striking_distance = max(fighter.striking_distance, fighter.step + weapon.reach)


@compiled
def derive_conditions(fight: Fight, fighter: Fighter) -> None:
    """Add up the fighter's conditions, and rate its weapons and reach under them."""
    fighter.no_move = fighter.no_action = False
    dice = 0
    for roll in range(ROLLS):
        fighter.extra_skill[roll] = 0
    for which in set_bits(fighter.conditions):
        condition = fight.conditions[which]
        fighter.no_move |= condition.no_move
        fighter.no_action |= condition.no_action
        dice += int(condition.damage_dice)
        for roll in range(ROLLS):
            fighter.extra_skill[roll] += condition.skill[roll]
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        weapon.extra_skill = fighter.extra_skill[Roll.STRIKE + int(is_missile(weapon))]
        fewest = max(1, -weapon.bonus)  # so that damage is never negative
        weapon.extra_dice = max(fewest, min(weapon.dice + dice, MAX_DAMAGE_DICE)) - weapon.dice
        rate_weapon(fight.house, weapon)
    derive_reach(fight.house, fighter)


@compiled
def clear_conditions(fight: Fight, fighter: Fighter) -> None:
    for which in set_bits(fighter.conditions):
        fighter.turns_left[which] = 0
    fighter.conditions = fighter.fresh = 0
    derive_conditions(fight, fighter)


@compiled
def set_status(fight: Fight, fighter: Fighter, status: Status) -> None:
    teams.set_status(fight, fighter, status)
    if fighter.on_cue:
        fighter.on_cue, fighter.joins_at = False, 0
    if status != Status.ACTIVE:
        fighter.down = fighter.steady = False
        if fighter.conditions:
            clear_conditions(fight, fighter)


@compiled
def enlist(fight: Fight, slot: int, side: Side) -> None:
    """Add the fighter whose sheet has been written to this slot."""
    fighter = fight.fighters[slot]
    fighter.slot, fighter.side, fighter.protects = slot, side, NOBODY
    fighter.tie_roll = GUESTS_ROLL * fighter.guest
    fight.count = max(fight.count, slot + 1)
    derive_reach(fight.house, fighter)
    set_status(fight, fighter, Status.WAITING if fighter.joins_at else Status.ACTIVE)


@compiled
def quiet_rounds(fight: Fight, side: int) -> int:
    """The number of rounds since this side last attacked."""
    return fight.round_number - fight.teams[side].attacked_in
