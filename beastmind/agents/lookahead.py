"""One-ply lookahead, with stratified sampling of the dice. Search and distillation build on it.

A value here has three parts, from the party's side: its equity (the chance of winning less the
chance of losing), then the costs that the party and the foes have yet to pay. The value head gives
the same parts from the mover's side. A stand-off has no equity, and is a cost to both sides.
"""

from typing import Any, NamedTuple

import numpy as np

from beastmind.agents.rewards import Costs, RewardInputs, costs_paid, rounds_begun
from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Int32, Record, Records, blank, copy_record, dtype_of
from beastmind.policies.scripts import heuristic_value
from beastmind.rules import core
from beastmind.rules.core import Features, Numbers, Side, Winner
from beastmind.rules.dice import Tray, pick, splitmix
from beastmind.rules.fights import Fights, copy_fight
from beastmind.rules.selection import newest_action

EQUITY, COSTS = 0, slice(1, 3)
FINAL_EQUITY = np.array([0, 1, -1, 0], np.float32)  # by Winner


class Outcome(RewardInputs):
    """One way that an action turned out. Its control variate is measured within its stratum."""

    choice: Int32  # the index of the action
    rolled: bool
    weight: float
    variance: float  # of the result, by the heuristic value: 1 if even, and 0 if decided
    side: Side  # who decides next


class Sample(Record):
    stream: int
    heuristic_value: float


@per_game
def _play_from(fight: Any, into: Any, action: int, stream: int, tray: Tray) -> bool:
    """Take the action on a copy of the fight. Return whether it rolled dice."""
    copy_fight(into, fight)
    tray.stream = stream
    core.step(into, action, tray)
    return bool(tray.stream != stream)


@per_game
def _describe(fight: Any, after: Any, outcome: Outcome) -> None:
    outcome.side, outcome.winner = after.side, after.winner
    outcome.rounds = rounds_begun(fight.round_number, after.round_number)
    for side in range(2):
        outcome.stamina_cost[side] = core.stamina_cost(after, side) - core.stamina_cost(fight, side)
        outcome.harm_cost[side] = core.harm_cost(after, side) - core.harm_cost(fight, side)


@per_game
def _rank_rolls(fight: Any, spare: Any, action: int, seed: int, tray: Tray, tries: Records) -> bool:
    """Sample the action, sorted from worst to best for the party. Return whether it rolls."""
    for count in range(len(tries)):
        stream = splitmix(seed, count) >> 2
        if not _play_from(fight, spare, action, stream, tray):
            return False
        guess, at = heuristic_value(spare), count
        while at and tries[at - 1].heuristic_value > guess:
            copy_record(tries[at], tries[at - 1])
            at -= 1
        tries[at].stream, tries[at].heuristic_value = stream, guess
    return True


@per_game_kernel
def _branch(
    records: Records,
    index: Numbers,
    actions: Numbers,
    seeds: Numbers,
    strata: int,
    tray: Tray,
    tries: Records,
    outcomes: Records,
    after: Records,
    numbering: Records,
) -> int:
    count, size = 0, len(tries) // strata
    for row in range(len(index)):
        fight, action = records[index[row]], newest_action(numbering[0], actions[row])
        rolls = _rank_rolls(fight, after[count], action, seeds[row], tray, tries)
        mean = 0.0
        for at in range(len(tries) if rolls else 0):
            mean += tries[at].heuristic_value / len(tries)
        for stratum in range(strata if rolls else 1):
            outcome, reached = outcomes[count], after[count]
            outcome.choice, outcome.weight = row, 1 / strata if rolls else 1.0
            surplus = 0.0
            if rolls:
                kept = tries[stratum * size + pick(seeds[row], -1 - stratum, size)]
                _play_from(fight, reached, action, kept.stream, tray)
                for at in range(stratum * size, (stratum + 1) * size):
                    surplus += (kept.heuristic_value - tries[at].heuristic_value) / size
            outcome.rolled, outcome.control_variate = rolls, surplus
            outcome.variance = 1 - mean * mean
            _describe(fight, reached, outcome)
            count += 1
    return count


class Branches(NamedTuple):
    outcomes: Records
    fights: Fights

    def step_values(self, costs: Costs, equities: Features) -> Features:
        """What to add to each outcome's value: any result, the costs paid and the control variate.

        `equities` are those before each action. The control variate is scaled down where they are
        surer of the result than the heuristic value is.
        """
        outcomes = self.outcomes
        values = np.empty((len(outcomes), 3), np.float32)
        scale = (1 - equities[outcomes["choice"]] ** 2) / (outcomes["variance"] + 1e-6)
        values[:, EQUITY] = -outcomes["control_variate"] * np.minimum(scale, 1)
        values[:, EQUITY] += FINAL_EQUITY[outcomes["winner"]]
        values[:, COSTS] = costs_paid(costs, outcomes)
        return values

    @property
    def ongoing(self) -> Numbers:
        """The indices of the outcomes in which the fight is not over."""
        return np.flatnonzero(self.outcomes["winner"] == int(Winner.NONE))


def branch(fights: Fights, actions: Numbers, seeds: Numbers, strata: int, tries: int) -> Branches:
    """Take each action on a copy of its fight: `strata` times if it rolls dice, or else once.

    It draws `strata * tries` rolls, sorts them by heuristic value, and keeps one from each stratum,
    so the weighted mean is unbiased. Actions with the same seed use common random numbers.
    """
    fights.rules.load_scripts()
    most, tray = len(fights) * strata, blank(Tray)
    tray.aligned = True
    outcomes, after = np.empty(most, dtype_of(Outcome)), np.empty(most, fights.records.dtype)
    rolls = np.empty(strata * tries, dtype_of(Sample))
    tried = fights.kernel_input, fights.index, actions, seeds
    count = _branch(*tried, strata, tray, rolls, outcomes, after, fights.layout.selection)
    return Branches(outcomes[:count], Fights(fights.rules, after, np.arange(count), fights.layout))


def flip_for_foes(values: Features, sides: Numbers) -> Features:
    """Convert values between the mover's point of view and the party's. It is its own inverse."""
    flipped = values[:, [0, 2, 1]] * np.array([-1, 1, 1], np.float32)
    return np.where(sides[:, None] == int(Side.PARTY), values, flipped)


def utility(values: Features, sides: Numbers) -> Features:
    """What each of these sides maximises: its equity less its own costs."""
    own = flip_for_foes(values, sides)
    return own[:, 0] - own[:, 1]
