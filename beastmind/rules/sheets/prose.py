"""Collecting what a file holds that no rule uses: its prose, and any unknown keys of a sheet."""

from collections.abc import Iterator
from typing import Any

from beastmind.formats.matching import fold
from beastmind.formats.schemas import MAX_NAME, Model, as_text
from beastmind.rules.sheets.based_on import BasedOn


def _parts(value: Any, label: str) -> Iterator[tuple[str, Model]]:
    """The models at or under this value, and what to call each. Sheets are left out."""
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _parts(item, f"{label} {number}" if len(value) > 1 else label)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _parts(item, key if isinstance(key, str) else f"{label} {key}")
    elif isinstance(value, Model) and not isinstance(value, BasedOn):
        yield from _with_parts(value, as_text(getattr(value, "name", None) or label))


def _with_parts(model: Model, label: str) -> Iterator[tuple[str, Model]]:
    yield label, model
    for key, value in vars(model).items():
        if key in model.model_fields_set and not isinstance(value, str | int):
            yield from _parts(value, key.replace("_", " "))


def prose_in(model: Model) -> list[str]:
    """Lines to show, such as "Blood Sip: Heals half of the damage." or "player: Sam"."""
    lines = []
    for label, part in _with_parts(model, ""):
        for key, value in part.kept_keys.items():
            is_plain = fold(key) in ("description", "notes")
            about = ", ".join(filter(None, [label, "" if is_plain else as_text(key, MAX_NAME)]))
            if text := as_text(value):
                lines.append(f"{about}: {text}" if about else text)
    return list(dict.fromkeys(lines))


def unknown_keys_in(sheet: Model) -> list[str]:
    """Such as "habitat", or "Blood Sip cooldown"."""
    parts = _with_parts(sheet, "")
    return [as_text(f"{label} {key}", MAX_NAME) for label, one in parts for key in one.unknown_keys]
