"""Splits many fights into chunks, whose results do not depend on which worker plays them."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from beastmind.agents.arena import Arena
from beastmind.agents.workers import CHANNEL
from beastmind.policies.layouts import in_any_layout
from beastmind.policies.scripts import Policy, Scripted
from beastmind.rules.core import Numbers, Recipe
from beastmind.rules.fights import Fights, streams
from beastmind.rules.game import Encounter

MIN_CHUNK, MAX_CHUNK = 128, 512
# These keep the dice streams apart from the environments', so that training never sees them.
EVALUATION_SEEDS, FORECAST_SEEDS = 1, 2

T = TypeVar("T")
Progress = Callable[[int], object]  # is called with each further number of fights played


class Scenario(NamedTuple):
    """Where fights come from: a fixed encounter, or an empty one and a recipe to fill it."""

    encounter: Encounter
    recipe: Recipe


def is_slow(policy: Policy) -> bool:
    """A policy that takes a noticeable time over each decision sets `slow = True`."""
    return getattr(policy, "slow", False)


def split_into_chunks(
    count: int, slow: bool, seed: int, *purpose: int
) -> Iterator[tuple[int, Numbers]]:
    """Yield `count` dice streams in chunks, each with the number of its first fight."""
    size = min(MAX_CHUNK, max(MIN_CHUNK, count // 8))
    piece = 1 if slow else min(size, (count + 1) // 2)  # even a few fights keep two cores busy
    for start in range(0, count, size):
        dice = streams(seed, min(size, count - start), *purpose, start)
        for at in range(0, len(dice), piece):
            yield start + at, dice[at : at + piece]


class Chunk(NamedTuple):
    players: tuple[int, int]  # indices into the context's policies
    scenario: int  # an index into the context's scenarios
    start: int
    dice: Numbers
    match: int = 0


@dataclass(frozen=True)
class _Stoppable:
    policy: Policy
    layout_version = None

    def choose(self, fights: Fights) -> Numbers:
        if CHANNEL.get().stopping():
            raise CancelledError
        return in_any_layout(self.policy).choose(fights)


class _PerThread(threading.local):
    """Each thread reuses its own arena. A pickled copy starts empty."""

    template: Arena | None = None
    arena: Arena

    def __reduce__(self) -> tuple[type["_PerThread"], tuple[()]]:
        return _PerThread, ()


class MatchContext(Generic[T]):
    """A job that plays one Chunk. It holds all that a worker on another machine needs."""

    def __init__(
        self,
        play: Callable[[Arena, Policy, Policy, Numbers], T],
        policies: Sequence[Policy],
        scenarios: Sequence[Scenario],
    ) -> None:
        self._play, self._local = play, _PerThread()
        self._policies = [p if isinstance(p, Scripted) else _Stoppable(p) for p in policies]
        self._templates = [Arena(*scenario, 0) for scenario in scenarios]  # these can be pickled

    def __call__(self, chunk: Chunk) -> T:
        local, template = self._local, self._templates[chunk.scenario]
        if local.template is not template or len(local.arena.seats) < len(chunk.dice):
            local.template = template
            local.arena = Arena(template.encounter, template.recipe, len(chunk.dice))
        first, second = (self._policies[player] for player in chunk.players)
        return self._play(local.arena, first, second, chunk.dice)
