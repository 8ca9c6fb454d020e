"""OpenSpiel's own MCTS against `master` on the table suite, at equal CPU time a decision.

It needs the `openspiel` extra. Before each decision, the number of simulations is set from the time
that `master` has taken so far, and from what a simulation has lately cost in this thread.
"""

import argparse
import threading
import time

import numpy as np
from open_spiel.python.algorithms import mcts

import beastmind
from beastmind.envs import openspiel_game
from beastmind.rules.registry import DEFAULT_SYSTEM, SYSTEMS


class Timed:
    """Takes one decision at a time, and counts its CPU time."""

    layout_version, slow = None, True

    def __init__(self):
        self.seconds = []

    def choose(self, fights):
        actions = []
        for row in range(len(fights)):
            start = time.thread_time()
            actions.append(self.decide(fights[row]))
            self.seconds.append(time.thread_time() - start)
        return np.array(actions)


class Master(Timed):
    def __init__(self, system):
        super().__init__()
        self.master = beastmind.load_agent("master", system)

    def decide(self, fight):
        return self.master.choose(fight)[0]


class Playouts(mcts.RandomRolloutEvaluator):
    """In place of random play in Python: compiled playouts of `greedy`."""

    def evaluate(self, state):
        party = beastmind.playouts(state.fights, 4, seed=self._random_state.randint(2**31)).mean()
        return np.array([party, -party])


class Tree(Timed):
    def __init__(self, system, evaluator, rival):
        super().__init__()
        self.game = openspiel_game(system, max_combatants=24)
        self.evaluator, self.rival = evaluator, rival
        self.simulations, self.local = [], threading.local()

    def decide(self, fight):
        random = np.random.RandomState(int(fight.first.policy_seed) + int(fight.first.decisions))
        allowed = np.mean(self.rival.seconds or [0.02])
        owed = allowed * len(self.seconds) - sum(self.seconds)
        budget = np.clip(allowed + owed / 20, 0, 2 * allowed)
        count = max(2, round(budget / getattr(self.local, "cost", budget or 1)))
        evaluator, start = self.evaluator(1, random), time.thread_time()
        bot = mcts.MCTSBot(
            self.game, 2, count, evaluator, random_state=random, dont_return_chance_node=True
        )
        action = bot.step(self.game.state_of(fight))
        self.local.cost = (time.thread_time() - start) / count
        self.simulations.append(count)
        return action


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=SYSTEMS, default=DEFAULT_SYSTEM)
    parser.add_argument("--fights", type=int, default=96)
    options = parser.parse_args()
    print("| MCTS with | Wins | 95% interval | ms a decision | `master`'s | Simulations |")
    for evaluator in (mcts.RandomRolloutEvaluator, Playouts):
        for fights in (2, options.fights):  # the first compiles
            master = Master(options.system)
            tree = Tree(options.system, evaluator, master)
            (match,) = beastmind.evaluate([tree, master], options.system, fights=fights).matches
        cells = [
            f"{match.a_wins:.1%}",
            "{:.1%} to {:.1%}".format(*match.interval),
            *(f"{1000 * np.mean(one.seconds):.0f}" for one in (tree, master)),
            f"{np.mean(tree.simulations):.0f}",
        ]
        print(f"| {evaluator.__name__} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
