"""Checking what a file holds, so that every complaint has its file, line and cause."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, NoReturn, TypeVar, overload

import pydantic
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, model_validator
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from beastmind.errors import InputError, fold, known, printable
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.parsing import parse, past_limits
from beastmind.rules.records import by_word

MAX_ITEMS = 500  # in any list
MAX_NAME = 80
MAX_TEXT = 2000

T = TypeVar("T")
Where = tuple[str | int, ...]
_SAME_KEYS: set[tuple[str, str]] = set()  # folded: another name of a key, and its own


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    """Building one takes far longer than using it."""
    return TypeAdapter(shape)


class MisplacedError(ValueError):
    """Raised in a validator to point below the value being checked."""

    def __init__(self, cause: str, *where: str | int) -> None:
        super().__init__(cause)
        self.where = where


@dataclass(frozen=True)
class Document:
    data: Any
    path: Path | None = None  # None for data that came from no file
    subject: str = "encounter"  # what to call such data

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
            self.fail((), "expected keys such as `party` and `foes`.")
        first, *again = [name for name in self.data if fold(str(name)) == fold(key)] or [key]
        if again:
            self.fail((again[0],), f'"{key}" is given twice.')
        return self.data.get(first)

    def fail(self, where: Where, cause: str) -> NoReturn:
        if self.path is None:
            place = " ".join([self.subject, ".".join(map(str, where))]).strip()
        else:
            place = f"{self.path} line {self._line(where)}"
        raise InputError(f"{place}: {cause}")

    def known(self, where: Where, word: object, options: Iterable[str], what: str) -> str:
        try:
            return known(word, options, what)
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
            self._explain(errors.errors()[0], under)

    def _explain(self, error: Any, under: Where) -> NoReturn:
        where, cause = under + error["loc"], error.get("ctx", {}).get("error")
        key = next((step for step in reversed(where) if isinstance(step, str)), None)
        if cause is not None:
            self.fail(where + getattr(cause, "where", ()), str(cause))
        if error["type"] == "missing":
            self.fail(where, f'"{key}" is missing.')
        given = error["input"]
        shown = "" if isinstance(given, dict | list) else f', not "{str(given)[:60]}"'
        wanted = error["msg"].split(", unable")[0].split(" after validation")[0]
        wanted = (
            "expected keys with values" if error["type"] in ("model_type", "dict_type") else wanted
        )
        wanted = (wanted[0].lower() + wanted[1:]).replace("input s", "s")
        self.fail(where, f'"{key}": {wanted}{shown}.' if key else f"{wanted}{shown}.")

    def _line(self, where: Where) -> int:
        node, line = self.data, 0
        for step in where:
            if isinstance(node, CommentedSeq) and isinstance(step, int) and step < len(node):
                node, line = node[step], node.lc.item(step)[0]
            elif isinstance(node, CommentedMap):
                for key in [step] if step in node else node:
                    written, meant = fold(str(key)), fold(str(step))
                    if written == meant or (written, meant) in _SAME_KEYS:
                        # A key that was merged in from an alias has no line here.
                        node, line = node[key], (node.lc.data or {}).get(key, [line])[0]
                        break
        return line + 1


class Model(BaseModel):
    """Keys match whatever their case or separators, and a key with no value is left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True, extra="forbid")
    other_names: ClassVar[dict[str, str]] = {}  # folded, for the key that each means

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        _SAME_KEYS.update((other, fold(name)) for other, name in cls.other_names.items())

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data := cls.from_short_form(data), dict):
            return data
        matched: dict[str, Any] = {}
        for key, value in data.items():
            try:
                name = cls.other_names.get(fold(str(key))) or known(key, cls.model_fields, "key")
            except InputError as error:
                raise MisplacedError(str(error), key) from None
            if name in matched:
                raise MisplacedError(f'"{name}" is given twice.', key)
            matched[name] = value
        return cls.with_defaults(
            {key: value for key, value in matched.items() if value is not None}
        )

    @classmethod
    def with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        return data

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return data


class Named(Model):
    """Something that may be written as just its name."""

    name: "Name"

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: Any) -> Any:
        return {"anyOf": [handler(core), {"type": "string"}]}

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class BasedOn(Model):
    """A sheet that may start from a built-in one, or be just that one's name."""

    based_on: "Name | None" = None

    @classmethod
    def built_in(cls) -> Mapping[str, dict[str, Any]]:
        raise NotImplementedError

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: Any) -> Any:
        schema = handler(core)
        whole = handler.resolve_ref_schema(schema)
        if "required" in whole:
            whole["anyOf"] = [{"required": whole.pop("required")}, {"required": ["based_on"]}]
        return {"anyOf": [schema, {"type": "string"}]}

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return {"based_on": data} if isinstance(data, str) else data

    @classmethod
    def with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        if "based_on" not in data:
            return data
        try:
            name = known(data["based_on"], cls.built_in(), "built-in sheet")
        except InputError as error:
            raise MisplacedError(str(error), "based_on") from None
        return cls.built_in()[name] | data


def _tidy(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    return printable(unicodedata.normalize("NFC", " ".join(text.split())))


def _not_a_flag(number: Any) -> Any:
    if isinstance(number, bool):
        raise ValueError(f"expected a number, not {str(number).lower()}.")
    return number


@dataclass(frozen=True)
class Loosely:
    """Tidies a value before it is checked, and tells editors what may be written."""

    tidy: Callable[[Any], Any]
    schema: Callable[[dict[str, Any]], dict[str, Any]]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return BeforeValidator(self.tidy).__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> Any:
        return self.schema(handler(core))


def _words(meanings: dict[str, Any], what: str) -> Loosely:
    spellings: list[Any] = sorted({word.replace(" ", gap) for word in meanings for gap in " -"})
    spellings += [int(word) for word in meanings if word.isdigit()]
    return Loosely(
        lambda word: meanings[known(word, meanings, what)], lambda _: {"enum": spellings}
    )


def one_of(members: Iterable[IntEnum], what: str) -> Loosely:
    return _words(by_word(members), what)


def word_from(words: Sequence[str], what: str) -> Loosely:
    return _words({word: word for word in words}, what)


def at_most(limit: int) -> BeforeValidator:
    """Unlike `max_length`, it refuses a long list before anything in it is read."""

    def check(items: Any) -> Any:
        if isinstance(items, list | dict) and len(items) > limit:
            raise ValueError(f"at most {limit} can be listed here, not {len(items):,}.")
        return items

    return BeforeValidator(check)


def _no_repeats(table: Any) -> Any:
    seen = set()
    for key in table if isinstance(table, dict) else ():
        if fold(str(key)) in seen:
            raise MisplacedError(f'"{key}" is given twice.', key)
        seen.add(fold(str(key)))
    return table


# One item needs no brackets.
Several = Annotated[
    list[T],
    Field(fail_fast=True),
    Loosely(
        lambda value: value if isinstance(value, list) else [value],
        lambda many: {"anyOf": [many, many["items"]]},
    ),
    at_most(MAX_ITEMS),
]
K = TypeVar("K")
ByName = Annotated[dict[K, T], BeforeValidator(_no_repeats), at_most(MAX_ITEMS)]
Text = Annotated[str, Field(max_length=MAX_TEXT), BeforeValidator(_tidy)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(_tidy)]
Count = Annotated[int, Field(ge=1, le=MAX_COMBATANTS), BeforeValidator(_not_a_flag)]
NUMBER = BeforeValidator(_not_a_flag)
