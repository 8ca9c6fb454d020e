"""A researcher's own model: from SB3 to an agent, or a refusal with the reason."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import onnx
import pytest
import torch
from gymnasium import wrappers
from onnx import TensorProto, helper, numpy_helper
from sb3_contrib import QRDQN, MaskablePPO, RecurrentPPO
from sb3_contrib.common.wrappers import ActionMasker
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.vec_env import (
    DummyVecEnv,
    SubprocVecEnv,
    VecCheckNan,
    VecFrameStack,
    VecMonitor,
    VecNormalize,
)

from beastmind.agents.network import model_metadata
from beastmind.agents.roster import load_agent
from beastmind.envs import sb3_vec_env
from beastmind.errors import InputError
from beastmind.policies.scripts import in_character
from beastmind.rules.encounters import load_encounter
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset
from beastmind.rules.versions import layout_of
from beastmind.table.recorded_fight import RecordedFight
from beastmind.training.export import export
from beastmind.training.settings import Settings
from beastmind.training.sweep import Sweep
from tests.support import fresh_fights, run
from tests.test_envs import ARCANA

RULES = ruleset("arcana-beast")
LAYOUT = layout_of(RULES, 1)
FEATURES, ACTIONS = LAYOUT.features(2), LAYOUT.actions(2)
BRIEFLY = {
    MaskablePPO: {"n_steps": 16, "n_epochs": 1},
    PPO: {"n_steps": 16, "n_epochs": 1},
    A2C: {},
    DQN: {"buffer_size": 100, "learning_starts": 16},
}
pytestmark = pytest.mark.xdist_group("training")


def trained(algorithm, env):
    return algorithm("MlpPolicy", env, seed=0, **BRIEFLY[algorithm]).learn(64)


def scores(model, observations):
    """By SB3's own way in. A distribution's logits are less their log-sum."""
    with torch.no_grad():
        if isinstance(model, DQN):
            return model.q_net(torch.as_tensor(observations)).log_softmax(1)
        return model.policy.get_distribution(torch.as_tensor(observations)).distribution.logits


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    model = trained(MaskablePPO, sb3_vec_env(ARCANA, 4))
    path = tmp_path_factory.mktemp("stock") / "mine.onnx"
    export(model, ARCANA, str(path))
    return model, path


def test_a_stock_model_chooses_as_in_sb3_in_any_fight_that_fits(stock):
    model, path = stock
    for size in (1, 4):
        fights, _ = fresh_fights(RULES, 50, 0, (size, size), layout=1)
        fights = fights[~fights.over]
        theirs, _ = model.predict(
            fights.observe(8), action_masks=in_character(fights, 8), deterministic=True
        )
        np.testing.assert_array_equal(load_agent(path, RULES).choose(fights), theirs)
    assert b".py" not in path.read_bytes()


@pytest.mark.parametrize(
    ("algorithm", "system"), [(PPO, "arcana-beast"), (A2C, "arkanthia"), (DQN, "blood-aria")]
)
def test_onnx_matches_torchs_logits_behind_vec_normalize(algorithm, system, tmp_path):
    env = VecNormalize(sb3_vec_env(SYSTEMS[system].env_id, 4, team_size=2))
    model = trained(algorithm, env)
    export(model, system, tmp_path / "mine.onnx")
    fights, _ = fresh_fights(ruleset(system), 9, 0, (1, 2), layout=1)
    logits = load_agent(tmp_path / "mine.onnx", ruleset(system)).logits(fights)
    expected = scores(model, env.normalize_obs(fights.observe(4)))
    np.testing.assert_allclose(torch.as_tensor(logits).log_softmax(1), expected, atol=1e-5)


def test_a_stock_model_plays_in_eval_play_and_gm(stock):
    path = stock[1]
    result = run("eval", path, "random", "--fights", 16, "--json")
    assert json.loads(result.stdout)["matches"][0]["fights"] == 16
    for command, typed, sign in (("play", "1\n" * 8, "Round 2"), ("gm", "\n" * 6, " plans: ")):
        result = run(command, "ford", "--level", path, "--seed", 1, "--plain", typed=typed)
        assert (result.returncode, result.stderr) == (0, "")
        assert f"played by {path}" in result.stdout
        assert sign in result.stdout


def handmade(path, rows=2, features=None, actions=None, takes=(), gives="logits", **more):
    """A model from some other tool: one matrix."""
    features = features or LAYOUT.features(rows)
    weights = np.zeros((features, actions or LAYOUT.actions(rows)), np.float32)
    weights += more.get("weights", 0)
    shape = [more.get("batch", "batch"), features]
    inputs = [
        helper.make_tensor_value_info(n, TensorProto.FLOAT, shape) for n in takes or ["observation"]
    ]
    graph = helper.make_graph(
        [helper.make_node("MatMul", [inputs[0].name, "weights"], [gives])],
        "linear",
        inputs,
        [helper.make_tensor_value_info(gives, TensorProto.FLOAT, None)],
        [numpy_helper.from_array(weights, "weights")],
    )
    model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 20)])
    helper.set_model_props(model, model_metadata(RULES, rows) | more.get("said", {}))
    beside = {"save_as_external_data": True, "location": f"{path.name}.data", "size_threshold": 0}
    onnx.save(model, path, **beside if more.get("external") else {})
    return path


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"takes": ["obs"]}, 'inputs must be "observation" alone, not obs'),
        ({"takes": ["observation", "mask"]}, "not observation, mask"),
        ({"gives": "action"}, 'no output "logits", only action'),
        ({"features": 10}, rf"does not run on float32 observations of shape \(1, {FEATURES}\)"),
        ({"batch": 1}, rf"does not run on float32 observations of shape \(3, {FEATURES}\)"),
        ({"actions": 5}, rf"logits have shape \(1, 5\), not \(1, {ACTIONS}\)"),
        ({"said": {"beastmind.rows": "any"}}, "does not run on"),
        ({"features": 10}, "Got invalid dimensions"),
        ({"weights": np.nan}, "logits that are not finite numbers"),
        ({"weights": np.inf}, "logits that are not finite numbers"),
        ({"said": {"beastmind.rows": "0"}}, "has 0 rows"),
        ({"said": {"beastmind.rows": "25"}}, "has 25 rows"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_as_it_loads(tmp_path, fault, reason):
    with pytest.raises(InputError, match=reason):
        load_agent(handmade(tmp_path / "odd.onnx", **fault), RULES)


def test_logits_that_stop_being_numbers_in_a_fight_are_refused_there(tmp_path):
    model = onnx.load(handmade(tmp_path / "odd.onnx", weights=1))
    model.graph.node[0].input[0] = "logs"  # finite for the ones that it is tried on, but not for 0
    model.graph.node.insert(0, helper.make_node("Log", ["observation"], ["logs"]))
    onnx.save(model, tmp_path / "odd.onnx")
    agent = load_agent(tmp_path / "odd.onnx", RULES)
    with pytest.raises(InputError, match="not finite numbers"):
        agent.choose(fresh_fights(RULES, 1, 0, (1, 1))[0])


def test_a_model_with_external_data_plays_its_own_weights_wherever_it_goes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("other").mkdir()
    path = handmade(Path("other/mine.onnx"), weights=2, external=True)
    handmade(Path("mine.onnx"), weights=-1, external=True)
    agent, (fights, _) = load_agent(path, RULES), fresh_fights(RULES, 3, 0, (1, 1), layout=1)
    Sweep.plan(Path("sweep"), {"run": Settings(teacher=str(path))})
    Path("other/mine.onnx.data").unlink()
    copied = load_agent("sweep/run/inputs/1-mine.onnx", RULES)
    for each in (agent, pickle.loads(pickle.dumps(agent)), copied):
        expected = 2 * fights.observe().sum(axis=1)
        np.testing.assert_allclose(each.logits(fights)[:, 0], expected, rtol=1e-4)
    with pytest.raises(InputError, match=r"mine\.onnx\.data"):
        load_agent(path, RULES)


def test_a_file_that_the_runtime_refuses_comes_with_its_reason(tmp_path):
    model = onnx.load(handmade(tmp_path / "new.onnx"))
    model.ir_version = 99
    onnx.save(model, tmp_path / "new.onnx")
    with pytest.raises(InputError, match="can load: Unsupported model IR version: 99"):
        load_agent(tmp_path / "new.onnx", RULES)


def test_telemetry_is_turned_off_even_if_the_runtime_was_imported_first():
    program = """
