"""What Arkanthia's scripts gain by playing for an objective.

For each objective and side, a script plays random encounters twice on the same dice: as it is, and
with the objective hidden from it. Its opponent is the same script, and knows the objective. A cell
has the two win rates, and the 95% margin of their difference over encounters.

`--fit` fits `greedy`'s `ObjectiveWeights` instead, on other encounters. Run it from the root
of the repository, as `python -m benchmarks.arkanthia_objectives`.
"""

import argparse
import random

import numba
import numpy as np

from beastmind.games.arkanthia.scripts import greedy
from beastmind.jit.records import copy_record
from beastmind.policies.scripts import Script, scripted_action
from beastmind.rules import core
from beastmind.rules.core import START, Goal, Side, Winner
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, agent_choices, new_tray, streams
from beastmind.rules.ruleset import ruleset
from tests.arkanthia.home_made import GOALS, random_objective, skirmish

RULES = ruleset("arkanthia")
SCRIPTS = [one for one in Script if one not in (Script.BEHAVIOR, Script.RANDOM)]
MERCHANT = {"name": "Merchant", "strength": 3, "dexterity": 4, "constitution": 4, "weapons": []}
MERCHANT["position"] = [-8, 0]
CASES = (*GOALS, "escort")  # which is to escape with a ward


def encounters(goal, count, seed):
    """Two to four a side. Against a party that need not win the fight, there are often more.

    Half of the wards are members of the party, and the others are unarmed guests.
    """
    found = []
    for number in range(count):
        rng = random.Random(f"{goal} {seed} {number}")
        size = rng.randint(2, 4)
        extra = rng.randint(0, 2 if goal in ("survive", "escape") else 1) * (
            goal not in ("protect", "escort")
        )
        file = skirmish(rng, size, size + extra)
        objective = random_objective(
            rng, goal.replace("escort", "escape"), file["party"], file["foes"]
        )
        if goal == "escort":
            file["allies"], objective = [MERCHANT], [objective, {"protect": "Merchant"}]
        if goal == "protect" and number % 2:
            file["allies"], objective = [MERCHANT], {"protect": "Merchant"}
        found.append(load_encounter(file | {"objective": objective}).fight)
    fights = Fights.allocate(RULES, count).records
    fights[:] = np.concatenate(found)
    return fights


@numba.njit
def side_wins(starts, spare, choices, tray, dice, side, aware, scripts, weights, for_objectives):
    """The side's share of wins in each encounter."""
    fight, kept, wins = spare[0], spare[1], np.zeros(len(starts))
    for number in range(len(dice)):
        copy_record(fight, starts[number % len(starts)])
        copy_record(kept.objective, fight.objective)
        radius, tray.stream, action = fight.place.radius, dice[number], START
        fight.capped, fight.policy_seed = True, number
        while True:
            core.step(fight, action, tray)
            if fight.winner != Winner.NONE:
                break
            if fight.side == side and not aware:
                fight.objective.goal = Goal.NONE.value
                fight.objective.protect = fight.place.radius = 0
            if scripts[fight.side] == Script.GREEDY:
                agent_choices(fight, choices)
                action = greedy.best_choice(fight, choices, weights[0], for_objectives[fight.side])
            else:
                action = scripted_action(fight, scripts[fight.side], choices)
            copy_record(fight.objective, kept.objective)
            fight.place.radius = radius
        wins[number % len(starts)] += fight.winner == Winner.PARTY + side
    return wins * len(starts) / len(dice)


def wins(starts, dice, side, script, rival, aware=True, for_objectives=None):
    scripts, both = np.full(2, int(rival)), np.repeat(greedy.FOR_OBJECTIVES, 2)
    scripts[side] = script
    if for_objectives is not None:
        both.view(float).reshape(2, -1)[:] = for_objectives[:: 1 if side == Side.PARTY else -1]
    scratch = Fights.allocate(RULES, 2).records, RULES.layout.no_choices(), new_tray()
    return side_wins(starts, *scratch, dice, int(side), bool(aware), scripts, greedy.TUNED, both)


def measure(options):
    print(f"| Objective, side | {' | '.join(one.name.lower() for one in SCRIPTS)} |")
    dice = streams(1, options.encounters * options.fights)
    for goal in CASES:
        starts = encounters(goal, options.encounters, "measure")
        for side in Side:
            cells = []
            for script in SCRIPTS:
                aware, unaware = (wins(starts, dice, side, script, script, one) for one in (1, 0))
                margin = 1.96 * np.std(aware - unaware, ddof=1) / np.sqrt(len(starts))
                cells.append(
                    f"{100 * aware.mean():.0f} / {100 * unaware.mean():.0f} ±{100 * margin:.1f}"
                )
            print(f"| {goal}, {side.name.lower()} | {' | '.join(cells)} |", flush=True)


def fit(options):
    """An evolution strategy on the logarithms. A candidate meets the mean, and Aggressive."""
    starts = np.concatenate([encounters(goal, options.encounters, "fit") for goal in GOALS])
    starts = starts.astype(greedy.FIGHT)
    lots, mean = np.random.default_rng(0), np.log(greedy.FOR_OBJECTIVES.view(float))

    def score(candidate, dice):
        both = np.exp([candidate, mean])
        rivals = (Script.GREEDY, Script.AGGRESSIVE)
        games = ((side, rival) for side in Side for rival in rivals)
        return np.mean([wins(starts, dice, s, Script.GREEDY, r, True, both) for s, r in games])

    for generation in range(options.fit):
        dice, steps = streams(generation, len(starts), 3), lots.normal(size=(8, len(mean)))
        gains = [score(mean + one / 2, dice) - score(mean - one / 2, dice) for one in steps]
        mean = mean + (gains @ steps) / (2 * len(steps) * np.std(gains) + 1e-9)
    for name, weight in zip(greedy.FOR_OBJECTIVES.dtype.names, np.exp(mean), strict=True):
        print(f"    {name}: float = {weight:.3g}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encounters", type=int, default=400, help="for each objective")
    parser.add_argument("--fights", type=int, default=10, help="of each encounter")
    parser.add_argument("--fit", type=int, default=0, metavar="GENERATIONS")
    options = parser.parse_args()
    RULES.load_scripts()
    (fit if options.fit else measure)(options)


if __name__ == "__main__":
    main()
