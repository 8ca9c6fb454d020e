"""Wasted moves a turn, and how often Pack and Tactical foes do what they are known for.

Run it from the root of the repository, as `python -m benchmarks.wasted_moves`.
"""

import argparse

from beastmind.agents.roster import LEVELS, load_agent
from beastmind.rules.core import Behavior
from beastmind.rules.registry import SYSTEM_OF
from beastmind.rules.ruleset import ruleset
from tests.wasted_moves import count_wasted, share_of_signatures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--systems", nargs="+", default=sorted({*SYSTEM_OF.values()}))
    parser.add_argument("--agents", nargs="+", default=["random", "behavior", *LEVELS])
    parser.add_argument("--fights", type=int, default=300, help="a tenth of them for master")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    for system in options.systems:
        rules = ruleset(system)
        for name in options.agents:
            agent = load_agent(name, rules)
            count = options.fights // 10 if name in ("master", "random") else options.fights
            turns, wasted = count_wasted(agent, rules, count, options.seed)
            line = f"{system:13}{name:9} {wasted.total():4} wasted in {turns:6,} turns"
            for behavior in (Behavior.PACK, Behavior.TACTICAL) if system == "arcana-beast" else ():
                share = share_of_signatures(agent, rules, behavior, count // 3, options.seed)
                line += f"   {behavior.name.lower()} {share:.1%}"
            print(line, dict(wasted) or "", flush=True)


if __name__ == "__main__":
    main()
