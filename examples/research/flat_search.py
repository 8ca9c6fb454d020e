"""A search of one's own: flat Monte Carlo, which tries every action and plays each try out.

beastmind eval examples/research/flat_search.py:FlatSearch tactical --team-size 2
"""

import numpy as np

import beastmind
from beastmind.rules.fights import new_tray


class FlatSearch:
    layout_version = None  # it goes by the layout of the fights that it is given
    slow = True

    def __init__(self, tries=32):
        self.tries = tries

    def choose(self, fights):
        return np.array([self.best(fights[row]) for row in range(len(fights))])

    def best(self, fight):
        # Its dice come from the position, so it repeats itself, whichever thread it is on.
        seed = int(fight.column("policy_seed")[0]) * 10_000 + int(fight.column("decisions")[0])
        actions, tray = fight.legal()[0].nonzero()[0], new_tray(seed)
        copies = fight[[0] * (len(actions) * self.tries)].copy()
        copies.step(np.tile(actions, self.tries), tray)
        by_try = [copies[at : at + len(actions)] for at in range(0, len(copies), len(actions))]
        results = sum(
            beastmind.playouts(tried, 2, "greedy", seed=seed * self.tries + number).sum(axis=1)
            for number, tried in enumerate(by_try)
        )
        is_party = fight.column("side")[0] == 0
        return actions[np.argmax(results if is_party else -results)]
