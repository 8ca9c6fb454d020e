"""Fit `greedy`'s weights by play, and print them for a game's `Weights`.

An evolution strategy on the logarithms of the weights. Each candidate meets the current mean and
the strongest other scripts on the standard suite's generator, with seeds that `eval` never uses.
"""

import argparse
from importlib import import_module

import numba
import numpy as np

from beastmind.policies.scripts import Script, scripted_action
from beastmind.rules import core
from beastmind.rules.core import START, Suite, Winner
from beastmind.rules.fights import Fights, agent_choices, new_tray, recipe_for, streams
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset

RIVALS = np.array([Script.GREEDY] * 4 + [Script.AGGRESSIVE, Script.TACTICAL, Script.TURTLE])
TUNING = 3


@numba.njit
def payoff(greedy_choice, fights, empty, recipe, choices, tray, dice, weights):
    """The mean reward of weights[0]. weights[1] plays wherever the rival is `greedy`."""
    fight, total = fights[0], 0.0
    for number in range(2 * len(dice)):
        seat, rival = number % 2, RIVALS[number // 2 % len(RIVALS)]
        tray.stream = dice[number // 2]
        core.set_up(fight, empty[0], recipe, tray)
        fight.capped, action = True, START
        while True:
            core.step(fight, action, tray)
            if fight.winner != Winner.NONE:
                break
            if fight.side == seat or rival == Script.GREEDY:
                agent_choices(fight, choices)
                action = greedy_choice(fight, choices, weights[int(fight.side != seat)])
            else:
                action = scripted_action(fight, rival, choices)
        total += (1 if fight.winner == Winner.PARTY + seat else -1) - core.harm_cost(fight, seat)
    return total / (2 * len(dice))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--pairs", type=int, default=2500, help="of fights, for each candidate")
    parser.add_argument("--spread", type=float, default=0.5)
    parser.add_argument("--system", default=DEFAULT_SYSTEM)
    options = parser.parse_args()
    rules = ruleset(options.system)
    greedy = import_module(f"beastmind.games.{ruleset(options.system).folder.name}.scripts.greedy")
    rules.load_scripts()
    fixed = (
        greedy.greedy_choice,
        Fights.allocate(rules, 1).records,
        rules.empty().fight,
        recipe_for(Suite.STANDARD, *rules.team_sizes),
        rules.layout.no_choices(),
        new_tray(),
    )

    def score(candidate, rival, dice):
        return payoff(*fixed, dice, np.exp([candidate, rival]).view(greedy.TUNED.dtype).ravel())

    random = np.random.default_rng(0)
    start = mean = np.log(greedy.TUNED.view(float))
    for generation in range(options.generations):
        dice = streams(generation, options.pairs, TUNING)
        steps = random.normal(size=(14, len(mean))) * options.spread
        gains = np.array([score(mean + s, mean, dice) - score(mean - s, mean, dice) for s in steps])
        rate = 1 - 0.8 * generation / options.generations
        mean = mean + rate * gains @ steps / np.abs(gains).sum()
        print(
            generation, f"{score(mean, start, dice) - score(start, start, dice):+.3f}", flush=True
        )
    for name, weight in zip(greedy.TUNED.dtype.names, np.exp(mean), strict=True):
        print(f"    {name}: float = {weight:.3g}")


if __name__ == "__main__":
    main()
