"""Markdown notes, as in an Obsidian vault, with sheets in code fences."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from beastmind.formats.matching import fold
from beastmind.formats.outlines import Part, outline
from beastmind.formats.parsing import LocatedError

# A fence may be indented in a list, or quoted in a callout.
FENCE = re.compile(r"([ \t>]*)(`{3,}|~{3,})[ \t]*([^`\s]*)[^`]*")
FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*$", re.S | re.M)
SHEET_LANGUAGES = ("yaml", "yml", "json", "statblock", "beastmind", "sheet")
KEY = re.compile(r"""^[\s{\[-]*["']?\w[\w -]*["']?:(\s|$)""", re.M)


class Note(NamedTuple):
    title: str
    system: str | None  # as its front matter has it
    fences: list[Part]


class _Fence(NamedTuple):
    language: str
    text: str
    first_line: int


def _fences(lines: list[str]) -> Iterator[_Fence]:
    """A fence that is never closed ends with the note."""
    numbered = enumerate(lines)
    for number, line in numbered:
        if opening := FENCE.fullmatch(line):
            margin, mark, language = opening.groups()
            unquoted, inside = re.compile(rf"[ \t>]{{0,{len(margin)}}}"), []
            for _, line in numbered:
                if mark in line and not line.strip(f" \t>{mark[0]}"):
                    break
                inside.append(unquoted.sub("", line, count=1) if margin else line)
            yield _Fence(language.lower(), "\n".join(inside), number + 1)


def _property(front_matter: str, key: str) -> str | None:
    """Only these few lines are read, since a template may leave the rest as no YAML at all."""
    found = re.search(rf"(?im)^{key}[ \t]*:[ \t]*(\S.*)", front_matter)
    return found[1].strip().strip("\"'") or None if found else None


def _title(text: str, front_matter: str, path: Path) -> str:
    """A heading gives the file's name its capitals and spaces back."""
    heading = re.search(r"(?m)^# +(.*\S)", text)
    stem = heading[1] if heading and fold(heading[1]) == fold(path.stem) else path.stem
    return _property(front_matter, "name") or _property(front_matter, "title") or stem


def _parts(fence: _Fence, path: Path) -> list[Part]:
    """A fence with no language may hold anything, such as a map."""
    is_labelled = fence.language in SHEET_LANGUAGES
    if not is_labelled and (fence.language or not KEY.search(fence.text)):
        return []
    try:
        parts = outline(fence.text, path, fence.first_line)
    except LocatedError:
        if is_labelled or re.search(r"(?i)\b(name|based.on)\W?:", fence.text):
            raise
        return []
    return [part for part in parts if not isinstance(part.value, str)]


def read_note(text: str, path: Path) -> Note:
    found = FRONT_MATTER.match(text)
    front_matter = found[1] or "" if found else ""
    fences = [part for fence in _fences(text.split("\n")) for part in _parts(fence, path)]
    title = _title(text, front_matter, path) if fences else path.stem
    return Note(title, _property(front_matter, "system"), fences)
