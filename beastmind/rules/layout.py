"""The layout of a game's observations and actions: their sizes, and a name for each position."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, cached_property
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np

from beastmind.errors import InputError
from beastmind.jit.records import Records, blank, dtype_of
from beastmind.rules.core import MAX_COMBATANTS, ActionBitset, Features, Numbers
from beastmind.rules.selection import MAX_ACTIONS, NO_ACTION, Selection, fill_runs

FIRST_LAYOUT = 1  # what a program gets if it names none


class Positions(IntEnum):
    """Features or verbs, numbered in order. A member is one position, or the first of a span.

        class Row(Positions):
            HP = auto()  # 0
            ODDS = span(["hit", "damage"])  # 1 and 2, named odds.hit and odds.damage
            END = auto()  # 3. It is optional, and gives the size

    Where nothing spans, a plain IntEnum that counts from 0 will do as well.
    """

    _value_: int
    parts: Sequence[str]

    def __new__(cls, *parts: Any) -> Self:
        position = sum(len(member.parts) or 1 for member in cls)
        member = int.__new__(cls, position)
        member._value_ = position
        member.parts = parts
        return member

    @staticmethod
    def _generate_next_value_(*_: Any) -> Any:
        return ()  # `auto()` has no parts


def span(*levels: type[IntEnum] | Iterable[str]) -> Any:
    """A position for each name, or each position of an enum. Several levels give their product."""
    names = [names_in(level) if isinstance(level, type) else level for level in levels]
    return tuple(".".join(combination) for combination in product(*names))


def numbered(stem: str, count: int) -> list[str]:
    return [f"{stem}_{number}" for number in range(count)]


def names_in(positions: type[IntEnum]) -> list[str]:
    names: list[str] = []
    for member in sorted(positions):
        if len(names) != member:
            raise ValueError(f"{member!r} must be {len(names)}: the count of names before it")
        stem = member.name.lower()
        if member.name != "END":
            names += [f"{stem}.{part}" for part in getattr(member, "parts", ())] or [stem]
    return names


class PositionNames(NamedTuple):
    general: tuple[str, ...]
    row: tuple[str, ...]
    plain: tuple[str, ...]
    aimed: tuple[str, ...]


class Layout:
    """An observation is the general features, then a row of features for each combatant.

    Actions are the plain verbs, then the aimed verbs for each combatant as the target. The first
    three features of a row must be: is an ally, is an enemy, is the actor. The rules use the
    game's newest layout. For the earlier ones, see `rules.versions`.
    """

    def __init__(
        self,
        general: type[IntEnum],
        row: type[IntEnum],
        plain: type[IntEnum],
        aimed: type[IntEnum],
        version: int = FIRST_LAYOUT,
    ) -> None:
        self.general, self.row = general, row
        self.plain, self.aimed = plain, aimed
        self.version, self.newest = version, self
        self._first: tuple[Sequence[str], ...] = (), ()  # only a selection needs to know
        self._name(PositionNames(*(tuple(names_in(part)) for part in (general, row, plain, aimed))))

    def _name(self, names: PositionNames) -> None:
        self.names = names
        self.general_features, self.row_features, self.plain_verbs, self.aimed_verbs = map(
            len, names
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self._key == other._key

    def __hash__(self) -> int:
        return hash((self.version, self.general_features, self.row_features))

    @property
    def _key(self) -> tuple[object, ...]:
        return self.version, self.names, self.newest.names

    def __getstate__(self) -> dict[str, object]:
        """A copy of a dtype would slow every call of a kernel."""
        return {name: value for name, value in vars(self).items() if name != "selection"}

    def features(self, rows: int) -> int:
        return self.general_features + rows * self.row_features

    def actions(self, rows: int) -> int:
        return self.plain_verbs + rows * self.aimed_verbs

    def feature_names(self, rows: int) -> list[str]:
        return _with_rows(self.names.general, self.names.row, rows)

    def action_names(self, rows: int) -> list[str]:
        return _with_rows(self.names.plain, self.names.aimed, rows)

    def saved_name(self, action: int) -> str:
        """Such as `use_item+2` or `guard@3`. It stays the same if the action's number changes."""
        if action < self.plain_verbs:
            return _verb_name(self.plain, action)
        target, verb = divmod(action - self.plain_verbs, self.aimed_verbs)
        return f"{_verb_name(self.aimed, verb)}@{target}"

    def no_choices(self) -> ActionBitset:
        """The rules' choices always go by the newest layout."""
        choices = blank(ActionBitset)
        choices.plain_verbs, choices.aimed_verbs = self.newest.plain_verbs, self.newest.aimed_verbs
        return choices

    def scratch(self) -> Features:
        """Room for the observation that this layout's is selected from."""
        return np.empty(self.newest.features(MAX_COMBATANTS), np.float32)

    def includes(self, other: "Layout") -> bool:
        """Whether it has every action that the other has."""
        ours, theirs = self._hidden, other._hidden
        return not (ours[0] & ~theirs[0] or ours[1] & ~theirs[1])

    def actions_from(self, other: "Layout", actions: Numbers) -> Numbers:
        """Renumber another layout's actions. Any that either lacks becomes NO_ACTION."""
        return _renumbering(other, self).take(actions + 1, mode="clip")

    def numbers_of(self, other: "Layout") -> Numbers:
        """The same, as a table by the other layout's actions."""
        return _renumbering(other, self)[1:]

    @property
    def _with_first(self) -> list[tuple[Sequence[str], Sequence[str]]]:
        """Its general and its row features, each beside those of layout 1."""
        return list(zip(self.names[:2], self._first, strict=True))

    @cached_property
    def _positions(self) -> list[list[int]]:
        """Where each of its features and verbs is in the newest layout."""
        found = []
        for names, all_names in zip(self.names, self._offered, strict=True):
            places = {name: place for place, name in enumerate(all_names)}
            found.append([places[name] for name in names])
        return found

    @property
    def _offered(self) -> PositionNames:
        """The names that its own are selected from."""
        return self.newest.names

    @cached_property
    def _hidden(self) -> tuple[int, int]:
        """The plain and the aimed verbs that it lacks, as sets."""
        plain, aimed = (
            (1 << len(names)) - 1 - sum(1 << verb for verb in verbs)
            for names, verbs in zip(self.newest.names[2:], self._positions[2:], strict=True)
        )
        return plain, aimed

    @cached_property
    def _to_newest(self) -> Numbers:
        """By action. The last entry is for numbers that are out of range."""
        plain, aimed = self._positions[2:]
        starts = map(self.newest.actions, range(MAX_COMBATANTS))
        numbers = [*plain, *(start + verb for start in starts for verb in aimed)]
        return np.array(numbers + [NO_ACTION] * (MAX_ACTIONS + 1 - len(numbers)), np.int64)

    @cached_property
    def _from_newest(self) -> Numbers:
        numbers, count = np.full(MAX_ACTIONS + 1, NO_ACTION), self.actions(MAX_COMBATANTS)
        numbers[self._to_newest[:count]] = np.arange(count)
        return numbers

    @cached_property
    def selection(self) -> Records:
        """This layout for compiled code, as an array of one `Selection`."""
        array = np.zeros(1, dtype_of(Selection))
        self._describe(array[0])
        return array

    def _describe(self, record: Any) -> None:
        record.every_feature = self.names[:2] == self.newest.names[:2]
        record.newer_features = any(set(ours) - set(first) for ours, first in self._with_first)
        is_first = all(ours == first for ours, first in self._with_first)
        record.leading = self._in_order and is_first and not record.every_feature
        record.hidden_plain, record.hidden_aimed = self._hidden
        fill_runs(record.general, self._positions[0], self.newest.general_features)
        fill_runs(record.row, self._positions[1], self.newest.row_features)
        record.to_newest, record.from_newest = self._to_newest[:-1], self._from_newest[:-1]

    @property
    def _in_order(self) -> bool:
        return all(places == [*range(len(places))] for places in self._positions[:2])


