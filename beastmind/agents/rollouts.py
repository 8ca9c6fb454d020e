"""Monte Carlo in compiled code: each line is taken, and the fight is played on from there.

With a network, a rollout is truncated, and scored by the λ-return of the value head. Without one,
scripts play it to the end. The budget counts work and not time, and the dice are seeded from the
fight's state, so the same position always gets the same answer.
"""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.candidate_network import ACTIVATIONS, Role, inputs_type, read_fight, values_of
from beastmind.agents.candidate_network import Weights as NetworkWeights
from beastmind.agents.candidate_policy import CandidatePolicy, network_action
from beastmind.agents.playouts import HORIZON, PER_DECISION, Line, Start, pad_lines
from beastmind.agents.rewards import Costs, rounds_begun
from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Int16, Record, Records, blank, dtype_of, stack_record
from beastmind.policies.inputs import Inputs
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.scripts import Script, scripted_action
from beastmind.policies.sensible import only_choice, sensible_choices
from beastmind.rules import core
from beastmind.rules.core import MAX_COMBATANTS, ActionBitset, Numbers, Winner
from beastmind.rules.dice import Tray, splitmix
from beastmind.rules.fights import Fights, copy_fight, streams

STAGES = 6
MIN_ROLLOUTS, MAX_ROLLOUTS = 2, 600  # of each line, in each stage
MAX_DECISIONS = 20_000  # in a rollout
NETWORK_WORK = 9  # of running the network once, in steps of the rules
LAMBDA = 0.75  # the weight that is left for later, at each of the mover's side's turns
LEAST_WEIGHT = 0.25  # and at which the rollout ends
SELF_PLAY_EVERY = 5  # in one rollout of so many, the enemy is the network and not a script
PRIOR_SQUARES = 0.25  # so that a few ties prove nothing
CLEAR_GAP = 2.5  # standard errors behind the best, at which a line is dropped
NEGLIGIBLE = 0.001  # a line is also dropped once it cannot gain more than this

Samples = NDArray[np.float64]


class Rollout(Record):
    """The settings and the scratch space of one search."""

    round_cost: float
    wear_cost: float
    work: int  # so far, in the units of `playouts`
    rolls: Annotated[list[Int16], 2 * MAX_COMBATANTS]  # this round, by plain and aimed actions


@per_game
def _costs_so_far(root: Any, fight: Any, rollout: Rollout) -> float:
    wear = core.stamina_cost(fight, root.side) - core.stamina_cost(root, root.side)
    harm = core.harm_cost(fight, root.side) - core.harm_cost(root, root.side)
    delay = rounds_begun(root.round_number, fight.round_number)
    return harm + rollout.wear_cost * wear + rollout.round_cost * delay


@per_game
def _estimate(fight: Any, role: int, inputs: Inputs, weights: NetworkWeights) -> float:
    """The mover's equity, less its costs to come."""
    out = stack_record(ACTIVATIONS)
    read_fight(fight, inputs, weights, out)
    equity, costs, _ = values_of(inputs, role, weights, out)
    return equity - costs


@per_game
def _step(fight: Any, action: int, is_aimed: bool, seed: int, rollout: Rollout, tray: Tray) -> None:
    """Common random numbers: a combatant's nth roll in a round is the same after every line."""
    kind, now = 2 * fight.actor + is_aimed, fight.round_number
    salt = (now * 2 * MAX_COMBATANTS + kind) << 16 | rollout.rolls[kind]
    tray.stream = stream = splitmix(seed, salt) >> 2
    core.step(fight, action, tray)
    rollout.rolls[kind] += tray.stream != stream
    for other in range(2 * fight.count * (fight.round_number != now)):
        rollout.rolls[other] = 0
    rollout.work += PER_DECISION + fight.count


