"""Agents that users write, named as `file.py:Name`. A save or another program never runs one."""

import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

import beastmind
from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.formats.confinement import confined_to
from beastmind.table.server import Server
from tests.test_envs import ARCANA, episode

CODE = """
from dataclasses import dataclass
from pathlib import Path

from beside import WHICH

Path(__file__).with_name("ran").touch()


@dataclass
class First:
    which: "int" = WHICH

    def choose(self, fights):
        return fights.legal().argmax(axis=1)


policy, number = First(), 3


def function(observations, masks):
    return masks.argmax(axis=1)
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "beside.py").write_text("WHICH = 0")
    (tmp_path / "my agent.py").write_text(CODE)
    return tmp_path / "my agent.py"


def run(folder, *words, typed=""):
    variables = os.environ | {"BEASTMIND_HOME": str(folder / "home")}
    command = [sys.executable, "-P", "-m", "beastmind", *words]
    said = subprocess.run(
        command, cwd=folder, env=variables, input=typed, text=True, capture_output=True
    )
    return said.stdout + said.stderr


def test_a_policy_its_class_and_a_function_play_alike(file):
    def wins(agent):
        return beastmind.evaluate([agent, "random"], fights=200, suite="standard").matches[0].a_wins

    class Direct:
        def choose(self, fights):
            return fights.legal().argmax(axis=1)

    named = [wins(f"{file}:{name}") for name in ("First", "policy", "function")]
    assert named == [wins(Direct())] * 3 != [wins("greedy")] * 3


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("{file}", "as in .*:MyAgent"),
        ("{file}:Last", "no attribute 'Last'"),
        ("{file}:number", "3 is not an agent"),
        ("{file}.py:First", "No such file"),
        ("no.such.package:agent", "No module named"),
    ],
)
def test_a_name_that_leads_to_no_agent_gets_its_cause(file, name, reason):
    with pytest.raises(InputError, match=reason):
        load_agent(name.format(file=file))


def test_a_function_sees_as_the_learner_does_unless_it_says_otherwise():
    shapes = set()

    def spy(observations, masks):
        shapes.add((observations.shape[1], masks.shape[1]))
        return masks.argmax(axis=1)

    env = gym.make("beastmind/ArcanaBeast-v1", opponent=spy, observation="raw", max_combatants=9)
    episode(env, np.argmax, 0)
    assert shapes == {(env.observation_space.shape[0], env.action_space.n)}
    shapes.clear()
    beastmind.evaluate([spy, "random"], fights=8, suite="standard")
    assert shapes == {(153 + 8 * 121, 45 + 8 * 21)}
    shapes.clear()
    spy.rows, spy.observation, spy.layout_version = 4, ["round", "hp"], 2
    episode(gym.make(ARCANA, opponent=spy, team_size=1), np.argmax, 0)
    assert shapes == {(1 + 4, 53 + 4 * 27)}
    with pytest.raises(InputError, match="has 4 rows"):
        gym.make(ARCANA, opponent=spy, team_size=3)
    with pytest.raises(InputError, match="a whole number for each"):
        beastmind.evaluate([lambda observations, masks: masks, "random"], fights=8)


def test_serve_and_the_browser_run_no_code(file):
    server, name = Server(save=False), f"{file}:First"

    def ask(**request):
        return json.dumps(server.reply(json.dumps(request).encode()))

    assert "error" not in ask(op="start", encounter="ford", seed=1)
    assert "is Python code" in ask(op="suggest", agent=name)
    assert "is Python code" in ask(op="command", text=f"level {name}")
    with confined_to([file.parent]), pytest.raises(InputError, match="no model files or code"):
        load_agent(name)
    assert not file.with_name("ran").exists()


@pytest.mark.parametrize("command", ["play", "gm"])
def test_a_resumed_fight_asks_for_its_code_again(file, command):
    folder, name, ran = file.parent, "my agent.py:function", file.with_name("ran")
    if command == "gm":
        said = run(folder, "gm", "ford", "--dice", "auto", typed=f"level {name}\ngo\nq\n")
    else:
        said = run(folder, "play", "ford", "--level", name, typed="1\nq\n")
    assert ("Traceback" in said, ran.exists()) == (False, True), said
    ran.unlink()
    (save,) = map(str, folder.glob("home/**/*.jsonl"))
    assert "--level" in run(folder, command, save, typed="1\nq\n")
    assert "Traceback" not in run(folder, "review", save)
    assert not ran.exists()
    said = run(folder, command, save, "--level", name, typed="q\n")
    assert ("--level" in said, ran.exists()) == (False, True), said


def test_eval_finds_a_module_in_the_current_folder(file):
    (file.parent / "bots").mkdir()
    file.rename(file.parent / "bots" / "mine.py")
    said = run(file.parent, "eval", "bots.mine:First", "random", "--fights", "20", "--json")
    assert json.loads(said)["matches"][0]["a"] == "bots.mine:First"


EXAMPLES = Path(__file__).parent.parent / "examples" / "research"


@pytest.mark.xdist_group("training")
@pytest.mark.parametrize(
    ("script", "words", "expected"),
    [
        ("self_play.py", "--rounds 1", "Against random: "),
        ("curriculum.py", "--stages 1", "Against a foe with 3 HP"),
        ("combatant_agents.py", "--fights 3", "After 3 fights"),
    ],
)
def test_the_training_examples_run(script, words, expected, monkeypatch, capsys):

    monkeypatch.setattr(sys, "argv", [script, *words.split()])
    runpy.run_path(str(EXAMPLES / script), run_name="__main__")
    assert expected in capsys.readouterr().out


def test_the_example_search_beats_a_weak_script_and_the_examples_are_short():
    agents = f"{EXAMPLES}/flat_search.py:FlatSearch", "random"
    assert beastmind.evaluate(agents, team_sizes=[1], fights=16).matches[0].interval[0] > 0.4
    assert max(len(one.read_text().splitlines()) for one in EXAMPLES.glob("*.py")) < 100
