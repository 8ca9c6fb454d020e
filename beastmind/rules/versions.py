"""A game's earlier layouts, and the stubs for what it has gained since the first.

To change a layout that is released, a game writes its names to `content/layouts/N.json` with
`keep_layout`, and then raises its `version`. The earlier layout is a selection of those names.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from beastmind.errors import InputError
from beastmind.jit.decorators import disjoint_arguments, per_game
from beastmind.rules.core import Features
from beastmind.rules.layout import FIRST_LAYOUT, Layout, PositionNames, Selected
from beastmind.rules.registry import layout_file


class Versioned(Protocol):
    """The part of a `Game` that is needed to find its layouts."""

    name: str
    layout: Layout  # the newest

    @property
    def folder(self) -> Path: ...


@per_game
def observe_newer(fight: Any, out: Features) -> None:
    """Write the features that layout 1 lacks, after `core.observe`. It is skipped for layout 1."""


@disjoint_arguments
@per_game
def observe_spaced(fight: Any, out: Features, first_row: int, row_size: int) -> bool:
    """`core.observe` with the rows at these places, or False if the game does not supply this.

    If new features only come last, layout 1 is then written in place, which saves a copy.
    """
    return False


@disjoint_arguments
@per_game
def observe_raw(fight: Any, out: Features, first_row: int, row_size: int) -> bool:
    """`observe_spaced` without the computed features, or False if the game does not supply this."""
    return False


def layout_of(rules: Versioned, version: Layout | int) -> Layout:
    """The game's layout of this version. A Layout is returned as it is."""
    if isinstance(version, Layout):
        return version
    newest = rules.layout.version
    if version not in range(FIRST_LAYOUT, newest + 1):
        has = f"layouts {FIRST_LAYOUT} to {newest}" if newest > FIRST_LAYOUT else "only layout 1"
        raise InputError(f"there is no layout {version!r}: {rules.name} has {has}.")
    return rules.layout if version == newest else _earlier(rules.layout, rules.folder, int(version))


def layouts_of(rules: Versioned) -> list[Layout]:
    """The oldest first."""
    return [layout_of(rules, version) for version in range(FIRST_LAYOUT, rules.layout.version + 1)]


def keep_layout(rules: Versioned) -> None:
    """Store the names in the game's newest layout, so that it outlives changes to the enums."""
    path = layout_file(rules.folder, rules.layout.version)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(rules.layout.names._asdict(), indent=1) + "\n", encoding="utf-8")


@cache
def _earlier(newest: Layout, folder: Path, version: int) -> Layout:
    path = layout_file(folder, version)
    try:
        stored = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read layout {version} from {path}: {error.strerror}.") from None
    names = PositionNames(*(tuple(stored[part]) for part in PositionNames._fields))
    first = names if version == FIRST_LAYOUT else _earlier(newest, folder, FIRST_LAYOUT).names
    return Selected(newest, names, version, first)
