"""Finding the sheets in a bestiary's files, in any format and for any game."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NoReturn

from beastmind.errors import InputError
from beastmind.formats.confinement import may_read
from beastmind.formats.matching import fold, misspelling_of
from beastmind.formats.notes import read_note
from beastmind.formats.outlines import Part, outline
from beastmind.formats.parsing import ANCHORS_ONLY, LocatedError, decode, read_bytes
from beastmind.formats.schemas import is_prose_key
from beastmind.formats.spreadsheets import read_rows

MAX_SHEETS = 5_000  # in one file or folder
MAX_FILE_BYTES = 5_000_000
MAX_FOLDER_BYTES = 20_000_000
MAX_FILES = 5_000
MAX_FOLDER_ENTRIES = 50_000  # pictures and the like included
MAX_FOLDER_DEPTH = 8

NOTES, SPREADSHEETS = (".md", ".markdown"), (".csv", ".tsv")
SUFFIXES = (".yaml", ".yml", ".json", *NOTES, *SPREADSHEETS)
WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
LISTS = ("sheets", "bestiary", "creatures", "monsters", "beasts", "npcs", "foes", "party", "allies")


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    """A sheet that has been found, but not yet read."""

    name: str
    own_name: str  # the same, unless the sheet is under one name and gives another
    part: Part
    keys: frozenset[str]  # folded
    based_on: str | None
    system: str | None  # as the sheet or its file has it
    is_the_file: bool  # so the file's settings are among its keys


@dataclass(eq=False)
class SheetFile:
    path: Path | None  # None for sheets that are written under a `bestiary` key
    setting_keys: tuple[str, ...]
    entries: list[Entry] = field(default_factory=list)
    settings: dict[str, Part] = field(default_factory=dict)
    system: str | None = None
    system_part: Part | None = None
    is_fight: bool = False  # it is an encounter or an adventure

    def add(self, part: Part, title: str | None = None) -> None:
        """Add a list of sheets, a mapping of them or one sheet. A note gives its `title`."""
        value = part.value
        if not isinstance(value, dict):
            self._add_several(part, title)
            return
        keys = {fold(key): key for key in value}
        if "scenes" in keys or keys.keys() >= {"party", "foes"}:
            self.is_fight = True
            return
        rest = {key: one for key, one in value.items() if not self._is_about_the_file(key)}
        if system := _text(value, keys, "system"):
            self.system, self.system_part = system, value[keys["system"]]
        for key in self.setting_keys:
            if fold(key) in keys and value[keys[fold(key)]].value is not None:
                self.settings[key] = value[keys[fold(key)]]
        if _is_one_sheet(rest, "name" in keys or title is not None):
            self.add_sheet(part, title=title or (self.path.stem if self.path else None), whole=True)
            return
        for key, one in rest.items():
            self._add_under(key, one, any(word in keys for word in LISTS))

    def _is_about_the_file(self, key: str) -> bool:
        known = ("name", "system", "$schema", *map(fold, self.setting_keys))
        return fold(key) in known or is_prose_key(key) or bool(re.fullmatch(ANCHORS_ONLY, key))

    def _add_under(self, key: str, part: Part, has_a_list: bool) -> None:
        value, known = part.value, ("system", *self.setting_keys)
        if meant := misspelling_of(key, known):
            _fail(part, f'no key "{key}". Did you mean "{meant}"?')
        if fold(key) in LISTS or isinstance(value, list):
            if not isinstance(value, str):  # a party file may name another
                self._add_several(part, nameless_too=fold(key) == "party")
        elif isinstance(value, dict) and not has_a_list:
            self.add_sheet(part, name=key)
        elif value is not None:
            _fail(part, f'no key "{key}". Choose from: {", ".join((LISTS[0], *known))}.')

    def _add_several(
        self, part: Part, title: str | None = None, nameless_too: bool = False
    ) -> None:
        value = part.value
        if isinstance(value, str):
            _fail(part, "expected sheets, each of them keys with values.")
        if not isinstance(value, Mapping):
            for item in value or ():
                if not nameless_too or _is_named(item):
                    self.add_sheet(item, title=title)
        elif not all(isinstance(one.value, dict) for one in value.values()):
            if not nameless_too or _is_named(part):
                self.add_sheet(part)
        else:
            for name, one in value.items():
                self.add_sheet(one, name)

    def add_sheet(
        self, part: Part, name: str | None = None, title: str | None = None, whole: bool = False
    ) -> None:
        value = part.value
        if not isinstance(value, dict):
            if value is None or title:
                return
            _fail(part, "expected a sheet, which is keys with values.")
        keys = {fold(key): key for key, one in value.items() if one.value is not None}
        own_name = _text(value, keys, "name")
        name = name or own_name or title or _inner_name(value)
        if not name:
            _fail(part, 'a sheet in a bestiary needs a "name".')
        if len(self.entries) == MAX_SHEETS:
            raise too_many_sheets(self.path)
        based_on, system = _text(value, keys, "basedon"), _text(value, keys, "system")
        entry = Entry(
            name, own_name or name, part, frozenset(keys), based_on, system or self.system, whole
        )
        self.entries.append(entry)


def too_many_sheets(path: Path | None) -> InputError:
    return LocatedError(f"{path or 'it'} holds more than the limit of {MAX_SHEETS:,} sheets.")


def _fail(part: Part, cause: str) -> NoReturn:
    document, where = part.read()
    document.fail(where, cause)


def _text(value: Mapping[str, Part], keys: dict[str, str], key: str) -> str | None:
    text = value[keys[key]].value if key in keys else None
    return " ".join(text.split()) if isinstance(text, str) else None


def _is_named(part: Part) -> bool:
    return isinstance(value := part.value, dict) and "name" in map(fold, value)


def _inner_name(value: Mapping[str, Part]) -> str | None:
    """A sheet may take its name from one of its parts, as a binder alone does."""
    inner = (one for part in value.values() if isinstance(one := part.value, dict))
    names = (_text(one, {fold(key): key for key in one}, "name") for one in inner)
    return None if "basedon" in map(fold, value) else next(filter(None, names), None)


def _is_one_sheet(rest: dict[str, Part], is_named: bool) -> bool:
    values = [part.value for part in rest.values()]
    if any(fold(key) in LISTS and not isinstance(rest[key].value, str) for key in rest):
        return False
    if any(isinstance(one.value, str) for key, one in rest.items() if fold(key) != "party"):
        return True
    return is_named and any(isinstance(value, dict) for value in values)


def _sheet_file(path: Path, content: bytes, setting_keys: tuple[str, ...]) -> SheetFile:
    file, suffix = SheetFile(path, setting_keys), path.suffix.lower()
    if suffix in SPREADSHEETS:
        for row in read_rows(content, path):
            file.add_sheet(row)
    elif suffix in NOTES:
        title, file.system, fences = read_note(decode(content, path), path)
        for fence in fences:
            file.add(fence, title)
        if any("name" in entry.keys for entry in file.entries):  # so the other fences are no sheets
            file.entries = [entry for entry in file.entries if "name" in entry.keys]
    else:
        for part in outline(decode(content, path), path):
            file.add(part)
    return file


@lru_cache(maxsize=2 * MAX_FILES)  # a command may build many fights from one bestiary
def _file_or_error(path: Path, content: bytes, setting_keys: tuple[str, ...]) -> SheetFile | str:
    try:
        return _sheet_file(path, content, setting_keys)
    except InputError as error:
        return str(error)


def read_sheet_file(path: Path, setting_keys: tuple[str, ...]) -> SheetFile:
    if path.suffix.lower() in WORKBOOKS:
        raise LocatedError(f"{path} is a workbook. Save it as CSV, and name that file.")
    file = _file_or_error(path, read_bytes(path, MAX_FILE_BYTES), setting_keys)
    if isinstance(file, str):
        raise LocatedError(file)
    return file


def _entries_below(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Hidden files and folders, such as `.obsidian` and `.trash`, are left out."""
    level, seen, count = [str(folder)], {os.path.realpath(folder)}, 0
    for _ in range(MAX_FOLDER_DEPTH + 1):
        below = []
        for entry in (entry for one in level for entry in os.scandir(one)):
            if (count := count + 1) > MAX_FOLDER_ENTRIES:
                limit = f"{MAX_FOLDER_ENTRIES:,} files of any kind"
                raise LocatedError(f"{folder} holds more than the limit of {limit}.")
            if entry.name.startswith((".", "~$")) or (
                entry.is_symlink() and not may_read(entry.path)
            ):
                continue
            if entry.is_file():
                yield entry
            elif entry.is_dir() and (real := os.path.realpath(entry)) not in seen:
                seen.add(real)
                below.append(entry.path)
        level = below
    if level:
        raise LocatedError(f"{level[0]} is more than the limit of {MAX_FOLDER_DEPTH} folders deep.")


