"""Asking for physical dice."""

import re

from beastmind.errors import InputError
from beastmind.table.game import Table


def roll_prompt(table: Table) -> str:
    assert table.roll
    return f"{table.roll['who']}, {table.roll['purpose'].title()} {table.roll['text']}"


def read_faces(table: Table, typed: str) -> list[int]:
    """`6 4 1` or `6,4,1`; or `641`, where that cannot be one face."""
    assert table.roll
    if not re.fullmatch(r"[0-9 ,]{1,200}", typed):
        raise InputError("type the faces, as in 6 4 1.")
    faces = re.findall(r"\d+", typed)
    if len(faces) < table.roll["dice"] == len("".join(faces)):
        faces = list("".join(faces))
    return [int(face) for face in faces]
