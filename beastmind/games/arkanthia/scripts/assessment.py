"""What `greedy` works out before it scores any choice: each target's worth, and the danger."""

from typing import Annotated

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.jit.records import Int64, Record
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.slots import Slots
from beastmind.rules.teams import enemies_of
from ..actions import MAX_WEAPONS, PLAIN_VERBS, Aimed
from ..combat.fighters import quiet_rounds
from ..combat.ground import spot_of, within
from ..combat.medicine import can_tend, is_patient
from ..combat.movement import step_left
from ..combat.odds import attack_odds, fails_to_dodge
from ..combat.threats import power_of, turns_before
from ..combat.weapons import is_missile
from ..combat.wounds import damage_to_fell
from ..state import FACE, Fight, Fighter
from .position_value import ROUNDING, InfluenceMap, add_attractor, add_rings, position_value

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
    moves: Annotated[list[CandidateMove], 3 * MAX_COMBATANTS + PLAIN_VERBS]
    influence: InfluenceMap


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
        add_attractor(influence, enemy, reach, gain, weights.approach, weights.readiness)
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
    influence.run, influence.has_objective = fighter.range, False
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
            add_attractor(influence, other, reach, gain, weights.to_patient, 0.0)
            if can_tend(fight, fighter, spot_of(fighter), fighter.step + ROUNDING, other):
                search.targets[Aimed.TEND] |= bit(slot)
    if fighter.no_action:
        for verb in range(ACTIONS):
            search.targets[verb] = 0
    search.here = position_value(influence, spot_of(fighter), 0)
