"""Our own beasts, and quick fights against them."""

import random
from functools import cache
from pathlib import Path
from typing import Any

from beastmind.formats.documents import Document

CONTENT = Path(__file__).parent.parent / "content"


@cache
def bestiary() -> dict[str, dict[str, Any]]:
    return {sheet["name"]: dict(sheet) for sheet in Document.read(CONTENT / "bestiary.yaml").data}


def partners() -> dict[str, str]:
    return {name: sheet["notes"] for name, sheet in bestiary().items() if "binder" in sheet}


def wild_beasts(stage: int) -> list[dict[str, Any]]:
    return [one for one in bestiary().values() if one["stage"] == stage and "binder" not in one]


@cache
def places() -> list[dict[str, Any]]:
    return list(Document.read(CONTENT / "places.yaml").data)


def wild_encounter(party: Any, stages: list[int], seed: int) -> Document:
    """One wild beast for each of these Stages, playing to win, somewhere in the wilds."""
    lots = random.Random(seed)
    foes, place = [lots.choice(wild_beasts(stage)) for stage in stages], lots.choice(places())
    return Document(
        {
            "name": f"{foes[0]['name']} {place['where']}",
            "zones": place["zones"],
            "party": party,
            "foes": [{"based_on": foe["name"], "behavior": "none"} for foe in foes],
        }
    )
