"""The built-in beasts and places, and quick fights against them."""

import random
from functools import cache
from typing import Any

from pydantic import JsonValue

from beastmind.formats.documents import Document
from .schema import CONTENT, BeastSheet


def partners() -> dict[str, str]:
    beasts = BeastSheet.shipped()
    return {name: sheet["notes"] for name, sheet in beasts.items() if "binder" in sheet}


def wild_beasts(stage: int) -> list[dict[str, Any]]:
    beasts = BeastSheet.shipped().values()
    return [one for one in beasts if one["stage"] == stage and "binder" not in one]


@cache
def places() -> list[dict[str, Any]]:
    return list(Document.read(CONTENT / "places.yaml").data)


def quick_encounter(party: JsonValue, members: list[BeastSheet], seed: int) -> Document:
    """One wild beast of each member's Stage, playing to win, somewhere in the wilds."""
    rng = random.Random(seed)
    beasts = [rng.choice(wild_beasts(member.stage or 0)) for member in members]
    place = rng.choice(places())
    name = f"{beasts[0]['name']} {place['where']}"
    foes = [{"based_on": beast["name"], "behavior": "none"} for beast in beasts]
    return Document({"name": name, "zones": place["zones"], "party": party, "foes": foes})
