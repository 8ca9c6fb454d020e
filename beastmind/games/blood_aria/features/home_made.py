"""The features that layout 2 added: objectives, countdowns, events, conditions and guests."""

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import versions
from beastmind.rules.core import EventAction, Features, Goal, Side, Status, When, scaled
from ..combat.cast import prizes
from ..combat.conditions import cannot_act, cannot_move
from ..combat.legal import is_ward
from ..state import FIGHT, Character, Fight, Roll
from .observe import General, Row


@compiled
def observe_events(fight: Fight, out: Features) -> None:
    events, soonest, progress = fight.events, 0, 0
    for event in set_bits(events.pending):
        beats = events.triggers[event].number - fight.round_number
        if events.triggers[event].when == When.ROUND and (beats < soonest or not soonest):
            soonest = beats
    for index in range(events.effect_count):
        effect = events.effects[index]
        if effect.action == EventAction.REINFORCE and has_bit(events.pending, effect.event):
            for slot in set_bits(effect.subjects):
                progress += fight.cast[slot].composure
    out[General.EVENTS_TO_COME] = scaled(bit_count(events.pending), 3)
    out[General.BEATS_TO_AN_EVENT] = scaled(soonest, 3)
    out[General.PROGRESS_TO_COME] = scaled(progress, 6)


@compiled
def observe_conditions(fight: Fight, who: Character, row: Features) -> None:
    blow = Roll.STRIKE.value if who.side == Side.PARTY else Roll.LUNGE.value
    turns = harm = attack = dodge = 0
    for index in set_bits(who.conditions):
        condition, left = fight.conditions[index], who.turns_left[index]
        turns = max(turns, left)
        harm += (condition.damage - condition.heal) * (left - has_bit(who.new_conditions, index))
        attack, dodge = attack + condition.edge[blow], dodge + condition.edge[Roll.DODGE]
    row[Row.CONDITION_TURNS], row[Row.CONDITION_HARM] = scaled(turns, 3), scaled(harm, 4)
    row[Row.ATTACK_EDGE], row[Row.DODGE_EDGE] = scaled(attack, 2), scaled(dodge, 2)
    row[Row.NO_ACTION], row[Row.NO_MOVE] = cannot_act(fight, who), cannot_move(fight, who)


@compiled
def observe_effects(fight: Fight, conditions: int, row: Features, start: int) -> None:
    """What a roll's conditions do in all: to composure, in lost turns, and in edges."""
    harm = lost = edges = 0
    for index in set_bits(conditions):
        condition = fight.conditions[index]
        harm += (condition.damage + condition.heal) * condition.turns
        lost += has_bit(fight.no_action, index) * condition.turns
        edges += (
            abs(condition.edge[Roll.STRIKE]) + abs(condition.edge[Roll.DODGE])
        ) * condition.turns
    row[start], row[start + 1], row[start + 2] = scaled(harm, 4), scaled(lost, 2), scaled(edges, 4)


@implements(versions.observe_newer, FIGHT)
def observe_newer(fight: Fight, out: Features) -> None:
    out[General.SURVIVE] = fight.objective.goal == Goal.SURVIVE
    out[General.DEFEAT] = fight.objective.goal == Goal.DEFEAT
    out[General.PROTECT] = fight.objective.protect != 0
    out[General.TIMED] = fight.deadline != 0
    if fight.events.pending:
        observe_events(fight, out)
    targets = prizes(fight)
    for slot in range(fight.count):
        who = fight.cast[slot]
        if who.status != Status.ACTIVE:
            continue
        row = out[General.END + slot * Row.END :]
        row[Row.GUEST], row[Row.WARD] = who.guest, is_ward(fight, who)
        row[Row.PRIZE], row[Row.HAS_SEQUEL] = has_bit(targets, slot), who.has_sequel
        if who.deadline and who.side == Side.FOES:
            row[Row.COUNTDOWN] = scaled(who.deadline - fight.round_number + 1, 3)
        if fight.condition_count:
            observe_conditions(fight, who, row)
            if who.side == Side.FOES:
                observe_effects(fight, who.inflicts[Roll.LUNGE], row, Row.INFLICTS)
            else:
                for intent in range(Roll.GUARD + 1):
                    observe_effects(fight, who.inflicts[intent], row, Row.INFLICTS + 3 * intent)
