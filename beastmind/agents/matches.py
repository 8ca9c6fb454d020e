"""Playing two agents against each other, with every fight fought from both sides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from beastmind.agents.arena import NEW_FIGHT, Arena
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Numbers, Recipe, Suite, Winner
from beastmind.rules.fights import recipe_for, streams
from beastmind.rules.ruleset import Encounter, Ruleset

BATCH = 512
JUDGING = 1  # keeps these seeds apart from every environment's, and so from training
Z_95 = 1.959964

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


def fight_out(arena: Arena, party: int, foes: int, dice: Numbers) -> Numbers:
    """The winner of one fight for each stream."""
    index = np.arange(len(dice))
    arena.seats["players"], arena.seats["stream"][index] = (party, foes), dice
    arena.advance(index, np.full(len(dice), NEW_FIGHT))
    return arena.fights[index].column("winner")


def play_match(
    a: Policy,
    b: Policy,
    sources: Sequence[Source],
    fights: int,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
) -> Match:
    """Share the fights among the sources. An odd number is rounded up, to seat both evenly."""
    pairs = (fights + 1) // 2
    by_wins, standoffs = np.zeros(3, np.int64), 0  # how many pairs `a` won 0, 1 and 2 of
    for number, (encounter, recipe) in enumerate(sources):
        share = len(range(number, pairs, len(sources)))
        arena = Arena(encounter, recipe, min(share, BATCH))
        first, second = arena.player(a), arena.player(b)
        for done in range(0, share, BATCH):
            dice = streams(seed, min(BATCH, share - done), JUDGING, number, done)
            as_party, as_foes = (
                fight_out(arena, first, second, dice),
                fight_out(arena, second, first, dice),
            )
            wins = (as_party == Winner.PARTY).astype(int) + (as_foes == Winner.FOES)
            by_wins += np.bincount(wins, minlength=3)
            standoffs += int(
                np.sum(as_party == Winner.STANDOFF) + np.sum(as_foes == Winner.STANDOFF)
            )
            if progress:
                progress(2 * len(dice))
    total, won = 2 * pairs, int(by_wins @ [0, 1, 2])
    share_won = won / total
    # The two fights of a pair share an encounter. If that makes them agree, they count for less.
    spread = float(by_wins @ (np.array([0, 0.5, 1]) - share_won) ** 2) / pairs
    trials = min(total, pairs * share_won * (1 - share_won) / spread) if spread else total
    lost = total - won - standoffs
    return Match(total, share_won, lost / total, standoffs / total, wilson(share_won, trials))
