"""`greedy`, the baseline script: it scores each choice by the enemy threat that it removes.

`benchmarks/tune_greedy.py` fits the weights by self-play.
"""

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import Record
from beastmind.policies import questions
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.scripts import fitted_weights
from beastmind.rules.core import ActionBitset
from beastmind.rules.slots import NOBODY, first_of
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import Aimed, Plain, aimed
from ..combat.attacks import effect_on_target
from ..combat.beasts import damage_score, form_of, has_binder, uses_left
from ..combat.conditions import has, resists
from ..combat.pools import stage_die
from ..combat.positioning import close_enemies, in_zone, near_enemies, zone_has
from ..combat.strikes import attack_odds, final_target, must_close
from ..state import (
    ATTACKS,
    FIGHT,
    FIRST_SPECIAL,
    ZERO_POWER,
    Beast,
    Condition,
    Effect,
    Feature,
    Fight,
    Item,
    Phase,
    Range,
)
from .tactics import approach, routine_choice


class Weights(Record):
    threat_per_success: float = 0.963
    threat_needs_successes: float = 15.4
    threat_of_specials: float = 0.205
    hp_cushion: float = 1.37  # added to HP, as even 1 HP takes a hit to remove
    knockout: float = 0.162
    next_in_combo: float = 0.0596
    stun: float = 0.442
    poison: float = 0.767
    sap: float = 0.103
    hinder: float = 0.0597  # Disoriented, Dazed, Blinded
    block_break: float = 0.0156
    use_cost: float = 0.0532
    overcharge_cost: float = 0.263
    overcharge_cost_with_binder: float = 0.0813
    lost_position: float = 0.112
    power_transfer: float = 0.212
    high_ground: float = 0.162
    flank: float = 0.0288
    defend: float = 0.027
    surge_dodge: float = 0.616
    surge_cost: float = 0.046
    last_stamina_cost: float = 1.44
    cure_poison: float = 1.48
    cure_weakened: float = 0.496


TUNED = fitted_weights(Weights)
# Rounds to wait for a Far enemy. It is not fitted: the side that waits longer always wins.
PATIENCE = 10


@compiled
def best_dice(beast: Beast, specials: float) -> float:
    """The size of the beast's best attack pool, with a Special's rank weighted by `specials`."""
    form = form_of(beast)
    melee, ranged = form.brawn + form.ranks.melee, form.technique + form.ranks.ranged
    rank = form.attacks[FIRST_SPECIAL].rank if uses_left(beast) else 0
    return max(melee, ranged) + specials * rank + has_binder(beast)


@compiled
def threat(beast: Beast, weights: Weights) -> float:
    """Roughly the damage that the beast deals in a turn."""
    successes = best_dice(beast, weights.threat_of_specials) * (1 - 3 / stage_die(beast.stage))
    hits = (successes + 0.1) / (successes + 0.1 + weights.threat_needs_successes)
    return hits * (damage_score(beast) + weights.threat_per_success * successes)


@compiled
def condition_value(beast: Beast, enemy: Beast, condition: int, weights: Weights) -> float:
    if condition == Condition.STUNNED:
        return weights.stun
    if condition == Condition.POISONED:
        return weights.poison * form_of(beast).brawn / (enemy.hp + weights.hp_cushion)
    if condition == Condition.WEAKENED:
        return weights.sap
    if condition == Condition.VULNERABLE:
        return weights.block_break
    return 0.0 if condition == Condition.SLOWED else weights.hinder


