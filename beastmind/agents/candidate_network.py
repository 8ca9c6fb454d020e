"""The levels' network, as compiled code plays it. `training.candidate_network` trains it.

It is small enough to run one decision at a time, inside a search or a playout. Each combatant's
row is encoded and pooled by side, and each candidate is then scored against the whole.
"""

from collections.abc import Mapping
from enum import IntEnum
from math import tanh
from typing import Annotated, Any, cast

import numpy as np

from beastmind.jit.bitsets import bit, has_bit
from beastmind.jit.decorators import compiled, per_game
from beastmind.jit.records import Float32, Record, Records, clear_record, dtype_of, stack_record
from beastmind.jit.vectors import add_scaled, dot, linear, relu
from beastmind.policies.inputs import (
    MAX_CANDIDATES,
    MAX_KINDS,
    Inputs,
    describe_candidates,
    describe_fight,
)
from beastmind.policies.race import RACE
from beastmind.rules.core import MAX_COMBATANTS, ActionBitset, Features
from beastmind.rules.fights import CompiledRules

WIDTH = 32
HALVES = 2  # the encoding of the whole fight is this many vectors
VALUE_SCALE = 0.1  # Adam's steps are of one size, and values need finer ones than logits
VALUES = 3  # the mover's equity, and the costs that it and its enemy have yet to pay


class Role(IntEnum):
    """A fight's value depends on who plays it on, so the value head has a row for each case."""

    SELF_PLAY = 0
    AGAINST_GREEDY = 1
    AS_GREEDY = 2
    AGAINST_A_SCRIPT = 3
    AS_A_SCRIPT = 4


class Vector(Record):
    at: Annotated[list[Float32], WIDTH]


class Layer(Record):
    bias: Vector
    weight: Annotated[list[Vector], 4 * WIDTH]  # by input. Most layers use only the first few


class Weights(Record):
    """The fields have the names of torch's modules."""

    general: Layer
    row: Layer
    row_deeper: Layer
    whole: Annotated[list[Layer], HALVES]
    whole_deeper: Annotated[list[Layer], HALVES]
    value: Layer
    value_directly: Layer
    by_kind: Layer
    context: Layer
    target: Layer
    merits: Layer
    kinds: Annotated[list[Vector], MAX_KINDS]
    readouts: Annotated[list[Vector], MAX_KINDS]
    prior: Vector


class Pooled(Record):
    general: Vector
    allies: Vector
    enemies: Vector
    mover: Vector


class Whole(Record):
    halves: Annotated[list[Vector], HALVES]


class Activations(Record):
    pooled: Pooled
    shallow: Whole
    whole: Whole
    rows: Annotated[list[Vector], MAX_COMBATANTS]
    targets: Annotated[list[Vector], MAX_COMBATANTS]
    logits: Annotated[list[Float32], MAX_CANDIDATES]


VECTOR, ACTIVATIONS = dtype_of(Vector), dtype_of(Activations)


def inputs_type(rules: CompiledRules) -> np.dtype[Any]:
    rules.load_scripts()
    return dtype_of(cast(Any, rules.network_inputs or Inputs))


def _leaves(dtype: np.dtype[Any]) -> list[str]:
    nested = ((name, _leaves(dtype[name])) for name in dtype.names or ())
    return [f"{name}.{leaf}".rstrip(".") for name, leaves in nested for leaf in leaves or [""]]


def feature_names(rules: CompiledRules) -> dict[str, list[str]]:
    """The inputs of the three layers that read features."""
    inputs = inputs_type(rules)
    parts = inputs["general"], inputs["rows"].base, inputs["candidates"].base["merits"]
    return dict(zip(("general", "row", "merits"), map(_leaves, parts), strict=True))


