"""Each game's `expert` against every script and itself, and each level against the one below."""

import argparse
from itertools import pairwise

from beastmind.agents.matches import play_match, standard_suite
from beastmind.agents.roster import LEVELS, load_agent
from beastmind.rules.ruleset import ruleset
from beastmind.systems import SYSTEMS

ARCHETYPES = ("aggressive", "defensive", "tactical", "skittish", "pack")
PAIRS = {
    "expert": [("expert", rival) for rival in ("greedy", "turtle", *ARCHETYPES, "expert")],
    "greedy": [("greedy", rival) for rival in ARCHETYPES],
    "levels": [(better, worse) for worse, better in pairwise(("random", *LEVELS))],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--only", nargs="+", choices=PAIRS, default=PAIRS)
    parser.add_argument("--fights", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    for system in options.system:
        rules = ruleset(system)
        print(f"\n{rules.title}\n\n| Agent | Against | Wins | 95% interval | Stand-offs |")
        print("|---|---|---|---|---|")
        for a, b in (pair for part in options.only for pair in PAIRS[part]):
            agents = load_agent(a, rules), load_agent(b, rules)
            match = play_match(*agents, standard_suite(rules), options.fights, options.seed)
            interval = "{:.1%} to {:.1%}".format(*match.interval)
            row = (f"`{a}`", f"`{b}`", f"{match.a_wins:.1%}", interval, f"{match.standoffs:.1%}")
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
