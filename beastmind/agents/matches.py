"""Playing agents against each other, with every fight fought from both sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from beastmind.agents.arena import NEW_FIGHT, Arena
from beastmind.agents.batches import JUDGING, Batch, Progress, Source, Venue, deal, is_slow
from beastmind.agents.workers import Threads, Workers
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Numbers, Suite, Winner
from beastmind.rules.fights import recipe_for
from beastmind.rules.ruleset import Encounter, Ruleset

Z_95 = 1.959964
GROUPS = 256


def standard_suite(rules: Ruleset, sizes: Sequence[int] = ()) -> list[Source]:
    """A source for each size of team: by default, each of the suite's own."""
    smallest, largest = rules.team_sizes
    sizes = sizes or range(smallest, largest + 1)
    return [(rules.empty(), recipe_for(Suite.STANDARD, size, size)) for size in sizes]


def as_written(encounters: Sequence[Encounter]) -> list[Source]:
    return [(encounter, recipe_for(Suite.FIXED)) for encounter in encounters]


def wilson(share: float, trials: float) -> tuple[float, float]:
    """The 95% score interval."""
    pull = Z_95**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    half = Z_95 * sqrt(share * (1 - share) / trials + pull / (4 * trials)) / (1 + pull)
    return middle - half if share > 0 else 0.0, middle + half if share < 1 else 1.0


@dataclass(frozen=True)
class Match:
    fights: int
    a_wins: float
    b_wins: float
    standoffs: float
    interval: tuple[float, float]  # of `a_wins`

    @classmethod
    def of(cls, pairs: Numbers) -> "Match":
        """From how many pairs of fights had each number of wins for `a`, and for `b`."""
        count, by_wins = int(pairs.sum()), pairs.sum(axis=1)
        total, won, lost = 2 * count, int(by_wins @ [0, 1, 2]), int(pairs.sum(axis=0) @ [0, 1, 2])
        share = won / total
        # A pair's two fights share an encounter. If that makes them agree, they count for less.
        spread = float(by_wins @ (np.array([0, 0.5, 1]) - share) ** 2) / count
        trials = min(total, count * share * (1 - share) / spread) if spread else total
        if won in (0, total):  # every pair agrees
            trials = count
        return cls(total, share, lost / total, (total - won - lost) / total, wilson(share, trials))


class Pairing(NamedTuple):
    a: int  # a place in the list of policies
    b: int
    fights: int  # an odd number is rounded up, to seat both evenly


class Tally:
    """The counts of one match, which take the same room however long it is."""

    def __init__(self, sources: int) -> None:
        self.pairs = np.zeros((sources, 3, 3), np.int64)  # by source, `a`'s wins and `b`'s
        # Wins, losses and stand-offs. An encounter falls in the same group in every match.
        self.groups = np.zeros((GROUPS, 3), np.int64)

    def add(self, source: int, start: int, winners: Numbers) -> None:
        won = (winners == [Winner.PARTY, Winner.FOES]).sum(axis=1)
        lost = (winners == [Winner.FOES, Winner.PARTY]).sum(axis=1)
        np.add.at(self.pairs[source], (won, lost), 1)
        numbers = (start + np.arange(len(winners))) * len(self.pairs) + source
        np.add.at(self.groups, numbers % GROUPS, np.stack([won, lost, 2 - won - lost], axis=1))

    @property
    def match(self) -> Match:
        return Match.of(self.pairs.sum(axis=0))

    @property
    def by_source(self) -> dict[int, Match]:
        """A very short match does not reach every source."""
        return {source: Match.of(pairs) for source, pairs in enumerate(self.pairs) if pairs.any()}


def fight_out(arena: Arena, seatings: Sequence[tuple[Policy, Policy]], dice: Numbers) -> Numbers:
    """The winner of one fight for each stream, with each party and foes in turn."""
    index = np.arange(len(dice))
    for at, seating in enumerate(seatings):
        arena.seats["players"][at :: len(seatings)] = [arena.player(one) for one in seating]
    arena.seats["stream"][index] = dice
    arena.advance(index, np.full(len(dice), NEW_FIGHT))
    return arena.fights[index].column("winner")


def _both_ways(arena: Arena, a: Policy, b: Policy, dice: Numbers) -> Numbers:
    """Each stream comes twice running. A network is faster with both fights in one batch."""
    return fight_out(arena, [(a, b), (b, a)], dice).reshape(-1, 2)


def play_matches(
    policies: Sequence[Policy],
    pairings: Sequence[Pairing],
    sources: Sequence[Source],
    seed: int,
    workers: Workers,
    progress: Progress | None = None,
) -> list[Tally]:
    """Each match's fights are shared among the sources, and all meet the same encounters."""

    def batches() -> Iterator[Batch]:
        for match, (a, b, fights) in enumerate(pairings):
            slow = is_slow(policies[a]) or is_slow(policies[b])
            for source in range(len(sources)):
                share = len(range(source, (fights + 1) // 2, len(sources)))
                for start, dice in deal(share, slow, seed, JUDGING, source):
                    yield Batch((a, b), source, start, dice.repeat(2), match)

    tallies = [Tally(len(sources)) for _ in pairings]
    for batch, winners in workers.map(Venue(_both_ways, policies, sources), batches()):
        tallies[batch.match].add(batch.source, batch.start, winners)
        if progress:
            progress(winners.size)
    return tallies


def play_match(
    a: Policy,
    b: Policy,
    sources: Sequence[Source],
    fights: int,
    seed: int = 0,
    progress: Progress | None = None,
) -> Match:
    """One match, on this machine."""
    with Threads() as workers:
        pairing = Pairing(0, 1, fights)
        return play_matches([a, b], [pairing], sources, seed, workers, progress)[0].match
