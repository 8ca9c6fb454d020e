"""Exact solutions of small duels, as the standard that agents are measured against.

The solver builds the graph of reachable positions by handing every distinct roll to the real rules.
Backward induction from the last round then gives each position's equity: 1 for a win, 0 for a
stand-off and -1 for a loss.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.jit.decorators import compiled, kernel, per_game, per_game_kernel
from beastmind.jit.records import Int8, Int32, Record, Records, blank, copy_record, dtype_of
from beastmind.policies.duels import as_a_duel, canonicalize, supply_roll
from beastmind.rules import core
from beastmind.rules.core import ActionBitset, Features, Numbers, Side, Winner
from beastmind.rules.dice import Request, Tray
from beastmind.rules.fights import Fights, agent_choices

MAX_POSITIONS = 1_000_000
MOVES_PER_POSITION, EDGES_PER_POSITION = 12, 40
MAX_ROLLS = 16  # in one step
PARTY_WON, FOES_WON = 0, 1  # the first two positions
Words = NDArray[np.int32]


class Position(Record):
    key: int
    side: Side
    first_move: Int32
    moves: Int32


class Move(Record):
    action: Int32
    first_edge: Int32
    edges: Int32


class Edge(Record):
    """One way that a move can turn out."""

    to: Int32
    rounds: Int8  # how many rounds begin on the way
    chance: float


class Roll(Record):
    request: Request
    handed: Int32  # how many dice were handed in before this roll
    kind: Int32
    chance: float  # of the rolls before it


class Counters(Record):
    positions: int
    moves: int
    edges: int
    frontier: int
    full: bool
    rolls: Annotated[list[Roll], MAX_ROLLS]


class Graph(NamedTuple):
    """Allocated in advance, since compiled code cannot allocate. Untouched memory is free."""

    words: Words  # the scratch fight, viewed as 32-bit words
    hash_factors: Numbers
    table: Words  # a hash table of positions
    frontier: Words  # the words of each unexplored position, followed by its number
    positions: Records
    moves: Records
    edges: Records


@compiled
def _copy(into: Words, source: Words, count: int) -> None:
    for word in range(count):
        into[word] = source[word]


@per_game
def _position_number(fight: Any, graph: Graph, counters: Counters) -> int:
    """Look the position up, and add it to the graph if it is new."""
    if fight.winner != Winner.NONE:
        return PARTY_WON if fight.winner == Winner.PARTY else FOES_WON
    canonicalize(fight)
    fight.policy_seed, fight.decisions, fight.capped = 0, 1, False
    key, size = 0, len(graph.hash_factors)
    for word in range(size):
        key += graph.words[word] * graph.hash_factors[word]
    key &= 2**63 - 1  # plain Python would not wrap
    bucket = (key >> 32) % len(graph.table)
    while graph.table[bucket] and graph.positions[graph.table[bucket]].key != key:
        bucket = (bucket + 1) % len(graph.table)
    if not graph.table[bucket]:
        if counters.positions == len(graph.positions):
            counters.full = True
            return PARTY_WON
        graph.table[bucket] = graph.frontier[counters.frontier, size] = counters.positions
        graph.positions[counters.positions].key = key
        graph.positions[counters.positions].side = fight.side
        _copy(graph.frontier[counters.frontier], graph.words, size)
        counters.positions += 1
        counters.frontier += 1
    return int(graph.table[bucket])


@per_game
def _finishes(fight: Any, action: int, tray: Tray) -> bool:
    """Take the action. Return False if the step stops to ask for a roll."""
    tray.handed_used = 0
    try:
        core.step(fight, action, tray)
    except Exception:  # compiled code cannot name RollNeededError
        return False
    return True


@compiled
def _add_edge(
    graph: Graph, counters: Counters, move: Move, to: int, rounds: int, chance: float
) -> None:
    for at in range(move.first_edge, counters.edges):
        if graph.edges[at].to == to and graph.edges[at].rounds == rounds:
            graph.edges[at].chance += chance
            return
    counters.full |= counters.edges == len(graph.edges)
    if not counters.full:
        edge = graph.edges[counters.edges]
        edge.to, edge.rounds, edge.chance = to, rounds, chance
        counters.edges += 1
        move.edges += 1


@per_game
def _expand_move(
    fight: Any, start: Words, move: Move, graph: Graph, counters: Counters, tray: Tray
) -> None:
    """Try a move with every kind of every roll that it leads to, depth first."""
    depth, chance, tray.handed_count = 0, 1.0, 0
    while True:
        _copy(graph.words, start, len(graph.hash_factors))
        before = fight.round_number
        if _finishes(fight, move.action, tray):
            rounds = fight.round_number - before
            _add_edge(
                graph, counters, move, _position_number(fight, graph, counters), rounds, chance
            )
        else:
            roll = counters.rolls[depth]
            copy_record(roll.request, tray.wanted)
            roll.handed, roll.kind, roll.chance = tray.handed_count, 0, chance
            depth += 1
        _copy(graph.words, start, len(graph.hash_factors))
        chance = 0.0
        while chance <= 0:
            if depth == 0:
                return
            roll = counters.rolls[depth - 1]
            tray.handed_count = roll.handed
            chance = roll.chance * supply_roll(fight, roll.request, roll.kind, tray)
            roll.kind += 1
            depth -= chance < 0


@per_game_kernel
def _look_up(
    scratch: Records,
    records: Records,
    index: Numbers,
    graph: Graph,
    counters: Counters,
    out: Numbers,
) -> None:
    for row in range(len(index)):
        copy_record(scratch[0], records[index[row]])
        out[row] = _position_number(scratch[0], graph, counters)


@per_game_kernel
def _explore(
    scratch: Records,
    start: Words,
    graph: Graph,
    counters: Counters,
    choices: ActionBitset,
    tray: Tray,
) -> None:
    fight, size = scratch[0], len(graph.hash_factors)
    while counters.frontier and not counters.full:
        counters.frontier -= 1
        _copy(start, graph.frontier[counters.frontier], size + 1)
        _copy(graph.words, start, size)
        position = graph.positions[start[size]]
        position.first_move = counters.moves
        agent_choices(fight, choices)
        for action in range(choices.plain_verbs + 2 * choices.aimed_verbs):
            counters.full |= counters.moves == len(graph.moves)
            if core.allows(choices, action) and not counters.full:
                move = graph.moves[counters.moves]
                move.action, move.first_edge = action, counters.edges
                counters.moves += 1
                position.moves += 1
                _expand_move(fight, start, move, graph, counters, tray)


@compiled
def _value_of(move: Move, edges: Records, values: Features, now: int) -> float:
    total = 0.0
    for at in range(move.first_edge, move.first_edge + move.edges):
        then = now + edges[at].rounds
        total += edges[at].chance * values[then, edges[at].to] if then < len(values) else 0.0
    return total


@kernel
def _measure_heights(graph: Graph, heights: Numbers) -> bool:
    """The most decisions that can follow each position within its round. Repeat while True."""
    grew = False
    for number in range(len(heights)):
        position = graph.positions[number]
        for move in graph.moves[position.first_move : position.first_move + position.moves]:
            for edge in graph.edges[move.first_edge : move.first_edge + move.edges]:
                if edge.rounds == 0 and heights[number] <= heights[edge.to]:
                    heights[number], grew = heights[edge.to] + 1, True
    return grew


@kernel
def _backward_induction(graph: Graph, order: Numbers, values: Features) -> None:
    for now in range(len(values) - 1, 0, -1):
        for number in order:
            position, best = graph.positions[number], -1.0
            sign = 1 if position.side == Side.PARTY else -1
            for move in graph.moves[position.first_move : position.first_move + position.moves]:
                best = max(best, sign * _value_of(move, graph.edges, values, now))
            values[now, number] = sign * best


@kernel
def _action_values(
    graph: Graph, values: Features, numbers: Numbers, rounds: Numbers, out: Features
) -> None:
    for row in range(len(numbers)):
        position = graph.positions[numbers[row]]
        sign = 1 if position.side == Side.PARTY else -1
        for move in graph.moves[position.first_move : position.first_move + position.moves]:
            out[row, move.action] = sign * _value_of(move, graph.edges, values, rounds[row])


class Solution:
    """Solves every position that can follow from these. As a Policy, it plays perfectly."""

    layout_version = None

    def __init__(self, fights: Fights, most_positions: int = MAX_POSITIONS) -> None:
        duel, self._scratch = as_a_duel(fights), fights[0].copy().records
        size, self._counters = duel.size // 4, blank(Counters)
        self._counters.positions = FOES_WON + 1
        self._graph = graph = Graph(
            self._scratch.view(np.int32),
            np.random.default_rng(0).integers(2**63, size=size) * 2 + 1,
            np.zeros(2 * most_positions, np.int32),
            np.zeros((most_positions, size + 1), np.int32),
            np.zeros(most_positions, dtype_of(Position)),
            np.zeros(most_positions * MOVES_PER_POSITION, dtype_of(Move)),
            np.zeros(most_positions * EDGES_PER_POSITION, dtype_of(Edge)),
        )
        self._numbers(fights)
        tray, choices = blank(Tray), fights.rules.layout.no_choices()
        tray.manual_sides = 0b11
        _explore(self._scratch, np.empty(size + 1, np.int32), graph, self._counters, choices, tray)
        if self._counters.full:
            raise InputError(f"this duel is too large: it has over {most_positions:,} positions.")
        self.positions = int(self._counters.positions)

        heights = np.zeros(self.positions, np.int64)
        while _measure_heights(graph, heights):
            pass
        order = np.argsort(heights, kind="stable")
        self._values = np.zeros((duel.rounds + 1, self.positions), np.float32)
        self._values[:, PARTY_WON], self._values[:, FOES_WON] = 1, -1
        _backward_induction(graph, order[order > FOES_WON], self._values)

    def _numbers(self, fights: Fights) -> Numbers:
        numbers = np.empty(len(fights), np.int64)
        _look_up(
            self._scratch, fights.kernel_input, fights.index, self._graph, self._counters, numbers
        )
        return numbers

    def equities(self, fights: Fights) -> Features:
        """What each action is worth to the mover in each fight, or -inf where it is not legal."""
        as_a_duel(fights)
        numbers, rounds = self._numbers(fights), fights.column("round_number").astype(np.int64)
        if self._counters.full or (numbers >= self.positions).any():
            raise InputError("that position is not one of the duel that was solved.")
        equities = np.full((len(fights), fights.rules.layout.actions(2)), -np.inf, np.float32)
        _action_values(self._graph, self._values, numbers, rounds, equities)
        actions = np.arange(fights.layout.actions(2))
        return equities[:, fights.rules.layout.actions_from(fights.layout, actions)]

    def choose(self, fights: Fights) -> Numbers:
        best: Numbers = self.equities(fights).argmax(axis=1)
        return best
