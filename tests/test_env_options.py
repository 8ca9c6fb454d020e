"""Choosing an environment's fights, its observation and who moves."""

import copy
import pickle
from collections import Counter

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

from beastmind.envs import Trajectories, record, sb3_vec_env
from beastmind.errors import InputError
from beastmind.rules.observations import named_by
from beastmind.rules.registry import SYSTEMS
from tests.support import random_actions
from tests.test_envs import ARCANA, GIANT, GNAT, assert_holds, episode, scripted


@pytest.fixture
def env_id(rules):
    return SYSTEMS[rules.name].env_ids[-1]


def duel(hp, foes=1):
    return {
        "party": [GNAT | {"hp": 500}],
        "foes": [GNAT | {"name": "Foe", "hp": hp, "count": foes}],
    }


def foes_hp(env):
    return env.unwrapped.batch.arena.fights.column("beasts")["forms"]["max_hp"][:, 1, 0].tolist()


def steps_of(envs, count, seed=0):
    (seen, info), random = envs.reset(seed=seed), np.random.default_rng(0)
    for _ in range(count):
        yield seen, info
        seen, *_, info = envs.step(random_actions(info["action_mask"], random))


def by_name(env, seen):
    return dict(zip(env.unwrapped.feature_names, seen.T, strict=True))


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "options",
    [
        {"suite": "table", "render_mode": "rgb_array"},
        {"suite": "standard", "observation": "raw"},
        {"observation": "players", "opponent": "self"},
        {"observation": "text"},
    ],
    ids=str,
)
def test_gymnasiums_checker_passes_each_option(env_id, options):
    check_env(gym.make(env_id, **options).unwrapped)


def test_each_suite_has_its_own_kind_of_fight():
    def records(suite):
        envs = gym.make_vec("beastmind/ArcanaBeast-v1", 120, suite=suite)
        envs.reset(seed=0)
        return envs.batch.arena.fights.records

    def are_even(fights):
        foes = [(one["beasts"]["side"][: one["count"]] == 1).sum() for one in fights]
        return (2 * np.array(foes) == fights["count"]).all()

    standard, varied, table = map(records, ("standard", "Varied", "table"))
    assert [are_even(one) for one in (standard, varied, table)] == [True, False, False]
    assert [one["objective"]["goal"].any() for one in (varied, table)] == [False, True]


def test_a_list_of_encounters_is_drawn_evenly_and_the_seed_fixes_which():
    envs = gym.make_vec(ARCANA, 600, encounter=[duel(20), duel(30), duel(40, foes=3)])
    envs.reset(seed=0)
    first = foes_hp(envs)
    assert all(160 < Counter(first)[hp] < 240 for hp in (20, 30, 40))
    assert envs.single_action_space == gym.make(ARCANA, encounter=duel(40, 3)).action_space
    envs.reset()
    assert foes_hp(envs) != first
    envs.reset(seed=0)
    assert foes_hp(envs) == first


def test_a_function_gives_each_episodes_encounter():
    env = gym.make(
        ARCANA, encounter=lambda rng: duel(int(rng.integers(20, 999))), render_mode="ansi"
    )
    drawn = [(env.reset(seed=seed), *foes_hp(env))[1] for seed in (1, 2, 1)]
    assert drawn[0] == drawn[2] != drawn[1]
    assert f"/{drawn[0]}" in env.render().partition("Foe")[2]
    assert len(env.unwrapped.feature_names) == 153 + 24 * 121


@pytest.mark.parametrize(
    "options", [{"team_size": 2}, {"suite": "table"}, {"encounter": "ford"}], ids=str
)
def test_reset_sets_the_encounter_for_one_episode(options):
    env = gym.make(ARCANA, render_mode="ansi", **options)
    env.reset(seed=0, options={"encounter": duel(777)})
    state, copied = env.unwrapped.get_state(), copy.deepcopy(env)
    assert (foes_hp(env), "Foe" in copied.render()) == ([777], True)
    env.reset()
    assert (foes_hp(env) == [777], "Foe" in env.render()) == (False, False)
    env.unwrapped.set_state(state)
    assert "Foe" in env.render()
    with pytest.raises(InputError, match="max_combatants=21"):
        env.reset(options={"encounter": duel(5, foes=20)})


def test_batches_take_an_encounter_at_reset_too():
    envs = gym.make_vec(ARCANA, 3, encounter=[duel(20), duel(20)])
    envs.reset(seed=0)
    envs.reset(options={"encounter": duel(30), "reset_mask": np.array([False, True, False])})
    assert foes_hp(pickle.loads(pickle.dumps(envs))) == [20, 30, 20]
    vec = sb3_vec_env(ARCANA, 2, encounter=duel(20))
    vec.set_options([{}, {"encounter": duel(40)}])
    vec.reset()
    assert foes_hp(vec) == [20, 40]


