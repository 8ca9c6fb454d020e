"""The yardstick: a script that scores each choice by its action and by where it leaves it standing.

A score is in threat taken off the field. `benchmarks/tune_greedy.py` fits the weights by play.
"""

from typing import Annotated

import numpy as np

from beastmind.games.arkanthia.actions import MAX_WEAPONS, Aimed, Plain, aimed
from beastmind.games.arkanthia.combat.fighters import enemies_of, quiet_rounds
from beastmind.games.arkanthia.combat.ground import Spot, closed_in, spot_of, to_edge, within
from beastmind.games.arkanthia.combat.medicine import can_tend, is_patient
from beastmind.games.arkanthia.combat.movement import destination, step_left
from beastmind.games.arkanthia.combat.odds import attack_odds, fails_to_dodge
from beastmind.games.arkanthia.combat.threats import power_of, turns_before
from beastmind.games.arkanthia.combat.weapons import NO_WEAPON, is_missile, weapon_for, weapon_from
from beastmind.games.arkanthia.combat.wounds import damage_to_fell
from beastmind.games.arkanthia.scripts.limits import BACK_AWAY
from beastmind.games.arkanthia.scripts.position_value import (
    ROUNDING,
    Chart,
    add_lure,
    add_rings,
    danger,
    prospects,
    standing,
)
from beastmind.games.arkanthia.state import FACE, FIGHT, Fight, Fighter
from beastmind.jit.decorators import compiled, inlined, supplies
from beastmind.jit.records import (
    Int64,
    Record,
    Slots,
    bit,
    dtype_of,
    fields_of,
    members_of,
    uncleared,
)
from beastmind.policies import questions
from beastmind.rules.core import MAX_COMBATANTS, ActionBitset

ACTIONS = int(Aimed.TEND) + 1  # the verbs that are not moves
MEDICINE = MAX_WEAPONS  # in the place of a weapon


class Weights(Record):
    hp_cushion: float
    knockout: float
    knock_down: float
    medic: float  # how much Medicine adds to a threat
    tend: float
    caution: float
    shared_danger: float  # from an enemy who could attack an ally anyway
    later_danger: float  # from one who will not act before its own next turn
    patience: float  # rounds without an attack, after which it throws caution away
    stamina: float  # likewise, rounds in all
    readiness: float  # to attack next turn
    approach: float
    to_patient: float


_FITTED = {
    "hp_cushion": 2.61,
    "knockout": 0.497,
    "knock_down": 0.166,
    "medic": 0.351,
    "tend": 0.869,
    "caution": 0.602,
    "shared_danger": 0.0492,
    "later_danger": 0.191,
    "patience": 18.6,
    "stamina": 18.7,
    "readiness": 0.124,
    "approach": 0.257,
    "to_patient": 0.337,
}
TUNED = np.array([tuple(_FITTED[name] for name in fields_of(Weights))], dtype_of(Weights))


class Opening(Record):
    """What there is to gain this turn from an enemy or a patient."""

    gains: Annotated[list[float], MEDICINE + 1]  # with each weapon that could reach
    best: Annotated[list[float], ACTIONS]  # by verb


class Move(Record):
    action: Int64
    x: Int64
    y: Int64
    length: Int64


class Survey(Record):
    """One decision in the making."""

    chosen: Int64
    score: float
    here: float  # the standing where the actor is
    nearby: float  # the best within a step, which is where every action ends
    targets: Annotated[list[Slots], ACTIONS]  # by verb: those still worth weighing
    openings: Annotated[list[Opening], MAX_COMBATANTS]
    move_count: Int64
    moves: Annotated[list[Move], 3 * MAX_COMBATANTS]
    chart: Chart


SURVEY = dtype_of(Survey)


@compiled
def threat(fighter: Fighter, weights: Weights) -> float:
    return power_of(fighter) * (1 + weights.medic * fighter.medicine * FACE) / fighter.initiative


@compiled
def worth_per_damage(fight: Fight, fighter: Fighter, weights: Weights) -> float:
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
    return damage * worth_per_damage(fight, target, weights) + falls * threat(target, weights)