def files_in(folder: Path) -> list[Path]:
    """The files that may hold sheets. The limits are checked before any is read."""
    paths, size = list[str](), 0
    try:
        for entry in _entries_below(folder):
            if entry.name.lower().endswith(SUFFIXES):
                paths.append(entry.path)
                size += min(entry.stat().st_size, MAX_FILE_BYTES)
            if len(paths) > MAX_FILES:
                raise LocatedError(f"{folder} holds more than the limit of {MAX_FILES:,} files.")
    except OSError as error:
        raise LocatedError(f"cannot read {error.filename}: {error.strerror}.") from None
    if size > MAX_FOLDER_BYTES:
        raise LocatedError(f"{folder} is larger than the limit of {MAX_FOLDER_BYTES:,} bytes.")
    return [Path(path) for path in sorted(paths)]


def read_folder(
    folder: Path, setting_keys: tuple[str, ...]
) -> tuple[list[SheetFile], list[InputError]]:
    """Its files, and what is wrong with each of those that cannot be read."""
    files, errors, sheets = list[SheetFile](), list[InputError](), 0
    for path in files_in(folder):
        try:
            files.append(read_sheet_file(path, setting_keys))
        except InputError as error:
            errors.append(error)
            continue
        if (sheets := sheets + len(files[-1].entries)) > MAX_SHEETS:
            raise too_many_sheets(folder)
    return [file for file in files if not file.is_fight], errors
