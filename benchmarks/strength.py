"""Each game's `expert` and `master` against the scripts, and each level against the one below."""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np

from beastmind.agents.arena import Arena
from beastmind.agents.matches import (
    fixed_scenarios,
    play_fights,
    play_match,
    standard_suite,
    table_suite,
)
from beastmind.agents.roster import LEVELS, load_agent
from beastmind.formats.documents import Document
from beastmind.rules.core import FightKind, Suite, Winner
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import recipe_for, streams
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

ARCHETYPES = ("aggressive", "defensive", "tactical", "skittish", "pack")
PAIRS = {
    "expert": [("expert", rival) for rival in ("greedy", "turtle", *ARCHETYPES)],
    "levels": [(better, worse) for worse, better in pairwise(("random", *LEVELS[:-1]))],
    "master": [("master", "greedy")],
    "ladder": [("master", "expert")],
    "kinds": [],
    "even": [],
    "odd": [],
    "crowds": [],
}
SUITES = {"table": table_suite, "standard": standard_suite}


def how_even(rules, seed, encounters=300, fights=1000):
    """The share of the table suite in which `greedy` against itself wins 25% to 75%."""
    drawn, greedy = (
        Arena(*table_suite(rules, [FightKind.ANY])[0], encounters),
        load_agent("greedy", rules),
    )
    drawn.table.renew(np.arange(encounters), streams(seed, encounters))
    arena, even = Arena(rules.empty(), recipe_for(Suite.FIXED), fights), 0
    for number in range(encounters):
        arena.starts = drawn.starts[number : number + 1]
        winners = play_fights(arena, [(greedy, greedy)], streams(number, fights))
        even += abs(np.mean(winners == Winner.PARTY) - 0.5) <= 0.25
    print(f"{even / encounters:.1%} of {encounters} encounters are even")


def odd_teams():
    ground = [{"name": "Field", "features": ["high ground", "cover"]}, "Beyond"]
    for kind, team in Document.read(Path(__file__).with_name("odd_teams.yaml")).data.items():
        copies = [sheet | {"name": f"Other {sheet['name']}"} for sheet in team]
        yield kind, load_encounter({"zones": ground, "party": team, "foes": copies})


def report(a, b, rules, sources, fights, seed, where=""):
    match = play_match(load_agent(a, rules), load_agent(b, rules), sources, fights, seed)
    interval = "{:.1%} to {:.1%}".format(*match.interval)
    row = (f"`{a}`", f"`{b}`{where}", f"{match.a_wins:.1%}", interval, f"{match.standoffs:.1%}")
    print(f"| {' | '.join(row)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--only", nargs="+", choices=PAIRS, default=PAIRS)
    parser.add_argument("--suite", nargs="+", choices=SUITES, default=SUITES)
    parser.add_argument("--fights", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--master-fights", type=int, default=800)
    options = parser.parse_args()
    for system in options.system:
        rules = ruleset(system)
        print(f"\n{rules.title}\n\n| Agent | Against | Wins | 95% interval | Stand-offs |")
        print("|---|---|---|---|---|")
        for a, b in (pair for part in options.only for pair in PAIRS[part]):
            fights = options.master_fights if a == "master" else options.fights
            for suite in options.suite:
                report(a, b, rules, SUITES[suite](rules), fights, options.seed, f", {suite}")
        last = FightKind.PROTECT if system == "blood-aria" else FightKind.ESCAPE
        for kind in FightKind if "kinds" in options.only else ():
            if FightKind.ANY < kind <= last and kind != FightKind.OBJECTIVE:
                fights, where = options.fights // 4, f", {kind.name.lower()}"
                report(
                    "expert",
                    "greedy",
                    rules,
                    table_suite(rules, [kind]),
                    fights,
                    options.seed,
                    where,
                )
        if "even" in options.only:
            how_even(rules, options.seed)
        few = options.fights // 10
        for size in (8, 12) if "crowds" in options.only else ():
            crowd = [(rules.empty(), recipe_for(Suite.STANDARD, size, size))]
            report("expert", "greedy", rules, crowd, few, options.seed, f", {size} a side")
        if "odd" in options.only and system == "arcana-beast":
            teams = dict(odd_teams())
            for kind, encounter in teams.items():
                sources = fixed_scenarios([encounter])
                report("expert", "greedy", rules, sources, few, options.seed, f", {kind}")
            everyone = fixed_scenarios(list(teams.values()))
            report("expert", "greedy", rules, everyone, few * len(teams), options.seed, ", all")


if __name__ == "__main__":
    main()
