"""The difference between two nests of named fields, which can be applied and taken back."""

from collections.abc import Sequence
from typing import Any

Fields = dict[str, Any]
Change = dict[str, Any]  # "at" is a field's path, and "to" its value. With none, it is removed


def changes(old: Fields, new: Fields, path: Sequence[str] = ()) -> list[Change]:
    found: list[Change] = [{"at": [*path, key]} for key in old if key not in new]
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        if isinstance(old.get(key), dict) and isinstance(value, dict):
            found += changes(old[key], value, [*path, key])
        else:
            found.append({"at": [*path, key], "to": value})
    return found


def apply(fields: Fields, made: Sequence[Change]) -> list[Change]:
    """In place. Returns the changes that take these back."""
    back = []
    for change in made:
        *path, key = change["at"]
        holder = fields
        for step in path:
            holder = holder[step]
        back.append({"at": change["at"]} | ({"to": holder[key]} if key in holder else {}))
        if "to" in change:
            holder[key] = change["to"]
        else:
            del holder[key]
    return back
