"""Range checks for fights that are read from disk, since compiled code does not check bounds.

Each game's `check_fields` names the fields that its rules index, divide or loop by. The ranges
must leave room for whatever a GM's rulings can do.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.jit.records import Records
from beastmind.rules.core import (
    MAX_COMBATANTS,
    MAX_ENCOUNTER_EVENTS,
    MAX_EVENT_EFFECTS,
    Behavior,
    EventAction,
    Side,
    Status,
    Winner,
)
from beastmind.rules.slots import NOBODY

LARGE = 10**9  # the bound of a field that has no other


def _broadcastable(over: NDArray[Any], value: Any) -> Any:
    """Add trailing axes, so that a value for each fight or combatant broadcasts over its parts."""
    return np.reshape(value, np.shape(value) + (1,) * (over.ndim - np.ndim(value)))


class Fields:
    """Checks the shared fields when it is made, and has methods to check a game's own.

    A path such as `beasts.zone` means that field of every beast in every fight.
    """

    def __init__(self, records: Records) -> None:
        self._records = records
        self.within("count", 1, MAX_COMBATANTS)
        self.within("round_number", 0, LARGE)
        self.within("decisions", 0, LARGE)
        self.count = self["count"]
        self.within("actor", 0, self.count - 1)
        self.present = np.arange(MAX_COMBATANTS) < self.count[:, None]
        self.under_way = (self["decisions"] > 0) & (self["winner"] == Winner.NONE)
        self._check_combatants()
        self._check_objective_and_events()

    def __getitem__(self, path: str) -> NDArray[Any]:
        values = self._records
        for name in path.split("."):
            values = values[name]
        return np.asarray(values)

    def require(self, path: str, holds: Any, where: Any = True) -> None:
        values = self[path]
        wrong = ~_broadcastable(values, holds) & _broadcastable(values, where)
        if wrong.any():
            at = tuple(np.argwhere(np.broadcast_to(wrong, values.shape))[0])
            raise InputError(f"{self._stored_path(path, at[1:])} cannot be {values[at]}.")

    def within(self, path: str, low: Any, high: Any, where: Any = True) -> None:
        values = self[path]
        low, high = _broadcastable(values, low), _broadcastable(values, high)
        self.require(path, (low <= values) & (values <= high), where)

    def combatant_or_nobody(self, *paths: str) -> None:
        for path in paths:
            self.within(path, NOBODY, self.count - 1)

    def sets_of_combatants(self, *paths: str) -> None:
        for path in paths:
            self.within(path, 0, (1 << self.count) - 1)

    def _check_combatants(self) -> None:
        # Errors use the game's own name for `combatants`, as saves do.
        layout: Any = self._records.dtype.fields
        path = next(name for name in layout if layout[name] == layout["combatants"])
        active, slots = "teams.active", np.arange(MAX_COMBATANTS)
        self.combatant_or_nobody(f"{path}.protects")
        self.require(f"{path}.slot", self[f"{path}.slot"] == slots, self.present)
        fighting = self.present & (self[f"{path}.status"] == Status.ACTIVE)
        sides = [((fighting & (self[f"{path}.side"] == side)) << slots).sum(1) for side in Side]
        self.sets_of_combatants(active)
        self.require(active, self[active] == np.transpose(sides), self.under_way)
        self.require("actor", fighting[np.arange(len(fighting)), self["actor"]], self.under_way)

    def _check_objective_and_events(self) -> None:
        self.sets_of_combatants("objective.defeat", "objective.protect")
        self.sets_of_combatants("events.triggers.subjects", "events.effects.subjects")
        self.within("events.count", 0, MAX_ENCOUNTER_EVENTS)
        self.within("events.effect_count", 0, MAX_EVENT_EFFECTS)
        self.within("events.pending", 0, (1 << self["events.count"].astype(int)) - 1)
        self.within("events.effects.amount", 0, LARGE)
        is_a_behavior = self["events.effects.action"] == EventAction.BEHAVIOR
        self.within("events.effects.amount", 0, len(Behavior) - 1, is_a_behavior)

    def _stored_path(self, path: str, indices: tuple[int, ...]) -> str:
        """The path as a save spells it, with its indices."""
        dtype, steps, left = self._records.dtype, [], list(indices)
        for name in path.split("."):
            dtype = dtype[name]
            steps += [name, str(left.pop(0))] if dtype.shape else [name]
            dtype = dtype.base
        return ".".join(steps)
