"""Our own beasts, and quick fights against them."""

import random
from functools import cache
from pathlib import Path
from typing import Any

from beastmind.rules.files import Document

CONTENT = Path(__file__).parent / "content"


@cache
def bestiary() -> dict[str, dict[str, Any]]:
    return {sheet["name"]: dict(sheet) for sheet in Document.read(CONTENT / "bestiary.yaml").data}


def partners() -> dict[str, str]:
    return {name: sheet["notes"] for name, sheet in bestiary().items() if "binder" in sheet}


def wild_encounter(party: Any, stages: list[int], seed: int) -> Document:
    """One wild beast for each of these Stages, playing to win, somewhere in the wilds."""
    lots = random.Random(seed)
    wild = [sheet for sheet in bestiary().values() if "binder" not in sheet]
    foes = [lots.choice([sheet for sheet in wild if sheet["stage"] == stage]) for stage in stages]
    place = lots.choice(Document.read(CONTENT / "places.yaml").data)
    return Document(
        {
            "name": f"{foes[0]['name']} {place['where']}",
            "zones": place["zones"],
            "party": party,
            "foes": [{"species": foe["name"], "behavior": "none"} for foe in foes],
        }
    )
