"""The journal for notes and oracle answers that are made outside any fight or adventure."""

import secrets
import time
from pathlib import Path

from beastmind.formats.atomic import write_to_disk
from beastmind.formats.folders import home
from beastmind.solo.oracle import story_lines


def notebook_path() -> Path:
    return home() / "journals" / "notes.txt"


def jot(line: str) -> list[str] | None:
    """As `story_lines`, and write them down."""
    if told := story_lines(line, secrets.token_hex()):
        notebook_path().parent.mkdir(parents=True, exist_ok=True)
        text = "".join(f"{time.strftime('%Y-%m-%d %H:%M')}  {one}\n" for one in told)
        write_to_disk(notebook_path(), "ab", text.encode(errors="replace"))
    return told


def latest_notes(most: int) -> list[str]:
    path = notebook_path()
    return path.read_text("utf-8", "replace").splitlines()[-most:] if path.exists() else []
