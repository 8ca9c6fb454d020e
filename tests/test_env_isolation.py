"""Nothing that a policy or a caller is handed leads back into the live fight."""

import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from numba.core import event
from stable_baselines3.common.vec_env import DummyVecEnv

from beastmind.agents.matches import play_match, standard_suite
from beastmind.agents.roster import load_agent
from beastmind.envs import Rewards, aec_env, record, sb3_vec_env
from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import new_tray
from beastmind.rules.registry import SYSTEMS
from beastmind.table.recorded_fight import RecordedFight
from tests.support import built_in, fresh_fights, random_actions
from tests.test_bench import KINDS, started, transcript
from tests.test_envs import ARCANA

ADVENTURE = "beastmind/ArcanaBeastAdventure-v0"
EDITS = [
    lambda fights: fights.records["winner"].fill(2),
    lambda fights: setattr(fights.first, "round_number", 9),
    lambda fights: fights[0].records["winner"].fill(2),
    lambda fights: fights.step(fights.legal().argmax(axis=1), new_tray(0)),
    lambda fights: fights.recover(new_tray(0)),
]


class Meddler:
    """Tries each edit on the fights, and on a copy, where it must work."""

    asked = 0

    def choose(self, fights):
        self.asked += 1
        for edit in EDITS:
            with pytest.raises((ValueError, RuntimeError), match=r"read-only|not writeable"):
                edit(fights)
        for edit in EDITS[:-1]:
            edit(fights.copy())
        actions = fights.legal().argmax(axis=1)
        fights.index[:] = -1
        return actions


@pytest.mark.parametrize("where", ["opponent", "record", "match", "table", "reward"])
def test_a_policy_cannot_edit_the_fights_that_it_is_handed(rules, where):
    meddler, env_id = Meddler(), SYSTEMS[rules.name].env_id
    if where == "opponent":
        transcript("vector", started("vector", rules.name, opponent=meddler, team_size=2), 10)
    elif where == "record":
        record(env_id, meddler, 1, team_size=1)
    elif where == "match":
        play_match(meddler, load_agent("greedy", rules), standard_suite(rules, [1]), 2)
    elif where == "reward":
        env = started("single", rules.name, reward_function=lambda step: meddler.choose(step.after))
        transcript("single", env, 1)
    else:
        table = RecordedFight.begin(load_encounter(built_in(rules)[0]), 0, {})
        table.suggest(meddler)
        assert table.fights.index.tolist() == [0]
    assert meddler.asked


@pytest.mark.parametrize("agent", ["greedy", "novice", "master"])
def test_our_own_agents_compile_nothing_more_for_read_only_fights(rules, agent):
    fights, _ = fresh_fights(rules, 4, 0, (2, 2))
    policy, fights = load_agent(agent, rules), fights[~fights.over]
    expected = policy.choose(fights)
    with event.install_recorder("numba:compiler_lock") as compiling:  # also taken to load
        np.testing.assert_array_equal(policy.choose(fights.read_only()), expected)
    assert not compiling.buffer


def scribble(returned):
    if isinstance(returned, np.ndarray) and returned.dtype != object:
        returned[...] = 0
    elif isinstance(returned, dict | list | tuple | np.ndarray):
        for part in returned.values() if isinstance(returned, dict) else returned:
            scribble(part)


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_returned_is_the_callers_own(rules, kind):
    def play(meddle):
        env, seen = started(kind, rules.name, team_size=2, strict=True), []

        def got(returned):
            seen.append(copy.deepcopy(returned))
            meddle(returned)

        got(env.reset())
        got(getattr(env, "reset_infos", None))
        for _ in range(20):
            got(transcript(kind, env, 1))
            got(env.unwrapped.set_state(env.unwrapped.get_state()))
            got(transcript(kind, env, 1))
            if kind == "vector":
                got(env.reset(options={"reset_mask": np.array([True, False, False])}))
        return seen

    np.testing.assert_equal(play(scribble), play(lambda _: None))


@pytest.mark.parametrize("opponent", ["random", "regular"])
def test_a_seed_also_draws_an_agents_chance_choices_anew(rules, opponent):
    env = gym.make_vec(SYSTEMS[rules.name].env_id, 50, opponent=opponent, team_size=3)
    env.reset(seed=0)
    state, agent, choices = env.get_state(), load_agent(opponent, rules), []
    for seed in (None, 100, 200, 100, None):
        env.set_state(state, seed=seed)
        choices.append(tuple(agent.choose(env.batch.arena.fights)))
    assert (len(set(choices)), choices[0], choices[1]) == (3, choices[4], choices[3])