@pytest.mark.parametrize(
    "options", [{"suite": "varied"}, {"suite": "table"}, {"listed": 1}], ids=str
)
def test_house_rules_reach_every_kind_of_fight(rules, env_id, options):
    key = "beat_limit" if rules.name == "blood-aria" else "round_limit"
    if "listed" in options:
        options = {"encounter": rules.encounter_files()[:2]}
    envs = gym.make_vec(env_id, 8, house_rules={key: 23}, **options)
    envs.reset(seed=0)
    assert envs.batch.arena.fights.column("house")[key].tolist() == [23] * 8


def test_a_house_rule_overrides_the_encounters_and_changes_the_fight():
    apart = {"zones": ["A", "B"], "party": [GNAT], "foes": [GNAT | {"zone": "B"}]}
    apart["house_rules"] = {"round_limit": 9}
    env = gym.make(ARCANA, encounter=apart, opponent="turtle", house_rules={"Round limit": 4})
    assert sum(episode(env, scripted(env, "turtle"), 0)) == -1
    assert env.unwrapped.batch.arena.fights.first.round_number == 4


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"suite": "tabel"}, 'Did you mean "table"'),
        ({"suite": "table", "encounter": "ford"}, "or a suite, not both"),
        ({"encounter": []}, "empty"),
        ({"encounter": [3]}, "a path, a name or a dict"),
        ({"house_rules": {"round_limt": 3}}, "round_limit"),
        ({"house_rules": "ford"}, "takes a dict"),
        ({"observation": "rare"}, "no observation"),
        ({"observation": []}, "list of feature names"),
        ({"observation": ["hp_shar"]}, 'Did you mean "hp_share"'),
        ({"observation": ["hp@8"]}, "@0 to @7"),
        ({"observation": ["round@0"]}, "no feature"),
        ({"observation": "text"}, "sync"),
        ({"opponent": "self", "side": "party"}, "both sides"),
        ({"threads": 0}, "1 or more"),
    ],
)
def test_a_bad_option_is_refused(options, reason):
    with pytest.raises(InputError, match=reason):
        gym.make_vec(ARCANA, **options)


def test_every_name_in_a_games_groups_is_a_feature(rules):
    names = rules.layout.names.general + rules.layout.names.row
    words = " ".join(rules.feature_groups).split()
    assert [word for word in words if not named_by([word], names)] == []


@pytest.mark.parametrize("version", [0, 1])
@pytest.mark.parametrize("kind", ["raw", "some", "scattered"])
def test_a_selection_has_the_full_observations_values(rules, version, kind):
    env_id, options = SYSTEMS[rules.name].env_ids[version], {"suite": "table", "team_size": 2}
    full = gym.make_vec(env_id, 12, **options)
    wanted = {"raw": "raw", "some": ["Mover", full.feature_names[1], " ally"]}
    part = gym.make_vec(
        env_id, 12, observation=wanted.get(kind, full.feature_names[::-3]), **options
    )
    for (seen, _), (whole, _) in zip(steps_of(part, 25), steps_of(full, 25), strict=True):
        expected = by_name(full, whole)
        np.testing.assert_array_equal(seen.T, [expected[name] for name in part.feature_names])
    if kind == "scattered":
        assert part.feature_names == full.feature_names[::-3]
    if kind == "some":
        assert part.feature_names[:4] == [full.feature_names[1], "mover@0", "ally@0", "mover@1"]
    if kind == "raw":
        assert [name for name in part.feature_names if "odds" in name or "finish" in name] == []
        assert len(full.feature_names) > len(part.feature_names) > len(full.feature_names) / 2


FIGHTER = {"strength": 5, "dexterity": 5, "constitution": 5, "initiative": 9}
FIGHTER |= {"weapons": [{"kind": "fist", "skill": 9}]}
ARCHER = FIGHTER | {"hp": 40, "dodge": 9, "range": 2, "medicine": 9, "initiative": 12}
ARCHER |= {"weapons": [{"kind": "bow", "skill": 17}, {"kind": "two-handed", "skill": 5}]}
STING = {"name": "Sting", "rank": 3, "range": "long", "effect": "poison"}
QUICK = {"qualities": [{"name": name, "rank": 10, "applies_to": "initiative"} for name in "abc"]}
SECRETS = {  # a party, and two foes that look the same
    "arcana-beast": (
        GNAT | QUICK | {"hp": 9},
        GNAT,
        GNAT | {"hp": 30, "brawn": 5, "element": "fire", "specials": [STING], "behavior": "pack"},
    ),
    "arkanthia": (
        FIGHTER | {"initiative": 2},
        FIGHTER | {"position": [3, 0]},
        ARCHER | {"position": [3, 0]},
    ),
    "blood-aria": (
        {"based_on": "Gen"},
        {"role": "elite", "intensity": 2, "hitPoints": 30},
        {"role": "elite", "intensity": 5, "hitPoints": 60, "armorClass": 19},
    ),
}


