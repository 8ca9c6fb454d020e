"""Validating a file's data, with errors that give the file, the line and the cause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NoReturn, TypeVar, overload

import pydantic
from pydantic import TypeAdapter
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from beastmind.errors import InputError
from beastmind.formats.matching import fold, match_option
from beastmind.formats.parsing import LocatedError, line_in_file, parse, past_limits
from beastmind.formats.schemas import SAME_KEYS

T = TypeVar("T")
Where = tuple[str | int, ...]  # the keys and indices that lead to a value


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    """Cached, since building an adapter takes far longer than using it."""
    return TypeAdapter(shape)


def _key_for(step: str | int, node: dict[Any, Any]) -> Any:
    """The key as it is written, or None."""
    for key in [step] if step in node else node:
        written, meant = fold(str(key)), fold(str(step))
        if written == meant or (written, meant) in SAME_KEYS:
            return key
    return None


@dataclass(frozen=True)
class Document:
    """Parsed data, and the file that it came from."""

    data: Any
    path: Path | None = None  # None for data that came from no file
    subject: str = "encounter"  # what errors call such data
    lines: Sequence[int] = field(default=(), kw_only=True)  # if it is part of the file: which

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls(parse(path), path)

    def within_limits(self) -> "Document":
        if cause := past_limits(self.data):
            self.fail((), f"{cause}.")
        return self

    def get(self, key: str) -> Any:
        """A top-level value, however its key is spelt."""
        if not isinstance(self.data, dict):
            self.fail((), "expected keys with values.")
        first, *again = [name for name in self.data if fold(str(name)) == fold(key)] or [key]
        if again:
            self.fail((again[0],), f'"{key}" is given twice.')
        return self.data.get(first)

    def at(self, where: Where) -> Any:
        """The value at this path, or None. A list of one may have been written without brackets."""
        node = self.data
        for step in where:
            if isinstance(node, list) and isinstance(step, int):
                node = node[step] if step < len(node) else None
            elif isinstance(node, dict) and (key := _key_for(step, node)) is not None:
                node = node[key]
            elif step != 0:
                return None
        return node

    def place(self, where: Where) -> str:
        if self.path is None:
            return " ".join([self.subject, ".".join(map(str, where))]).strip()
        return f"{self.path} line {self._line(where)}"

    def fail(self, where: Where, cause: str) -> NoReturn:
        raise LocatedError(f"{self.place(where)}: {cause}")

    def match_option(self, where: Where, word: object, options: Iterable[str], what: str) -> str:
        try:
            return match_option(word, options, what)
        except InputError as error:
            self.fail(where, str(error))

    @overload
    def validate(self, shape: type[T]) -> T: ...
    @overload
    def validate(self, shape: Any, under: Where) -> Any: ...
    def validate(self, shape: Any, under: Where = ()) -> Any:
        """Check the whole document, or the value under one top-level key."""
        try:
            return _adapter(shape).validate_python(self.get(str(under[0])) if under else self.data)
        except pydantic.ValidationError as errors:
            self.explain(errors.errors()[0], under)

    def explain(self, error: Any, under: Where) -> NoReturn:
        where, cause = under + error["loc"], error.get("ctx", {}).get("error")
        key = next((step for step in reversed(where) if isinstance(step, str)), None)
        if isinstance(cause, LocatedError):  # it is in another file, such as a bestiary
            raise cause from None
        if cause is not None:
            self.fail(where + getattr(cause, "where", ()), str(cause))
        if error["type"] == "missing":
            self.fail(where, f'"{key}" is missing.')
        given = error["input"]
        shown = "" if isinstance(given, dict | list) else f', not "{str(given)[:60]}"'
        wanted = error["msg"].split(", unable")[0].split(" after validation")[0]
        if error["type"] in ("model_type", "dict_type"):
            wanted = "expected keys with values"
        wanted = (wanted[0].lower() + wanted[1:]).replace("input s", "s")
        self.fail(where, f'"{key}": {wanted}{shown}.' if key else f"{wanted}{shown}.")

    def _line(self, where: Where) -> int:
        node, line = self.data, 0
        for step in where:
            if isinstance(node, CommentedSeq) and isinstance(step, int) and step < len(node):
                node, line = node[step], node.lc.item(step)[0]
            elif isinstance(node, CommentedMap) and (key := _key_for(step, node)) is not None:
                # A key that was merged in from an alias has no line here.
                node, line = node[key], (node.lc.data or {}).get(key, [line])[0]
        return line_in_file(line, self.lines)


@dataclass(frozen=True)
class MergedDocument(Document):
    """Data merged from parts of other documents. Its errors point to those parts."""

    # By folded key, or "" for any other.
    places: dict[str, tuple[Document, Where]] = field(default_factory=dict)

    def place(self, where: Where) -> str:
        key = fold(str(where[0])) if where else ""
        document, under = self.places.get(key) or self.places[""]
        return document.place((*under, *where[key in self.places :]))
