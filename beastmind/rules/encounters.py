"""Finding and loading an encounter of any game, and what their files have in common."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from beastmind.errors import InputError, fold, known, printable, spelling
from beastmind.formats.documents import Document, Where
from beastmind.formats.schemas import File, Word
from beastmind.rules.registry import DEFAULT_SYSTEM, SYSTEMS, system_named
from beastmind.rules.ruleset import Encounter, ruleset

Source = str | Path | dict[str, Any] | Encounter
MOST_FILES = 5  # an encounter may take its party from another, which names a party file
SHEETS_UNDER = ("party", "companions", "foes")
PARTY_KEYS = {"party", "system", "name", "notes", "houserules", "elements"}  # in any game, folded


class PartyFile(File):
    """A file with a `party` and no fight. Each game adds the settings that it may bring."""

    system: Word | None = None
    name: Any = None  # this and the notes are for whoever reads the file
    notes: Any = None
    party: Any


P = TypeVar("P", bound=PartyFile)


def built_in_encounters() -> dict[str, Path]:
    folders = (system.folder / "content" for system in SYSTEMS.values())
    return {
        path.stem: path for folder in folders for path in sorted(folder.glob("encounters/*.yaml"))
    }


def find_document(source: str | Path) -> Document:
    """A file, or else the built-in encounter of that name."""
    path, built_in = Path(source), built_in_encounters()
    if os.path.exists(path) or path.parent != Path():
        return Document.read(path)
    return Document.read(built_in[known(source, built_in, "file or built-in encounter")])


def _sheet_words(data: Any, is_sheet: bool) -> Iterator[str]:
    """The keys of every sheet in this data, and the built-in sheets that it names."""
    if isinstance(data, list):
        for item in data:
            yield from _sheet_words(item, is_sheet)
    elif isinstance(data, dict):
        for key, value in data.items():
            if is_sheet:
                yield fold(str(value if fold(str(key)) == "basedon" else key))
            else:
                yield from _sheet_words(value, fold(str(key)) in SHEETS_UNDER)
    elif is_sheet and isinstance(data, str) and Path(data).stem == data:
        yield fold(data)


@cache
def _vocabulary(system: str) -> set[str]:
    sheets = import_module(f"beastmind.games.{SYSTEMS[system].module}.sheets.schema").SHEETS
    return {
        fold(word)
        for sheet in sheets
        for word in (*sheet.model_fields, *sheet.other_names, *sheet.built_in())
    }


def _evident_system(document: Document) -> str:
    """For a file that names no game: its party file's, or the one that knows most of its words."""
    files = _party_files(document) if isinstance(document.data, dict) else [document]
    for file in files:
        if isinstance(file.data, dict) and (named := file.get("system")):
            return file.known(("system",), named, SYSTEMS, "system")
    words = {word for file in files for word in _sheet_words(file.data, _is_only_sheets(file))}
    if words <= _vocabulary(DEFAULT_SYSTEM):  # and no other game need be loaded
        return DEFAULT_SYSTEM
    return max([DEFAULT_SYSTEM, *SYSTEMS], key=lambda system: len(words & _vocabulary(system)))


def system_of(document: Document, wanted: str | None = None) -> str:
    """The game of an encounter, adventure or party file, which must be any that is wanted."""
    named = document.get("system") if isinstance(document.data, dict) else None
    wanted = wanted and system_named(wanted).name
    named = named or wanted or _evident_system(document)
    named = document.known(("system",), named, SYSTEMS, "system")
    if wanted not in (None, named):
        document.fail(("system",), f"this is for {named}, not {wanted}.")
    return named


def _keys(document: Document) -> set[str]:
    return {fold(str(key)) for key in document.data} if isinstance(document.data, dict) else set()


def _is_only_sheets(document: Document) -> bool:
    has_sheets = isinstance(document.data, dict | list)
    return has_sheets and not _keys(document) & {"party", "foes", "system", "scenes"}


