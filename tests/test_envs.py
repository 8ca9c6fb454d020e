import os
import pickle
import subprocess
import sys
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common import env_checker
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecMonitor

from beastmind.agents.roster import LEVELS, SCRIPTS, load_agent, shipped_model
from beastmind.envs import Rewards, sb3_vec_env
from beastmind.errors import InputError
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset
from beastmind.rules.versions import layout_of
from tests.support import built_in, random_actions

ARCANA = "beastmind/ArcanaBeast-v0"
GIANT = {"name": "Giant", "stage": 4, "hp": 9999} | dict.fromkeys(
    ("brawn", "endurance", "agility", "spirit", "technique"), 25
)
GNAT = {"name": "Gnat", "stage": 0, "hp": 1} | dict.fromkeys(
    ("brawn", "endurance", "agility", "spirit", "technique"), 1
)


@pytest.fixture
def env_id(rules):
    return SYSTEMS[rules.name].env_id


def episode(env, choose, seed):
    _, info = env.reset(seed=seed)
    rewards, over = [], False
    while not over:
        _, reward, over, truncated, info = env.step(choose(info["action_mask"]))
        assert not truncated
        rewards.append(reward)
    return rewards


def scripted(env, name):
    batch = env.unwrapped.batch
    policy = load_agent(name, batch.arena.fights.rules)
    return lambda _: policy.choose(batch.arena.fights)[0]


@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasiums_checker(env_id):
    check_env(gym.make(env_id, opponent="tactical", team_size=3, render_mode="ansi").unwrapped)


@pytest.mark.filterwarnings("error::UserWarning")
def test_sb3s_checker(env_id):
    env_checker.check_env(gym.make(env_id, team_size=2))


def test_spaces_have_the_fewest_rows_that_fit(rules, env_id):
    layout = layout_of(rules, 1)
    assert gym.make(env_id, team_size=3).action_space.n == layout.actions(6)
    padded = gym.make(env_id, team_size=3, max_combatants=24)
    assert padded.reset(seed=0)[0].shape == (layout.features(24),)
    with pytest.raises(InputError, match="from 6 to 24"):
        gym.make(env_id, team_size=3, max_combatants=5)


def test_reinforcements_have_rows():
    rules = ruleset("arcana-beast")
    assert gym.make(ARCANA, encounter="ford").action_space.n == layout_of(rules, 1).actions(
        3 + 4 + 1
    )


def assert_holds(info, theirs):
    """All that theirs does. Where every fight has just begun, ours has more keys, all unmarked."""
    for key in info.keys() - theirs.keys():
        assert not info[f"_{key.lstrip('_')}"].any()
    for key, expected in theirs.items():
        if key == "final_info":
            assert_holds(info[key], expected)
        elif key == "final_obs":
            np.testing.assert_equal(list(info[key]), list(expected))
        else:
            np.testing.assert_array_equal(info[key], expected, key, strict=True)


