"""`greedy`, the baseline script: it scores each choice by its action and by where it ends up.

A score is the enemy threat removed, plus the value of the final position. Moves are pruned by
branch and bound. `benchmarks/tune_greedy.py` fits the weights by self-play.
"""

from math import inf

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements, inlined
from beastmind.jit.records import dtype_of, stack_record
from beastmind.policies import questions
from beastmind.policies.scripts import fitted_weights
from beastmind.rules.core import ActionBitset, first_choice
from beastmind.rules.objectives import has_objective
from ..actions import Aimed, Plain, aimed
from ..combat.ground import Spot, closed_in, spot_of, to_edge
from ..combat.medicine import can_tend
from ..combat.movement import destination
from ..combat.weapons import NO_WEAPON, weapon_for, weapon_from
from ..state import FIGHT, Fight, Fighter
from .assessment import ACTIONS, MEDICINE, CandidateMove, Decision, Weights, assess_field
from .effect_value import assess_effects
from .limits import BACK_AWAY, TO_PLACE
from .objective_value import ObjectiveWeights, assess_objective
from .position_value import ROUNDING, danger, opportunity, position_value

TUNED = fitted_weights(Weights)
FOR_OBJECTIVES = fitted_weights(ObjectiveWeights)
SEARCH = dtype_of(Decision)


@inlined
def keep_best(search: Decision, action: int, score: float) -> None:
    if score > search.score:
        search.chosen, search.score = action, score


@compiled
def score_spot(search: Decision, action: int, gain: float, spot: Spot) -> None:
    """Score an action by what it gains and by the spot where it leaves the actor."""
    cost = danger(search.influence, spot, 0)
    if gain + (search.influence.best_opportunity - cost) > search.score:
        keep_best(search, action, gain + (opportunity(search.influence, spot, 0) - cost))


@inlined
def score_action(
    fight: Fight, search: Decision, action: int, start: Spot, which: int, target: Fighter
) -> None:
    """Score a strike, a shot or Medicine, including the step that it needs."""
    fighter, gain = fight.fighters[fight.actor], search.target_values[target.slot].gains[which]
    reach = fight.house.melee_reach if which == MEDICINE else fighter.weapons[which].reach
    spot = closed_in(start, spot_of(target), reach)
    if spot == spot_of(fighter):
        keep_best(search, action, gain + search.here)
    else:
        score_spot(search, action, gain, spot)


@inlined
def rule_out_actions(fight: Fight, fighter: Fighter, search: Decision) -> int:
    """Drop the actions that no move could raise above the best so far. Returns the targets left."""
    left = search.targets[Aimed.STRIKE] | search.targets[Aimed.SHOOT] | search.targets[Aimed.TEND]
    if not left:
        return 0
    search.nearby = position_value(search.influence, spot_of(fighter), fighter.step + ROUNDING)
    reach = fighter.striking_distance - fighter.step
    left = 0
    for verb in range(ACTIONS):
        for slot in set_bits(search.targets[verb]):
            gain, best = search.target_values[slot].best[verb], search.nearby
            if verb == Aimed.STRIKE and gain + best > search.score:  # it ends beside its target
                there = spot_of(fight.fighters[slot])
                best = position_value(search.influence, there, reach + ROUNDING)
            if gain + best <= search.score:
                search.targets[verb] &= ~bit(slot)
        left |= search.targets[verb]
    return left


@inlined
def list_move(fight: Fight, fighter: Fighter, search: Decision, action: int) -> None:
    move = search.moves[search.move_count]
    (move.x, move.y), move.length = destination(fight, fighter, action)
    move.action = action
    search.move_count += 1


@inlined
def score_move(fight: Fight, fighter: Fighter, search: Decision, move: CandidateMove) -> None:
    """Score a move alone, and followed by each action that it leaves possible."""
    action, spot, step = move.action, Spot(move.x, move.y), fighter.step - move.length
    if search.influence.best_opportunity > search.score:
        score_spot(search, action, 0.0, spot)
    for verb in range(ACTIONS if step >= 0 else 0):
        for slot in set_bits(search.targets[verb]):
            target = fight.fighters[slot]
            if search.target_values[slot].best[verb] + search.nearby <= search.score:
                continue
            if verb == Aimed.TEND:
                which = MEDICINE if can_tend(fight, fighter, spot, step, target) else NO_WEAPON
            else:
                which = weapon_from(fight, fighter, verb, spot, step, target)
            if which != NO_WEAPON:
                score_action(fight, search, action, spot, which, target)


