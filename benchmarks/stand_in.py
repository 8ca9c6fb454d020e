"""The order of the levels in fights that their networks cannot see, and `master`'s time there.

The fights are the tests' random home-made encounters that are in doubt between two `expert`s, and
the test files. Run it from the root of the repository, as `python -m benchmarks.stand_in`.
"""

import argparse
import json
import random
import shutil
import time
from importlib import import_module
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from beastmind.adventures.simulation import play_out, wins
from beastmind.agents.matches import fixed_scenarios, play_match
from beastmind.agents.roster import load_agent, stand_in_note
from beastmind.formats.documents import Document
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import streams
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

FILES = Path(__file__).parent.parent / "tests" / "files"
PAIRS = [
    ("regular", "novice"),
    ("veteran", "regular"),
    ("expert", "veteran"),
    ("expert", "behavior"),
]
MOST_COMBATANTS = 12
STATS = {"brawn": 2, "endurance": 2, "agility": 2, "spirit": 1, "technique": 1}
SPROUT = {"name": "Sprout", "stage": 0, "element": "nature", **STATS}


class Timed:
    """Notes the CPU time of each decision."""

    slow, layout_version = True, None

    def __init__(self, policy):
        self.policy, self.seconds = policy, []

    def choose(self, fights):
        actions = []
        for row in range(len(fights)):
            start = time.thread_time()
            actions += self.policy.choose(fights[row]).tolist()
            self.seconds.append(time.thread_time() - start)
        return np.array(actions)


def in_doubt(rules):
    make, expert = (
        import_module(f"tests.{rules.folder.name}.home_made"),
        load_agent("expert", rules),
    )
    for seed in count(10_000):  # the search was tuned on the first few hundred
        encounter = load_encounter(make.random_encounter(random.Random(seed)), rules.name)
        fits = encounter.rows <= MOST_COMBATANTS and stand_in_note(encounter, "expert")
        if fits and 8 <= len(wins(play_out(encounter, expert, expert, streams(0, 40)))) <= 32:
            yield encounter


def from_files(name):
    """The bridge with its objective, or the home-made party against the Cinder Queen."""
    if name == "bridge":
        file, more = "bridge", {"objective": {"hold": "Bridge", "rounds": 5}}
    else:
        file, more = "cinder-queen", {"party": "homebrew-party.yaml", "bestiary": "sprout.yaml"}
    data = Document.read(FILES / f"{file}.yaml").data | more
    with TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(FILES, scratch, dirs_exist_ok=True))
        (folder / "sprout.yaml").write_text(json.dumps([SPROUT]))
        (folder / "fight.json").write_text(json.dumps(data))
        return load_encounter(folder / "fight.json")


def cell(match):
    low, high = match.interval
    return (
        f"{100 * match.a_wins:.1f} ({100 * low:.1f} to {100 * high:.1f}), {100 * match.b_wins:.1f}"
    )


def row(title, encounters, fights, master_fights):
    rules, suite = encounters[0].rules, fixed_scenarios(encounters)
    cells = [
        cell(play_match(load_agent(a, rules), load_agent(b, rules), suite, fights))
        for a, b in PAIRS
    ]
    if master_fights:
        master, expert = Timed(load_agent("master", rules)), load_agent("expert", rules)
        play_match(master, expert, suite[:1], 1)  # this compiles
        master.seconds.clear()
        cells.append(cell(play_match(master, expert, suite, master_fights)))
        times = np.percentile(master.seconds, [50, 95, 100])
        cells.append(", ".join(f"{1000 * seconds:.0f}" for seconds in times))
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--systems", nargs="*", default=list(SYSTEMS))
    parser.add_argument("--files", nargs="*", default=["bridge", "homebrew"])
    parser.add_argument("--encounters", type=int, default=40)
    parser.add_argument("--fights", type=int, default=8000)
    parser.add_argument("--master-fights", type=int, default=160)
    options = parser.parse_args()
    pairs = [f"{a} v {b}" for a, b in [*PAIRS, ("master", "expert")]]
    print(f"| Wins (95% interval), losses | {' | '.join(pairs)} | master's ms: median, 95%, most |")
    for system in options.systems:
        encounters = list(islice(in_doubt(ruleset(system)), options.encounters))
        row(system, encounters, options.fights, options.master_fights)
    for name in options.files:
        row(name, [from_files(name)], options.fights, options.master_fights)


if __name__ == "__main__":
    main()