@pytest.mark.parametrize("mode", AutoresetMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize("options", [{"opponent": "expert"}, {"max_episode_steps": 6}], ids=str)
def test_the_batch_equals_sync_vector_env_step_for_step(env_id, mode, options):
    options = options | {"team_size": (1, 2), "rewards": Rewards(per_round=-0.1, less_luck=1)}
    ours = gym.make_vec(env_id, 5, autoreset_mode=mode, **options)
    theirs = gym.make_vec(env_id, 5, "sync", {"autoreset_mode": mode}, **options)
    assert ours.metadata == theirs.metadata
    random, ends = np.random.default_rng(0), 0
    (seen, info), (expected, their_info) = ours.reset(seed=7), theirs.reset(seed=7)
    for _ in range(60):
        np.testing.assert_array_equal(seen, expected, strict=True)
        assert_holds(info, their_info)
        masks = ours.action_masks()
        np.testing.assert_array_equal(masks, theirs.call("action_masks"))
        assert masks.any(axis=1).all()
        actions = random_actions(masks, random) - (random.random(5) < 0.1)  # some are illegal
        seen, *outcome, info = ours.step(actions)
        expected, *their_outcome, their_info = theirs.step(actions)
        for part, their_part in zip(outcome, their_outcome, strict=True):
            np.testing.assert_array_equal(part, their_part, strict=True)
        ended = outcome[1] | outcome[2]
        ends += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            with pytest.raises(InputError, match="reset_mask"):
                ours.step(actions)
            seen, expected = (env.reset(options={"reset_mask": ended})[0] for env in (ours, theirs))
    assert ends


@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_gymnasiums_vector_wrappers_count_the_same_episodes(mode):
    ours = gym.make_vec(ARCANA, 4, autoreset_mode=mode, team_size=1)
    theirs = gym.make_vec(ARCANA, 4, "sync", {"autoreset_mode": ours.autoreset_mode}, team_size=1)
    counted = []
    for env in map(RecordEpisodeStatistics, (ours, theirs)):
        (_, info), random = env.reset(seed=0), np.random.default_rng(0)
        for _ in range(80):
            info = env.step(random_actions(info["action_mask"], random))[-1]
        counted.append([*zip(env.return_queue, env.length_queue, strict=True)])
    assert counted[0] == counted[1] != []


@pytest.mark.parametrize("stock", [DummyVecEnv, SubprocVecEnv])
def test_the_sb3_adapter_equals_sb3s_own(env_id, stock):
    make = partial(gym.make, f"beastmind:{env_id}", opponent="greedy", team_size=1)
    ours = sb3_vec_env(env_id, 2, opponent="greedy", team_size=1)
    theirs = stock([lambda: Monitor(make())] * 2)
    random, ends = np.random.default_rng(0), 0
    for env in (ours, theirs):
        env.seed(3)
    np.testing.assert_array_equal(ours.reset(), theirs.reset())
    for _ in range(120):
        masks = get_action_masks(ours)
        np.testing.assert_array_equal(masks, get_action_masks(theirs))
        np.testing.assert_equal(ours.reset_infos, list(theirs.reset_infos))
        actions = random_actions(masks, random) - (random.random(2) < 0.1)  # some are illegal
        (*mine, infos), (*expected, their_infos) = ours.step(actions), theirs.step(actions)
        for part, their_part in zip(mine, expected, strict=True):
            np.testing.assert_allclose(part, their_part, rtol=1e-6)
        for info, their_info in zip(infos, their_infos, strict=True):
            their_info.pop("episode", None)
            np.testing.assert_equal(info, their_info)
            ends += "terminal_observation" in info
    theirs.close()
    assert ends


def test_masks_reach_sb3s_evaluation_through_its_wrappers(env_id):
    env = VecMonitor(sb3_vec_env(env_id, 4, team_size=1, strict=True))
    model = MaskablePPO("MlpPolicy", env, n_steps=16, n_epochs=1, seed=0).learn(64)
    assert len(evaluate_policy(model, env, 8, return_episode_rewards=True)[0]) == 8


@pytest.mark.parametrize("mode", ["next_step", "same_step", "sb3"])
def test_what_step_returned_is_unchanged_by_the_next_step(env_id, mode):
    if mode == "sb3":
        env = sb3_vec_env(env_id, 8, team_size=1)
    else:
        env = gym.make_vec(env_id, 8, team_size=1, autoreset_mode=mode)
    result, random = env.reset(), np.random.default_rng(0)
    for _ in range(60):
        earlier, kept = result, pickle.dumps(result)
        result = env.step(random_actions(env.action_masks(), random))
        assert pickle.dumps(earlier) == kept


class FirstLegal:
    def choose(self, fights):
        return fights.legal().argmax(axis=1)


def test_any_agent_or_policy_can_be_the_opponent_and_never_moves_for_the_learner(rules, env_id):
    pool = (*SCRIPTS, *LEVELS[:4], shipped_model(rules.name), FirstLegal())
    env = gym.make_vec(env_id, 150, opponent=pool, team_size=2, autoreset_mode="same_step")
    (_, info), random = env.reset(seed=0), np.random.default_rng(0)
    assert len(set(env.batch.opponents)) == len(pool)
    for _ in range(20):
        seen, *_, info = env.step(random_actions(info["action_mask"], random))
        fights = env.batch.arena.fights
        np.testing.assert_array_equal(fights.column("side"), env.batch.sides)
        np.testing.assert_array_equal(info["action_mask"], fights.legal(4))
        np.testing.assert_array_equal(seen, fights.observe(4))


def test_opponents_are_drawn_by_their_weights():
    env = gym.make_vec(ARCANA, 2000, opponent=["greedy", "turtle", "pack"], team_size=3)
    env.batch.set_opponent_weights([3, 0, 1])
    env.reset(seed=0)
    shares = np.bincount(env.batch.opponents) / 2000
    assert (shares[1], shares[2]) == (0, pytest.approx(0.25, abs=0.03))
    for weights in ([0, 0, 0], [1, 1], [2, -1, 1], [1, np.nan, 1]):
        with pytest.raises(InputError, match="weight"):
            env.batch.set_opponent_weights(weights)


def test_after_an_opponent_fails_the_fight_must_be_reset():
    class Lawless:
        def choose(self, fights):
            return fights.legal().argmin(axis=1)

    env = gym.make(ARCANA, opponent=Lawless(), side="party", team_size=2).unwrapped
    with pytest.raises(InputError, match="policy chose an action that is not legal"):
        episode(env, np.argmax, 0)
    with pytest.raises(InputError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"opponent": []}, "empty"),
        ({"opponent": len}, "not an agent"),
        ({"opponent": None}, "not an agent"),
        ({"team_size": 2.5}, "whole number"),
        ({"team_size": (3, 13)}, "1 to 12"),
        ({"rewards": len}, "reward_function"),
        ({"render_mode": "depth_array"}, "no render mode"),
        ({"autoreset_mode": "same"}, "SameStep"),
        ({"max_episode_steps": 0}, "1 or more"),
        ({"num_envs": 0}, "1 or more"),
    ],
)
def test_a_bad_option_is_refused(options, reason):
    with pytest.raises(InputError, match=reason):
        gym.make_vec(ARCANA, **options)


