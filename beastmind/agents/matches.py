"""Playing two agents against each other, with every fight fought from both sides."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from math import sqrt
from typing import TypeVar

import numpy as np

from beastmind.agents.arena import NEW_FIGHT, Arena
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Numbers, Recipe, Suite, Winner
from beastmind.rules.fights import recipe_for, streams
from beastmind.rules.ruleset import Encounter, Ruleset

LEAST_IN_A_BATCH, MOST_IN_A_BATCH = 128, 512
JUDGING, FORECASTING = 1, 2  # keep these seeds apart from the environments', and so from training
Z_95 = 1.959964

T = TypeVar("T")
Source = tuple[Encounter, Recipe]


def standard_suite(rules: Ruleset) -> list[Source]:
    smallest, largest = rules.team_sizes
    sizes = range(smallest, largest + 1)
    return [(rules.empty(), recipe_for(Suite.STANDARD, size, size)) for size in sizes]


def as_written(encounters: Sequence[Encounter]) -> list[Source]:
    return [(encounter, recipe_for(Suite.FIXED)) for encounter in encounters]


def wilson(share: float, trials: float) -> tuple[float, float]:
    """The 95% score interval."""
    pull = Z_95**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    half = Z_95 * sqrt(share * (1 - share) / trials + pull / (4 * trials)) / (1 + pull)
    return max(0.0, middle - half), min(1.0, middle + half)


@dataclass(frozen=True)
class Match:
    fights: int
    a_wins: float
    b_wins: float
    standoffs: float
    interval: tuple[float, float]  # of `a_wins`


def fight_out(arena: Arena, party: Policy, foes: Policy, dice: Numbers) -> Numbers:
    """The winner of one fight for each stream."""
    index = np.arange(len(dice))
    arena.seats["players"] = arena.player(party), arena.player(foes)
    arena.seats["stream"][index] = dice
    arena.advance(index, np.full(len(dice), NEW_FIGHT))
    return arena.fights[index].column("winner")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_batches(
    play: Callable[[Arena, Numbers], T], source: Source, count: int, seed: int, *purpose: int
) -> Iterator[T]:
    """Hand `count` dice streams to `play`, a batch at a time, on a thread for each core.

    The batches are the same however many threads there are, and so are the results.
    """
    size, own = min(MOST_IN_A_BATCH, max(LEAST_IN_A_BATCH, count // 8)), threading.local()

    def batch(start: int) -> T:
        if not hasattr(own, "arena"):
            own.arena = Arena(*source, min(size, count))
        return play(own.arena, streams(seed, min(size, count - start), *purpose, start))

    with ThreadPoolExecutor(cores()) as threads:
        under_way: deque[Future[T]] = deque()
        for start in range(0, count, size):
            under_way.append(threads.submit(batch, start))
            if len(under_way) > cores():
                yield under_way.popleft().result()
        yield from (future.result() for future in under_way)


def play_match(
    a: Policy,
    b: Policy,
    sources: Sequence[Source],
    fights: int,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
) -> Match:
    """Share the fights among the sources. An odd number is rounded up, to seat both evenly."""

    def both_ways(arena: Arena, dice: Numbers) -> Numbers:
        return np.stack([fight_out(arena, a, b, dice), fight_out(arena, b, a, dice)], axis=1)

    pairs = (fights + 1) // 2
    by_wins, standoffs = np.zeros(3, np.int64), 0  # how many pairs `a` won 0, 1 and 2 of
    for number, source in enumerate(sources):
        share = len(range(number, pairs, len(sources)))
        for winners in in_batches(both_ways, source, share, seed, JUDGING, number):
            by_wins += np.bincount(
                (winners == [Winner.PARTY, Winner.FOES]).sum(axis=1), minlength=3
            )
            standoffs += int(np.sum(winners == Winner.STANDOFF))
            if progress:
                progress(winners.size)
    total, won = 2 * pairs, int(by_wins @ [0, 1, 2])
    share_won = won / total
    # The two fights of a pair share an encounter. If that makes them agree, they count for less.
    spread = float(by_wins @ (np.array([0, 0.5, 1]) - share_won) ** 2) / pairs
    trials = min(total, pairs * share_won * (1 - share_won) / spread) if spread else total
    lost = total - won - standoffs
    return Match(total, share_won, lost / total, standoffs / total, wilson(share_won, trials))
