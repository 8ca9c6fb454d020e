"""Conditions: application, duration, refresh, immunity and the once-per-encounter limit."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.dice import Tray, emit
from ..events import Happened
from ..state import CONDITIONS, Beast, Condition

NEGATIVE = bit(CONDITIONS) - 1 - bit(Condition.BOOSTED)
PERSISTENT = bit(Condition.POISONED)
ONCE_PER_ENCOUNTER = (
    bit(Condition.VULNERABLE)
    | bit(Condition.DISORIENTED)
    | bit(Condition.STUNNED)
    | bit(Condition.WEAKENED)
    | bit(Condition.POISONED)
)


@compiled
def has(beast: Beast, condition: Condition) -> bool:
    return has_bit(beast.conditions, condition)


@compiled
def able_to_act(beast: Beast) -> bool:
    return not (has(beast, Condition.STUNNED) or has(beast, Condition.INCAPACITATED))


@compiled
def resists(beast: Beast) -> int:
    """The set of conditions that cannot be inflicted on the beast now."""
    return NEGATIVE * beast.lone_binder | beast.immune | beast.suffered & ONCE_PER_ENCOUNTER


@compiled
def gain_condition(tray: Tray, beast: Beast, condition: int) -> None:
    """A condition lasts to the end of the beast's next turn. Gaining it again refreshes it."""
    beast.conditions |= bit(condition)
    beast.suffered |= bit(condition)
    beast.expiring &= ~bit(condition)
    emit(tray, Happened.GAINED, beast.slot, condition)


@compiled
def inflict(tray: Tray, beast: Beast, conditions: int, brawn: int) -> None:
    """Give each condition that the beast does not resist. Poison deals the attacker's Brawn."""
    for condition in set_bits(0 if beast.lone_binder else conditions):
        if has_bit(resists(beast), condition):
            once = has_bit(beast.suffered & ONCE_PER_ENCOUNTER, condition)
            emit(tray, Happened.RESISTED, beast.slot, condition, once)
        else:
            gain_condition(tray, beast, condition)
            if condition == Condition.POISONED:
                beast.poison = brawn


@compiled
def remove_conditions(tray: Tray, beast: Beast, conditions: int) -> None:
    """The beast is then immune to the removed conditions until the end of its next turn."""
    removed = beast.conditions & conditions
    if removed:
        beast.conditions &= ~removed
        beast.immune |= removed & NEGATIVE
        beast.immunity_expiring &= ~removed
        emit(tray, Happened.LOST, beast.slot, removed)


@compiled
def start_durations(beast: Beast) -> None:
    beast.expiring = beast.conditions & ~PERSISTENT
    beast.immunity_expiring = beast.immune


@compiled
def expire_conditions(tray: Tray, beast: Beast) -> None:
    beast.immune &= ~beast.immunity_expiring
    remove_conditions(tray, beast, beast.expiring)
    beast.expiring = beast.immunity_expiring = 0
