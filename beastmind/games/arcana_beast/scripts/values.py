"""What an attack, a Special or an item is worth: the enemy threat removed, or one's own saved."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.objectives import is_key_member, key_targets
from beastmind.rules.core import ActionBitset
from beastmind.rules.objectives import has_objective
from beastmind.rules.slots import first_of
from beastmind.rules.teams import enemies_of
from ..actions import Aimed, aimed
from ..combat.attacks import usual_amount
from ..combat.beasts import below_half_hp, form_of, has_binder, uses_left
from ..combat.conditions import NEGATIVE, resists
from ..combat.effects import affected, amount_of, effects_of, inflicted, is_area, numbered_effects
from ..combat.odds import Odds
from ..combat.strikes import attack_odds, final_target, must_close, odds_on_another
from ..state import (
    ATTACKS,
    CONDITIONS,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    HOME_MADE_ITEMS,
    ZERO_POWER,
    Beast,
    Condition,
    Effects,
    Fight,
    RollKind,
)
from .weights import Weights, threat


@compiled
def _hp_of(beast: Beast, weights: Weights) -> float:
    return beast.hp + beast.shield + weights.hp_cushion


@compiled
def _by_the_objective(fight: Fight, user: Beast, beast: Beast, weights: Weights) -> float:
    is_ours = beast.side == user.side and is_key_member(fight, beast)
    if is_ours or has_bit(key_targets(fight, user), beast.slot):
        return weights.key_target * max(threat(beast, weights), threat(user, weights))
    return threat(beast, weights)


@inlined
def importance(fight: Fight, user: Beast, beast: Beast, weights: Weights) -> float:
    """The worth of the whole beast: its threat, or more if the objective turns on it."""
    if has_objective(fight.objective):
        return _by_the_objective(fight, user, beast, weights)
    return threat(beast, weights)


@compiled
def _home_made_condition_value(fight: Fight, bearer: Beast, own: int, weights: Weights) -> float:
    rule = fight.conditions[own]
    form = form_of(bearer)
    usual = RollKind.MELEE if form.brawn >= form.technique else RollKind.RANGED
    attack = rule.boosts[usual] + rule.dice[usual] / 2
    dodge = rule.boosts[RollKind.DODGE] + rule.dice[RollKind.DODGE] / 2
    healed = min(rule.heal, form.max_hp - bearer.hp)
    value = weights.poison * (rule.damage - healed) / _hp_of(bearer, weights)
    value -= weights.boost * (attack + dodge / 2)
    value += weights.stun * has_bit(fight.no_action, CONDITIONS + own)
    value += weights.block_break * has_bit(fight.no_move, CONDITIONS + own)
    return value * (1 + weights.later_turns * min(rule.turns - 1, 3))


@inlined
def condition_value(
    fight: Fight, bearer: Beast, condition: int, poison: int, weights: Weights
) -> float:
    """The share of its bearer's worth that a condition takes. It is negative if it helps."""
    if condition >= CONDITIONS:
        return _home_made_condition_value(fight, bearer, condition - CONDITIONS, weights)
    if condition == Condition.STUNNED or condition == Condition.INCAPACITATED:
        return weights.stun
    if condition == Condition.POISONED:
        return weights.poison * poison / _hp_of(bearer, weights)
    if condition == Condition.WEAKENED:
        return weights.sap
    if condition == Condition.VULNERABLE:
        return weights.block_break
    if condition == Condition.BOOSTED:
        return -weights.boost
    return 0.0 if condition == Condition.SLOWED else weights.hinder


@inlined
def _harm(
    fight: Fight, user: Beast, target: Beast, effects: Effects, odds: Odds, weights: Weights
) -> float:
    """The share of the target's worth that a hit takes."""
    damage = min(odds.damage, odds.hit * (target.hp + target.shield))
    value = damage / _hp_of(target, weights) + weights.knockout * odds.knockout
    survives, poison = odds.hit - odds.knockout, form_of(user).brawn
    running = target.conditions >> CONDITIONS << CONDITIONS  # a refresh adds little to these
    for condition in set_bits(inflicted(effects) & ~resists(target) & ~running):
        value += survives * condition_value(fight, target, condition, poison, weights)
    if effects.push and (target.guards != 0 or target.huddle == user.huddle):
        value += survives * weights.block_break
    if effects.pull and target.zone == user.zone and (target.high_ground or target.cover):
        value += survives * weights.hinder
    return value


