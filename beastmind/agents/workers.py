"""Where work runs: on this machine's threads or, with `cluster.py`, on many machines."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from typing import Any, NamedTuple, Self, TypeVar

from beastmind.errors import InputError

T = TypeVar("T")
R = TypeVar("R")
GLANCE = 0.2  # seconds. On Windows, Ctrl-C cannot end a wait that has no limit

Files = dict[str, bytes]  # by their paths within a folder


class Line(NamedTuple):
    """A running job's way back to whoever started it."""

    stopping: Callable[[], bool]
    tell: Callable[[Any], object]  # plain JSON
    # On a cluster: storing files by a name, where the caller and any other worker can get them.
    keep: Callable[[str, Files], object] = lambda name, files: None
    kept: Callable[[str], Files] = lambda name: {}


LINE: ContextVar[Line] = ContextVar("line")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Use it in a `with` block, whose end stops whatever is still running."""

    remote = False
    room: int  # how many tasks to have under way, to keep them all busy

    def __init__(self) -> None:
        self.hear: Callable[[Any], object] = lambda _: None  # gets what the jobs tell

    def submitter(self, job: Callable[[T], R]) -> Callable[[T], Future[R]]:
        """What starts the job on one task."""
        raise NotImplementedError

    def stop(self) -> None:
        """Ask the jobs to end early."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def kept(self, name: str) -> Files:
        """What a job last gave to `Line.keep` under this name."""
        return {}

    def result(self, future: Future[R]) -> R:
        return future.result()

    def map(self, job: Callable[[T], R], tasks: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Each task with its result, in order. Tasks are drawn only as there is room for them."""
        submit, waiting = self.submitter(job), iter(tasks)
        started: deque[tuple[T, Future[R]]] = deque()
        running: set[Future[R]] = set()
        while True:
            while len(running) < self.room and (task := next(waiting, None)) is not None:
                started.append((task, submit(task)))
                running.add(started[-1][1])
            if not started:
                return
            running = wait(running, GLANCE, FIRST_COMPLETED).not_done
            while started and started[0][1] not in running:
                task, future = started.popleft()
                yield task, self.result(future)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Threads(Workers):
    def __init__(self, count: int | None = None) -> None:
        """By default, one for each core."""
        super().__init__()
        self.room = 2 * (count or cores())
        self._pool, self._stopping = ThreadPoolExecutor(count or cores()), threading.Event()

    def submitter(self, job: Callable[[T], R]) -> Callable[[T], Future[R]]:
        def run(task: T) -> R:
            LINE.set(Line(self._stopping.is_set, self.hear))
            return job(task)

        return lambda task: self._pool.submit(run, task)

    def stop(self) -> None:
        self._stopping.set()

    def close(self) -> None:
        self.stop()
        self._pool.shutdown(wait=False, cancel_futures=True)


def workers_at(address: str | None, threads: int | None = None) -> Workers:
    """The Dask cluster whose scheduler has this address or, with none, threads here."""
    if address is None:
        return Threads(threads)
    try:
        from beastmind.agents.cluster import Cluster
    except ModuleNotFoundError:
        advice = 'In a clone: pip install ".[cluster]"'
        raise InputError(f"--cluster needs the cluster extra. {advice}") from None
    return Cluster(address)
