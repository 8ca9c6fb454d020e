"""The saves that `serve` writes and opens. They are `gm`'s, and all are in the data folder."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from beastmind.errors import InputError
from beastmind.formats.saves import InUseError
from beastmind.table.saved_games import GM, SERVE, FightSave, saves_by_time


def failure_of(error: OSError) -> str:
    return f"{error.filename or 'the data folder'}: {error.strerror}."


class ServedSave(FightSave):
    """If a write fails, the fight goes on unsaved, and the file keeps the steps before it."""

    failure: str | None = None

    def begin(self, header: object, *lines: object) -> None:
        self._attempt(partial(super().begin, header, *lines))

    def add(self, line: object) -> None:
        self._attempt(partial(super().add, line))

    def _attempt(self, write: Callable[[], None]) -> None:
        if self.failure is None:
            try:
                write()
            except OSError as error:
                self.failure = failure_of(error)

    def close(self, *, finished: bool = False) -> None:
        try:
            super().close(finished=finished and self.failure is None)
        except OSError:  # it could not be moved, and is as good where it is
            super().close()


def new_save() -> FightSave:
    """Its name tells it from a GM's own fights, and its header lets `gm` open it."""
    save = ServedSave.create(SERVE)
    save.command = GM
    return save


def listed_saves(folder: str = "saves") -> list[Path]:
    """`serve`'s own and then `gm`'s, each with the latest first."""
    each = (saves_by_time(command, folder) for command in (SERVE, GM))
    return [path for times in each for path in sorted(times, key=times.__getitem__, reverse=True)]


def find_save(name: str) -> Path:
    """A request only ever picks from the listing, so it cannot name a file anywhere else."""
    for path in (*listed_saves(), *listed_saves("finished")):
        if name in (path.stem, path.name, str(path)):
            return path
    raise InputError(f'there is no save "{name[:200]}" in the data folder. "saves" lists them.')


def latest_free(own: Path | None) -> Path:
    """The first unfinished save that no other process has open."""
    for path in listed_saves():
        with suppress(InUseError):
            if path != own:
                FightSave(path).close()
            return path
    raise InputError("there is no unfinished fight to resume.")
