"""The built-in beasts and places."""

from functools import cache
from typing import Any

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
