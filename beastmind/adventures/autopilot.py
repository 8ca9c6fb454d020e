"""Policies for the choices between fights: the autopilot, and two baselines.

None of them can see the adventure's dice.
"""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Protocol

from beastmind.adventures import routes
from beastmind.adventures.adventure import Adventure
from beastmind.adventures.odds import chance_of
from beastmind.adventures.schema import VICTORY
from beastmind.adventures.simulation import likely_outcomes
from beastmind.adventures.transitions import Option, State, after_fight, fight_due, prompt
from beastmind.rules.adventuring import SUCCESS

HORIZON = 12  # scenes
HEALTH_LEVELS = (0.2, 0.6, 1.0)
MAX_NEW_NODES = 20_000  # for one decision, since a file can have any number of routes
DISCOUNT = 0.999  # for each scene, so that no loop is followed for ever
# Past the horizon, a state's value is small, and falls with its distance from victory.
HORIZON_VALUE, HORIZON_DISCOUNT = 1e-3, 0.9

Node = tuple[object, ...]  # the key of an abstract state
Blend = list[tuple[float, Node]]  # a value, as a weighted sum of the values of nodes
WON: Node = ()


class Pilot(Protocol):
    def choose(self, state: State, options: Sequence[Option]) -> Option: ...


class RandomPilot:
    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)

    def choose(self, state: State, options: Sequence[Option]) -> Option:
        return self._rng.choice(options)


class GreedyPilot:
    """Takes the option that is likeliest to succeed now, and breaks ties at random."""

    def __init__(self, adventure: Adventure, seed: int) -> None:
        self._adventure, self._rng = adventure, random.Random(seed)

    def choose(self, state: State, options: Sequence[Option]) -> Option:
        shuffled = self._rng.sample(options, len(options))
        return max(shuffled, key=lambda option: chance_of(self._adventure, option))


def _interpolate(health: float) -> Iterator[tuple[float, float]]:
    """A health as (weight, level) pairs for the two nearest of HEALTH_LEVELS."""
    health = max(HEALTH_LEVELS[0], min(health, HEALTH_LEVELS[-1]))
    low, high = next(pair for pair in pairwise(HEALTH_LEVELS) if health <= pair[1])
    above = (health - low) / (high - low)
    return ((share, level) for share, level in ((1 - above, low), (above, high)) if share > 1e-9)


def _worthwhile(options: Sequence[Option]) -> Sequence[Option]:
    return [option for option in options if option.worthwhile] or options


class Autopilot:
    """Takes the option with the best chance of victory, by expectimax through the real rules.

    Rolls have their exact odds, and fights those of a simulation. To keep the tree small, a
    party's value is interpolated between representative parties at a few levels of health.
    """

    def __init__(self, adventure: Adventure) -> None:
        self._adventure, self._rules = adventure, adventure.rules
        graph, scenes = routes.scene_graph(adventure), adventure.scenes
        victories = [name for name in graph if scenes[name].ending == VICTORY]
        self._to_victory = routes.distances(graph, victories)
        # For each scene: how many scenes can follow it, and which flags they read, up to HORIZON.
        self._depth = dict.fromkeys(graph, 0)
        self._flags_read = own = {at: frozenset(routes.flags_read(scenes[at])) for at in graph}
        for _ in range(HORIZON):
            depth, flags = self._depth, self._flags_read
            self._depth = {at: 1 + max((depth[to] for to in graph[at]), default=-1) for at in graph}
            self._flags_read = {at: own[at].union(*(flags[to] for to in graph[at])) for at in graph}
        self._values: dict[Node, float] = {WON: 1.0}
        self._unsolved: dict[Node, tuple[State, int]] = {}  # each with the depth left to search

    def choose(self, state: State, options: Sequence[Option]) -> Option:
        options = _worthwhile(options)
        if len(options) == 1:
            return options[0]
        values = self.values(state, options)
        good_enough = max(values) * (1 - 1e-9)
        best = [one for one, value in zip(options, values, strict=True) if value >= good_enough]
        return max(best, key=lambda option: 1 if option.chance is None else option.chance)

    def values(self, state: State, options: Sequence[Option]) -> list[float]:
        """Each option's chance of ending in victory, if the end is within the horizon."""
        blends = [self._of_option(option, HORIZON) for option in options]
        self._solve([node for blend in blends for _, node in blend])
        return [self._value(blend) for blend in blends]

    def sees_the_end(self, state: State) -> bool:
        return self._depth[state.scene] < HORIZON

    def _value(self, blend: Blend) -> float:
        return sum(weight * self._values[node] for weight, node in blend)

    def _solve(self, stack: list[Node]) -> None:
        """Find the values of these nodes, depth first."""
        expanded: dict[Node, list[Blend]] = {}
        while stack:
            node = stack[-1]
            if node not in self._values and node not in expanded:
                state, depth = self._unsolved[node]
                if len(expanded) >= MAX_NEW_NODES:
                    expanded[node] = [self._past_horizon(state)]
                else:
                    options = _worthwhile(prompt(self._adventure, state).options)
                    expanded[node] = [self._of_option(option, depth) for option in options]
                stack += (child for blend in expanded[node] for _, child in blend)
            elif stack.pop() not in self._values:
                self._values[node] = max(map(self._value, expanded[node]))
                expanded[node] = []
        self._unsolved.clear()

    def _of_option(self, option: Option, depth: int) -> Blend:
        chances = option.roll.chances if option.roll else {SUCCESS: 1.0}
        return [
            (chance * weight, node)
            for grade, chance in chances.items()
            if chance > 0
            for weight, node in self._of_state(option.then(grade).state, depth)
        ]

    def _of_state(self, state: State, depth: int) -> Blend:
        if state.ending:
            return [(DISCOUNT, WON)] if state.ending == VICTORY else []
        if fight := fight_due(self._adventure, state):
            blend = []
            for chance, won, status in likely_outcomes(state.party, fight):
                party = replace(state.party, status=status)
                after = after_fight(self._adventure, state, party, won).state
                blend += [(chance * weight, node) for weight, node in self._of_state(after, depth)]
            return blend
        new_scene = not state.spent and state.choice is None
        if new_scene and not depth:
            return self._past_horizon(state)
        depth = min(depth - new_scene, self._depth[state.scene])
        return [
            (share * DISCOUNT**new_scene, self._node(state, depth, level))
            for share, level in _interpolate(self._rules.health(state.party))
        ]

    def _past_horizon(self, state: State) -> Blend:
        if state.scene not in self._to_victory:
            return []
        nearness = HORIZON_DISCOUNT ** self._to_victory[state.scene]
        return [(HORIZON_VALUE * nearness * (1 + self._rules.health(state.party)), WON)]

    def _node(self, state: State, depth: int, health: float) -> Node:
        party = self._rules.representative(state.party, health)
        flags = state.flags & self._flags_read[state.scene]
        rest = json.dumps([state.progress, party.status, party.notes], sort_keys=True)
        node = (state.scene, depth, flags, state.spent, state.choice, party.roster, rest)
        if node not in self._values:
            self._unsolved[node] = replace(state, party=party, flags=flags), depth
        return node
