"""The dice tray: the random stream that a fight rolls from, and the log of its events.

The tray is separate from the fight and is never given to a policy, so no policy can see a future
roll. Physical dice are "handed in": `throw` reads their faces from the tray instead of rolling.
"""

from typing import Annotated

import numpy as np

from beastmind.jit.bitsets import has_bit
from beastmind.jit.decorators import compiled, wraps_around
from beastmind.jit.records import Int8, Int32, Int64, Record
from beastmind.rules.slots import Slots

MAX_DICE = 60
MAX_EVENTS = 4096  # the longest step: Initiative for a full fight, with every pool at its limit
MAX_HANDED_DICE = 2048
# The kinds of event that the games share.
DIE = -1  # its `value` is a face
OVER = -2  # its `value` is the winner
OBJECTIVE = -3  # its `value` is an `objectives.Result`
ENCOUNTER_EVENT = -4  # its `value` is the event's index
EVENT_EFFECT = -5  # its `value` is an `EventAction`, and `second` is the amount


class RollNeededError(Exception):
    """A step reached a roll that must be handed in. `Tray.wanted` says which."""


class Request(Record):
    """A roll that must be handed in. `purpose`, `target` and `bonus` are for the narrator."""

    side: Int32
    who: Int32
    purpose: Int32
    dice: Int32
    sides: Int32
    target: Int32
    bonus: Int32


class Event(Record):
    """Something that happened, as numbers. The game's narrator turns it into text."""

    kind: Int64
    who: Int64
    value: Int64
    second: Int64
    third: Int64


class Tray(Record):
    stream: Int64  # the counter of a counter-based generator
    manual_sides: Slots  # the sides whose rolls are handed in
    handed_count: Int32
    handed_used: Int32
    logging: bool
    aligned: bool  # each roll starts at a multiple of 64, for common random numbers
    event_count: Int32
    wanted: Request
    faces: Annotated[list[Int8], MAX_DICE]  # of the latest roll
    handed: Annotated[list[Int8], MAX_HANDED_DICE]
    events: Annotated[list[Event], MAX_EVENTS]


@wraps_around
def splitmix(seed: int, salt: int) -> int:
    """The SplitMix64 output at position `salt` of the sequence that starts from `seed`."""
    mixed = np.uint64(np.int64(seed))
    mixed += np.uint64(np.int64(salt)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed ^ (mixed >> np.uint64(31))))


@compiled
def pick(seed: int, salt: int, options: int) -> int:
    """A uniform number below `options` that depends only on the seed and the salt."""
    return ((splitmix(seed, salt) & 0xFFFFFFFF) * options) >> 32


@compiled
def draw(tray: Tray, options: int) -> int:
    """A uniform number below `options`, from the stream. It is never handed in."""
    tray.stream += 1
    return pick(0, tray.stream, options)


@compiled
def between(tray: Tray, low: int, high: int) -> int:
    return low + draw(tray, high - low + 1)


@compiled
def one_in(tray: Tray, odds: int) -> bool:
    return draw(tray, odds) == 0


@compiled
def emit(tray: Tray, kind: int, who: int, value: int = 0, second: int = 0, third: int = 0) -> None:
    if tray.logging and tray.event_count < MAX_EVENTS:
        event = tray.events[tray.event_count]
        event.kind, event.who = kind, who
        event.value, event.second, event.third = value, second, third
        tray.event_count += 1


@compiled
def throw(
    tray: Tray,
    side: int,
    who: int,
    purpose: int,
    dice: int,
    sides: int,
    target: int,
    bonus: int = 0,
) -> None:
    """Roll the dice into `tray.faces`, or take them from those handed in."""
    manual = has_bit(tray.manual_sides, side)
    if manual and tray.handed_used + dice > tray.handed_count:
        wanted = tray.wanted
        wanted.side, wanted.who, wanted.purpose, wanted.dice = side, who, purpose, dice
        wanted.sides, wanted.target, wanted.bonus = sides, target, bonus
        raise RollNeededError
    if tray.aligned:
        tray.stream |= 63
    for die in range(dice):
        if manual:
            tray.faces[die] = tray.handed[tray.handed_used]
            tray.handed_used += 1
        else:
            tray.faces[die] = 1 + draw(tray, sides)
        emit(tray, DIE, who, tray.faces[die])
