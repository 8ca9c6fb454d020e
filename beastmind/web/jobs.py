"""Long work on a thread of its own, with progress that a page can show and a way to cancel."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Generic, TypeVar

from beastmind.agents.chunks import Progress
from beastmind.agents.workers import Threads, Workers
from beastmind.errors import InputError, printable
from beastmind.jit.cache import ON_COMPILE
from beastmind.table.served_saves import failure_of

T = TypeVar("T")
REPORT_SECONDS = 0.3  # between two reports of progress, and before the first
USUAL_FUNCTIONS = 420  # that a game compiles
STOPPED = "Stopped."
_CURRENT: ContextVar["Job[object] | None"] = ContextVar("job", default=None)


def _note_compiling() -> None:
    if job := _CURRENT.get():
        job.compiled += 1
        job.report()


ON_COMPILE.append(_note_compiling)


class Job(Generic[T]):
    """It starts at once. `work` may set `result` early, to a rough one."""

    def __init__(
        self, title: str, work: Callable[["Job[T]"], T], on_change: Callable[[], object]
    ) -> None:
        self.title = title
        self.result: T | None = None
        self.error = ""
        self.compiled = 0
        self._done = 0.0
        self._on_change = on_change
        self._reported = time.monotonic()
        self._cancelled, self._ended = threading.Event(), threading.Event()
        threading.Thread(target=copy_context().run, args=(self._run, work), daemon=True).start()

    def _run(self, work: Callable[["Job[T]"], T]) -> None:
        _CURRENT.set(self)  # type: ignore[arg-type]
        try:
            self.result = work(self)
        except CancelledError:
            self.error = STOPPED
        except InputError as error:
            self.error = str(error)
        except OSError as error:
            self.error = printable(failure_of(error))
        except Exception:
            logging.exception("%s failed", self.title)
            self.error = "That failed, by a fault in beastmind. The terminal has the details."
        self._ended.set()
        self._on_change()

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set()

    @property
    def is_compiling(self) -> bool:
        return bool(self.compiled and not self._done)

    @property
    def share(self) -> float | None:
        """Of the work that is done, if that is known."""
        return min(0.97, self._done or self.compiled / USUAL_FUNCTIONS) or None

    def wait(self, seconds: float | None = None) -> bool:
        return self._ended.wait(seconds)

    def cancel(self) -> None:
        self._cancelled.set()

    def report(self, *, at_once: bool = False) -> None:
        """The work calls it often, and ends here if it has been cancelled."""
        if self._cancelled.is_set():
            raise CancelledError
        if at_once or time.monotonic() - self._reported > REPORT_SECONDS:
            self._reported = time.monotonic()
            self._on_change()

    def advance(self, share: float) -> None:
        self._done += share
        self.report()

    @contextmanager
    def runner(
        self, fights: int, _: bool, share: float = 1.0
    ) -> Iterator[tuple[Workers, Progress]]:
        """A `Runner` whose fights are that share of the job."""
        with Threads() as workers:
            yield workers, partial(self._count, share / fights)

    def _count(self, each: float, fights: int) -> None:
        self.advance(each * fights)
