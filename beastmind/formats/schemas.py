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
    PrivateAttr,
    ValidationError,
    WrapValidator,
    model_validator,
)

from beastmind.errors import InputError, printable
from beastmind.formats.matching import (
    by_word,
    fold,
    match_option,
    misspelling_of,
    plain_minus,
    spelling,
    spelt_as,
)
from beastmind.formats.numbers import as_thousands, separator_error
from beastmind.formats.parsing import CutAtHash

MAX_ITEMS = 500  # in any list
MAX_NAME = 80
MAX_TEXT = 2000
MAX_PROSE = 10_000  # characters that are shown of a value that no rule uses
MAX_KEYS = 200  # on a sheet, or on one of its parts
PROSE_KEYS = ("description", "notes", "player")  # and any that starts with x-
OUT_OF = r"\s*([0-9][0-9.,]*)\s*/\s*([0-9][0-9.,]*)\s*"  # as in 12/14

T = TypeVar("T")
SAME_KEYS: set[tuple[str, str]] = set()  # (alias, key) pairs, both normalised
SHEET_PARTS: set[type] = set()  # sheets, and the models inside them


class MisplacedError(ValueError):
    """A validation error in a part of the value being checked. `where` is the path to that part."""

    def __init__(self, cause: str, *where: str | int) -> None:
        super().__init__(cause)
        self.where = where


class Cell(str):
    """The text of a spreadsheet's cell, whose meaning depends on the type of its key."""

    def as_scalar(self) -> Any:
        raise NotImplementedError

    def as_parts(self) -> Any:
        """A list, or keys with values."""
        raise NotImplementedError


def is_prose_key(key: object) -> bool:
    return fold(str(key)) in PROSE_KEYS or str(key).lower().startswith("x-")


def as_text(value: Any, limit: int = MAX_PROSE) -> str:
    """Any value as one printable line."""
    if isinstance(value, dict):
        value = ", ".join(f"{key}: {as_text(one)}" for key, one in value.items())
    elif isinstance(value, list):
        value = "; ".join(map(as_text, value))
    text = str(value).lower() if isinstance(value, bool) else getattr(value, "whole", str(value))
    text = printable(" ".join(text.split()))
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def _allow_more_keys(schema: dict[str, Any], model: type["Model"]) -> None:
    if model in SHEET_PARTS:
        schema["additionalProperties"] = True
    elif model.takes_prose:
        spare = [*PROSE_KEYS, *["templates"] * issubclass(model, File)]
        schema["patternProperties"] = {f"^({'|'.join(spare)})$|^x-": {}}


class Model(BaseModel):
    """Keys match whatever their case or separators, and a key with no value is left out.

    Prose keys, such as `description`, go to `kept`. On a sheet and its parts, so do unknown keys.
    """

    model_config = ConfigDict(
        coerce_numbers_to_str=True,
        defer_build=True,
        extra="forbid",
        json_schema_extra=_allow_more_keys,
    )
    other_names: ClassVar[dict[str, str]] = {}  # from a normalised alias to its key
    takes_prose: ClassVar[bool] = True
    only_as_numbers: ClassVar[tuple[str, ...]] = ()  # keys that are kept if they hold prose
    _kept: dict[str, Any] = PrivateAttr(default_factory=dict)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        SAME_KEYS.update((other, fold(name)) for other, name in cls.other_names.items())

    @property
    def kept_keys(self) -> dict[str, Any]:
        """What was written here that no rule uses, by its key as written."""
        return self._kept

    @property
    def unknown_keys(self) -> list[str]:
        return [key for key in self._kept if not is_prose_key(key)]

    @model_validator(mode="wrap")
    @classmethod
    def _match_keys(cls, data: Any, validate: Callable[[Any], Any]) -> Any:
        if not isinstance(data := cls.from_short_form(data), dict):
            return validate(data)
        given = {key: value for key, value in cls.by_field(data).items() if value is not None}
        given = cls.with_defaults(given)
        kept = {key: given[key] for key in given if not cls._is_used(key, given[key])}
        if "notes" in cls.model_fields and isinstance(given.get("notes"), list | dict):
            given = given | {"notes": as_text(given["notes"], MAX_TEXT)}
        model = validate({key: value for key, value in given.items() if key not in kept})
        if kept:
            model._kept = kept
        return model

    @classmethod
    def _is_used(cls, key: str, value: Any) -> bool:
        if key in cls.only_as_numbers:
            return bool(re.fullmatch(r"[+-]?[\d.]+", plain_minus(str(value))))
        return key in cls.model_fields

    @classmethod
    def by_field(cls, data: dict[Any, Any]) -> dict[str, Any]:
        """The data with each key spelt as its field is. A key that will be kept stays as it is."""
        is_open, fields = cls in SHEET_PARTS, cls.model_fields
        if is_open and len(data) > MAX_KEYS:
            raise MisplacedError(f"a sheet has at most {MAX_KEYS} keys.")
        names = {key: key if key in fields else cls.field_of(key) for key in data}
        matched: dict[str, Any] = {}
        for key, name in names.items():
            is_alias = name != key and fold(str(key)) in cls.other_names
            if is_open and is_alias and fold(name) in (fold(str(one)) for one in data):
                name = str(key)
            elif name not in fields:
                cls._check_unknown(key, [one for one in fields if one not in names.values()])
            if name in matched:
                raise MisplacedError(f'"{name}" is given twice.', key)
            matched[name] = data[key]
        return matched

    @classmethod
    def _check_unknown(cls, key: Any, absent: list[str]) -> None:
        if is_prose_key(key) and (cls.takes_prose or str(key).lower().startswith("x-")):
            return
        if cls not in SHEET_PARTS:
            try:
                match_option(key, cls.model_fields, "key")
            except InputError as error:
                raise MisplacedError(str(error), key) from None
        if meant := misspelling_of(str(key), absent):
            raise MisplacedError(f'no key "{key}". Did you mean "{meant}"?', key)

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


def models_in(annotation: Any) -> list[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return [annotation]
    return [model for part in get_args(annotation) for model in models_in(part)]


def open_to_unknown_keys(model: type[Model]) -> None:
    """Let this model, and every model inside it, keep keys that it does not know."""
    if model not in SHEET_PARTS:
        SHEET_PARTS.add(model)
        for field in model.model_fields.values():
            for part in models_in(field.annotation):
                open_to_unknown_keys(part)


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
