"""The difference between two nested JSON objects, which can be applied and reverted."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, cast

from pydantic import JsonValue

JsonObject = dict[str, JsonValue]


class FieldChange(TypedDict):
    at: list[str]  # the field's path
    to: NotRequired[JsonValue]  # its new value. Without this key, the field is removed


def diff(old: JsonObject, new: JsonObject, path: Sequence[str] = ()) -> list[FieldChange]:
    changes: list[FieldChange] = [{"at": [*path, key]} for key in old if key not in new]
    for key, value in new.items():
        before = old.get(key)
        if isinstance(before, dict) and isinstance(value, dict) and before != value:
            changes += diff(before, value, [*path, key])
        elif key not in old or before != value:
            changes.append({"at": [*path, key], "to": value})
    return changes


def apply(fields: JsonObject, changes: Sequence[FieldChange]) -> list[FieldChange]:
    """Change `fields` in place, and return the changes that would revert it."""
    reverse: list[FieldChange] = []
    for change in changes:
        *parents, key = path = change["at"]
        holder = fields
        for parent in parents:
            holder = cast(JsonObject, holder[parent])
        reverse.append({"at": path, "to": holder[key]} if key in holder else {"at": path})
        if "to" in change:
            holder[key] = change["to"]
        else:
            del holder[key]
    return reverse