class Selected(Layout):
    """Some of the newest layout's features and verbs, by name and in any order."""

    def __init__(
        self, newest: Layout, names: PositionNames, version: int, first: PositionNames
    ) -> None:
        """`first` has the names in layout 1. The enums remain those of the newest layout."""
        super().__init__(newest.general, newest.row, newest.plain, newest.aimed, version)
        self.newest, self._first = newest, first[:2]
        self._name(names)
        for ours, theirs in zip(names, self._offered, strict=True):
            if missing := set(ours) - set(theirs):
                raise InputError(f"layout {version} has {min(missing)}, and the newest does not.")

    def saved_name(self, action: int) -> str:
        return self.newest.saved_name(int(self._to_newest[action]))


@cache
def _renumbering(source: Layout, target: Layout) -> Numbers:
    """By the source's action plus one. The first and last entries are for those out of range."""
    numbers = target._from_newest[np.maximum(source._to_newest, -1)]
    return np.concatenate([[NO_ACTION], numbers])


def _verb_name(verbs: type[IntEnum], verb: int) -> str:
    first = max(member for member in verbs if member <= verb)
    return first.name.lower() + (f"+{verb - first}" if verb > first else "")


def _with_rows(head: Sequence[str], per_row: Sequence[str], rows: int) -> list[str]:
    return [*head, *(f"{name}@{row}" for row in range(rows) for name in per_row)]
