"""Where campaigns are kept: a folder each, with its own save and one for each of its fights."""

import hashlib
import re
from pathlib import Path

from beastmind.errors import fold
from beastmind.formats import saves

FILE = f"campaign{saves.SUFFIX}"


def save_of(name: str) -> Path:
    """Names that differ only in case or spacing are one campaign."""
    mark = hashlib.sha256(fold(name).encode(errors="replace")).hexdigest()[:8]
    return saves.home() / "campaigns" / f"{re.sub('[^a-z0-9]', '', fold(name))[:30]}-{mark}" / FILE


def last_played(path: Path) -> int:
    return max(one.stat().st_mtime_ns for one in path.parent.glob(f"*{saves.SUFFIX}"))


def all_saves() -> list[Path]:
    """The latest first."""
    return sorted(saves.home().glob(f"campaigns/*/{FILE}"), key=last_played, reverse=True)
