"""What a researcher does with an environment beyond stepping it."""

import copy
import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from beastmind.agents.roster import load_agent
from beastmind.envs import Trajectories, aec_env, record, recording, sb3_vec_env
from beastmind.errors import InputError
from beastmind.rules.registry import SYSTEMS
from tests.support import built_in, random_actions
from tests.test_envs import ARCANA, GIANT, GNAT, episode, scripted

KINDS = ["single", "vector", "sb3", "aec"]


def started(kind, system, **options):
    env_id = SYSTEMS[system].env_id
    if kind == "sb3":
        env = sb3_vec_env(env_id, 3, **options)
        env.seed(0)
        env.reset()
        return env
    if kind == "aec":
        env = aec_env(system, **{key: options[key] for key in options.keys() - {"opponent"}})
    else:
        env = (
            gym.make(env_id, **options) if kind == "single" else gym.make_vec(env_id, 3, **options)
        )
    env.reset(seed=0)
    return env


def transcript(kind, env, steps):
    """All that it returns under seeded random play, through the ends of fights."""
    random, seen = np.random.default_rng(0), []
    for _ in range(steps):
        if kind == "aec":
            if not env.agents:
                env.reset()
            view, _, over, *_ = last = env.last()
            seen.append(last)
            env.step(None if over else random_actions(view["action_mask"], random))
        else:
            seen.append(env.step(random_actions(env.unwrapped.action_masks(), random)))
            if kind == "single" and seen[-1][2]:
                seen.append(env.reset())
    return seen


@pytest.mark.parametrize("kind", KINDS)
def test_a_restored_state_a_copy_and_a_pickle_all_go_on_alike(rules, kind):
    env = started(kind, rules.name, opponent=["random", "novice"], team_size=2)
    transcript(kind, env, 5)
    state = env.unwrapped.get_state()
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    expected = transcript(kind, env, 60)
    for twin in twins:
        np.testing.assert_equal(transcript(kind, twin, 60), expected)
    for kept in (state, state, pickle.loads(pickle.dumps(state))):
        env.unwrapped.set_state(kept)
        np.testing.assert_equal(transcript(kind, env, 60), expected)


def test_a_pickled_environment_goes_on_in_a_new_process():
    env = started("single", "arcana-beast", opponent="tactical", encounter="ford")
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).step(0)[0].tolist())"
    said = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(env))
    assert said.decode().strip() == str(env.step(0)[0].tolist())


def test_a_state_restored_with_a_seed_looks_the_same_and_rolls_other_dice():
    env = gym.make(ARCANA, team_size=2)
    opening, state, lengths = env.reset(seed=0), env.unwrapped.get_state(), []
    for seed in (1, 2, 3, 4, 1):
        np.testing.assert_equal(env.unwrapped.set_state(state, seed), opening)
        steps = 1
        while not env.step(scripted(env, "greedy")(None))[2]:
            steps += 1
        lengths.append(steps)
    assert len(set(lengths)) > 1
    assert lengths[0] == lengths[-1]


@pytest.mark.parametrize("other", [{"team_size": 1}, {"opponent": "novice"}, {"encounter": "ford"}])
def test_a_state_from_other_options_is_refused(other):
    state = started("single", "arcana-beast").unwrapped.get_state()
    with pytest.raises(InputError, match="other options"):
        gym.make(ARCANA, **other).unwrapped.set_state(state)


def test_a_reward_function_sees_each_fight_before_and_after():
    def damage_dealt(step):
        before, after = (each.column("beasts")["hp"][:, 1] for each in (step.before, step.after))
        return before - after

    sturdy = GNAT | {"hp": 40}
    encounter = {"party": [GNAT | {"brawn": 4, "hp": 999}], "foes": [sturdy]}
    env = gym.make(ARCANA, encounter=encounter, opponent="aggressive", reward_function=damage_dealt)
    rewards = episode(env, scripted(env, "greedy"), 0)
    assert (sum(rewards), len(set(rewards)) > 2) == (40, True)


def test_a_reward_function_pays_nothing_for_a_reset(rules):
    env = started("vector", rules.name, team_size=1, reward_function=lambda step: 7)
    steps = transcript("vector", env, 120)
    paid, played = np.array([s[1] for s in steps[1:]]), ~np.array([s[2] for s in steps[:-1]])
    np.testing.assert_array_equal(paid, 7 * played)
    assert not played.all()


@pytest.mark.parametrize("given", [None, float("nan"), [1, 2]])
def test_a_reward_function_must_give_numbers(given):
    with pytest.raises(InputError, match="finite number"):
        started("single", "arcana-beast", reward_function=lambda step: given).step(0)


def test_every_feature_and_action_has_a_name_of_its_own(rules):
    env = gym.make(SYSTEMS[rules.name].env_id, team_size=3).unwrapped
    assert len(set(env.feature_names)) == len(env.feature_names) == env.observation_space.shape[0]
    assert len(set(env.action_names)) == len(env.action_names) == env.action_space.n
    for action, name in enumerate(env.action_names):
        verb, _, row = rules.action_name(action).partition("@")
        assert (name.split("@")[0].split(".")[0], name.partition("@")[2]) == (
            verb.split("+")[0],
            row,
        )


