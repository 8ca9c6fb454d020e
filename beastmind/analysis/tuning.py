"""Tunes the foes of a new encounter until a party wins as often as its tier asks."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from beastmind.agents.chunks import Progress
from beastmind.agents.matches import wilson
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.analysis.simulation import FightStats, band_of, simulate
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.fitting import Draft, Trial, fit
from beastmind.rules.game import Game
from beastmind.rules.party_files import party_in
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import percent

SHAPES = 10  # line-ups to try. For a small party, about half of them cannot land in the tier
HALVINGS, MAX_CONFIRMATIONS = 7, 2  # for each line-up
PROBE, CONFIRMATION = (64, 64, 128), (512, 512, 512)  # fights in each stage of a test

Interval = tuple[float, float]


class Fitted(NamedTuple):
    data: Draft
    stats: FightStats


def _within(inner: Interval, outer: Interval) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _disjoint(one: Interval, other: Interval) -> bool:
    return one[1] < other[0] or other[1] < one[0]


def _is_settled(band: Interval, so_far: FightStats) -> bool:
    """Repeated testing inflates the error rate, so stopping early needs a 99.9% interval."""
    wide = wilson(so_far.wins, so_far.fights / 3)
    return _within(wide, band) or _disjoint(so_far.interval, band)


def fit_encounter(
    rules: Game, party_file: Path, tier: str, seed: int, progress: Progress | None = None
) -> Fitted:
    """Find an encounter whose whole interval, on fresh seeds, lies in the tier's band."""
    game_referee, agent = referee(rules.name), load_agent(DEFAULT_LEVEL, rules)
    source, under = party_in(party_file)
    party = source.validate(game_referee.party_type, under)
    if sum(member.count for member in party) >= MAX_COMBATANTS:
        source.fail(under, f"a fight holds at most {MAX_COMBATANTS} combatants, foes included.")
    low, high = band = band_of(tier)
    aim, seeds = (low + high) / 2, random.Random(seed)
    promising = aim - (high - low) / 3, 1.0 if high == 1 else aim + (high - low) / 3
    results, confirmations = list[FightStats](), Counter[int]()

    def measure(
        draft: Draft, stages: Sequence[int], settled: Callable[[FightStats], bool]
    ) -> float:
        encounter, total = rules.read(Document(draft | {"party": str(party_file)})), FightStats()
        for fights in stages:
            total.add(simulate(encounter, agent, agent, fights, seeds.getrandbits(32), progress))
            if settled(total):
                break
        results.append(total)
        return total.wins

    def try_out(draft: Draft, shape: int) -> Trial:
        wins = measure(draft, PROBE, lambda so_far: _disjoint(so_far.interval, promising))
        if not _within((wins, wins), promising) or confirmations[shape] == MAX_CONFIRMATIONS:
            return Trial(draft, wins, fits=False)
        confirmations[shape] += 1
        wins = measure(draft, CONFIRMATION, partial(_is_settled, band))
        confirmed = results[-1]
        return Trial(draft, wins, fits=confirmed.tier == tier and _within(confirmed.interval, band))

    shapes = (seeds.getrandbits(32) for _ in range(SHAPES))
    found = fit(game_referee, party, tier, aim, shapes=shapes, halvings=HALVINGS, try_out=try_out)
    if found.fits:
        return Fitted(found.draft, results[-1])
    raise InputError(
        f"cannot build a {tier} encounter for this party: it should win {low:.0%} to {high:.0%},"
        f" and the nearest was {percent(found.wins)}. Try another --seed or tier."
    )
