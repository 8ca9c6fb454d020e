"""`beastmind eval`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

from beastmind.agents.arena import most_combatants
from beastmind.agents.chunks import Scenario, is_slow
from beastmind.agents.matches import (
    MatchCounts,
    Pairing,
    fixed_scenarios,
    play_matches,
    standard_suite,
)
from beastmind.agents.roster import lasting_name, load_agent
from beastmind.analysis.ratings import ratings
from beastmind.cli.ui.standings import cross_table, show_standings
from beastmind.cli.ui.waiting import SLOW_FIGHTS, fighting
from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset

FIGHTS = 2000
ANCHOR = "greedy"
MOST_AGENTS = 64


def _scenarios(system: str | None, files: list[str], sizes: list[int]) -> list[Scenario]:
    if files and sizes:
        raise InputError("give --encounter or --team-size, not both.")
    encounters = []
    for file in files:
        encounters.append(load_encounter(file, system))
        system = encounters[-1].rules.name
    rules = ruleset(system or DEFAULT_SYSTEM)
    return fixed_scenarios(encounters) or standard_suite(rules, sorted(set(sizes)))


def _figures(
    counts: MatchCounts, scenarios: Sequence[Scenario], files: Sequence[str]
) -> dict[str, Any]:
    key = "encounter" if files else "team_size"
    sizes = [int(recipe.largest) for _, recipe in scenarios]
    labels = files or sizes
    parts = [{key: labels[source]} | asdict(match) for source, match in counts.by_scenario.items()]
    return asdict(counts.match) | {f"by_{key}": parts}


def _rated(agents: list[str], played: list[tuple[Pairing, MatchCounts]]) -> dict[str, Any]:
    """An agent that is named twice is rated once, since its matches repeat the same fights."""
    proper = [lasting_name(name) for name in agents]
    firsts = [place for place, name in enumerate(proper) if proper.index(name) == place]
    if len(firsts) < 2:
        return {"anchor": None, "ratings": []}
    results = {
        (firsts.index(a), firsts.index(b)): counts.groups
        for (a, b, _), counts in played
        if a in firsts and b in firsts
    }
    anchor = proper.index(ANCHOR) if ANCHOR in proper else firsts[-1]
    rated = zip(firsts, ratings(results, len(firsts), firsts.index(anchor)), strict=True)
    return {
        "anchor": agents[anchor],
        "ratings": [
            {"agent": agents[place]} | rating._asdict()
            for place, rating in sorted(rated, key=lambda entry: -entry[1].rating)
        ],
    }


def evaluate(
    agents: list[str],
    system: str | None,
    files: list[str],
    sizes: list[int],
    fights: int | None,
    seed: int,
    as_json: bool,
    cluster: str | None,
) -> None:
    if len(agents) < 2:
        raise InputError("name two agents, as in: beastmind eval expert greedy")
    if len(agents) > MOST_AGENTS:
        raise InputError(f"name at most {MOST_AGENTS} agents, not {len(agents)}.")
    scenarios = _scenarios(system, files, sizes)
    rules, rows = scenarios[0][0].rules, max(most_combatants(*source) for source in scenarios)
    policies = [load_agent(name, rules, rows) for name in agents]
    slow = [is_slow(policy) for policy in policies]
    pairings = [
        Pairing(a, b, fights or (SLOW_FIGHTS if slow[a] or slow[b] else FIGHTS))
        for a, b in combinations(range(len(agents)), 2)
    ]

    total = sum(pairing.fights for pairing in pairings)
    with fighting(total, cluster, any(slow) and not fights) as (workers, progress):
        all_counts = play_matches(policies, pairings, scenarios, seed, workers, progress)
    played = list(zip(pairings, all_counts, strict=True))
    matches = [
        {"a": agents[a], "b": agents[b]} | _figures(counts, scenarios, files)
        for (a, b, _), counts in played
    ]
    result = {"matches": matches} | _rated(agents, played)
    if as_json:
        print(json.dumps(result | {"cross_table": cross_table(result)}))
    else:
        show_standings(result)
