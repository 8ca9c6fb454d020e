"""Sheets that start from a built-in one, and change only what they name."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from beastmind.errors import InputError, known, spelling
from beastmind.formats.schemas import OUT_OF, MisplacedError, Model, Word, models_in


def _required(model: type[Model]) -> set[str]:
    return {name for name, field in model.model_fields.items() if field.is_required()}


def _fields(model: type[Model], written: Any) -> dict[str, Any]:
    data = model.from_short_form(written)
    items = data.items() if isinstance(data, dict) else ()
    return {model.field_of(key): value for key, value in items if value is not None}


def _name_of(model: type[Model], written: Any) -> str:
    return spelling(str(_fields(model, written).get("name", "")))


def _laid_over(model: type[Model], base: Any, written: Any) -> Any:
    """What is written, with all that it leaves out taken from the base, at any depth."""
    if isinstance(base, list):
        return _laid_over_list(model, base, written if isinstance(written, list) else [written])
    if not isinstance(data := model.from_short_form(written), dict):
        return written
    old, given, required = _fields(model, base), _fields(model, data), _required(model)
    # A whole Zero Power under a new name is another one, and not a change to the old.
    renamed = "name" in given and _name_of(model, data) != _name_of(model, base)
    if renamed and required > {"name"} and required <= given.keys() and "based_on" not in given:
        return data
    merged = {name: value for name, value in old.items() if name not in given}
    for key, value in data.items():
        name = model.field_of(key)
        inner = models_in(model.model_fields[name].annotation) if name in old else []
        if value is not None or name not in old:
            merged[key] = _laid_over(inner[0], old[name], value) if inner else value
    return merged


def _laid_over_list(model: type[Model], base: list[Any], written: list[Any]) -> list[Any]:
    """A list replaces the base's, unless an item makes sense only as a change to one of those."""
    old = {name: item for item in base if (name := _name_of(model, item))}
    items, changes = [], False
    for item in written:
        if (name := _name_of(model, item)) in old:
            changes |= not _required(model) <= _fields(model, item).keys()
            item = _laid_over(model, old[name], item)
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
    """A sheet that may start from a built-in one, or be just that one's name."""

    based_on: Word | None = None
    # The key that may be written as 12/14, and the keys for those two numbers.
    out_of: ClassVar[tuple[str, str, str]] = ("hp", "current_hp", "hp")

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
        data = cls._split_out_of(data)
        if "based_on" not in data:
            return data
        try:
            name = known(data["based_on"], cls.built_in(), "built-in sheet")
        except InputError as error:
            raise MisplacedError(str(error), "based_on") from None
        base = cls.built_in()[name]
        # A campaign's sheets restate every key, and what they leave out below that is gone.
        if base.keys() <= data.keys():
            return data
        merged: dict[str, Any] = _laid_over(cls, cls.adjusted(base, data), data)
        return merged

    @classmethod
    def adjusted(cls, base: dict[str, Any], data: dict[str, Any]) -> dict[str, Any]:
        """The built-in sheet, with whatever in it should follow these changes."""
        return base

    @classmethod
    def _split_out_of(cls, data: dict[str, Any]) -> dict[str, Any]:
        key, now, most = cls.out_of
        if not (both := re.fullmatch(OUT_OF, str(data.get(key)))):
            return data
        if twice := data.keys() & {now, most} - {key}:
            raise MisplacedError(f'"{both[0]}" gives "{twice.pop()}" a second time.', key)
        return data | {now: both[1], most: both[2]}
