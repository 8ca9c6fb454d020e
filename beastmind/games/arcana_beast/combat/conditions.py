"""Conditions: application, duration, refresh, immunity and the once-per-encounter limit."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.dice import Tray, emit
from ..events import Happened
from ..state import CONDITIONS, HARMFUL_CONDITIONS, HOME_MADE_CONDITIONS, Beast, Condition, Fight

PRINTED_CONDITIONS = bit(CONDITIONS) - 1
HOME_MADE = (bit(HOME_MADE_CONDITIONS) - 1) << CONDITIONS
NEGATIVE = bit(CONDITIONS + HARMFUL_CONDITIONS) - 1 - bit(Condition.BOOSTED)
PERSISTENT = bit(Condition.POISONED)
ONCE_PER_ENCOUNTER = (
    bit(Condition.VULNERABLE)
    | bit(Condition.DISORIENTED)
    | bit(Condition.STUNNED)
    | bit(Condition.WEAKENED)
    | bit(Condition.POISONED)
    | HOME_MADE  # one counts as `suffered` only if it says `once`
)


@compiled
def has(beast: Beast, condition: Condition) -> bool:
    return has_bit(beast.conditions, condition)


@compiled
def incapacitated(fight: Fight, beast: Beast) -> bool:
    return beast.conditions & (bit(Condition.INCAPACITATED) | fight.no_action) != 0


@compiled
def immobile(fight: Fight, beast: Beast) -> bool:
    """A condition with `no_move` allows neither the free move nor a Reposition."""
    return beast.conditions & fight.no_move != 0


@compiled
def able_to_act(fight: Fight, beast: Beast) -> bool:
    return not (has(beast, Condition.STUNNED) or incapacitated(fight, beast))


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
def gain_home_made_condition(fight: Fight, tray: Tray, beast: Beast, condition: int) -> None:
    """It lasts to the end of the beast's next `turns` turns."""
    rule = fight.conditions[condition - CONDITIONS]
    beast.conditions |= bit(condition)
    beast.suffered |= rule.once << condition
    # If it is refreshed in the bearer's own turn, that turn has yet to be counted off.
    beast.turns_left[condition - CONDITIONS] = rule.turns + has_bit(beast.expiring, condition)
    emit(tray, Happened.GAINED, beast.slot, condition)


@compiled
def inflict(fight: Fight, tray: Tray, beast: Beast, conditions: int, brawn: int) -> None:
    """Give each condition that the beast does not resist. Poison deals the attacker's Brawn."""
    for condition in set_bits(0 if beast.lone_binder else conditions):
        if has_bit(resists(beast), condition):
            once = has_bit(beast.suffered & ONCE_PER_ENCOUNTER, condition)
            emit(tray, Happened.RESISTED, beast.slot, condition, once)
        elif condition >= CONDITIONS:
            gain_home_made_condition(fight, tray, beast, condition)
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
        beast.expiring &= ~(removed & HOME_MADE)
        beast.immune |= removed & NEGATIVE
        beast.immunity_expiring &= ~removed
        emit(tray, Happened.LOST, beast.slot, removed)


@compiled
def start_durations(beast: Beast) -> None:
    beast.expiring = beast.conditions & ~PERSISTENT
    beast.immunity_expiring = beast.immune


@compiled
def expire_conditions(tray: Tray, beast: Beast) -> None:
    for own in set_bits((beast.expiring & beast.conditions) >> CONDITIONS):
        beast.turns_left[own] -= 1
        beast.expiring &= ~((beast.turns_left[own] > 0) << (CONDITIONS + own))
    beast.immune &= ~beast.immunity_expiring
    remove_conditions(tray, beast, beast.expiring)
    beast.expiring = beast.immunity_expiring = 0
