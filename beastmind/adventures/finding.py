"""Telling an adventure from other files, without loading all that it takes to play one."""

from pathlib import Path

from beastmind.errors import fold
from beastmind.formats.documents import Document
from beastmind.rules.registry import SYSTEMS, system_named

EXPEDITION = "expedition"  # stands for one that is yet to be drawn


def built_in_adventures(system: str | None = None) -> dict[str, Path]:
    """In the order in which they are best played."""
    systems = [system_named(system)] if system else SYSTEMS.values()
    folders = (one.folder / "content" / "adventures" for one in systems)
    paths = (path for folder in folders for path in sorted(folder.glob("*.yaml")))
    return {path.stem: path for path in paths}


def is_adventure(document: Document) -> bool:
    return isinstance(document.data, dict) and any(fold(str(k)) == "scenes" for k in document.data)