@compiled
def attack_value(fight: Fight, beast: Beast, which: int, slot: int, weights: Weights) -> float:
    attack, enemy = form_of(beast).attacks[which], fight.beasts[final_target(fight, slot)]
    odds = attack_odds(fight, beast, attack, slot)
    damage = min(odds.damage, odds.hit * enemy.hp)
    value = damage / (enemy.hp + weights.hp_cushion) + weights.knockout * odds.knockout
    condition = first_of(effect_on_target(attack) & ~resists(enemy))
    if condition != NOBODY:
        value += (odds.hit - odds.knockout) * condition_value(beast, enemy, condition, weights)
    if fight.teams[beast.side].chain.target == slot:
        value *= 1 + weights.next_in_combo
    if attack.effect == Effect.OVERCHARGE:
        cost = weights.overcharge_cost_with_binder if has_binder(beast) else weights.overcharge_cost
        value *= 1 - cost
    if (beast.high_ground or beast.cover) and must_close(fight, beast, attack, slot):
        value *= 1 - weights.lost_position
    if FIRST_SPECIAL <= which < ZERO_POWER:
        value *= 1 - weights.use_cost / uses_left(beast)
    return value * threat(enemy, weights)


@compiled
def priority_target(fight: Fight, among: int, weights: Weights) -> int:
    found, most = NOBODY, -1.0
    for slot in set_bits(among):
        value = threat(fight.beasts[slot], weights) / (fight.beasts[slot].hp + weights.hp_cushion)
        if value > most:
            found, most = slot, value
    return found


@compiled
def greedy_command(fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights) -> int:
    """Score each Command in expected successes, and compare it with Direct's one die."""
    form, sides = form_of(beast), stage_die(beast.stage)
    for condition in (Condition.INCAPACITATED, Condition.POISONED):
        if has(beast, condition) and has_bit(choices.plain, Plain.USE_ITEM + Item.CURE):
            return Plain.USE_ITEM + Item.CURE
    if has(beast, Condition.INCAPACITATED):
        return Plain.REMOVE_CONDITION + Condition.INCAPACITATED
    hurt = form.max_hp - beast.hp >= fight.house.item_healing
    if hurt and has_bit(choices.plain, Plain.USE_ITEM + Item.HEAL):
        return Plain.USE_ITEM + Item.HEAL
    if has_bit(choices.plain, Plain.USE_ITEM + Item.REFRESH) and not uses_left(beast):
        return Plain.USE_ITEM + Item.REFRESH

    engaged = (form.mobile or near_enemies(fight, beast) != 0) and not fight.turn.acted
    best, most = (Plain.DIRECT, 1 - 3 / sides) if engaged else (Plain.ENCOURAGE_DODGE, 0.0)
    stamina = beast.binder.stamina
    dodge_dice = (form.agility + form.ranks.dodge) * (not fight.house.surge_ends_with_turn)
    surge = (best_dice(beast, 1.0) - 1 + weights.surge_dodge * dodge_dice) / sides
    surge -= weights.last_stamina_cost if stamina == 1 else weights.surge_cost / stamina
    if engaged and surge > most and not has(beast, Condition.BOOSTED):
        best, most = Plain.BOND_SURGE, surge
    weakened = has(beast, Condition.WEAKENED) * weights.cure_weakened * damage_score(beast)
    if engaged and weakened > most:
        return Plain.REMOVE_CONDITION + Condition.WEAKENED
    if has(beast, Condition.POISONED) * weights.cure_poison * beast.poison > most:
        return Plain.REMOVE_CONDITION + Condition.POISONED
    return best


@compiled
def greedy_approach(fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights) -> int:
    """Choose when no enemy is in reach. Crossing gives up the first attack, so wait a while."""
    target = priority_target(fight, enemies_of(fight, beast), weights)
    action = approach(fight, beast, choices, target, to_close=False)
    no_attacks_yet = fight.teams[0].chain.target == fight.teams[1].chain.target == NOBODY
    flies = Plain.FLY <= action < Plain.REPOSITION
    waits = fight.round_number <= PATIENCE and no_attacks_yet
    if flies or (action != Plain.DEFEND and not waits):
        return action
    for benefit in range(Plain.TAKE_HIGH_GROUND, Plain.TAKE_COVER + 1):
        if has_bit(choices.plain, benefit):
            return benefit
    return Plain.DEFEND