import onnxruntime
onnxruntime.disable_telemetry_events = lambda: print("off")
import beastmind.agents.runtime
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "off\n"


def test_too_few_rows_are_refused_before_a_fight_starts(tmp_path, home):
    path = handmade(tmp_path / "small.onnx", rows=7)  # the ford has 7, and a reinforcement
    reason = "small.onnx: it has 7 rows, and these fights have up to 8 combatants"
    gym.make(ARCANA, opponent=path, team_size=3)
    with pytest.raises(InputError, match=reason):
        gym.make(ARCANA, opponent=path, team_size=(1, 4))
    for command in (
        ["eval", path, "random"],
        *([c, "ford", "--level", path] for c in ("play", "gm")),
    ):
        result = run(*command)
        assert (result.returncode, result.stdout, reason in result.stderr) == (2, "", True)
    assert not [save for save in home.rglob("*") if save.is_file()]


def test_a_ruling_that_would_leave_the_model_without_room_is_refused(tmp_path):
    small, fitting = (handmade(tmp_path / f"{rows}.onnx", rows) for rows in (7, 8))
    table = RecordedFight.begin(load_encounter("ford"), 0, {"level": str(fitting)})
    for ruling, reason in ((f"level {small}", "has 7 rows"), ("add Fang", "up to 9 combatants")):
        with pytest.raises(InputError, match=reason):
            table.rule(ruling)
    assert table.record.count == 8
    table.rule("level greedy")
    table.rule("add Fang")
    assert table.record.count == 9


class Contrary(ActorCriticPolicy):
    def _predict(self, observation, deterministic=False):
        return self.get_distribution(observation).distribution.logits.argmin(1)


