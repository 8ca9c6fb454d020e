"""The built-in beasts and places, and quick fights against them."""

import random
from functools import cache
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.arcana_beast.sheets.schema import CONTENT, BeastSheet


def partners() -> dict[str, str]:
    beasts = BeastSheet.built_in()
    return {name: sheet["notes"] for name, sheet in beasts.items() if "binder" in sheet}


def wild_beasts(stage: int) -> list[dict[str, Any]]:
    beasts = BeastSheet.built_in().values()
    return [one for one in beasts if one["stage"] == stage and "binder" not in one]


@cache
def places() -> list[dict[str, Any]]:
    return list(Document.read(CONTENT / "places.yaml").data)


def wild_encounter(party: Any, stages: list[int], seed: int) -> Document:
    """One wild beast for each of these Stages, playing to win, somewhere in the wilds."""
    rng = random.Random(seed)
    foes, place = [rng.choice(wild_beasts(stage)) for stage in stages], rng.choice(places())
    return Document(
        {
            "name": f"{foes[0]['name']} {place['where']}",
            "zones": place["zones"],
            "party": party,
            "foes": [{"based_on": foe["name"], "behavior": "none"} for foe in foes],
        }
    )
