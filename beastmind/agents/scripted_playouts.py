"""Flat Monte Carlo in compiled code: each line is taken, and scripts play the fight on.

The budget counts work and not time, and the dice are seeded from the fight's state, so the same
position always gets the same answer.
"""

from collections.abc import Sequence
from math import ceil, log2
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.playouts import HORIZON, PER_DECISION, Line, Start, pad_lines
from beastmind.agents.rewards import Costs, rounds_begun
from beastmind.agents.stand_in import stand_in_action
from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Int16, Record, Records, blank
from beastmind.rules import core
from beastmind.rules.core import MAX_COMBATANTS, ActionBitset, Numbers, Winner
from beastmind.rules.dice import Tray, splitmix
from beastmind.rules.fights import Fights, copy_fight, streams

MIN_PLAYOUTS, MAX_PLAYOUTS = 2, 400  # of each line, in each stage
MAX_DECISIONS = 20_000  # in a playout
PRIOR_SQUARES = 4.0  # as if one more pair had ended differently, so that a few ties prove nothing
ROUND_COST, WEAR_COST = Costs.per_round, Costs.per_wear

Samples = NDArray[np.float64]


class Playout(Record):
    work: int  # of all the playouts so far, in the units of `playouts`
    rolls: Annotated[list[Int16], 2 * MAX_COMBATANTS]  # this round, by plain and aimed actions


@per_game
def _utility(fight: Any, side: int) -> float:
    """The result for this side, less its costs. A stand-off is as bad as a loss."""
    result = 1.0 if fight.winner == Winner.PARTY + side else -1.0
    return result - core.harm_cost(fight, side) - WEAR_COST * core.stamina_cost(fight, side)


@per_game
def _play_out(
    root: Any,
    fight: Any,
    line: Numbers,
    seed: int,
    playout: Playout,
    choices: ActionBitset,
    tray: Tray,
) -> float:
    """Return the utility for the root's mover."""
    copy_fight(fight, root)
    made, now, last = 0, -1, max(root.round_number + HORIZON, root.objective.rounds + 1)
    for _ in range(MAX_DECISIONS):
        if fight.winner != Winner.NONE or fight.round_number >= last:
            break
        if fight.round_number != now:
            now = fight.round_number
            for kind in range(2 * fight.count):
                playout.rolls[kind] = 0
        due = line[made] >= 0 and fight.turns == root.turns and fight.actor == root.actor
        if due:
            core.legal(fight, choices)
        if due and core.allows(choices, line[made]):
            action, made = line[made], made + 1
        else:
            action = stand_in_action(fight, choices)
        # Common random numbers: a combatant's nth roll in a round is the same after every line.
        kind = 2 * fight.actor + (action >= choices.plain_verbs)
        salt = (now * 2 * MAX_COMBATANTS + kind) << 16 | playout.rolls[kind]
        tray.stream = stream = splitmix(seed, salt) >> 2
        core.step(fight, action, tray)
        playout.rolls[kind] += tray.stream != stream
        playout.work += PER_DECISION + fight.count
    delay = ROUND_COST * rounds_begun(root.round_number, fight.round_number)
    return _utility(fight, root.side) - delay


@per_game_kernel
def _sample(
    records: Records,
    at: int,
    spare: Records,
    lines: Numbers,
    seeds: Numbers,
    budget: int,
    playout: Playout,
    choices: ActionBitset,
    tray: Tray,
    out: Samples,
) -> int:
    """Play every line with one seed after another, until `budget` is reached. Return how many."""
    for number in range(len(seeds)):
        if number >= MIN_PLAYOUTS and playout.work >= budget:
            return number
        for row in range(len(lines)):
            out[number, row] = _play_out(
                records[at], spare[0], lines[row], seeds[number], playout, choices, tray
            )
    return len(seeds)


class Gains(NamedTuple):
    """How much better each line is than the first, in equity."""

    means: Samples
    errors: Samples  # standard errors


def gains(root: Fights, lines: Sequence[Line], work: int) -> Gains:
    """Sequential halving: each stage plays the first line, and the better half of those left."""
    root.rules.load_scripts()
    padded = pad_lines([Start(root, line).in_newest_layout.line for line in lines])
    stages = ceil(log2(len(lines) - 1)) + 1 if len(lines) > 1 else 0
    spare, playout, tray = np.empty(1, root.records.dtype), blank(Playout), blank(Tray)
    tray.aligned, fight, choices = True, root.first, root.layout.no_choices()
    seeds = streams(int(fight.policy_seed), stages * MAX_PLAYOUTS, int(fight.decisions))
    counts, sums, squares = np.zeros((3, len(lines)))
    alive, at = np.arange(len(lines)), int(root.index[0])
    for stage, dice in enumerate(seeds.reshape(stages, MAX_PLAYOUTS), 1):
        out, budget = np.empty((MAX_PLAYOUTS, len(alive))), work * stage // stages
        scratch = playout, choices, tray
        played = _sample(root.kernel_input, at, spare, padded[alive], dice, budget, *scratch, out)
        gaps = out[:played] - out[:played, :1]
        counts[alive] += played
        sums[alive] += gaps.sum(axis=0)
        squares[alive] += np.square(gaps).sum(axis=0)
        others = alive[1:][np.argsort(-sums[alive[1:]], kind="stable")]
        alive = np.r_[0, others[: (len(others) + 1) // 2]]
    counts = np.maximum(counts, 1)
    errors = np.sqrt(squares - sums**2 / counts + PRIOR_SQUARES) / counts
    errors[0] = 0
    return Gains(sums / counts, errors)
