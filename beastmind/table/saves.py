"""Save files: a header line, then one JSON line for each thing that happens.

Lines are only ever added, so a kill or a full disk can cost no more than the last.
"""

import json
import os
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock, Timeout

from beastmind.errors import InputError

SAVE_FORMAT = 1
SUFFIX = ".jsonl"


def home() -> Path:
    return Path(os.environ.get("BEASTMIND_HOME") or platformdirs.user_data_dir("beastmind"))


def _write(path: Path, mode: str, text: str) -> None:
    with path.open(mode) as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


def write_whole(path: Path, text: str) -> None:
    """The file is either as it was or complete."""
    _write(path.with_suffix(".part"), "wb", text)
    path.with_suffix(".part").replace(path)


class InUseError(InputError):
    pass


class Save:
    """An open save, which no other process can open until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._header: dict[str, Any] = {"format": SAVE_FORMAT}
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise InUseError(f"{path} is open in another beastmind.") from None

    @classmethod
    def create(cls, command: str) -> "Save":
        name = f"{command}-{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:6]}{SUFFIX}"
        (home() / "saves").mkdir(parents=True, exist_ok=True)
        save = cls(home() / "saves" / name)
        save._header["command"] = command
        return save

    def begin(self, header: dict[str, Any], first: dict[str, Any]) -> None:
        lines = (self._header | header, first)
        write_whole(self.path, "".join(json.dumps(line) + "\n" for line in lines))

    def read(self) -> list[dict[str, Any]]:
        """The header, then the rest. A last line that was cut short is dropped."""
        content = self.path.read_bytes()
        whole = content[: content.rfind(b"\n") + 1]
        lines = []
        for number, line in enumerate(whole.splitlines() or [b""], 1):
            try:
                lines.append(dict(json.loads(line)))
            except (ValueError, TypeError):
                raise InputError(
                    f"{self.path} line {number}: this is not part of a save."
                ) from None
        if lines[0].get("format") != SAVE_FORMAT:
            raise InputError(
                f"{self.path} is not in save format {SAVE_FORMAT}. Is it from a newer beastmind?"
            )
        if whole != content:
            os.truncate(self.path, len(whole))
        return lines

    def add(self, line: dict[str, Any]) -> None:
        _write(self.path, "ab", json.dumps(line) + "\n")

    def close(self, *, finished: bool = False) -> None:
        """A finished fight is kept, but no longer offered."""
        if finished and self.path.parent == home() / "saves":
            (home() / "finished").mkdir(exist_ok=True)
            self.path = self.path.replace(home() / "finished" / self.path.name)
        self._lock.release()
        if finished:
            Path(self._lock.lock_file).unlink(missing_ok=True)


def unfinished(command: str) -> Iterator[Save]:
    """The latest first, less any that is being played."""
    paths = (home() / "saves").glob(f"{command}-*{SUFFIX}")
    for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True):
        try:
            yield Save(path)
        except InUseError:
            continue
