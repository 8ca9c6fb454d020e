"""OpenSpiel, Minari, RecordVideo and PettingZoo's agents, each through its own library."""

import os
import subprocess
import sys
from collections import Counter

import gymnasium as gym
import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts
from pettingzoo.test import api_test, seed_test

import beastmind
from beastmind.envs import aec_env, openspiel_game
from beastmind.errors import InputError
from beastmind.rules.core import START
from beastmind.rules.fights import Fights, new_tray
from tests.support import random_actions
from tests.test_env_options import duel
from tests.test_envs import ARCANA, GIANT, GNAT


def past_chance(state, random):
    while state.is_chance_node():
        state.apply_action(random.integers(len(state.chance_outcomes())))
    return state


@pytest.mark.parametrize("named", [False, True])
def test_openspiels_checker(rules, named):
    game = openspiel_game(rules.name, encounter=rules.encounter_files()[0].stem if named else None)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_the_chance_nodes_give_the_exact_odds_of_an_attack():
    """A d20 hits on 12 or less, a Dodge of 5 fails 15 times in 20, and any hit fells."""
    fighter = {"strength": 5, "dexterity": 5, "constitution": 5, "dodge": 5, "hp": 1}
    fighter["weapons"] = [{"kind": "fist", "skill": 12}]
    hero = fighter | {"name": "A", "initiative": 1}
    fight = {"party": [hero], "foes": [fighter | {"name": "B", "position": [1, 0]}]}
    game = openspiel_game("arkanthia", encounter=fight)
    state = past_chance(game.new_initial_state(), np.random.default_rng(0))

    def chance_of_a_win(state):
        if not state.is_chance_node():
            return state.returns()[0]
        return sum(
            odds * chance_of_a_win(state.child(face)) for face, odds in state.chance_outcomes()
        )

    struck = state.child(game.action_names.index("strike@1"))
    assert struck.action_to_string(19) == "d20: 20"
    assert chance_of_a_win(struck) == pytest.approx(12 / 20 * 15 / 20)
    with pytest.raises(InputError, match="not a legal choice"):
        state.child(game.action_names.index("strike@0"))


def test_a_tie_in_initiative_is_a_chance_node_too():
    game = openspiel_game(encounter=duel(5))
    state = game.new_initial_state().child(0).child(0)  # the first rolls a 1

    def first_mover(state):
        while state.is_chance_node():
            state.apply_action(0)
        return state.current_player()

    movers = Counter(first_mover(state.child(seed)) for seed, _ in state.chance_outcomes())
    assert (movers.total(), min(movers[0], movers[1]) > 100) == (256, True)


def test_openspiels_own_mcts_finds_the_winning_blow():
    hero = GNAT | {"brawn": 6, "agility": 6, "technique": 1}
    fight = {"party": [hero], "foes": [GIANT | {"stage": 0, "hp": 1, "agility": 1, "endurance": 1}]}
    game, random = openspiel_game(encounter=fight), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 400, mcts.RandomRolloutEvaluator(1, random), random_state=random)
    state = past_chance(game.new_initial_state(), np.random.default_rng(1))
    assert state.current_player() == 0
    assert state.action_to_string(bot.step(state)).startswith("attack.")


def test_any_fight_can_be_an_openspiel_state(rules):
    tray, encounter = new_tray(0), beastmind.load_encounter(rules.encounter_files()[0])
    fights = Fights.set_up(encounter, 1, tray, layout=2)
    fights.step(START, tray)
    state = openspiel_game(rules.name, max_combatants=24).state_of(fights)
    assert state.legal_actions() == fights.legal()[0].nonzero()[0].tolist()
    np.testing.assert_array_equal(state.observation_tensor(), fights.observe(24)[0])
    assert "chooses" in str(state)


def test_playouts_agree_with_a_match_and_leave_the_fights_alone():
    tray, encounter = new_tray(0), beastmind.load_encounter("ford")
    fights = Fights.set_up(encounter, 1500, tray)
    with pytest.raises(InputError, match="START"):
        beastmind.playouts(fights, 1)
    fights.step(START, tray)
    before = fights.records.tobytes()
    results = [
        beastmind.playouts(fights[at::50], 1, "aggressive", "greedy", at) for at in range(50)
    ]
    assert fights.records.tobytes() == before
    played = beastmind.forecast(encounter, party="aggressive", foes="greedy", fights=20_000)
    assert 0.1 < played.party_wins < 0.9
    assert (np.array(results) == 1).mean() == pytest.approx(played.party_wins, abs=0.06)
    twins = beastmind.playouts(fights[[0, 0]], 600, "novice", seed=1)
    assert (twins[0].tolist() == twins[1].tolist(), len(set(twins[0])) > 1) == (True, True)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("options", [{"team_size": 2}, {"suite": "table"}], ids=str)
