import copy
import os
import subprocess
import sys
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common import env_checker
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

from beastmind.agents.roster import load_agent
from beastmind.envs import Rewards, sb3_vec_env
from beastmind.errors import InputError
from beastmind.rules.ruleset import ruleset
from beastmind.systems import SYSTEMS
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


def test_gymnasiums_checker(env_id):
    check_env(gym.make(env_id, opponent="tactical", team_size=3).unwrapped)


def test_sb3s_checker(env_id):
    env_checker.check_env(gym.make(env_id, team_size=2))


def test_spaces_have_the_fewest_rows_that_fit(rules, env_id):
    assert gym.make(env_id, team_size=3).action_space.n == rules.layout.actions(6)
    padded = gym.make(env_id, team_size=3, max_combatants=24)
    assert padded.reset(seed=0)[0].shape == (rules.layout.features(24),)
    with pytest.raises(InputError, match="from 6 to 24"):
        gym.make(env_id, team_size=3, max_combatants=5)


def test_reinforcements_have_rows():
    rules = ruleset("arcana-beast")
    assert gym.make(ARCANA, encounter="ford").action_space.n == rules.layout.actions(3 + 4 + 1)


@pytest.mark.parametrize("opponent", ["random", "expert"])
def test_the_batch_equals_sync_vector_env_step_for_step(env_id, opponent):
    ours, theirs = (
        gym.make_vec(env_id, 5, mode, opponent=opponent, team_size=2) for mode in (None, "sync")
    )
    random, ends = np.random.default_rng(0), 0
    (seen, info), (expected, their_info) = ours.reset(seed=7), theirs.reset(seed=7)
    for _ in range(150):
        np.testing.assert_array_equal(seen, expected)
        assert info.keys() >= their_info.keys()
        for key in their_info:
            np.testing.assert_array_equal(info[key], their_info[key], key)
        assert info["action_mask"].dtype == np.int8
        assert info["action_mask"].any(axis=1).all()
        actions = random_actions(info["action_mask"], random)
        seen, *outcome, info = ours.step(actions)
        expected, *their_outcome, their_info = theirs.step(actions)
        np.testing.assert_array_equal(outcome, their_outcome)
        ends += outcome[1].sum()
    assert ends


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
        actions = random_actions(masks, random)
        (*mine, infos), (*expected, their_infos) = ours.step(actions), theirs.step(actions)
        for part, their_part in zip(mine, expected, strict=True):
            np.testing.assert_allclose(part, their_part, rtol=1e-6)
        for info, their_info in zip(infos, their_infos, strict=True):
            their_info.pop("episode", None)
            np.testing.assert_equal(info, their_info)
            ends += "terminal_observation" in info
    theirs.close()
    assert ends


def test_what_step_returned_is_unchanged_by_the_next_step(env_id):
    env, random = gym.make_vec(env_id, 8, team_size=1), np.random.default_rng(0)
    result = env.reset(seed=0)
    for _ in range(60):
        earlier, kept = result, copy.deepcopy(result)
        result = env.step(random_actions(result[-1]["action_mask"], random))
        np.testing.assert_equal(earlier, kept)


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
