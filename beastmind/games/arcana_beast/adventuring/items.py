"""A binder's items: those that the GM hands out or takes away, and those that are crafted."""

from beastmind.formats.matching import word
from beastmind.rules.core import Status
from ..state import BINDER, ITEMS, Beast, Item
from ..text.names import ArcanaNames
from .schema import tables

MOST_OF_A_KIND = 99


def obtainable(names: ArcanaNames, beast: Beast) -> dict[str, int]:
    """By each of their names: the printed items, and from ITEMS on those of this binder's sheet."""
    if beast.binder.status == Status.WAITING:
        return {}
    sheet = names.beast(beast.slot)
    known: dict[str, int] = {word(item): item for item in Item}
    known |= {tables()["items"][word(item)]["name"]: item for item in Item}
    known |= {name: Item[kind.upper()] for kind, name in sheet.items.items()}
    return known | {name: item for item, name in enumerate(sheet.home_made_items, ITEMS)}


def difficulty_of(item: int) -> int | None:
    """Of crafting it, if the house rules give one."""
    return None if item >= ITEMS else tables()["items"][word(Item(item))].get("difficulty")


def count_of(beast: Beast, item: int) -> int:
    binder = beast.binder
    return int(binder.items[item] if item < ITEMS else binder.home_made_items[item - ITEMS].count)


def stock(names: ArcanaNames, beast: Beast, item: int, count: int) -> str:
    """Set how many the binder has, and say so."""
    sheet, count = names.beast(beast.slot), min(count, MOST_OF_A_KIND)
    if item < ITEMS:
        kind, beast.binder.items[item] = word(Item(item)), count
        name = sheet.items.setdefault(kind, tables()["items"][kind]["name"])
    else:
        name = sheet.home_made_items[item - ITEMS]
        beast.binder.home_made_items[item - ITEMS].count = count
    return f"{names.of(beast.slot + BINDER)} has {count} x {name}."
