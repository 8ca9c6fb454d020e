"""The levels' network as a `Policy`, and its readings of a batch of fights, for training."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.candidate_network import (
    ACTIVATIONS,
    VALUES,
    Weights,
    best_place,
    inputs_type,
    pack,
    read_choices,
    read_fight,
    values_of,
)
from beastmind.agents.rewards import Costs
from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Records, stack_record
from beastmind.policies.inputs import MAX_CANDIDATES, Inputs, describe_candidates, describe_fight
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.race import RACE
from beastmind.policies.sensible import CHOICES, only_choice, selected_choices, sensible_choices
from beastmind.rules.core import ActionBitset, Features, Numbers
from beastmind.rules.fights import CompiledRules, Fights


@per_game
def network_action(fight: Any, choices: ActionBitset, inputs: Inputs, weights: Weights) -> int:
    """The network's pick of these choices."""
    action = only_choice(choices)
    if action != NO_CHOICE:
        return action
    out = stack_record(ACTIVATIONS)
    read_choices(fight, choices, inputs, weights, out)
    return int(inputs.candidates[best_place(out, int(inputs.count))].action)


@per_game_kernel
def _choose(
    records: Records,
    index: Numbers,
    weights: Records,
    inputs: Records,
    selections: Records,
    scratch: Records,
    out: Numbers,
) -> None:
    for row in range(len(index)):
        fight = records[index[row]]
        selected_choices(fight, selections[0], scratch[0])
        out[row] = selections[0].from_newest[
            network_action(fight, scratch[0], inputs[0], weights[0])
        ]


@per_game_kernel
def _read(
    records: Records,
    index: Numbers,
    roles: Numbers,
    with_choices: NDArray[np.bool_],
    weights: Records,
    all_inputs: Records,
    scratch: Records,
    logits: Features,
    values: Features,
) -> None:
    out = stack_record(ACTIVATIONS)
    for row in range(len(index)):
        fight, inputs = records[index[row]], all_inputs[row % len(all_inputs)]
        if with_choices[row]:
            sensible_choices(fight, scratch[0])
            read_choices(fight, scratch[0], inputs, weights[0], out)
        else:
            read_fight(fight, inputs, weights[0], out)
        inputs.role = roles[row]
        for place in range(int(inputs.count)):
            logits[row, place] = out.logits[place]
        values[row, 0], values[row, 1], values[row, 2] = values_of(
            inputs, roles[row], weights[0], out
        )


@per_game_kernel
def _describe(
    records: Records, index: Numbers, all_inputs: Records, scratch: Records, forced: Numbers
) -> None:
    race = stack_record(RACE)
    for row in range(len(index)):
        fight, inputs = records[index[row]], all_inputs[index[row]]
        sensible_choices(fight, scratch[0])
        forced[row] = only_choice(scratch[0])
        if forced[row] == NO_CHOICE:
            describe_fight(fight, race, inputs)
            describe_candidates(fight, race, scratch[0], inputs)


def _scratch(fights: Fights) -> Records:
    choices = np.zeros(1, CHOICES)
    choices["plain_verbs"] = fights.rules.layout.plain_verbs
    choices["aimed_verbs"] = fights.rules.layout.aimed_verbs
    return choices


def describe(fights: Fights, inputs: Records) -> Numbers:
    """Write each fight's inputs at its own index, unless it has only one sensible choice.

    Returns those choices, and NO_CHOICE for the rest.
    """
    forced = np.empty(len(fights), np.int64)
    _describe(fights.kernel_input, fights.index, inputs, _scratch(fights), forced)
    return forced


def as_features(inputs: Records, rows: int) -> Features:
    """A view of `Inputs` as a matrix, without the rows that no fight has."""
    row, start = inputs.dtype["rows"].base, inputs.dtype.fields["rows"][1]  # type: ignore[index]
    width = (start + rows * row.itemsize) // np.float32().itemsize
    return inputs.view(np.float32).reshape(len(inputs), -1)[:, :width]


class Readings(NamedTuple):
    inputs: Records
    logits: Features  # by place among the candidates, and -inf past the last
    values: Features  # from the mover's side

    @property
    def actions(self) -> Numbers:
        """Of the candidates, in the newest layout."""
        return self.inputs["candidates"]["action"].astype(np.int64)


class CandidatePolicy:
    """Takes the sensible choice with the highest logit."""

    layout_version = None

    def __init__(self, tensors: Mapping[str, Features], rules: CompiledRules, costs: Costs) -> None:
        self.tensors, self.rules, self.costs = tensors, rules, costs  # those it was trained with
        self.weights, self.inputs_type = pack(tensors), inputs_type(rules)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of a dtype would slow every call of a kernel."""
        return CandidatePolicy, (self.tensors, self.rules, self.costs)

    def choose(self, fights: Fights) -> Numbers:
        actions, inputs = np.empty(len(fights), np.int64), np.empty(1, self.inputs_type)
        scratch = inputs, fights.layout.selection, _scratch(fights)
        _choose(fights.kernel_input, fights.index, self.weights, *scratch, actions)
        return actions

    def read(
        self,
        fights: Fights,
        roles: Numbers | int = 0,
        with_choices: NDArray[np.bool_] | bool = True,
    ) -> Readings:
        """If no fight is read `with_choices`, only the values are kept."""
        count = len(fights)
        inputs = np.empty(count if np.any(with_choices) else 1, self.inputs_type)
        logits = np.full((count, MAX_CANDIDATES), -np.inf, np.float32)
        values = np.empty((count, VALUES), np.float32)
        asked = np.full(count, roles), np.full(count, with_choices)
        scratch = self.weights, inputs, _scratch(fights)
        _read(fights.kernel_input, fights.index, *asked, *scratch, logits, values)
        return Readings(inputs, logits, values)
