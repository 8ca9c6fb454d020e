"""The items on a player's menu, and the items that were chosen in a fight so far."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from beastmind.formats.matching import word
from beastmind.rules.core import Side
from beastmind.rules.live.commands import actions_by_name
from beastmind.rules.live.fight import LiveFight, TurnId
from beastmind.rules.text.menus import Entry, Menu

PARTY, GUESTS = word(Side.PARTY), "guests"


class MenuItem(NamedTuple):
    """An entry of the menu, or of one of its submenus."""

    key: str  # what to type for it
    text: str
    line: tuple[int, ...]  # its actions
    instead_of: int | None = None  # the action that its menu takes unasked, unless kept open


class ActionTaken(NamedTuple):
    at: int  # the index in the history at which it was chosen
    action: int
    turn: TurnId
    by_person: bool  # a person chose it, for the party


class MenuDecision(NamedTuple):
    """One answer to the menu, which may stand for several actions."""

    at: int
    fight: LiveFight  # as it was then
    item: MenuItem


def chooser(fight: Any) -> str:
    """Whose choice it is: "party", "foes" or GUESTS."""
    is_guest = fight.side == Side.PARTY and fight.combatants[fight.actor].guest
    return GUESTS if is_guest else word(Side(fight.side))


def _item(menu: Menu, entry: Entry, key: str) -> MenuItem:
    target = entry.choice and entry.choice.target
    text = f"{entry.label} ({target})" if target and target not in entry.label else entry.label
    return MenuItem(key, text, entry.plan, menu.usual)


def menu_items(fight: LiveFight) -> list[MenuItem]:
    """An item that has several keys is listed once, under the first."""
    items: dict[tuple[int, ...], MenuItem] = {}
    menu = fight.menu()
    for entry in menu.entries:
        if entry.plan:
            items.setdefault(entry.plan, _item(menu, entry, entry.key))
        gap = " " if entry.key.isdigit() else ""
        for inner in entry.submenu:
            items.setdefault(inner.plan, _item(menu, inner, entry.key + gap + inner.key))
    return list(items.values())


def item_for(fight: LiveFight, actions: Sequence[int]) -> MenuItem:
    """The longest item that these actions begin with. If there is none, it has no key."""
    matching = [item for item in menu_items(fight) if item.line == tuple(actions[: len(item.line)])]
    unlisted = MenuItem("", fight.describe(actions[:1])[0].text, (actions[0],))
    return max(matching, key=lambda item: len(item.line), default=unlisted)


def actions_taken(fight: LiveFight) -> Iterator[ActionTaken]:
    for at, (before, snapshot) in enumerate(pairwise(fight.history)):
        if not snapshot.chose:
            continue
        fights = before.fights(fight.rules)
        action = actions_by_name(fight.rules, fights).get(snapshot.chose)
        if action is not None:  # otherwise the rules have changed since it was saved
            record = fights.first
            by_person = chooser(record) == PARTY and not snapshot.by_agent
            yield ActionTaken(at, action, (int(record.actor), int(record.turns)), by_person)


def decisions_of(fight: LiveFight) -> Iterator[MenuDecision]:
    """The decisions that a person made for the party, leaving out what the menu does unasked."""
    taken = list(actions_taken(fight))
    while taken:
        first, length = taken[0], 1
        if first.by_person and (then := fight.as_at(first.at)).default_action != first.action:
            actions = [one.action for one in taken if one.turn == first.turn and one.by_person]
            item = item_for(then, actions)
            if item.key or then.describe(item.line)[0].kind != "skip":
                yield MenuDecision(first.at, then, item)
            length = len(item.line)
        del taken[:length]
