"""Fit each level's misjudgment so that the level above beats it by a set share, and store it."""

import argparse
import json

from beastmind.agents.matches import play_match, standard_suite
from beastmind.agents.network import Network
from beastmind.agents.roster import LEVELS, MODELS
from beastmind.rules.ruleset import ruleset

SEED = 77  # not the one that `strength.py` reports on


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system")
    parser.add_argument("--share", type=float, default=0.58, help="of the fights that are decided")
    parser.add_argument("--fights", type=int, default=3000)
    options = parser.parse_args()
    rules, model = ruleset(options.system), MODELS / f"{options.system}.onnx"
    fitted, low = {LEVELS[-1]: 0.0}, 0.0
    for level in reversed(LEVELS[:-1]):
        above, high = Network(model, rules, low), 2 * low + 24
        for _ in range(6):
            middle = (low + high) / 2
            below = Network(model, rules, middle)
            match = play_match(above, below, standard_suite(rules), options.fights, SEED)
            too_close = match.a_wins < options.share * (match.a_wins + match.b_wins)
            low, high = (middle, high) if too_close else (low, middle)
        low = fitted[level] = round((low + high) / 2, 1)
        print(level, low, flush=True)
    path = MODELS / "levels.json"
    stored = json.loads(path.read_bytes()) | {options.system: fitted}
    path.write_text(json.dumps(stored, indent=2) + "\n")


if __name__ == "__main__":
    main()