@inlined
def appraise(
    fight: Fight, fighter: Fighter, enemy: Fighter, weights: Weights, survey: Survey
) -> None:
    chart, opening, there = survey.chart, survey.openings[enemy.slot], spot_of(enemy)
    turns = max(turns_before(enemy, fighter), weights.later_danger)
    add_rings(chart, fight, fighter, enemy, turns, weights.shared_danger)
    worth = worth_per_damage(fight, enemy, weights) * fails_to_dodge(enemy)
    opening.best[Aimed.STRIKE] = opening.best[Aimed.SHOOT] = 0.0
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        if weapon.ammo == 0:
            continue
        stakes, reach = worth * weapon.power, weapon.reach + fighter.step
        add_lure(chart, there, reach, stakes, weights.approach, weights.readiness)
        if within(spot_of(fighter), there, weapon.reach + step_left(fight, fighter) + ROUNDING):
            verb = Aimed.STRIKE + int(is_missile(weapon))
            opening.gains[which] = attack_score(fight, fighter, which, enemy, weights)
            opening.best[verb] = max(opening.best[verb], opening.gains[which])
            survey.targets[verb] |= bit(enemy.slot)


@inlined
def take_stock(fight: Fight, fighter: Fighter, weights: Weights, survey: Survey) -> None:
    chart, tired = survey.chart, quiet_rounds(fight, fighter.side) / weights.patience
    wary = max(0.0, 1 - tired - (fight.round_number / weights.stamina) ** 2)
    chart.caution, chart.run = weights.caution * wary, fighter.range
    chart.exposure = fails_to_dodge(fighter)
    chart.own_worth = worth_per_damage(fight, fighter, weights)
    chart.best_prospects = chart.ring_count = chart.lure_count = 0
    for verb in range(ACTIONS):
        survey.targets[verb] = 0
    for slot in members_of(enemies_of(fight, fighter)):
        appraise(fight, fighter, fight.fighters[slot], weights, survey)
    for slot in range(fight.count if fighter.medicine else 0):
        other, opening = fight.fighters[slot], survey.openings[slot]
        if is_patient(fighter, other):
            gain = tending_score(fighter, other, weights)
            opening.gains[MEDICINE] = opening.best[Aimed.TEND] = gain
            reach = fight.house.melee_reach + fighter.step
            add_lure(chart, spot_of(other), reach, gain, weights.to_patient, 0.0)
            if can_tend(fight, fighter, spot_of(fighter), fighter.step + ROUNDING, other):
                survey.targets[Aimed.TEND] |= bit(slot)
    survey.here = standing(chart, spot_of(fighter), 0)


@inlined
def offer(survey: Survey, action: int, score: float) -> None:
    if score > survey.score:
        survey.chosen, survey.score = action, score


@compiled
def weigh(survey: Survey, action: int, gain: float, spot: Spot) -> None:
    """By what the action gains, and where it leaves the actor."""
    cost = danger(survey.chart, spot, 0)
    if gain + (survey.chart.best_prospects - cost) > survey.score:
        offer(survey, action, gain + (prospects(survey.chart, spot, 0) - cost))


@inlined
def weigh_action(
    fight: Fight, survey: Survey, action: int, start: Spot, which: int, target: Fighter
) -> None:
    """A strike, shot or Medicine, with the step that it needs."""
    fighter, gain = fight.fighters[fight.actor], survey.openings[target.slot].gains[which]
    reach = fight.house.melee_reach if which == MEDICINE else fighter.weapons[which].reach
    spot = closed_in(start, spot_of(target), reach)
    if spot == spot_of(fighter):
        offer(survey, action, gain + survey.here)
    else:
        weigh(survey, action, gain, spot)