@inlined
def list_moves(fight: Fight, fighter: Fighter, choices: ActionBitset, search: Decision) -> None:
    """List the moves that could beat the best so far.

    They are listed before any is scored, so that the CPU can overlap their square roots.
    """
    must_act = search.influence.best_opportunity <= search.score  # no move is good enough by itself
    if not rule_out_actions(fight, fighter, search) and must_act:
        return
    for action in set_bits(choices.plain & TO_PLACE):  # first, so that they win a tie
        list_move(fight, fighter, search, action)
    for verb in range(Aimed.RUN_TO, Aimed.STALK + 1):
        too_far = fight.targets[Aimed.STEP_TO] if must_act and verb == Aimed.RUN_TO else 0
        for slot in set_bits(choices.targets[verb] & ~too_far):
            list_move(fight, fighter, search, aimed(verb, slot))
    ways_back = choices.plain & BACK_AWAY
    shortest_run = min(fighter.range, to_edge(fight.field, spot_of(fighter)))
    if must_act and shortest_run > fighter.step + ROUNDING:
        ways_back &= ~bit(Plain.RUN_BACK)
    for action in set_bits(ways_back):
        list_move(fight, fighter, search, action)


@compiled
def score_other_weapons(fight: Fight, choices: ActionBitset, search: Decision) -> None:
    """A less powerful weapon may be the better one for its `effect`."""
    fighter = fight.fighters[fight.actor]
    for which in range(fighter.weapon_count):
        for slot in set_bits(choices.targets[Aimed.OTHER_WEAPON + which]):
            action, target = aimed(Aimed.OTHER_WEAPON + which, slot), fight.fighters[slot]
            score_action(fight, search, action, spot_of(fighter), which, target)


@inlined
def assess(
    fight: Fight, weights: Weights, for_objectives: ObjectiveWeights, search: Decision
) -> None:
    fighter = fight.fighters[fight.actor]
    assess_field(fight, fighter, weights, search)
    if fight.has_effects:
        assess_effects(fight, fighter, weights, search)
    if has_objective(fight.objective):
        assess_objective(fight, fighter, weights, for_objectives, search)


@inlined
def best_choice(
    fight: Fight, choices: ActionBitset, weights: Weights, for_objectives: ObjectiveWeights
) -> int:
    """The best-scoring choice. It never flees, and passes unless a move gains something."""
    fighter = fight.fighters[fight.actor]
    search: Decision = stack_record(SEARCH)
    assess(fight, weights, for_objectives, search)
    search.chosen, search.score, search.move_count = Plain.PASS.value, search.here, 0
    if not has_bit(choices.plain, Plain.PASS):  # an archetype's limits may rule it out
        search.chosen, search.score = first_choice(choices), -inf
    for verb in range(ACTIONS):
        for slot in set_bits(choices.targets[verb]):
            which = MEDICINE if verb == Aimed.TEND else weapon_for(fight, verb, slot)
            target = fight.fighters[slot]
            score_action(fight, search, aimed(verb, slot), spot_of(fighter), which, target)
    if fight.has_effects:
        score_other_weapons(fight, choices, search)
    if not fight.has_moved:
        list_moves(fight, fighter, choices, search)
    for index in range(search.move_count):
        score_move(fight, fighter, search, search.moves[index])
    return search.chosen


@compiled
def greedy_choice(fight: Fight, choices: ActionBitset, weights: Weights) -> int:
    return best_choice(fight, choices, weights, FOR_OBJECTIVES[0])


@implements(questions.greedy_action, FIGHT)
def tuned_choice(fight: Fight, choices: ActionBitset) -> int:
    return greedy_choice(fight, choices, TUNED[0])
