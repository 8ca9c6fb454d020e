"""`--cluster`, on a scheduler and two workers that the tests start on 127.0.0.1."""

import json
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import torch
from distributed import Client, LocalCluster

from beastmind.agents import cluster as on_dask
from beastmind.agents.matches import Pairing, play_matches, standard_suite
from beastmind.agents.roster import load_agent, shipped_model
from beastmind.agents.workers import Threads
from beastmind.cli.commands.balance import balance
from beastmind.cli.commands.evaluate import evaluate
from beastmind.cli.commands.train import train
from beastmind.cli.ui.waiting import connect_workers
from beastmind.errors import InputError
from beastmind.jit.sources import PACKAGE
from beastmind.rules.ruleset import ruleset
from beastmind.training.settings import Settings
from beastmind.training.sweep import Sweep

pytestmark = pytest.mark.xdist_group("cluster")
ARCANA = ruleset("arcana-beast")
WORKER = """
import asyncio, sys
from distributed import Worker

def keep_out(event, arguments):  # as if it had a disk of its own
    if event == "open" and "clients-own" in str(arguments[0]):
        raise FileNotFoundError(arguments[0])

async def work():
    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "dashboard": False}
    async with Worker(sys.argv[1], nthreads=1, name=sys.argv[2], **where) as worker:
        await worker.finished()

sys.addaudithook(keep_out)
asyncio.run(work())
"""


class TwoWorkers:
    def __init__(self, scheduler, client):
        self.address, self.client, self.processes = scheduler.scheduler_address, client, {}

    def fill(self):
        for name in ("one", "two"):
            if name not in self.processes:
                command = [sys.executable, "-c", WORKER, self.address, name]
                self.processes[name] = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        self.client.wait_for_workers(2, timeout=120)

    def busy(self):
        workers = self.client.scheduler_info()["workers"]
        return [workers[at]["name"] for at, tasks in self.client.processing().items() if tasks]

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()


def scheduler():
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=0, host="127.0.0.1", protocol="tcp://", scheduler_kwargs=quiet)


@pytest.fixture(scope="module")
def started():
    with scheduler() as local, Client(local, set_as_default=False) as client:
        cluster = TwoWorkers(local, client)
        try:
            yield cluster
        finally:
            for name in list(cluster.processes):
                cluster.kill(name)


@pytest.fixture
def cluster(started):
    started.fill()
    return started


@pytest.fixture
def own(tmp_path, monkeypatch, cluster):
    """A working folder that no worker can read, with a model and an encounter in it."""
    (folder := tmp_path / "clients-own").mkdir()
    shutil.copy(shipped_model("arcana-beast"), folder / "mine.onnx")
    shutil.copy(ARCANA.content / "encounters" / "ford.yaml", folder / "mine.yaml")
    monkeypatch.chdir(folder)
    return folder


def test_eval_and_balance_send_our_files_and_print_what_they_would_here(cluster, own, capsys):
    model, encounter, printed = str(own / "mine.onnx"), str(own / "mine.yaml"), []
    with pytest.raises(FileNotFoundError):
        cluster.client.submit(open, model).result()
    for address in (None, cluster.address):
        evaluate([model, "novice", "pack"], None, None, [encounter], [], 40, 3, True, address)
        balance(encounter, model, "regular", 150, 3, True, None, False, address)
        printed.append([json.loads(line) for line in capsys.readouterr().out.splitlines()])
    assert printed[0] == printed[1]
    assert (len(printed[1][0]["matches"]), printed[1][1]["fights"]) == (3, 150)


def test_a_run_trains_against_our_model_and_its_folder_comes_back(cluster, own, capsys):
    settings = {"envs": 32, "width": 8, "steps": 600, "opponents": [str(own / "mine.onnx")]}
    train([], [4], settings, own / "out", False, cluster.address)
    assert "wins v greedy" in capsys.readouterr().out
    (run,) = json.loads((own / "out/sweep.json").read_bytes())["runs"].values()
    assert (run["steps"] >= 600, run["against_greedy"]["fights"]) == (True, 2000)
    assert load_agent(own / "out/model.onnx", ARCANA).rows is None
    assert (own / "out/checkpoint.pt").exists()
    assert "inputs/1-mine.onnx" in (own / "out/settings.yaml").read_text()


