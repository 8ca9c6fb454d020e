"""The yardstick: a script that scores each choice by its action and by where it leaves it standing.

A score is in threat taken off the field. `benchmarks/tune_greedy.py` fits the weights by play.
"""

from typing import Annotated

import numpy as np

from beastmind.policies.arkanthia.narrowing import BACKING_AWAY
from beastmind.rules.arkanthia.actions import MAX_WEAPONS, Aimed, Plain, aimed
from beastmind.rules.arkanthia.combat.fighters import allies_of, enemies_of, quiet_rounds
from beastmind.rules.arkanthia.combat.ground import Spot, closed_in, distance, spot_of, within
from beastmind.rules.arkanthia.combat.medicine import can_tend, is_patient
from beastmind.rules.arkanthia.combat.movement import destination, step_left
from beastmind.rules.arkanthia.combat.odds import attack_odds, fails_to_dodge
from beastmind.rules.arkanthia.combat.threats import power_between, power_of, turns_before
from beastmind.rules.arkanthia.combat.weapons import NO_WEAPON, is_missile, weapon_from
from beastmind.rules.arkanthia.combat.wounds import damage_to_fell
from beastmind.rules.arkanthia.state import FACE, METRE, Fight, Fighter
from beastmind.rules.compiling import compiled, inlined
from beastmind.rules.core import MAX_COMBATANTS, Choices
from beastmind.rules.records import (
    Int64,
    Record,
    Slots,
    bit,
    dtype_of,
    fields_of,
    holds,
    members_of,
    scratch,
)

WORST = -1e9
ACTIONS = int(Aimed.TEND) + 1  # the verbs that are not moves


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


class Appraisal(Record):
    """Of an enemy or a patient: what does not depend on where the actor goes."""

    turns: float  # that it has before the actor's next
    elsewhere: float  # the power that it can bring against the actor's allies
    stakes: Annotated[list[float], MAX_WEAPONS]  # the worth of having it in each weapon's reach
    attacks: Annotated[list[float], MAX_WEAPONS]  # the score of each, if it could reach this turn
    best: Annotated[list[float], ACTIONS]  # the most that a strike, a shot or Medicine gains


class Survey(Record):
    """One decision in the making."""

    chosen: Int64
    score: float
    caution: float
    own_worth: float  # per damage
    best_standing: float  # no spot scores more, which rules out most moves unseen
    patients: Slots
    others: Annotated[list[Appraisal], MAX_COMBATANTS]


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


@compiled
def appraise(
    fight: Fight, fighter: Fighter, enemy: Fighter, weights: Weights, out: Appraisal
) -> None:
    there, worth = spot_of(enemy), worth_per_damage(fight, enemy, weights) * fails_to_dodge(enemy)
    out.turns = max(turns_before(enemy, fighter), weights.later_danger)
    for slot in members_of(allies_of(fight, fighter)):
        ally = spot_of(fight.fighters[slot])
        out.elsewhere = max(out.elsewhere, power_between(enemy, there, ally))
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        out.stakes[which] = worth * weapon.power * (weapon.ammo != 0)
        # A metre more allows for the rounding of moves.
        if within(spot_of(fighter), there, weapon.reach + fighter.step + METRE):
            out.attacks[which] = attack_score(fight, fighter, which, enemy, weights)
            verb = Aimed.STRIKE + int(is_missile(weapon))
            out.best[verb] = max(out.best[verb], out.attacks[which])


@compiled
def take_stock(fight: Fight, fighter: Fighter, weights: Weights, survey: Survey) -> None:
    tired = quiet_rounds(fight, fighter.side) / weights.patience
    survey.caution = weights.caution * max(
        0.0, 1 - tired - (fight.round_number / weights.stamina) ** 2
    )
    survey.own_worth = worth_per_damage(fight, fighter, weights)
    for slot in range(fight.count):
        other, appraisal = fight.fighters[slot], survey.others[slot]
        for verb in range(ACTIONS):
            appraisal.best[verb] = WORST
        if holds(enemies_of(fight, fighter), slot):
            appraise(fight, fighter, other, weights, appraisal)
            for which in range(fighter.weapon_count):
                most = appraisal.stakes[which] * (weights.approach + weights.readiness)
                survey.best_standing = max(survey.best_standing, most)
        elif is_patient(fighter, other):
            survey.patients |= bit(slot)
            appraisal.best[Aimed.TEND] = tending_score(fighter, other, weights)
            most = appraisal.best[Aimed.TEND] * weights.to_patient
            survey.best_standing = max(survey.best_standing, most)


