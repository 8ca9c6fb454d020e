"""A binder's items: those that the GM hands out or takes away, and those that are crafted."""

from beastmind.formats.matching import word
from beastmind.rules.core import Status
from ..state import BINDER, Beast, Item
from ..text.names import ArcanaNames
from .schema import tables

MOST_OF_A_KIND = 99


def obtainable(names: ArcanaNames, beast: Beast) -> dict[str, Item]:
    """The items that this pair could carry, by each of their names."""
    if beast.binder.status == Status.WAITING:
        return {}
    usual = {tables()["items"][word(item)]["name"]: item for item in Item}
    own = {name: Item[kind.upper()] for kind, name in names.beast(beast.slot).items.items()}
    return {word(item): item for item in Item} | usual | own


def difficulty_of(item: Item) -> int | None:
    """Of crafting it, if the house rules give one."""
    difficulty: int | None = tables()["items"][word(item)].get("difficulty")
    return difficulty


def count_of(names: ArcanaNames, beast: Beast, item: Item) -> int:
    return int(beast.binder.items[item])


def stock(names: ArcanaNames, beast: Beast, item: Item, count: int) -> str:
    """Set how many the binder has, and say so."""
    beast.binder.items[item] = count = min(count, MOST_OF_A_KIND)
    usual = tables()["items"][word(item)]["name"]
    name = names.beast(beast.slot).items.setdefault(word(item), usual)
    return f"{names.of(beast.slot + BINDER)} has {count} x {name}."
