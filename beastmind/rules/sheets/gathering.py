"""Gathering the bestiaries of an encounter and of the party files that it names."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from beastmind.formats.documents import Document
from beastmind.jit.sources import PACKAGE
from beastmind.rules.party_files import party_list_in
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.sheets.based_on import own_bestiary
from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.lookup import Lookup, Shape
from beastmind.rules.sheets.sources import (
    Source,
    sources_of,
    sources_under,
    with_usual_keys,
    within_limits,
)


def _named(files: Sequence[Document], keys: tuple[str, ...], skip_broken: bool) -> Iterator[Source]:
    for file in reversed(files):
        yield from sources_under(file, ("bestiary",), keys, skip_broken)


def _carried(files: list[Document], keys: tuple[str, ...]) -> Iterator[Source]:
    document, under = party_list_in(files)
    party = document.at(under)
    for at, sheet in enumerate(party if isinstance(party, list) else ()):
        if own_bestiary(sheet):
            yield from sources_under(document, (*under, at, "bestiary"), keys)


def _check_game(source: Source, system: str) -> None:
    """A folder may be for several games, but a file that is named must be for this one."""
    for file in () if source.is_folder else source.files:
        if file.system_part and len({entry.system for entry in file.entries}) <= 1:
            document, where = file.system_part.read()
            if (named := document.match_option(where, file.system, SYSTEMS, "system")) != system:
                document.fail(where, f"this is for {named}, not {system}.")


def _is_the_users(file: Document) -> bool:
    games = [PACKAGE, *(one.folder / "content" for one in SYSTEMS.values() if one.folder)]
    return file.path is not None and not any(map(file.path.absolute().is_relative_to, games))


def gather(
    system: str,
    shapes: Sequence[Shape],
    setting_keys: Sequence[str],
    files: list[Document],
    paths: Sequence[Path | str] = (),
    skip_broken: bool = False,
) -> Bestiary:
    """`files` is a `party_chain`. Any `paths` take precedence over what those name."""
    keys = with_usual_keys(setting_keys)
    named = within_limits(chain(_named(files, keys, skip_broken), sources_of(paths, keys)))
    for source in () if skip_broken else named:
        _check_game(source, system)
    carried = within_limits(_carried(files, keys)) if files else ()
    lookup = Lookup(system, shapes, setting_keys, named, carried)
    return Bestiary(lookup, [file.data for file in files if _is_the_users(file)])
