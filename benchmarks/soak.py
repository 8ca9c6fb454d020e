"""Random fights with bounds checks on, and the invariants asserted after every step.

    python benchmarks/soak.py [--system S] [--fights 1000000] [--seed 0]

Three fights in five are generated, with 1 to 12 a side. One in five is a built-in encounter, and
one is a random file with home-made effects, conditions, objectives and events.
In half of them every choice is random, among all that the rules allow. In the others each side
follows a script, but for one choice in eight, which reaches the long fights that random play does
not. A fight depends only on the seed and its number.
"""

import os

if __name__ == "__main__":
    os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Numba reads it on import

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator

import numpy as np
from random_files import file_generator

from beastmind.formats.matching import word
from beastmind.jit.bitsets import bit_count, nonzero_bits
from beastmind.jit.decorators import per_game_kernel
from beastmind.jit.records import Records, copy_record
from beastmind.policies.scripts import Script, keep_in_character, random_choice, scripted_action
from beastmind.rules import core
from beastmind.rules.core import ActionBitset, Features, Numbers, Recipe, Suite, Winner
from beastmind.rules.dice import Tray, draw, one_in, splitmix
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, agent_choices, new_tray, recipe_for, write_observation
from beastmind.rules.game import Encounter, Game
from beastmind.rules.invariants import check_shared, check_step
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

BATCH = 125
MOST_STEPS = 100_000
SCRIPTS = len(Script)
OBSERVED = 4  # one step in this many


@per_game_kernel
def _play(
    records: Records,
    before: Records,
    encounter: Records,
    recipe: Recipe,
    choices: ActionBitset,
    tray: Tray,
    features: Features,
    seed: int,
    number: Numbers,
) -> None:
    """`number` counts the fights, so after a failure it says which one it was."""
    for row in range(len(records)):
        fight, tray.stream = records[row], splitmix(seed, number[0]) >> 2
        core.set_up(fight, encounter[0], recipe, tray)
        scripts, scripted = (draw(tray, SCRIPTS), draw(tray, SCRIPTS)), one_in(tray, 2)
        fight.capped, action = True, np.int64(core.START)
        while True:
            copy_record(before[0], fight)
            core.step(fight, action, tray)
            check_shared(fight, before[0])
            check_step(fight, before[0])
            if fight.winner != Winner.NONE:
                break
            assert fight.decisions < MOST_STEPS, "a fight ends"

            if one_in(tray, OBSERVED):
                write_observation(fight, features)
                for feature in range(len(features)):
                    assert abs(features[feature]) <= core.FEATURE_LIMIT, "features are in range"
            by_script = scripted and not one_in(tray, 8)
            if by_script:
                agent_choices(fight, choices)
                keep_in_character(fight, choices)
                assert choices.plain or nonzero_bits(choices.targets), "some choice is in character"
                action = scripted_action(fight, scripts[fight.side], choices)
            core.legal(fight, choices)
            offered = bit_count(choices.plain)
            for verb in range(choices.aimed_verbs):
                assert choices.targets[verb] >> fight.count == 0, "targets are in the fight"
                offered += bit_count(choices.targets[verb])
            assert offered > 1, "a decision has more than one choice"
            if not by_script:
                action = random_choice(choices, fight.policy_seed, fight.decisions)
            assert core.allows(choices, action), "a script makes a legal choice"
        number[0] += 1


def _line_ups(rules: Game, seed: int) -> Iterator[tuple[Encounter, Recipe]]:
    """One for each batch, without end."""
    empty, paths = rules.empty(), rules.encounter_files()
    built_in = [load_encounter(path) for path in paths]
    write = file_generator(rules)
    rng = random.Random(seed)
    while True:
        for encounter in built_in:
            if write:
                yield load_encounter(write(rng), rules.name), recipe_for(Suite.FIXED)
            yield empty, recipe_for(Suite.VARIED, 1, core.MAX_COMBATANTS // 2)
            yield empty, recipe_for(Suite.VARIED, *rules.team_sizes)
            yield empty, recipe_for(Suite.STANDARD, *rules.team_sizes)
            yield encounter, recipe_for(Suite.FIXED)


def soak(rules: Game, count: int, seed: int) -> Counter[str]:
    """How many steps there were, and how the fights ended."""
    rules.load_scripts()
    rules.load_invariants()
    before, tray, choices = (
        Fights.allocate(rules, 1).records,
        new_tray(0),
        rules.layout.no_choices(),
    )
    number, totals = np.zeros(1, np.int64), Counter[str]()
    for start, (encounter, recipe) in zip(
        range(0, count, BATCH), _line_ups(rules, seed), strict=False
    ):
        fights = Fights.allocate(rules, min(BATCH, count - start))
        rows = encounter.rows or 2 * int(recipe.largest)
        features = np.empty(rules.layout.features(rows), np.float32)
        work = encounter.fight, recipe, choices, tray, features
        try:
            _play(fights.records, before, *work, seed, number)
        except (AssertionError, IndexError) as error:
            step = fights.records[number[0] - start].decisions
            sys.exit(f"{rules.name}, seed {seed}, fight {number[0]}, step {step}: {error!r}")
        rules.check_ranges(fights)
        totals["steps"] += int(fights.column("decisions").sum())
        totals.update(word(Winner(winner)) for winner in fights.column("winner"))
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=SYSTEMS, help="by default, each in turn")
    parser.add_argument("--fights", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for system in [options.system] if options.system else SYSTEMS:
        soak(ruleset(system), 1, options.seed)  # compiles
        start = time.process_time()
        totals = soak(ruleset(system), options.fights, options.seed)
        seconds, steps = time.process_time() - start, totals.pop("steps")
        endings = ", ".join(f"{name} {count:,}" for name, count in sorted(totals.items()))
        print(f"{system}: {totals.total():,} fights ({endings}), {steps:,} steps, {seconds:.1f} s")


if __name__ == "__main__":
    main()