def test_a_cluster_with_other_code_is_refused(cluster):
    def pretend(version):
        from beastmind.agents import cluster

        cluster.fingerprint.cache_clear()
        cluster.__file__ = version or cluster.__spec__.origin

    with connect_workers(cluster.address) as joined_before:
        cluster.client.run(pretend, str(PACKAGE / "agents" / "other" / "code.py"))
        try:
            with pytest.raises(InputError, match="runs other code"):
                connect_workers(cluster.address)
            with pytest.raises(InputError, match="runs other code"):
                list(joined_before.map(abs, [-1]))
        finally:
            cluster.client.run(pretend, None)


def test_a_worker_killed_midway_changes_no_result(cluster):
    def play(workers, progress=None):
        policies = [load_agent(name, ARCANA) for name in ("greedy", "tactical")]
        with workers:
            pairings, suite = [Pairing(0, 1, 16_000)], standard_suite(ARCANA)
            (tally,) = play_matches(policies, pairings, suite, 7, workers, progress)
        return tally.pairs.tolist(), tally.groups.tolist()

    def kill_one_at_work(_):
        if len(cluster.processes) == 2 and (busy := cluster.busy()):
            cluster.kill(busy[0])

    assert play(connect_workers(cluster.address), kill_one_at_work) == play(Threads(1))
    assert len(cluster.processes) == 1


def test_a_run_outlives_its_worker_by_its_latest_checkpoint(cluster, own):
    settings = Settings(
        envs=32, width=8, rollout=2, steps=10**9, opponents=["greedy"], checkpoint_seconds=0.5
    )
    sweep, checkpoint = Sweep.plan(own / "out", {".": settings}), own / "out/checkpoint.pt"
    at_the_kill, deadline = [], time.monotonic() + 200

    def kill_and_then_stop(stopping):
        assert time.monotonic() < deadline
        if stopping or not checkpoint.exists():
            return
        saved = torch.load(checkpoint, weights_only=True)
        if not at_the_kill and saved["seconds"] > 2:
            cluster.kill(cluster.busy()[0])
            at_the_kill.append(saved["steps"])
        elif at_the_kill and len(list(own.glob("out/tensorboard/*"))) > 1:  # one for each start
            at_the_kill.append(saved["steps"])
            raise KeyboardInterrupt

    with connect_workers(cluster.address) as workers:
        sweep.train(["."], workers, kill_and_then_stop)
    assert 0 < at_the_kill[0] < at_the_kill[1] <= sweep.runs["."].steps
    assert cluster.client.get_metadata([workers._caller]) == {}


def test_the_manuals_commands_listen_only_where_they_say():
    page = (Path(__file__).parent.parent / "docs/evaluating.md").read_text(encoding="utf-8")
    commands = re.findall(r"^dask [^#\n]*", page, re.M)
    for command in commands:  # without either, Dask would listen on every interface
        assert re.search(r"--host 10[\d.]+ .*--dashboard-address 127.0.0.1:0", command)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    local = (re.sub(r"10\.0\.0\.\d", "127.0.0.1", command) for command in commands)
    typed = [one.replace("8786", port).replace("--nworkers 8", "--nworkers 1") for one in local]
    started = [
        psutil.Popen([sys.executable, "-m", *one.split()], stderr=subprocess.DEVNULL)
        for one in typed
    ]
    family = list(started)
    try:
        with Client(f"127.0.0.1:{port}", timeout=60, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=60)
        family += started[1].children(recursive=True)
        sockets = [each for process in family for each in process.net_connections()]
        listening = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
        assert (set(listening), len(listening) >= 4) == ({"127.0.0.1"}, True)
    finally:
        for process in family:
            process.kill()
        psutil.wait_procs(started)


@pytest.mark.parametrize("listening", [False, True])
def test_an_address_with_no_scheduler_gets_one_message(monkeypatch, listening):
    monkeypatch.setattr(on_dask, "TIMEOUT", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listening:
            held.listen()
        address = f"127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(InputError, match=f"^cannot reach a Dask scheduler at {address}.$"):
            connect_workers(address)


def test_so_do_no_address_no_workers_and_no_extra(monkeypatch):
    with pytest.raises(InputError, match="needs a scheduler's address"):
        connect_workers("")
    monkeypatch.setattr(on_dask, "TIMEOUT", 1)
    with scheduler() as empty:
        with pytest.raises(InputError, match="has no workers"):
            connect_workers(empty.scheduler_address)
        monkeypatch.setitem(sys.modules, "distributed", None)
        monkeypatch.delitem(sys.modules, on_dask.__name__)
        with pytest.raises(InputError, match="needs the cluster extra"):
            connect_workers(empty.scheduler_address)
