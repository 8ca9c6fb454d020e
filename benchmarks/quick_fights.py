"""How fair the quick fights are, on fresh dice and over every built-in partner."""

import argparse
import time
from collections import Counter

import numpy as np

from beastmind.agents.matches import Z_95
from beastmind.agents.roster import load_agent
from beastmind.policies.first_key import FirstKey
from beastmind.rules.fights import streams
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset
from beastmind.solo.fitting import Player, play
from beastmind.solo.quick_fights import fair_fight

FRESH = 77  # keeps these dice apart from the search's


def trial(player, level, seed, fights):
    began = time.perf_counter()
    found = fair_fight(player, level, seed)
    seconds, foes = time.perf_counter() - began, load_agent(level, player.rules)
    good, casual, idle = (
        play(found.encounter, policy, foes, streams(seed, fights, FRESH))
        for policy in (*(load_agent(one, player.rules) for one in ("expert", "novice")), FirstKey())
    )
    two_turns = min(good.two_turns, idle.two_turns)
    return found, (
        good.wins,
        casual.wins,
        idle.wins,
        two_turns,
        good.turns,
        seconds,
        found.outcome.wins,
    )


def row(label, figures):
    good, casual, idle, two_turns, turns, seconds, chance = np.array(figures).T
    margin = Z_95 * (good - idle).std(ddof=1) / len(good) ** 0.5
    cells = [
        f"{good.mean():.0%}",
        f"{casual.mean():.0%}",
        f"{idle.mean():.0%}",
        f"{100 * (good - idle).mean():.0f} ±{100 * margin:.0f}",
        f"{np.mean((good > 0.4) & (good < 0.95)):.0%}",
        f"{two_turns.mean():.1%}",
        f"{np.median(turns):g}",
        f"{100 * (chance - good).mean():+.1f}",
        f"{np.median(seconds):.2f} s, {seconds.max():.2f}",
    ]
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--levels", nargs="+", default=["novice", "regular", "veteran", "expert"])
    parser.add_argument("--seeds", type=int, default=8, help="for each partner and level")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--fights", type=int, default=400)
    options = parser.parse_args()
    print("| | Good play | Casual | Always 1 | Gap | In doubt | Two turns | Turns | Bias | Time |")
    for system in options.system:
        rules, seed = ruleset(system), options.first_seed
        by_label, foes, sizes, aims = {}, Counter(), Counter(), Counter()
        for partner in rules.partners():
            player = Player(rules, {"party": {"based_on": partner}})
            fair_fight(player, "novice", 0)  # compiles
            for level in options.levels * options.seeds:
                found, figures = trial(player, level, seed := seed + 1, options.fights)
                for label in (rules.title, level, partner):
                    by_label.setdefault(label, []).append(figures)
                foes.update(one["based_on"] for one in found.draft["foes"])
                sizes[sum(one.get("count", 1) for one in found.draft["foes"])] += 1
                aims[next(iter(found.draft.get("objective", ["none"])))] += 1
        for label in (rules.title, *options.levels, *rules.partners()):
            row(label, by_label[label])
        print(f"{len(foes)} foes, at most {foes.most_common(3)}; {sorted(sizes.items())}; {aims}")


if __name__ == "__main__":
    main()
