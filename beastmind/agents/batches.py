"""Cutting many fights into batches, which any worker plays alike."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from beastmind.agents.arena import Arena
from beastmind.agents.workers import LINE
from beastmind.policies.scripts import Policy, Scripted
from beastmind.rules.core import Numbers, Recipe
from beastmind.rules.fights import Fights, streams
from beastmind.rules.ruleset import Encounter

LEAST_IN_A_BATCH, MOST_IN_A_BATCH = 128, 512
JUDGING, FORECASTING = 1, 2  # keep these seeds apart from the environments', and so from training

T = TypeVar("T")
Source = tuple[Encounter, Recipe]
Progress = Callable[[int], object]  # is told of each further number of fights played


def is_slow(policy: Policy) -> bool:
    """One that takes a noticeable time over each decision says so, with `slow = True`."""
    return getattr(policy, "slow", False)


def deal(count: int, slow: bool, seed: int, *purpose: int) -> Iterator[tuple[int, Numbers]]:
    """`count` dice streams in batches, each with the number of its first. No worker has a say."""
    size = min(MOST_IN_A_BATCH, max(LEAST_IN_A_BATCH, count // 8))
    piece = 1 if slow else min(size, (count + 1) // 2)  # even a few fights keep two cores busy
    for start in range(0, count, size):
        dice = streams(seed, min(size, count - start), *purpose, start)
        for at in range(0, len(dice), piece):
            yield start + at, dice[at : at + piece]


class Batch(NamedTuple):
    players: tuple[int, int]  # by their places in the Venue
    source: int  # likewise
    start: int
    dice: Numbers
    match: int = 0


@dataclass(frozen=True)
class _Stoppable:
    policy: Policy

    def choose(self, fights: Fights) -> Numbers:
        if LINE.get().stopping():
            raise CancelledError
        return self.policy.choose(fights)


class Venue(Generic[T]):
    """The job of playing a Batch. It holds all that a worker on another machine needs."""

    def __init__(
        self,
        play: Callable[[Arena, Policy, Policy, Numbers], T],
        policies: Sequence[Policy],
        sources: Sequence[Source],
    ) -> None:
        self._play, self._own = play, threading.local()
        self._policies = [p if isinstance(p, Scripted) else _Stoppable(p) for p in policies]
        self._sources = [Arena(*source, 0) for source in sources]  # an Arena can be pickled

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_own": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _own=threading.local())

    def __call__(self, batch: Batch) -> T:
        own, source = self._own, self._sources[batch.source]
        if getattr(own, "source", None) is not source or len(own.arena.seats) < len(batch.dice):
            own.source, own.arena = source, Arena(source.encounter, source.recipe, len(batch.dice))
        first, second = (self._policies[player] for player in batch.players)
        return self._play(own.arena, first, second, batch.dice)
