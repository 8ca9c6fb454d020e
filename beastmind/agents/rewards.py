"""The reward. The environments, training, search and playouts all compute it here."""

from dataclasses import astuple, dataclass
from functools import cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from beastmind.jit.decorators import compiled, kernel
from beastmind.jit.records import Record, Records, dtype_of
from beastmind.rules.core import Winner


@dataclass(frozen=True)
class Rewards(Record):
    """The weight of each term of the reward. Compiled code reads the same fields as a record."""

    win: float = 1.0
    loss: float = -1.0
    standoff: float = -1.0  # if this is better than a loss, agents learn to stall
    per_round: float = 0.0  # added as each round begins, times its number
    per_wear: float = 0.0  # added for each point of Stamina spent; a Harm is 4 points
    less_luck: float = 0.0  # 1 subtracts the control variate: the same mean, with less variance


@dataclass(frozen=True)
class Costs:
    """Penalties that keep an agent from stalling or exhausting its binder. A win is worth 1."""

    per_round: float = 0.001
    per_wear: float = 0.002
    standoff: float = 1.0

    @property
    def penalties(self) -> Rewards:
        """The reward that holds these costs alone, without the win or loss."""
        return Rewards(0, 0, -self.standoff, -self.per_round, -self.per_wear)


class RewardInputs(Record):
    """What happened between two decisions, as far as the reward depends on it."""

    winner: Winner
    rounds: float  # the sum of the numbers of the rounds that began
    stamina_cost: Annotated[list[float], 2]  # by side
    harm_cost: Annotated[list[float], 2]  # already in units of reward, so it has no weight
    control_variate: float  # how much better than average the dice were for the party


@cache
def _penalty_record(costs: Costs) -> Records:
    return np.array([astuple(costs.penalties)], dtype_of(Rewards))


@compiled
def rounds_begun(before: int, after: int) -> float:
    """The sum of the round numbers after `before`, up to and including `after`."""
    return (after - before) * (after + before + 1) / 2


@compiled
def reward(weights: Rewards, inputs: RewardInputs, side: int) -> float:
    """One side's reward for a transition."""
    sign = 1 - 2 * side  # the control variate is measured for the party
    total = weights.per_round * inputs.rounds
    total -= weights.less_luck * inputs.control_variate * sign
    total += weights.per_wear * inputs.stamina_cost[side] - inputs.harm_cost[side]
    if inputs.winner == Winner.NONE:
        return total
    if inputs.winner == Winner.STANDOFF:
        return total + weights.standoff
    return total + (weights.win if inputs.winner == Winner.PARTY + side else weights.loss)


@kernel
def _reward_both_sides(weights: Records, all_inputs: Records, out: NDArray[np.float64]) -> None:
    for row in range(len(all_inputs)):
        for side in range(2):
            out[row, side] = reward(weights[0], all_inputs[row], side)


def costs_paid(costs: Costs, all_inputs: Records) -> NDArray[np.float64]:
    """What each transition cost each side."""
    rewards = np.empty((len(all_inputs), 2))
    _reward_both_sides(_penalty_record(costs), all_inputs, rewards)
    return -rewards
