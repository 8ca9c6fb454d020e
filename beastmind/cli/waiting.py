"""Telling the user that something slow is under way."""

import sys
from collections.abc import Callable

from numba.core import event
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

COMPILING = "Compiling the rules. This happens once, and takes about half a minute."


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, say: Callable[[str], object]) -> None:
        self._say: Callable[[str], object] | None = say

    def on_start(self, _: object) -> None:
        if self._say:
            self._say(COMPILING)
            self._say = None

    def on_end(self, _: object) -> None:
        pass


def _on_a_terminal(line: str) -> None:
    if sys.stderr.isatty():
        print(line, file=sys.stderr)


def announce_compiling(say: Callable[[str], object] = _on_a_terminal) -> None:
    """Numba sends this event only for what its cache lacks."""
    event.register("numba:compile", _FirstCompile(say))


def progress_bar() -> Progress:
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    return Progress(
        *columns,
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
