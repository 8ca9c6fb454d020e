"""Built-in sheets, and sheets that are `based_on` another and change only the keys they give."""

import re
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Protocol, Self

from pydantic import JsonValue, model_validator

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold, match_option, spelling
from beastmind.formats.parsing import LocatedError
from beastmind.formats.schemas import (
    OUT_OF,
    MisplacedError,
    Model,
    Word,
    models_in,
    open_to_unknown_keys,
)
from beastmind.formats.standard_form import standard_form

SheetData = dict[str, Any]  # a sheet as a file has it, whose keys are the game's own


class Sheets(Protocol):
    """See `bestiaries.Bestiary`."""

    def sheets(self, shape: type["BasedOn"]) -> Mapping[str, SheetData]: ...

    def sheet(self, name: str, shape: type["BasedOn"]) -> SheetData: ...


IN_FORCE: ContextVar[Sheets | None] = ContextVar("bestiary", default=None)
NO_SHEETS: dict[str, SheetData] = {}


@cache
def read_bestiary(path: Path, section: str | None = None) -> dict[str, SheetData]:
    """The sheets in a file, by name. The file is a list of them, or has a list in each section."""
    data = Document.read(path).data
    sections = data if isinstance(data, dict) else {section: data}
    wanted = [sections[section]] if section else sections.values()
    return {sheet["name"]: dict(sheet) for sheets in wanted for sheet in sheets}


def own_bestiary(sheet: object) -> bool:
    """In a campaign, a member's sheet holds what it needs of a bestiary, such as its summons."""
    parts = sheet.get("bestiary") if isinstance(sheet, dict) else None
    return isinstance(parts, list) and all(isinstance(part, dict) for part in parts)


def _required(model: type[Model]) -> set[str]:
    return {name for name, field in model.model_fields.items() if field.is_required()}


def _fields(model: type[Model], written: Any) -> dict[str, JsonValue]:
    data = model.from_short_form(written)
    items = data.items() if isinstance(data, dict) else ()
    return {model.field_of(key): value for key, value in items if value is not None}


def _name_of(model: type[Model], written: Any) -> str:
    return spelling(str(_fields(model, written).get("name", "")))


def _merged(model: type[Model], base: Any, written: Any) -> Any:
    """A deep merge: whatever is not written comes from the base."""
    if isinstance(base, list):
        return _merged_list(model, base, written if isinstance(written, list) else [written])
    if not isinstance(data := model.from_short_form(written), dict):
        return written
    old, given, required = _fields(model, base), _fields(model, data), _required(model)
    # A complete part with a new name, such as a Zero Power, replaces the base's.
    renamed = "name" in given and _name_of(model, data) != _name_of(model, base)
    if renamed and required > {"name"} and required <= given.keys() and "based_on" not in given:
        return data
    restated = set(map(fold, given))
    merged = {name: value for name, value in old.items() if fold(name) not in restated}
    for key, value in data.items():
        name = model.field_of(key)
        field = model.model_fields.get(name)
        inner = models_in(field.annotation) if field and name in old else []
        if value is not None or name not in old:
            merged[key] = _merged(inner[0], old[name], value) if inner else value
    return merged


def _merged_list(model: type[Model], base: list[Any], written: list[Any]) -> list[Any]:
    """A list replaces the base's, unless an item is incomplete and so must amend one there."""
    old = {name: item for item in base if (name := _name_of(model, item))}
    items, changes = [], False
    for item in written:
        if (name := _name_of(model, item)) in old:
            changes |= not _required(model) <= _fields(model, item).keys()
            item = _merged(model, old[name], item)
        items.append(item)
    if not changes:
        return items
    # Each changed item takes the place of the one that it changes, and new ones come last.
    listed = []
    for item in base:
        name = _name_of(model, item)
        changed = [at for at, one in enumerate(items) if name and _name_of(model, one) == name]
        listed.append(items.pop(changed[0]) if changed else item)
    return listed + items


class BasedOn(Model):
    """A sheet that may start from one in a bestiary, or be just that one's name."""

    based_on: Word | None = None
    bestiary: ClassVar[Path | None] = None  # the file of built-in sheets
    section: ClassVar[str | None] = None  # of that file
    # The key that may be written as 12/14, and the keys for those two numbers.
    out_of: ClassVar[tuple[str, str, str]] = ("hp", "current_hp", "hp")

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        super().__pydantic_init_subclass__(**options)
        open_to_unknown_keys(cls)

    @classmethod
    def shipped(cls) -> dict[str, SheetData]:
        """The game's own sheets."""
        return read_bestiary(cls.bestiary, cls.section) if cls.bestiary else NO_SHEETS

    @classmethod
    def built_in(cls) -> Mapping[str, SheetData]:
        """The game's own sheets and, while a `Bestiary` is in force, the user's."""
        return bestiary.sheets(cls) if (bestiary := IN_FORCE.get()) else cls.shipped()

    @classmethod
    def sheet_named(cls, name: str) -> SheetData:
        """One of `built_in()`, however the name is spelt."""
        if bestiary := IN_FORCE.get():
            return bestiary.sheet(name, cls)
        return cls.shipped()[match_option(name, cls.shipped(), "built-in sheet")]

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
    def with_defaults(cls, data: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if "based_on" not in data:
            return cls._split_out_of(data)
        try:
            base = cls.sheet_named(str(data["based_on"]))
        except LocatedError:
            raise
        except InputError as error:
            raise MisplacedError(str(error), "based_on") from None
        standard_form(cls, data)  # once it is merged, a misspelt key would pass for an unknown one
        return cls.laid_over(base, data)

    @model_validator(mode="after")
    def _without_its_own_bestiary(self) -> Self:
        if own_bestiary(self.kept_keys):
            del self.kept_keys["bestiary"]
        return self

    @classmethod
    def laid_over(cls, base: SheetData, data: SheetData) -> SheetData:
        data = cls._split_out_of(data)
        # A campaign's sheets restate every key, so a nested part that they omit was removed.
        if base.keys() <= data.keys():
            return dict(data)
        with suppress(KeyError, TypeError, ValueError):  # validation will say what a base lacks
            base = cls.adjusted(base, data)
        merged: SheetData = _merged(cls, base, data)
        return merged

    @classmethod
    def adjusted(cls, base: dict[str, Any], data: dict[str, JsonValue]) -> dict[str, JsonValue]:
        """The base, updated wherever it depends on a key that `data` changes."""
        return base

    @classmethod
    def _split_out_of(cls, data: dict[str, JsonValue]) -> dict[str, JsonValue]:
        key, now, most = cls.out_of
        if not (both := re.fullmatch(OUT_OF, str(data.get(key)))):
            return data
        if twice := data.keys() & {now, most} - {key}:
            raise MisplacedError(f'"{both[0]}" gives "{twice.pop()}" a second time.', key)
        return data | {now: both[1], most: both[2]}
