"""Pointing an error in a sheet to the file that wrote that part of it, such as a bestiary."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import spelling


class Written(NamedTuple):
    """A sheet as one file has it, without what it takes from its base."""

    document: Document
    where: Where
    data: Any  # in standard form


class Ancestry(NamedTuple):
    merged: Any
    sheets: list[Written]  # each is based on the next


def _name(item: Any) -> str:
    return spelling(str(item.get("name", "") if isinstance(item, dict) else item))


def _path_in(written: Any, merged: Any, where: Where) -> Where:
    """As much of the path as is written here. Merging may have moved an item within its list."""
    if not where or type(written) is not type(merged):
        return ()
    step = found = where[0]
    if isinstance(written, list) and isinstance(step, int) and step < len(merged):
        names, name = [_name(item) for item in written], _name(merged[step])
        if names[step : step + 1] != [name]:
            if name not in names:
                return ()
            found = names.index(name)
    elif not (isinstance(written, dict) and step in written and step in merged):
        return ()
    return (found, *_path_in(written[found], merged[step], where[1:]))


@dataclass(frozen=True)
class InheritingDocument(Document):
    """The same document, but one of its sheets has inherited parts from other files."""

    own: Document = field(kw_only=True)
    under: Where = field(kw_only=True)  # that sheet
    ancestry: Callable[[], Ancestry] = field(kw_only=True)

    def fail(self, where: Where, cause: str) -> NoReturn:
        if where[: len(self.under)] == self.under:
            merged, sheets = self.ancestry()
            paths = [_path_in(sheet.data, merged, where[len(self.under) :]) for sheet in sheets]
            sheet = sheets[paths.index(path := max(paths, key=len))]
            sheet.document.fail((*sheet.where, *path), cause)
        self.own.fail(where, cause)
