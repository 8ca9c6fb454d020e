"""One step ahead: a few well-spread outcomes of each choice, with dice of our own.

Search and its distillation both stand on this. Values here are from the party's side: its edge
(the chance of winning less that of losing), then the costs that each side has yet to pay.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from beastmind.agents.costs import Costs
from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Int32, Record, Records, blank, copy_record, dtype_of
from beastmind.policies.scripts import heuristic_value, load_scripts
from beastmind.rules import core
from beastmind.rules.core import Features, Numbers, Side, Winner
from beastmind.rules.dice import Tray, pick, scramble
from beastmind.rules.fights import Fights, write_observation

EDGE, COSTS = 0, slice(1, 3)
FINAL_EDGE = np.array([0, 1, -1, 0], np.float32)  # by Winner


class Outcome(Record):
    choice: Int32  # its row in what was asked
    rolled: bool
    weight: float
    luck: float  # how much kinder to the party its dice were than their like
    doubt: float  # from 1 where the outlook is even to 0 where it is sure
    side: Side
    winner: Winner
    rounds: float  # the numbers of those begun on the way, summed
    stamina_cost: Annotated[list[float], 2]  # on the way, by side
    harm_cost: Annotated[list[float], 2]


class Try(Record):
    stream: int
    heuristic_value: float


@per_game
def _play_from(fight: Any, into: Any, action: int, stream: int, tray: Tray) -> bool:
    """True if dice were rolled."""
    copy_record(into, fight)
    tray.stream = stream
    core.step(into, action, tray)
    return bool(tray.stream != stream)


@per_game
def _describe(fight: Any, after: Any, outcome: Outcome) -> None:
    outcome.side, outcome.winner = after.side, after.winner
    begun = after.round_number - fight.round_number
    outcome.rounds = begun * (after.round_number + fight.round_number + 1) / 2
    for side in range(2):
        outcome.stamina_cost[side] = core.stamina_cost(after, side) - core.stamina_cost(fight, side)
        outcome.harm_cost[side] = (
            0.0 if after.winner == Winner.NONE else core.harm_cost(after, side)
        )


@per_game
def _rank_rolls(fight: Any, spare: Any, action: int, seed: int, tray: Tray, tries: Records) -> bool:
    """Fill `tries`, the worst for the party first. False if the choice rolls no dice."""
    for count in range(len(tries)):
        stream = scramble(seed, count) >> 2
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
    features: Features,
) -> int:
    count, size = 0, len(tries) // strata
    for row in range(len(index)):
        fight, action = records[index[row]], actions[row]
        rolls = _rank_rolls(fight, after[count % len(after)], action, seeds[row], tray, tries)
        usual = 0.0
        for at in range(len(tries) if rolls else 0):
            usual += tries[at].heuristic_value / len(tries)
        for stratum in range(strata if rolls else 1):
            outcome, reached = outcomes[count], after[count % len(after)]
            outcome.choice, outcome.weight, outcome.luck = row, 1 / strata if rolls else 1.0, 0.0
            if rolls:
                kept = tries[stratum * size + pick(seeds[row], -1 - stratum, size)]
                _play_from(fight, reached, action, kept.stream, tray)
                for at in range(stratum * size, (stratum + 1) * size):
                    outcome.luck += (kept.heuristic_value - tries[at].heuristic_value) / size
            outcome.rolled, outcome.doubt = rolls, 1 - usual * usual
            _describe(fight, reached, outcome)
            write_observation(reached, features[count])
            count += 1
    return count


class Branches(NamedTuple):
    outcomes: Records
    features: Features  # what the next mover sees
    fights: Fights  # only if they were to be kept

    def on_the_way(self, costs: Costs, edges: Features) -> Features:
        """What to add to the value of each outcome: the costs paid, and its luck taken off.

        `edges` are those before each choice. Luck counts for less where they are surer of the
        result than the outlook is.
        """
        outcomes = self.outcomes
        values = np.empty((len(outcomes), 3), np.float32)
        doubt = (1 - edges[outcomes["choice"]] ** 2) / (outcomes["doubt"] + 1e-6)
        values[:, EDGE] = -outcomes["luck"] * np.minimum(doubt, 1)
        shared = costs.per_round * outcomes["rounds"]
        shared += costs.standoff * (outcomes["winner"] == int(Winner.STANDOFF))
        values[:, COSTS] = (
            shared[:, None] + costs.per_wear * outcomes["stamina_cost"] + outcomes["harm_cost"]
        )
        values[:, EDGE] += FINAL_EDGE[outcomes["winner"]]
        return values

    @property
    def going(self) -> Numbers:
        """The outcomes in which the fight goes on."""
        return np.flatnonzero(self.outcomes["winner"] == int(Winner.NONE))


def branch(
    fights: Fights,
    actions: Numbers,
    seeds: Numbers,
    strata: int,
    tries: int,
    *,
    rows: int | None = None,
    keep: bool = False,
) -> Branches:
    """Make each legal choice on a copy: once if it rolls no dice, and otherwise `strata` times.

    Each outcome stands for `tries` rolls that were about as lucky, and their mean is unbiased.
    Choices with one seed meet the same dice, so their difference is known better than either.
    """
    load_scripts(fights.rules)
    most, tray = len(fights) * strata, blank(Tray)
    tray.aligned = True
    outcomes = np.empty(most, dtype_of(Outcome))
    after = np.empty(most if keep else 1, fights.records.dtype)
    features = np.empty((most, fights.rules.layout.features(fights.rows(rows))), np.float32)
    rolls = np.empty(strata * tries, dtype_of(Try))
    records = fights.kernel_input
    count = _branch(
        records, fights.index, actions, seeds, strata, tray, rolls, outcomes, after, features
    )
    kept = Fights(fights.rules, after, np.arange(count if keep else 0))
    return Branches(outcomes[:count], features[:count], kept)


def turned(values: Features, sides: Numbers) -> Features:
    """From the mover's side (edge, own costs, the other's) to the party's, or back."""
    flipped = values[:, [0, 2, 1]] * np.array([-1, 1, 1], np.float32)
    return np.where(sides[:, None] == int(Side.PARTY), values, flipped)


def worth(values: Features, sides: Numbers) -> Features:
    """What each of these sides is after: its edge, less its own costs."""
    own = turned(values, sides)
    return own[:, 0] - own[:, 1]