def is_party(document: Document) -> bool:
    """A list of sheets, one sheet, or a `party` key with only what a party file may hold."""
    return _is_only_sheets(document) or {"party"} <= _keys(document) <= PARTY_KEYS


def read_encounter(document: Document, system: str | None = None) -> Encounter:
    encounter = ruleset(system_of(document, system)).read(document)
    return replace(encounter, name=printable(encounter.name))  # it may be the file's name


def load_encounter(source: Source, system: str | None = None) -> Encounter:
    """From a path, the name of a built-in encounter, or the data that such a file would hold."""
    if isinstance(source, Encounter):
        if system is not None and source.rules is not ruleset(system):
            raise InputError(f"{source.name} is for {source.rules.name}, not {system}.")
        return source
    if isinstance(source, dict):
        return read_encounter(Document(source).within_limits(), system)
    return read_encounter(find_document(source), system)


def _party_files(document: Document) -> list[Document]:
    """This document, the file that its `party` names, and so on to the one with the sheets."""
    files = [document]
    while "party" in _keys(document) and isinstance(party := document.get("party"), str):
        path = (document.path.parent if document.path else Path()) / party
        if not os.path.isfile(path):
            if Path(party).stem != party:
                document.fail(("party",), f'no party file "{path}".')
            break  # a built-in sheet
        if len(files) == MOST_FILES:
            document.fail(("party",), f"{MOST_FILES} files in a row name another for the party.")
        files.append(document := Document.read(path))
    return files


def party_list(document: Document) -> tuple[Document, Where]:
    """Where the party is written: under `party` here, or in the file that `party` names."""
    last = _party_files(document)[-1]
    return last, ("party",) if last is document or "party" in _keys(last) else ()


def party_settings(document: Document, system: str, shape: type[P]) -> list[tuple[Document, P]]:
    """What the party files that this names hold beside their sheets. A later one overrides."""
    settings = []
    for file in reversed(_party_files(document)[1:]):
        if "party" in _keys(file):
            system_of(file, system)
            if not _keys(file) & {"foes", "scenes"}:  # another fight's settings are its own
                settings.append((file, file.validate(shape)))
    return settings


def party_in(path: Path) -> tuple[Document, Where]:
    """As `party_list`, for a file that is named on its own."""
    return party_list(Document({"party": str(path)}))


def unnumbered(label: str) -> str:
    return re.sub(r" \d+$", "", label)


def next_label(name: str, given: Iterable[str]) -> str:
    """For one who joins later: the name, or the number after the highest that it has had."""
    stem = unnumbered(name)
    numbers = [
        int(label[len(unnumbered(label)) :] or 1)
        for label in given
        if spelling(unnumbered(label)) == spelling(stem)
    ]
    return f"{stem} {max(numbers) + 1}" if numbers else name


class Labels:
    """Gives each of a side a name of its own: a repeated one is numbered, and none is reused.

    The party is labelled first and by itself, so that no foe changes what a member is called.
    """

    def __init__(self, listed: Iterable[tuple[str, int]], taken: Iterable[str] = ()) -> None:
        self._total: Counter[str] = Counter()
        for name, count in listed:
            self._total[spelling(name)] += count
        self._given = set(map(spelling, taken))

    def next(self, name: str) -> str:
        label, number = name, 0
        if spelling(name) in self._given:
            name, number = unnumbered(name), 1
        while (not number and self._total[spelling(name)] > 1) or self._taken(label, name):
            number += 1
            label = f"{name} {number}"
        self._given.add(spelling(label))
        return label

    def _taken(self, label: str, name: str) -> bool:
        return spelling(label) in self._given or (label != name and spelling(label) in self._total)


def labels_of(*sides: Sequence[tuple[str, int]]) -> list[str]:
    """A label for everyone, from each side's names and how many have each."""
    given: list[str] = []
    for listed in sides:
        labels = Labels(listed, given)
        given += [labels.next(name) for name, count in listed for _ in range(count)]
    return given
