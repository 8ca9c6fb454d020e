"""The parts that the shape of each file is declared with. They take values as people type them."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from beastmind.errors import InputError, fold, known, printable
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.records import by_word

MAX_ITEMS = 500  # in any list
MAX_NAME = 80
MAX_TEXT = 2000

T = TypeVar("T")
SAME_KEYS: set[tuple[str, str]] = set()  # folded: another name of a key, and its own


class MisplacedError(ValueError):
    """Raised in a validator to point below the value being checked."""

    def __init__(self, cause: str, *where: str | int) -> None:
        super().__init__(cause)
        self.where = where


class Model(BaseModel):
    """Keys match whatever their case or separators, and a key with no value is left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True, extra="forbid")
    other_names: ClassVar[dict[str, str]] = {}  # folded, for the key that each means

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        SAME_KEYS.update((other, fold(name)) for other, name in cls.other_names.items())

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
