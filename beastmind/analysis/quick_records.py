"""Fights whose record is several times quicker to read from Python than NumPy's `record` is."""

from functools import cache
from typing import Any

import numpy as np

from beastmind.rules.fights import Fights


class _Record(np.void):  # type: ignore[misc]  # NumPy's own `record` does the same
    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except (ValueError, IndexError, KeyError):
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


@cache
def _quick(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The same layout, in which every record at any depth is a `_Record`."""
    if dtype.subdtype:
        return np.dtype((_quick(dtype.subdtype[0]), dtype.shape))
    if not (dtype.names and dtype.fields):
        return dtype
    fields = [dtype.fields[name] for name in dtype.names]
    layout: Any = {
        "names": dtype.names,
        "formats": [_quick(field[0]) for field in fields],
        "offsets": [field[1] for field in fields],
        "titles": [next(iter(field[2:]), None) for field in fields],
        "itemsize": dtype.itemsize,
    }
    return np.dtype((_Record, np.dtype(layout)))


class _QuickFight(Fights):
    record: Any

    @property
    def first(self) -> Any:
        return self.record


def one_by_one(fights: Fights) -> list[Fights]:
    """Each fight by itself, in the same memory. Kernels still get the usual records."""
    quick = np.ndarray(len(fights.records), _quick(fights.records.dtype), fights.records)
    singles = [_QuickFight(fights.rules, fights.records, at) for at in fights.index[:, None]]
    for single in singles:
        vars(single)["record"] = quick[single.index[0]]
    return [*singles]