@compiled
def _hp_gained(beast: Beast, amount: float, weights: Weights) -> float:
    return amount / (_hp_of(beast, weights) + amount)


@compiled
def _help(fight: Fight, beast: Beast, effects: Effects, usual: int, weights: Weights) -> float:
    """The share of its worth that the helpful parts save. A wasteful heal counts nothing."""
    value, heal = 0.0, amount_of(effects.heal, usual)
    restored = min(heal, form_of(beast).max_hp - beast.hp)
    if 4 * restored >= 3 * heal or below_half_hp(beast):
        value += weights.heal * _hp_gained(beast, restored, weights)
    if not beast.shield:
        value += weights.shield * _hp_gained(beast, amount_of(effects.shield, usual), weights)
    for condition in set_bits(beast.conditions & NEGATIVE if effects.cure else 0):
        value += max(0.0, condition_value(fight, beast, condition, beast.poison, weights))
    for condition in set_bits(effects.conditions & ~(NEGATIVE | beast.conditions | resists(beast))):
        value -= condition_value(fight, beast, condition, 0, weights)
    value += weights.hinder * (effects.smoke and not beast.in_smoke)
    return value + weights.boost * (effects.refresh and not uses_left(beast))


@compiled
def _summon_value(fight: Fight, user: Beast, effects: Effects, weights: Weights) -> float:
    if not effects.summons:
        return 0.0
    creature = fight.beasts[first_of(effects.summons)]
    worth = threat(creature, weights) + threat(user, weights) / 4  # it also draws attacks
    lasts = min(1.0, 2 * creature.hp / form_of(user).max_hp)
    return weights.summon * effects.summon_count * worth * (0.5 + lasts / 2)


@compiled
def _users_gain(
    fight: Fight, user: Beast, effects: Effects, usual: int, dealt: float, weights: Weights
) -> float:
    """What a hostile effect does for its user, if it hits."""
    drained = min(dealt / 2, form_of(user).max_hp - user.hp) * effects.drain
    share = weights.heal * _hp_gained(user, drained, weights)
    share += _help(fight, user, effects, usual, weights)
    summoned = _summon_value(fight, user, effects, weights)
    return share * importance(fight, user, user, weights) + summoned


@compiled
def _signed_importance(fight: Fight, user: Beast, beast: Beast, weights: Weights) -> float:
    worth = importance(fight, user, beast, weights)
    return -worth if beast.side == user.side else worth


@compiled
def home_made_extras(
    fight: Fight, beast: Beast, which: int, slot: int, odds: Odds, weights: Weights
) -> float:
    """What a home-made attack does beyond its first target."""
    attack = form_of(beast).attacks[which]
    effects, dealt, value = effects_of(fight, attack), odds.damage, 0.0
    others = affected(fight, beast, effects, slot) & ~bit(slot) if is_area(effects) else 0
    for other in set_bits(others):
        target, own = fight.beasts[other], odds_on_another(fight, beast, attack, slot, other)
        harm = _harm(fight, beast, target, effects, own, weights)
        value += harm * _signed_importance(fight, beast, target, weights)
        dealt += own.damage
    usual, if_it_hits = usual_amount(beast, attack), dealt / max(odds.hit, 0.01)
    return value + odds.hit * _users_gain(fight, beast, effects, usual, if_it_hits, weights)


@inlined
def _less_its_costs(fight: Fight, beast: Beast, which: int, slot: int, weights: Weights) -> float:
    """The share of an attack's or a Special's value that is left after what it costs."""
    attack, share = form_of(beast).attacks[which], 1.0
    if effects_of(fight, attack).overcharge:
        cost = weights.overcharge_cost_with_binder if has_binder(beast) else weights.overcharge_cost
        share *= 1 - cost
    if (beast.high_ground or beast.cover) and must_close(fight, beast, attack, slot):
        share *= 1 - weights.lost_position
    if FIRST_SPECIAL <= which < ZERO_POWER:
        share *= 1 - weights.use_cost / uses_left(beast)
    return share


