"""Finding an encounter's party, which is written in the file or in another that `party` names."""

import os
from pathlib import Path
from typing import Any, TypeVar

from beastmind.formats.confinement import check_may_read
from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import fold
from beastmind.formats.schemas import File, Model, Word, is_prose_key
from beastmind.rules.registry import SYSTEMS

MAX_FILES = 5  # an encounter may take its party from another encounter, which names a party file
SETTING_KEYS = ("house_rules", "elements", "conditions")  # in any built-in game
PARTY_KEYS = {"party", "system", "name", "bestiary", *map(fold, SETTING_KEYS)}  # in any game


class PartyFile(File):
    """A file with a `party` and no fight. Each game adds the settings that such a file may hold."""

    system: Word | None = None
    name: Any = None  # only for people who read the file
    party: Any
    bestiary: Any = None
    house_rules: Model = Model.model_construct()


P = TypeVar("P", bound=PartyFile)


def _keys(document: Document) -> set[str]:
    keys = document.data if isinstance(document.data, dict) else ()
    return {fold(str(key)) for key in keys if not is_prose_key(key)}


def is_only_sheets(document: Document) -> bool:
    has_sheets = isinstance(document.data, dict | list)
    return has_sheets and not _keys(document) & {"party", "foes", "system", "scenes"}


def is_party(document: Document) -> bool:
    """Whether this is a list of sheets, one sheet, or a party file."""
    return is_only_sheets(document) or {"party"} <= _keys(document) <= PARTY_KEYS


def declared_system(document: Document, wanted: str | None = None) -> str | None:
    """The game that the `system` key names, if there is one. It must match `wanted`."""
    named = document.get("system") if isinstance(document.data, dict) else None
    if not named:
        return None
    system = document.match_option(("system",), named, SYSTEMS, "system")
    if wanted not in (None, system):
        document.fail(("system",), f"this is for {system}, not {wanted}.")
    return system


def party_chain(document: Document) -> list[Document]:
    """This document, the file that its `party` names, and so on to the file with the sheets."""
    files = [document]
    while "party" in _keys(document) and isinstance(party := document.get("party"), str):
        path = (document.path.parent if document.path else Path()) / party
        check_may_read(path)
        if not os.path.isfile(path):
            if Path(party).stem != party:
                document.fail(("party",), f'no party file "{path}".')
            break  # it names a built-in sheet
        if len(files) == MAX_FILES:
            document.fail(("party",), f"{MAX_FILES} files in a row name another for the party.")
        files.append(document := Document.read(path))
    return files


def party_list(document: Document) -> tuple[Document, Where]:
    """The document that holds the party's sheets, and where in it they are."""
    return party_list_in(party_chain(document))


def party_list_in(chain: list[Document]) -> tuple[Document, Where]:
    return chain[-1], ("party",) if len(chain) == 1 or "party" in _keys(chain[-1]) else ()


def party_in(path: Path) -> tuple[Document, Where]:
    """Like `party_list`, for a party file that is given by its path."""
    return party_list(Document({"party": str(path)}))


def party_settings(document: Document, system: str, shape: type[P]) -> list[tuple[Document, P]]:
    """The settings in the party files that this document names. Later ones take precedence."""
    return settings_in(party_chain(document), system, shape)


def settings_in(chain: list[Document], system: str, shape: type[P]) -> list[tuple[Document, P]]:
    settings = []
    for file in reversed(chain[1:]):
        if "party" in _keys(file):
            declared_system(file, system)
            if not _keys(file) & {"foes", "scenes"}:  # another fight's settings do not apply
                settings.append((file, file.validate(shape)))
    return settings
