"""A round robin between agents, with their ratings, which `beastmind eval` shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from beastmind.agents.arena import most_combatants
from beastmind.agents.chunks import Scenario, is_slow
from beastmind.agents.matches import (
    TABLE_KINDS,
    Match,
    MatchCounts,
    Pairing,
    fixed_scenarios,
    play_matches,
    standard_suite,
    table_suite,
)
from beastmind.agents.roster import (
    Agent,
    agent_label,
    canonical_name,
    check_room,
    fallback_note,
    load_agent,
    room_for,
)
from beastmind.analysis.ratings import Interval, ratings
from beastmind.analysis.runner import SLOW_FIGHTS, Runner, check_fights, local_threads
from beastmind.errors import InputError
from beastmind.formats.matching import match_option, word
from beastmind.policies.scripts import Policy
from beastmind.policies.table_suite import PARTY_SIZES
from beastmind.rules.core import SUITES, Suite
from beastmind.rules.encounters import Source, load_encounter
from beastmind.rules.fights import recipe_for
from beastmind.rules.game import Encounter, Game
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset

FIGHTS = 2000
ANCHOR = "greedy"
MAX_AGENTS = 64


@dataclass(frozen=True)
class MatchResult(Match):
    a: str
    b: str
    parts: list[tuple[int | str, Match]]  # by team size or encounter
    kinds: list[tuple[str, Match]]  # in the table suite: by kind of fight


@dataclass(frozen=True)
class RatedAgent:
    agent: str
    rating: float
    interval: Interval


@dataclass(frozen=True)
class Evaluation:
    matches: list[MatchResult]
    split_by: str  # what each match's `parts` are: "team_size" or "encounter"
    suite: str | None  # None for encounters
    anchor: str | None  # the agent that is rated 0
    ratings: list[RatedAgent]  # the best first
    note: str  # what the levels are, in a game with no model; otherwise ""

    @property
    def cross_table(self) -> dict[str, dict[str, float]]:
        """`cross_table[x][y]` is x's share of wins against y."""
        table: dict[str, dict[str, float]] = {}
        for match in self.matches:
            table.setdefault(match.a, {})[match.b] = match.a_wins
            table.setdefault(match.b, {})[match.a] = match.b_wins
        return table


def _usual_suite(policies: Sequence[Policy], rules: Game, sizes: Sequence[int]) -> str:
    """The table suite, unless mirror matches are asked for or a model has too few rows for it."""
    needed = max(most_combatants(*scenario) for scenario in table_suite(rules))
    return "standard" if sizes or room_for(*policies) < needed else "table"


def _suite(name: str, rules: Game, sizes: Sequence[int]) -> list[Scenario]:
    sizes = sorted(set(sizes))
    if name == "standard":
        return standard_suite(rules, sizes)
    spans = [(size, size) for size in sizes]
    if name == "varied":
        spans = spans or [rules.team_sizes]
        return [Scenario(rules.empty(), recipe_for(Suite.VARIED, *span)) for span in spans]
    return [one for span in spans or [PARTY_SIZES] for one in table_suite(rules, party=span)]


def _encounters(system: str | None, files: Sequence[Source]) -> list[Encounter]:
    encounters = []
    for file in files:
        encounters.append(load_encounter(file, system))
        system = encounters[-1].rules.name
    return encounters


def _by_kind(counts: MatchCounts, scenarios: Sequence[Scenario]) -> list[tuple[str, Match]]:
    kinds = np.array([scenario.recipe.kind for scenario in scenarios])
    parts = {word(kind): counts.pairs[kinds == kind] for kind in TABLE_KINDS}
    return [(name, Match.of(pairs)) for name, pairs in parts.items() if pairs.any()]


def _labels(agents: Sequence[Agent]) -> list[str]:
    """Policy objects of one class are told apart by their place in the list."""
    labels = [agent_label(agent) for agent in agents]
    return [
        label if isinstance(agent, str | Path) or labels.count(label) == 1 else f"{label} {place}"
        for place, (agent, label) in enumerate(zip(agents, labels, strict=True), 1)
    ]