def test_a_bad_call_is_refused():
    env = gym.make_vec(ARCANA, 2)
    with pytest.raises(InputError, match="call reset"):
        env.reset(options={"reset_mask": np.array([True, False])})
    env.reset()
    with pytest.raises(InputError, match="2 booleans"):
        env.reset(options={"reset_mask": np.array([1, 0])})
    for actions, reason in ((0, "2 actions"), ([0.5, 1], "whole number"), ([0, None], "whole")):
        with pytest.raises(InputError, match=reason):
            env.step(actions)


def test_an_illegal_action_is_replaced_and_flagged_unless_strict(env_id):
    env, strict = gym.make(env_id, team_size=2), gym.make(env_id, team_size=2, strict=True)
    mask = env.reset(seed=0)[1]["action_mask"]
    assert not env.step(mask.argmax())[-1]["illegal_action"]
    strict.reset(seed=0)
    for wrong in (mask.argmin(), -1, len(mask), np.iinfo(np.int64).min):
        env.reset(seed=0)
        assert env.step(wrong)[-1]["illegal_action"]
        with pytest.raises(InputError, match="not legal"):
            strict.step(wrong)


@pytest.mark.parametrize("side", ["party", "foes"])
def test_a_forced_win_and_a_forced_loss_from_each_seat(side):
    other = "foes" if side == "party" else "party"
    win = gym.make(ARCANA, encounter={side: [GIANT], other: [GNAT]}, side=side)
    assert episode(win, scripted(win, "greedy"), 0)[-1] == 1
    # It always moves first, so the loss comes on the opponent's turn.
    quick = GNAT | {
        "qualities": [{"name": n, "rank": 10, "applies_to": "initiative"} for n in "abcde"]
    }
    loss = gym.make(ARCANA, encounter={side: [quick], other: [GIANT | {"agility": 9}]}, side=side)
    rewards = episode(loss, scripted(loss, "greedy"), 0)
    assert (rewards[-1], sum(rewards)) == (-1, -1)


