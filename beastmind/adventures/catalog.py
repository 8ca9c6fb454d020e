"""Listing and recognising adventure files, without importing the code that plays them."""

from pathlib import Path

from beastmind.formats.documents import Document
from beastmind.formats.matching import fold
from beastmind.rules.registry import built_in_files, system_named

EXPEDITION = "expedition"  # stands for one that is yet to be drawn


def built_in_adventures(system: str | None = None) -> dict[str, Path]:
    """The built-in adventures by name, in the order in which they are best played."""
    if system is None:
        return built_in_files("adventures")
    return {path.stem: path for path in system_named(system).content("adventures")}


def is_adventure(document: Document) -> bool:
    return isinstance(document.data, dict) and any(fold(str(k)) == "scenes" for k in document.data)