def test_the_players_observation_tells_nothing_of_a_foes_sheet(rules, env_id):
    hero, *foes = SECRETS[rules.name]

    def opening(foe, observation):
        fight = {"party": [hero | {"name": "A"}], "foes": [foe | {"name": "B"}]}
        env = gym.make(env_id, encounter=fight, observation=observation)
        return by_name(env, env.reset(seed=0)[0])

    assert opening(foes[0], "raw") != opening(foes[1], "raw")
    assert opening(foes[0], "players") == opening(foes[1], "players")
    seen, raw = opening(foes[1], "players"), opening(foes[1], "raw")
    assert all(value == raw[name] for name, value in seen.items() if not name.endswith("@1"))
    assert seen["enemy@1"] == 1


def test_the_players_see_a_foes_health_in_three_steps():
    fight = duel(30) | {"house_rules": {"round_limit": 100}}
    env = gym.make(ARCANA, encounter=fight, observation="players", opponent="self")
    (seen, info), shown = env.reset(seed=0), {}
    over = False
    while not over:
        if info["side"] == 0:
            hp = int(env.unwrapped.batch.arena.fights.first.beasts[1].hp)
            shown[hp] = round(3 * by_name(env, seen)["hp_share@1"])
        seen, _, over, _, info = env.step(scripted(env, "greedy")(None))
    assert shown == {hp: 3 if hp == 30 else 2 if hp >= 15 else 1 for hp in shown}
    assert set(shown.values()) == {1, 2, 3}


def test_a_recording_names_its_features(tmp_path):
    record(ARCANA, "greedy", 2, team_size=1, observation=["round", "hp"]).save(tmp_path / "a.npz")
    games = Trajectories.load(tmp_path / "a.npz")
    assert (games.feature_names, games.observations.shape[1]) == (("round", "hp@0", "hp@1"), 3)


@pytest.mark.parametrize("winner", [0, 1])
def test_against_itself_the_reward_is_for_the_side_that_moved(winner):
    sheets = [GNAT | {"hp": 60}, GIANT | {"stage": 0, "brawn": 6}]
    fight = {"party": [sheets[1 - winner]], "foes": [sheets[winner]]}
    env = gym.make(ARCANA, encounter=fight, opponent="self")
    (seen, info), over, movers = env.reset(seed=0), False, set()
    while not over:
        movers.add(moved := info["side"])
        assert by_name(env, seen)["is_party"] == (moved == 0)
        seen, reward, over, _, info = env.step(scripted(env, "greedy")(None))
    assert (movers, moved, reward, info["is_success"]) == ({0, 1}, winner, 1, True)
    assert info["rewards"].tolist() == [1 - 2 * winner, 2 * winner - 1]


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_batch_against_itself_equals_sync_vector_env(mode):
    options = {"opponent": "self", "encounter": [duel(2), duel(3, foes=2)]}
    ours = gym.make_vec(ARCANA, 4, autoreset_mode=mode, **options)
    theirs = gym.make_vec(ARCANA, 4, "sync", {"autoreset_mode": mode}, **options)
    pairs = zip(steps_of(ours, 150), steps_of(theirs, 150), strict=True)
    for (seen, info), (expected, their_info) in pairs:
        np.testing.assert_array_equal(seen, expected)
        assert_holds(info, their_info)


@pytest.mark.parametrize(
    "options", [{"opponent": ["expert", "random"]}, {"suite": "table"}], ids=str
)
def test_threads_change_no_result(options):
    options |= {"team_size": 1, "rewards": {"less_luck": 1}}
    one, three = (gym.make_vec(ARCANA, 800, threads=count, **options) for count in (1, 3))
    for ours, theirs in zip(steps_of(one, 6), steps_of(three, 6), strict=True):
        np.testing.assert_equal(ours, theirs)
    np.testing.assert_equal(one.batch.episodes, three.batch.episodes)
    assert len(three.batch.arena._scratch) == 3


def test_the_text_lists_the_legal_actions_by_the_names_that_step_takes(env_id):
    options = {"suite": "table", "strict": True, "render_mode": "rgb_array"}
    reading, counting = gym.make(env_id, observation="text", **options), gym.make(env_id, **options)
    names, random = reading.unwrapped.action_names, np.random.default_rng(0)
    for seed in range(25):
        (text, _), (_, info) = reading.reset(seed=seed), counting.reset(seed=seed)
        assert reading.render().shape == (544, 960, 3)
        for _ in range(12):
            listed = [line.split()[0] for line in text.partition("chooses:\n")[2].splitlines()]
            assert listed == [names[at] for at in info["action_mask"].nonzero()[0]]
            text = reading.step(f" {(name := random.choice(listed)).upper()}\n")[0]
            assert text in reading.observation_space
            *_, over, _, info = counting.step(names.index(name))
            if over:
                break


def test_a_name_that_is_no_action_is_an_illegal_one():
    env = gym.make(ARCANA, observation="text", encounter=duel(41))
    assert "Foe @1 (foes): 41/41" in env.reset(seed=0)[0]
    assert env.step("bite it")[-1]["illegal_action"]
