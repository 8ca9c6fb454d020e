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
from beastmind.rules.ruleset import Encounter, Game

Z_95 = 1.959964
GROUPS = 256
PRIOR_PAIRS = 2  # added at the worst variance, since a short match may show none by chance


def standard_suite(rules: Game, sizes: Sequence[int] = ()) -> list[Source]:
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


def _effective_trials(by_wins: Numbers, share: float) -> float:
    """How many independent fights would give the variance that the pairs show.

    Each source has a fixed number of pairs, so the variance between sources does not count.
    """
    scores, counts = np.array([0, 0.5, 1]), by_wins.sum(axis=1)
    pairs, worst = int(counts.sum()), share * (1 - share)  # if a pair's two fights always agree
    if not worst:
        return pairs
    means = by_wins @ scores / counts
    squares = float((by_wins * (scores - means[:, None]) ** 2).sum())
    variance = (squares + PRIOR_PAIRS * worst) / (pairs - len(counts) + PRIOR_PAIRS)
    return pairs * worst / min(variance, worst)


@dataclass(frozen=True)
class Match:
    fights: int
    a_wins: float
    b_wins: float
    standoffs: float
    interval: tuple[float, float]  # of `a_wins`

    @classmethod
    def of(cls, pairs: Numbers) -> "Match":
        """From how many pairs had each number of wins for `a`, and for `b`, in each source."""
        pairs = pairs.reshape(-1, 3, 3)
        by_wins, by_losses = pairs.sum(axis=2), pairs.sum(axis=(0, 1))
        total = 2 * int(pairs.sum())
        won, lost = int(by_wins.sum(axis=0) @ [0, 1, 2]), int(by_losses @ [0, 1, 2])
        share = won / total
        trials = _effective_trials(by_wins[by_wins.any(axis=1)], share)
        return cls(total, share, lost / total, (total - won - lost) / total, wilson(share, trials))


class Pairing(NamedTuple):
    a: int  # a place in the list of policies
    b: int
    fights: int  # an odd number is rounded up, to seat both evenly


class Tally:
    """The counts of one match, which take the same room however long it is."""

    def __init__(self, sources: int) -> None:
        self.pairs = np.zeros((sources, 3, 3), np.int64)  # by source, `a`'s wins and `b`'s
        # Wins, losses and stand-offs, by source. An encounter is in the same group in every match.
        self.groups = np.zeros((sources, max(2, GROUPS // sources), 3), np.int64)

    def add(self, source: int, start: int, winners: Numbers) -> None:
        won = (winners == [Winner.PARTY, Winner.FOES]).sum(axis=1)
        lost = (winners == [Winner.FOES, Winner.PARTY]).sum(axis=1)
        np.add.at(self.pairs[source], (won, lost), 1)
        groups = (start + np.arange(len(winners))) % self.groups.shape[1]
        np.add.at(self.groups[source], groups, np.stack([won, lost, 2 - won - lost], axis=1))

    @property
    def match(self) -> Match:
        return Match.of(self.pairs)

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
