"""Writing Markdown and HTML pages without ever overwriting a file that the user has edited.

Each page ends with a checksum of its text, which shows whether it has changed since.
"""

import re
import zlib
from itertools import count
from pathlib import Path

from beastmind.errors import InputError

# A comment, in Markdown and in HTML alike.
LAST_LINE = "\n<!-- beastmind {} {:08x} -->\n"


def _with_checksum(text: str, kind: str) -> bytes:
    content = text.encode()
    return content + LAST_LINE.format(kind, zlib.crc32(content)).encode()


def is_free(path: Path, kind: str) -> bool:
    """Whether the file is missing, empty, or an unedited page of this kind."""
    if not path.is_file() or not path.stat().st_size:
        return True
    content = path.read_bytes()
    text = re.sub(r"\n<!-- beastmind .*\n\Z", "", content.decode(errors="replace"))
    return content == _with_checksum(text, kind)


def check_free(path: Path, kind: str) -> None:
    """Raise unless the page can be written. Also call this before slow work, to fail early."""
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}.")
    if not is_free(path, kind):
        cause = f"is not a {kind} as beastmind wrote it"
        raise InputError(f"{path} exists, and {cause}. It is left as it is: choose another name.")


def first_free(path: Path, kind: str) -> Path:
    names = (path.with_stem(path.stem + f"-{number}" * (number > 1)) for number in count(1))
    return next(name for name in names if is_free(name, kind))


def write_page(path: Path, text: str, kind: str) -> None:
    check_free(path, kind)
    path.write_bytes(_with_checksum(text, kind))
