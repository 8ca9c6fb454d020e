"""Several training runs, here or on a cluster: a folder for each, and `sweep.json` over them."""

import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from beastmind.agents.matches import Match
from beastmind.agents.own_code import code_named
from beastmind.agents.roster import canonical_name, load_agent
from beastmind.agents.runtime import read_model
from beastmind.agents.workers import CHANNEL, POLL_SECONDS, Files, Workers
from beastmind.envs.sources import FightSource
from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole
from beastmind.formats.matching import fold
from beastmind.rules.ruleset import ruleset
from beastmind.training.run_directory import CHECKPOINT, LOG, SETTINGS
from beastmind.training.run_process import RunStatus, train_in_subprocess
from beastmind.training.settings import PAST, SELF, Settings

SUMMARY, SWEEP_FORMAT = "sweep.json", 1
ONLY_RUN = "."  # the name of a run that has the sweep's folder to itself
MAX_RUNS = 1000
CHECKPOINT_STORED = {"kept": True}  # the message that a worker has stored a new checkpoint


class Run(BaseModel):
    settings: Settings
    done: float = 0
    steps: int = 0
    against_greedy: Match | None = None  # once the run is done
    error: str | None = None


class Summary(BaseModel):
    format: Annotated[int, Field(le=SWEEP_FORMAT)] = SWEEP_FORMAT
    runs: dict[Annotated[str, Field(pattern=r"^(\.|\w[\w.-]*)$")], Run]


class Task(NamedTuple):
    name: str
    settings: Settings
    folder: str | Files  # its path or, for a worker with a disk of its own, its contents


def _pack(folder: Path) -> Files:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != SUMMARY)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _unpack(files: Files, folder: Path) -> None:
    for name, content in files.items():
        write_whole(folder / name, content)


class _CheckpointSender:
    """Sends each checkpoint to the scheduler, since a worker's disk is lost with the worker."""

    def __init__(self, name: str, folder: Path) -> None:
        self._name, self._folder = name, folder
        self._sent = self._written()

    def _written(self) -> int | None:
        path = self._folder / CHECKPOINT
        return path.stat().st_mtime_ns if path.exists() else None

    def send_if_new(self) -> None:
        if (written := self._written()) != self._sent:
            self._sent, channel, files = written, CHANNEL.get(), _pack(self._folder)
            files.pop(LOG, None)
            channel.store_files(self._name, files)
            channel.send([self._name, CHECKPOINT_STORED])


def _train(task: Task) -> tuple[RunStatus, Files]:
    if CHANNEL.get().stopping():
        return {}, {}
    if isinstance(task.folder, str):
        return train_in_subprocess(task.name, task.settings, Path(task.folder)), {}
    with tempfile.TemporaryDirectory(prefix="beastmind-") as scratch:
        # Dask gives a dead worker's task to another as it was first sent.
        _unpack(CHANNEL.get().load_files(task.name) or task.folder, folder := Path(scratch))
        sender = _CheckpointSender(task.name, folder)
        status = train_in_subprocess(task.name, task.settings, folder, sender.send_if_new)
        return status, _pack(folder)


def _agents(settings: Settings) -> list[str]:
    named = dict.fromkeys([settings.teacher, *settings.opponents, settings.start_from])
    return [name for name in named if name and fold(name) not in (SELF, PAST)]


def _copies(settings: Settings) -> dict[str, str]:
    """The path in a run's folder of its copy of each model that its settings name."""
    models = [name for name in _agents(settings) if Path(name).suffix.lower() == ".onnx"]
    return {name: f"inputs/{at}-{Path(name).name}" for at, name in enumerate(models, 1)}


def _from_anywhere(encounter: str | dict[str, Any]) -> str | dict[str, Any]:
    is_a_file = isinstance(encounter, str) and Path(encounter).exists()
    return str(Path(str(encounter)).absolute()) if is_a_file else encounter


