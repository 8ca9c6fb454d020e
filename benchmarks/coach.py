"""How near the winning chances of hints and reviews are to the truth, and how long they take.

The truth is 2,000 fresh fights from the same position, played by the agents that the chance names.
Times are by the clock, so run it on an idle machine.
"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from unittest.mock import patch

import numpy as np
from home_made import home_made

from beastmind.agents import playouts
from beastmind.agents.roster import load_agent
from beastmind.analysis.attribution import attribute
from beastmind.analysis.hints import hint
from beastmind.analysis.review import ATTRIBUTION_SECONDS, budget_for, review_of
from beastmind.rules.core import POLICY_SEED_LIMIT, Winner
from beastmind.rules.fights import new_tray, streams
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset
from beastmind.rules.text.menus import whole_points
from beastmind.table.recorded_fight import RecordedFight

LEVELS = ("novice", "regular", "veteran", "expert")
TRUTH, HALVES = 2000, 2
MOST_ROUNDS = 30
LARGER = 8  # times the playouts, for the truth about a review's parts


def really_wins(fights, line, players, count, seed):
    """By plain steps, with none of the playouts' code."""
    everyone, tray = fights[np.zeros(count, int)].copy(), new_tray(seed)
    everyone.records["capped"] = True
    everyone.records["policy_seed"] = np.random.default_rng(seed).integers(
        POLICY_SEED_LIMIT, size=count
    )
    for action in line:
        same_turn = everyone.column("turns") == fights.first.turns
        everyone[same_turn & (everyone.legal(everything=True)[:, action] == 1)].step(action, tray)
    while not everyone.over.all():
        for side, agent in enumerate(players):
            if len(going := everyone[~everyone.over & (everyone.column("side") == side)]):
                going.step(agent.choose(going), tray)
    return np.mean(everyone.column("winner") == Winner.PARTY)


def truth(table, line=()):
    players = [load_agent(name, table.rules) for name in ("expert", table.now.settings["level"])]
    with ThreadPoolExecutor(HALVES) as threads:
        halves = threads.map(
            lambda half: really_wins(table.fights, line, players, TRUTH // HALVES, 10**6 + half),
            range(HALVES),
        )
        return np.mean(list(halves))


def fights_in_doubt(rules, first_seed):
    """Played by `regular` to the end. Between two `greedy`s, each starts between 10% and 90%."""
    greedy, person = load_agent("greedy", rules), load_agent("regular", rules)
    for seed in count(first_seed):
        level = LEVELS[seed % len(LEVELS)]
        table = RecordedFight.begin(home_made(rules, seed), seed, {"level": level})
        if (
            table.waiting == "choice"
            and 0.1 <= really_wins(table.fights, (), [greedy] * 2, 100, 0) <= 0.9
        ):
            asked, foes = [], load_agent(level, rules)
            while table.waiting != "over" and table.record.round_number <= MOST_ROUNDS:
                asked += [len(table.history) - 1] * (table.side == "party")
                table.act(table.suggest(person if table.side == "party" else foes).id)
            if asked:  # a hint is asked for in the first half, where most is still open
                yield table, table.as_at(random.Random(seed).choice(asked[: len(asked) // 2 + 1]))


def timed(work, *args):
    start = time.perf_counter()
    result = work(*args)
    return result, time.perf_counter() - start


def row(title, figures):
    """As they are shown: in whole points, with the margin rounded up."""
    shown, margins, truths, seconds = np.array(figures).T
    errors, margins = abs(np.round(100 * shown) - 100 * truths), [*map(whole_points, margins)]
    cells = [
        f"{errors.mean():.1f}",
        f"{errors.max():.1f}",
        f"{np.mean(margins):.1f}",
        f"{np.mean(errors <= np.array(margins) + 1e-9):.0%}",
        f"{np.median(seconds):.2f} s",
        f"{seconds.max():.2f} s",
    ]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def measure(rules, fights, seed, reviews):
    hints, starts, lucks = [], [], []
    for number, (table, then) in zip(range(fights), fights_in_doubt(rules, seed), strict=False):
        if not number:
            review_of(then), hint(then)  # these load the compiled code
        advice, seconds = timed(hint, then)
        turn, best = advice[0]
        hints.append((best.wins, 2 * best.error, truth(then, turn.line), seconds))
        if number < reviews:
            review, seconds = timed(review_of, table)
            starts.append((*review.attribution.points[0].chance, truth(table.as_at(0)), seconds))
            lucks.append(100 * review.attribution.luck.value)
    row(f"{rules.title}: a hint's first row", hints)
    if starts:
        row(f"{rules.title}: a review's start", starts)
    return lucks


def parts_covered(rules, fights, seed):
    """Whether each side's choices in a review lie within their margin of a far larger run's."""
    for _, (table, _) in zip(range(fights), fights_in_doubt(rules, seed), strict=False):
        shown = review_of(table).attribution.causes
        with (
            patch.object(playouts, "MAX_PLAYOUTS", LARGER * playouts.MAX_PLAYOUTS),
            patch.object(playouts, "streams", lambda *given: streams(*given, 1)),  # other dice
        ):
            seconds = LARGER * budget_for(table, ATTRIBUTION_SECONDS)
            truths = attribute(table, seconds, lambda _: None).causes
        for cause, (value, margin) in shown.items():
            if margin:
                yield abs(round(100 * value) - 100 * truths[cause].value) <= whole_points(margin)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=100, help="for each game")
    parser.add_argument("--reviews", type=int, default=100, help="how many of them to review")
    parser.add_argument("--seed", type=int, default=0, help="budgets were set on 1000 and up")
    parser.add_argument("--systems", nargs="+", default=list(SYSTEMS))
    parser.add_argument("--parts", action="store_true", help="check a review's choices instead")
    options = parser.parse_args()
    if options.parts:
        for rules in map(ruleset, options.systems):
            covered = list(parts_covered(rules, options.fights, options.seed))
            print(f"{rules.title}: {sum(covered)} of {len(covered)} inside the margin", flush=True)
        return
    print("| Chance | Mean error | Worst | Mean margin | Inside it | Median time | Longest |")
    print("|---|---|---|---|---|---|---|")
    lucks = [
        luck
        for rules in map(ruleset, options.systems)
        for luck in measure(rules, options.fights, options.seed, options.reviews)
    ]
    if len(lucks) > 1:
        margin = 2 * np.std(lucks, ddof=1) / len(lucks) ** 0.5
        print(f"\nLuck should average nothing. It averages {np.mean(lucks):+.0f} +/-{margin:.0f}.")


if __name__ == "__main__":
    main()
