"""Each environment, model and policy gets the layout that it was made for."""

import copy
import hashlib
import importlib
import json
import pickle
from pathlib import Path

import gymnasium as gym
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

import beastmind
from beastmind.agents.matches import fixed_scenarios, play_match
from beastmind.agents.network import model_metadata
from beastmind.agents.roster import load_agent, searcher
from beastmind.envs import Trajectories, aec_env, record
from beastmind.errors import InputError
from beastmind.rules import registry, ruleset
from beastmind.rules.core import START
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.layout import Selected
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.versions import keep_layout, layout_of
from tests.support import random_actions

TESTS = Path(__file__).parent
V0, V1 = "beastmind/Rumble-v0", "beastmind/Rumble-v1"
GIANTS = {
    "system": "rumble",
    "party": [{"name": "Gog", "power": 5, "hp": 40}, {"name": "Pip", "hp": 12}],
    "foes": [{"name": "Magog", "power": 5, "hp": 40}],
}
# From before there was a `-v1`: the sizes with 6 rows, and a digest of the names and of 60 steps.
RELEASED = {
    "arcana-beast": (879, 171, "ecff8c1ec799"),
    "arkanthia": (356, 70, "89482dd14bd1"),
    "blood-aria": (312, 56, "e56821c8dc6e"),
}
plug_in = pytest.mark.xdist_group("brawl")
pytestmark = pytest.mark.filterwarnings("ignore:.*is out of date")


@pytest.fixture
def rumble(monkeypatch):
    """Registers Brawl and Rumble for one test."""
    for folder in (TESTS / "plugins", TESTS.parent / "examples" / "brawl"):
        monkeypatch.syspath_prepend(folder)
    lists = SYSTEMS, registry.SYSTEM_OF, ruleset._LOADED, gym.registry
    before = [set(known) for known in lists]
    for module in ("brawl.game", "rumble"):
        beastmind.register_game(game := importlib.import_module(module).GAME)
    yield game
    for known, names in zip(lists, before, strict=True):
        for name in set(known) - names:
            del known[name]


def steps(env_id, count, **options):
    """The observations, masks and rewards of a seeded run of random choices."""
    env, random = gym.make_vec(env_id, 8, **options), np.random.default_rng(0)
    seen, info = env.reset(seed=0)
    for _ in range(count):
        masks = info["action_mask"]
        after, rewards, _, _, info = env.step(random_actions(masks, random))
        assert not info["illegal_action"].any()
        yield seen, masks, rewards
        seen = after


def digest(env_id):
    env = gym.make(env_id, team_size=3).unwrapped
    found = hashlib.sha256(" ".join(env.feature_names + env.action_names).encode())
    for seen, masks, _ in steps(env_id, 60, team_size=3, opponent=["random", "greedy"]):
        found.update(np.floor(seen.astype(float) * 256 + 1 / np.pi).astype("<i4").tobytes())
        found.update(masks.tobytes())
    return env.observation_space.shape[0], int(env.action_space.n), found.hexdigest()[:12]


def test_v0_is_as_it_was_released(rules):
    assert digest(SYSTEMS[rules.name].env_id) == RELEASED[rules.name]


def test_the_newest_environment_has_the_same_fights_with_more_names(rules):
    ids = SYSTEMS[rules.name].env_ids
    first, newest = (gym.make(env_id, team_size=2).unwrapped for env_id in (ids[0], ids[-1]))
    assert newest.feature_names == rules.layout.feature_names(4)
    features = [newest.feature_names.index(name) for name in first.feature_names]
    actions = [newest.action_names.index(name) for name in first.action_names]
    (old, info), (new, new_info) = first.reset(seed=3), newest.reset(seed=3)
    over, random = False, np.random.default_rng(0)
    while not over:
        np.testing.assert_array_equal(old, new[features])
        assert new_info["action_mask"].nonzero()[0].tolist() == sorted(
            actions[action] for action in info["action_mask"].nonzero()[0]
        )
        action = random_actions(info["action_mask"], random)
        old, _, over, _, info = first.step(action)
        new, *_, new_info = newest.step(actions[action])


