"""An encounter's `events`. Each happens once, as soon as its trigger holds.

A game calls `fire_events` as each round begins and after each action. That comes before it looks
for a winner, so that a boss's fall can bring on the next foe.
"""

from collections.abc import Sequence
from typing import Any

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import per_game
from beastmind.rules.core import (
    Combatant,
    EventAction,
    EventEffect,
    EventTrigger,
    FightCore,
    Status,
    When,
    Winner,
    max_hp,
)
from beastmind.rules.dice import ENCOUNTER_EVENT, EVENT_EFFECT, Tray, emit
from beastmind.rules.teams import set_status


@per_game
def own_trigger_holds(fight: FightCore, trigger: EventTrigger) -> bool:
    """Whether a trigger that only this game has holds, such as `gauge 6`."""
    return False


@per_game
def bring_in(fight: FightCore, tray: Tray, combatant: Combatant) -> None:
    """A reinforcement joins the fight."""
    set_status(fight, combatant, Status.ACTIVE)


@per_game
def deal_damage(fight: FightCore, tray: Tray, combatant: Combatant, amount: int) -> None:
    """Damage with no roll, in the units of the file's HP."""
    combatant.hp = max(0, combatant.hp - amount)
    if combatant.hp == 0:
        set_status(fight, combatant, Status.OUT)


@per_game
def apply_own_effects(fight: FightCore, tray: Tray, event: int) -> None:
    """Do whatever else this game lets an event do, such as changing the terrain."""


@per_game
def _holds(fight: FightCore, trigger: EventTrigger) -> bool:
    if trigger.prose and fight.refereed:
        return False
    if trigger.when == When.ALWAYS:
        return True
    if trigger.when == When.ROUND:
        return fight.round_number >= trigger.number
    if trigger.when == When.GM:
        return trigger.prose and fight.prose_holds
    if trigger.when == When.OWN:
        return own_trigger_holds(fight, trigger)
    hurt = out = left = 0
    for slot in set_bits(trigger.subjects):
        subject = fight.combatants[slot]
        hurt += subject.status != Status.WAITING and 2 * subject.hp < max_hp(fight, subject)
        out += subject.status == Status.OUT
        left += subject.status == Status.ACTIVE
    if trigger.when == When.BELOW_HALF_HP:
        return hurt > 0
    return out > 0 and (trigger.when == When.ALLY_DOWN or not left)


@per_game
def _apply(fight: FightCore, tray: Tray, effect: EventEffect, slot: int) -> None:
    subject, joins = fight.combatants[slot], effect.action == EventAction.REINFORCE
    if subject.status != (Status.WAITING if joins else Status.ACTIVE):
        return
    emit(tray, EVENT_EFFECT, slot, effect.action, effect.amount)
    if joins:
        bring_in(fight, tray, subject)
    elif effect.action == EventAction.BEHAVIOR:
        subject.behavior = effect.amount  # type: ignore[assignment]
    else:
        deal_damage(fight, tray, subject, effect.amount)


@per_game
def fire_event(fight: FightCore, tray: Tray, event: int) -> None:
    """Make the event happen, whatever its trigger."""
    events = fight.events
    events.pending &= ~bit(event)
    emit(tray, ENCOUNTER_EVENT, 0, event)
    for index in range(events.effect_count):
        effect = events.effects[index]
        subjects = effect.subjects + 0
        for side in range(2):
            subjects |= fight.teams[side].active * has_bit(effect.sides, side)
        for slot in set_bits(subjects if effect.event == event else 0):
            _apply(fight, tray, effect, slot)
    apply_own_effects(fight, tray, event)


@per_game
def _fire_those_due(fight: FightCore, tray: Tray) -> None:
    before = 0
    while fight.events.pending != before:  # one event may set off another
        before = fight.events.pending
        for event in set_bits(before):
            if _holds(fight, fight.events.triggers[event]):
                fire_event(fight, tray, event)


@per_game
def fire_events(fight: FightCore, tray: Tray) -> None:
    if fight.events.pending and fight.round_number > 0 and fight.winner == Winner.NONE:
        _fire_those_due(fight, tray)


def awaited(fight: Any) -> set[int]:
    """The slots of the reinforcements that an event has yet to bring."""
    effects = fight.events.effects[: fight.events.effect_count]
    brought = (one.subjects for one in effects if one.action == EventAction.REINFORCE)
    slots = {slot for subjects in brought for slot in set_bits(subjects)}
    return {slot for slot in slots if fight.combatants[slot].status == Status.WAITING}


def include_in_events(fight: Any, sheet_names: Sequence[str], slot: int) -> None:
    """Add a newcomer to each trigger and effect that is about all the others of its sheet."""
    kin = sum(
        bit(other)
        for other, name in enumerate(sheet_names)
        if name == sheet_names[slot] and fight.combatants[other].side == fight.combatants[slot].side
    ) & ~bit(slot)
    changes = (one for one in fight.events.effects if one.action != EventAction.REINFORCE)
    for part in (*fight.events.triggers, *changes) if kin else ():
        if part.subjects & kin == kin:
            part.subjects |= bit(slot)