@pytest.mark.parametrize("side", ["party", "foes"])
def test_the_reward_is_the_learners_own_in_every_game(env_id, side):
    stakes = Rewards(win=100, loss=-200, standoff=-300)  # far above what a scene can cost
    env = gym.make_vec(env_id, 64, opponent="random", side=side, team_size=2, rewards=stakes)
    (_, info), random, paid = env.reset(seed=0), np.random.default_rng(0), set()
    ended = np.zeros(64, bool)
    by_winner = np.array([0, 1, -2, -3] if side == "party" else [0, -2, 1, -3])
    for _ in range(100):
        _, rewards, over, _, info = env.step(random_actions(info["action_mask"], random))
        expected = by_winner[env.batch.arena.fights.column("winner")]
        np.testing.assert_array_equal((rewards / 100).round(), expected)
        np.testing.assert_array_equal([over, info["is_success"]], [expected != 0, expected == 1])
        assert not over[ended].any()  # those that have just been reset
        ended = over
        paid |= set(expected)
    assert paid >= {1, -2}


def test_reset_never_returns_a_finished_fight():
    even = {"party": [GNAT | {"agility": 3}], "foes": [GIANT | {"stage": 0, "agility": 3}]}
    _, info = gym.make_vec(ARCANA, 200, encounter=even).reset(seed=0)
    assert (info["action_mask"].sum(axis=1) > 1).all()


def test_a_standoff_terminates_and_delay_costs_more_each_round():
    apart = {"zones": ["A", "B"], "party": [GNAT], "foes": [GNAT | {"zone": "B"}]}
    env = gym.make(ARCANA, encounter=apart, opponent="turtle", rewards=Rewards(per_round=-0.01))
    assert sum(episode(env, scripted(env, "turtle"), 0)) == pytest.approx(
        -1 - 0.01 * sum(range(2, 31))
    )


def test_taking_luck_off_keeps_the_mean_reward_and_cuts_its_spread():
    totals = []
    for less_luck in (0, 1):
        env = gym.make_vec(ARCANA, 3000, team_size=1, rewards=Rewards(less_luck=less_luck))
        env.reset(seed=0)
        total, playing = np.zeros(3000), np.ones(3000, bool)
        greedy = load_agent("greedy", ruleset("arcana-beast"))
        while playing.any():
            actions = np.zeros(3000, np.int64)
            actions[playing] = greedy.choose(env.batch.arena.fights[playing])
            _, rewards, over, _, _ = env.step(actions)
            total += rewards * playing
            playing &= ~over
        totals.append(total)
    luck = totals[0] - totals[1]
    assert abs(luck.mean()) < 3 * luck.std() / np.sqrt(len(luck))
    assert totals[1].var() < 0.7 * totals[0].var()


def test_both_seats_come_up(rules, env_id):
    env = gym.make_vec(env_id, 400, encounter=built_in(rules)[0], side="both")
    env.reset(seed=0)
    assert 150 < env.batch.sides.sum() < 250
    assert (env.batch.arena.fights.column("side") == env.batch.sides).all()


def test_one_seed_gives_one_run_in_any_process(env_id):
    program = f"""
import gymnasium, hashlib, beastmind
env = gymnasium.make_vec("{env_id}", 16, opponent=["random", "pack"])
seen, info = env.reset(seed=1)
for _ in range(50):
    seen, *_, info = env.step(info["action_mask"].argmax(axis=1))
print(hashlib.sha256(seen).hexdigest())
"""
    command = [sys.executable, "-c", program]
    runs = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": s}) for s in "12"}
    assert len(runs) == 1
