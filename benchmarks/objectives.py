"""How much the scripts gain by playing for the objective, on random home-made fights.

    python benchmarks/objectives.py [--system S] [--files 1500] [--script greedy]

The script plays both sides of each fight three times, with the same dice: knowing the objective,
and then with the party, or the foes, choosing as if there were none. A gain is in points of that
side's wins, with a 95% interval over the files.
"""

import argparse
import random
from collections import defaultdict

import numpy as np
from random_files import file_generator

from beastmind.agents.matches import Z_95
from beastmind.agents.roster import SCRIPTS
from beastmind.formats.matching import word
from beastmind.jit.decorators import per_game_kernel
from beastmind.jit.records import Records, copy_record
from beastmind.policies.scripts import Script, scripted_action
from beastmind.rules import core
from beastmind.rules.core import ActionBitset, Goal, Numbers, Side, Winner
from beastmind.rules.dice import Tray
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray, streams
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

FIGHTS = 60  # of each file
NEITHER = 2


@per_game_kernel
def _wins(
    records: Records,
    encounter: Records,
    script: Script,
    blind_side: int,
    choices: ActionBitset,
    tray: Tray,
    dice: Numbers,
    wins: Numbers,
) -> None:
    fight, real = records[0], encounter[0].objective
    for stream in dice:
        copy_record(fight, encounter[0])
        tray.stream, fight.policy_seed, fight.capped = stream, stream & 0xFFFFFF, True
        core.step(fight, core.START, tray)
        while fight.winner == Winner.NONE:
            if fight.side == blind_side:
                objective = fight.objective
                objective.goal = Goal.NONE
                objective.rounds = objective.defeat = objective.protect = 0
            action = scripted_action(fight, script, choices)
            copy_record(fight.objective, real)
            core.step(fight, action, tray)
        wins[fight.winner - 1] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=SYSTEMS, help="by default, each in turn")
    parser.add_argument("--files", type=int, default=1500)
    parser.add_argument("--script", choices=SCRIPTS, default="greedy")
    options = parser.parse_args()
    for system in [options.system] if options.system else SYSTEMS:
        rules, gains = ruleset(system), defaultdict(list)
        rules.load_scripts()
        write = file_generator(rules)
        scratch, tray = Fights.allocate(rules, 1).records, new_tray(0)
        choices = rules.layout.no_choices()
        for seed in range(options.files):
            if "objective" not in (data := write(random.Random(seed))):
                continue
            fight = load_encounter(data, system).fight
            objective, wins = fight[0].objective, np.zeros((3, 3), np.int64)
            if bool(objective.goal) == bool(objective.protect):  # it has both, or neither
                continue
            kind = word(Goal(objective.goal)) if objective.goal else "protect"
            for blind in (*Side, NEITHER):
                script, dice = int(SCRIPTS[options.script]), streams(seed, FIGHTS)
                _wins(scratch, fight, script, int(blind), choices, tray, dice, wins[blind])
            gains[kind].append([wins[NEITHER, side] - wins[side, side] for side in Side])
        for kind, by_file in sorted(gains.items()):
            points = 100 * np.array(by_file) / FIGHTS
            margins = Z_95 * points.std(axis=0, ddof=1) / np.sqrt(len(points))
            sides = zip(Side, points.mean(axis=0), margins, strict=True)
            told = [f"{word(side)} {mean:+.1f} +/-{margin:.1f}" for side, mean, margin in sides]
            print(f"{system}, {kind} ({len(points)} files): {', '.join(told)}")


if __name__ == "__main__":
    main()
