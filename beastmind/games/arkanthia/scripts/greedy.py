"""`greedy`, the baseline script: it scores each choice by its action and by where it ends up.

A score is the enemy threat removed, plus the value of the final position. Moves are pruned by
branch and bound. `benchmarks/tune_greedy.py` fits the weights by self-play.
"""

from typing import Annotated

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, implements, inlined
from beastmind.jit.records import Int64, Record, dtype_of, stack_record
from beastmind.policies import questions
from beastmind.policies.scripts import fitted_weights
from beastmind.rules.core import MAX_COMBATANTS, ActionBitset
from beastmind.rules.slots import Slots
from beastmind.rules.teams import enemies_of
from ..actions import MAX_WEAPONS, Aimed, Plain, aimed
from ..combat.fighters import quiet_rounds
from ..combat.ground import Spot, closed_in, spot_of, to_edge, within
from ..combat.medicine import can_tend, is_patient
from ..combat.movement import destination, step_left
from ..combat.odds import attack_odds, fails_to_dodge
from ..combat.threats import power_of, turns_before
from ..combat.weapons import NO_WEAPON, is_missile, weapon_for, weapon_from
from ..combat.wounds import damage_to_fell
from ..state import FACE, FIGHT, Fight, Fighter
from .limits import BACK_AWAY
from .position_value import (
    ROUNDING,
    InfluenceMap,
    add_attractor,
    add_rings,
    danger,
    opportunity,
    position_value,
)

ACTIONS = int(Aimed.TEND) + 1  # the verbs that are not moves
MEDICINE = MAX_WEAPONS  # an index after the last weapon's


class Weights(Record):
    hp_cushion: float = 2.61
    knockout: float = 0.497
    knock_down: float = 0.166
    medic: float = 0.351  # how much Medicine adds to a threat
    tend: float = 0.869
    caution: float = 0.602
    shared_danger: float = 0.0492  # from an enemy who could attack an ally anyway
    later_danger: float = 0.191  # from an enemy who will not act before its own next turn
    patience: float = 18.6  # rounds without an attack, after which caution falls to 0
    stamina: float = 18.7  # rounds in all, after which caution falls to 0
    readiness: float = 0.124  # being able to attack next turn
    approach: float = 0.257
    to_patient: float = 0.337


TUNED = fitted_weights(Weights)


class TargetValues(Record):
    """What there is to gain this turn from one enemy or patient."""

    gains: Annotated[list[float], MEDICINE + 1]  # with each weapon that could reach
    best: Annotated[list[float], ACTIONS]  # by verb


class CandidateMove(Record):
    action: Int64
    x: Int64
    y: Int64
    length: Int64


class Decision(Record):
    """The working state of one decision."""

    chosen: Int64
    score: float
    here: float  # the value of the actor's own spot
    nearby: float  # an upper bound for the spots within a step, where any action ends
    targets: Annotated[list[Slots], ACTIONS]  # by verb: the targets that are not yet pruned
    target_values: Annotated[list[TargetValues], MAX_COMBATANTS]
    move_count: Int64
    moves: Annotated[list[CandidateMove], 3 * MAX_COMBATANTS]
    influence: InfluenceMap


SEARCH = dtype_of(Decision)


@compiled
def threat(fighter: Fighter, weights: Weights) -> float:
    return power_of(fighter) * (1 + weights.medic * fighter.medicine * FACE) / fighter.initiative


@compiled
def value_per_damage(fight: Fight, fighter: Fighter, weights: Weights) -> float:
    return threat(fighter, weights) / (damage_to_fell(fight, fighter) + weights.hp_cushion)


@compiled
def tending_score(medic: Fighter, patient: Fighter, weights: Weights) -> float:
    return weights.tend * medic.medicine * FACE * threat(patient, weights)