def _rate(
    agents: Sequence[Agent], labels: list[str], played: dict[Pairing, MatchCounts]
) -> tuple[str | None, list[RatedAgent]]:
    """An agent that is named twice is rated once, since its matches repeat the same fights."""
    keys = [canonical_name(one) if isinstance(one, str | Path) else id(one) for one in agents]
    distinct = [place for place, key in enumerate(keys) if keys.index(key) == place]
    if len(distinct) < 2:
        return None, []
    results = {
        (distinct.index(a), distinct.index(b)): counts.groups
        for (a, b, _), counts in played.items()
        if a in distinct and b in distinct
    }
    anchor = keys.index(ANCHOR) if ANCHOR in keys else distinct[-1]
    fitted = zip(distinct, ratings(results, len(distinct), distinct.index(anchor)), strict=True)
    rated = [RatedAgent(labels[place], *rating) for place, rating in fitted]
    return labels[anchor], sorted(rated, key=lambda one: -one.rating)


def evaluate(
    agents: Sequence[Agent],
    system: str | None = None,
    encounters: Sequence[Source] = (),
    team_sizes: Sequence[int] = (),
    fights: int | None = None,
    seed: int = 0,
    *,
    suite: str | None = None,
    runner: Runner = local_threads,
) -> Evaluation:
    """Play every pair of agents from both sides, on a suite or on these encounters."""
    if isinstance(agents, str) or len(agents) < 2:
        raise InputError("name two agents, as in: beastmind eval expert greedy")
    if len(agents) > MAX_AGENTS:
        raise InputError(f"name at most {MAX_AGENTS} agents, not {len(agents)}.")
    if isinstance(encounters, str | Path | dict):
        raise InputError("encounters takes a list.")
    check_fights(fights)
    if encounters and (team_sizes or suite):
        raise InputError(f"give --encounter or {'--suite' if suite else '--team-size'}, not both.")
    scenarios = fixed_scenarios(_encounters(system, encounters))
    rules = scenarios[0].encounter.rules if scenarios else ruleset(system or DEFAULT_SYSTEM)
    policies = [load_agent(agent, rules) for agent in agents]
    if not encounters:
        suite = match_option(suite or _usual_suite(policies, rules, team_sizes), SUITES, "suite")
        scenarios = _suite(suite, rules, team_sizes)
    for policy in policies:
        check_room(policy, max(most_combatants(*scenario) for scenario in scenarios))
    slow = [is_slow(policy) for policy in policies]
    pairings = [
        Pairing(a, b, fights or (SLOW_FIGHTS if slow[a] or slow[b] else FIGHTS))
        for a, b in combinations(range(len(agents)), 2)
    ]
    total = sum(pairing.fights for pairing in pairings)
    with runner(total, any(slow) and not fights) as (workers, progress):
        all_counts = play_matches(policies, pairings, scenarios, seed, workers, progress)
    played = dict(zip(pairings, all_counts, strict=True))

    labels = _labels(agents)
    part_labels = [
        str(source) if isinstance(source, str | Path) else scenario.encounter.name
        for source, scenario in zip(encounters, scenarios, strict=False)
    ]
    matches = []
    for (a, b, _), counts in played.items():
        parts: list[tuple[int | str, Match]] = [*counts.by_team_size.items()]
        if encounters:
            parts = [(part_labels[at], match) for at, match in counts.by_scenario.items()]
        kinds = _by_kind(counts, scenarios)
        matches.append(
            MatchResult(**vars(counts.match), a=labels[a], b=labels[b], parts=parts, kinds=kinds)
        )
    split_by, note = "encounter" if encounters else "team_size", fallback_note(rules, *agents)
    return Evaluation(matches, split_by, suite, *_rate(agents, labels, played), note)
