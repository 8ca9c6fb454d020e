"""Workers run jobs in parallel: on this machine's threads or, with `cluster.py`, on Dask."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

T = TypeVar("T")
R = TypeVar("R")
POLL_SECONDS = 0.2  # seconds. On Windows, Ctrl-C cannot end a wait that has no limit

Files = dict[str, bytes]  # by their paths within a folder


class Channel(NamedTuple):
    """How a running job communicates with the caller that started it."""

    stopping: Callable[[], bool]
    send: Callable[[Any], object]  # takes a JSON value
    # On a cluster, these store files under a name, for the caller and other workers to load.
    store_files: Callable[[str, Files], object] = lambda name, files: None
    load_files: Callable[[str], Files] = lambda name: {}


CHANNEL: ContextVar[Channel] = ContextVar("channel")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _helpers(_process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so it needs a pool of its own."""
    return ThreadPoolExecutor(os.cpu_count())


def side_by_side(jobs: Iterable[Callable[[], object]]) -> None:
    """For jobs too short to start `Threads` for. This thread does the first."""
    first, *rest = jobs
    others = [_helpers(os.getpid()).submit(job) for job in rest]
    try:
        first()
    finally:
        wait(others)
    for other in others:
        other.result()


class Workers:
    """Use this in a `with` block. Leaving the block stops any job that is still running."""

    remote = False
    max_pending: int  # enough submitted tasks to keep every worker busy

    def __init__(self) -> None:
        self.on_message: Callable[[Any], object] = lambda _: None  # gets what jobs send

    def submitter(self, job: Callable[[T], R]) -> Callable[[T], Future[R]]:
        """Return a function that starts the job on one task."""
        raise NotImplementedError

    def stop(self) -> None:
        """Ask the jobs to end early."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def load_files(self, name: str) -> Files:
        """The files that a job last stored under this name."""
        return {}

    def result(self, future: Future[R]) -> R:
        return future.result()

    def map(self, job: Callable[[T], R], tasks: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Yield each task with its result, in order. `tasks` is consumed lazily."""
        submit, waiting = self.submitter(job), iter(tasks)
        started: deque[tuple[T, Future[R]]] = deque()
        running: set[Future[R]] = set()
        while True:
            while len(running) < self.max_pending and (task := next(waiting, None)) is not None:
                started.append((task, submit(task)))
                running.add(started[-1][1])
            if not started:
                return
            running = wait(running, POLL_SECONDS, FIRST_COMPLETED).not_done
            while started and started[0][1] not in running:
                task, future = started.popleft()
                yield task, self.result(future)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Threads(Workers):
    def __init__(self, count: int | None = None) -> None:
        """By default, there is one thread for each core."""
        super().__init__()
        self.max_pending = 2 * (count or cores())
        self._pool, self._stopping = ThreadPoolExecutor(count or cores()), threading.Event()

    def submitter(self, job: Callable[[T], R]) -> Callable[[T], Future[R]]:
        def run(task: T) -> R:
            CHANNEL.set(Channel(self._stopping.is_set, self.on_message))
            return job(task)

        return lambda task: self._pool.submit(run, task)

    def stop(self) -> None:
        self._stopping.set()

    def close(self) -> None:
        self.stop()
        self._pool.shutdown(wait=False, cancel_futures=True)
