"""A file's own conditions, and the `effect` of a weapon.

What a fighter's conditions add up to is stored with the fighter and its weapons, so that the rolls,
the odds and the scripts all read the same numbers.
"""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray, emit
from ..events import Happened
from ..state import POINT, Fight, Fighter, Weapon
from .fighters import derive_conditions
from .wounds import lose_hp


@compiled
def can_have(fight: Fight, fighter: Fighter, which: int) -> bool:
    return not (fight.conditions[which].once and has_bit(fighter.has_had, which))


@compiled
def give_condition(fight: Fight, fighter: Fighter, which: int, turns: int) -> None:
    fighter.conditions |= bit(which)
    fighter.has_had |= bit(which)
    fighter.turns_left[which] = turns
    derive_conditions(fight, fighter)


@compiled
def lift_condition(fight: Fight, fighter: Fighter, which: int) -> None:
    fighter.conditions &= ~bit(which)
    fighter.turns_left[which] = 0
    derive_conditions(fight, fighter)


@compiled
def inflict(fight: Fight, tray: Tray, wielder: Fighter, weapon: Weapon, target: Fighter) -> None:
    """After a hit. A condition that helps goes to the wielder. A second dose starts it anew."""
    for which in set_bits(weapon.inflicts):
        condition = fight.conditions[which]
        bearer = wielder if condition.helps else target
        if bearer.status != Status.ACTIVE:
            continue
        if not can_have(fight, bearer, which):
            emit(tray, Happened.IMMUNE, bearer.slot, which)
            continue
        turns = max(bearer.turns_left[which], condition.turns)
        give_condition(fight, bearer, which, turns)
        bearer.fresh |= bit(which) * condition.helps  # the turn that is ending does not count
        emit(tray, Happened.CONDITION, bearer.slot, which, turns)


@compiled
def tick_conditions(fight: Fight, tray: Tray, fighter: Fighter) -> None:
    """As the bearer's turn ends, be it taken or suspended: damage, healing, then the time left."""
    fresh, fighter.fresh = fighter.fresh, 0
    for which in set_bits(fighter.conditions):
        damage = fight.conditions[which].damage
        if damage and fighter.status == Status.ACTIVE:
            emit(tray, Happened.SUFFERED, fighter.slot, which, damage)
            lose_hp(fight, tray, fighter, damage, False)
    for which in set_bits(fighter.conditions):
        healed = min(fight.conditions[which].heal * POINT, fighter.max_hp - fighter.hp)
        if healed:
            fighter.hp += healed
            emit(tray, Happened.HEALED, fighter.slot, which, healed)
            emit(tray, Happened.HP, fighter.slot, fighter.hp, fighter.max_hp)
        fighter.turns_left[which] -= not has_bit(fresh, which)
        if fighter.turns_left[which] <= 0:
            lift_condition(fight, fighter, which)
            emit(tray, Happened.WORE_OFF, fighter.slot, which)
