"""Compiled functions take keyword arguments, from compiled code and from Python alike."""

import os
import subprocess
import sys

import pytest

RULES = """
from beastmind.jit.decorators import compiled, kernel, per_game, implements
from beastmind.jit.records import Int64, Record, blank, dtype_of

class Plain(Record):
    hp: Int64

class Armoured(Record):
    hp: Int64

@compiled
def digits(first: int, who: Plain, second: int = 2, third: int = 3) -> int:
    return 1000 * who.hp + 100 * first + 10 * second + third

@per_game
def hp_after(who: Plain, damage: int, times: int = 1) -> int:
    return who.hp - damage * times

@implements(hp_after, dtype_of(Armoured))
def hp_after_armour(knight: Armoured, blow: int, blows: int) -> int:
    return knight.hp - (blow - 1) * blows

plain, armoured = blank(Plain), blank(Armoured)
plain.hp = armoured.hp = 9
"""
CALLS = {
    "digits(1, who=plain, third=7)": 9127,
    "digits(second=5, who=plain, first=4)": 9453,
    "hp_after(plain, times=2, damage=3)": 3,
    "hp_after(damage=3, who=armoured, times=2)": 5,
}


def run(program, jit, tmp_path):
    script = tmp_path / "keywords.py"
    script.write_text(RULES + program)
    variables = {"NUMBA_DISABLE_JIT": str(int(not jit)), "BEASTMIND_CACHE": str(tmp_path / "cache")}
    command = [sys.executable, script]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


@pytest.mark.parametrize("jit", [True, False])
def test_keywords_reach_their_parameters(jit, tmp_path):
    program = f"""
def calls(plain, armoured):
    return {", ".join(CALLS)}
print(*calls(plain, armoured))
print(*kernel(calls)(plain, armoured=armoured))
"""
    done = run(program, jit, tmp_path)
    assert done.stdout.splitlines() == [" ".join(map(str, CALLS.values()))] * 2, done.stderr


@pytest.mark.parametrize("jit", [True, False])
def test_a_misspelt_keyword_is_named(jit, tmp_path):
    done = run("kernel(lambda who: digits(1, who, thrid=7))(plain)", jit, tmp_path)
    assert "in a call of digits: got an unexpected keyword argument 'thrid'" in done.stderr
