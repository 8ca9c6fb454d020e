"""Carrying out effects, part by part. Specials, items and Qualities all come through here."""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Side, Status
from beastmind.rules.dice import Tray, emit
from beastmind.rules.slots import first_of
from beastmind.rules.teams import remember_damage
from ..events import Happened
from ..state import Beast, Condition, Effects, Fight
from .beasts import form_of, new_huddle
from .conditions import NEGATIVE, gain_condition, has, inflict, remove_conditions
from .effects import affected, amount_of, inflicted
from .evolution import heal
from .initiative import join_fight
from .knockout import take_damage
from .movement import leave_position
from .positioning import in_huddle


@compiled
def restore_hp(tray: Tray, beast: Beast, amount: int) -> None:
    emit(tray, Happened.HEALED, beast.slot, min(amount, form_of(beast).max_hp - beast.hp))
    heal(tray, beast, amount)


@compiled
def help_target(fight: Fight, tray: Tray, beast: Beast, effects: Effects, usual: int) -> None:
    """The parts that help. `usual` is the amount of a heal or a shield that gives no number."""
    if effects.heal:
        restore_hp(tray, beast, amount_of(effects.heal, usual))
    if effects.cure:
        remove_conditions(tray, beast, NEGATIVE)
    if effects.shield:  # like a condition, a shield is refreshed and does not stack
        beast.shield = max(beast.shield, amount_of(effects.shield, usual))
        emit(tray, Happened.SHIELDED, beast.slot, beast.shield)
    beast.in_smoke |= effects.smoke
    if effects.refresh:
        beast.uses_spent = max(0, beast.uses_spent - 1)
    inflict(fight, tray, beast, effects.conditions & ~NEGATIVE, 0)


@compiled
def give_conditions(
    fight: Fight, tray: Tray, user: Beast, target: Beast, conditions: int, brawn: int
) -> None:
    was_poisoned = has(target, Condition.POISONED)
    inflict(fight, tray, target, conditions, brawn)
    if has(target, Condition.POISONED) and not was_poisoned:
        target.poisoned_by = bit(user.slot)


@compiled
def push_or_pull(fight: Fight, tray: Tray, user: Beast, target: Beast, effects: Effects) -> None:
    """A push leaves the target Close to no one. A pull brings a Near one Close to the user."""
    if effects.push and in_huddle(fight, target.huddle) != bit(target.slot):
        target.huddle = new_huddle(fight)
        emit(tray, Happened.PUSHED, target.slot)
        leave_position(fight, target)
    elif effects.pull and target.zone == user.zone and target.huddle != user.huddle:
        target.huddle = user.huddle
        emit(tray, Happened.PULLED, target.slot, user.slot)
        leave_position(fight, target)


@compiled
def summon(fight: Fight, tray: Tray, user: Beast, effects: Effects, zone: int) -> None:
    """The next of those that wait join the user's side, and act from the next round."""
    for _ in range(effects.summon_count):
        if effects.summons:
            creature = fight.beasts[first_of(effects.summons)]
            effects.summons &= ~bit(creature.slot)
            if creature.status == Status.WAITING:
                creature.side, creature.guest = user.side, user.side == Side.PARTY
                creature.zone = zone
                emit(tray, Happened.SUMMONED, creature.slot, user.slot)
                join_fight(fight, tray, creature)


@compiled
def reward_user(
    fight: Fight, tray: Tray, user: Beast, effects: Effects, usual: int, dealt: int
) -> None:
    """What a hostile effect does for its user, once it has hit."""
    if effects.drain and dealt and user.hp < form_of(user).max_hp:
        restore_hp(tray, user, (dealt + 1) >> 1)
    help_target(fight, tray, user, effects, usual)
    summon(fight, tray, user, effects, user.zone)


@compiled
def overcharge(tray: Tray, user: Beast, effects: Effects) -> None:
    if effects.overcharge and user.status == Status.ACTIVE:
        gain_condition(tray, user, Condition.INCAPACITATED)


@compiled
def apply_without_a_roll(
    fight: Fight, tray: Tray, user: Beast, effects: Effects, declared: int, usual: int, brawn: int
) -> None:
    """For an item, or a Special that is not an attack. `brawn` is the damage of any Poison."""
    dealt = 0
    for slot in set_bits(affected(fight, user, effects, declared)):
        target = fight.beasts[slot]
        if effects.damage:
            emit(tray, Happened.DAMAGED, slot, effects.damage)
            remember_damage(target, user.slot, effects.damage)
            dealt += take_damage(fight, tray, slot, effects.damage)
        if target.status == Status.ACTIVE:
            if not effects.hostile:
                help_target(fight, tray, target, effects, usual)
            give_conditions(fight, tray, user, target, inflicted(effects), brawn)
            push_or_pull(fight, tray, user, target, effects)
    if effects.hostile:
        reward_user(fight, tray, user, effects, usual, dealt)
    else:
        summon(fight, tray, user, effects, fight.beasts[declared].zone)
    overcharge(tray, user, effects)