@inlined
def rule_out_actions(fight: Fight, fighter: Fighter, survey: Survey) -> int:
    """Those that no move could raise above the best so far. The result is the targets left."""
    left = survey.targets[Aimed.STRIKE] | survey.targets[Aimed.SHOOT] | survey.targets[Aimed.TEND]
    if not left:
        return 0
    left, survey.nearby = 0, standing(survey.chart, spot_of(fighter), fighter.step + ROUNDING)
    reach = fighter.striking_distance - fighter.step
    for verb in range(ACTIONS):
        for slot in members_of(survey.targets[verb]):
            gain, best = survey.openings[slot].best[verb], survey.nearby
            if verb == Aimed.STRIKE and gain + best > survey.score:  # it ends beside its target
                best = standing(survey.chart, spot_of(fight.fighters[slot]), reach + ROUNDING)
            if gain + best <= survey.score:
                survey.targets[verb] &= ~bit(slot)
        left |= survey.targets[verb]
    return left


@inlined
def list_move(fight: Fight, fighter: Fighter, survey: Survey, action: int) -> None:
    move = survey.moves[survey.move_count]
    (move.x, move.y), move.length = destination(fight, fighter, action)
    move.action = action
    survey.move_count += 1


@inlined
def weigh_move(fight: Fight, fighter: Fighter, survey: Survey, move: Move) -> None:
    """Alone, and with each action that it leaves."""
    action, spot, step = move.action, Spot(move.x, move.y), fighter.step - move.length
    if survey.chart.best_prospects > survey.score:
        weigh(survey, action, 0.0, spot)
    for verb in range(ACTIONS if step >= 0 else 0):
        for slot in members_of(survey.targets[verb]):
            target = fight.fighters[slot]
            if survey.openings[slot].best[verb] + survey.nearby <= survey.score:
                continue
            if verb == Aimed.TEND:
                which = MEDICINE if can_tend(fight, fighter, spot, step, target) else NO_WEAPON
            else:
                which = weapon_from(fight, fighter, verb, spot, step, target)
            if which != NO_WEAPON:
                weigh_action(fight, survey, action, spot, which, target)


@inlined
def list_moves(fight: Fight, fighter: Fighter, choices: ActionBitset, survey: Survey) -> None:
    """Those that could beat the best so far. The CPU overlaps their roots if they come first."""
    must_act = survey.chart.best_prospects <= survey.score  # no move is good enough by itself
    if not rule_out_actions(fight, fighter, survey) and must_act:
        return
    for verb in range(Aimed.RUN_TO, Aimed.STALK + 1):
        too_far = fight.targets[Aimed.STEP_TO] if must_act and verb == Aimed.RUN_TO else 0
        for slot in members_of(choices.targets[verb] & ~too_far):
            list_move(fight, fighter, survey, aimed(verb, slot))
    ways_back = choices.plain & BACK_AWAY
    shortest_run = min(fighter.range, to_edge(fight.field, spot_of(fighter)))
    if must_act and shortest_run > fighter.step + ROUNDING:
        ways_back &= ~bit(Plain.RUN_BACK)
    for action in members_of(ways_back):
        list_move(fight, fighter, survey, action)


@compiled
def greedy_choice(fight: Fight, choices: ActionBitset, weights: Weights) -> int:
    """It never flees, and does not move for nothing."""
    fighter = fight.fighters[fight.actor]
    survey: Survey = uncleared(SURVEY)
    take_stock(fight, fighter, weights, survey)
    survey.chosen, survey.score, survey.move_count = Plain.PASS.value, survey.here, 0
    for verb in range(ACTIONS):
        for slot in members_of(choices.targets[verb]):
            which = MEDICINE if verb == Aimed.TEND else weapon_for(fight, verb, slot)
            target = fight.fighters[slot]
            weigh_action(fight, survey, aimed(verb, slot), spot_of(fighter), which, target)
    if not fight.has_moved:
        list_moves(fight, fighter, choices, survey)
    for index in range(survey.move_count):
        weigh_move(fight, fighter, survey, survey.moves[index])
    return survey.chosen


@supplies(questions.greedy_action, FIGHT)
def tuned_choice(fight: Fight, choices: ActionBitset) -> int:
    return greedy_choice(fight, choices, TUNED[0])
