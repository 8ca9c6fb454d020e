import json
import pickle
from time import sleep

import numpy as np
import onnx
import pytest
import torch
from sb3_contrib import MaskablePPO

from beastmind.agents.matches import play_match, standard_suite
from beastmind.agents.network import Network
from beastmind.agents.roster import load_agent, shipped_model
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.policies.scripts import in_character
from beastmind.rules.core import Suite
from beastmind.rules.ruleset import ruleset
from beastmind.rules.versions import layout_of
from beastmind.training.arenas import training_arenas
from beastmind.training.checkpoint import load_checkpoint
from beastmind.training.league import League
from beastmind.training.network import SetNetwork
from beastmind.training.run import initial_network, resume, train
from beastmind.training.run_directory import write_settings
from beastmind.training.settings import Settings
from tests.support import fresh_fights, run

ARCANA = ruleset("arcana-beast")
TRAINED = pytest.mark.xdist_group("training")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """By reward alone, with no teacher."""
    folder = tmp_path_factory.mktemp("run")
    settings = Settings(
        steps=120_000, imitation=0, opponents=["aggressive"], width=32, envs=256, batch=512,
        learning_rate=0.006,
    )  # fmt: skip
    train(settings, folder)
    network = SetNetwork(layout_of(ARCANA, 1), 32)
    network.load_state_dict(load_checkpoint(folder)["network"])
    return network, folder


@TRAINED
def test_a_seeded_run_learns(trained):
    rival, suite = load_agent("aggressive", ARCANA), standard_suite(ARCANA)
    learned = play_match(load_agent(trained[1] / "model.onnx", ARCANA), rival, suite, 1000)
    untaught = play_match(load_agent("random", ARCANA), rival, suite, 1000)
    assert learned.interval[0] > untaught.interval[1] + 0.2


@pytest.mark.parametrize(("count", "size"), [(1, 1), (7, 3), (3, 12)])
@TRAINED
def test_onnx_matches_torch_at_any_batch_and_team_size(trained, count, size):
    fights, _ = fresh_fights(ARCANA, count, 0, (size, size), layout=1)
    with torch.no_grad():
        expected = trained[0](torch.as_tensor(fights.observe()))[0]
    exported = Network(trained[1] / "model.onnx", ARCANA).logits(fights)
    np.testing.assert_allclose(exported, expected, atol=1e-4, rtol=1e-4)


@TRAINED
def test_the_run_folder_holds_settings_versions_and_curves(trained):
    folder = trained[1]
    assert Document.read(folder / "settings.yaml").validate(Settings).width == 32
    assert list(folder.glob("tensorboard/events.*"))
    assert json.loads((folder / "versions.json").read_text())["torch"].startswith("2.")
    assert (folder / "curve.png").read_bytes().startswith(b"\x89PNG")
    curve = json.loads((folder / "curve.json").read_text())
    assert curve[-1]["steps"] >= 120_000
    assert curve[-1]["wins"]["aggressive"] > curve[2]["wins"]["aggressive"]
    assert b".py" not in (folder / "model.onnx").read_bytes()


@TRAINED
def test_a_run_can_start_from_a_model(trained):
    started = initial_network(Settings(start_from=str(trained[1] / "model.onnx")), ARCANA)
    features = torch.as_tensor(fresh_fights(ARCANA, 5, 0, layout=1)[0].observe())
    for ours, theirs in zip(started(features), trained[0](features), strict=True):
        assert torch.equal(ours, theirs)


@TRAINED
def test_distillation_alone_learns_and_survives_ctrl_c_and_a_kill(tmp_path):
    settings = Settings(
        steps=90_000, imitation=0, distillation=1, opponents=["aggressive", "self", "past"],
        width=16, envs=256, rollout=4, batch=256, learning_rate=0.01,
        checkpoint_seconds=0,
    )  # fmt: skip
    seen = []

    def stop_at(share, how):
        def report(done, steps, wins):
            seen.append(steps)
            if done >= share:
                raise how

        return report

    with pytest.raises(SystemExit):  # as in a kill, nothing is written on the way out
        train(settings, tmp_path, stop_at(0.3, SystemExit))
    assert not (tmp_path / "model.onnx").exists()
    assert resume(tmp_path, stop_at(0.6, KeyboardInterrupt)) < 60_000
    assert (tmp_path / "model.onnx").exists()
    assert resume(tmp_path, stop_at(2, None)) == seen[-1] >= 90_000
    assert seen == list(range(1024, seen[-1] + 1, 1024))

    rival, suite = load_agent("aggressive", ARCANA), standard_suite(ARCANA)
    learned = play_match(load_agent(tmp_path / "model.onnx", ARCANA), rival, suite, 600)
    untaught = play_match(load_agent("random", ARCANA), rival, suite, 600)
    assert learned.interval[0] > untaught.interval[1] + 0.1