@inlined
def danger(fight: Fight, fighter: Fighter, spot: Spot, survey: Survey, weights: Weights) -> float:
    """The damage that standing there invites."""
    total = 0.0
    for slot in members_of(enemies_of(fight, fighter)):
        enemy, appraisal = fight.fighters[slot], survey.others[slot]
        power = power_between(enemy, spot_of(enemy), spot)
        shared = min(power, appraisal.elsewhere)
        total += (power - shared + weights.shared_danger * shared) * appraisal.turns
    return total * fails_to_dodge(fighter)


@compiled
def prospects(
    fight: Fight, fighter: Fighter, spot: Spot, survey: Survey, weights: Weights
) -> float:
    """The worth of the best thing to do from there, less for each turn of getting to it."""
    best = 0.0
    for slot in members_of(enemies_of(fight, fighter)):
        gap = distance(spot, spot_of(fight.fighters[slot])) - fighter.step
        for which in range(fighter.weapon_count):
            runs = max(0, gap - fighter.weapons[which].reach) / fighter.range
            promise = weights.approach / (1 + runs) + weights.readiness * (runs == 0)
            best = max(best, survey.others[slot].stakes[which] * promise)
    for slot in members_of(survey.patients):
        gap = distance(spot, spot_of(fight.fighters[slot])) - fighter.step - fight.house.melee_reach
        promise = weights.to_patient / (1 + max(0, gap) / fighter.range)
        best = max(best, survey.others[slot].best[Aimed.TEND] * promise)
    return best


@compiled
def weigh(
    fight: Fight, action: int, gain: float, spot: Spot, survey: Survey, weights: Weights
) -> None:
    """Choose the action, if what it gains and where it leaves the actor are the best so far."""
    if gain + survey.best_standing <= survey.score:
        return
    fighter = fight.fighters[fight.actor]
    cost = danger(fight, fighter, spot, survey, weights) * survey.own_worth
    if gain + (survey.best_standing - survey.caution * cost) <= survey.score:
        return
    score = gain + (prospects(fight, fighter, spot, survey, weights) - survey.caution * cost)
    if score > survey.score:
        survey.chosen, survey.score = action, score


@inlined
def weigh_action(
    fight: Fight,
    action: int,
    verb: int,
    spot: Spot,
    step: int,
    target: Fighter,
    survey: Survey,
    weights: Weights,
) -> None:
    """A strike, shot or Medicine from this spot, if it can be done from there."""
    fighter, appraisal = fight.fighters[fight.actor], survey.others[target.slot]
    if verb == Aimed.TEND:
        if not can_tend(fight, fighter, spot, step, target):
            return
        gain, reach = appraisal.best[verb], fight.house.melee_reach
    else:
        which = weapon_from(fight, fighter, verb, spot, step, target)
        if which == NO_WEAPON:
            return
        gain, reach = appraisal.attacks[which], fighter.weapons[which].reach
    weigh(fight, action, gain, closed_in(spot, spot_of(target), reach), survey, weights)


@compiled
def weigh_move(
    fight: Fight, fighter: Fighter, action: int, survey: Survey, weights: Weights
) -> None:
    """Alone, and with each action that it leaves."""
    spot, length = destination(fight, fighter, action)
    weigh(fight, action, 0.0, spot, survey, weights)
    step = fighter.step - length
    for slot in members_of(enemies_of(fight, fighter) | survey.patients if step >= 0 else 0):
        for verb in range(ACTIONS):
            if survey.others[slot].best[verb] + survey.best_standing > survey.score:
                weigh_action(fight, action, verb, spot, step, fight.fighters[slot], survey, weights)


@compiled
def greedy_choice(fight: Fight, choices: Choices, weights: Weights) -> int:
    """It never flees, and does not move for nothing."""
    fighter = fight.fighters[fight.actor]
    survey: Survey = scratch(SURVEY)
    take_stock(fight, fighter, weights, survey)
    spot, step, survey.score = spot_of(fighter), step_left(fight, fighter), WORST
    weigh(fight, Plain.PASS, 0.0, spot, survey, weights)
    for verb in range(Aimed.STALK + 1):
        targets = choices.targets[verb]
        if verb == Aimed.RUN_TO and survey.best_standing <= survey.score:
            targets &= ~fight.targets[Aimed.STEP_TO]  # those runs take the turn, and gain nothing
        for slot in members_of(targets):
            action, other = aimed(verb, slot), fight.fighters[slot]
            if verb <= Aimed.TEND:
                weigh_action(fight, action, verb, spot, step, other, survey, weights)
            else:
                weigh_move(fight, fighter, action, survey, weights)
    for action in members_of(choices.plain & BACKING_AWAY):
        weigh_move(fight, fighter, action, survey, weights)
    return survey.chosen
