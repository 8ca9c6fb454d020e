"""A file's own conditions: gaining and losing them, and what they do to rolls and choices.

A condition lasts for its bearer's next `turns` turns, and every turn ends with the beat.
"""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray, emit
from ..events import Happened
from ..state import Character, Fight, Roll
from .cast import has_had_turn, release

ROLLS = len(Roll)
MOST_EDGES = 50  # so that any number of conditions fit in the record


@compiled
def cannot_act(fight: Fight, who: Character) -> bool:
    return who.conditions & fight.no_action != 0


@compiled
def cannot_move(fight: Fight, who: Character) -> bool:
    return who.conditions & fight.no_move != 0


@compiled
def can_gain(fight: Fight, who: Character, conditions: int) -> int:
    """Those of the conditions that it is not immune to."""
    return conditions & ~(who.past_conditions & fight.once)


@compiled
def add_up_edges(fight: Fight, who: Character) -> None:
    for roll in range(ROLLS):
        boosts = setbacks = 0
        for condition in set_bits(who.conditions):
            edge = fight.conditions[condition].edge[roll]
            boosts, setbacks = boosts + max(0, int(edge)), setbacks + max(0, -int(edge))
        who.boosts[roll], who.setbacks[roll] = min(boosts, MOST_EDGES), min(setbacks, MOST_EDGES)


@compiled
def gain(fight: Fight, who: Character, condition: int, turns: int) -> None:
    """A condition that it already has is renewed, and still does its damage in this beat."""
    waits = has_had_turn(fight, who) and fight.closed_beat < fight.round_number
    if waits and not has_bit(who.conditions, condition):
        who.new_conditions |= bit(condition)
    who.turns_left[condition] = turns + waits
    who.conditions |= bit(condition)
    who.past_conditions |= bit(condition)
    add_up_edges(fight, who)
    if cannot_act(fight, who):
        release(fight, who)


@compiled
def lose(fight: Fight, who: Character, condition: int) -> None:
    who.conditions &= ~bit(condition)
    who.new_conditions &= ~bit(condition)
    who.turns_left[condition] = 0
    add_up_edges(fight, who)


@compiled
def inflict(fight: Fight, tray: Tray, who: Character, conditions: int) -> None:
    for condition in set_bits(can_gain(fight, who, conditions)):
        if who.status == Status.ACTIVE:
            gain(fight, who, condition, fight.conditions[condition].turns)
            emit(tray, Happened.GAINED, who.slot, condition)


@compiled
def land_effects(
    fight: Fight, tray: Tray, user: Character, roll: int, enemy: Character, friend: Character
) -> None:
    """The effects of a roll that has worked. Those that help go to the friend."""
    inflict(fight, tray, enemy, user.inflicts[roll] & ~fight.helpful)
    inflict(fight, tray, friend, user.inflicts[roll] & fight.helpful)
    if has_bit(user.has_prose, roll):
        emit(tray, Happened.PROSE, user.slot, roll)
