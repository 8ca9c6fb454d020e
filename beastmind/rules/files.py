"""Reading YAML or JSON files, so that every complaint has its file, line and cause."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar, overload

import pydantic
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from beastmind.errors import InputError, fold, known, printable
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.records import by_word

MAX_BYTES = 200_000
MAX_DEPTH = 20
MAX_VALUES = 50_000  # with aliases written out

T = TypeVar("T")
Where = tuple[str | int, ...]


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
        try:
            with path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}.") from None
        if len(content) > MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes.")
        return cls(_parse(content, path), path).within_limits()

    def within_limits(self) -> "Document":
        level, seen = [self.data], 0
        for _ in range(MAX_DEPTH):
            below: list[Any] = []
            for value in level:
                if isinstance(value, dict | list):
                    below += value.values() if isinstance(value, dict) else value
                    if seen + len(below) > MAX_VALUES:
                        self.fail((), f"it holds more than the limit of {MAX_VALUES:,} values.")
            level, seen = below, seen + len(below)
        if level:
            self.fail((), f"it is nested more than the limit of {MAX_DEPTH} deep.")
        return self

    def get(self, key: str) -> Any:
        """A top-level value, however its key is spelt."""
        if not isinstance(self.data, dict):
            self.fail((), "expected keys such as `party` and `foes`.")
        return next((value for name, value in self.data.items() if fold(str(name)) == key), None)

    def fail(self, where: Where, cause: str) -> NoReturn:
        if self.path is None:
            place = " ".join([self.subject, ".".join(map(str, where))]).strip()
        else:
            place = f"{self.path} line {self._line(where)}"
        raise InputError(printable(f"{place}: {cause}"))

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
            return TypeAdapter(shape).validate_python(
                self.get(str(under[0])) if under else self.data
            )
        except pydantic.ValidationError as errors:
            self._explain(errors.errors()[0], under)

    def _explain(self, error: Any, under: Where) -> NoReturn:
        where, cause = under + error["loc"], error.get("ctx", {}).get("error")
        key = next((step for step in reversed(where) if isinstance(step, str)), "the file")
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
        self.fail(
            where, f'"{key}": {wanted[0].lower()}{wanted[1:]}{shown}.'.replace("input s", "s")
        )

    def _line(self, where: Where) -> int:
        node, line = self.data, 0
        for step in where:
            if isinstance(node, CommentedSeq) and isinstance(step, int) and step < len(node):
                node, line = node[step], node.lc.item(step)[0]
            elif isinstance(node, CommentedMap):
                for key in [step] if step in node else node:
                    if fold(str(key)) == fold(str(step)):
                        # A key that was merged in from an alias has no line here.
                        node, line = node[key], (node.lc.data or {}).get(key, [line])[0]
                        break
        return line + 1


def _parse(content: bytes, path: Path) -> Any:
    yaml = YAML()
    yaml.max_depth = MAX_DEPTH
    try:
        return yaml.load(content)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line, cause = mark.line + 1, str(error.problem or error.context).split(" with value")[0]
        if "'\\t'" in cause:
            cause = "a tab. YAML is indented with spaces"
        elif "\xa0".encode() in b"".join(content.splitlines()[max(0, line - 2) : line]):
            cause += ". A no-break space here may be the cause"
        elif "maximum depth" in cause:
            cause = f"it is nested more than the limit of {MAX_DEPTH} deep"
        elif (
            error.context_mark
            and error.context_mark.line != mark.line
            and "flow" in str(error.context)
        ):
            cause += f", in the brackets opened on line {error.context_mark.line + 1}"
    except YAMLError as error:
        line = content.count(b"\n", 0, getattr(error, "position", 0)) + 1
        cause = "this is not plain text. Save the file as UTF-8"
    except (ValueError, TypeError, KeyError) as error:  # such as a date that does not exist
        raise InputError(printable(f"{path}: {error}.")) from None
    raise InputError(printable(f"{path} line {line}: {cause}."))


class Model(BaseModel):
    """Keys match whatever their case or separators, and a key with no value is left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return cls.from_short_form(data)
        matched: dict[str, Any] = {}
        for key, value in data.items():
            try:
                name = known(key, cls.model_fields, "key")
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


def _tidy(text: Any) -> Any:
    return printable(" ".join(text.split())) if isinstance(text, str) else text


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


# One item needs no brackets.
Several = Annotated[
    list[T],
    Loosely(
        lambda value: value if isinstance(value, list) else [value],
        lambda many: {"anyOf": [many, many["items"]]},
    ),
]
Text = Annotated[str, Field(max_length=2000), BeforeValidator(_tidy)]
Name = Annotated[str, Field(min_length=1, max_length=80), BeforeValidator(_tidy)]
Count = Annotated[int, Field(ge=1, le=MAX_COMBATANTS), BeforeValidator(_not_a_flag)]
NUMBER = BeforeValidator(_not_a_flag)
