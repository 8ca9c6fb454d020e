"""A run that meets damaged files, a full disk or awkward settings says why, and loses nothing."""

import errno
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from sb3_contrib import MaskablePPO

from beastmind.cli.commands.train import train
from beastmind.errors import InputError
from beastmind.rules.fights import streams
from beastmind.training import run
from beastmind.training.checkpoint import load_checkpoint
from beastmind.training.settings import Settings
from tests.test_released_training import RELEASED

pytestmark = pytest.mark.xdist_group("training")
TINY = {"width": 8, "envs": 32, "rollout": 4, "steps": 256, "opponents": ["greedy"]}


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "stored")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("lost", "out"),
    [("run", "run"), *(("sweep/tiny-seed-1", to) for to in ("sweep", "sweep/tiny-seed-1"))],
)
def test_without_its_checkpoint_a_run_is_not_trained_anew_over_its_model(stored, lost, out):
    (stored / lost / "checkpoint.pt").unlink()
    before = contents(stored)
    with pytest.raises(InputError, match=r"checkpoint\.pt is missing"):
        train([], [], {"steps": 4096}, stored / out, True, None)
    with pytest.raises(InputError, match=r"checkpoint\.pt is missing"):
        run.resume(stored / lost)
    assert contents(stored) == before


def test_a_new_run_does_not_replace_a_checkpoint_that_is_left_alone(stored):
    for name in ("settings.yaml", "model.onnx"):
        (stored / "run" / name).unlink()
    with pytest.raises(InputError, match="already in use"):
        run.train(Settings(**TINY), stored / "run")


def test_a_checkpoint_that_is_cut_or_garbled_anywhere_is_called_damaged(stored):
    path = stored / "run/checkpoint.pt"
    whole = path.read_bytes()
    weights = torch.load(path, weights_only=True)["network"]["row.weight"].numpy().tobytes()
    cuts = [whole[:length] for length in (1, 100, 5000, *range(0, len(whole), 20_000), -1)]
    for content in (*cuts, whole.replace(weights, weights[::-1])):
        path.write_bytes(content)
        with pytest.raises(InputError, match=r"checkpoint\.pt is damaged"):
            run.resume(stored / "run")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on the size of a file")
def test_a_write_that_fails_names_its_file_and_leaves_the_run_as_it_was(stored):
    program = """
import resource, sys
from pathlib import Path
from beastmind.training import run

def fill_the_disk(*_):
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))

for limit in (50_000, 10):
    try:
        run.resume(Path(sys.argv[1]), fill_the_disk)
    except OSError as error:
        print(error.errno, Path(error.filename).name)
    resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
"""
    before = contents(stored / "run")
    result = subprocess.run(
        [sys.executable, "-c", program, stored / "run"], capture_output=True, text=True
    )
    assert result.stdout == f"{errno.EFBIG} checkpoint.pt\n{errno.EFBIG} tensorboard\n"
    assert result.stderr == ""
    after = contents(stored / "run")
    assert before.items() <= after.items()
    assert {path.parent.name for path in after.keys() - before.keys()} == {"tensorboard"}


@pytest.mark.parametrize(
    "awkward", [{"threads": 99999999999}, {"envs": 43, "rollout": 3, "batch": 128, "imitation": 0}]
)
def test_more_threads_than_cores_and_a_last_batch_of_one_both_train(tmp_path, awkward):
    assert run.train(Settings(**TINY | awkward), tmp_path) >= 256
    assert all(part.isfinite().all() for part in load_checkpoint(tmp_path)["network"].values())
    torch.set_num_threads(1)


def test_weights_that_are_not_numbers_never_replace_a_checkpoint_or_a_model(stored, monkeypatch):

    def diverge(model):
        model.policy.network.row.bias.data[0] = torch.nan

    monkeypatch.setattr(MaskablePPO, "train", diverge)
    with pytest.raises(InputError, match="diverged"):
        run.resume(stored / "run")
    for name in ("checkpoint.pt", "model.onnx"):
        assert (stored / "run" / name).read_bytes() == (RELEASED / "run" / name).read_bytes()


def test_runs_with_neighbouring_seeds_share_no_fight(tmp_path, monkeypatch):
    dealt = []
    monkeypatch.setattr(
        "beastmind.envs.batch.streams",
        lambda seed, *rest: dealt.append(seed) or streams(seed, *rest),
    )
    for seed in (1, 2):
        run.train(Settings(**TINY, seed=seed, imitation=1), Path(tmp_path, str(seed)))
    assert len(set(dealt) - {None}) == 2 * TINY["envs"]
