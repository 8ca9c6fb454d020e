"""Matches between agents. Each encounter is fought as a pair: once from each side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from beastmind.agents.arena import NEW_FIGHT, Arena
from beastmind.agents.chunks import (
    EVALUATION_SEEDS,
    Chunk,
    MatchContext,
    Progress,
    Scenario,
    is_slow,
    split_into_chunks,
)
from beastmind.agents.workers import Threads, Workers
from beastmind.policies.scripts import Policy
from beastmind.policies.table_suite import PARTY_SIZES
from beastmind.rules.core import MAX_COMBATANTS, FightKind, Numbers, Side, Suite, Winner
from beastmind.rules.fights import recipe_for
from beastmind.rules.game import Encounter, Game

Z_95 = 1.959964
GROUPS = 256  # of encounters, for the ratings' clustered standard errors
PRIOR_PAIRS = 2  # added at the worst variance, since a short match may show none by chance
TABLE_KINDS = [kind for kind in FightKind if FightKind.BAND <= kind <= FightKind.OBJECTIVE]


def standard_suite(rules: Game, sizes: Sequence[int] = ()) -> list[Scenario]:
    """A scenario for each team size. By default, these are all the sizes of the game's suite."""
    smallest, largest = rules.team_sizes
    sizes = sizes or range(smallest, largest + 1)
    return [Scenario(rules.empty(), recipe_for(Suite.STANDARD, size, size)) for size in sizes]


def table_suite(
    rules: Game, kinds: Sequence[FightKind] = TABLE_KINDS, party: tuple[int, int] = PARTY_SIZES
) -> list[Scenario]:
    """A scenario for each kind of fight."""
    return [Scenario(rules.empty(), recipe_for(Suite.TABLE, *party, kind)) for kind in kinds]


