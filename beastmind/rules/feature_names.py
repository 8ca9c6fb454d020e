"""Names for what has only a number: features, actions, and the cast of a generated fight."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from importlib import import_module
from itertools import product
from typing import Any

from beastmind.rules.registry import system_named


@dataclass(frozen=True)
class Block:
    """An enum of positions. A member that takes up several has a name for each, in `parts`."""

    positions: type[IntEnum]
    parts: Mapping[int, Sequence[str]] = field(default_factory=dict)

    @property
    def members(self) -> list[IntEnum]:
        return sorted(member for member in self.positions if member.name != "END")

    def names(self) -> list[str]:
        names: list[str] = []
        for member in self.members:
            if len(names) != member:
                raise ValueError(f"the names before {member!r} number {len(names)}")
            stem = member.name.lower()
            names += [f"{stem}.{part}" for part in self.parts.get(member, ())] or [stem]
        return names


@dataclass(frozen=True)
class FeatureNames:
    """Each game's package in `rules` has one, as `FEATURE_NAMES`, in its `legend` module."""

    general: Block
    row: Block
    plain: Block
    aimed: Block
    # A narrator's names for a generated fight, from it and the names of the empty encounter.
    stand_ins: Callable[[Any, dict[str, Any]], dict[str, Any]]

    def features(self, rows: int) -> list[str]:
        return _laid_out(self.general, self.row, rows)

    def actions(self, rows: int) -> list[str]:
        return _laid_out(self.plain, self.aimed, rows)


def _laid_out(once: Block, for_each: Block, rows: int) -> list[str]:
    names = for_each.names()
    return once.names() + [f"{name}@{row}" for row in range(rows) for name in names]


def legend(system: str) -> FeatureNames:
    found: FeatureNames = import_module(
        f"beastmind.games.{system_named(system).module}.features.names"
    ).FEATURE_NAMES
    return found


def each(members: Iterable[IntEnum]) -> list[str]:
    return [member.name.lower() for member in members]


def counted(stem: str, count: int) -> list[str]:
    return [f"{stem}_{number}" for number in range(count)]


def crossed(outer: Iterable[str], inner: Iterable[str]) -> list[str]:
    return [".".join(pair) for pair in product(outer, inner)]
