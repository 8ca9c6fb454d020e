"""How long hints and reviews take, and whether luck averages to nothing, as it should.

The player is `regular`, so there are mistakes to find. Times are CPU seconds.
"""

import argparse
import time
from statistics import mean, median, stdev

from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.rules.encounters import load_encounter
from beastmind.rules.ruleset import ruleset
from beastmind.systems import SYSTEMS
from beastmind.table.game import Table
from beastmind.table.hints import hint, whole_turn_of
from beastmind.table.review import review_of

PARTIES = ("ford", "boss", "bandits", "night-market")
CROWD = {"party": {"based_on": "Ember", "count": 12}, "foes": {"based_on": "Scrapjaw", "count": 12}}
MOST_ROUNDS = 30
HINT_EVERY = 5  # steps of the party's


def timed(work, *args):
    start = time.process_time()
    result = work(*args)
    return time.process_time() - start, result


def whole_hint(table):
    return [whole_turn_of(table, one.way) for one in hint(table)[:3]]


def measure(title, encounters):
    hints, reviews, lucks = [], [], []
    for seed, encounter in enumerate(encounters):
        table, agent = Table.begin(encounter, seed, {}), load_agent(DEFAULT_LEVEL, encounter.rules)
        steps = 0
        while table.waiting != "over" and table.fight.round_number <= MOST_ROUNDS:
            if table.side == "party" and (steps := steps + 1) % HINT_EVERY == 1:
                if not hints:
                    whole_hint(table)  # loads the compiled code
                hints.append(timed(whole_hint, table)[0])
            table.act(table.suggest(agent).id)
        seconds, review = timed(review_of, table)
        reviews.append(seconds)
        lucks.append(100 * review.luck)
    times = [f"{median(seconds):.2f} / {max(seconds):.2f}" for seconds in (hints, reviews)]
    luck = f"{mean(lucks):+.0f} +/-{2 * stdev(lucks) / len(lucks) ** 0.5:.0f}"
    print(f"| {title} | {len(lucks)} | {' | '.join(times)} | {luck} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=30, help="solo ones, for each game")
    fights = parser.parse_args().fights
    print("| Fight | Fights | Hint, median / most | Review, median / most | Mean luck |")
    print("|---|---|---|---|---|")
    for rules in map(ruleset, SYSTEMS):
        partners = list(rules.partners())
        solo = [rules.quick_fight(partners[n % len(partners)], n) for n in range(fights)]
        measure(f"{rules.title}, solo", solo)
    for name in PARTIES:
        measure(f"`{name}`", [load_encounter(name)] * max(2, fights // 6))
    measure("12 a side", [load_encounter(CROWD)] * 2)


if __name__ == "__main__":
    main()
