"""Telling the user that something slow is under way."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from numba.core import event
from rich.console import Console

from beastmind.agents.workers import Workers, connect_workers
from beastmind.jit.compiler import compile_cache

if TYPE_CHECKING:
    from rich.progress import Progress

SLOW_FIGHTS = 100  # the default with an agent that searches, whose fights take seconds each
CUT_SHORT = f"Search is slow, so it plays {SLOW_FIGHTS} fights a row. --fights asks for more."
COMPILING = "Compiling the rules. This takes up to half a minute, and is kept for next time."
UNKEPT = (
    "Compiling the rules, which takes up to half a minute. {} cannot be written, so this will"
    " happen each time. Set BEASTMIND_CACHE to a folder that can."
)


class FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, say: Callable[[str], object]) -> None:
        self._say, self._announced = say, False

    def on_start(self, _: object) -> None:
        if not self._announced:
            self._announced = True
            cache = compile_cache()
            self._say(COMPILING if cache.writable else UNKEPT.format(cache.folder.parent))

    def on_end(self, _: object) -> None:
        pass


def _on_a_terminal(line: str) -> None:
    if sys.stderr.isatty():
        print(line, file=sys.stderr)


def announce_compiling(say: Callable[[str], object] = _on_a_terminal) -> None:
    """Numba sends this event only for what its cache lacks."""
    event.register("numba:compile", FirstCompile(say))


def progress_bar() -> "Progress":
    from rich import progress  # which `play` starts sooner without

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        speed_estimate_period=600,
        transient=True,
        disable=not sys.stderr.isatty(),
    )


@contextmanager
def working(cluster: str | None, threads: int | None = None) -> Iterator[Workers]:
    """Workers for a command, which Ctrl-C ends at once."""
    logging.disable()  # Dask logs, with tracebacks, what it also raises
    try:
        with connect_workers(cluster, threads) as workers:
            yield workers
    except KeyboardInterrupt:
        sys.stdout.flush()
        os._exit(130)  # an ordinary exit would wait for any thread that is compiling


@contextmanager
def fighting(
    fights: int, cluster: str | None = None, cut_short: bool = False
) -> Iterator[tuple[Workers, Callable[[int], None]]]:
    """Workers, and what moves a progress bar on by some fights."""
    announce_compiling()
    if cut_short:
        _on_a_terminal(CUT_SHORT)
    with working(cluster) as workers, progress_bar() as bar:
        yield workers, partial(bar.advance, bar.add_task("Fighting", total=fights))
