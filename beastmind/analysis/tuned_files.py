"""Writing a change into an encounter file, or into a copy of it in another place."""

import json
import os
from pathlib import Path

from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole
from beastmind.formats.documents import Document, Where
from beastmind.formats.editing import Edits, edited, with_edits
from beastmind.formats.matching import fold
from beastmind.formats.parsing import MAX_BYTES, decode, parse_text, read_bytes
from beastmind.jit.sources import PACKAGE
from beastmind.rules.encounters import read_encounter

FILE_KEYS = ("party", "bestiary")  # that may name other files


def path_from(folder: Path, file: Path) -> str:
    """How a file in this folder names that file."""
    file, folder = file.resolve(), folder.resolve()
    # On Windows, no relative path leads to another drive.
    return Path(os.path.relpath(file, folder) if file.drive == folder.drive else file).as_posix()


def check_is_new(out: Path) -> None:
    if os.path.lexists(out):
        raise InputError(f"{out} exists, and is left as it is. Choose another name.")
    if not out.parent.is_dir():
        raise InputError(f"there is no folder {out.parent}.")


class TunedFile:
    """Make it before the slow work, so that a bad `out` is refused at once."""

    def __init__(self, document: Document, out: Path) -> None:
        assert document.path
        self._document, self._source, self._out = document, document.path, out
        self._content = read_bytes(self._source, MAX_BYTES)
        self._in_place = out.exists() and out.samefile(self._source)
        if not self._in_place:
            check_is_new(out)
        elif out.resolve().is_relative_to(PACKAGE.resolve()):
            raise InputError(f"{out} is built in, and is left as it is. Choose another name.")
        elif not os.access(out, os.W_OK):
            raise InputError(f"{out} is read-only, and is left as it is. Choose another name.")

    def _moved_paths(self) -> Edits:
        old, new, moved = self._source.parent, self._out.parent, dict[Where, str]()
        for key, value in self._document.data.items():
            paths: dict[Where, object] = {(key,): value}
            if isinstance(value, list) and fold(str(key)) != "party":  # that would be of sheets
                paths = {(key, at): one for at, one in enumerate(value)}
            for where, path in paths.items():
                if (
                    fold(str(key)) in FILE_KEYS
                    and isinstance(path, str)
                    and not os.path.isabs(path)
                ):
                    spellings = old / path, old / path.replace("\\", "/")
                    if file := next(filter(os.path.exists, spellings), None):
                        moved[where] = path_from(new, file)
        return {} if self._in_place or old.samefile(new) else moved

    def _text(self, edits: Edits) -> str:
        """It is read back, so that only the encounter that was measured can be written."""
        source, data = self._source, self._document.data
        moved = {**edits, **self._moved_paths()}
        if self._out.suffix.lower() == ".json" != source.suffix.lower() and not self._in_place:
            text = json.dumps(with_edits(data, moved), indent=1, ensure_ascii=False) + "\n"
        else:
            text = edited(decode(self._content, source), data, moved)
        place = source if self._in_place else self._out
        meant = read_encounter(Document(with_edits(data, edits), source))
        cause = "it would be another fight there"
        try:
            written = read_encounter(Document(parse_text(text, place), place))
            if written.fight.tobytes() == meant.fight.tobytes():
                return text
        except InputError as error:
            cause = str(error).rstrip(".")
        raise InputError(f"{self._out} is not written ({cause}). Make the change by hand.")

    def write(self, edits: Edits) -> None:
        """In the source's own encoding and line endings."""
        encoding = json.detect_encoding(self._content)
        newline = "\r\n" if "\r\n" in self._content.decode(encoding) else "\n"
        content = self._text(edits).replace("\n", newline).encode(encoding)
        if not self._in_place:
            with self._out.open("xb") as file:
                file.write(content)
            return
        if read_bytes(self._source, MAX_BYTES) != self._content:
            raise InputError(f"{self._source} has just been edited, and is left as it is.")
        real = self._source.resolve()  # a link stays a link
        mode = real.stat().st_mode
        write_whole(real, content)
        real.chmod(mode)
