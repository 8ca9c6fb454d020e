"""Fit the weights of Blood Aria's `greedy`, or measure how much better play can be.

`fit` is an evolution strategy on the logarithms of the weights, for wins less the tolls, on the
standard suite's generator with seeds that `eval` never uses. `headroom` plays a search against
`greedy`: every choice is tried in many playouts by `greedy`, with dice of the search's own.
"""

import argparse

import numba
import numpy as np

from beastmind.agents.matches import wilson
from beastmind.policies.blood_aria.greedy import TUNED, greedy_choice
from beastmind.rules import core
from beastmind.rules.core import START, Suite, Winner
from beastmind.rules.fights import Fights, agent_choices, new_tray, recipe_for, streams
from beastmind.rules.records import copy_record
from beastmind.rules.ruleset import ruleset

TUNING = 3
MOST_ACTIONS = 200


@numba.njit
def play_out(fight, action, choices, tray, weights, seat):
    """The payoff of `seat`, which has weights[0]."""
    while True:
        core.step(fight, action, tray)
        if fight.winner != Winner.NONE:
            return (1.0 if fight.winner == Winner.PARTY + seat else -1.0) - core.toll(fight, seat)
        agent_choices(fight, choices)
        action = greedy_choice(fight, choices, weights[int(fight.side != seat)])


@numba.njit
def payoff(fights, empty, recipe, choices, tray, dice, weights):
    """As the party and as the foes."""
    totals = np.zeros(2)
    for number in range(2 * len(dice)):
        tray.stream = dice[number // 2]
        core.set_up(fights[0], empty[0], recipe, tray)
        totals[number % 2] += play_out(fights[0], START, choices, tray, weights, number % 2)
    return totals / len(dice)


@numba.njit
def searched(fights, choices, tray, weights, playouts):
    """Sequential halving. `greedy`'s own choice wins ties and is never dropped before the end."""
    fight, trial = fights[0], fights[1]
    agent_choices(fight, choices)
    usual = greedy_choice(fight, choices, weights[0])
    others = [a for a in range(MOST_ACTIONS) if a != usual and core.allows(choices, a)]
    actions, totals = np.append(usual, np.array(others)), np.zeros(1 + len(others))
    stream, salt = tray.stream, 0
    while True:
        for _ in range(playouts // len(actions)):
            salt += 1
            for at in range(len(actions)):
                tray.stream = -(fight.whim << 30) - (fight.decisions << 22) - (salt << 8)
                copy_record(trial, fight)
                totals[at] += play_out(trial, actions[at], choices, tray, weights, fight.side)
        if len(actions) <= 2:
            tray.stream = stream
            return actions[totals.argmax()]
        keep = np.append(0, 1 + np.argsort(-totals[1:])[: (len(actions) - 1) // 2])
        actions, totals = actions[keep], totals[keep]


@numba.njit
def search_results(fights, empty, recipe, choices, tray, dice, weights, playouts):
    """For each scene: whether the search won as the party, as the foes, and `greedy` as party."""
    fight, won = fights[0], np.zeros((len(dice), 3))
    for number in range(3 * len(dice)):
        scene, seat = divmod(number, 3)
        tray.stream, action = dice[scene], START
        core.set_up(fight, empty[0], recipe, tray)
        while True:
            core.step(fight, action, tray)
            if fight.winner != Winner.NONE:
                break
            agent_choices(fight, choices)
            action = greedy_choice(fight, choices, weights[0])
            if fight.side == seat:
                action = searched(fights, choices, tray, weights, playouts)
        won[scene, seat] = fight.winner == Winner.PARTY + seat % 2
    return won


def fit(fixed, options):
    def score(candidate, rival, dice):
        return payoff(*fixed, dice, np.exp([candidate, rival]).view(TUNED.dtype).ravel())

    random = np.random.default_rng(0)
    start = mean = np.log(TUNED.view(float))
    # Each weight is judged only by the seat that uses it.
    seats = [int(name.startswith("press")) for name in TUNED.dtype.names]
    path = []
    for generation in range(options.generations):
        dice = streams(generation, options.pairs, TUNING)
        steps = random.normal(size=(14, len(mean))) * options.spread
        gains = np.array([score(mean + s, mean, dice) - score(mean - s, mean, dice) for s in steps])
        mean = mean + (gains[:, seats] * steps).sum(0) / (np.abs(gains[:, seats]).sum(0) + 1e-9)
        path.append(mean)
    mean = np.mean(path[len(path) // 2 :], axis=0)  # the walk is noisy, and its middle is not
    dice = streams(0, 50 * options.pairs, TUNING, 2)
    print("Gain as party and as foes:", score(mean, start, dice) - score(start, start, dice))
    for name, weight in zip(TUNED.dtype.names, np.exp(mean), strict=True):
        print(f'    "{name}": {weight:.3g},')


def headroom(fixed, options):
    dice = streams(0, options.pairs, TUNING, 1)
    won = search_results(*fixed, dice, np.repeat(TUNED, 2), options.playouts).mean(axis=0)
    low, high = wilson(won[:2].mean(), 2 * len(dice))
    print(f"The search wins {won[:2].mean():.1%} ({low:.1%} to {high:.1%}) against greedy.")
    print(f"As the party {won[0]:.1%}, where greedy wins {won[2]:.1%}.")
    print(f"As the foes {won[1]:.1%}, where greedy wins {1 - won[2]:.1%}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["fit", "headroom"])
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--pairs", type=int, default=1500, help="of fights, for each candidate")
    parser.add_argument("--spread", type=float, default=0.35)
    parser.add_argument("--playouts", type=int, default=300, help="in each round of halving")
    options = parser.parse_args()
    rules = ruleset("blood-aria")
    fixed = (
        Fights.room_for(rules, 2).records,
        rules.empty().fight,
        recipe_for(Suite.STANDARD, *rules.team_sizes),
        rules.layout.no_choices(),
        new_tray(),
    )
    (fit if options.job == "fit" else headroom)(fixed, options)


if __name__ == "__main__":
    main()
