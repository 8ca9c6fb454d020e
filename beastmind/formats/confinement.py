"""Keeping a request from a browser to the folders that it may read, and away from models."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from beastmind.errors import InputError

# Set while the lines come from a GM's own terminal, where one may name an agent that is code.
AT_THE_KEYBOARD = ContextVar("at_the_keyboard", default=False)
_FOLDERS: ContextVar[tuple[Path, ...] | None] = ContextVar("folders", default=None)


@contextmanager
def confined_to(folders: Iterable[Path]) -> Iterator[None]:
    token = _FOLDERS.set(tuple(folder.resolve() for folder in folders))
    try:
        yield
    finally:
        _FOLDERS.reset(token)


def is_confined() -> bool:
    return _FOLDERS.get() is not None


def may_read(path: Path | str) -> bool:
    """Links are followed, so one that leads out of the folders does not count as inside."""
    if (folders := _FOLDERS.get()) is None:
        return True
    # Windows would contact the host in such a path just to resolve it.
    if "\0" in str(path) or str(path).replace("\\", "/").startswith("//"):
        return False
    return any(map(Path(os.path.realpath(path)).is_relative_to, folders))


def check_may_read(path: Path | str) -> None:
    """Call it before asking whether the path exists, since the answer would tell as much."""
    if not may_read(path):
        raise InputError(
            f"{str(path)[:200]} is outside the folder that `beastmind web` was started in."
            " Start it in a folder that holds all of your files."
        )
