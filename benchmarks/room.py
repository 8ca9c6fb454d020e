"""How much better the levels could play: the gain of a search with 100 times the work of `master`.

Whole fights at that budget would take hours. So `expert` plays `greedy`, and at a sample of its
decisions the large search chooses too. Where the two differ, fresh playouts of `expert` against
`greedy` measure the gap, with common random numbers. The gaps add up to the room in a fight.
"""

import argparse
from unittest.mock import patch

import numpy as np

from beastmind.agents import rollouts
from beastmind.agents.arena import Arena
from beastmind.agents.matches import Z_95, standard_suite, table_suite
from beastmind.agents.playouts import Start, play_out
from beastmind.agents.roster import load_agent, searcher
from beastmind.agents.search import WORK, Search
from beastmind.policies.sensible import sensible
from beastmind.rules.core import START
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.ruleset import ruleset

SUITES = {"table": table_suite, "standard": standard_suite}


class BySide:
    layout_version = None

    def __init__(self, side, ours, theirs):
        self.side, self.ours, self.theirs = side, ours, theirs

    def choose(self, fights):
        is_ours = fights.column("side") == self.side
        return np.where(is_ours, self.ours.choose(fights), self.theirs.choose(fights))


def decisions(rules, suite, count, seed):
    """Those of `expert` that have two or more sensible choices, in fights from both seats."""
    expert, greedy, tray = load_agent("expert", rules), load_agent("greedy", rules), new_tray(seed)
    sources = SUITES[suite](rules)
    for number in range(count):
        encounter, recipe = sources[number // 2 % len(sources)]
        if suite == "table":
            arena = Arena(encounter, recipe, 1)
            arena.table.renew(np.arange(1), np.array([seed + number // 2]))
            fights = Fights(rules, arena.starts.copy(), np.arange(1))
        else:
            fights = Fights.set_up(encounter, 1, tray, recipe)
        fights.first.capped, fights.first.policy_seed = True, seed + number
        fights.step(START, tray)
        players = BySide(number % 2, expert, greedy)
        while not fights.over[0]:
            if fights.first.side == players.side and sensible(fights).sum() > 1:
                yield fights.copy(), players
            fights.step(players.choose(fights), tray)


def gap(fights, players, better, usual):
    if better == usual:
        return 0.0
    starts = [Start(fights, (better,)), Start(fights, (usual,))]
    played = (play_out(starts, players, players.side, 1.0, salt=salt) for salt in range(1, 4))
    return np.mean([(first.wins - second.wins).mean() for first, second in played])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system")
    parser.add_argument("--suite", choices=SUITES, default="standard")
    parser.add_argument("--fights", type=int, default=400)
    parser.add_argument("--decisions", type=int, default=300)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    rules = ruleset(options.system)
    master = searcher(rules)
    large = Search(master.base, 100 * WORK)
    met = list(decisions(rules, options.suite, options.fights, options.seed))
    sample = np.random.default_rng(options.seed).choice(len(met), options.decisions, replace=False)
    gaps = {"expert": [], "master": []}
    for fights, players in (met[at] for at in sample):
        with patch.object(rollouts, "MAX_ROLLOUTS", 100 * rollouts.MAX_ROLLOUTS):
            best = int(large.choose(fights)[0])
        for name, agent in zip(gaps, (master.base, master), strict=True):
            gaps[name].append(gap(fights, players, best, int(agent.choose(fights)[0])))
    for name, own in gaps.items():
        points = 100 * len(met) / options.fights * np.array(own)
        margin = Z_95 * points.std(ddof=1) / len(points) ** 0.5
        print(f"{name}: {points.mean():+.1f} ±{margin:.1f} points a fight")


if __name__ == "__main__":
    main()
