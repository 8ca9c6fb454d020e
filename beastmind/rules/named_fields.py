"""Storing a record by field name, so that a save outlives changes to the record's layout."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np

from beastmind.rules.records import Record, SetOf, aligned_dtype, fields_of, members_of


class Leaf(NamedTuple):
    offset: int
    dtype: np.dtype[Any]
    enum: Any  # whose names it is stored by, if any
    is_set: bool

    def read(self, content: bytes) -> Any:
        value = np.frombuffer(content, self.dtype, 1, self.offset).item()
        if self.is_set:
            return [self._spell(member) for member in members_of(value)]
        return self._spell(value)

    def write(self, content: bytearray, stored: Any) -> None:
        value = self._set(stored) if self.is_set else self._number(stored)
        np.frombuffer(content, self.dtype, 1, self.offset)[0] = value

    def _set(self, stored: Any) -> int:
        members = {self._number(one) for one in stored}
        if not members <= set(range(8 * self.dtype.itemsize - 1)):
            raise ValueError(f"{stored} is not a set that it can hold")
        return sum(1 << member for member in members)

    def _spell(self, value: Any) -> Any:
        return self.enum(value).name.lower() if self.enum else value

    def _number(self, stored: Any) -> Any:
        return self.enum[stored.upper()] if self.enum else stored


@cache
def _leaves(hint: Any) -> list[tuple[str, Leaf]]:
    return list(_walk(hint))


def _walk(hint: Any) -> Iterator[tuple[str, Leaf]]:
    dtype = aligned_dtype(hint)
    base, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if get_origin(base) is list:
        item = get_args(base)[0]
        parts = [(str(i), item, i * aligned_dtype(item).itemsize) for i in range(marks[0])]
    elif issubclass(base, Record):
        parts = [(name, field, dtype.fields[name][1]) for name, field in fields_of(base).items()]  # type: ignore[index]
    else:
        members = next((mark.members for mark in marks if isinstance(mark, SetOf)), None)
        kind = members or base
        yield "", Leaf(0, dtype, kind if issubclass(kind, IntEnum) else None, members is not None)
        return
    for name, part, offset in parts:
        for path, leaf in _leaves(part):
            yield f"{name}.{path}" if path else name, Leaf(offset + leaf.offset, *leaf[1:])


class NamedFields:
    """A field is named by its path, such as `beasts.2.binder.stamina`."""

    def __init__(self, record: Any) -> None:
        self._leaves = dict(_leaves(record))
        self._paths = list(self._leaves)
        self._offsets = np.array([leaf.offset for leaf in self._leaves.values()])

    def changes(self, before: bytes, after: bytes) -> dict[str, Any]:
        differ = np.flatnonzero(np.frombuffer(before, np.uint8) != np.frombuffer(after, np.uint8))
        paths = (self._paths[i] for i in np.unique(self._offsets.searchsorted(differ, "right") - 1))
        return {path: self._leaves[path].read(after) for path in paths}

    def apply(self, before: bytes, changes: dict[str, Any]) -> bytes:
        content = bytearray(before)
        for path, stored in changes.items():
            self._leaves[path].write(content, stored)
        return bytes(content)
