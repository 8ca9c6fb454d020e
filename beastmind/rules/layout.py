"""The layout of a game's observations and actions: their sizes, and a name for each position."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import product
from typing import Any, Self

from beastmind.jit.records import blank
from beastmind.rules.core import ActionBitset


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


class Layout:
    """An observation is the general features, then a row of features for each combatant.

    Actions are the plain verbs, then the aimed verbs for each combatant as the target. The first
    three features of a row must be: is an ally, is an enemy, is the actor. A model plays only the
    `version` that it was trained on.
    """

    def __init__(
        self,
        general: type[IntEnum],
        row: type[IntEnum],
        plain: type[IntEnum],
        aimed: type[IntEnum],
        version: int = 1,
    ) -> None:
        self.general, self.row = general, row
        self.plain, self.aimed = plain, aimed
        self.version = version
        self.general_features = len(names_in(general))
        self.row_features = len(names_in(row))
        self.plain_verbs = len(names_in(plain))
        self.aimed_verbs = len(names_in(aimed))

    def features(self, rows: int) -> int:
        return self.general_features + rows * self.row_features

    def actions(self, rows: int) -> int:
        return self.plain_verbs + rows * self.aimed_verbs

    def feature_names(self, rows: int) -> list[str]:
        return _with_rows(self.general, self.row, rows)

    def action_names(self, rows: int) -> list[str]:
        return _with_rows(self.plain, self.aimed, rows)

    def saved_name(self, action: int) -> str:
        """Such as `use_item+2` or `guard@3`. It stays the same if the action's number changes."""
        if action < self.plain_verbs:
            return _verb_name(self.plain, action)
        target, verb = divmod(action - self.plain_verbs, self.aimed_verbs)
        return f"{_verb_name(self.aimed, verb)}@{target}"

    def no_choices(self) -> ActionBitset:
        choices = blank(ActionBitset)
        choices.plain_verbs, choices.aimed_verbs = self.plain_verbs, self.aimed_verbs
        return choices


def _verb_name(verbs: type[IntEnum], verb: int) -> str:
    first = max(member for member in verbs if member <= verb)
    return first.name.lower() + (f"+{verb - first}" if verb > first else "")


def _with_rows(head: type[IntEnum], per_row: type[IntEnum], rows: int) -> list[str]:
    names = names_in(per_row)
    return names_in(head) + [f"{name}@{row}" for row in range(rows) for name in names]
