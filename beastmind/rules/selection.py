"""Turning a game's newest features and actions into those of a layout that selects from them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any

from beastmind.jit.bitsets import nonzero_bits, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.jit.records import Int16, Int32, Int64, Record
from beastmind.rules.core import (
    MAX_AIMED_VERBS,
    MAX_COMBATANTS,
    MAX_PLAIN_VERBS,
    ActionBitset,
    Features,
    Mask,
)

MAX_ACTIONS = MAX_PLAIN_VERBS + MAX_COMBATANTS * MAX_AIMED_VERBS
MAX_RUNS = 4096  # enough for a whole observation, a feature at a time
NO_ACTION = -3  # stands for an action that a layout lacks. It is never legal


class Run(Record):
    """Selected features that are neighbours in the newest layout too."""

    start: Int32
    length: Int32


class Runs(Record):
    """The features that are selected from the general ones, or from a row."""

    selected: Int32
    among: Int32  # how many the newest layout has
    count: Int32
    runs: Annotated[list[Run], MAX_RUNS]


class Selection(Record):
    """A layout, as compiled code reads it."""

    every_feature: bool
    leading: bool  # it has layout 1's features, or its raw ones, and all the others come last
    newer_features: bool  # it has some that layout 1 lacks
    raw: bool  # it has no computed odds or estimates
    hides_enemies: bool
    least: Int32  # how many of the newest layout's features it reads, however few rows there are
    hidden_plain: Int64  # the verbs that it lacks, as sets
    hidden_aimed: Int64
    to_newest: Annotated[list[Int16], MAX_ACTIONS]  # by action
    from_newest: Annotated[list[Int16], MAX_ACTIONS]
    general: Runs
    row: Runs
    secret: Runs  # the places in its own rows that are zero for an enemy
    health: Runs  # and those that are rough


def fill_runs(into: Any, positions: Sequence[int], size: int) -> None:
    starts = [at for at, place in enumerate(positions) if not at or place != positions[at - 1] + 1]
    into["selected"], into["among"], into["count"] = len(positions), size, len(starts)
    for run, (start, end) in enumerate(pairwise([*starts, len(positions)])):
        into["runs"][run] = positions[start], end - start


@inlined
def erase(features: Features) -> None:
    for feature in range(len(features)):
        features[feature] = 0


@inlined
def _copy_runs(selected: Runs, source: Features, out: Features) -> int:
    written = 0
    for at in range(selected.count):
        run, into = source[selected.runs[at].start :], out[written:]
        for feature in range(selected.runs[at].length):
            into[feature] = run[feature]
        written += selected.runs[at].length
    return written


@compiled
def select_features(selection: Selection, newest: Features, rows: int, out: Features) -> None:
    """Copy from an observation of `rows` rows."""
    written = _copy_runs(selection.general, newest, out)
    for row in range(rows):
        start = selection.general.among + row * selection.row.among
        written += _copy_runs(selection.row, newest[start:], out[written:])


@compiled
def rough_health(hp: float, most: float) -> int:
    """As much as the other side can tell: 3 for unhurt, 2 for hurt, and 1 for badly hurt."""
    return 3 if hp >= most else 2 if 2 * hp >= most else 1


@compiled
def hide_secrets(selection: Selection, health: int, row: Features) -> None:
    for run in range(selection.secret.count):
        secret = selection.secret.runs[run]
        erase(row[secret.start : secret.start + secret.length])
    for run in range(selection.health.count):
        rough = selection.health.runs[run]
        for at in range(rough.start, rough.start + rough.length):
            row[at] = health / 3 if row[at] else 0.0


@inlined
def hides_verbs(selection: Selection) -> bool:
    return selection.hidden_plain | selection.hidden_aimed != 0


@inlined
def select_choices(selection: Selection, choices: ActionBitset) -> bool:
    """Remove the choices that the layout lacks. Return whether any is left."""
    choices.plain &= ~selection.hidden_plain
    for verb in set_bits(selection.hidden_aimed):
        choices.targets[verb] = 0
    return choices.plain != 0 or nonzero_bits(choices.targets) != 0


@inlined
def newest_action(selection: Selection, action: int) -> int:
    return selection.to_newest[action] if 0 <= action < MAX_ACTIONS else NO_ACTION


@compiled
def write_mask(selection: Selection, choices: ActionBitset, mask: Mask) -> None:
    """The choices that the layout has, by its numbers."""
    for action in range(len(mask)):
        mask[action] = 0
    for verb in set_bits(choices.plain & ~selection.hidden_plain):
        mask[selection.from_newest[verb]] = 1
    for verb in set_bits(nonzero_bits(choices.targets) & ~selection.hidden_aimed):
        for target in set_bits(choices.targets[verb]):
            action = choices.plain_verbs + target * choices.aimed_verbs + verb
            mask[selection.from_newest[action]] = 1