@compiled
def attack_value(fight: Fight, beast: Beast, which: int, slot: int, weights: Weights) -> float:
    attack = form_of(beast).attacks[which]
    enemy = fight.beasts[final_target(fight, attack, slot)]
    odds = attack_odds(fight, beast, attack, slot)
    value = _harm(fight, beast, enemy, effects_of(fight, attack), odds, weights)
    if fight.teams[beast.side].chain.target == slot:
        value *= 1 + weights.next_in_combo
    value *= importance(fight, beast, enemy, weights)
    if attack.effect >= FIRST_HOME_MADE:
        value += home_made_extras(fight, beast, which, slot, odds, weights)
    return value * _less_its_costs(fight, beast, which, slot, weights)


@compiled
def best_attack_by_value(
    fight: Fight, beast: Beast, choices: ActionBitset, among: int, weights: Weights
) -> tuple[int, float]:
    best, most = NO_CHOICE, -1e9
    for which in range(ATTACKS):
        for slot in set_bits(choices.targets[Aimed.ATTACK + which] & among):
            value = attack_value(fight, beast, which, slot, weights)
            if value > most:
                best, most = aimed(which, slot), value
    return best, most


@compiled
def value_without_a_roll(
    fight: Fight, user: Beast, effects: Effects, declared: int, usual: int, weights: Weights
) -> float:
    value = dealt = 0.0
    for slot in set_bits(affected(fight, user, effects, declared)):
        target = fight.beasts[slot]
        odds = Odds(1.0, 1.0 * effects.damage, 1.0 * (effects.damage >= target.hp + target.shield))
        harm = _harm(fight, user, target, effects, odds, weights)
        if not effects.hostile:
            harm -= _help(fight, target, effects, usual, weights)
        value += harm * _signed_importance(fight, user, target, weights)
        dealt += effects.damage
    if effects.hostile:
        return value + _users_gain(fight, user, effects, usual, dealt, weights)
    return value + _summon_value(fight, user, effects, weights)


@compiled
def best_support(
    fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights
) -> tuple[int, float]:
    """The best home-made Special or touch that is not an attack, if any does good."""
    best, most, form = NO_CHOICE, 0.0, form_of(beast)
    for which in range(FIRST_SPECIAL, ATTACKS):
        attack = form.attacks[which]
        effects, usual = effects_of(fight, attack), usual_amount(beast, attack)
        is_support = attack.effect >= FIRST_HOME_MADE and not effects.hostile
        for slot in set_bits(choices.targets[Aimed.ATTACK + which] if is_support else 0):
            value = value_without_a_roll(fight, beast, effects, slot, usual, weights)
            value *= _less_its_costs(fight, beast, which, slot, weights)
            if value > most:
                best, most = aimed(which, slot), value
    for slot in set_bits(choices.targets[Aimed.HEALING_TOUCH] if form.touch else 0):
        effects = numbered_effects(fight, form.touch)
        value = value_without_a_roll(fight, beast, effects, slot, 0, weights)
        if value > most:
            best, most = aimed(Aimed.HEALING_TOUCH, slot), value
    return best, most


@compiled
def support_worth_the_action(
    fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights
) -> int:
    """The best support, if it beats every attack. Otherwise NO_CHOICE."""
    action, value = best_support(fight, beast, choices, weights)
    if action == NO_CHOICE:
        return NO_CHOICE
    _, of_attacking = best_attack_by_value(fight, beast, choices, enemies_of(fight, beast), weights)
    of_waiting = weights.item_cost * threat(beast, weights)
    return action if value > max(of_attacking, of_waiting) else NO_CHOICE


@compiled
def item_worth_the_command(
    fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights
) -> int:
    best, most = NO_CHOICE, weights.item_cost * threat(beast, weights)
    for which in range(HOME_MADE_ITEMS):
        effects = numbered_effects(fight, beast.binder.home_made_items[which].effect)
        for slot in set_bits(choices.targets[Aimed.USE_ITEM + which]):
            usual = fight.house.item_healing
            value = value_without_a_roll(fight, beast, effects, slot, usual, weights)
            if value > most:
                best, most = aimed(Aimed.USE_ITEM + which, slot), value
    return best
