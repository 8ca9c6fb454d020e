"""What 0.1.0 stored while training opens whole, and plays or trains on."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

from beastmind.agents.matches import play_match, standard_suite
from beastmind.agents.network import masked_argmax
from beastmind.agents.roster import load_agent
from beastmind.agents.runtime import OnnxSession
from beastmind.cli.commands.train import train
from beastmind.envs import Trajectories
from beastmind.rules.ruleset import ruleset
from beastmind.rules.versions import layout_of
from beastmind.training.checkpoint import load_checkpoint
from beastmind.training.run import Trainer, initial_network
from beastmind.training.run_directory import read_settings
from beastmind.training.settings import Settings
from tests.support import fresh_fights

RELEASED = Path(__file__).parent / "released" / "training"
ARCANA = ruleset("arcana-beast")


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "stored")


def read_json(path):
    return json.loads(path.read_bytes())


@pytest.mark.xdist_group("training")
def test_a_run_opens_with_its_weights_optimizer_and_league(stored):
    folder = stored / "run"
    raw = torch.load(stored / "run/checkpoint.pt", weights_only=True)
    run = Trainer(read_settings(folder), folder, load_checkpoint(folder))
    assert (run.steps, run.done, run.curve) == (1024, 0.5, read_json(stored / "run/curve.json"))
    torch.testing.assert_close(run.network.state_dict(), raw["network"], rtol=0, atol=0)
    torch.testing.assert_close(run.league.state_dict(), raw["league"], rtol=0, atol=0)
    for part in ("state", "momenta"):
        torch.testing.assert_close(run._optimizer.state_dict()[part], raw["optimizer"][part])

    fights, _ = fresh_fights(ARCANA, 20, 0, layout=1)
    exported = load_agent(stored / "run/model.onnx", ARCANA).logits(fights)
    begun = initial_network(Settings(start_from=str(stored / "run/model.onnx")), ARCANA)
    for network in (run.network, begun):
        logits = network(torch.as_tensor(fights.observe()))[0].detach()
        np.testing.assert_allclose(logits, exported, atol=1e-4)


@pytest.mark.xdist_group("training")
def test_a_stopped_run_trains_on_to_its_end(stored, capsys):
    before = read_json(stored / "run/curve.json")
    train([], [], {}, stored / "run", True, None)
    assert "Trained for 2,048 steps" in capsys.readouterr().out
    after = read_json(stored / "run/curve.json")
    assert (after[: len(before)], after[len(before)]["steps"]) == (before, 1024 + 32 * 4)
    assert (stored / "run/model.onnx").read_bytes() != (RELEASED / "run/model.onnx").read_bytes()


@pytest.mark.xdist_group("blood-aria")
def test_a_sweep_shows_its_results_and_one_run_of_it_trains_on(stored, capsys):
    train([], [], {}, stored / "sweep", True, None)
    shown = capsys.readouterr().out
    assert ("26.2% to 30.1%" in shown, "27.4% to 31.4%" in shown) == (True, True)

    train([], [], {"steps": 768}, stored / "sweep/tiny-seed-2", True, None)
    before, after = (read_json(at / "sweep/sweep.json")["runs"] for at in (RELEASED, stored))
    assert after["tiny-seed-1"]["against_greedy"] == before["tiny-seed-1"]["against_greedy"]
    assert (after["tiny-seed-2"]["steps"], after["tiny-seed-2"]["error"]) == (768, None)
    old, new = (read_json(at / "sweep/tiny-seed-2/curve.json") for at in (RELEASED, stored))
    assert new[: len(old)] == old


def test_a_recording_opens_whole_and_its_model_still_makes_those_choices(rules, stored):
    games = Trajectories.load(stored / f"{rules.name}.npz")
    with np.load(stored / f"{rules.name}.npz") as raw:
        for name in set(raw) - {"format", "layout"}:
            np.testing.assert_array_equal(getattr(games, name), raw[name], name)
    assert (games.terminations.sum(), games.observations.shape[1]) == (
        4,
        layout_of(rules, 1).features(4),
    )
    session = OnnxSession((stored / f"{rules.name}.onnx").read_bytes())
    (logits,) = session.run(["logits"], {"observation": games.observations})
    # An agent's own limits, which a recording does not hold, rule out some of its favourites.
    assert (masked_argmax(logits, games.masks) == games.actions).mean() > 0.5


def test_an_exported_model_plays_a_match(rules, stored):
    model = load_agent(stored / f"{rules.name}.onnx", rules)
    match = play_match(model, load_agent("greedy", rules), standard_suite(rules, [1, 2]), 40)
    assert (model.rows, match.fights, match.b_wins > 0.5) == (4, 40, True)
