"""Where a user's sheets come from: a `bestiary` key, or `bestiary/` in the data folder.

Nothing here knows what a game's sheets look like.
"""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from beastmind.errors import InputError
from beastmind.formats.confinement import check_may_read
from beastmind.formats.documents import Document, Where
from beastmind.formats.folders import home
from beastmind.formats.matching import spelling
from beastmind.formats.schemas import MAX_ITEMS
from beastmind.rules.party_files import SETTING_KEYS

if TYPE_CHECKING:
    from beastmind.formats.sheet_files import Entry, SheetFile

MAX_PATHS = 50  # in one `bestiary` key


class Found(NamedTuple):
    entry: "Entry"
    file: "SheetFile"
    source: "Source"


@dataclass(eq=False)
class Source:
    """One file, one folder, or what is written out under a `bestiary` key."""

    files: list["SheetFile"] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)  # of the files that were skipped
    is_folder: bool = False
    as_stored: Any = None  # an item of a `bestiary` key that gives it again, from any folder

    @cached_property
    def sheets(self) -> list[Found]:
        return [Found(entry, file, self) for file in self.files for entry in file.entries]

    @cached_property
    def by_spelling(self) -> dict[str, list[Found]]:
        alike: dict[str, list[Found]] = {}
        for found in self.sheets:
            for name in {spelling(found.entry.name), spelling(found.entry.own_name)}:
                alike.setdefault(name, []).append(found)
        return alike


def with_usual_keys(setting_keys: Iterable[str]) -> tuple[str, ...]:
    """Another game's settings must not be taken for sheets."""
    return tuple(dict.fromkeys([*SETTING_KEYS, *setting_keys]))


def as_plain_data(data: Any) -> Any:
    return json.loads(json.dumps(data, default=str, skipkeys=True))


def _at_path(path: Path, setting_keys: tuple[str, ...]) -> Source:
    from beastmind.formats import sheet_files  # most fights have no bestiary, and start sooner

    stored = os.path.abspath(path)
    if os.path.isdir(path):
        return Source(*sheet_files.read_folder(path, setting_keys), True, stored)
    file = sheet_files.read_sheet_file(path, setting_keys)
    if file.is_fight:
        raise InputError(f"{path} is an encounter or an adventure, and not a bestiary.")
    if not file.entries and not file.settings:
        raise InputError(f"{path} holds no sheets.")
    return Source([file], as_stored=stored)


def _written_out(document: Document, where: Where, setting_keys: tuple[str, ...]) -> Source:
    from beastmind.formats.outlines import Parsed
    from beastmind.formats.sheet_files import SheetFile

    file, data = SheetFile(None, setting_keys), document.at(where)
    file.add(Parsed(document, where, data))
    return Source([file], as_stored=as_plain_data(data))


def _path_of(document: Document, where: Where) -> Path:
    written = str(document.at(where)).strip()
    folder = document.path.parent if document.path else Path()
    path = folder / os.path.expanduser(written)
    as_on_unix = str(path).replace("\\", "/")
    for spelt in (path, as_on_unix):
        check_may_read(spelt)
    if not os.path.exists(path) and os.path.exists(as_on_unix):
        path = Path(as_on_unix)
    if not written or not (os.path.isfile(path) or os.path.isdir(path)):
        document.fail(where, f'no bestiary file or folder "{path if written else ""}".')
    return path


def _items(document: Document, where: Where) -> list[Where]:
    listed = document.at(where)
    if not isinstance(listed, list):
        return [] if listed is None else [where]
    if len(listed) > MAX_ITEMS or sum(not isinstance(one, dict) for one in listed) > MAX_PATHS:
        document.fail(where, f"at most {MAX_PATHS} files, or {MAX_ITEMS} sheets, can be listed.")
    return [(*where, at) for at, one in enumerate(listed) if one is not None]


def sources_under(
    document: Document,
    where: Where = ("bestiary",),
    setting_keys: tuple[str, ...] = SETTING_KEYS,
    skip_broken: bool = False,
) -> Iterator[Source]:
    """What a `bestiary` key gives, in its order."""
    for at in _items(document, where):
        try:
            if isinstance(document.at(at), dict):
                yield _written_out(document, at, setting_keys)
            else:
                yield _at_path(_path_of(document, at), setting_keys)
        except InputError as error:
            if not skip_broken:
                raise
            yield Source(errors=[error])


def sources_of(paths: Iterable[Path | str], setting_keys: tuple[str, ...]) -> Iterator[Source]:
    """For files and folders that are named on the command line."""
    for path in map(Path, paths):
        if not (os.path.isfile(path) or os.path.isdir(path)):
            raise InputError(f'no bestiary file or folder "{path}".')
        yield _at_path(path, setting_keys)


def data_folder() -> Path:
    return home() / "bestiary"


def in_the_data_folder(setting_keys: tuple[str, ...] = SETTING_KEYS) -> Source:
    """It never raises, since what is there may have nothing to do with the fight."""
    if not os.path.isdir(data_folder()):
        return Source()
    try:
        return _at_path(data_folder(), setting_keys)
    except InputError as error:
        return Source(errors=[error])


@cache
def with_the_game(path: Path, setting_keys: tuple[str, ...]) -> Source:
    """A game's own bestiary in the users' format, whose sheets can have home-made conditions."""
    files = _at_path(path, setting_keys).files if path.exists() else []
    return Source(files, as_stored="built in, for solo fights")


def within_limits(sources: Iterable[Source]) -> Sequence[Source]:
    read, sheets = list[Source](), 0
    for source in sources:
        from beastmind.formats.sheet_files import MAX_SHEETS

        read = [*(one for one in read if one.errors or one.as_stored != source.as_stored), source]
        if (sheets := sum(len(one.sheets) for one in read)) > MAX_SHEETS:
            limit = f"the limit of {MAX_SHEETS:,} sheets"
            raise InputError(f"with {sheets:,} in all, the bestiaries hold more than {limit}.")
    return read
