"""Building an encounter of a given tier for a party, by simulation."""

import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from beastmind.agents.batches import Progress
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.errors import InputError
from beastmind.rules.encounters import party_list
from beastmind.rules.files import Document
from beastmind.rules.fitting import Draft, Trial, fit
from beastmind.rules.refereeing import referee
from beastmind.rules.ruleset import Ruleset
from beastmind.rules.words import percent
from beastmind.table.forecast import Forecast, band_of, forecast

SHAPES = 10  # line-ups to try. For a small party, half of them step right over a tier
HALVINGS, MOST_PROOFS = 7, 2  # for each
PROBE, PROOF = 256, 1536  # fights
MOST_FIGHTS = SHAPES * (HALVINGS * PROBE + MOST_PROOFS * PROOF)


class Fitted(NamedTuple):
    data: Draft
    forecast: Forecast


def fit_encounter(
    rules: Ruleset, party_file: Path, tier: str, seed: int, progress: Progress | None = None
) -> Fitted:
    """Its whole interval, on seeds that the search never used, lies in the tier's band."""
    judge, agent = referee(rules.name), load_agent(DEFAULT_LEVEL, rules)
    source, under = party_list(Document({"party": str(party_file)}))
    party = source.validate(judge.party_type, under)
    low, high = band_of(tier)
    aim, seeds = (low + high) / 2, random.Random(seed)
    results, proofs = list[Forecast](), Counter[int]()

    def measure(draft: Draft, fights: int) -> float:
        encounter = rules.read(Document(draft | {"party": str(party_file)}))
        results.append(forecast(encounter, agent, agent, fights, seeds.getrandbits(32), progress))
        return results[-1].wins

    def try_out(draft: Draft, shape: int) -> Trial:
        wins = measure(draft, PROBE)
        promising = abs(wins - aim) <= (high - low) / 3 or aim < wins <= high == 1
        if not promising or proofs[shape] == MOST_PROOFS:
            return Trial(draft, wins, fits=False)
        proofs[shape] += 1
        wins = measure(draft, PROOF)
        least, most = results[-1].interval
        return Trial(draft, wins, fits=low <= least and most <= high)

    shapes = (seeds.getrandbits(32) for _ in range(SHAPES))
    found = fit(judge, party, tier, aim, shapes=shapes, halvings=HALVINGS, try_out=try_out)
    if found.fits:
        return Fitted(found.draft, results[-1])
    raise InputError(
        f"cannot build a {tier} encounter for this party: it should win {low:.0%} to {high:.0%},"
        f" and the nearest was {percent(found.wins)}. Try another --seed or tier."
    )
