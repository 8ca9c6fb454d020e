"""The compiled bookkeeping around each step of a `Batch`: who sits where, and what is earned."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.arena import LEARNER, NEW_FIGHT, Seats
from beastmind.jit.decorators import compiled, kernel
from beastmind.jit.records import Int32, Record, Records
from beastmind.rules.core import Numbers, Side, Winner
from beastmind.rules.dice import pick

LOTS = 1 << 24
SEATING = 1  # salts the stream, so that the draw tells nothing about the dice


class Terms(Record):
    """`Rewards`, as compiled code reads it, and how long an episode may be."""

    win: float
    loss: float
    standoff: float
    per_round: float
    per_wear: float
    less_luck: float
    most_steps: Int32


class Account(Record):
    """One fight's episode, and how its latest step went."""

    reward: float
    over: bool
    illegal: bool
    won: bool
    rivals_reward: float
    mover: Side
    side: Side  # the learner's; the party, if it moves both
    cut_short: bool
    seating: Int32
    steps: Int32
    round_number: Int32


@kernel
def deal(
    all_seats: Records,
    accounts: Records,
    index: Numbers,
    actions: Numbers,
    seatings: Numbers,
    lots_below: NDArray[np.float64],
) -> None:
    """Draw the side and the opponent of each NEW_FIGHT from its stream, which the seed fixes.

    The action for a fight that has ended becomes one.
    """
    for row in range(len(index)):
        seats, account = all_seats[index[row]], accounts[index[row]]
        if account.over | account.cut_short | (actions[row] == NEW_FIGHT):
            actions[row] = NEW_FIGHT
            lot, seating = pick(SEATING, seats.stream, LOTS), 0
            while lots_below[seating] <= lot:
                seating += 1
            seats.players[0], seats.players[1] = seatings[seating, 0], seatings[seating, 1]
            account.seating, account.side = seating, seats.players[0] != LEARNER


@compiled
def earned(terms: Terms, seats: Seats, side: int, rounds_before: int) -> float:
    begun = (seats.round_number - rounds_before) * (seats.round_number + rounds_before + 1) / 2
    reward = terms.per_round * begun - terms.less_luck * seats.luck * (1 - 2 * side)
    if seats.winner == Winner.NONE:
        return reward
    reward += terms.per_wear * seats.stamina_cost[side] - seats.harm_cost[side]
    if seats.winner == Winner.STANDOFF:
        return reward + terms.standoff
    return reward + (terms.win if seats.winner == Winner.PARTY + side else terms.loss)


@kernel
def settle(
    all_seats: Records, accounts: Records, index: Numbers, actions: Numbers, terms: Any
) -> int:
    """Enter a step in the accounts. The result is how many new fights are over already."""
    false_starts = 0
    for row in range(len(index)):
        seats, account = all_seats[index[row]], accounts[index[row]]
        account.over = seats.winner != Winner.NONE
        account.won = seats.winner == Winner.PARTY + account.side
        if actions[row] == NEW_FIGHT:
            account.reward = account.rivals_reward = 0.0
            account.steps, account.illegal = 0, False
            false_starts += account.over
        else:
            account.reward = earned(terms[0], seats, account.side, account.round_number)
            account.rivals_reward = earned(terms[0], seats, 1 - account.side, account.round_number)
            account.steps, account.illegal = account.steps + 1, seats.illegal
        account.cut_short = account.steps >= terms[0].most_steps
        account.mover, account.round_number = seats.mover, seats.round_number
        seats.illegal, seats.luck = False, 0.0
    return false_starts


@kernel
def copy_out(accounts: Records, rewards: NDArray[np.float64], flags: NDArray[np.bool_]) -> None:
    """The fields of an `Outcome`, in its order."""
    for row in range(len(accounts)):
        account = accounts[row]
        rewards[row], flags[0, row], flags[1, row] = account.reward, account.over, account.cut_short
        flags[2, row], flags[3, row] = account.illegal, account.won
        flags[4, row] = account.steps > 0