def pack(tensors: Mapping[str, Features]) -> Records:
    """torch's tensors as an array of one `Weights`."""
    packed = np.zeros(1, dtype_of(Weights))
    for name in dtype_of(Weights).names or ():
        weight, field = tensors[f"{name}.weight"], packed[name].reshape(-1)
        if f"{name}.bias" not in tensors:
            field["at"][:, : weight.shape[1]] = weight
            continue
        for layer, start in zip(field, range(0, len(weight), WIDTH), strict=True):
            part, bias = weight[start : start + WIDTH], tensors[f"{name}.bias"][start:][:WIDTH]
            layer["bias"]["at"][: len(part)] = bias
            layer["weight"]["at"][: part.shape[1], : len(part)] = part.T
    return packed


@per_game
def encode(inputs: Inputs, rows: int, weights: Weights, out: Activations) -> None:
    pooled, deeper = out.pooled, stack_record(VECTOR)
    clear_record(pooled)
    linear(pooled.general, weights.general, inputs.general)
    relu(pooled.general)
    for slot in range(rows):
        row, encoded = inputs.rows[slot], out.rows[slot]
        if row.ally + row.enemy > 0:
            linear(encoded, weights.row, row)
            relu(encoded)
            linear(deeper, weights.row_deeper, encoded)
            relu(deeper)
            add_scaled(encoded, deeper, 1.0)
            add_scaled(pooled.allies, encoded, row.ally)
            add_scaled(pooled.enemies, encoded, row.enemy)
            add_scaled(pooled.mover, encoded, row.mover)
    for half in range(HALVES):
        linear(out.shallow.halves[half], weights.whole[half], pooled)
    relu(out.shallow)
    for half in range(HALVES):
        linear(out.whole.halves[half], weights.whole_deeper[half], out.shallow)
    relu(out.whole)
    add_scaled(out.whole, out.shallow, 1.0)


@per_game
def score_candidates(inputs: Inputs, weights: Weights, out: Activations) -> None:
    """After `encode`, write the logits."""
    context, by_kind, hidden = stack_record(VECTOR), stack_record(VECTOR), stack_record(VECTOR)
    linear(context, weights.context, out.whole)
    linear(by_kind, weights.by_kind, out.whole)
    ready = 0
    for place in range(int(inputs.count)):
        candidate = inputs.candidates[place]
        kind, target = int(candidate.kind) - 1, int(candidate.target)
        if not has_bit(ready, target):
            linear(out.targets[target], weights.target, out.rows[target])
            add_scaled(out.targets[target], context, 1.0)
            ready |= bit(target)
        linear(hidden, weights.merits, candidate.merits)
        add_scaled(hidden, out.targets[target], 1.0)
        add_scaled(hidden, weights.kinds[kind], 1.0)
        relu(hidden)
        learned = dot(hidden, weights.readouts[kind]) + by_kind.at[kind]
        out.logits[place] = learned + dot(candidate.merits, weights.prior)


@per_game
def values_of(
    inputs: Inputs, role: int, weights: Weights, out: Activations
) -> tuple[float, float, float]:
    """After `encode`: the mover's equity, its costs to come, and its enemy's."""
    raw, directly, at = stack_record(VECTOR), stack_record(VECTOR), role * VALUES
    linear(raw, weights.value, out.whole)
    linear(directly, weights.value_directly, inputs.general)
    add_scaled(raw, directly, 1.0)
    equity = tanh(raw.at[at] * VALUE_SCALE)
    return equity, raw.at[at + 1] * VALUE_SCALE, raw.at[at + 2] * VALUE_SCALE


@per_game
def read_fight(fight: Any, inputs: Inputs, weights: Weights, out: Activations) -> None:
    """Enough for `values_of`."""
    describe_fight(fight, stack_record(RACE), inputs)
    encode(inputs, fight.count, weights, out)


@per_game
def read_choices(
    fight: Any, choices: ActionBitset, inputs: Inputs, weights: Weights, out: Activations
) -> None:
    """List and score the candidates among these choices. `values_of` may follow."""
    race = stack_record(RACE)
    describe_fight(fight, race, inputs)
    describe_candidates(fight, race, choices, inputs)
    encode(inputs, fight.count, weights, out)
    score_candidates(inputs, weights, out)


@compiled
def best_place(out: Activations, count: int) -> int:
    best = 0
    for place in range(1, count):
        if out.logits[place] > out.logits[best]:
            best = place
    return best
