"""How often each way of choosing finishes an adventure, with `regular` playing both sides of its
fights. The partners take turns, and every way meets the same seeds.

    python benchmarks/adventures.py [ADVENTURE...] [--runs N] [--seed FIRST]
"""

import argparse
import time
from functools import cache

from beastmind.adventures.autopilot import Autopilot, GreedyPilot, RandomPilot
from beastmind.adventures.catalog import EXPEDITION
from beastmind.adventures.expeditions import expedition
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.running import AdventureRun, own_party, partner_alone
from beastmind.agents.matches import wilson
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset

FIRST_SEED = 1_000_000  # the adventures were tuned on seeds below 1,000


def measure(name: str, runs: int, first_seed: int) -> None:
    written = None if name == EXPEDITION else load_adventure(name)
    rules = ruleset(written.system if written else DEFAULT_SYSTEM)
    partners, agent = list(rules.partners()), load_agent(DEFAULT_LEVEL, rules)

    @cache
    def setting(turn: int):
        """An expedition is drawn once for each partner."""
        own = written and written.party
        party = own_party(written) if own else partner_alone(rules.name, partners[turn])
        return written or expedition(party, first_seed + turn), party

    autopilot = cache(Autopilot)
    pilots = {
        "random": lambda adventure, seed: RandomPilot(seed),
        "best odds": GreedyPilot,
        "autopilot": lambda adventure, seed: autopilot(adventure),
    }
    for way, pilot in pilots.items():
        started, won = time.process_time(), 0
        for seed in range(first_seed, first_seed + runs):
            adventure, party = setting(seed % len(partners))
            won += AdventureRun(adventure, party, agent, agent, seed).finish(pilot(adventure, seed))
        low, high = wilson(won / runs, runs)
        cost = f"{time.process_time() - started:.0f} CPU-s"
        print(f"{name:14}{way:11}{won / runs:4.0%} ({low:.0%} to {high:.0%})  {cost}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["lantern-road", "stolen-thaw", EXPEDITION])
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    for name in options.names:
        measure(name, options.runs, options.seed)


if __name__ == "__main__":
    main()
