"""The compiled parts of a `Batch`'s step: drawing opponents, paying rewards, ending episodes."""

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.arena import LEARNER, NEW_FIGHT
from beastmind.agents.rewards import Rewards, reward
from beastmind.jit.decorators import kernel
from beastmind.jit.records import Int32, Record, Records
from beastmind.rules.core import Numbers, Side, Winner
from beastmind.rules.dice import pick

RESOLUTION = 1 << 24  # of the draw that picks a seating
SEATING_SALT = 1  # so that the draw reveals nothing about the dice


class EpisodeRules(Rewards):
    max_steps: Int32


class Episode(Record):
    """One fight's episode and its latest step. Adapters unpack the leading fields in order."""

    reward: float
    terminated: bool
    illegal: bool
    won: bool
    other_reward: float  # for the other side
    mover: Side
    truncated: bool
    side: Side  # the learner's. If it moves both, the one that it has just moved
    seating: Int32  # the learner's side and its opponent, as a row of `Batch.seatings`
    steps: Int32


@kernel
def autoreset(
    all_seats: Records,
    episodes: Records,
    index: Numbers,
    actions: Numbers,
    seatings: Numbers,
    cumulative_weights: NDArray[np.float64],
) -> None:
    """Replace the action of each finished fight by NEW_FIGHT, and seat every new fight.

    The learner's side and its opponent are drawn from the fight's stream, which the seed fixes.
    """
    for row in range(len(index)):
        seats, episode = all_seats[index[row]], episodes[index[row]]
        if episode.terminated | episode.truncated | (actions[row] == NEW_FIGHT):
            actions[row] = NEW_FIGHT
            drawn, seating = pick(SEATING_SALT, seats.stream, RESOLUTION), 0
            while cumulative_weights[seating] <= drawn:
                seating += 1
            seats.players[0], seats.players[1] = seatings[seating, 0], seatings[seating, 1]
            episode.seating, episode.side = seating, seats.players[0] != LEARNER


@kernel
def record_step(
    all_seats: Records, episodes: Records, index: Numbers, actions: Numbers, rules: Records
) -> int:
    """Pay the rewards of a step, and mark endings. Return how many new fights are over already."""
    false_starts = 0
    for row in range(len(index)):
        seats, episode = all_seats[index[row]], episodes[index[row]]
        if seats.players[0] == seats.players[1]:
            episode.side = episode.mover
        episode.terminated = seats.winner != Winner.NONE
        episode.won = seats.winner == Winner.PARTY + episode.side
        if actions[row] == NEW_FIGHT:
            episode.reward = episode.other_reward = 0.0
            episode.steps, episode.illegal = 0, False
            false_starts += episode.terminated
        else:
            episode.reward = reward(rules[0], seats, episode.side)
            episode.other_reward = reward(rules[0], seats, 1 - episode.side)
            episode.steps += 1
            episode.illegal = seats.illegal
        episode.truncated = episode.steps >= rules[0].max_steps
        episode.mover = episode.side if episode.terminated else seats.mover
        seats.rounds = seats.control_variate = 0.0
        seats.illegal = False
    return false_starts


@kernel
def copy_results(episodes: Records, rewards: NDArray[np.float64], flags: NDArray[np.bool_]) -> None:
    """Copy out the fields of a `StepResult`, in its order."""
    for row in range(len(episodes)):
        episode = episodes[row]
        rewards[row] = episode.reward
        flags[0, row], flags[1, row] = episode.terminated, episode.truncated
        flags[2, row], flags[3, row] = episode.illegal, episode.won
