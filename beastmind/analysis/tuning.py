"""Tunes the foes of a new encounter until a party wins as often as its tier asks."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from beastmind.agents.chunks import Progress
from beastmind.agents.matches import wilson
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.agents.workers import Workers
from beastmind.analysis.line_ups import LineUps, Wishes
from beastmind.analysis.simulation import FightStats, band_of, simulate
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.policies.scripts import Policy
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.fitting import Draft, Trial, fit
from beastmind.rules.game import Encounter, Game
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


def disjoint(one: Interval, other: Interval) -> bool:
    return one[1] < other[0] or other[1] < one[0]


@dataclass
class Trials:
    """Tests encounters against a tier, in stages, and always on dice that have not been used."""

    tier: str
    party: Policy
    foes: Policy
    seed: int
    progress: Progress | None = None
    workers: Workers | None = None
    least: int = 0  # fights in a confirmation that passes
    seeds: random.Random = field(init=False)

    def __post_init__(self) -> None:
        self.seeds = random.Random(self.seed)

    @property
    def band(self) -> Interval:
        return band_of(self.tier)

    def measure(
        self, encounter: Encounter, stages: Sequence[int], settled: Callable[[FightStats], bool]
    ) -> FightStats:
        total, players = FightStats(), (self.party, self.foes)
        for fights in stages:
            seed = self.seeds.getrandbits(32)
            total.add(simulate(encounter, *players, fights, seed, self.progress, self.workers))
            if settled(total):
                break
        return total

    def _is_settled(self, so_far: FightStats) -> bool:
        """Repeated testing inflates the error rate, so stopping early needs a 99.9% interval."""
        passes = so_far.fights >= self.least and _within(
            wilson(so_far.wins, so_far.fights / 3), self.band
        )
        return passes or disjoint(so_far.interval, self.band)

    def confirm(self, encounter: Encounter) -> FightStats:
        more = self.least - sum(CONFIRMATION)
        return self.measure(encounter, (*CONFIRMATION, *[more] * (more > 0)), self._is_settled)

    def fits(self, confirmed: FightStats) -> bool:
        return confirmed.tier == self.tier and _within(confirmed.interval, self.band)


def fit_encounter(
    rules: Game,
    party_file: Path,
    tier: str,
    seed: int,
    progress: Progress | None = None,
    wishes: Wishes | None = None,
) -> Fitted:
    """Find an encounter whose whole interval, on fresh seeds, lies in the tier's band."""
    game_referee, agent = referee(rules.name), load_agent(DEFAULT_LEVEL, rules)
    given: Draft = {"party": str(party_file)}
    if wishes and wishes.bestiary:
        rules.bestiary(None, wishes.bestiary)  # so that an error names it as it was typed
        given["bestiary"] = str(wishes.bestiary)
    source, under = party_in(party_file)
    party = rules.party_sheets(Document(given))
    if sum(member.count for member in party) >= MAX_COMBATANTS:
        source.fail(under, f"a fight holds at most {MAX_COMBATANTS} combatants, foes included.")
    trials = Trials(tier, agent, agent, seed, progress)
    low, high = trials.band
    aim = (low + high) / 2
    promising = aim - (high - low) / 3, 1.0 if high == 1 else aim + (high - low) / 3
    results, confirmations = list[FightStats](), Counter[int]()

    def try_out(draft: Draft, shape: int) -> Trial:
        encounter = rules.read(Document(draft | given))
        wins = trials.measure(encounter, PROBE, lambda one: disjoint(one.interval, promising)).wins
        if not _within((wins, wins), promising) or confirmations[shape] == MAX_CONFIRMATIONS:
            return Trial(draft, wins, fits=False)
        confirmations[shape] += 1
        results.append(confirmed := trials.confirm(encounter))
        return Trial(draft, confirmed.wins, trials.fits(confirmed))

    advice = "Try another --seed or tier."
    if wishes and any(wishes):
        line_ups = LineUps(rules, given, wishes, random.Random(trials.seeds.getrandbits(32)))
        if line_ups.is_fixed:  # there is only one encounter, and any place in the band will do
            results.append(alone := trials.confirm(rules.read(Document(line_ups.least | given))))
            found = Trial(line_ups.least, alone.wins, alone.tier == tier)
            advice = "--with leaves no other foe to adjust."
        else:
            found = line_ups.fit(aim, HALVINGS, try_out)
            advice = "Try another --seed or tier, or other foes."
    else:
        shapes = (trials.seeds.getrandbits(32) for _ in range(SHAPES))
        found = fit(
            game_referee, party, tier, aim, shapes=shapes, halvings=HALVINGS, try_out=try_out
        )
    if found.fits:
        return Fitted(found.draft, results[-1])
    raise InputError(
        f"cannot build a {tier} encounter for this party: it should win {low:.0%} to {high:.0%},"
        f" and the nearest was {percent(found.wins)}. {advice}"
    )
