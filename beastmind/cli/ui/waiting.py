"""Telling the user that something slow is under way."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING

from rich.console import Console

from beastmind.agents.workers import Threads, Workers
from beastmind.analysis.runner import SLOW_FIGHTS
from beastmind.errors import InputError
from beastmind.jit.cache import ON_COMPILE
from beastmind.jit.sources import compile_cache

if TYPE_CHECKING:
    from rich.progress import Progress

SHORTENED = f"Search is slow, so it plays {SLOW_FIGHTS} fights a row. --fights asks for more."
COMPILING = "Compiling the rules. This takes about half a minute, and is kept for next time."
CANNOT_CACHE = (
    "Compiling the rules, which takes about half a minute. {} cannot be written, so this will"
    " happen each time. Set BEASTMIND_CACHE to a folder that can."
)


def _on_a_terminal(line: str) -> None:
    if sys.stderr.isatty():
        print(line, file=sys.stderr)


def announce_compiling(say: Callable[[str], object] = _on_a_terminal) -> None:
    """Say so, once, if anything has to be compiled."""

    @cache
    def announce() -> None:
        store = compile_cache()
        say(COMPILING if store.writable else CANNOT_CACHE.format(store.folder.parent))

    ON_COMPILE.append(announce)


def progress_bar() -> "Progress":
    from rich import progress  # imported late, so that `play` starts sooner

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
    """Workers for a command. Ctrl-C ends the process at once."""
    logging.disable()  # Dask logs, with tracebacks, what it also raises
    try:
        with connect_workers(cluster, threads) as workers:
            yield workers
    except KeyboardInterrupt:
        sys.stdout.flush()
        os._exit(130)  # an ordinary exit would wait for any thread that is compiling


@contextmanager
def fighting(
    fights: int, shortened: bool, cluster: str | None
) -> Iterator[tuple[Workers, Callable[[int], None]]]:
    """A `Runner` that shows a progress bar."""
    announce_compiling()
    if shortened:
        _on_a_terminal(SHORTENED)
    with working(cluster) as workers, progress_bar() as bar:
        yield workers, partial(bar.advance, bar.add_task("Fighting", total=fights))


def connect_workers(address: str | None, threads: int | None = None) -> Workers:
    """Connect to the Dask scheduler at this address. Without an address, use local threads."""
    if address is None:
        return Threads(threads)
    try:
        from beastmind.agents.cluster import Cluster
    except ModuleNotFoundError:
        advice = 'In a clone: pip install ".[cluster]"'
        raise InputError(f"--cluster needs the cluster extra. {advice}") from None
    return Cluster(address)
