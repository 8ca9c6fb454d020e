"""Base models and field types for file schemas. They accept values as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    WrapValidator,
    model_validator,
)

from beastmind.errors import InputError, printable
from beastmind.formats.matching import by_word, fold, match_option, plain_minus, spelling, spelt_as
from beastmind.formats.numbers import as_thousands, separator_error
from beastmind.formats.parsing import CutAtHash

MAX_ITEMS = 500  # in any list
MAX_NAME = 80
MAX_TEXT = 2000
OUT_OF = r"\s*([0-9][0-9.,]*)\s*/\s*([0-9][0-9.,]*)\s*"  # as in 12/14

T = TypeVar("T")
SAME_KEYS: set[tuple[str, str]] = set()  # (alias, key) pairs, both normalised


class MisplacedError(ValueError):
    """A validation error in a part of the value being checked. `where` is the path to that part."""

    def __init__(self, cause: str, *where: str | int) -> None:
        super().__init__(cause)
        self.where = where


class Model(BaseModel):
    """Keys match whatever their case or separators, and a key with no value is left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True, extra="forbid")
    other_names: ClassVar[dict[str, str]] = {}  # from a normalised alias to its key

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
                name = cls.other_names.get(fold(str(key))) or match_option(
                    key, cls.model_fields, "key"
                )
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

    @classmethod
    def field_of(cls, key: Any) -> str:
        """The field that a key stands for. An unknown key is returned as it is."""
        other = cls.other_names.get(fold(str(key)))
        return other or next(iter(spelt_as(str(key), cls.model_fields)), str(key))


class File(Model):
    """The top level of a file. The parser has removed the keys that hold only YAML anchors."""

    model_config = ConfigDict(json_schema_extra={"patternProperties": {"^(templates$|x-)": {}}})


def models_in(annotation: Any) -> list[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return [annotation]
    return [model for part in get_args(annotation) for model in models_in(part)]


class Named(Model):
    """Something that may be written as just its name."""

    name: "Name"

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: Any) -> Any:
        return {"anyOf": [handler(core), {"type": "string"}]}

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


def _tidy(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    return printable(unicodedata.normalize("NFC", " ".join(text.split())))


def _check_not_cut(text: Any) -> Any:
    if isinstance(text, CutAtHash):
        raise ValueError(
            f'# starts a comment, which leaves "{text[-60:]}". Put "{text.whole[-60:]}" in quotes,'
            " or put a space after the #."
        )
    return _tidy(text)


def _number(given: Any, check: Callable[[Any], Any]) -> Any:
    if isinstance(given, bool):
        raise ValueError(f"expected a number, not {str(given).lower()}.")
    if not isinstance(given, str):
        return check(given)
    text = plain_minus(given).strip()
    if re.fullmatch(OUT_OF, text):
        raise ValueError(f'expected one number, not "{text[:60]}". Write only the maximum.')
    if whole := as_thousands(text):
        try:
            check(whole)
        except ValidationError:  # out of range as thousands, so it is a decimal
            pass
        else:
            raise separator_error(text)
    with_exponent = re.fullmatch(r"[+-]?[0-9]{1,30}(\.[0-9]{1,30})?[eE][+-]?[0-9]{1,2}", text)
    return check(float(text) if with_exponent else text)


@dataclass(frozen=True)
class Lenient:
    """Converts a value before validation, and widens its JSON Schema to match."""

    tidy: Callable[[Any], Any]
    schema: Callable[[dict[str, Any]], dict[str, Any]]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return BeforeValidator(self.tidy).__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> Any:
        return self.schema(handler(core))


def _words(meanings: dict[str, Any], what: str) -> Lenient:
    spellings: list[Any] = sorted({word.replace(" ", gap) for word in meanings for gap in " -"})
    spellings += [int(word) for word in meanings if word.isdigit()]
    return Lenient(
        lambda word: meanings[match_option(word, meanings, what)], lambda _: {"enum": spellings}
    )


def one_of(members: Iterable[IntEnum], what: str) -> Lenient:
    return _words(by_word(members), what)


def word_from(words: Sequence[str], what: str) -> Lenient:
    return _words({word: word for word in words}, what)


def at_most(limit: int) -> BeforeValidator:
    """Unlike `max_length`, this refuses a long list before any item is validated."""

    def check(items: Any) -> Any:
        if isinstance(items, list | dict) and len(items) > limit:
            raise ValueError(f"at most {limit} can be listed here, not {len(items):,}.")
        return items

    return BeforeValidator(check)


def _no_repeats(table: Any) -> Any:
    seen = set()
    for key in table if isinstance(table, dict) else ():
        if spelling(str(key)) in seen:
            raise MisplacedError(f'"{key}" is given twice.', key)
        seen.add(spelling(str(key)))
    return table


# A list, in which a single item needs no brackets.
Several = Annotated[
    list[T],
    Field(fail_fast=True),
    Lenient(
        lambda value: value if isinstance(value, list) else [value],
        lambda many: {"anyOf": [many, many["items"]]},
    ),
    at_most(MAX_ITEMS),
]
K = TypeVar("K")
ByName = Annotated[dict[K, T], BeforeValidator(_no_repeats), at_most(MAX_ITEMS)]
Text = Annotated[str, Field(max_length=MAX_TEXT), BeforeValidator(_check_not_cut)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(_check_not_cut)]
# A keyword from a fixed list. No keyword has a #, so a comment after one is never a mistake.
Word = Annotated[str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(_tidy)]
NUMBER = WrapValidator(_number)