def test_what_names_no_layout_gets_the_first(rules):
    features, actions, _ = RELEASED[rules.name]
    assert aec_env(rules.name, team_size=3).action_space("party").n == actions
    fights = Fights.set_up(load_encounter(rules.encounter_files()[0]), 1, new_tray(0))
    assert fights.layout.features(6) == features
    names = [rules.action_name(action) for action in range(actions)]
    assert names == [fights.layout.saved_name(action) for action in range(actions)]


@plug_in
def test_a_selection_in_any_order_is_the_game_as_it_was(rumble):
    options = {"team_size": (1, 3), "max_combatants": 8, "opponent": "random"}
    ours, theirs = steps(V0, 80, **options), steps("beastmind/Brawl-v0", 80, **options)
    np.testing.assert_equal(list(ours), list(theirs))
    env = gym.make(V1, team_size=2)
    seen = dict(zip(env.unwrapped.feature_names, env.reset(seed=0)[0], strict=True))
    assert (seen["crowd"], "stomp@3" in env.unwrapped.action_names) == (0.5, True)


@plug_in
def test_any_features_can_be_selected_by_name(rumble):
    names = rumble.layout.names._replace(general=("round", "crowd"), row=("giant", "ally"))
    layout = Selected(rumble.layout, names, 2, layout_of(rumble, 1).names)
    seen, _ = gym.make(V1, encounter=GIANTS, layout=layout).reset(seed=0)
    np.testing.assert_allclose(seen, [0.1, 3 / 8, 1, 1, 0, 1, 1, 0])
    with pytest.raises(InputError, match="has luck, and the newest does not"):
        Selected(rumble.layout, names._replace(row=("luck",)), 1, names)


@plug_in
def test_keeping_a_layout_writes_what_the_next_one_reads(rumble, tmp_path, monkeypatch):
    monkeypatch.setattr(brawl := ruleset.ruleset("brawl"), "folder", tmp_path)
    keep_layout(brawl)
    written, kept = (registry.layout_file(folder, 1) for folder in (tmp_path, rumble.folder))
    assert json.loads(written.read_bytes()) == json.loads(kept.read_bytes())
    with pytest.raises(InputError, match="there is no layout 3: rumble has layouts 1 to 2"):
        gym.make(V0, layout=3)


class Jabber:
    """Written for Brawl's numbers: it jabs the first enemy, and notes what it was shown."""

    def __init__(self):
        self.shown = set()

    def choose(self, fights):
        self.shown.add((fights.observe(3).shape[1], fights.legal(3).shape[1]))
        jabs = fights.legal()[:, 2::2]
        assert jabs.any(axis=1).all()
        return 2 + 2 * jabs.argmax(axis=1)


class Stomper:
    layout_version = 2

    def choose(self, fights):
        stomps, jabs = fights.legal()[:, 3::3], fights.legal()[:, 4::3]
        return np.where(stomps.any(1), 3 + 3 * stomps.argmax(1), 4 + 3 * jabs.argmax(1))


def verbs_recorded(games, rumble):
    names = layout_of(rumble, games.layout).action_names(3)
    return {names[action].partition("@")[0] for action in games.actions}


@plug_in
def test_a_policy_gets_layout_1_everywhere_and_no_decision_that_it_cannot_make(rumble):
    jabber = Jabber()
    for env_id in (V0, V1):
        assert len(list(steps(env_id, 30, encounter=GIANTS, opponent=jabber))) == 30
    giants = fixed_scenarios([load_encounter(GIANTS)])
    assert play_match(jabber, Stomper(), giants, 20).standoffs == 0
    session = beastmind.start(GIANTS, seed=1)
    while not session.over:
        session.act(session.suggest(jabber))
    assert verbs_recorded(record(V1, jabber, 3, encounter=GIANTS), rumble) == {"jab", "stomp"}
    assert jabber.shown == {(1 + 3 * 7, 2 + 3 * 2)}


