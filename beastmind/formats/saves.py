"""Save files: a header line, then one JSON line for each thing that happens.

Lines are only ever added, so a kill or a full disk can cost no more than the last. Each has
a checksum of itself and those before it, so a line that is changed, moved or missing is noticed.
"""

import json
import os
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock, Timeout

from beastmind.errors import InputError
from beastmind.formats.atomic import write_to_disk, write_whole
from beastmind.formats.parsing import MAX_BYTES, decode, read_bytes

SAVE_FORMAT = 2  # it only adds fields to format 1, and one that is missing reads as nothing
SUFFIX = ".jsonl"
MAX_SAVE_BYTES = 100_000_000
SEAL = "crc"
DAMAGED = "is damaged, or has been edited"


def home() -> Path:
    return Path(os.environ.get("BEASTMIND_HOME") or platformdirs.user_data_dir("beastmind"))


def _checksum(data: dict[str, Any], earlier: int) -> int:
    """Of the values alone, however they are laid out."""
    return zlib.crc32(json.dumps(data, sort_keys=True).encode(), earlier)


def _sealed(data: dict[str, Any], earlier: int = 0) -> dict[str, Any]:
    data = dict(json.loads(json.dumps(data)))  # as it will be read
    return data | {SEAL: _checksum(data, earlier)}


def _object_in(text: str) -> dict[str, Any] | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def _check_format(path: Path, data: dict[str, Any] | None, version: int) -> None:
    if data and type(data.get("format")) is int and not 1 <= data["format"] <= version:
        raise InputError(f"{path} is in format {data['format']}. Is it from a newer beastmind?")


def write_sealed(path: Path, data: dict[str, Any]) -> None:
    """One JSON object, which holds its `format`."""
    write_whole(path, f"{json.dumps(_sealed(data), indent=1)}\n".encode())


def read_sealed(path: Path, version: int) -> dict[str, Any]:
    """In that version of its format, or an earlier one."""
    data = _object_in(decode(read_bytes(path, MAX_SAVE_BYTES), path))
    _check_format(path, data, version)
    if data is None or data.pop(SEAL, None) != _checksum(data, 0):
        raise InputError(f"{path} {DAMAGED}.")
    return data


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """For putting stored values to use. A checksum does not show that this version wrote them."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path} {DAMAGED}: {error}") from None
    except (LookupError, TypeError, ValueError, OverflowError, AttributeError) as error:
        raise InputError(f"{path} {DAMAGED}: {error!r:.200}.") from None


class InUseError(InputError):
    pass


class Save:
    """An open save, which no other process can open until it is closed.

    One that is `read_only` takes no lock, so it can be in play elsewhere or in a read-only folder.
    """

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path, self.read_only, self._changed = path, read_only, False
        self._header: dict[str, Any] = {"format": SAVE_FORMAT}
        self._checksum, self._ends_cleanly = 0, False
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False)
        try:
            if not read_only:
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
        self._write_all([header | self._header, first])

    def _write_all(self, lines: list[dict[str, Any]]) -> None:
        sealed: list[dict[str, Any]] = []
        for line in lines:
            sealed.append(_sealed(line, sealed[-1][SEAL] if sealed else 0))
        write_whole(self.path, "".join(json.dumps(line) + "\n" for line in sealed).encode())
        self._checksum, self._ends_cleanly = sealed[-1][SEAL], True

    def read(self) -> list[dict[str, Any]]:
        """The header, then the rest, less a last line that was cut short. It changes nothing."""
        content = read_bytes(self.path, MAX_SAVE_BYTES)
        texts, lines, checksum = decode(content, self.path).split("\n"), list[Any](), 0
        for number, text in enumerate(texts, 1):
            line = _object_in(text) if text.strip() else None
            if line is None and (number == len(texts) or not text.strip()):
                continue
            if not lines:
                _check_format(self.path, line, SAVE_FORMAT)
            if line is None or line.pop(SEAL, None) != (checksum := _checksum(line, checksum)):
                advice = " A copy without that line and those after it can be resumed."
                raise InputError(f"{self.path} line {number} {DAMAGED}.{advice * (len(lines) > 1)}")
            lines.append(line)
        if len(lines) < 2:
            raise InputError(f"{self.path} {DAMAGED}: its first two lines are not whole.")
        is_current = lines[0].get("format") == SAVE_FORMAT
        self._checksum, self._ends_cleanly = checksum, is_current and content.endswith(b"}\n")
        return lines

    def add(self, line: dict[str, Any]) -> None:
        assert not self.read_only
        self._changed = True
        if not self._ends_cleanly:  # it was cut short, saved again by an editor, or is older
            header, *lines = self.read()
            self._write_all([header | self._header, *lines])
        line, self._ends_cleanly = _sealed(line, self._checksum), False
        write_to_disk(self.path, "ab", f"{json.dumps(line)}\n".encode())
        self._checksum, self._ends_cleanly = line[SEAL], True

    def close(self, *, finished: bool = False) -> None:
        """A finished fight is kept, but no longer offered, until it is played on from."""
        if self.read_only:
            return
        folders = home() / "saves", home() / "finished"
        if self.path.parent.resolve() == folders[not finished].resolve() and (
            finished or self._changed
        ):
            folders[finished].mkdir(exist_ok=True)
            self.path = self.path.replace(folders[finished] / self.path.name)
        self._lock.release()
        if finished:
            with suppress(OSError):  # Windows cannot remove it while another process is trying it
                Path(self._lock.lock_file).unlink()


def _is_for(path: Path, system: str) -> bool:
    """By its header alone. One that this cannot tell is left to `Save.read`."""
    with path.open("rb") as file:
        header = _object_in(file.readline(MAX_BYTES).decode(errors="replace")) or {}
    return bool(header.get("system", system) == system)


def unfinished(command: str, system: str | None = None) -> Iterator[Save]:
    """The latest first, less any that is being played."""
    paths = (home() / "saves").glob(f"{command}-*{SUFFIX}")
    for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True):
        if system is None or _is_for(path, system):
            with suppress(InUseError):
                yield Save(path)
