"""One run of a sweep, in a process of its own, since torch has one random stream in each.

The process reads its settings as a line of JSON, and writes its progress likewise. Each line of
that is answered, and with no answer it saves and stops. So it never outlives its parent for long.
"""

import io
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
from typing import Any

from ruamel.yaml import YAML

from beastmind.agents.workers import CHANNEL
from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole

SETTINGS, LOG = "settings.yaml", "errors.log"
CHECKPOINT, MODEL = "checkpoint.pt", "model.onnx"
RIVAL, FIGHTS = "greedy", 2000  # what a finished run is measured by
REPORT_SECONDS = 0.5

News = dict[str, Any]  # `done` and `steps`; at the end, also `against_greedy` or `error`


def need_train_extra() -> None:
    if not all(map(find_spec, ("sb3_contrib", "tensorboard", "onnxscript", "matplotlib"))):
        raise InputError('training needs the train extra. In a clone: pip install ".[train]"')


def write_settings(folder: Path, settings: dict[str, Any]) -> None:
    text = io.BytesIO()
    YAML().dump({key: value for key, value in settings.items() if value is not None}, text)
    write_whole(folder / SETTINGS, text.getvalue())


def refuse_if_checkpoint_lost(folder: Path) -> None:
    """A run with neither file was killed before its first checkpoint, and may begin again."""
    if (folder / MODEL).exists() and not (folder / CHECKPOINT).exists():
        raise InputError(
            f"cannot resume: {folder / CHECKPOINT} is missing. To train on from {MODEL}, name it"
            " as start_from in a new run."
        )


def train_apart(
    name: str, settings: dict[str, Any], folder: Path, paused: Callable[[], None] | None = None
) -> News:
    """As a job for Workers: begin or resume the run in this folder.

    `paused` is called at each report, while the run waits for its answer and writes nothing.
    """
    need_train_extra()
    channel, latest = CHANNEL.get(), {}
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
            process.stdin.write(json.dumps(settings).encode() + b"\n")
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
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and says when
        self._out = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # libraries print
        self._reported_at = 0.0
        self._stopped_at: float | None = None

    def say(self, news: News) -> bool:
        """True if the run is to go on."""
        with suppress(OSError):
            self._out.write(json.dumps(news).encode() + b"\n")
        return sys.stdin.readline().strip() == "go"

    def _report(self, done: float, steps: int, _wins: float) -> None:
        if done < 1 and time.monotonic() - self._reported_at >= REPORT_SECONDS:
            self._reported_at = time.monotonic()
            if not self.say({"done": done, "steps": steps}):
                self._stopped_at = done
                raise KeyboardInterrupt

    def train(self) -> News:
        from beastmind.agents.matches import play_match, standard_suite
        from beastmind.agents.roster import load_agent
        from beastmind.rules.ruleset import ruleset
        from beastmind.training import run
        from beastmind.training.settings import Settings

        here, settings = Path(), Settings.model_validate_json(sys.stdin.readline())
        if (here / SETTINGS).exists():
            write_settings(here, settings.model_dump())
            steps = run.resume(here, self._report)
        else:
            steps = run.train(settings, here, self._report)
        if self._stopped_at is not None:
            return {"done": self._stopped_at, "steps": steps}
        rules = ruleset(settings.system)
        ours, rival = load_agent(MODEL, rules), load_agent(RIVAL, rules)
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
