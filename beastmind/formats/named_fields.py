"""Storing a record by field name, so that a save outlives changes to the record's layout.

A field is named by its path, such as `items.2.price`.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np

from beastmind.jit.bitsets import set_bits
from beastmind.jit.records import OrNumber, Record, SetOf, StoredAs, aligned_dtype, fields_of

Value = int | float | str | list[int | str]  # as it is stored


class Leaf(NamedTuple):
    """A field that holds one number, enum member or bitset."""

    dtype: np.dtype[Any]
    enum: Any  # if set, values are stored as the names of its members
    is_set: bool
    or_number: bool  # a value that the enum lacks is stored as it is

    def read(self, content: bytes, offset: int) -> Any:
        value = np.frombuffer(content, self.dtype, 1, offset).item()
        if self.is_set:
            return [self._name(member) for member in set_bits(value)]
        return self._name(value)

    def write(self, content: bytearray, offset: int, stored: Any) -> None:
        value = self._set(stored) if self.is_set else self._number(stored)
        np.frombuffer(content, self.dtype, 1, offset)[0] = value

    def _set(self, stored: Any) -> int:
        members = {self._number(one) for one in stored}
        if not members <= set(range(8 * self.dtype.itemsize - 1)):
            raise ValueError(f"{stored} is not a set that it can hold")
        return sum(1 << member for member in members)

    def _name(self, value: Any) -> Any:
        is_named = self.enum and not (self.or_number and value >= len(self.enum))
        return self.enum(value).name.lower() if is_named else value

    def _number(self, stored: Any) -> Any:
        is_named = self.enum and not (self.or_number and isinstance(stored, int))
        return self.enum[stored.upper()] if is_named else stored


class Part(NamedTuple):
    offset: int  # within its parent
    size: int
    shape: "Shape"


Shape = Leaf | dict[str, Part]


def _stored_name(name: str, hint: Any) -> str:
    return next((mark.name for mark in get_args(hint) if isinstance(mark, StoredAs)), name)


@cache
def shape_of(hint: Any) -> Shape:
    dtype = aligned_dtype(hint)
    base, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if get_origin(base) in (list, Sequence):
        size, item = dtype.itemsize // marks[0], shape_of(get_args(base)[0])
        return {str(index): Part(index * size, size, item) for index in range(marks[0])}
    if issubclass(base, Record):
        assert dtype.fields
        parts = {
            _stored_name(name, field): Part(
                dtype.fields[name][1], dtype[name].itemsize, shape_of(field)
            )
            for name, field in fields_of(base).items()
        }
        return parts[""].shape if "" in parts else parts
    members = next((mark.members for mark in marks if isinstance(mark, SetOf)), None)
    kind = members or base
    enum = kind if issubclass(kind, IntEnum) else None
    return Leaf(dtype, enum, members is not None, OrNumber() in marks)


def _changes(shape: Shape, before: bytes, after: bytes, path: str) -> Iterator[tuple[str, Value]]:
    if isinstance(shape, Leaf):
        yield path.removeprefix("."), shape.read(after, 0)
        return
    for name, (offset, size, part) in shape.items():
        old, new = before[offset : offset + size], after[offset : offset + size]
        if old != new:
            yield from _changes(part, old, new, f"{path}.{name}")


def changed_fields(record: Any, before: bytes, after: bytes) -> dict[str, Value]:
    """The new value of each field that differs, by its path."""
    return dict(_changes(shape_of(record), before, after, ""))


@cache
def leaf_at(record: Any, path: str) -> tuple[Leaf, int]:
    """The field, and its offset in the whole record."""
    shape, offset = shape_of(record), 0
    for name in path.split("."):
        if isinstance(shape, Leaf) or name not in shape:
            raise KeyError(path)
        offset += shape[name].offset
        shape = shape[name].shape
    if not isinstance(shape, Leaf):
        raise KeyError(path)
    return shape, offset


def with_fields(record: Any, before: bytes, changes: Mapping[str, Value]) -> bytes:
    """Apply the result of `changed_fields`."""
    content = bytearray(before)
    for path, stored in changes.items():
        leaf, offset = leaf_at(record, path)
        leaf.write(content, offset, stored)
    return bytes(content)
