"""Fit how often each level lapses, so that the one above beats it by a set share."""

import argparse
import json

import numpy as np

from beastmind.agents.levels import Level
from beastmind.agents.matches import play_match, table_suite
from beastmind.agents.roster import LEVELS, load_agent, shipped_model
from beastmind.rules.ruleset import ruleset

FITTED = LEVELS[:-1]  # `master` never lapses
SEED = 77  # not the one that `strength.py` reports on


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system")
    parser.add_argument("--share", type=float, default=0.6, help="of the fights that are decided")
    parser.add_argument("--fights", type=int, default=4000)
    options = parser.parse_args()
    rules, model = ruleset(options.system), shipped_model(options.system)
    expert = load_agent("expert", rules)

    def share(above, below):
        agents = Level(expert, above), Level(expert, below)
        match = play_match(*agents, table_suite(rules), options.fights, SEED)
        return match.a_wins / (match.a_wins + match.b_wins)

    # Space the levels evenly in log-odds against the expert, down to one that always lapses.
    lapses = np.linspace(0, 1, 5)
    shares = np.array([0.5, *(share(0, lapse) for lapse in lapses[1:])])
    gaps = np.maximum.accumulate(np.log(shares / (1 - shares)))
    step = min(np.log(options.share / (1 - options.share)), gaps[-1] / (len(FITTED) - 1))
    fitted = {
        level: round(float(np.interp(below * step, gaps, lapses)), 2)
        for below, level in enumerate(reversed(FITTED))
        if below
    }
    print(fitted)
    model.with_name("levels.json").write_text(json.dumps(fitted, indent=2) + "\n")


if __name__ == "__main__":
    main()
