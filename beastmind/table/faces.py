"""Reading the faces of physical dice."""

import re
from collections.abc import Sequence
from typing import Any

from beastmind.errors import InputError
from beastmind.rules.rulings.referee import referee


def checked(faces: Sequence[int], roll: dict[str, Any]) -> list[int]:
    if len(faces) != roll["dice"]:
        raise InputError(f"that roll takes {roll['dice']} faces, not {len(faces)}.")
    for face in faces:
        if not 1 <= face <= roll["sides"]:
            raise InputError(f"a d{roll['sides']} has no {face}.")
    return list(faces)


def typed_faces(typed: str, roll: dict[str, Any], system: str) -> list[int]:
    """From `6 4 1`, `641` or the game's short form."""
    if counted := referee(system).counted_faces(typed, roll):
        return counted
    if not re.fullmatch(r"[0-9 ,]{1,300}", typed):
        wanted = "the number on the die" if roll["dice"] == 1 else "the faces, as in 6 4 1"
        raise InputError(f"type {wanted}, or just Enter to have it rolled.")
    faces = re.findall(r"\d+", typed)
    if roll["sides"] < 10 or len(faces) < roll["dice"] == len("".join(faces)):
        faces = list("".join(faces))
    return checked([int(face) for face in faces], roll)
