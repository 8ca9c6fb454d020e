"""Building an encounter of a given tier for a party, by simulation."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from beastmind.agents.chunks import Progress
from beastmind.agents.matches import wilson
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.analysis.forecast import Forecast, band_of, forecast
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.encounters import party_in
from beastmind.rules.fitting import Draft, Trial, fit
from beastmind.rules.ruleset import Game
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import percent

SHAPES = 10  # line-ups to try. For a small party, half of them step right over a tier
HALVINGS, MOST_PROOFS = 7, 2  # for each
PROBE, PROOF = (64, 64, 128), (512, 512, 512)  # fights, in stages until the case is clear

Span = tuple[float, float]


class Fitted(NamedTuple):
    data: Draft
    forecast: Forecast


def _within(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _apart(one: Span, other: Span) -> bool:
    return one[1] < other[0] or other[1] < one[0]


def _beyond_doubt(band: Span, so_far: Forecast) -> bool:
    """Each look is another chance to be misled, so an early one takes a 99.9% interval."""
    wide = wilson(so_far.wins, so_far.fights / 3)
    return _within(wide, band) or _apart(so_far.interval, band)


def fit_encounter(
    rules: Game, party_file: Path, tier: str, seed: int, progress: Progress | None = None
) -> Fitted:
    """Its whole interval, on seeds that the search never used, lies in the tier's band."""
    judge, agent = referee(rules.name), load_agent(DEFAULT_LEVEL, rules)
    source, under = party_in(party_file)
    party = source.validate(judge.party_type, under)
    if sum(member.count for member in party) >= MAX_COMBATANTS:
        source.fail(under, f"a fight holds at most {MAX_COMBATANTS} combatants, foes included.")
    low, high = band = band_of(tier)
    aim, seeds = (low + high) / 2, random.Random(seed)
    promising = aim - (high - low) / 3, 1.0 if high == 1 else aim + (high - low) / 3
    results, proofs = list[Forecast](), Counter[int]()

    def measure(draft: Draft, stages: Sequence[int], settled: Callable[[Forecast], bool]) -> float:
        encounter, total = rules.read(Document(draft | {"party": str(party_file)})), Forecast()
        for fights in stages:
            total.add(forecast(encounter, agent, agent, fights, seeds.getrandbits(32), progress))
            if settled(total):
                break
        results.append(total)
        return total.wins

    def try_out(draft: Draft, shape: int) -> Trial:
        wins = measure(draft, PROBE, lambda so_far: _apart(so_far.interval, promising))
        if not _within((wins, wins), promising) or proofs[shape] == MOST_PROOFS:
            return Trial(draft, wins, fits=False)
        proofs[shape] += 1
        wins = measure(draft, PROOF, partial(_beyond_doubt, band))
        proof = results[-1]
        return Trial(draft, wins, fits=proof.tier == tier and _within(proof.interval, band))

    shapes = (seeds.getrandbits(32) for _ in range(SHAPES))
    found = fit(judge, party, tier, aim, shapes=shapes, halvings=HALVINGS, try_out=try_out)
    if found.fits:
        return Fitted(found.draft, results[-1])
    raise InputError(
        f"cannot build a {tier} encounter for this party: it should win {low:.0%} to {high:.0%},"
        f" and the nearest was {percent(found.wins)}. Try another --seed or tier."
    )
