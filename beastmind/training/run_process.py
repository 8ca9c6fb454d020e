"""Trains one run of a sweep in a child process, since torch's random generator is global.

The child reads its settings as a line of JSON, and writes each progress report as another. The
parent answers every report. Without an answer the child saves and stops, so it is never orphaned.
"""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TypedDict

from pydantic import JsonValue

from beastmind.agents.workers import CHANNEL
from beastmind.errors import InputError
from beastmind.training.run_directory import LOG, MODEL, SETTINGS, write_settings
from beastmind.training.settings import Settings

YARDSTICK, FIGHTS = "greedy", 2000  # what a finished run is measured by
REPORT_SECONDS = 0.5


class RunStatus(TypedDict, total=False):
    """A run's progress report. The last one also has `against_greedy` or `error`."""

    done: float
    steps: int
    against_greedy: JsonValue
    error: str | None


def need_train_extra() -> None:
    if not all(map(find_spec, ("sb3_contrib", "tensorboard", "onnxscript", "matplotlib"))):
        raise InputError('training needs the train extra. In a clone: pip install ".[train]"')


def train_in_subprocess(
    name: str, settings: Settings, folder: Path, paused: Callable[[], None] | None = None
) -> RunStatus:
    """Begin or resume the run in this folder. Call it from a job of `Workers`.

    `paused` is called at each report, while the run waits for its answer and writes nothing.
    """
    need_train_extra()
    channel, latest = CHANNEL.get(), RunStatus()
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    with (
        (folder / LOG).open("wb") as log,
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            cwd=folder,
            env=variables,
        ) as process,
    ):
        assert process.stdin
        assert process.stdout
        with suppress(OSError):  # it may end at any moment
            process.stdin.write(settings.model_dump_json().encode() + b"\n")
        for said in process.stdout:
            latest = json.loads(said)
            channel.send([name, latest])
            if paused:
                paused()
            with suppress(OSError):
                process.stdin.write(b"stop\n" if channel.stopping() else b"go\n")
    if not (folder / LOG).stat().st_size:
        (folder / LOG).unlink()
    if process.returncode and not channel.stopping():
        latest["error"] = f"its process ended with status {process.returncode}. See any {LOG}."
    return latest


class _Child:
    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
        self._out = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # keep libraries' output off the pipe
        self._reported_at = 0.0
        self._stopped_at: float | None = None

    def say(self, status: RunStatus) -> bool:
        """Send a report to the parent. Return whether the run should continue."""
        with suppress(OSError):
            self._out.write(json.dumps(status).encode() + b"\n")
        return sys.stdin.readline().strip() == "go"

    def _report(self, done: float, steps: int, _wins: float) -> None:
        if done < 1 and time.monotonic() - self._reported_at >= REPORT_SECONDS:
            self._reported_at = time.monotonic()
            if not self.say({"done": done, "steps": steps}):
                self._stopped_at = done
                raise KeyboardInterrupt

    def train(self) -> RunStatus:
        from beastmind.agents.matches import play_match, standard_suite
        from beastmind.agents.roster import load_agent
        from beastmind.rules.ruleset import ruleset
        from beastmind.training import run

        here, settings = Path(), Settings.model_validate_json(sys.stdin.readline())
        if (here / SETTINGS).exists():
            write_settings(here, settings)
            steps = run.resume(here, self._report)
        else:
            steps = run.train(settings, here, self._report)
        if self._stopped_at is not None:
            return {"done": self._stopped_at, "steps": steps}
        rules = ruleset(settings.system)
        ours, rival = load_agent(MODEL, rules), load_agent(YARDSTICK, rules)
        match = play_match(ours, rival, standard_suite(rules), FIGHTS)
        return {"done": 1.0, "steps": steps, "against_greedy": asdict(match)}


if __name__ == "__main__":
    child = _Child()
    try:
        child.say(child.train())
    except InputError as error:
        child.say({"error": str(error)})
    except OSError as error:  # such as a full disk
        child.say({"error": f"{error.filename}: {error.strerror}."})