class Bomb:
    def __reduce__(self):
        return pytest.fail, ("a file was unpickled",)


def test_resuming_runs_no_code_from_a_checkpoint(tmp_path):
    with pytest.raises(InputError, match="no run to resume"):
        resume(tmp_path)
    write_settings(tmp_path, Settings())
    torch.save({"format": 1, "steps": Bomb()}, tmp_path / "checkpoint.pt")
    with pytest.raises(InputError, match="is not a checkpoint"):
        resume(tmp_path)


def test_playing_runs_no_code_from_a_model(tmp_path):
    (tmp_path / "model.onnx").write_bytes(pickle.dumps(Bomb()))
    with pytest.raises(InputError, match="not an ONNX model"):
        load_agent(tmp_path / "model.onnx", ARCANA)


def test_the_league_favours_whoever_wins_and_keeps_snapshots():
    network = SetNetwork(ARCANA.layout, 8)
    league = League(["greedy", "pack", "past"], ARCANA, network)
    assert league.weights[:2] == pytest.approx([1 / 3, 1 / 3])
    league.record(np.repeat([0, 1], 1000), np.repeat([False, True], 1000))
    assert league.weights[0] > 15 * league.weights[1] > 0

    def copies():
        return [torch.equal(m.network.row.bias, network.row.bias) for m in league.members[2:]]

    with torch.no_grad():
        network.row.bias += 1
    league.update_snapshots(0.01)
    assert copies() == [False, False, False]
    league.update_snapshots(0.1)
    assert copies() == [True, False, False]


@TRAINED
def test_self_in_the_league_plays_the_networks_latest_weights():
    network, fights = SetNetwork(ARCANA.layout, 32), fresh_fights(ARCANA, 200, 0)[0]
    league, seen = League(["self"], ARCANA, network), []
    for _ in range(2):
        with torch.no_grad():
            network.plain.weight.normal_()
            network.aimed.weight.normal_()
            logits = network(torch.as_tensor(fights.observe()))[0].numpy()
        league.update_snapshots(0)
        seen.append(league.members[0].choose(fights).tolist())
        assert seen[-1] == np.where(in_character(fights), logits, -np.inf).argmax(axis=1).tolist()
    assert seen[0] != seen[1]


@TRAINED
def test_a_seed_fixes_a_run_whichever_of_its_threads_is_slower(tmp_path, monkeypatch):
    settings = Settings(steps=3000, width=32, envs=64, rollout=8, batch=128, wear_cost=0.25)
    models = []
    for name in ("train", "collect_rollouts"):
        with monkeypatch.context() as patch:
            method = getattr(MaskablePPO, name)
            patch.setattr(MaskablePPO, name, lambda *args, go=method: sleep(0.05) or go(*args))
            train(settings, tmp_path / name)
        models.append((tmp_path / name / "model.onnx").read_bytes())
    assert models[0] == models[1]
    metadata = {one.key: one.value for one in onnx.load_from_string(models[0]).metadata_props}
    assert json.loads(metadata["beastmind.costs"])["per_wear"] == 0.25


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("beastmind.system", "chess", "it plays chess, not arcana-beast"),
        ("beastmind.features", "{}", "it reads other features"),
        ("beastmind.format", "99", "from a newer beastmind"),
        ("beastmind.format", "", "not exported by beastmind"),
        ("beastmind.costs", "[1]", "not exported by beastmind"),
    ],
)
def test_a_model_that_does_not_fit_is_refused_with_the_reason(tmp_path, key, value, reason):
    model = onnx.load(shipped_model("arcana-beast"))
    next(entry for entry in model.metadata_props if entry.key == key).value = value
    onnx.save(model, tmp_path / "other.onnx")
    with pytest.raises(InputError, match=reason):
        load_agent(tmp_path / "other.onnx", ARCANA)