def _portable(settings: Settings) -> Settings:
    """Settings that train the same model on any worker, from within the run's folder."""
    copies = {name: code for name in _agents(settings) if (code := code_named(name))}
    copies |= _copies(settings)
    changes = {
        "encounter": settings.encounter and [_from_anywhere(one) for one in settings.encounter],
        "teacher": copies.get(settings.teacher, settings.teacher),
        "opponents": [copies.get(name, name) for name in settings.opponents],
        "start_from": settings.start_from and copies.get(settings.start_from, settings.start_from),
    }
    return settings.model_copy(update=changes)


class Sweep:
    def __init__(self, folder: Path, summary: Summary) -> None:
        self.folder, self.summary, self.runs = folder, summary, summary.runs

    @classmethod
    def plan(cls, folder: Path, runs: dict[str, Settings]) -> "Sweep":
        """Give each run a folder. A bad agent or encounter is refused first."""
        if len(runs) > MAX_RUNS:
            raise InputError(f"a sweep has at most {MAX_RUNS:,} runs, not {len(runs):,}.")
        for system, agent in {(one.system, name) for one in runs.values() for name in _agents(one)}:
            load_agent(canonical_name(agent), ruleset(system))
        for settings in runs.values():
            FightSource(settings.system, **settings.fights)
        for name, settings in runs.items():
            (folder / name).mkdir(parents=True, exist_ok=True)
            for source, copy in _copies(settings).items():
                write_whole(folder / name / copy, read_model(Path(source)))
        sweep = cls(folder, Summary(runs={name: Run(settings=one) for name, one in runs.items()}))
        sweep.save()
        return sweep

    @classmethod
    def open(cls, folder: Path) -> "Sweep":
        try:
            return cls(folder, Summary.model_validate_json((folder / SUMMARY).read_bytes()))
        except ValidationError:
            raise InputError(
                f"{folder / SUMMARY} is damaged, or is from a newer beastmind."
            ) from None

    @property
    def begun(self) -> bool:
        return any((self.folder / name / SETTINGS).exists() for name in self.runs)

    def save(self) -> None:
        write_whole(self.folder / SUMMARY, self.summary.model_dump_json(indent=2).encode())

    def _note(self, name: str, status: RunStatus) -> None:
        self.runs[name] = Run.model_validate(dict(self.runs[name]) | status)

    def train(
        self, names: Iterable[str], workers: Workers, report: Callable[[bool], object]
    ) -> None:
        """Take each of these runs to its end or, after Ctrl-C, to a checkpoint.

        `report` is called as `runs` changes, and told whether they are stopping.
        """
        messages: list[tuple[str, RunStatus]] = []
        workers.on_message, submit = messages.append, workers.submitter(_train)
        running: dict[Future[tuple[RunStatus, Files]], str] = {}
        for name in names:
            if not self.runs[name].against_greedy:
                self._note(name, {"error": None})
                folder = self.folder / name
                folder.mkdir(exist_ok=True)
                place = _pack(folder) if workers.remote else str(folder.absolute())
                running[submit(Task(name, _portable(self.runs[name].settings), place))] = name

        def gather(stopping: bool) -> None:
            while running:
                finished = wait(running, POLL_SECONDS, FIRST_COMPLETED).done
                while messages:
                    name, status = messages.pop(0)
                    if name in running.values() and status.keys() == {"done", "steps"}:
                        self._note(name, status)
                    elif name in running.values() and status == CHECKPOINT_STORED:
                        _unpack(workers.load_files(name), self.folder / name)
                        self.save()
                for future in finished:
                    self._finish(running[future], workers, future)
                    del running[future]
                report(stopping)

        try:
            gather(stopping=False)
        except KeyboardInterrupt:
            workers.stop()
            gather(stopping=True)

    def _finish(self, name: str, workers: Workers, future: Future[tuple[RunStatus, Files]]) -> None:
        try:
            status, files = workers.result(future)
        except InputError as error:  # the other runs may still succeed
            status, files = {"error": str(error)}, {}
        _unpack(files, self.folder / name)
        self._note(name, status)
        self.save()
