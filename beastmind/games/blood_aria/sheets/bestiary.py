"""Our own wanderers and creatures."""

from functools import cache
from pathlib import Path
from typing import Any

from beastmind.formats.documents import Document

CONTENT = Path(__file__).parent.parent / "content"


@cache
def bestiary() -> dict[str, dict[str, dict[str, Any]]]:
    """Under `wanderer` and `creature`, each sheet by its name."""
    shelves = Document.read(CONTENT / "bestiary.yaml").data
    return {shelf: {sheet["name"]: dict(sheet) for sheet in shelves[shelf]} for shelf in shelves}
