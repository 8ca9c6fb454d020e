"""The built-in characters and creatures, and quick fights against them."""

import random
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.arkanthia.sheets.schema import CONTENT
from beastmind.rules.sheets.based_on import read_bestiary

PLACES = ("on the moor", "at the crossroads", "by the old mill", "in the quarry", "on the shore")


def foes() -> list[dict[str, Any]]:
    return list(read_bestiary(CONTENT / "cast.yaml", "foes").values())


def partners() -> dict[str, str]:
    heroes = read_bestiary(CONTENT / "cast.yaml", "heroes")
    return {name: sheet["notes"] for name, sheet in heroes.items()}


def chance_meeting(party: Any, levels: list[int], seed: int) -> Document:
    """One foe of about each of these levels, playing to win."""
    rng, band = random.Random(seed), []
    for level in levels:
        fit = [sheet for sheet in foes() if sheet.get("level", 1) <= level]
        band.append({"based_on": rng.choice(fit)["name"], "level": level, "behavior": "none"})
    name = f"{band[0]['based_on']} {rng.choice(PLACES)}"
    return Document({"name": name, "party": party, "foes": band})
