"""The layout of a game's observations and actions: their sizes, and a name for each position."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import product

from beastmind.jit.records import blank
from beastmind.rules.core import ActionBitset


@dataclass(frozen=True)
class Block:
    """An enum of positions, counted from 0. An optional last member, `END`, gives the size.

    A member that spans several positions lists a name for each in `parts`.
    """

    positions: type[IntEnum]
    parts: Mapping[int, Sequence[str]] = field(default_factory=dict)

    @property
    def members(self) -> list[IntEnum]:
        return sorted(member for member in self.positions if member.name != "END")

    def names(self) -> list[str]:
        names: list[str] = []
        for member in sorted(self.positions):
            if len(names) != member:
                raise ValueError(f"{member!r} must be {len(names)}: the count of names before it")
            stem = member.name.lower()
            if member.name != "END":
                names += [f"{stem}.{part}" for part in self.parts.get(member, ())] or [stem]
        return names


class Layout:
    """An observation is the general features, then a row of features for each combatant.

    Actions are the plain verbs, then the aimed verbs for each combatant as the target. The first
    three features of a row must be: is an ally, is an enemy, is the actor. A model plays only the
    `version` that it was trained on.
    """

    def __init__(
        self, general: Block, row: Block, plain: Block, aimed: Block, version: int = 1
    ) -> None:
        self.general, self.row = general, row
        self.plain, self.aimed = plain, aimed
        self.version = version
        self.general_features = len(general.names())
        self.row_features = len(row.names())
        self.plain_verbs = len(plain.names())
        self.aimed_verbs = len(aimed.names())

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


def _verb_name(block: Block, verb: int) -> str:
    first = max(member for member in block.positions if member <= verb)
    return first.name.lower() + (f"+{verb - first}" if verb > first else "")


def _with_rows(head: Block, per_row: Block, rows: int) -> list[str]:
    names = per_row.names()
    return head.names() + [f"{name}@{row}" for row in range(rows) for name in names]


def member_names(members: Iterable[IntEnum]) -> list[str]:
    return [member.name.lower() for member in members]


def numbered(stem: str, count: int) -> list[str]:
    return [f"{stem}_{number}" for number in range(count)]


def name_product(outer: Iterable[str], inner: Iterable[str]) -> list[str]:
    return [".".join(pair) for pair in product(outer, inner)]
