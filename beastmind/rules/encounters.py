"""Finding an encounter file, working out which game it is for, and loading it."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from beastmind.errors import InputError, printable
from beastmind.formats.confinement import check_may_read
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold, match_option
from beastmind.formats.schemas import is_prose_key
from beastmind.rules.game import Encounter, Game
from beastmind.rules.party_files import SETTING_KEYS, declared_system, is_only_sheets, party_chain
from beastmind.rules.registry import DEFAULT_SYSTEM, SYSTEMS, built_in_files, system_named
from beastmind.rules.ruleset import ruleset
from beastmind.rules.sheets.builder import HouseRules
from beastmind.rules.sheets.gathering import gather
from beastmind.rules.sheets.sources import sources_of

Source = str | Path | dict[str, Any] | Encounter
SHEETS_UNDER = ("party", "companions", "allies", "foes")


def built_in_encounters() -> dict[str, Path]:
    return built_in_files("encounters")


def find_document(source: str | Path) -> Document:
    """A file, or else the built-in encounter of that name."""
    check_may_read(path := Path(source))
    if os.path.exists(path) or path.parent != Path():
        return Document.read(path)
    built_in = built_in_encounters()
    return Document.read(built_in[match_option(source, built_in, "file or built-in encounter")])


def _sheet_words(data: Any, is_sheet: bool) -> Iterator[str]:
    """The keys of every sheet in this data, and the built-in sheets that it names."""
    if isinstance(data, list):
        for item in data:
            yield from _sheet_words(item, is_sheet)
    elif isinstance(data, dict):
        for key, value in data.items():
            if is_prose_key(key):
                continue
            if is_sheet:
                yield fold(str(value if fold(str(key)) == "basedon" else key))
            else:
                yield from _sheet_words(value, fold(str(key)) in SHEETS_UNDER)
    elif is_sheet and isinstance(data, str) and Path(data).stem == data:
        yield fold(data)


@cache
def _vocabulary(system: str) -> set[str]:
    return {
        fold(word)
        for sheet in ruleset(system).builder.sheet_types
        for word in (*sheet.model_fields, *sheet.other_names, *sheet.shipped())
    }


def _guess_system(document: Document) -> str:
    """The game that the party file names, or else the one that knows most of the sheets' words.

    Only built-in games are guessed, so that installing a plug-in cannot change a file's game.
    """
    files = party_chain(document)
    for file in files:
        if system := declared_system(file):
            return system
    return _likeliest(files, DEFAULT_SYSTEM)


def _own_names(system: str, files: list[Document]) -> set[str]:
    """The names of the user's sheets that are for this game."""
    builder = ruleset(system).builder
    shapes, keys = builder.sheet_types, builder.party_file_keys
    lookup = gather(system, shapes, keys, files, skip_broken=True).lookup
    return {fold(name) for shape in shapes for name in lookup.names(shape)}


def _likeliest(files: list[Document], first: str) -> str:
    words = {word for file in files for word in _sheet_words(file.data, is_only_sheets(file))}
    known: dict[str, set[str]] = {}
    for system in dict.fromkeys([first, *(name for name in SYSTEMS if SYSTEMS[name].built_in)]):
        known[system] = words & _vocabulary(system)
        if known[system] != words:
            known[system] |= words & _own_names(system, files)
        if known[system] == words:  # the usual case, in which no later game is loaded
            return system
    return max(known, key=lambda system: len(known[system]))


def _read(document: Document, system: str, house_rules: HouseRules) -> Encounter:
    """Unknown keys are kept, so a sheet for another game fails only for what it lacks."""
    try:
        return ruleset(system).read(document, house_rules)
    except InputError as error:
        if "is missing" not in str(error) or not SYSTEMS[system].built_in:
            raise
        for file in party_chain(document):
            if (likelier := _likeliest([file], system)) != system:
                advice = f"This is read as {system}, but it looks like {likelier}."
                raise InputError(f"{error} {advice}") from None
        raise


def system_of(document: Document, wanted: str | None = None) -> str:
    """The game of an encounter, adventure or party file. It must match `wanted`, if given."""
    wanted = system_named(wanted).name if wanted else None
    return declared_system(document, wanted) or wanted or _guess_system(document)


def games_for(system: str | None, bestiaries: Sequence[Path]) -> Iterator[Game]:
    """The game that is asked for, or that these bestiary files name, or else each game."""
    files = [one for source in sources_of(bestiaries, SETTING_KEYS) for one in source.files]
    named = {fold(file.system) for file in files if file.system and file.path in bestiaries}
    wanted = [name for name in SYSTEMS if {fold(name)} == named]
    if system or wanted:
        yield ruleset(system or wanted[0])
        return
    for name in dict.fromkeys([DEFAULT_SYSTEM, *SYSTEMS]):
        try:
            rules = ruleset(name)
        except InputError:  # a broken plug-in is reported only when it is asked for
            continue
        yield rules


def read_encounter(
    document: Document, system: str | None = None, house_rules: HouseRules = None
) -> Encounter:
    encounter = _read(document, system_of(document, system), house_rules)
    return replace(encounter, name=printable(encounter.name))  # it may be the file's name


def load_encounter(
    source: Source, system: str | None = None, house_rules: HouseRules = None
) -> Encounter:
    """From a path, the name of a built-in encounter, or the data that such a file would hold."""
    if isinstance(source, Encounter):
        if system is not None and source.rules is not ruleset(system):
            raise InputError(f"{source.name} is for {source.rules.name}, not {system}.")
        if house_rules:
            raise InputError(
                f"{source.name} is loaded already. Give house_rules to load_encounter."
            )
        return source
    if isinstance(source, dict):
        return read_encounter(Document(source).within_limits(), system, house_rules)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"an encounter is a path, a name or a dict, not {source!r:.60}.")
    return read_encounter(find_document(source), system, house_rules)
