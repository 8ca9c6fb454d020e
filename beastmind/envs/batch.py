"""The batched environment that every adapter wraps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from beastmind.agents.arena import LEARNER, NEW_FIGHT, Arena
from beastmind.agents.roster import Agent, load_agent
from beastmind.errors import InputError, known
from beastmind.rules.core import (
    FEATURE_LIMIT,
    MAX_COMBATANTS,
    Features,
    Mask,
    Numbers,
    Suite,
    Winner,
)
from beastmind.rules.encounters import Source, load_encounter
from beastmind.rules.fights import recipe_for, streams
from beastmind.rules.ruleset import ruleset

Flags = NDArray[np.bool_]
SIDES = {"party": [0], "foes": [1], "both": [0, 1]}
MAX_FALSE_STARTS = 10_000


@dataclass(frozen=True)
class Rewards:
    win: float = 1.0
    loss: float = -1.0
    standoff: float = -1.0  # any better, and agents learn to stall
    per_round: float = 0.0  # times its number as each round begins, so delay costs more and more
    per_wear: float = 0.0  # at the end, for each point of Stamina spent; a Harm is 4 points
    less_luck: float = 0.0  # 1 takes the dice's swings off: the same on average, with less noise


class View(NamedTuple):
    """New arrays each step, so that what was returned earlier never changes."""

    features: Features
    masks: Mask


class Outcome(NamedTuple):
    rewards: NDArray[np.float64]
    over: Flags
    illegal: Flags
    won: Flags


class Batch:
    def __init__(
        self,
        size: int,
        system: str,
        *,
        opponent: Agent | list[Agent] = "greedy",
        team_size: int | tuple[int, int] | None = None,
        encounter: Source | None = None,
        side: str | None = None,
        max_combatants: int | None = None,
        strict: bool = False,
        rewards: Rewards = Rewards(),
    ) -> None:
        rules = ruleset(system)
        if encounter is None:
            sizes = rules.team_sizes if team_size is None else team_size
            smallest, largest = sizes if isinstance(sizes, Sequence) else (sizes, sizes)
            self.arena = Arena(rules.empty(), recipe_for(Suite.VARIED, smallest, largest), size)
            needed = 2 * largest
        elif team_size is None:
            self.arena = Arena(load_encounter(encounter, system), recipe_for(Suite.FIXED), size)
            needed = self.arena.encounter.rows
        else:
            raise InputError("give an encounter or a team_size, not both.")
        self.rows = needed if max_combatants is None else max_combatants
        if not needed <= self.rows <= MAX_COMBATANTS:
            raise InputError(f"max_combatants must be from {needed} to {MAX_COMBATANTS} here.")

        pool = opponent if isinstance(opponent, list) else [opponent]
        players = [self.arena.player(load_agent(agent, rules)) for agent in pool]
        sides = SIDES[known(side or ("both" if encounter is None else "party"), SIDES, "side")]
        self._sides = len(sides)
        self._seatings = np.array(
            [np.roll([LEARNER, player], side) for player in players for side in sides]
        )
        self._seated = np.zeros(size, np.int64)
        self.favour(np.ones(len(pool)))
        self.size, self.strict, self.rewards = size, strict, rewards
        if rewards.less_luck:
            self.arena.measure_luck()
        self._everyone = np.arange(size)
        self._rounds = np.zeros(size, np.int64)
        self._payoff = np.array([
            [0, rewards.win, rewards.loss, rewards.standoff],
            [0, rewards.loss, rewards.win, rewards.standoff],
        ])  # fmt: skip
        shape = (rules.layout.features(self.rows),)
        self.observation_space = spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, shape, np.float32)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(
            rules.layout.actions(self.rows)
        )
        self.view = self._new_view()
        self.started = False
        self.arena.seats["stream"] = streams(None, size)

    @property
    def sides(self) -> Numbers:
        """The learner's, in each fight."""
        return np.asarray(self.arena.seats["players"][:, 1] == LEARNER, np.int64)

    @property
    def opponents(self) -> Numbers:
        """Each fight's opponent, as its place in the list that was given."""
        return self._seated // self._sides

    def favour(self, weights: ArrayLike) -> None:
        """Draw the opponents of new fights in these proportions."""
        running = np.cumsum(np.repeat(weights, self._sides))
        self._lots_below = running / running[-1] * 2**24

    def seed(self, seeds: Sequence[int | None]) -> None:
        for row, seed in enumerate(seeds):
            if seed is not None:
                self.arena.seats["stream"][row] = streams(seed, 1)[0]

    def reset(self, index: Numbers | None = None) -> None:
        """Start these fights, or all, afresh."""
        old, self.view = self.view, self._new_view()
        if index is not None:
            self.view.features[:], self.view.masks[:] = old
        self.restart(self._everyone if index is None else index)
        self.started = True

    def restart(self, index: Numbers) -> None:
        """Start these fights afresh within the current view."""
        seats, records = self.arena.seats, self.arena.fights.records
        for _ in range(MAX_FALSE_STARTS):
            if not len(index):
                return
            # A multiplicative hash, so that the seed also fixes the side and the opponent.
            lots = (
                seats["stream"][index].view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
            ) >> np.uint64(40)
            self._seated[index] = self._lots_below.searchsorted(lots, "right")
            seats["players"][index] = self._seatings[self._seated[index]]
            self.arena.advance(index, np.full(len(index), NEW_FIGHT), self.view)
            if self.rewards.per_round:
                self._rounds[index] = records["round_number"][index]
            index = index[seats["winner"][index] != int(Winner.NONE)]
        raise InputError("this encounter keeps ending before the learner's first choice.")

    def step(self, actions: ArrayLike, idle: Flags | None = None) -> Outcome:
        """Play every fight that is not `idle`. None of those may be over."""
        if not self.started:
            raise InputError("call reset() before step().")
        chosen = np.maximum(np.asarray(actions, np.int64).reshape(self.size), -1)
        index = self._everyone if idle is None else np.flatnonzero(~idle)
        if self.strict:
            self._refuse_illegal(index, chosen[index])
        seats, records = self.arena.seats, self.arena.fights.records
        seats["illegal"], seats["luck"] = False, 0
        self.view = self._new_view()
        self.arena.advance(index, chosen[index], self.view)
        if idle is not None:
            self.restart(np.flatnonzero(idle))

        winners, sides = seats["winner"], self.sides
        rewards = self._payoff[sides, winners] - np.where(
            sides, seats["toll"][:, 1], seats["toll"][:, 0]
        )
        if self.rewards.per_wear:
            rewards += self.rewards.per_wear * seats["wear"][self._everyone, sides]
        if self.rewards.per_round:
            before, self._rounds = self._rounds, records["round_number"].astype(np.int64)
            begun = (self._rounds - before) * (self._rounds + before + 1) / 2
            rewards += self.rewards.per_round * begun
        if self.rewards.less_luck:
            luck = seats["luck"] if idle is None else seats["luck"] * ~idle
            rewards -= self.rewards.less_luck * luck * (1 - 2 * sides)
        won = winners == sides + int(Winner.PARTY)
        return Outcome(rewards, winners != int(Winner.NONE), seats["illegal"].copy(), won)

    def _new_view(self) -> View:
        features: Any = np.empty((self.size, *self.observation_space.shape), np.float32)
        return View(features, np.empty((self.size, self.action_space.n), np.int8))

    def _refuse_illegal(self, index: Numbers, actions: Numbers) -> None:
        within = np.clip(actions, 0, self.action_space.n - 1)
        wrong = (within != actions) | (self.view.masks[index, within] == 0)
        if wrong.any():
            raise InputError(f"action {actions[wrong][0]} is not legal now.")
