"""Planning, stopping and resuming, with a stand-in for the run. test_cluster has a real one."""

import _thread
import json
import time
from pathlib import Path

import pytest

from beastmind.agents.workers import CHANNEL
from beastmind.cli.commands.train import train
from beastmind.errors import InputError
from beastmind.training.run_directory import write_settings
from beastmind.training.settings import Settings

MATCH = {"fights": 2, "a_wins": 0.5, "b_wins": 0.5, "standoffs": 0, "interval": [0.1, 0.9]}


class StandIn:
    def __init__(self):
        self.trained, self.interrupt, self.refuse = {}, None, None

    def __call__(self, name, settings, folder):
        self.trained[name] = settings
        if name == self.refuse:
            return {"error": "no such device."}
        write_settings(folder, settings)
        if name != self.interrupt:
            return {"done": 1.0, "steps": settings.steps, "against_greedy": MATCH}
        time.sleep(0.1)  # for the sweep to begin waiting
        _thread.interrupt_main()
        while not CHANNEL.get().stopping():
            time.sleep(0.01)
        return {"done": 0.5, "steps": settings.steps // 2}


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("beastmind.cli.commands.train.cores", lambda: 1)
    monkeypatch.setattr("beastmind.training.sweep.train_in_subprocess", stand_in := StandIn())
    return stand_in


def command(configs=(), seeds=(), out=None, resume=False, **options):
    train([*map(Path, configs)], [*seeds], options, out and Path(out), resume, None)


def test_every_config_meets_every_seed_in_a_folder_of_its_own(runs, capsys):
    Path("other").mkdir()
    Path("Wide net.yaml").write_text("width: 96\nseed: 7\nminutes: 5")
    Path("other/wide-net.yaml").write_text("width: 128")
    command(["Wide net.yaml", "other/wide-net.yaml"], [1, 2, 1], "out", steps=10)
    assert {name: (s.width, s.seed, s.minutes) for name, s in runs.trained.items()} == {
        "wide-net-seed-1": (96, 1, None),
        "wide-net-seed-2": (96, 2, None),
        "wide-net-1-seed-1": (128, 1, None),
        "wide-net-1-seed-2": (128, 2, None),
    }
    summary = json.loads(Path("out/sweep.json").read_bytes())["runs"]
    assert [run["against_greedy"] for run in summary.values()] == [MATCH] * 4
    assert capsys.readouterr().out.count("10.0% to 90.0%") == 4
    with pytest.raises(InputError, match="already in use"):
        command(seeds=[8, 9], out="out")


def test_after_ctrl_c_resume_takes_up_only_the_unfinished_runs(runs, capsys):
    runs.interrupt = "seed-2"
    command(seeds=[1, 2, 3], steps=10)
    assert [*runs.trained] == ["seed-1", "seed-2"]
    assert "stopped at 50%" in capsys.readouterr().out
    runs.trained, runs.interrupt = {}, None
    command(resume=True)
    assert [*runs.trained] == ["seed-2", "seed-3"]


def test_a_run_may_be_made_longer_but_not_different(runs):
    command(seeds=[1, 2], out="out", steps=10)
    runs.trained = {}
    command(seeds=[1, 2], out="out", steps=10, resume=True)
    command(out="out/seed-2", steps=20, resume=True)
    assert {name: one.steps for name, one in runs.trained.items()} == {"seed-2": 20}
    with pytest.raises(InputError, match='began with "system" as arcana-beast'):
        command(out="out", system="arkanthia", resume=True)


def test_a_single_run_resumes_from_the_latest_folder_with_its_new_length(monkeypatch):
    with pytest.raises(InputError, match="no run to resume in runs"):
        command(resume=True)
    for name in ("z-older", "a-newer"):
        time.sleep(0.02)
        Path("runs", name).mkdir(parents=True)
        write_settings(Path("runs", name), Settings(steps=10))
    resumed = []
    monkeypatch.setattr("beastmind.training.run.resume", lambda at, _: resumed.append(at) or 1)
    command(resume=True, steps=30)
    assert resumed == [Path("runs/a-newer")]
    assert "steps: 30" in Path("runs/a-newer/settings.yaml").read_text()


def test_a_bad_agent_is_refused_first_and_one_failure_spares_the_rest(runs):
    Path("bad.yaml").write_text("teacher: gredy")
    with pytest.raises(InputError, match='Did you mean "greedy"'):
        command(["bad.yaml"], [1, 2], "out")
    assert not Path("out").exists()
    runs.refuse = "seed-1"
    with pytest.raises(InputError, match="seed-1: no such device"):
        command(seeds=[1, 2], out="out")
    assert Path("out/seed-2/settings.yaml").exists()
