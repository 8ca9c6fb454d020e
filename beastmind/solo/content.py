"""A game's `content/solo.yaml`, and the tables that every game shares."""

from functools import cache
from pathlib import Path
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.game import Game
from beastmind.rules.sheets.sources import as_plain_data

SHARED = Path(__file__).with_name("content")


@cache
def _read(path: Path) -> dict[str, Any]:
    return dict(as_plain_data(Document.read(path).data)) if path.exists() else {}


def shared(name: str) -> dict[str, Any]:
    return _read(SHARED / f"{name}.yaml")


def solo_content(rules: Game) -> dict[str, Any]:
    """Empty for a game that has none."""
    return _read(rules.content / "solo.yaml")


def required(rules: Game, key: str, what: str) -> Any:
    if key not in solo_content(rules):
        raise InputError(f"{rules.title} has no {what}.")
    return solo_content(rules)[key]
