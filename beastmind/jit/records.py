"""Fixed-size records, declared once as annotated classes.

mypy sees the class. `dtype_of` turns it into the NumPy dtype that compiled code works on, and
`formats.named_fields` reads the same class to save a record by field name.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from beastmind.jit.decorators import intrinsic
from beastmind.jit.interpreter import view
from beastmind.jit.sources import is_plugin


class Record:
    """The base of record classes. They are never instantiated: the values are NumPy records."""


@dataclass(frozen=True)
class SetOf:
    """Marks an integer whose bits are a set of an enum's members, or of plain numbers."""

    members: type[int]


@dataclass(frozen=True)
class OrNumber:
    """Marks an enum, or a set of one, that may also hold numbers past its last member."""


@dataclass(frozen=True)
class StoredAs:
    """Marks a field that saves know by another name.

    An empty name, on a record's only field, stores the record as that field alone.
    """

    name: str


@dataclass(frozen=True)
class SharedAs:
    """Marks a field that replaces an inherited field of another name. Both names reach it."""

    name: str


R = TypeVar("R", bound=Record)
Records = NDArray[Any]

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Float32 = Annotated[float, np.float32]


def _other_name(hint: Any) -> str | None:
    """A field's second name, which NumPy calls its title."""
    marks = [mark for mark in get_args(hint) if isinstance(mark, SharedAs | StoredAs)]
    return next((mark.name for mark in marks if mark.name), None)


@cache
def fields_of(record: Any) -> dict[str, Any]:
    """The annotations in layout order. A field that is declared again moves to its new place."""
    hints = get_type_hints(record, include_extras=True)
    fields: dict[str, Any] = {}
    for ancestor in reversed(record.__mro__):
        for name in get_annotations(ancestor):
            fields.pop(name, None)
            for mark in get_args(hints[name]):
                if isinstance(mark, SharedAs):
                    fields.pop(mark.name, None)
            fields[name] = hints[name]
    if hidden := [name for name in fields if hasattr(np.record, name)]:
        raise TypeError(f"in Python, NumPy's own attributes would hide the fields {hidden}")
    return fields


@cache
def aligned_dtype(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        base, detail, *_ = get_args(hint)
        if isinstance(detail, SharedAs | StoredAs):  # a name, and not a width or a length
            return aligned_dtype(base)
        is_array = get_origin(base) in (list, Sequence)
        return np.dtype((aligned_dtype(get_args(base)[0]), detail) if is_array else detail)
    if issubclass(hint, Record):
        fields = fields_of(hint)
        formats = [aligned_dtype(field) for field in fields.values()]
        titles = [_other_name(field) for field in fields.values()]
        in_a_game = is_plugin(hint.__module__) or hint.__module__.startswith("beastmind.games.")
        if in_a_game and None in titles:
            # To NumPy and Numba, equal layouts are one type. This keeps two games' records apart,
            # and tells the cache whose sources to hash.
            titles[titles.index(None)] = f"{hint.__module__}:{hint.__qualname__}"
        return np.dtype({"names": list(fields), "formats": formats, "titles": titles}, align=True)
    return np.dtype(np.int8 if issubclass(hint, IntEnum) else hint)


@cache
def dtype_of(record: Any) -> np.dtype[Any]:
    # `np.record` gives Python access by attribute. On a nested type it would lose the alignment.
    return np.dtype((np.record, aligned_dtype(record)))


def as_blocks(records: Records) -> Records:
    """A view with each record as one block of bytes, which NumPy copies far faster than fields."""
    return records.view(np.dtype((np.void, records.itemsize)))


def blank(record: type[R]) -> R:
    """A new record of zeros."""
    return cast(R, np.zeros(1, dtype_of(cast(Any, record)))[0])


@intrinsic
def copy_record(into: Any, source: Any) -> None:
    """Overwrite a record in place. Compiled, it is one memcpy."""
    np.asarray(into)[...] = np.asarray(source)


@intrinsic
def clear_record(record: Any) -> None:
    """Set every field to zero."""
    np.asarray(record)[...] = np.zeros((), record.dtype)


@intrinsic
def copy_in_part(into: Any, source: Any, items: Any, used: int) -> None:
    """Like `copy_record`, but of the source's list field `items` only the first few are needed."""
    copy_record(into, source)


@intrinsic
def stack_record(dtype: np.dtype[Any]) -> Any:
    """An uninitialised record on the stack. Compiled, it lasts only until its caller returns."""
    return view(np.zeros((), dtype))


@intrinsic
def prefetch_next(record: Any, part: Any) -> None:
    """Ask the CPU to load the same part of the record that follows this one in its array."""
