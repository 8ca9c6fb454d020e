"""What a player could choose from the menu, and what was chosen in a fight so far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from beastmind.rules.core import Side
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Entry, Menu
from beastmind.table.deeds import legal_actions
from beastmind.table.game import Table


class Way(NamedTuple):
    """One thing on the menu."""

    key: str  # what to type for it
    text: str
    line: tuple[int, ...]
    instead_of: int | None = None  # what its menu does unasked, unless it is kept open


class Step(NamedTuple):
    at: int  # the moment of the history at which it was chosen
    action: int
    turn: tuple[int, int]  # whose, and which
    by_person: bool  # for the party


@dataclass(frozen=True)
class Decision:
    """One answer to the menu. It may take several steps."""

    at: int
    table: Table  # as it stood
    turn: tuple[int, int]
    way: Way


def _way(menu: Menu, entry: Entry, key: str) -> Way:
    target = entry.choice and entry.choice.target
    unnamed = target and target not in entry.label
    text = f"{entry.label} ({target})" if unnamed else entry.label
    return Way(key, text, entry.plan, menu.usual)


def ways(table: Table) -> list[Way]:
    """Each once, under its plainest key."""
    found: dict[tuple[int, ...], Way] = {}
    menu = table.narrator.menu(table.fights)
    for entry in menu.entries:
        if entry.plan:
            found.setdefault(entry.plan, _way(menu, entry, entry.key))
        for inner in entry.submenu:
            gap = " " * entry.key.isdigit()
            found.setdefault(inner.plan, _way(menu, inner, entry.key + gap + inner.key))
    return list(found.values())


def way_of(table: Table, actions: Sequence[int]) -> Way:
    """The longest that these begin with. A GM's turn may begin with what no menu has."""
    begun = [way for way in ways(table) if way.line == tuple(actions[: len(way.line)])]
    unlisted = Way("", table.describe(actions[:1])[0].text, (actions[0],))
    return max(begun, key=lambda way: len(way.line), default=unlisted)


def steps_of(table: Table) -> Iterator[Step]:
    rules = table.rules
    for at, (before, moment) in enumerate(pairwise(table.history)):
        if moment.chose:
            fights = before.fights(rules)
            fight, named = fights.first, {rules.action_name(a): a for a in legal_actions(fights)}
            if moment.chose in named:  # else the rules have changed since
                turn = int(fight.actor), int(fight.turns)
                by_person = bool(fight.side == Side.PARTY) and not moment.by_agent
                yield Step(at, named[moment.chose], turn, by_person)


def decisions_of(table: Table) -> Iterator[Decision]:
    """Those that a person made for the party. What the menu does unasked is not one."""
    steps, usual = list(steps_of(table)), referee(table.rules.name).usual
    while steps:
        step, length = steps[0], 1
        if step.by_person and usual((then := table.as_at(step.at)).fight) != step.action:
            way = way_of(then, [s.action for s in steps if s.turn == step.turn and s.by_person])
            if way.key or then.describe(way.line)[0].kind != "skip":
                yield Decision(step.at, then, step.turn, way)
            length = len(way.line)
        del steps[:length]