def test_each_shipped_model_comes_with_the_settings_that_made_it(rules):
    settings = Document.read(shipped_model(rules.name).with_name("recipe.yaml")).validate(Settings)
    assert (settings.system, settings.costs) == (rules.name, load_agent("expert", rules).costs)
    assert (settings.start_from, settings.network) == (None, "candidates")
    assert b".py" not in (shipped_model(rules.name)).read_bytes()


def test_the_candidates_network_goes_through_every_stage_and_resumes(rules, tmp_path):
    stages = {
        "imitation": 0.25,
        "distillation": 0.4,
        "opponents": ["greedy", "self", "past", "pack"],
    }
    sizes = {"steps": 2048, "envs": 32, "rollout": 8, "batch": 128, "checkpoint_seconds": 0}
    settings = Settings(system=rules.name, network="candidates", **stages, **sizes)

    def stop_half_way(done, *_):
        if done >= 0.5:
            raise KeyboardInterrupt

    assert (train(settings, tmp_path, stop_half_way), resume(tmp_path)) == (1024, 2048)
    curve = json.loads((tmp_path / "curve.json").read_bytes())
    assert [*dict.fromkeys(point["stage"] for point in curve)] == [
        "imitation",
        "MaskablePPO",
        "distillation",
    ]
    agents = load_agent(tmp_path / "model.onnx", rules), load_agent("random", rules)
    assert play_match(*agents, standard_suite(rules), 200).a_wins > 0.8


def test_the_command_leaves_a_model_that_eval_plays_and_never_overwrites_it(rules, tmp_path):
    (tmp_path / "small.yaml").write_text("envs: 64\nwidth: 16\nbatch: 256\n")
    command = (
        "train",
        "--system",
        rules.name,
        "--config",
        "small.yaml",
        "--steps",
        2000,
        "--out",
        "out",
    )
    result = run(*command, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    result = run(
        "eval",
        tmp_path / "out/model.onnx",
        "random",
        "--system",
        rules.name,
        "--fights",
        20,
        "--json",
    )
    assert json.loads(result.stdout)["matches"][0]["fights"] == 20
    with pytest.raises(InputError, match="already in use"):
        train(Settings(), tmp_path / "out")


def test_a_refused_run_leaves_its_folder_as_it_was(tmp_path):
    with pytest.raises(InputError, match="no agent"):
        train(Settings(teacher="gredy"), tmp_path)
    (tmp_path / "model.onnx").write_text("mine")
    with pytest.raises(InputError, match="already in use"):
        train(Settings(), tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("network", [{}, {"width": 8, "distillation": 0.3}], ids=str)
@TRAINED
def test_a_run_trains_on_the_fights_and_the_agent_that_its_settings_name(tmp_path, network):
    spy = tmp_path / "spy.py"
    spy.write_text(
        "seen = set()\n"
        "class Spy:\n"
        "    def choose(self, fights):\n"
        "        limits = fights.column('house')['round_limit']\n"
        "        seen.update(zip(fights.column('count').tolist(), limits.tolist()))\n"
        "        return fights.legal().argmax(axis=1)\n"
    )
    fights = [{"party": ["Ember"], "foes": ["Zip"] * count} for count in (1, 4)]
    settings = Settings(
        steps=500, envs=32, rollout=4, batch=64, opponents=[f"{spy}:Spy"],
        encounter=fights, house_rules={"round_limit": 11}, **network,
    )  # fmt: skip
    train(settings, tmp_path / "run")
    assert load_agent(f"{spy}:Spy").choose.__globals__["seen"] == {(2, 11), (5, 11)}
    assert isinstance(load_agent(tmp_path / "run/model.onnx"), Network) == bool(network)
    assert Document.read(tmp_path / "run/settings.yaml").validate(Settings) == settings


@TRAINED
def test_a_runs_suite_and_team_size_choose_its_fights(tmp_path):
    settings = Settings(suite="Standard", team_size=6, envs=10)
    (arena,) = training_arenas(settings, initial_network(settings, ARCANA), crowds=True)
    assert (arena.rows, arena.recipe.suite, len(arena.seats)) == (12, Suite.STANDARD, 10)
    with pytest.raises(InputError, match="not both"):
        train(Settings(suite="table", encounter="ford"), tmp_path / "run")
    assert not (tmp_path / "run").exists()
