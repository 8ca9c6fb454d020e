"""Checking fights that come from disk, since compiled code does not check bounds.

Each game's `check_fields` names the fields that its rules index, divide or loop by. The ranges
must leave room for whatever a GM's rulings can do.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.jit.records import NOBODY, Records
from beastmind.rules.core import MAX_COMBATANTS, Side, Status, Winner

PLENTY = 10**9


def _spread(over: NDArray[Any], value: Any) -> Any:
    """What holds for a fight, or a combatant, holds for all of its parts."""
    return np.reshape(value, np.shape(value) + (1,) * (over.ndim - np.ndim(value)))


class Fields:
    """A path such as `beasts.zone` gives that field of every beast in every fight."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self.within("count", 1, MAX_COMBATANTS)
        self.within("round_number", 0, PLENTY)
        self.within("decisions", 0, PLENTY)
        self.count = self["count"]
        self.within("actor", 0, self.count - 1)
        self.present = np.arange(MAX_COMBATANTS) < self.count[:, None]
        self.under_way = (self["decisions"] > 0) & (self["winner"] == Winner.NONE)

    def __getitem__(self, path: str) -> NDArray[Any]:
        values = self._records
        for name in path.split("."):
            values = values[name]
        return np.asarray(values)

    def require(self, path: str, holds: Any, where: Any = True) -> None:
        values = self[path]
        wrong = ~_spread(values, holds) & _spread(values, where)
        if wrong.any():
            at = tuple(np.argwhere(np.broadcast_to(wrong, values.shape))[0])
            raise InputError(f"{self._in_full(path, at[1:])} cannot be {values[at]}.")

    def within(self, path: str, low: Any, high: Any, where: Any = True) -> None:
        values = self[path]
        self.require(
            path, (values >= _spread(values, low)) & (values <= _spread(values, high)), where
        )

    def someone(self, *paths: str) -> None:
        """Each is a combatant, or NOBODY."""
        for path in paths:
            self.within(path, NOBODY, self.count - 1)

    def sets_of_combatants(self, *paths: str) -> None:
        for path in paths:
            self.within(path, 0, (1 << self.count) - 1)

    def cast(self, path: str, active: str) -> None:
        """Each knows its own slot, and each side's set of those who are active is right."""
        slots = np.arange(MAX_COMBATANTS)
        self.require(f"{path}.slot", self[f"{path}.slot"] == slots, self.present)
        fighting = self.present & (self[f"{path}.status"] == Status.ACTIVE)
        sides = [((fighting & (self[f"{path}.side"] == side)) << slots).sum(1) for side in Side]
        self.sets_of_combatants(active)
        self.require(active, self[active] == np.transpose(sides), self.under_way)
        self.require("actor", fighting[np.arange(len(fighting)), self["actor"]], self.under_way)

    def _in_full(self, path: str, indices: tuple[int, ...]) -> str:
        """As a save spells it."""
        dtype, steps, left = self._records.dtype, [], list(indices)
        for name in path.split("."):
            dtype = dtype[name]
            steps += [name, str(left.pop(0))] if dtype.shape else [name]
            dtype = dtype.base
        return ".".join(steps)