@per_game
def _roll_out(
    root: Any,
    fight: Any,
    line: Numbers,
    seed: int,
    role: int,
    weights: Records,
    inputs: Inputs,
    rollout: Rollout,
    choices: ActionBitset,
    tray: Tray,
) -> float:
    """Return the utility for the root's mover. A stand-off is as bad as a loss."""
    copy_fight(fight, root)
    for kind in range(2 * fight.count):
        rollout.rolls[kind] = 0
    last = max(root.round_number + HORIZON, root.objective.rounds + 1)
    made, rated, total, weight = 0, root.turns + 0, 0.0, 1.0
    for _ in range(MAX_DECISIONS):
        if fight.winner != Winner.NONE or fight.round_number >= last:
            break
        is_ours, network_work = fight.side == root.side, NETWORK_WORK * (PER_DECISION + fight.count)
        if len(weights) and is_ours and fight.turns != rated:
            value = _estimate(fight, role, inputs, weights[0]) - _costs_so_far(root, fight, rollout)
            rated, rollout.work = fight.turns + 0, rollout.work + network_work
            if weight * LAMBDA < LEAST_WEIGHT:
                return total + weight * value
            total, weight = total + weight * (1 - LAMBDA) * value, weight * LAMBDA
        due = line[made] >= 0 and fight.turns == root.turns and fight.actor == root.actor
        if due:
            core.legal(fight, choices)
        if due and core.allows(choices, line[made]):
            action, made = line[made], made + 1
        elif len(weights) and (is_ours or role == Role.SELF_PLAY):
            sensible_choices(fight, choices)
            rollout.work += network_work * (only_choice(choices) == NO_CHOICE)
            action = network_action(fight, choices, inputs, weights[0])
        else:
            action = scripted_action(fight, Script.BEHAVIOR, choices)
        _step(fight, action, action >= choices.plain_verbs, seed, rollout, tray)
    result = 1.0 if fight.winner == Winner.PARTY + root.side else -1.0
    return total + weight * (result - _costs_so_far(root, fight, rollout))


@per_game_kernel
def _sample(
    records: Records,
    at: int,
    spare: Records,
    lines: Numbers,
    seeds: Numbers,
    budget: int,
    weights: Records,
    inputs: Records,
    rollout: Rollout,
    choices: ActionBitset,
    tray: Tray,
    out: Samples,
) -> int:
    """Play every line with one seed after another, until `budget` is reached. Return how many."""
    root, fight = records[at], spare[0]
    for number in range(len(seeds)):
        if number >= MIN_ROLLOUTS and rollout.work >= budget:
            return number
        is_self_play = number % SELF_PLAY_EVERY == SELF_PLAY_EVERY - 1
        role = Role.SELF_PLAY.value if is_self_play else Role.AGAINST_GREEDY.value
        for row in range(len(lines)):
            out[number, row] = _roll_out(
                root,
                fight,
                lines[row],
                seeds[number],
                role,
                weights,
                inputs[0],
                rollout,
                choices,
                tray,
            )
    return len(seeds)


class Prior(NamedTuple):
    """What is believed of each line's gain before any rollout."""

    means: Samples
    deviation: float


def gains(
    root: Fights, lines: Sequence[Line], prior: Prior, work: int, network: CandidatePolicy | None
) -> Samples:
    """How much better each line is than the first, in equity: the mean of the posterior.

    The work is spent in stages. After each, the lines that are clearly not the best are dropped.
    """
    padded = pad_lines([Start(root, line).in_newest_layout.line for line in lines])
    costs, rollout, tray = network.costs if network else Costs(), blank(Rollout), blank(Tray)
    rollout.round_cost, rollout.wear_cost, tray.aligned = costs.per_round, costs.per_wear, True
    weights = network.weights if network else np.empty(0, dtype_of(NetworkWeights))
    inputs, spare = np.empty(1, inputs_type(root.rules)), np.empty(1, root.records.dtype)
    scratch = weights, inputs, rollout, root.layout.no_choices(), tray
    seeds = streams(int(root.first.policy_seed), STAGES * MAX_ROLLOUTS, int(root.first.decisions))
    counts, sums, squares = np.zeros((3, len(lines)))
    alive, at, means = np.arange(len(lines)), int(root.index[0]), prior.means
    for stage, dice in enumerate(seeds.reshape(STAGES, MAX_ROLLOUTS), 1):
        if len(alive) == 1:
            break
        out, budget = np.empty((MAX_ROLLOUTS, len(alive))), work * stage**2 // STAGES**2
        played = _sample(root.kernel_input, at, spare, padded[alive], dice, budget, *scratch, out)
        gaps = out[:played] - out[:played, :1]
        counts[alive] += played
        sums[alive] += gaps.sum(axis=0)
        squares[alive] += np.square(gaps).sum(axis=0)
        precisions = counts**2 / (squares - sums**2 / counts + PRIOR_SQUARES)
        total = precisions + prior.deviation**-2
        means = (precisions * sums / counts + prior.means / prior.deviation**2) / total
        alive = _still_in_the_running(alive, means, total**-0.5)
    return means


def _still_in_the_running(alive: Numbers, means: Samples, errors: Samples) -> Numbers:
    """The first line stays as long as any other does, since they are all measured against it."""
    errors[0] = 0
    best = alive[means[alive].argmax()]
    hopes = means[alive] - means[best] + CLEAR_GAP * np.maximum(errors[alive], errors[best])
    rivals = alive[(hopes > NEGLIGIBLE) & (alive != best)]
    return np.union1d([0, best], rivals) if len(rivals) else alive[:1]
