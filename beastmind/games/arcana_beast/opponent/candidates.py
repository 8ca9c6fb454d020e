"""Listing the choices that the levels' network scores, with the merits of each."""

from math import sqrt

import numpy as np

from beastmind.jit.bitsets import bit, has_bit, nonzero_bits, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import inputs as shared
from beastmind.policies.inputs import ALWAYS, offer, saturating
from beastmind.policies.narrowing import targets_of
from beastmind.policies.race import Race
from beastmind.rules.core import ActionBitset, Goal
from beastmind.rules.teams import enemies_of
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, aimed
from ..combat.beasts import form_of, uses_left
from ..combat.conditions import NEGATIVE, resists
from ..combat.effects import effects_of, inflicted
from ..combat.positioning import hindered, in_zone
from ..combat.strikes import attack_odds, final_target, must_close
from ..scripts.limits import ATTACK_BEAST
from ..scripts.values import attack_value, condition_value, home_made_extras
from ..scripts.weights import TUNED, threat
from ..state import (
    ATTACKS,
    FIGHT,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    ZERO_POWER,
    Beast,
    Condition,
    Fight,
    Item,
)
from .inputs import Inputs, Kind, Merits
from .wasted_actions import value_of_help

NAMED_CONDITIONS = bit(Condition.STUNNED) | bit(Condition.POISONED) | bit(Condition.WEAKENED)
CLOSE_ENOUGH = 0.7  # an ordinary attack is not listed if it has less of the other one's value
PLAIN_KINDS = np.array(
    (Kind.SKIP, Kind.DIRECT, Kind.ENCOURAGE, Kind.STRATEGIZE, Kind.OTHER, Kind.OTHER)
    + (Kind.BOND_SURGE, Kind.HEAL, Kind.CURE, Kind.SMOKE, Kind.REFRESH)
    + (Kind.REMOVE_CONDITION,) * (Plain.EVOLVE - Plain.REMOVE_CONDITION)
    + (Kind.OTHER,) * (Plain.STEP_AWAY - Plain.EVOLVE)
    + (Kind.STEP_AWAY,)
    + (Kind.FLY,) * (Plain.REPOSITION - Plain.FLY)
    + (Kind.REPOSITION,) * (Plain.TAKE_HIGH_GROUND - Plain.REPOSITION)
    + (Kind.HIGH_GROUND, Kind.COVER, Kind.DEFEND, Kind.OTHER, Kind.OTHER, Kind.OTHER)
)


@compiled
def kind_of_aimed(verb: int, is_ally: bool) -> int:
    """For any choice but an attack on a beast."""
    if verb >= Aimed.USE_ITEM:
        return Kind.HOME_MADE_ITEM.value
    if verb < Aimed.ATTACK_BINDER or verb == Aimed.HEALING_TOUCH:
        return Kind.SUPPORT.value
    if verb < Aimed.JOIN:
        return Kind.ATTACK_BINDER.value
    if verb == Aimed.GUARD_BINDER:
        return Kind.OTHER.value
    return Kind.JOIN_ALLY.value if verb == Aimed.JOIN and is_ally else Kind.JOIN + verb - Aimed.JOIN


@compiled
def offer_attacks(
    fight: Fight, beast: Beast, choices: ActionBitset, greedy: int, inputs: Inputs
) -> float:
    """The priority of each is its value, for now. Returns the best value."""
    best = 1e-9
    for slot in set_bits(targets_of(choices, ATTACK_BEAST) & enemies_of(fight, beast)):
        melee = ranged = -1.0
        for which in range(ATTACKS):
            if has_bit(choices.targets[which], slot):
                value = max(0.0, attack_value(fight, beast, which, slot, TUNED[0]))
                best = max(best, value)
                if which >= FIRST_SPECIAL:
                    offer(inputs, aimed(which, slot), Kind.SPECIAL, slot, value)
                melee, ranged = value if which == 0 else melee, value if which == 1 else ranged
        for which in range(FIRST_SPECIAL):
            value = ranged if which else melee
            if value >= CLOSE_ENOUGH * max(0.0, melee, ranged) or aimed(which, slot) == greedy:
                offer(inputs, aimed(which, slot), Kind.ATTACK, slot, value)
    return best


@compiled
def offer_the_rest(
    fight: Fight, race: Race, choices: ActionBitset, greedy: int, best: float, inputs: Inputs
) -> None:
    """In a crowd, these push out the attacks that have far less value than the best."""
    for verb in set_bits(choices.plain):
        offer(inputs, verb, PLAIN_KINDS[verb], fight.actor, ALWAYS)
    allies = fight.teams[fight.side].active
    for verb in set_bits(nonzero_bits(choices.targets)):
        for slot in set_bits(choices.targets[verb] & (allies if verb < ATTACKS else -1)):
            priority = best * (0.3 + 0.5 * inputs.rows[slot].priority)
            priority *= 0.5 if verb == Aimed.ASSIST or ATTACKS <= verb < Aimed.JOIN else 1.0
            action, kind = aimed(verb, slot), kind_of_aimed(verb, has_bit(allies, slot))
            offer(inputs, action, kind, slot, ALWAYS if action == greedy else priority)


