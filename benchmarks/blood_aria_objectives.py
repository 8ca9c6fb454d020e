"""How much each Blood Aria script gains by playing for an objective, against `greedy`.

The scenes are the standard suite's, each given an objective. A script that ignores it chooses as
if the scene had none. `--fit` searches for the weights that `greedy` uses only for objectives.
"""

import argparse

import numpy as np

from beastmind.formats.matching import by_word
from beastmind.games.blood_aria.scripts.greedy import TUNED, greedy_choice
from beastmind.games.blood_aria.state import Role
from beastmind.jit.decorators import kernel
from beastmind.policies.scripts import Script, Scripted
from beastmind.rules import core
from beastmind.rules.core import START, Goal, Side, Suite, Winner
from beastmind.rules.fights import Fights, agent_choices, new_tray, recipe_for
from beastmind.rules.ruleset import ruleset

RULES = ruleset("blood-aria")
SCRIPTS = [script for script in Script if script not in (Script.BEHAVIOR, Script.RANDOM)]
FITTED = {
    ("protect", Side.PARTY): ("ward", "ward_wound", "ward_blood"),
    ("survive", Side.PARTY): ("outlast_pace", "outlast_share", "outlast_blood"),
    ("protect", Side.FOES): tuple(name for name in TUNED.dtype.names if "press_ward" in name),
    ("survive", Side.FOES): tuple(name for name in TUNED.dtype.names if "fell_" in name),
    ("countdown", Side.FOES): ("press_race",),
}
OBJECTIVES = ("survive", "defeat", "defeat in time", "countdown", "protect")


def scenes(objective, count, seed):
    """The numbers are such that `greedy` against itself is about even."""
    fights = Fights.set_up(RULES.empty(), count, new_tray(seed), recipe_for(Suite.STANDARD, 2, 4))
    records, rows = fights.records, np.arange(count)
    cast, goal, size = records["cast"], records["objective"], records["count"] // 2
    last_foe = 2 * size - 1
    cast["role"][cast["role"] == Role.BOSS] = Role.ELITE

    def set_composure(slots, composure):
        cast["composure"][rows, slots] = cast["max_composure"][rows, slots] = composure

    if objective == "survive":
        goal["goal"], goal["rounds"], records["blood"] = Goal.SURVIVE, 6, 1
        is_foe = cast["side"] == Side.FOES
        cast["composure"] = np.where(is_foe, cast["composure"] + 2, cast["composure"] // 3)
        cast["max_composure"] = np.maximum(1, cast["composure"])
    elif objective == "protect":
        goal["protect"] = 1 << (size - 1)
        cast["guest"][rows, size - 1] = rows % 2
        cast["composure"] -= (cast["side"] == Side.FOES) & (cast["composure"] > 1)
        for extra in range(1, 4):  # up to three more minions
            more = rows[rows // 2 % 4 >= extra]
            slots = records["count"][more]
            cast[more, slots] = cast[more, last_foe[more]]
            cast["slot"][more, slots] = cast["place"][more, slots] = slots
            cast["composure"][more, slots] = cast["max_composure"][more, slots] = 1
            records["teams"]["active"][more, Side.FOES] |= 1 << slots
            records["count"][more] += 1
    else:
        set_composure(last_foe, 2 * size + 3 if objective == "defeat" else 2 * size)
        if objective == "countdown":
            cast["role"][rows, last_foe] = Role.BOSS
            cast["deadline"][rows, last_foe] = records["deadline"] = 3
        else:
            goal["goal"], goal["defeat"] = Goal.DEFEAT, 1 << last_foe
            goal["rounds"] = 3 * (objective == "defeat in time")
    return fights


def ignoring_the_objective(script, fights):
    """A ward that would Withdraw cannot, and makes the choice that it would otherwise."""
    records = fights.records
    known = {field: records[field].copy() for field in ("objective", "deadline", "has_an_aim")}
    for field, values in known.items():
        records[field] = np.zeros_like(values)
    actions = script.choose(fights)
    for field, values in known.items():
        records[field] = values
    is_legal = fights.legal()[np.arange(len(fights)), actions] > 0
    actions[~is_legal] = script.choose(fights[~is_legal])
    return actions


def wins(starts, side, script, is_aware):
    fights, tray = starts.copy(), new_tray(2)
    fights.step(START, tray)
    while len(playing := fights[~fights.over]):
        own, actions = playing.column("side") == side, np.empty(len(playing), np.int64)
        mine = playing[own]
        actions[own] = script.choose(mine) if is_aware else ignoring_the_objective(script, mine)
        actions[~own] = Scripted(Script.GREEDY).choose(playing[~own])
        playing.step(actions, tray)
    return (fights.column("winner") == Winner.PARTY + side).astype(float)


def compare(count, objectives, sides):
    print(f"| Objective | Side | {' | '.join(script.name.lower() for script in SCRIPTS)} |")
    for objective in objectives:
        starts = scenes(objective, count, seed=1)
        for side in sides:
            cells = []
            for script in map(Scripted, SCRIPTS):
                blind, aware = (wins(starts, side, script, knows) for knows in (False, True))
                margin = 196 * np.std(aware - blind) / count**0.5
                cells.append(f"{100 * blind.mean():.1f} to {100 * aware.mean():.1f} ±{margin:.1f}")
            print(f"| {objective} | {side.name.lower()} | {' | '.join(cells)} |", flush=True)


@kernel
def _rewards(records, choices, tray, weights, side):
    total = 0.0
    for row in range(len(records)):
        fight, action = records[row], START
        tray.stream = 1000 * row
        while fight.winner == Winner.NONE:
            core.step(fight, action, tray)
            if fight.winner == Winner.NONE:
                agent_choices(fight, choices)
                action = greedy_choice(fight, choices, weights[int(fight.side != side)])
        total += (1 if fight.winner == Winner.PARTY + side else -1) - core.harm_cost(fight, side)
    return total / len(records)


def fit(count, objectives, sides):
    """One weight at a time, for wins less the Harm cost, on other scenes than `compare` plays."""
    RULES.load_scripts()
    weights, choices, tray = np.repeat(TUNED, 2), RULES.layout.no_choices(), new_tray()
    for (objective, side), names in FITTED.items():
        if objective not in objectives or side not in sides:
            continue
        starts = scenes(objective, count, seed=3)
        for name in 2 * names:
            scores = {}
            for value in weights[name][0] * np.array([1, 0.25, 0.6, 1.6, 4]):
                weights[name][0] = value
                scores[value] = _rewards(starts.copy().records, choices, tray, weights, int(side))
            weights[name] = best = max(scores, key=scores.__getitem__)
            tried = ", ".join(
                f"{value:.3g}: {score:+.3f}" for value, score in sorted(scores.items())
            )
            print(f"    {name}: float = {best:.3g}  # {tried}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=20_000)
    parser.add_argument("--only", nargs="+", choices=OBJECTIVES, default=OBJECTIVES)
    parser.add_argument("--sides", nargs="+", choices=by_word(Side), default=by_word(Side))
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    sides = [by_word(Side)[side] for side in options.sides]
    (fit if options.fit else compare)(options.fights, options.only, sides)
