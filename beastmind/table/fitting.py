"""Building an encounter of a given tier for a party, by simulation."""

import random
from pathlib import Path
from typing import Any, NamedTuple

from beastmind.agents.batches import Progress
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.errors import InputError
from beastmind.rules.encounters import party_list
from beastmind.rules.files import Document
from beastmind.rules.refereeing import referee
from beastmind.rules.ruleset import Ruleset
from beastmind.rules.words import percent
from beastmind.table.forecast import Forecast, band_of, forecast

SHAPES = 10  # line-ups to try. For a small party, half of them step right over a tier
HALVINGS = 7
PROBE, PROOF = 256, 1536  # fights
MOST_FIGHTS = SHAPES * (HALVINGS * PROBE + 2 * PROOF)


class Fitted(NamedTuple):
    data: dict[str, Any]  # less `system` and `party`
    forecast: Forecast


def fit_encounter(
    rules: Ruleset, party_file: Path, tier: str, seed: int, progress: Progress | None = None
) -> Fitted:
    """Its whole interval, on seeds that the search never used, lies in the tier's band."""
    judge, agent = referee(rules.name), load_agent(DEFAULT_LEVEL, rules)
    source, under = party_list(Document({"party": str(party_file)}))
    party = source.validate(judge.party_type, under)
    low, high = band_of(tier)
    aim, seeds, tried = (low + high) / 2, random.Random(seed), []

    def measure(data: dict[str, Any], fights: int) -> Forecast:
        encounter = rules.read(Document(data | {"party": str(party_file)}))
        return forecast(encounter, agent, agent, fights, seeds.getrandbits(32), progress)

    for _ in range(SHAPES):
        shape, weak, strong, proofs = seeds.getrandbits(32), 0.0, 1.0, 0
        for _ in range(HALVINGS):
            strength = (weak + strong) / 2
            data = judge.draft(party, tier, random.Random(shape), strength)
            result = measure(data, PROBE)
            promising = abs(result.wins - aim) <= (high - low) / 3 or aim < result.wins <= high == 1
            if promising and proofs < 2:
                result, proofs = measure(data, PROOF), proofs + 1
                if low <= result.interval[0] and result.interval[1] <= high:
                    return Fitted(data, result)
            tried.append(result.wins)
            weak, strong = (strength, strong) if result.wins > aim else (weak, strength)
    nearest = percent(min(tried, key=lambda wins: abs(wins - aim)))
    raise InputError(
        f"cannot build a {tier} encounter for this party: it should win {low:.0%} to {high:.0%},"
        f" and the nearest was {nearest}. Try another --seed or tier."
    )
