"""Several training runs, here or on a cluster: a folder for each, and `sweep.json` over them."""

import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from beastmind.agents.roster import lasting_name, load_agent
from beastmind.agents.runtime import read_model
from beastmind.agents.workers import CHANNEL, POLL_SECONDS, Files, Workers
from beastmind.errors import InputError, fold
from beastmind.formats.atomic import write_whole
from beastmind.rules.ruleset import ruleset
from beastmind.training.actor_process import CHECKPOINT, LOG, SETTINGS, News, train_apart
from beastmind.training.settings import PAST, SELF, Settings

SUMMARY, SWEEP_FORMAT = "sweep.json", 1
ONLY_RUN = "."  # the name of a run that has the sweep's folder to itself
MOST_RUNS = 1000
KEPT = {"kept": True}  # news that a worker has a new checkpoint for us


class Run(BaseModel):
    settings: Settings
    done: float = 0
    steps: int = 0
    against_greedy: dict[str, Any] | None = None  # a Match, once the run is done
    error: str | None = None


class Summary(BaseModel):
    format: Annotated[int, Field(le=SWEEP_FORMAT)] = SWEEP_FORMAT
    runs: dict[Annotated[str, Field(pattern=r"^(\.|\w[\w.-]*)$")], Run]


class Task(NamedTuple):
    name: str
    settings: dict[str, Any]
    folder: str | Files  # its path or, for a worker with a disk of its own, its contents


def _pack(folder: Path) -> Files:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != SUMMARY)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _unpack(files: Files, folder: Path) -> None:
    for name, content in files.items():
        write_whole(folder / name, content)


class _CheckpointSender:
    """Gets each checkpoint off a worker's disk, which is lost with the worker."""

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
            channel.send([self._name, KEPT])


def _train(task: Task) -> tuple[News, Files]:
    if CHANNEL.get().stopping():
        return {}, {}
    if isinstance(task.folder, str):
        return train_apart(task.name, task.settings, Path(task.folder)), {}
    with tempfile.TemporaryDirectory(prefix="beastmind-") as scratch:
        # Dask gives a dead worker's task to another as it was first sent.
        _unpack(CHANNEL.get().load_files(task.name) or task.folder, folder := Path(scratch))
        sender = _CheckpointSender(task.name, folder)
        return train_apart(task.name, task.settings, folder, sender.send_if_new), _pack(folder)


def _agents(settings: Settings) -> list[str]:
    named = dict.fromkeys([settings.teacher, *settings.opponents, settings.start_from])
    return [name for name in named if name and fold(name) not in (SELF, PAST)]


def _copies(settings: Settings) -> dict[str, str]:
    """Where in its own folder a run keeps each model file that its settings name."""
    models = [name for name in _agents(settings) if Path(name).suffix.lower() == ".onnx"]
    return {name: f"inputs/{at}-{Path(name).name}" for at, name in enumerate(models, 1)}


def _portable(settings: Settings) -> dict[str, Any]:
    """Settings that train the same model on any worker, from within the run's folder."""
    copies = _copies(settings)
    return settings.model_dump() | {
        "teacher": copies.get(settings.teacher, settings.teacher),
        "opponents": [copies.get(name, name) for name in settings.opponents],
        "start_from": settings.start_from and copies.get(settings.start_from, settings.start_from),
    }


class Sweep:
    def __init__(self, folder: Path, summary: Summary) -> None:
        self.folder, self.summary, self.runs = folder, summary, summary.runs

    @classmethod
    def plan(cls, folder: Path, runs: dict[str, Settings]) -> "Sweep":
        """Give each run a folder. A bad agent is refused first."""
        if len(runs) > MOST_RUNS:
            raise InputError(f"a sweep has at most {MOST_RUNS:,} runs, not {len(runs):,}.")
        for system, agent in {(one.system, name) for one in runs.values() for name in _agents(one)}:
            load_agent(lasting_name(agent), ruleset(system))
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

    def _note(self, name: str, news: News) -> None:
        self.runs[name] = self.runs[name].model_copy(update=news)

    def train(
        self, names: Iterable[str], workers: Workers, report: Callable[[bool], object]
    ) -> None:
        """Take each of these runs to its end or, after Ctrl-C, to a checkpoint.

        `report` is called as `runs` changes, and told whether they are stopping.
        """
        messages: list[tuple[str, News]] = []
        workers.on_message, submit = messages.append, workers.submitter(_train)
        running: dict[Future[tuple[News, Files]], str] = {}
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
                    name, news = messages.pop(0)
                    if name in running.values() and news.keys() == {"done", "steps"}:
                        self._note(name, news)
                    elif name in running.values() and news == KEPT:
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

    def _finish(self, name: str, workers: Workers, future: Future[tuple[News, Files]]) -> None:
        try:
            news, files = workers.result(future)
        except InputError as error:  # the others may yet come back
            news, files = {"error": str(error)}, {}
        _unpack(files, self.folder / name)
        self._note(name, news)
        self.save()
