import json

import numpy as np
import onnx
import pytest
import torch

from beastmind.agents.matches import play_match, standard_suite
from beastmind.agents.network import Network
from beastmind.agents.roster import MODELS, load_agent
from beastmind.errors import InputError
from beastmind.rules.files import Document
from beastmind.rules.ruleset import ruleset
from beastmind.training.run import network_of, train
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
        learning_rate=0.006, threads=1, checkpoint_every=50_000,
    )  # fmt: skip
    return train(settings, folder), folder


@TRAINED
def test_a_seeded_run_learns(trained):
    rival, suite = load_agent("aggressive", ARCANA), standard_suite(ARCANA)
    learned = play_match(load_agent(trained[1] / "model.onnx", ARCANA), rival, suite, 1000)
    untaught = play_match(load_agent("random", ARCANA), rival, suite, 1000)
    assert learned.interval[0] > untaught.interval[1] + 0.2


@pytest.mark.parametrize(("count", "size"), [(1, 1), (7, 3), (3, 12)])
@TRAINED
def test_onnx_matches_torch_at_any_batch_and_team_size(trained, count, size):
    fights, _ = fresh_fights(ARCANA, count, 0, (size, size))
    with torch.no_grad():
        expected = network_of(trained[0])(torch.as_tensor(fights.observe()))[0]
    exported = Network(trained[1] / "model.onnx", ARCANA).logits(fights)
    np.testing.assert_allclose(exported, expected, atol=1e-4, rtol=1e-4)


@TRAINED
def test_the_run_folder_holds_settings_curves_and_safe_checkpoints(trained):
    model, folder = trained
    assert Document.read(folder / "settings.yaml").validate(Settings).width == 32
    assert list(folder.glob("tensorboard/events.*"))
    weights = torch.load(next(folder.glob("checkpoints/*.pt")), weights_only=True)
    assert weights.keys() == network_of(model).state_dict().keys()
    assert b".py" not in (folder / "model.onnx").read_bytes()


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("beastmind.system", "chess", "it plays chess, not arcana-beast"),
        ("beastmind.layout", "99", "it reads layout 99"),
        ("beastmind.format", "99", "from a newer beastmind"),
        ("beastmind.format", "", "not exported by beastmind"),
    ],
)
def test_a_model_that_does_not_fit_is_refused_with_the_reason(tmp_path, key, value, reason):
    model = onnx.load(MODELS / "arcana-beast.onnx")
    next(entry for entry in model.metadata_props if entry.key == key).value = value
    onnx.save(model, tmp_path / "other.onnx")
    with pytest.raises(InputError, match=reason):
        load_agent(tmp_path / "other.onnx", ARCANA)


def test_each_shipped_model_comes_with_the_settings_that_made_it(rules):
    assert Document.read(MODELS / f"{rules.name}.yaml").validate(Settings).system == rules.name
    assert b".py" not in (MODELS / f"{rules.name}.onnx").read_bytes()


def test_the_command_leaves_a_model_that_eval_plays_and_never_overwrites_it(rules, tmp_path):
    (tmp_path / "small.yaml").write_text("envs: 64\nwidth: 16\nbatch: 256\nthreads: 1\n")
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
