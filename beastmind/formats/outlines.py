"""The outline of a YAML or JSON text: where each value is, found without reading them all.

The forgiving parser takes seconds for thousands of sheets. libyaml outlines them in a twentieth of
the time, and then only the sheets that are used go to the forgiving parser.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import yaml  # type: ignore[import-untyped]

from beastmind.formats.documents import Document, Where
from beastmind.formats.parsing import (
    MAX_BYTES,
    MAX_DEPTH,
    TOO_DEEP,
    LocatedError,
    parse_text,
    syntax_error,
    tidied,
)

MAX_OUTLINE_VALUES = 500_000  # keys included
NULLS = frozenset(("", "~", "null"))
# What libyaml alone would refuse, or take for a line break.
AWKWARD = re.compile(r"[\x85\u2028\u2029\ufeff]|(?<=\\u)[dD](?=[89a-fA-F])")


class Place(NamedTuple):
    document: Document
    where: Where


class Part(Protocol):
    """A value in a file."""

    @property
    def value(self) -> "str | Sequence[Part] | Mapping[str, Part] | None":
        """Enough to find the way by. Any scalar is text."""

    def read(self) -> Place:
        """The value as the forgiving parser reads it."""


class Parsed(NamedTuple):
    """A part of a document that has been read whole."""

    document: Document
    where: Where
    data: Any

    @property
    def value(self) -> str | Sequence[Part] | dict[str, Part] | None:
        document, where, data = self
        if isinstance(data, dict):
            return {str(key): Parsed(document, (*where, key), data[key]) for key in data}
        if isinstance(data, list):
            return [Parsed(document, (*where, at), item) for at, item in enumerate(data)]
        return None if data is None else str(data)

    def read(self) -> Place:
        return Place(self.document, self.where)


class _Source(NamedTuple):
    path: Path
    lines: list[str]
    first_line: int  # of the file, from 0


@dataclass(slots=True, eq=False)
class _Span:
    source: _Source
    start: Any  # libyaml's marks
    end: Any
    value: "str | list[_Span] | dict[str, _Span] | None"
    aliases: Sequence["_Span"] = ()  # what the aliases inside it stand for
    place: Place | None = None  # once it has been read

    def _lines(self) -> list[str]:
        lines = self.source.lines[self.start.line : self.end.line + 1]
        if len(lines) > self.end.line - self.start.line:
            lines[-1] = lines[-1][: self.end.column]
        return [" " * self.start.column + lines[0][self.start.column :], *lines[1:]]

    def read(self) -> Place:
        self.place = self.place or self._parsed()
        return self.place

    def _parsed(self) -> Place:
        """It is parsed as the last item of a list, after the anchors that it needs."""
        needed, waiting = {self: None}, list(self.aliases)
        while waiting:
            if (span := waiting.pop()) not in needed:
                needed[span] = None
                waiting += span.aliases
        inside = range(self.start.index, self.end.index)
        before = [span for span in needed if span.start.index not in inside]
        text, numbers = list[str](), list[int]()
        for span in (*sorted(before, key=lambda span: span.start.index), self):
            lines, first = span._lines(), self.source.first_line + span.start.line
            text += ["-", *(f" {line}" for line in lines)]
            numbers += [first, *range(first, first + len(lines))]
        data = parse_text("\n".join(text), self.source.path, numbers)
        return Place(Document(data, self.source.path, lines=numbers), (len(before),))


class _NeedsWholeParseError(Exception):
    """The forgiving parser must say what is wrong."""


class _Outliner:
    def __init__(self, source: _Source, text: str) -> None:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        self._next = loader(AWKWARD.sub("0", text)).get_event
        self._source, self._text = source, text
        self._anchors: dict[str, _Span] = {}
        self._aliases: list[_Span] = []
        self._values = 0

    def documents(self) -> Iterator[_Span]:
        while event := self._next():
            if type(event) is yaml.DocumentStartEvent:
                yield self._span(self._next(), 0)

    def _refuse(self, event: Any, cause: str) -> LocatedError:
        line = self._source.first_line + event.start_mark.line + 1
        return LocatedError(f"{self._source.path} line {line}: {cause}.")

    def _span(self, event: Any, depth: int) -> _Span:
        self._values += 1
        if self._values > MAX_OUTLINE_VALUES:
            cause = f"it holds more than the limit of {MAX_OUTLINE_VALUES:,} keys and values"
            raise self._refuse(event, cause)
        if type(event) is yaml.ScalarEvent:
            text = event.value if event.style or event.value not in NULLS else None
            span = _Span(self._source, event.start_mark, event.end_mark, text)
            if event.style == '"' and "\\u" in self._text[span.start.index : span.end.index]:
                span.value = self._unescaped(span)
        elif type(event) is yaml.AliasEvent:
            if event.anchor not in self._anchors:
                raise _NeedsWholeParseError
            self._aliases.append(self._anchors[event.anchor])
            return self._aliases[-1]
        else:
            span = self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = span
        return span

    def _unescaped(self, span: _Span) -> str:
        """JSON writes an emoji as two escapes, which were hidden from libyaml."""
        written = self._text[span.start.index : span.end.index]
        if not AWKWARD.search(written):
            return str(span.value)
        text: str = yaml.load(written[written.index('"') :], yaml.BaseLoader)
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _collection(self, start: Any, depth: int) -> _Span:
        if depth == MAX_DEPTH:
            raise self._refuse(start, TOO_DEEP)
        items, earlier = [], len(self._aliases)
        while not isinstance(event := self._next(), yaml.CollectionEndEvent):
            items.append(self._span(event, depth + 1))
        value = self._by_key(start, items) if type(start) is yaml.MappingStartEvent else items
        return _Span(self._source, start.start_mark, event.end_mark, value, self._aliases[earlier:])

    def _by_key(self, start: Any, items: list[_Span]) -> dict[str, _Span]:
        own: dict[str, _Span] = {}
        merged: dict[str, _Span] = {}
        last = None
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(word := key.value or "null", str):
                raise self._refuse(start, "a key is a word, not something in brackets")
            if word == "<<":
                for one in value.value if isinstance(value.value, list) else [value]:
                    merged = one.value | merged if isinstance(one.value, dict) else merged
                    self._values += len(merged)
            elif value.value is None and start.flow_style and last and self._is_rest(last, key):
                last.value = f"{last.value}{self._text[last.end.index : key.end.index]}"
                last.end = key.end
            elif word in own:
                line = self._source.first_line + key.start.line + 1
                raise LocatedError(f'{self._source.path} line {line}: "{word}" is given twice.')
            else:
                last = own[word] = value
        return merged | own if merged else own

    def _is_rest(self, value: _Span, key: _Span) -> bool:
        """Whether YAML has split a value at a comma, as in `{name: Ann, Jr}`."""
        has_colon = re.compile(r"\s*:").match(self._text, key.end.index)
        return isinstance(value.value, str) and not has_colon


def outline(text: str, path: Path, first_line: int = 0) -> list[Part]:
    """The documents in a text that begins at this line of the file, counted from 0."""
    lines = text.split("\n")
    if re.search(r"[\t\xa0]|```| $", text, re.M):
        text = "\n".join(lines := [tidied(line) for line in lines])
    try:
        spans = _Outliner(_Source(path, lines, first_line), text).documents()
        return [span for span in spans if span.value is not None]
    except (yaml.YAMLError, _NeedsWholeParseError) as error:
        numbers = range(first_line, first_line + len(lines))
        if len(text) > MAX_BYTES and isinstance(error, yaml.MarkedYAMLError):
            raise syntax_error(error, text, path, numbers) from None
    data = parse_text(text, path, numbers)
    return [Parsed(Document(data, path, lines=numbers), (), data)]
