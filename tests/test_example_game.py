"""The game in examples/brawl, installed as a package of its own and run by the real commands."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import run

EXAMPLE = Path(__file__).parent.parent / "examples" / "brawl"
NO_MODEL = "Brawl has no trained model"
pytestmark = pytest.mark.xdist_group("brawl")  # one process installs and compiles it


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("source") / "brawl")
    target = tmp_path_factory.mktemp("site")
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--quiet"]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", target, source]
    subprocess.run(pip, check=True)
    return target


@pytest.fixture(autouse=True)
def installed(site, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(site), str(EXAMPLE.parent.parent)]))
    monkeypatch.chdir(tmp_path)


def output(*args, typed=""):
    """What a command that must succeed prints, as one line."""
    result = run(*args, typed=typed)
    assert result.returncode == 0, result.stderr
    return " ".join((result.stdout + result.stderr).split())


def python(*args):
    return subprocess.check_output([sys.executable, *args], text=True)


def test_the_example_is_under_300_lines():
    files = [path for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".yaml", ".toml")]
    files = [path for path in files if "build" not in path.relative_to(EXAMPLE).parts]
    assert sum(len(path.read_text().splitlines()) for path in files) < 300


def test_it_conforms_and_gets_every_environment():
    program = """
import gymnasium, beastmind
from beastmind.envs import aec_env, sb3_vec_env
from beastmind.testing import check_game
from brawl.game import GAME
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

check_game(GAME)
check_env(gymnasium.make("beastmind/Brawl-v0", render_mode="ansi").unwrapped)
api_test(aec_env("brawl"), 100)
envs = gymnasium.make_vec("beastmind/Brawl-v0", 8, opponent="regular")
assert envs.step(envs.reset(seed=0)[1]["action_mask"].argmax(axis=1))[1].shape == (8,)
envs = sb3_vec_env("beastmind/Brawl-v0", 8)
envs.reset()
assert envs.step(envs.action_masks().argmax(axis=1))[1].shape == (8,)
"""
    python("-W", "ignore", "-c", program)


def test_a_solo_fight_has_a_glossary_a_hint_and_a_review():
    typed = "? haymaker\nh\n" + "1\n" * 40
    shown = output("play", "last-orders", "--level", "master", "--seed", 1, typed=typed)
    assert NO_MODEL in shown and "twice your power" in shown
    assert re.search(r"wins [<>]?\d+% \+/-\d+", shown)
    assert re.search(r"The (party wins|foes win)", shown)
    assert re.search(r"luck", output("review"), re.IGNORECASE)
    assert "Marta" in output("play", "--system", "brawl", "--seed", 1, typed="1\n1\n")


def test_a_gm_and_another_program_can_run_it():
    typed = "hp Bouncer -3\nadd Drover foes\njab Bouncer\n6\n"
    shown = output("gm", "last-orders", typed=typed)
    assert "Drover 2 joins" in shown and "Marta hits Bouncer [6] for 3." in shown
    start = {"op": "start", "encounter": "last-orders", "seed": 1}
    reply = json.loads(run("serve", typed=json.dumps(start) + "\n").stdout)
    assert "Haymaker Bouncer" in [choice["text"] for choice in reply["choices"]]


def test_it_is_forecast_and_its_levels_are_in_order():
    assert NO_MODEL in output("balance", "last-orders", "--fights", 200)
    levels = ["master", "expert", "regular", "novice", "random"]
    result = run("eval", *levels, "--system", "brawl", "--fights", 200, "--team-size", 2, "--json")
    matches = json.loads(result.stdout)["matches"]
    assert len(matches) == 10 and all(one["a_wins"] > one["b_wins"] for one in matches)


def test_a_trained_agent_beats_novice():
    """`novice` is mostly random but, like an untrained network, knows better than to flee."""
    Path("quick.yaml").write_text("{system: brawl, steps: 60000, envs: 256, imitation: 0}")
    output("train", "--config", "quick.yaml", "--out", "run")
    result = run("eval", "run/model.onnx", "novice", "--system", "brawl", "--json")
    assert json.loads(result.stdout)["matches"][0]["a_wins"] > 0.6


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("new fight.yaml --system brawl", "Brawl has no template"),
        ("play expedition --system brawl", "Brawl has no adventures."),
    ],
)
def test_what_it_lacks_is_one_line(command, cause):
    result = run(*command.split())
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2 and line.startswith(cause)


def test_check_game_says_what_is_wrong_with_a_broken_game():
    verdicts = json.loads(python(str(Path(__file__).with_name("broken_games.py"))))
    expected = {
        "none": "passes",
        "big_teams": "within the recipe's sizes",
        "no_choice": "more than one choice",
        "endless": "a fight must end",
        "not_finite": "the feature round must be finite",
        "wrong_side": "`side` is the actor's side",
        "logging_matters": "the same seed must give the same fight",
        "cheats": "must choose legally",
        "hidden_die": "Roll each die with",
        "short_rows": "only within the layout's sizes",
        "no_key": "needs the key 1",
        "wrong_files": "this is for brawl, not wrong_files",
    }
    assert verdicts.keys() == expected.keys()
    assert {name: said for name, said in verdicts.items() if expected[name] not in said} == {}
