"""Perfect play in small duels: the limit that agents are measured against.

Every position that can be reached is found by handing every kind of roll to the real rules. Its
value (a win is 1, a stand-off 0, a loss -1) is then worked out from the last round backwards.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.jit.decorators import compiled, kernel, per_game, per_game_kernel
from beastmind.jit.records import Int8, Int32, Record, Records, blank, copy_record, dtype_of
from beastmind.policies.duels import as_a_duel, forget, hand_in
from beastmind.rules import core
from beastmind.rules.core import ActionBitset, Features, Numbers, Side, Winner
from beastmind.rules.dice import Request, Tray
from beastmind.rules.fights import Fights, agent_choices

MOST_POSITIONS = 1_000_000
MOVES_A_POSITION, ARROWS_A_POSITION = 12, 40
MOST_ROLLS = 16  # in one step
PARTY_WON, FOES_WON = 0, 1  # the first two positions
Words = NDArray[np.int32]


class Position(Record):
    key: int
    side: Side
    first_move: Int32
    moves: Int32


class Move(Record):
    action: Int32
    first_arrow: Int32
    arrows: Int32


class Arrow(Record):
    """One way that a move can turn out."""

    to: Int32
    rounds: Int8  # how many begin on the way
    chance: float


class Roll(Record):
    request: Request
    handed: Int32  # before it
    kind: Int32
    chance: float  # of the rolls before it


class Tally(Record):
    positions: int
    moves: int
    arrows: int
    waiting: int
    full: bool
    rolls: Annotated[list[Roll], MOST_ROLLS]


class Room(NamedTuple):
    """Compiled code cannot allocate. Memory that is never touched costs nothing."""

    words: Words  # the one fight that is worked on, as numbers
    salts: Numbers
    places: Words  # a hash table of positions
    waiting: Words  # the words of those yet to be explored, each followed by its number
    positions: Records
    moves: Records
    arrows: Records


@compiled
def _copy(into: Words, source: Words, count: int) -> None:
    for word in range(count):
        into[word] = source[word]


@per_game
def _find(fight: Any, room: Room, tally: Tally) -> int:
    """The number of this position. One that is new is added."""
    if fight.winner != Winner.NONE:
        return PARTY_WON if fight.winner == Winner.PARTY else FOES_WON
    forget(fight)
    fight.policy_seed, fight.decisions, fight.capped = 0, 1, False
    key, size = 0, len(room.salts)
    for word in range(size):
        key += room.words[word] * room.salts[word]
    place = (key >> 32) % len(room.places)
    while room.places[place] and room.positions[room.places[place]].key != key:
        place = (place + 1) % len(room.places)
    if not room.places[place]:
        if tally.positions == len(room.positions):
            tally.full = True
            return PARTY_WON
        room.places[place] = room.waiting[tally.waiting, size] = tally.positions
        room.positions[tally.positions].key = key
        room.positions[tally.positions].side = fight.side
        _copy(room.waiting[tally.waiting], room.words, size)
        tally.positions += 1
        tally.waiting += 1
    return int(room.places[place])


@per_game
def _finishes(fight: Any, action: int, tray: Tray) -> bool:
    """False if the step stops for a roll."""
    tray.handed_used = 0
    try:
        core.step(fight, action, tray)
    except Exception:  # compiled code cannot name RollNeededError
        return False
    return True


@compiled
def _add_arrow(room: Room, tally: Tally, move: Move, to: int, rounds: int, chance: float) -> None:
    for at in range(move.first_arrow, tally.arrows):
        if room.arrows[at].to == to and room.arrows[at].rounds == rounds:
            room.arrows[at].chance += chance
            return
    tally.full |= tally.arrows == len(room.arrows)
    if not tally.full:
        arrow = room.arrows[tally.arrows]
        arrow.to, arrow.rounds, arrow.chance = to, rounds, chance
        tally.arrows += 1
        move.arrows += 1


@per_game
def _follow(fight: Any, start: Words, move: Move, room: Room, tally: Tally, tray: Tray) -> None:
    """Try a move with every kind of every roll that it leads to, depth first."""
    depth, chance, tray.handed_count = 0, 1.0, 0
    while True:
        _copy(room.words, start, len(room.salts))
        before = fight.round_number
        if _finishes(fight, move.action, tray):
            rounds = fight.round_number - before
            _add_arrow(room, tally, move, _find(fight, room, tally), rounds, chance)
        else:
            roll = tally.rolls[depth]
            copy_record(roll.request, tray.wanted)
            roll.handed, roll.kind, roll.chance = tray.handed_count, 0, chance
            depth += 1
        _copy(room.words, start, len(room.salts))
        chance = 0.0
        while chance <= 0:
            if depth == 0:
                return
            roll = tally.rolls[depth - 1]
            tray.handed_count = roll.handed
            chance = roll.chance * hand_in(fight, roll.request, roll.kind, tray)
            roll.kind += 1
            depth -= chance < 0


@per_game_kernel
def _look_up(
    scratch: Records, records: Records, index: Numbers, room: Room, tally: Tally, out: Numbers
) -> None:
    for row in range(len(index)):
        copy_record(scratch[0], records[index[row]])
        out[row] = _find(scratch[0], room, tally)


@per_game_kernel
def _explore(
    scratch: Records, start: Words, room: Room, tally: Tally, choices: ActionBitset, tray: Tray
) -> None:
    fight, size = scratch[0], len(room.salts)
    while tally.waiting and not tally.full:
        tally.waiting -= 1
        _copy(start, room.waiting[tally.waiting], size + 1)
        _copy(room.words, start, size)
        position = room.positions[start[size]]
        position.first_move = tally.moves
        agent_choices(fight, choices)
        for action in range(choices.plain_verbs + 2 * choices.aimed_verbs):
            tally.full |= tally.moves == len(room.moves)
            if core.allows(choices, action) and not tally.full:
                move = room.moves[tally.moves]
                move.action, move.first_arrow = action, tally.arrows
                tally.moves += 1
                position.moves += 1
                _follow(fight, start, move, room, tally, tray)


@compiled
def _value_of(move: Move, arrows: Records, values: Features, now: int) -> float:
    total = 0.0
    for at in range(move.first_arrow, move.first_arrow + move.arrows):
        then = now + arrows[at].rounds
        total += arrows[at].chance * values[then, arrows[at].to] if then < len(values) else 0.0
    return total


@kernel
def _measure_heights(room: Room, heights: Numbers) -> bool:
    """The most decisions that can follow each position within its round. True if any grew."""
    grew = False
    for number in range(len(heights)):
        position = room.positions[number]
        for move in room.moves[position.first_move : position.first_move + position.moves]:
            for arrow in room.arrows[move.first_arrow : move.first_arrow + move.arrows]:
                if arrow.rounds == 0 and heights[number] <= heights[arrow.to]:
                    heights[number], grew = heights[arrow.to] + 1, True
    return grew


@kernel
def _work_backwards(room: Room, order: Numbers, values: Features) -> None:
    for now in range(len(values) - 1, 0, -1):
        for number in order:
            position, best = room.positions[number], -1.0
            sign = 1 if position.side == Side.PARTY else -1
            for move in room.moves[position.first_move : position.first_move + position.moves]:
                best = max(best, sign * _value_of(move, room.arrows, values, now))
            values[now, number] = sign * best


@kernel
def _rate(room: Room, values: Features, numbers: Numbers, rounds: Numbers, out: Features) -> None:
    for row in range(len(numbers)):
        position = room.positions[numbers[row]]
        sign = 1 if position.side == Side.PARTY else -1
        for move in room.moves[position.first_move : position.first_move + position.moves]:
            out[row, move.action] = sign * _value_of(move, room.arrows, values, rounds[row])


class Solution:
    """All that can follow from these positions of one duel. As a Policy it plays perfectly."""

    def __init__(self, fights: Fights, most_positions: int = MOST_POSITIONS) -> None:
        duel, self._scratch = as_a_duel(fights), fights[0].copy().records
        size, self._tally = duel.size // 4, blank(Tally)
        self._tally.positions = FOES_WON + 1
        self._room = room = Room(
            self._scratch.view(np.int32),
            np.random.default_rng(0).integers(2**63, size=size) * 2 + 1,
            np.zeros(2 * most_positions, np.int32),
            np.zeros((most_positions, size + 1), np.int32),
            np.zeros(most_positions, dtype_of(Position)),
            np.zeros(most_positions * MOVES_A_POSITION, dtype_of(Move)),
            np.zeros(most_positions * ARROWS_A_POSITION, dtype_of(Arrow)),
        )
        self._numbers(fights)
        tray, choices = blank(Tray), fights.rules.layout.no_choices()
        tray.manual_sides = 0b11
        _explore(self._scratch, np.empty(size + 1, np.int32), room, self._tally, choices, tray)
        if self._tally.full:
            raise InputError(f"this duel is too large: it has over {most_positions:,} positions.")
        self.positions = int(self._tally.positions)

        heights = np.zeros(self.positions, np.int64)
        while _measure_heights(room, heights):
            pass
        order = np.argsort(heights, kind="stable")
        self._values = np.zeros((duel.rounds + 1, self.positions), np.float32)
        self._values[:, PARTY_WON], self._values[:, FOES_WON] = 1, -1
        _work_backwards(room, order[order > FOES_WON], self._values)

    def _numbers(self, fights: Fights) -> Numbers:
        numbers = np.empty(len(fights), np.int64)
        _look_up(self._scratch, fights.kernel_input, fights.index, self._room, self._tally, numbers)
        return numbers

    def equities(self, fights: Fights) -> Features:
        """What each action is worth to the mover in each fight, or -inf where it is not legal."""
        as_a_duel(fights)
        numbers, rounds = self._numbers(fights), fights.column("round_number").astype(np.int64)
        if self._tally.full or (numbers >= self.positions).any():
            raise InputError("that position is not one of the duel that was solved.")
        equities = np.full((len(fights), fights.rules.layout.actions(2)), -np.inf, np.float32)
        _rate(self._room, self._values, numbers, rounds, equities)
        return equities

    def choose(self, fights: Fights) -> Numbers:
        best: Numbers = self.equities(fights).argmax(axis=1)
        return best
