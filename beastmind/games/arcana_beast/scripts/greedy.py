"""`greedy`, the baseline script: it scores each choice by the enemy threat that it removes."""

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.objectives import key_members, wins_on_time
from beastmind.rules.core import ActionBitset, Goal
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, aimed
from ..combat.beasts import damage_score, form_of, uses_left
from ..combat.conditions import NEGATIVE, has
from ..combat.pools import stage_die
from ..combat.positioning import close_enemies, in_zone, near_enemies, zone_has
from ..state import (
    ATTACKS,
    CONDITIONS,
    FIGHT,
    FIRST_SPECIAL,
    Beast,
    Condition,
    Effect,
    Feature,
    Fight,
    Item,
    Phase,
    Range,
)
from .duty import can_be_attacked, duty, may_have_a_duty
from .tactics import approach, routine_choice
from .values import best_attack_by_value, condition_value, importance
from .weights import TUNED, Weights, best_dice, threat

# Rounds to wait for a Far enemy. It is not fitted: the side that waits longer always wins.
PATIENCE = 10


@compiled
def priority_target(fight: Fight, beast: Beast, among: int, weights: Weights) -> int:
    found, most = NOBODY, -1.0
    for slot in set_bits(among):
        enemy = fight.beasts[slot]
        value = importance(fight, beast, enemy, weights) / (enemy.hp + weights.hp_cushion)
        if value > most:
            found, most = slot, value
    return found


@compiled
def cure_a_home_made_condition(
    fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights
) -> int:
    """Remove the worst, if it costs more than another Command would gain."""
    best, most = NO_CHOICE, weights.boost
    for own in set_bits((beast.conditions & NEGATIVE) >> CONDITIONS):
        value = condition_value(fight, beast, CONDITIONS + own, 0, weights)
        if value > most:
            best, most = Plain.REMOVE_CONDITION + CONDITIONS + own, value
    has_a_cure = has_bit(choices.plain, Plain.USE_ITEM + Item.CURE)
    return Plain.USE_ITEM + Item.CURE if has_a_cure and most > weights.stun / 2 else best


@compiled
def greedy_command(fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights) -> int:
    """Score each Command in expected successes, and compare it with Direct's one die."""
    form, sides = form_of(beast), stage_die(beast.stage)
    for condition in (Condition.INCAPACITATED, Condition.POISONED):
        if has(beast, condition) and has_bit(choices.plain, Plain.USE_ITEM + Item.CURE):
            return Plain.USE_ITEM + Item.CURE
    if has(beast, Condition.INCAPACITATED):
        return Plain.REMOVE_CONDITION + Condition.INCAPACITATED
    home_made = cure_a_home_made_condition(fight, beast, choices, weights)
    if home_made != NO_CHOICE:
        return home_made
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
def no_attacks_yet(fight: Fight) -> bool:
    return fight.teams[0].chain.target == fight.teams[1].chain.target == NOBODY


@compiled
def can_afford_to_wait(fight: Fight, beast: Beast) -> bool:
    """For a Far enemy to come. Crossing to it gives up the first attack."""
    is_pressed = wins_on_time(fight, 1 - beast.side) or fight.objective.goal == Goal.ESCAPE
    for slot in set_bits(key_members(fight, beast.side)):
        is_pressed |= can_be_attacked(fight, fight.beasts[slot])
    return fight.round_number <= PATIENCE and no_attacks_yet(fight) and not is_pressed


@compiled
def greedy_approach(fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights) -> int:
    """Choose when no enemy is in reach."""
    target = priority_target(fight, beast, enemies_of(fight, beast), weights)
    action = approach(fight, beast, choices, target, to_close=False)
    flies = Plain.FLY <= action < Plain.REPOSITION
    if flies or (action != Plain.DEFEND and not can_afford_to_wait(fight, beast)):
        return action
    for benefit in range(Plain.TAKE_HIGH_GROUND, Plain.TAKE_COVER + 1):
        if has_bit(choices.plain, benefit):
            return benefit
    return Plain.DEFEND


@compiled
def greedy_action(fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights) -> int:
    best, most = best_attack_by_value(fight, beast, choices, enemies_of(fight, beast), weights)
    if best == NO_CHOICE:
        return greedy_approach(fight, beast, choices, weights)

    target, transfer = (best - PLAIN_VERBS) // AIMED_VERBS, NO_CHOICE
    for which in range(FIRST_SPECIAL, ATTACKS):
        if choices.targets[which] and form_of(beast).attacks[which].effect == Effect.POWER_TRANSFER:
            transfer = which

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
    action = duty(fight, beast, choices, weights) if may_have_a_duty(fight) else NO_CHOICE
    if action != NO_CHOICE:
        return action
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