def fixed_scenarios(encounters: Sequence[Encounter]) -> list[Scenario]:
    return [Scenario(encounter, recipe_for(Suite.FIXED)) for encounter in encounters]


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% score interval."""
    pull = Z_95**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    half = Z_95 * sqrt(share * (1 - share) / trials + pull / (4 * trials)) / (1 + pull)
    return middle - half if share > 0 else 0.0, middle + half if share < 1 else 1.0


def _effective_sample_size(by_wins: Numbers, share: float) -> float:
    """How many independent fights would give the variance that the pairs show.

    `by_wins[scenario, i]` counts the pairs with i wins. Each scenario has a fixed number of pairs,
    so the variance between scenarios does not count.
    """
    scores, counts = np.array([0, 0.5, 1]), by_wins.sum(axis=1)
    pairs = int(counts.sum())
    worst = share * (1 - share)  # a pair's variance if its two fights always agree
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
        """`pairs[scenario, i, j]` counts the pairs in which `a` won i fights and `b` won j.

        A pair's two fights are correlated, so Wilson's interval uses the effective sample size.
        """
        pairs = pairs.reshape(-1, 3, 3)
        by_wins, by_losses = pairs.sum(axis=2), pairs.sum(axis=(0, 1))
        total = 2 * int(pairs.sum())
        won, lost = int(by_wins.sum(axis=0) @ [0, 1, 2]), int(by_losses @ [0, 1, 2])
        share = won / total
        trials = _effective_sample_size(by_wins[by_wins.any(axis=1)], share)
        return cls(total, share, lost / total, (total - won - lost) / total, wilson(share, trials))


class Pairing(NamedTuple):
    a: int  # an index into the list of policies
    b: int
    fights: int  # an odd number is rounded up, to seat both evenly


class MatchCounts:
    """The running counts of one match. Their size does not grow with the number of fights."""

    def __init__(self, scenarios: int) -> None:
        self.pairs = np.zeros((scenarios, 3, 3), np.int64)  # see `Match.of`
        self.by_party_size = np.zeros((MAX_COMBATANTS, 3, 3), np.int64)  # as `pairs`
        # Wins, losses and stand-offs for clustered standard errors. An encounter is in the same
        # group in every match.
        self.groups = np.zeros((scenarios, max(2, GROUPS // scenarios), 3), np.int64)

    def add(self, scenario: int, start: int, winners: Numbers, sizes: Numbers) -> None:
        won = (winners == [Winner.PARTY, Winner.FOES]).sum(axis=1)
        lost = (winners == [Winner.FOES, Winner.PARTY]).sum(axis=1)
        np.add.at(self.pairs[scenario], (won, lost), 1)
        np.add.at(self.by_party_size, (sizes, won, lost), 1)
        groups = (start + np.arange(len(winners))) % self.groups.shape[1]
        np.add.at(self.groups[scenario], groups, np.stack([won, lost, 2 - won - lost], axis=1))

    @property
    def match(self) -> Match:
        return Match.of(self.pairs)

    @property
    def by_scenario(self) -> dict[int, Match]:
        """A very short match does not reach every scenario."""
        return _matches_in(self.pairs)

    @property
    def by_team_size(self) -> dict[int, Match]:
        return _matches_in(self.by_party_size)


def _matches_in(parts: Numbers) -> dict[int, Match]:
    return {part: Match.of(pairs) for part, pairs in enumerate(parts) if pairs.any()}


def play_fights(arena: Arena, seatings: Sequence[tuple[Policy, Policy]], dice: Numbers) -> Numbers:
    """Play one fight for each dice stream, and return the winners.

    The fights cycle through `seatings`, each of which is the party's policy and the foes'.
    """
    index = np.arange(len(dice))
    for at, seating in enumerate(seatings):
        arena.seats["players"][at :: len(seatings)] = [arena.player(one) for one in seating]
    arena.seats["stream"][index] = dice
    arena.advance(index, np.full(len(dice), NEW_FIGHT))
    return arena.fights[index].column("winner")


def _both_ways(arena: Arena, a: Policy, b: Policy, dice: Numbers) -> tuple[Numbers, Numbers]:
    """Each pair's winners, and its party's size.

    `dice` lists each stream twice, since a network is faster with both fights in one batch.
    """
    winners = play_fights(arena, [(a, b), (b, a)], dice).reshape(-1, 2)
    played = arena.fights.records[: len(dice) : 2]
    cast = played["combatants"]
    is_there = np.arange(MAX_COMBATANTS) < played["count"][:, None]
    return winners, (is_there & (cast["side"] == Side.PARTY) & ~cast["guest"]).sum(axis=1)


def play_matches(
    policies: Sequence[Policy],
    pairings: Sequence[Pairing],
    scenarios: Sequence[Scenario],
    seed: int,
    workers: Workers,
    progress: Progress | None = None,
) -> list[MatchCounts]:
    """Play each pairing, evenly over the scenarios. Every match gets the same encounters."""

    def chunks() -> Iterator[Chunk]:
        for match, (a, b, fights) in enumerate(pairings):
            slow = is_slow(policies[a]) or is_slow(policies[b])
            for scenario in range(len(scenarios)):
                share = len(range(scenario, (fights + 1) // 2, len(scenarios)))
                for start, dice in split_into_chunks(share, slow, seed, EVALUATION_SEEDS, scenario):
                    yield Chunk((a, b), scenario, start, dice.repeat(2), match)

    all_counts = [MatchCounts(len(scenarios)) for _ in pairings]
    context = MatchContext(_both_ways, policies, scenarios)
    for chunk, (winners, sizes) in workers.map(context, chunks()):
        all_counts[chunk.match].add(chunk.scenario, chunk.start, winners, sizes)
        if progress:
            progress(winners.size)
    return all_counts


def play_match(
    a: Policy,
    b: Policy,
    scenarios: Sequence[Scenario],
    fights: int,
    seed: int = 0,
    progress: Progress | None = None,
) -> Match:
    """Play one match on this machine's threads."""
    with Threads() as workers:
        pairing = Pairing(0, 1, fights)
        return play_matches([a, b], [pairing], scenarios, seed, workers, progress)[0].match