@compiled
def describe_attack(
    fight: Fight, race: Race, beast: Beast, which: int, slot: int, merits: Merits
) -> None:
    attack = form_of(beast).attacks[which]
    odds, struck = attack_odds(fight, beast, attack, slot), final_target(fight, attack, slot)
    enemy, effects = fight.beasts[struck], effects_of(fight, attack)
    merits.hit, merits.knockout = odds.hit, odds.knockout
    merits.damage = min(odds.damage / (enemy.hp + enemy.shield), odds.hit)
    merits.blow = sqrt(2 * merits.damage * race.contenders[struck].worth)
    merits.closes, merits.overcharges = must_close(fight, beast, attack, slot), effects.overcharge
    lands, survives = inflicted(effects) & ~resists(enemy), odds.hit - odds.knockout
    merits.stuns = survives * (lands & (bit(Condition.STUNNED) | fight.no_action) != 0)
    merits.poisons = survives * has_bit(lands, Condition.POISONED)
    merits.saps = survives * has_bit(lands, Condition.WEAKENED)
    merits.hampers = survives * (lands & ~NAMED_CONDITIONS != 0)
    if attack.effect >= FIRST_HOME_MADE:
        extras = home_made_extras(fight, beast, which, slot, odds, TUNED[0])
        merits.extras = saturating(max(0.0, 3 * extras / threat(beast, TUNED[0])))


@compiled
def describe_zone(fight: Fight, race: Race, beast: Beast, zone: int, merits: Merits) -> None:
    for slot in set_bits(in_zone(fight, zone) & ~bit(beast.slot)):
        if fight.beasts[slot].side == beast.side:
            merits.allies_there += race.contenders[slot].share
        else:
            merits.enemies_there += race.contenders[slot].share
    has_a_place = fight.objective.goal == Goal.HOLD or fight.objective.goal == Goal.ESCAPE
    merits.difficult_there = hindered(fight, beast, zone)
    merits.is_the_place = has_a_place and zone == fight.objective.place


@compiled
def describe_plain(fight: Fight, race: Race, beast: Beast, verb: int, merits: Merits) -> None:
    if verb == Plain.BOND_SURGE:
        merits.spends = 1 / beast.binder.stamina
    elif Plain.USE_ITEM <= verb < Plain.REMOVE_CONDITION:
        merits.spends = 1 / beast.binder.items[verb - Plain.USE_ITEM]
    if verb == Plain.USE_ITEM + Item.HEAL:
        healed = min(fight.house.item_healing, form_of(beast).max_hp - beast.hp)
        merits.damage, merits.hit = healed / (beast.hp + healed), healed / fight.house.item_healing
    removes = beast.conditions & NEGATIVE * (verb == Plain.USE_ITEM + Item.CURE)
    if Plain.REMOVE_CONDITION <= verb < Plain.EVOLVE:
        removes = bit(verb - Plain.REMOVE_CONDITION)
    for condition in set_bits(removes):
        merits.extras += saturating(
            3 * condition_value(fight, beast, condition, beast.poison, TUNED[0])
        )
    merits.stuns = removes & (bit(Condition.INCAPACITATED) | fight.no_action) != 0
    merits.poisons = has_bit(removes, Condition.POISONED)
    merits.saps = has_bit(removes, Condition.WEAKENED)
    if Plain.FLY <= verb < Plain.TAKE_HIGH_GROUND:
        zone = verb - (Plain.FLY if verb < Plain.REPOSITION else Plain.REPOSITION)
        describe_zone(fight, race, beast, zone, merits)


@compiled
def describe_aimed(fight: Fight, race: Race, beast: Beast, action: int, merits: Merits) -> None:
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    if verb < Aimed.JOIN:
        which = verb % ATTACKS
        merits.zero_power = which == ZERO_POWER
        merits.spends = 1 / uses_left(beast) if FIRST_SPECIAL <= which < ZERO_POWER else 0.0
    if verb < ATTACKS and fight.beasts[slot].side != beast.side:
        describe_attack(fight, race, beast, verb, slot, merits)
    elif (
        verb < ATTACKS
        or verb >= Aimed.USE_ITEM
        or (verb == Aimed.HEALING_TOUCH and form_of(beast).touch)
    ):
        value = max(0.0, value_of_help(fight, beast, verb, slot))
        merits.extras = saturating(3 * value / threat(beast, TUNED[0]))
    elif verb == Aimed.CHARGE:
        describe_zone(fight, race, beast, fight.beasts[slot].zone, merits)


@compiled
def best_on(inputs: Inputs, target: int) -> float:
    """The value of the best attack on this target."""
    best = 1e-9
    for place in range(int(inputs.count)):
        rival = inputs.candidates[place]
        if rival.target == target and Kind.ATTACK <= int(rival.kind) - 1 <= Kind.SPECIAL:
            best = max(best, rival.priority)
    return best


@implements(shared.list_candidates, FIGHT)
def list_candidates(
    fight: Fight, race: Race, choices: ActionBitset, greedy: int, inputs: Inputs
) -> None:
    beast = fight.beasts[fight.actor]
    best = offer_attacks(fight, beast, choices, greedy, inputs)
    offer_the_rest(fight, race, choices, greedy, best, inputs)
    for place in range(int(inputs.count)):
        candidate = inputs.candidates[place]
        action, merits = int(candidate.action), candidate.merits
        if action < PLAIN_VERBS:
            describe_plain(fight, race, beast, action, merits)
        else:
            describe_aimed(fight, race, beast, action, merits)
        if Kind.ATTACK <= int(candidate.kind) - 1 <= Kind.SPECIAL:
            merits.value = candidate.priority / best
            merits.best_on_target = candidate.priority / best_on(inputs, int(candidate.target))
