"""The character builder for a partner and binder. The rulebook has none: this is a house rule."""

import re
from collections.abc import Mapping

from beastmind.errors import InputError
from beastmind.formats.matching import spelling
from beastmind.rules.adventuring import Asker
from beastmind.rules.parties import Sheet
from ..sheets.build import built_in_settings
from ..text.names import STATS
from .schema import tables

POINTS, HIGHEST = 14, 4
BINDER_BEST = (4, 3)  # and 2 in the rest
SPECIAL_RANK = 2
OWN = "my own numbers"


def _numbers(typed: str) -> list[int]:
    numbers = [int(digit) for digit in re.sub(r"[^0-9]", "", typed)]
    if len(numbers) != len(STATS) or not all(1 <= number <= HIGHEST for number in numbers):
        raise InputError(f"type five numbers from 1 to {HIGHEST}.")
    if sum(numbers) != POINTS:
        raise InputError(f"those come to {sum(numbers)}, and must come to {POINTS}.")
    return numbers


def _stats(ask: Asker) -> dict[str, int]:
    builds = tables()["builds"]
    order = ", ".join(stat.title() for stat in STATS)
    options = {
        name: f"{' '.join(map(str, build['stats']))}  {build['about']}"
        for name, build in builds.items()
    }
    chosen = ask.option(f"Its build ({order})", options | {OWN: f"{POINTS} points to share"})
    numbers = builds[chosen]["stats"] if chosen in builds else None
    numbers = numbers or _numbers(ask.text(order, "3 3 3 3 2", _numbers))
    return dict(zip(STATS, numbers, strict=True))


def _two(ask: Asker, questions: tuple[str, str], options: Mapping[str, str]) -> tuple[str, str]:
    first = ask.option(questions[0], options)
    return first, ask.option(questions[1], {k: v for k, v in options.items() if k != first})


def _binder(ask: Asker, partner: str) -> Sheet:
    def distinct(name: str) -> None:
        if spelling(name) == spelling(partner):
            raise InputError("your partner has that name.")

    binder: Sheet = {"name": ask.text("Your binder's name", "Robin", distinct)}
    best = _two(ask, ("Your best stat", "Your second best"), tables()["binder_stats"])
    talents = {name: stat.title() for name, stat in tables()["talents"].items()}
    binder |= dict(zip(best, BINDER_BEST, strict=True))
    binder["talents"] = list(_two(ask, ("A Talent", "Another Talent"), talents))
    return binder | {"flaw": ask.option("Your Flaw", tables()["flaws"])}


def build_sheet(ask: Asker) -> Sheet:
    name = ask.text("Your partner's name", "Pip")
    chart = built_in_settings().elements or {}
    elements = {key: f"strong against {' and '.join(row.strong)}" for key, row in chart.items()}
    sheet = {
        "name": name,
        "stage": 1,
        "element": ask.option("Its element", elements),
        "classification": ask.option("Its Classification", tables()["classifications"]),
    }
    stats, qualities = _stats(ask), tables()["qualities"]
    quality = ask.option("A Quality", {key: one["about"] for key, one in qualities.items()})
    effect = ask.option("What its Special Attack does", tables()["effects"])
    special = {
        "name": ask.text("The Special's name", f"{str(sheet['element']).title()} Burst"),
        "rank": SPECIAL_RANK,
        "range": "melee" if stats["brawn"] > stats["technique"] else "ranged",
        "effect": effect,
    }
    applies = {"applies_to": uses} if (uses := qualities[quality].get("applies_to")) else {}
    own = {"qualities": [{"name": quality, "rank": 1} | applies], "specials": [special]}
    return sheet | stats | own | {"binder": _binder(ask, name)}