@plug_in
def test_a_recording_has_only_its_own_layouts_actions(rumble, tmp_path):
    for env_id, layout, verbs in ((V0, 1, {"jab"}), (V1, 2, {"jab", "stomp"})):
        record(env_id, "greedy", 5, encounter=GIANTS).save(tmp_path / "games.npz")
        games = Trajectories.load(tmp_path / "games.npz")
        assert (games.layout, verbs_recorded(games, rumble)) == (layout, verbs)
    with pytest.raises(InputError, match="a policy chose an action that is not legal"):
        record(V0, Stomper(), 1, encounter=GIANTS)


@plug_in
@pytest.mark.parametrize("agent", ["greedy", "novice", "master"])
def test_fights_stepped_by_hand_in_layout_1_always_have_a_choice(rumble, agent):
    fights = Fights.set_up(load_encounter(GIANTS), 2, tray := new_tray(0))
    fights.step(START, tray)
    rounds = set()
    while len(fights := fights[~fights.over]):
        assert fights.legal().any(axis=1).all()
        rounds.update(fights.column("round_number").tolist())
        fights.step(load_agent(agent, rumble).choose(fights), tray)
    assert rounds > {1, 2, 3}


@plug_in
def test_a_layout_1_model_plays_in_the_newest_layout(rumble, tmp_path):
    logits = np.array([0, 0, 1, 2, 1, 2, 1, 2], np.float32)  # a haymaker whenever it can
    parts = [np.zeros((22, 8), np.float32), logits]
    graph = helper.make_graph(
        [helper.make_node("Gemm", ["observation", "0", "1"], ["logits"])],
        "model",
        [helper.make_tensor_value_info("observation", TensorProto.FLOAT, [None, 22])],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, [None, 8])],
        [numpy_helper.from_array(part, str(at)) for at, part in enumerate(parts)],
    )
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(model, model_metadata(rumble, 3))
    onnx.save(model, path := tmp_path / "model.onnx")
    assert verbs_recorded(record(V0, path, 3, encounter=GIANTS), rumble) == {"haymaker"}
    assert verbs_recorded(record(V1, path, 3, encounter=GIANTS), rumble) == {"haymaker", "stomp"}


@plug_in
def test_rewards_text_and_states_go_by_the_environments_layout(rumble):
    calls = []

    def noting(step):
        calls.append((step.before.legal()[0, step.actions[0]], step.after.observe().shape[1]))
        return step.rewards

    env = gym.make(V0, encounter=GIANTS, reward_function=noting, render_mode="ansi").unwrapped
    env.reset(seed=0)
    listed = [line.split()[:2] for line in env.render().splitlines()[-4:]]
    assert listed == [["0", "Duck"], ["1", "Flee"], ["6", "Jab"], ["7", "Haymaker"]]
    env.step(7)
    assert calls == [(1, 22)]

    old, new = (gym.make(env_id, encounter=GIANTS).unwrapped for env_id in (V0, V1))
    old.reset(seed=0)
    for twin in (copy.deepcopy(old), pickle.loads(pickle.dumps(old))):
        np.testing.assert_equal(twin.step(7), copy.deepcopy(old).step(7))
    with pytest.raises(InputError, match="other options"):
        new.set_state(old.get_state())


@plug_in
def test_a_search_rates_lines_by_the_fights_own_numbers(rumble):
    fights = Fights.set_up(load_encounter(GIANTS), 1, tray := new_tray(0))
    fights.step(START, tray)
    flee, jab = (1,), (6,)  # in the newest layout, 1 is a roar and 6 is not legal
    best, worst = searcher(rumble).rank(fights, [flee, jab])
    assert (best.line, worst.behind > 0.3) == (jab, True)
    assert [option.line for option in searcher(rumble).appraise(fights, [flee, jab])] == [jab, flee]