def test_what_would_not_play_as_it_was_trained_is_not_exported(tmp_path):
    env, path = gym.make(ARCANA, team_size=1), tmp_path / "mine.onnx"
    for model, game, reason in (
        (PPO("MlpPolicy", env), "arkanthia", rf"does not play arkanthia: it takes \({FEATURES},\)"),
        (PPO("MlpPolicy", "CartPole-v1"), ARCANA, "does not play arcana-beast"),
        (
            RecurrentPPO("MlpLstmPolicy", env, policy_kwargs={"lstm_hidden_size": 4}),
            ARCANA,
            "memory",
        ),
        (QRDQN("MlpPolicy", env, buffer_size=1), ARCANA, "only actor-critic and DQN"),
        (PPO(Contrary, env), ARCANA, "does not choose by"),
        (PPO("MlpPolicy", env).policy, ARCANA, "whole SB3 model"),
    ):
        with pytest.raises(InputError, match=reason):
            export(model, game, path)
    with pytest.raises(InputError, match="must end in"):
        export(PPO("MlpPolicy", env), ARCANA, tmp_path / "mine.zip")
    assert not list(tmp_path.iterdir())


class Halved(gym.Wrapper):
    def step(self, action):
        seen, *rest = self.env.step(action)
        return seen / 2, *rest


class Shifted(gym.ActionWrapper):
    def action(self, action):
        return (action + 1) % self.action_space.n


class Shaped(gym.Wrapper):
    def step(self, action):
        seen, reward, *rest = self.env.step(action)
        return seen, reward - 0.01, *rest


def normalized():
    return wrappers.NormalizeObservation(gym.make(f"beastmind:{ARCANA}", team_size=1))


@pytest.mark.parametrize(
    ("wrap", "name"),
    [
        (lambda env: Shaped(wrappers.NormalizeObservation(env)), "NormalizeObservation"),
        (lambda env: wrappers.TransformObservation(env, np.tanh, None), "TransformObservation"),
        (lambda env: wrappers.FrameStackObservation(env, 2), "FrameStackObservation"),
        (Halved, "Halved"),
        (Shifted, "Shifted"),
        (lambda env: VecFrameStack(DummyVecEnv([lambda: env]), 2), "VecFrameStack"),
        (lambda _: VecNormalize(VecNormalize(sb3_vec_env(ARCANA, 2))), "VecNormalize changes"),
        (lambda _: SubprocVecEnv([normalized], "fork"), "NormalizeObservation"),
    ],
)
def test_a_wrapper_that_the_file_would_lack_is_refused_by_name(tmp_path, wrap, name):
    model = PPO("MlpPolicy", wrap(gym.make(ARCANA, team_size=1)))
    with pytest.raises(InputError, match=f"cannot export this model: .*{name}"):
        export(model, ARCANA, tmp_path / "mine.onnx")
    model.get_env().close()


@pytest.mark.parametrize(
    ("make", "name"),
    [(normalized, "NormalizeObservation"), (lambda: VecNormalize(sb3_vec_env(ARCANA, 2)), "VecN")],
)
def test_so_is_a_model_that_was_loaded_without_its_wrapper(tmp_path, make, name):
    trained(PPO, make()).save(tmp_path / "saved.zip")
    with pytest.raises(InputError, match=name):
        export(PPO.load(tmp_path / "saved.zip"), ARCANA, tmp_path / "mine.onnx")


def test_wrappers_that_leave_play_alone_are_exported_and_left_as_they_were(tmp_path):
    env = Shaped(wrappers.FlattenObservation(gym.make(ARCANA, team_size=1, max_episode_steps=3)))
    env = ActionMasker(wrappers.NormalizeReward(env), lambda env: env.unwrapped.action_masks())
    counted = wrappers.RecordEpisodeStatistics(env)
    model = trained(MaskablePPO, VecCheckNan(VecMonitor(DummyVecEnv([lambda: counted]))))
    before = pickle.dumps((env.unwrapped.get_state(), counted.episode_count))
    export(model, ARCANA, tmp_path / "mine.onnx")
    assert load_agent(tmp_path / "mine.onnx", RULES).rows == 2
    assert pickle.dumps((env.unwrapped.get_state(), counted.episode_count)) == before


@pytest.mark.parametrize("observation", ["players", ["round", "hp@1", "shield@0"]], ids=str)
def test_a_model_plays_on_the_observation_that_it_was_trained_with(tmp_path, observation):
    env_id = "beastmind/ArcanaBeast-v1"
    envs = sb3_vec_env(env_id, 16, team_size=1, observation=observation)
    model = MaskablePPO("MlpPolicy", VecMonitor(envs), seed=0)
    export(model, env_id, tmp_path / "a.onnx")
    seen, fights = envs.reset(), envs.batch.arena.fights
    expected, _ = model.predict(seen, deterministic=True, action_masks=in_character(fights, 2))
    played = load_agent(tmp_path / "a.onnx").choose(fights.in_layout(2))
    np.testing.assert_array_equal(played, expected)
    model.env = None
    with pytest.raises(InputError, match="give export that too"):
        export(model, env_id, tmp_path / "b.onnx")