@compiled
def greedy_action(fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights) -> int:
    best, most, target = NO_CHOICE, -1.0, NOBODY
    enemies = enemies_of(fight, beast)
    transfer = NO_CHOICE  # which attack is a Power Transfer
    for which in range(ATTACKS):
        targets = choices.targets[Aimed.ATTACK + which]
        if targets & allies_of(fight, beast):
            transfer = which
        for slot in set_bits(targets & enemies):
            value = attack_value(fight, beast, which, slot, weights)
            if value > most:
                best, most, target = aimed(which, slot), value, slot
    if best == NO_CHOICE:
        return greedy_approach(fight, beast, choices, weights)

    # Other actions are valued, like attacks, as a share of the target's threat.
    enemy, own_threat = fight.beasts[target], threat(beast, weights)
    stake = threat(enemy, weights)
    turns_left = min(beast.hp / stake, 6.0)
    enemy_hp = enemy.hp + weights.hp_cushion
    one_die = stake * turns_left / enemy_hp
    if has_bit(choices.plain, Plain.TAKE_HIGH_GROUND) and weights.high_ground * one_die > most:
        best, most = Plain.TAKE_HIGH_GROUND, weights.high_ground * one_die
    if has_bit(choices.targets[Aimed.FLANK], target) and weights.flank * one_die > most:
        best, most = aimed(Aimed.FLANK, target), weights.flank * one_die
    for slot in set_bits(0 if transfer == NO_CHOICE else choices.targets[transfer]):
        ally = fight.beasts[slot]
        if not has(ally, Condition.BOOSTED):
            value = weights.power_transfer * stake * threat(ally, weights) / enemy_hp
            if value > most:
                best, most = aimed(transfer, slot), value
    for slot in set_bits(choices.targets[Aimed.HEALING_TOUCH]):
        ally = fight.beasts[slot]
        if has(ally, Condition.POISONED):
            ally_hp = ally.hp + weights.hp_cushion
            value = weights.poison * threat(ally, weights) * ally.poison / ally_hp
            if value > most:
                best, most = aimed(Aimed.HEALING_TOUCH, slot), value
    if allies_of(fight, beast) and weights.defend * own_threat * stake / beast.hp > most:
        best = Plain.DEFEND
    for which in range(FIRST_SPECIAL if best >= aimed(0, 0) else 0):
        # A binder's Dodge is poor, so its beast must give up an Action or lose its Commands.
        ranged = form_of(beast).attacks[which].range == Range.RANGED
        allowed = has_bit(choices.targets[Aimed.ATTACK_BINDER + which], target)
        if ranged and allowed and stake > own_threat:
            return aimed(Aimed.ATTACK_BINDER + which, target)
    return best


@compiled
def greedy_move(fight: Fight, beast: Beast, choices: ActionBitset) -> int:
    """Choose the free move: fly out of reach, or step away if the enemy would pay to follow."""
    if beast.high_ground:
        return Plain.SKIP
    enemies = enemies_of(fight, beast)
    if form_of(beast).mobile and near_enemies(fight, beast):
        for zone in range(fight.zone_count):
            if has_bit(choices.plain, Plain.FLY + zone) and not in_zone(fight, zone) & enemies:
                return Plain.FLY + zone
    awkward = zone_has(fight, beast.zone, Feature.DIFFICULT) and close_enemies(fight, beast) != 0
    trapped = beast.flanked_by or zone_has(fight, beast.zone, Feature.DEAD_END)
    leaves = awkward or trapped or form_of(beast).mobile
    return Plain.STEP_AWAY if leaves and has_bit(choices.plain, Plain.STEP_AWAY) else Plain.SKIP


@compiled
def greedy_choice(fight: Fight, choices: ActionBitset, weights: Weights) -> int:
    beast = fight.beasts[fight.actor]
    if fight.phase == Phase.COMMAND:
        return greedy_command(fight, beast, choices, weights)
    if fight.phase == Phase.ACTION:
        return greedy_action(fight, beast, choices, weights)
    if fight.phase == Phase.MOVE:
        return greedy_move(fight, beast, choices)
    return routine_choice(fight, choices)


@implements(questions.greedy_action, FIGHT)
def tuned_choice(fight: Fight, choices: ActionBitset) -> int:
    return greedy_choice(fight, choices, TUNED[0])
