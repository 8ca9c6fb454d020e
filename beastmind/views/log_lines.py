"""A line of the log, split so that its dice can be drawn."""

import re
from typing import NamedTuple

FACES = re.compile(r"\[(\d{1,3}(?: \d{1,3}){0,99})]")
POOL = re.compile(r"\dd(\d+)(?: (\d+)\+)?[^\[]*$")  # as in "5d6 4+", last before the faces


class Die(NamedTuple):
    face: int
    sides: int  # 0 if the line does not say
    succeeds: bool | None  # None unless each die counts by itself


class LogLine(NamedTuple):
    parts: list[str | list[Die]]
    is_detail: bool  # of the line above
    is_new: bool

    @property
    def is_spoken(self) -> bool:
        return ': "' in str(self.parts[0]) and str(self.parts[-1]).endswith('"')


def log_line(text: str, is_new: bool = False) -> LogLine:
    parts: list[str | list[Die]] = []
    pieces = FACES.split(text.strip())
    for before, faces in zip(pieces[::2], pieces[1::2], strict=False):
        pool = POOL.search(before)
        sides, target = (int(pool[1]), pool[2] and int(pool[2])) if pool else (0, None)
        dice = [Die(n, sides, n >= target if target else None) for n in map(int, faces.split())]
        parts += [before, dice]
    return LogLine([*parts, pieces[-1]], text.startswith(" "), is_new)
