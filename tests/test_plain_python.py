"""With NUMBA_DISABLE_JIT=1, the same source plays the same fights, and pdb can stop in it."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest

from beastmind.cli.ui.waiting import COMPILING
from beastmind.jit.interpreter import Kernel
from beastmind.jit.records import Int8, Record, dtype_of
from beastmind.rules.registry import SYSTEMS
from tests.playthroughs import PLAYTHROUGHS, path_of

ROOT = Path(__file__).parent.parent
PLAY_THROUGH = """
import json, sys
from tests.playthroughs import PLAYTHROUGHS, playthrough
print(json.dumps([playthrough(*case) for case in PLAYTHROUGHS]))
assert "numba" not in sys.modules
"""
STEP_ENVIRONMENT = """
import gymnasium, beastmind
env = gymnasium.make_vec("{}", 2, opponent="greedy", team_size=2)
info = env.reset(seed=0)[1]
for _ in range(60):
    seen, rewards, over, _, info = env.step(info["action_mask"].cumsum(axis=1).argmax(axis=1))
    print(seen.sum(), *rewards, *over.astype(int), info["action_mask"].sum())
"""


def python(*arguments, jit=False, typed=""):
    """What it prints. NumPy's overflow warnings are errors."""
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", *arguments],
        env=os.environ | {"NUMBA_DISABLE_JIT": str(int(not jit))},
        cwd=ROOT,
        input=typed,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_stored_playthrough_is_the_same_without_numba():
    stored = [path_of(*case).read_text(encoding="utf-8") for case in PLAYTHROUGHS]
    assert json.loads(python("-c", PLAY_THROUGH)) == stored


def test_an_environment_steps_the_same(rules):
    program = STEP_ENVIRONMENT.format(SYSTEMS[rules.name].env_id)
    plain, compiled = (np.array(python("-c", program, jit=jit).split(), float) for jit in (0, 1))
    assert plain == pytest.approx(compiled, rel=1e-5)


@pytest.mark.parametrize(
    "line",
    [
        "play bandits --seed 1",
        "balance bandits --fights 4 --seed 1",
        "eval expert greedy --system arkanthia --team-size 1 --fights 4 --json",
    ],
)
def test_a_command_prints_the_same(line):
    command = "-m", "beastmind", *line.split()
    if line.startswith("play"):  # a newcomer's tips come only once
        python(*command, typed="1\n1\n", jit=True)
    compiled = python(*command, typed="1\n1\n", jit=True).removeprefix(COMPILING + "\n")
    assert python(*command, typed="1\n1\n") == compiled


def test_pdb_stops_inside_a_rule():
    program = (
        "import pdb, beastmind.rules.dice as dice; from tests.playthroughs import *;"
        "pdb.run('playthrough(*PLAYTHROUGHS[0])')"
    )
    shown = python("-c", program, typed="break dice.throw\ncontinue\np type(tray.stream)\nquit\n")
    assert ")throw()" in shown
    assert "<class 'int'>" in shown


class Narrow(Record):
    hp: Int8
    faces: Annotated[list[Int8], 2]


def test_a_field_widens_when_it_is_read_and_is_truncated_when_it_is_written():
    @Kernel
    def double(records):
        record = records[0]
        total = record.hp + record.faces[True]
        record.hp = total
        return total

    records = np.array([(100, [0, 100])], dtype_of(Narrow))
    assert (double(records), records[0].hp) == (200, -56)


def test_a_negative_index_is_an_error_as_it_is_out_of_range_when_compiled():
    with pytest.raises(IndexError, match="array's end"):
        Kernel(lambda numbers: numbers[-1])(np.arange(3))