def test_names_lead_to_the_numbers_on_the_sheet():
    """5d6 against 2d6 at Stage 1, with Damage 4 and 11 HP: the odds that the protocol shows."""
    stats = {"stage": 1, "endurance": 1, "spirit": 1, "technique": 1, "agility": 2}
    edge = [{"name": "Claws", "rank": 2, "applies_to": "melee"}]
    edge += [{"name": "Quick", "rank": 10, "applies_to": "initiative"}]
    sting = {"name": "Sting", "rank": 3, "range": "long", "effect": "poison"}
    hero = stats | {"name": "A", "brawn": 3, "qualities": edge, "specials": [sting]}
    zones = [{"name": "Ridge", "features": ["cover"]}]
    foe = stats | {"name": "B", "brawn": 1, "hp": 11}
    env = gym.make(ARCANA, encounter={"zones": zones, "party": [hero], "foes": [foe]})
    observation, info = env.reset(seed=0)
    seen = dict(zip(env.unwrapped.feature_names, observation, strict=True))
    assert seen["odds.melee.hit@1"] == pytest.approx(0.773438, abs=1e-6)
    assert seen["odds.melee.knockout@1"] == pytest.approx(0.022473, abs=1e-6)
    for name in ("mover@0", "enemy@1", "here.cover", "zones.zone_0.mover", "effects.poison@0"):
        assert seen[name] == 1
    assert [name for name in seen if name.startswith("specials.") and seen[name]] == [
        f"specials.special_0.{part}" for part in ("rank", "long", "poison")
    ]
    legal = set(np.array(env.unwrapped.action_names)[info["action_mask"] == 1])
    assert {name for name in legal if name.startswith("attack.")} == {
        f"attack.{attack}@1" for attack in ("melee", "ranged", "special_0")
    }


def test_the_layouts_page_is_what_the_code_says():
    maker = runpy.run_path(str(Path(__file__).parent.parent / "docs/make_layouts.py"))
    written = maker["PAGE"].read_text(encoding="utf-8")
    assert written == maker["page"](), "run: python docs/make_layouts.py"


def test_text_shows_any_fight_to_its_end_with_each_legal_action(rules):
    random = np.random.default_rng(0)
    for options in ({"team_size": (1, 2)}, {"encounter": built_in(rules)[0]}):
        env = gym.make(SYSTEMS[rules.name].env_id, render_mode="ansi", **options)
        for seed in range(1 if "encounter" in options else 4):
            (_, info), over = env.reset(seed=seed), False
            while not over:
                if random.random() < 0.2:
                    listed = env.render().partition(" chooses:\n")[2].splitlines()
                    numbers = [int(line.split()[0]) for line in listed]
                    assert numbers == info["action_mask"].nonzero()[0].tolist()
                *_, over, _, info = env.step(random_actions(info["action_mask"], random))
            assert env.render().endswith(("party wins.\n", "foes win.\n", "stand-off.\n"))


def test_the_human_mode_prints_what_the_ansi_mode_returns(capsys):
    encounter = {"party": [GIANT], "foes": [GNAT]}
    frames = started("vector", "arcana-beast", encounter=encounter, render_mode="ansi").render()
    assert "Giant  9999/9999" in frames[0]
    for kind in KINDS:
        started(kind, "arcana-beast", encounter=encounter, render_mode="human")
        assert capsys.readouterr().out.startswith(frames[0])


def test_recorded_episodes_are_whole_and_replay_from_their_seeds(rules, monkeypatch, tmp_path):
    monkeypatch.setattr(recording, "BATCH_SIZE", 3)
    env_id, options = SYSTEMS[rules.name].env_id, {"opponent": "tactical", "team_size": 2}
    record(env_id, "greedy", 8, seed=5, **options).save(tmp_path / "games.npz")
    games, env, rows = Trajectories.load(tmp_path / "games.npz"), gym.make(env_id, **options), []
    for number in range(8):
        (seen, info), over = env.reset(seed=5 * 2**32 + number), False
        while not over:
            action = load_agent("greedy", rules).choose(env.unwrapped.batch.arena.fights)[0]
            shown = number, seen, info["action_mask"], action
            seen, reward, over, _, info = env.step(action)
            rows.append((*shown, reward, over))
    assert (games.system, len(games)) == (rules.name, len(rows))
    names = "episodes", "observations", "masks", "actions", "rewards", "terminations"
    for name, column in zip(names, zip(*rows, strict=True), strict=True):
        np.testing.assert_array_equal(getattr(games, name), column, name)


def test_the_adventures_id_is_never_taken_for_a_fight():
    adventure = "beastmind/ArcanaBeastAdventure-v0"
    assert sb3_vec_env(adventure, 2).action_space == gym.make(adventure).action_space
    with pytest.raises(InputError, match="no environment of fights"):
        record(adventure, "greedy", 1)


def test_a_file_that_is_not_a_recording_for_this_layout_is_refused(tmp_path):
    path = tmp_path / "games.npz"
    with pytest.raises(InputError, match="cannot read"):
        Trajectories.load(path)
    record(ARCANA, "random", 1).save(path)
    whole, stored = path.read_bytes(), dict(np.load(path))
    for change, reason in (
        ({"layout": 99}, "has layout 99"),
        ({"format": 99}, "newer beastmind"),
        ({"actions": np.array([{}], object)}, "does not hold"),
    ):
        np.savez(path, **stored | change)
        with pytest.raises(InputError, match=reason):
            Trajectories.load(path)
    for content in (b"", b"words", whole[: len(whole) // 2]):
        path.write_bytes(content)
        with pytest.raises(InputError, match="does not hold"):
            Trajectories.load(path)
