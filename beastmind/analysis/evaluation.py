"""A round robin between agents, with their ratings, which `beastmind eval` shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from beastmind.agents.arena import most_combatants
from beastmind.agents.chunks import Scenario, is_slow
from beastmind.agents.matches import (
    Match,
    MatchCounts,
    Pairing,
    fixed_scenarios,
    play_matches,
    standard_suite,
)
from beastmind.agents.roster import Agent, agent_label, canonical_name, fallback_note, load_agent
from beastmind.analysis.ratings import Interval, ratings
from beastmind.analysis.runner import SLOW_FIGHTS, Runner, check_fights, local_threads
from beastmind.errors import InputError
from beastmind.rules.encounters import Source, load_encounter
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


@dataclass(frozen=True)
class RatedAgent:
    agent: str
    rating: float
    interval: Interval


@dataclass(frozen=True)
class Evaluation:
    matches: list[MatchResult]
    split_by: str  # what each match's `parts` are: "team_size" or "encounter"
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


def _scenarios(system: str | None, files: Sequence[Source], sizes: Sequence[int]) -> list[Scenario]:
    if files and sizes:
        raise InputError("give --encounter or --team-size, not both.")
    encounters = []
    for file in files:
        encounters.append(load_encounter(file, system))
        system = encounters[-1].rules.name
    rules = ruleset(system or DEFAULT_SYSTEM)
    return fixed_scenarios(encounters) or standard_suite(rules, sorted(set(sizes)))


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
    runner: Runner = local_threads,
) -> Evaluation:
    """Play every pair of agents from both sides, on the standard suite or on these encounters."""
    if isinstance(agents, str) or len(agents) < 2:
        raise InputError("name two agents, as in: beastmind eval expert greedy")
    if len(agents) > MAX_AGENTS:
        raise InputError(f"name at most {MAX_AGENTS} agents, not {len(agents)}.")
    if isinstance(encounters, str | Path | dict):
        raise InputError("encounters takes a list.")
    check_fights(fights)
    scenarios = _scenarios(system, encounters, team_sizes)
    rows = max(most_combatants(*scenario) for scenario in scenarios)
    policies = [load_agent(agent, scenarios[0].encounter.rules, rows) for agent in agents]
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
    part_labels: list[int | str] = [
        str(source) if isinstance(source, str | Path) else scenario.encounter.name
        for source, scenario in zip(encounters, scenarios, strict=False)
    ] or [int(scenario.recipe.largest) for scenario in scenarios]
    matches = []
    for (a, b, _), counts in played.items():
        parts = [(part_labels[at], match) for at, match in counts.by_scenario.items()]
        matches.append(MatchResult(**vars(counts.match), a=labels[a], b=labels[b], parts=parts))
    split_by = "encounter" if encounters else "team_size"
    note = fallback_note(scenarios[0].encounter.rules, *agents)
    return Evaluation(matches, split_by, *_rate(agents, labels, played), note)