def test_pettingzoos_checker_passes_an_agent_for_each_combatant(rules, options):
    def make():
        return aec_env(rules.name, agents="combatants", layout=2, **options)

    api_test(make(), 300)
    seed_test(make, 100)


def test_each_combatant_chooses_for_itself_and_gets_its_sides_reward():
    fight = {"party": [GNAT | {"count": 2, "hp": 40}], "foes": [GIANT | {"stage": 0, "brawn": 6}]}
    env = aec_env(agents="combatants", encounter=fight, observation="players")
    env.reset(seed=0)
    assert [env.infos[agent]["side"] for agent in env.agents] == [0, 0, 1]
    paid, movers, greedy = Counter(), set(), beastmind.load_agent("greedy")
    whole = env.batch.rules.layout.feature_names(3)
    for agent in env.agent_iter():
        seen, reward, over, *_ = env.last()
        paid[agent] += reward
        if not over:
            movers.add(agent)
            assert seen["observation"][env.feature_names.index(f"mover@{agent[-1]}")] == 1
            assert env.state() in env.state_space
            assert env.state()[whole.index("melee_dice@2")] == 6 / 4
        env.step(None if over else greedy.choose(env.batch.arena.fights)[0])
    assert dict(paid) == {"combatant_0": -1, "combatant_1": -1, "combatant_2": 1}
    assert len(movers) == 3


MINARI = """
import gymnasium as gym, minari, numpy as np
from beastmind.envs import Rewards
from beastmind.rules.registry import SYSTEMS

for system, opponent in zip(SYSTEMS.values(), ("greedy", "self", "random")):
    options = {"team_size": (1, 2), "rewards": Rewards(win=3, per_round=-0.5), "opponent": opponent}
    env = minari.DataCollector(gym.make(system.env_ids[-1], **options), record_infos=True)
    for seed in range(2):
        info, over = env.reset(seed=seed, options={"minari_autoseed": False})[1], False
        while not over:
            *_, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    env.create_dataset(f"{system.name}/random-v0")
    dataset = minari.load_dataset(f"{system.name}/random-v0")
    again, episode = dataset.recover_environment(), dataset[1]
    np.testing.assert_array_equal(again.reset(seed=1)[0], episode.observations[0])
    assert [again.step(action)[1] for action in episode.actions] == episode.rewards.tolist()
    assert episode.infos["action_mask"][np.arange(len(episode)), episode.actions].all()
    print(dataset.total_episodes)
"""


def test_minari_collects_a_dataset_that_replays(tmp_path):
    """In a process of its own, since Minari starts JAX's threads."""
    variables = os.environ | {"MINARI_DATASETS_PATH": str(tmp_path)}
    said = subprocess.run(
        [sys.executable, "-c", MINARI], env=variables, capture_output=True, text=True
    )
    assert said.stdout.split() == ["2"] * 3, said.stderr


def test_record_video_writes_a_frame_for_each_step(tmp_path):
    from moviepy import VideoFileClip

    env = gym.make(ARCANA, render_mode="rgb_array", encounter="ford", opponent="random")
    env = gym.wrappers.RecordVideo(env, str(tmp_path / "videos"))
    info, random = env.reset(seed=0)[1], np.random.default_rng(0)
    for _ in range(7):
        info = env.step(random_actions(info["action_mask"], random))[-1]
    first, last = env.recorded_frames[0], env.recorded_frames[-1]
    env.close()
    with VideoFileClip(next(tmp_path.glob("videos/*.mp4"))) as clip:
        assert (clip.size, clip.n_frames) == ([960, 544], 8)
    assert (first != last).any()


def test_a_health_bar_is_as_long_as_the_hp_that_are_left():
    def length(hp):
        fight = {"party": [GNAT | {"hp": 40}], "foes": [GNAT | {"name": "Foe", "hp": 40}]}
        env = gym.make(ARCANA, encounter=fight, render_mode="rgb_array", opponent="self")
        env.reset(seed=0)
        env.unwrapped.batch.arena.fights.first.beasts[1].hp = hp
        return (env.render() == (0xFF, 0x9A, 0x94)).all(axis=2).sum(axis=1).max()

    assert length(40) - length(20) == pytest.approx(2 * (length(40) - length(30)), abs=2)
    assert length(40) > length(20) + 50
