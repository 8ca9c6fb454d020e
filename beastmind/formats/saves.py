"""Save files: a header line, then one JSON line for each thing that happens.

Lines are only appended, so a kill or a full disk can cost no more than the last line. Each line
has a checksum of itself and all before it, so a changed, moved or missing line is noticed.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from beastmind.errors import InputError
from beastmind.formats.atomic import write_to_disk, write_whole
from beastmind.formats.folders import home as home
from beastmind.formats.parsing import MAX_BYTES, decode, read_bytes

SAVE_FORMAT = 2  # it only adds fields to format 1, and a missing field has its default
SUFFIX = ".jsonl"
MAX_SAVE_BYTES = 100_000_000
CHECKSUM = "crc"
DAMAGED = "is damaged, or has been edited"


def _checksum(data: object, earlier: int) -> int:
    """It covers only the values, so an editor may change the layout."""
    return zlib.crc32(json.dumps(data, sort_keys=True).encode(), earlier)


def _with_checksum(data: object, earlier: int = 0, indent: int | None = None) -> tuple[bytes, int]:
    """A JSON object as a line that ends with its checksum, and that checksum."""
    as_read = json.loads(json.dumps(data))
    checksum = _checksum(as_read, earlier)
    return f"{json.dumps(as_read | {CHECKSUM: checksum}, indent=indent)}\n".encode(), checksum


def _parse_object(text: str) -> dict[str, Any]:
    """Empty if the text is not a JSON object."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def _check_format(path: Path, found: object, newest: int) -> None:
    if type(found) is int and not 1 <= found <= newest:
        raise InputError(f"{path} is in format {found}. Is it from a newer beastmind?")


def write_sealed(path: Path, data: object) -> None:
    """Write one JSON object, which holds its `format`, with a checksum."""
    write_whole(path, _with_checksum(data, indent=1)[0])


def read_sealed(path: Path, version: int) -> dict[str, Any]:
    """Read what `write_sealed` wrote, in that version of its format or an earlier one."""
    data = _parse_object(decode(read_bytes(path, MAX_SAVE_BYTES), path))
    _check_format(path, data.get("format"), version)
    if data.pop(CHECKSUM, None) != _checksum(data, 0):
        raise InputError(f"{path} {DAMAGED}.")
    return data


def peek_header(path: Path) -> dict[str, Any]:
    """A save's header, unchecked. It is empty if it cannot be read as plain UTF-8."""
    with path.open("rb") as file:
        return _parse_object(file.readline(MAX_BYTES).decode(errors="replace"))


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Report errors in using stored values as damage to the file.

    A good checksum does not show that this version of beastmind wrote the values.
    """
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

    A `read_only` save takes no lock, so it can be in play elsewhere or in a read-only folder.
    """

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self.read_only = read_only
        self.lock_path = path.with_suffix(".lock")
        self.changed = False
        self.length = 0  # in lines, without the header
        self._checksum = 0
        self._can_append = False
        # A server opens a save on one thread and closes it on another.
        self._lock = FileLock(self.lock_path, blocking=False, thread_local=False)
        try:
            if not read_only:
                self._lock.acquire()
        except Timeout:
            raise InUseError(f"{path} is open in another beastmind.") from None

    def begin(self, header: object, *lines: object) -> None:
        """Write the whole file. The header and each line must be JSON objects."""
        assert isinstance(header, dict)
        content, checksum = [], 0
        for line in (header | {"format": SAVE_FORMAT}, *lines):
            text, checksum = _with_checksum(line, checksum)
            content.append(text)
        write_whole(self.path, b"".join(content))
        self._checksum, self.length, self._can_append = checksum, len(lines), True

    def read(self) -> Sequence[dict[str, Any]]:
        """The header and every line, except a last line that was cut short."""
        content = read_bytes(self.path, MAX_SAVE_BYTES)
        texts = decode(content, self.path).split("\n")
        lines, checksum = list[Any](), 0
        for number, text in enumerate(texts, 1):
            line = _parse_object(text)
            if not line and (number == len(texts) or not text.strip()):
                continue
            if not lines:
                _check_format(self.path, line.get("format"), SAVE_FORMAT)
            if line.pop(CHECKSUM, None) != (checksum := _checksum(line, checksum)):
                advice = " A copy without that line and those after it can be resumed."
                raise InputError(f"{self.path} line {number} {DAMAGED}.{advice * (len(lines) > 1)}")
            lines.append(line)
        if len(lines) < 2:
            raise InputError(f"{self.path} {DAMAGED}: its first two lines are not whole.")
        self._checksum, self.length = checksum, len(lines) - 1
        self._can_append = lines[0].get("format") == SAVE_FORMAT and content.endswith(b"}\n")
        return lines

    def add(self, line: object) -> None:
        assert not self.read_only
        self.changed = True
        if not self._can_append:  # it was cut short, saved by an editor, or is in an old format
            self.begin(*self.read())
        text, checksum = _with_checksum(line, self._checksum)
        self._can_append = False  # in case the write fails half-way
        write_to_disk(self.path, "ab", text)
        self._checksum, self._can_append = checksum, True
        self.length += 1

    def close(self) -> None:
        self._lock.release()
