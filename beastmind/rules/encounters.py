"""Finding and loading an encounter of any game, and what their files have in common."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from beastmind.errors import InputError, fold, known, printable
from beastmind.rules.files import Document, Where
from beastmind.rules.ruleset import Encounter, ruleset
from beastmind.systems import DEFAULT_SYSTEM, SYSTEMS, system_named

Source = str | Path | dict[str, Any] | Encounter
MOST_FILES = 5  # an encounter may take its party from another, which names a party file


def built_in_encounters() -> dict[str, Path]:
    folders = (Path(__file__).parent / system.module / "content" for system in SYSTEMS.values())
    return {
        path.stem: path for folder in folders for path in sorted(folder.glob("encounters/*.yaml"))
    }


def find_document(source: str | Path) -> Document:
    """A file, or else the built-in encounter of that name."""
    path, built_in = Path(source), built_in_encounters()
    if os.path.exists(path) or path.parent != Path():
        return Document.read(path)
    return Document.read(built_in[known(source, built_in, "file or built-in encounter")])


def system_of(document: Document, wanted: str | None = None) -> str:
    """The game that an encounter or party file names, which must be any that is wanted."""
    named = document.get("system") if isinstance(document.data, dict) else None
    wanted = wanted and system_named(wanted).name
    named = document.known(("system",), named or wanted or DEFAULT_SYSTEM, SYSTEMS, "system")
    if wanted not in (None, named):
        document.fail(("system",), f"this is for {named}, not {wanted}.")
    return named


def is_party(document: Document) -> bool:
    """A list of sheets, one sheet, or a `party` key with no more than its `system`."""
    if not isinstance(document.data, dict):
        return isinstance(document.data, list)
    keys = {fold(str(key)) for key in document.data}
    return keys <= {"party", "system"} if "party" in keys else not keys & {"foes", "system"}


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


def party_list(document: Document, files: int = 1) -> tuple[Document, Where]:
    """Where the party is written: under `party` here, or in the file that `party` names."""
    if not isinstance(party := document.get("party"), str):
        return document, ("party",)
    path = (document.path.parent if document.path else Path()) / party
    if not os.path.isfile(path):
        if Path(party).stem != party:
            document.fail(("party",), f'no party file "{path}".')
        return document, ("party",)  # a built-in sheet
    if files == MOST_FILES:
        document.fail(("party",), f"{MOST_FILES} files in a row name another for the party.")
    other = Document.read(path)
    if isinstance(other.data, dict) and other.get("party") is not None:
        return party_list(other, files + 1)
    return other, ()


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
        if fold(unnumbered(label)) == fold(stem)
    ]
    return f"{stem} {max(numbers) + 1}" if numbers else name


class Labels:
    """Gives each combatant a name of its own: a repeated one is numbered, and none is reused."""

    def __init__(self, listed: Iterable[tuple[str, int]]) -> None:
        self._total: Counter[str] = Counter()
        for name, count in listed:
            self._total[fold(name)] += count
        self._given: set[str] = set()

    def next(self, name: str) -> str:
        label, number = name, 0
        if fold(name) in self._given:
            name, number = unnumbered(name), 1
        while (not number and self._total[fold(name)] > 1) or self._taken(label, name):
            number += 1
            label = f"{name} {number}"
        self._given.add(fold(label))
        return label

    def _taken(self, label: str, name: str) -> bool:
        return fold(label) in self._given or (label != name and fold(label) in self._total)
