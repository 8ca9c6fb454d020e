"""The yardstick: a script that scores each choice by its action and by where it leaves it standing.

A score is in threat taken off the field. `benchmarks/tune_greedy.py` fits the weights by play.
"""

import numpy as np

from beastmind.rules.arkanthia.actions import PLAIN_VERBS, Aimed, Plain, aimed
from beastmind.rules.arkanthia.fighters import allies_of, enemies_of, quiet_rounds
from beastmind.rules.arkanthia.ground import Spot, closed_in, distance, spot_of
from beastmind.rules.arkanthia.medicine import can_tend, is_patient
from beastmind.rules.arkanthia.movement import destination, step_left
from beastmind.rules.arkanthia.odds import attack_odds, fails_to_dodge
from beastmind.rules.arkanthia.state import FACE, Fight, Fighter
from beastmind.rules.arkanthia.threats import power_between, power_of, turns_before
from beastmind.rules.arkanthia.weapons import NO_WEAPON, weapon_from
from beastmind.rules.arkanthia.wounds import damage_to_fell
from beastmind.rules.compiling import compiled
from beastmind.rules.core import Choices
from beastmind.rules.records import Record, dtype_of, fields_of, holds

WORST = -1e9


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
def danger(fight: Fight, fighter: Fighter, spot: Spot, weights: Weights) -> float:
    """The damage that standing there invites."""
    total, enemies, allies = 0.0, enemies_of(fight, fighter), allies_of(fight, fighter)
    for slot in range(fight.count):
        enemy = fight.fighters[slot]
        power = power_between(enemy, spot_of(enemy), spot) if holds(enemies, slot) else 0.0
        elsewhere = 0.0
        for ally in range(fight.count if power else 0):
            if holds(allies, ally):
                there = spot_of(fight.fighters[ally])
                elsewhere = max(elsewhere, power_between(enemy, spot_of(enemy), there))
        shared = min(power, elsewhere)
        turns = max(turns_before(enemy, fighter), weights.later_danger)
        total += (power - shared + weights.shared_danger * shared) * turns
    return total * fails_to_dodge(fighter)


@compiled
def prospects(fight: Fight, fighter: Fighter, spot: Spot, weights: Weights) -> float:
    """The worth of the best thing to do from there, less for each turn of getting to it."""
    best, enemies, step = 0.0, enemies_of(fight, fighter), fighter.step
    for slot in range(fight.count):
        other = fight.fighters[slot]
        if holds(enemies, slot):
            gap = distance(spot, spot_of(other)) - step
            worth = worth_per_damage(fight, other, weights) * fails_to_dodge(other)
            for which in range(fighter.weapon_count):
                weapon = fighter.weapons[which]
                runs = max(0, gap - weapon.reach) / fighter.range
                promise = weights.approach / (1 + runs) + weights.readiness * (runs == 0)
                best = max(best, worth * weapon.power * promise * (weapon.ammo != 0))
        elif is_patient(fighter, other):
            gap = distance(spot, spot_of(other)) - step - fight.house.melee_reach
            promise = weights.to_patient / (1 + max(0, gap) / fighter.range)
            best = max(best, tending_score(fighter, other, weights) * promise)
    return best


@compiled
def standing_score(fight: Fight, fighter: Fighter, spot: Spot, weights: Weights) -> float:
    tired = quiet_rounds(fight, fighter.side) / weights.patience
    caution = weights.caution * max(0.0, 1 - tired - (fight.round_number / weights.stamina) ** 2)
    cost = danger(fight, fighter, spot, weights) * worth_per_damage(fight, fighter, weights)
    return prospects(fight, fighter, spot, weights) - caution * cost


@compiled
def action_score(
    fight: Fight, verb: int, spot: Spot, step: int, target: Fighter, weights: Weights
) -> float:
    """Of the actor's strike, shot or Medicine from this spot, if it can be done from there."""
    fighter = fight.fighters[fight.actor]
    if verb == Aimed.TEND:
        if not can_tend(fight, fighter, spot, step, target):
            return WORST
        score, reach = tending_score(fighter, target, weights), fight.house.melee_reach
    else:
        which = weapon_from(fight, fighter, verb, spot, step, target)
        if which == NO_WEAPON:
            return WORST
        odds = attack_odds(fight, fighter, which, target)
        damage = min(odds.damage, odds.hit * damage_to_fell(fight, target))
        falls = weights.knockout * odds.knockout + weights.knock_down * odds.knock_down
        score = damage * worth_per_damage(fight, target, weights) + falls * threat(target, weights)
        reach = fighter.weapons[which].reach
    return score + standing_score(fight, fighter, closed_in(spot, spot_of(target), reach), weights)


@compiled
def move_score(fight: Fight, fighter: Fighter, action: int, weights: Weights) -> float:
    """With the best action that the move leaves."""
    spot, length = destination(fight, fighter, action)
    step, enemies = fighter.step - length, enemies_of(fight, fighter)
    best = standing_score(fight, fighter, spot, weights)
    for slot in range(fight.count if step >= 0 else 0):
        other = fight.fighters[slot]
        for verb in range(Aimed.TEND + 1):
            if holds(enemies, slot) != (verb == Aimed.TEND):
                best = max(best, action_score(fight, verb, spot, step, other, weights))
    return best


@compiled
def greedy_choice(fight: Fight, choices: Choices, weights: Weights) -> int:
    """It never flees, and does not move for nothing."""
    fighter = fight.fighters[fight.actor]
    spot, step = spot_of(fighter), step_left(fight, fighter)
    chosen, best = Plain.PASS.value, standing_score(fight, fighter, spot, weights)
    for verb in range(Aimed.STALK + 1):
        for slot in range(fight.count):
            if holds(choices.targets[verb], slot):
                action, other = aimed(verb, slot), fight.fighters[slot]
                if verb <= Aimed.TEND:
                    score = action_score(fight, verb, spot, step, other, weights)
                else:
                    score = move_score(fight, fighter, action, weights)
                if score > best:
                    chosen, best = action, score
    for action in range(PLAIN_VERBS):
        if holds(choices.plain, action) and Plain.STEP_BACK <= action <= Plain.RUN_BACK:
            score = move_score(fight, fighter, action, weights)
            if score > best:
                chosen, best = action, score
    return chosen