def test_recordings_with_different_seeds_share_no_episode(rules):
    def openings(seed):
        games = record(SYSTEMS[rules.name].env_id, "greedy", 50, seed=seed, team_size=3)
        firsts = np.unique(games.episodes, return_index=True)[1]
        return {seen.tobytes() for seen in games.observations[firsts]}

    assert len(openings(0) | openings(1)) == 100


def test_a_spec_comes_back_from_json_as_the_same_environment(rules):
    rewards = Rewards(win=3, per_round=-0.1)
    env = started("single", rules.name, rewards=rewards, team_size=(1, 2), opponent=["pack"])
    again = gym.make(EnvSpec.from_json(env.spec.to_json()))
    again.reset(seed=0)
    np.testing.assert_equal(transcript("single", again, 60), transcript("single", env, 60))


@pytest.mark.parametrize(
    ("rewards", "reason"),
    [({"wins": 1}, 'Did you mean "win"'), ({"win": "1"}, "number"), (Rewards(np.nan), "number")],
)
def test_rewards_that_are_misnamed_or_not_numbers_are_refused(rewards, reason):
    with pytest.raises(InputError, match=reason):
        gym.make(ARCANA, rewards=rewards)


def test_an_option_that_reset_would_ignore_is_refused():
    options, stock = {"team_size": 1}, sb3_vec_env(ARCANA, 2)
    for env in (gym.make(ARCANA), gym.make_vec(ARCANA, 2), aec_env(), gym.make(ADVENTURE)):
        with pytest.raises(InputError, match='no option "team_size"'):
            env.reset(options=options)
    stock.set_options(options)
    with pytest.raises(InputError, match='no option "team_size"'):
        stock.reset()
    with pytest.raises(InputError, match="no max_episode_steps"):
        record(ARCANA, "greedy", 1, max_episode_steps=5)


def test_sb3s_batch_cuts_episodes_short_as_a_time_limit_does(rules):
    env_id, options = SYSTEMS[rules.name].env_id, {"team_size": 1, "max_episode_steps": 4}
    ours = sb3_vec_env(env_id, 3, **options)
    theirs = DummyVecEnv([lambda: gym.make(env_id, **options)] * 3)
    random, cut = np.random.default_rng(0), 0
    for env in (ours, theirs):
        env.seed(0)
        env.reset()
    for _ in range(40):
        actions = random_actions(ours.action_masks(), random)
        np.testing.assert_equal(step := ours.step(actions), theirs.step(actions))
        cut += sum(info["TimeLimit.truncated"] for info in step[-1])
    assert cut


def test_pettingzoo_truncates_both_agents_at_the_limit():
    env = started("aec", "arcana-beast", team_size=4, max_episode_steps=3)
    truncated = []
    for _ in env.agent_iter():
        seen, _, _, cut_short, _ = env.last()
        truncated.append(cut_short)
        env.step(None if cut_short else seen["action_mask"].argmax())
    assert truncated == [False] * 3 + [True] * 2


@pytest.fixture
def adventure():
    env = gym.make(ADVENTURE, fighter="greedy", opponent="behavior")
    env.reset(seed=0)
    transcript("single", env, 3)
    return env


def test_an_adventures_state_copy_and_pickle_all_go_on_alike(adventure):
    state = adventure.unwrapped.get_state()
    twins = copy.deepcopy(adventure), pickle.loads(pickle.dumps(adventure))
    expected = transcript("single", adventure, 80)
    assert any(len(returned) == 2 for returned in expected)  # it reaches a later episode
    for twin in twins:
        np.testing.assert_equal(transcript("single", twin, 80), expected)
    for kept in (state, state, pickle.loads(pickle.dumps(state))):
        adventure.unwrapped.set_state(kept)
        np.testing.assert_equal(transcript("single", adventure, 80), expected)


def test_an_adventures_state_takes_a_seed_and_fits_no_other_environment(adventure):
    state, futures = adventure.unwrapped.get_state(), []
    opening = adventure.unwrapped.set_state(state)
    for seed in (1, 2, 1):
        np.testing.assert_equal(adventure.unwrapped.set_state(state, seed), opening)
        futures.append([step[0].tolist() for step in transcript("single", adventure, 30)])
    assert futures[0] == futures[2] != futures[1]
    for other in (gym.make(ADVENTURE, adventure="stolen-thaw"), gym.make(ARCANA)):
        with pytest.raises(InputError, match="other options"):
            other.unwrapped.set_state(state)
