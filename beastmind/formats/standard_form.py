"""Data in one spelling, before it is validated, so that one sheet can be laid over another."""

import re
from functools import cache
from typing import Any, get_args, get_origin

from beastmind.errors import InputError
from beastmind.formats.schemas import Cell, MisplacedError, Model, models_in


def _types_in(annotation: Any) -> list[Any]:
    inner = [kind for part in get_args(annotation) for kind in _types_in(part)]
    return [get_origin(annotation) or annotation, *inner]


@cache
def _types(model: type[Model], key: str) -> list[Any]:
    return _types_in(model.model_fields[key].annotation)


def _from_cell(cell: Cell, types: list[Any], has_keys: bool) -> Any:
    is_pair = tuple in types and not re.search(r"[^\W\d_m]", cell)
    if list in types or is_pair or ((has_keys or dict in types) and ":" in cell):
        return cell.as_parts()
    return cell.as_scalar() if bool in types or str not in types else str(cell)


def _value(model: type[Model], key: str, value: Any) -> Any:
    if key not in model.model_fields:
        return str(value) if isinstance(value, Cell) else value
    types, parts = _types(model, key), models_in(model.model_fields[key].annotation)
    if isinstance(value, Cell):
        value = _from_cell(value, types, bool(parts))
    if not parts or dict in types:
        is_whole = isinstance(value, str) and re.fullmatch(r"-?(0|[1-9][0-9]{0,8})", value)
        return int(value) if is_whole and int in types and str not in types else value
    if list not in types:
        return standard_form(parts[0], value)
    items = []
    for at, item in enumerate(value if isinstance(value, list) else [value]):
        try:
            items.append(standard_form(parts[0], item))
        except MisplacedError as error:
            raise MisplacedError(str(error), at, *error.where) from None
    return items


def standard_form(model: type[Model], written: Any) -> Any:
    """Keys are spelt as the fields are, a list of one has brackets, and cells have been read.

    A misspelt key is a MisplacedError. Any other mistake is left for validation to find.
    """
    if not isinstance(written, dict):
        return str(written) if isinstance(written, Cell) else written
    data = {}
    for key, value in model.by_field(model.from_short_form(written)).items():
        try:
            if value is not None:
                data[key] = _value(model, key, value)
        except MisplacedError as error:
            raise MisplacedError(str(error), key, *error.where) from None
        except InputError as error:
            raise MisplacedError(f'"{key}": {error}', key) from None
    return data
