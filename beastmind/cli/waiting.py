"""Telling the user that something slow is under way."""

import sys
from collections.abc import Callable

from numba.core import event
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from beastmind.policies.scripts import Policy
from beastmind.rules.ruleset import Encounter
from beastmind.table.game import Table

TRIAL_STEPS = 16
COMPILING = "Compiling the rules. This happens once, and takes about half a minute."


class FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, say: Callable[[str], object]) -> None:
        self._say, self._announced = say, False

    def on_start(self, _: object) -> None:
        if not self._announced:
            self._announced = True
            self._say(COMPILING)

    def on_end(self, _: object) -> None:
        pass

    def finish(self, encounter: Encounter, agent: Policy) -> None:
        """If compiling has begun, do the rest now, so that the fight itself never stalls."""
        if self._announced:
            trial = Table.begin(encounter, 0, {})
            for _ in range(TRIAL_STEPS):
                if trial.choices():
                    trial.act(trial.suggest(agent).id)


def _on_a_terminal(line: str) -> None:
    if sys.stderr.isatty():
        print(line, file=sys.stderr)


def announce_compiling(say: Callable[[str], object] = _on_a_terminal) -> FirstCompile:
    """Numba sends this event only for what its cache lacks."""
    listener = FirstCompile(say)
    event.register("numba:compile", listener)
    return listener


def progress_bar() -> Progress:
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    return Progress(
        *columns,
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
