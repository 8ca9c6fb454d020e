"""A roll that is waiting for physical dice, and reading the faces that were rolled."""

import re
from collections.abc import Sequence

from beastmind.errors import InputError
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.narrator import PendingRoll


def checked_faces(faces: Sequence[int], roll: PendingRoll) -> list[int]:
    if len(faces) != roll["dice"]:
        raise InputError(f"that roll takes {roll['dice']} faces, not {len(faces)}.")
    for face in faces:
        if face not in range(1, roll["sides"] + 1):
            raise InputError(f"a d{roll['sides']} has no {face!r}.")
    return [int(face) for face in faces]


def parse_faces(typed: str, roll: PendingRoll, system: str) -> list[int]:
    """Read `6 4 1`, `641` or the game's short form."""
    if counted := referee(system).counted_faces(typed, roll):
        return counted
    if not re.fullmatch(r"[0-9 ,]{1,300}", typed):
        wanted = "the number on the die" if roll["dice"] == 1 else "the faces, as in 6 4 1"
        raise InputError(f"type {wanted}, or just Enter to have it rolled.")
    faces = re.findall(r"\d+", typed)
    if roll["sides"] < 10 or len(faces) < roll["dice"] == len("".join(faces)):
        faces = list("".join(faces))
    return checked_faces([int(face) for face in faces], roll)
