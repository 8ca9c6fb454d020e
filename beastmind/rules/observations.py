"""The environments' `observation` option: a selection of a layout's features, by name."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.layout import FIRST_LAYOUT, Layout, PositionNames, Selected
from beastmind.rules.selection import fill_runs
from beastmind.rules.versions import Versioned, layout_of, layouts_of

KINDS = ("full", "raw", "players")
Observation = str | Sequence[str]


class FeatureGroups(NamedTuple):
    """Each is a list of names, with spaces between. `odds` also stands for every `odds.*`."""

    computed: str = ""  # odds and estimates
    secret: str = ""  # others that give away something of an enemy's sheet, or of the events
    public: str = ""  # of an enemy's row, what can be seen, besides its first three features
    health: str = ""  # and what is seen only roughly


class Grouped(Versioned, Protocol):
    feature_groups: FeatureGroups


def named_by(words: Iterable[str], names: Iterable[str]) -> list[str]:
    """Those of the names that are among the words, or in a group that is."""
    starts = tuple(f"{word}." for word in words)
    return [name for name in names if f"{name}.".startswith(starts)]


def _without(words: str, names: PositionNames) -> PositionNames:
    dropped = set(named_by(words.split(), names.general + names.row))
    general, row = (tuple(name for name in part if name not in dropped) for part in names[:2])
    return names._replace(general=general, row=row)


class Observed(Selected):
    """A layout's actions, with some of its features. A general one may be a row's, as `hp@3`."""

    def __init__(
        self, rules: Grouped, base: Layout, names: PositionNames, hides_enemies: bool = False
    ) -> None:
        self.hides_enemies, self._groups = hides_enemies, rules.feature_groups
        first = layout_of(rules, FIRST_LAYOUT).names
        self._raw_names = _without(self._groups.computed, first)[:2]
        super().__init__(base.newest, names, base.version, first)

    @property
    def _key(self) -> tuple[object, ...]:
        return *super()._key, self.hides_enemies

    @property
    def _offered(self) -> PositionNames:
        return self.newest.names._replace(general=tuple(self.newest.feature_names(MAX_COMBATANTS)))

    def _describe(self, record: Any) -> None:
        super()._describe(record)
        groups, row = self._groups, self.names.row
        stems = [name.partition("@")[0] for name in self.names.general + row]
        record.raw = bool(groups.computed) and not named_by(groups.computed.split(), stems)
        record.least = max(self._positions[0], default=-1) + 1
        is_raw = self.names[:2] == self._raw_names and self._in_order
        record.leading = (record.leading or (record.raw and is_raw)) and not self.hides_enemies
        record.hides_enemies = self.hides_enemies
        health = named_by(groups.health.split(), row)
        shown = {*self.newest.names.row[:3], *health, *named_by(groups.public.split(), row)}
        fill_runs(record.secret, [at for at, name in enumerate(row) if name not in shown], len(row))
        fill_runs(record.health, [row.index(name) for name in health], len(row))


def _listed(base: Layout, words: Sequence[str], rows: int) -> PositionNames:
    """If any word names a row, the features come exactly as listed. Otherwise, rows come last."""
    general, row = base.names[:2]
    by_row, found = any("@" in word for word in words), []
    for word in words:
        stem, has_row, number = word.strip().lower().partition("@")
        names = named_by([stem], general + row) or [match_option(stem, general + row, "feature")]
        wanted = [int(number)] if number.isdecimal() and int(number) < rows else []
        if has_row and not (wanted and names[0] in row):
            raise InputError(f'there is no feature "{word}": a row\'s ends in @0 to @{rows - 1}.')
        if by_row and names[0] in row:
            names = [f"{name}@{at}" for at in wanted or range(rows) for name in names]
        found += names
    parts = ([name for name in dict.fromkeys(found) if (name in row) == own] for own in (0, 1))
    return base.names._replace(general=tuple(next(parts)), row=tuple(next(parts)))


def observed(
    rules: Grouped, version: Layout | int, observation: Observation, rows: int = MAX_COMBATANTS
) -> Layout:
    """The layout of this version, with only the features that `observation` selects."""
    base, groups = layout_of(rules, version), rules.feature_groups
    if not isinstance(observation, str):
        words = list(observation) if isinstance(observation, Iterable) else []
        if not words or not all(isinstance(word, str) for word in words):
            raise InputError(f"observation is {', '.join(KINDS)}, or a list of feature names.")
        return Observed(rules, base, _listed(base, words, rows))
    kind = match_option(observation, KINDS, "observation")
    if kind == "full":
        return base
    dropped = groups.computed if kind == "raw" else f"{groups.computed} {groups.secret}"
    return Observed(rules, base, _without(dropped, base.names), hides_enemies=kind == "players")


def layouts_with(rules: Grouped, observation: Observation) -> list[Layout]:
    """The selection in each layout that has its features, the oldest first."""
    *earlier, newest = layouts_of(rules)
    found = []
    for layout in earlier:
        with suppress(InputError):
            found.append(observed(rules, layout, observation))
    return [*found, observed(rules, newest, observation)]
