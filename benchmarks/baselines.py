"""The scripts' and the levels' scores, as `beastmind benchmark` gives them."""

import argparse

import beastmind
from beastmind.analysis.benchmarks import TASKS
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

SCRIPTS = ["random", "aggressive", "tactical", "greedy"]
LEVELS = ["novice", "regular", "veteran", "expert", "master"]


def cell(score):
    margin = max(score.value - score.interval[0], score.interval[1] - score.value)
    if score.measure == "regret":
        return f"{score.value:.4f} ±{margin:.4f}"
    return f"{100 * score.value:.1f} ±{100 * margin:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--agents", nargs="+", default=SCRIPTS + LEVELS)
    parser.add_argument("--fights", type=int)
    options = parser.parse_args()
    for system in options.system:
        print(f"\n| {ruleset(system).title} | {' | '.join(TASKS)} |\n{'|---' * (1 + len(TASKS))}|")
        for agent in options.agents:
            scores = beastmind.benchmark(agent, system, fights=options.fights).scores
            print(f"| `{agent}` | {' | '.join(map(cell, scores))} |", flush=True)


if __name__ == "__main__":
    main()
