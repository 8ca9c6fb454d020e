"""The equity that agents lose a turn against perfect play, in duels that are solved exactly.

The duels are one-zone mirror matches from the standard suite, in the order generated, leaving out
those that are too large to solve. A binder multiplies the positions, so where there is one only the
party keeps it, and both beasts start worn down.
"""

import argparse
from contextlib import suppress

import numpy as np

from beastmind.agents.matches import Z_95, standard_suite
from beastmind.agents.roster import load_agent
from beastmind.agents.solver import Solution
from beastmind.analysis.regret import begun, regret
from beastmind.errors import InputError
from beastmind.rules.core import Status
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.ruleset import ruleset

RULES = ruleset("arcana-beast")
MOST_POSITIONS, MOST_HP = 400_000, 17
WORN_HP, WORN_STAMINA = 8, 2


def candidates(with_binder, seed):
    empty, recipe = standard_suite(RULES)[0]
    tray = new_tray(seed)
    while True:
        fights = Fights.set_up(empty, 1, tray, recipe)
        beasts = fights.records["beasts"][0, :2]
        if fights.first.zone_count > 1 or bool(beasts["binder"]["stamina"][0]) != with_binder:
            continue
        if with_binder:
            beasts["hp"] = np.minimum(beasts["hp"], WORN_HP)
            beasts["uses_spent"] = beasts["forms"]["special_uses"][0, beasts["stage"][0]] - 1
            beasts["binder"]["stamina"] = WORN_STAMINA, 0
            beasts["binder"]["status"][1] = Status.WAITING
        if beasts["hp"][0] <= MOST_HP:
            yield fights


def solved(with_binder, count, seed):
    for duel in candidates(with_binder, seed):
        with suppress(InputError):
            yield duel, Solution(begun(duel, 64, new_tray(seed)), MOST_POSITIONS)
            if not (count := count - 1):
                return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", nargs="+", default=["greedy", "expert", "master"])
    parser.add_argument("--duels", type=int, nargs=2, default=[12, 8], help="without, with binder")
    parser.add_argument("--fights", type=int, default=400, help="for each; a fortieth for master")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    losses, sizes = {name: [] for name in options.agents}, []

    for with_binder, count in zip((False, True), options.duels, strict=True):
        for duel, solution in solved(with_binder, count, options.seed):
            sizes.append(solution.positions)
            for name, own in losses.items():
                fights = options.fights // (40 if name == "master" else 1)
                agent = load_agent(name, RULES)
                tray = new_tray(options.seed)
                own.append(regret(agent, begun(duel, fights, tray), solution, tray).mean)
    print(f"{len(sizes)} duels of {min(sizes):,} to {max(sizes):,} positions\n")
    print("| Agent | Equity lost a turn | 95% interval | Without a binder | With one |")
    print("|---|---|---|---|---|")
    for name, own in losses.items():
        mean, margin = np.mean(own), Z_95 * np.std(own, ddof=1) / len(own) ** 0.5
        parts = " | ".join(f"{np.mean(part):.4f}" for part in np.split(own, options.duels[:1]))
        print(f"| `{name}` | {mean:.4f} | {mean - margin:.4f} to {mean + margin:.4f} | {parts} |")


if __name__ == "__main__":
    main()