@compiled
def attack_score(
    fight: Fight, fighter: Fighter, which: int, target: Fighter, weights: Weights
) -> float:
    odds = attack_odds(fight, fighter, which, target)
    damage = min(odds.damage, odds.hit * damage_to_fell(fight, target))
    falls = weights.knockout * odds.knockout + weights.knock_down * odds.knock_down
    return damage * value_per_damage(fight, target, weights) + falls * threat(target, weights)


@inlined
def assess_enemy(
    fight: Fight, fighter: Fighter, enemy: Fighter, weights: Weights, search: Decision
) -> None:
    influence, values, there = search.influence, search.target_values[enemy.slot], spot_of(enemy)
    turns = max(turns_before(enemy, fighter), weights.later_danger)
    add_rings(influence, fight, fighter, enemy, turns, weights.shared_danger)
    value = value_per_damage(fight, enemy, weights) * fails_to_dodge(enemy)
    values.best[Aimed.STRIKE] = values.best[Aimed.SHOOT] = 0.0
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        if weapon.ammo == 0:
            continue
        gain, reach = value * weapon.power, weapon.reach + fighter.step
        add_attractor(influence, there, reach, gain, weights.approach, weights.readiness)
        if within(spot_of(fighter), there, weapon.reach + step_left(fight, fighter) + ROUNDING):
            verb = Aimed.STRIKE + int(is_missile(weapon))
            values.gains[which] = attack_score(fight, fighter, which, enemy, weights)
            values.best[verb] = max(values.best[verb], values.gains[which])
            search.targets[verb] |= bit(enemy.slot)


@inlined
def assess_field(fight: Fight, fighter: Fighter, weights: Weights, search: Decision) -> None:
    influence = search.influence
    tired = quiet_rounds(fight, fighter.side) / weights.patience
    wary = max(0.0, 1 - tired - (fight.round_number / weights.stamina) ** 2)
    influence.caution = weights.caution * wary
    influence.run = fighter.range
    influence.exposure = fails_to_dodge(fighter)
    influence.own_value = value_per_damage(fight, fighter, weights)
    influence.best_opportunity = influence.ring_count = influence.attractor_count = 0
    for verb in range(ACTIONS):
        search.targets[verb] = 0
    for slot in set_bits(enemies_of(fight, fighter)):
        assess_enemy(fight, fighter, fight.fighters[slot], weights, search)
    for slot in range(fight.count if fighter.medicine else 0):
        other, values = fight.fighters[slot], search.target_values[slot]
        if is_patient(fighter, other):
            gain = tending_score(fighter, other, weights)
            values.gains[MEDICINE] = values.best[Aimed.TEND] = gain
            reach = fight.house.melee_reach + fighter.step
            add_attractor(influence, spot_of(other), reach, gain, weights.to_patient, 0.0)
            if can_tend(fight, fighter, spot_of(fighter), fighter.step + ROUNDING, other):
                search.targets[Aimed.TEND] |= bit(slot)
    search.here = position_value(influence, spot_of(fighter), 0)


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
def greedy_choice(fight: Fight, choices: ActionBitset, weights: Weights) -> int:
    """The best-scoring choice. It never flees, and passes unless a move gains something."""
    fighter = fight.fighters[fight.actor]
    search: Decision = stack_record(SEARCH)
    assess_field(fight, fighter, weights, search)
    search.chosen, search.score, search.move_count = Plain.PASS.value, search.here, 0
    for verb in range(ACTIONS):
        for slot in set_bits(choices.targets[verb]):
            which = MEDICINE if verb == Aimed.TEND else weapon_for(fight, verb, slot)
            target = fight.fighters[slot]
            score_action(fight, search, aimed(verb, slot), spot_of(fighter), which, target)
    if not fight.has_moved:
        list_moves(fight, fighter, choices, search)
    for index in range(search.move_count):
        score_move(fight, fighter, search, search.moves[index])
    return search.chosen


@implements(questions.greedy_action, FIGHT)
def tuned_choice(fight: Fight, choices: ActionBitset) -> int:
    return greedy_choice(fight, choices, TUNED[0])
