"""Our own characters and creatures, and quick fights against them."""

import random
from functools import cache
from pathlib import Path
from typing import Any

from beastmind.formats.documents import Document

CONTENT = Path(__file__).parent.parent / "content"
PLACES = ("on the moor", "at the crossroads", "by the old mill", "in the quarry", "on the shore")


@cache
def _file() -> dict[str, Any]:
    return dict(Document.read(CONTENT / "cast.yaml").data)


@cache
def cast() -> dict[str, dict[str, Any]]:
    return {sheet["name"]: dict(sheet) for sheets in _file().values() for sheet in sheets}


def foes() -> list[dict[str, Any]]:
    return [cast()[sheet["name"]] for sheet in _file()["foes"]]


def partners() -> dict[str, str]:
    return {sheet["name"]: sheet["notes"] for sheet in _file()["heroes"]}


def chance_meeting(party: Any, levels: list[int], seed: int) -> Document:
    """One foe of about each of these levels, playing to win."""
    lots, band = random.Random(seed), []
    for level in levels:
        fit = [sheet for sheet in foes() if sheet.get("level", 1) <= level]
        band.append({"based_on": lots.choice(fit)["name"], "level": level, "behavior": "none"})
    return Document(
        {"name": f"{band[0]['based_on']} {lots.choice(PLACES)}", "party": party, "foes": band}
    )
