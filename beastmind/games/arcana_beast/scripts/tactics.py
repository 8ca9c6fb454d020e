"""Arcana Beast's answers on how each archetype's script chooses within its limits."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.archetypes import biggest_threats
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.objectives import key_targets
from beastmind.policies.questions import focus_of, ward_of
from beastmind.rules.core import ActionBitset, Behavior
from beastmind.rules.slots import first_of
from beastmind.rules.teams import enemies_of, weakest
from ..actions import Aimed, Plain, aimed
from ..combat.beasts import below_half_hp, form_of
from ..combat.conditions import resists
from ..combat.effects import effects_of, inflicted, is_area
from ..combat.positioning import close_enemies, near_enemies
from ..combat.strikes import attack_odds
from ..state import ATTACKS, FIGHT, STAGES, Beast, Condition, Fight, Phase
from .limits import combo_target, exposed, post_of
from .values import attack_value, best_attack_by_value
from .weights import TUNED


@compiled
def routine_choice(fight: Fight, choices: ActionBitset) -> int:
    """Every script evolves as far as it can, and heals Stunned before other conditions."""
    if fight.phase == Phase.EVOLVE:
        for stage in range(STAGES - 1, 0, -1):
            if has_bit(choices.plain, Plain.EVOLVE + stage):
                return Plain.EVOLVE + stage
    if has_bit(choices.plain, Plain.REMOVE_CONDITION + Condition.STUNNED):
        return Plain.REMOVE_CONDITION + Condition.STUNNED
    return first_of(choices.plain)


@implements(questions.minor_choice, FIGHT)
def minor_choice(
    fight: Fight, beast: Beast, behavior: Behavior, fleeing: bool, choices: ActionBitset
) -> int:
    if fight.phase == Phase.INTERCEPT:
        return Plain.INTERCEPT
    if fight.phase != Phase.COMMAND:
        return routine_choice(fight, choices)
    if has_bit(choices.plain, Plain.CALL_BACK_RETREAT):
        return Plain.CALL_BACK_RETREAT
    if has_bit(choices.plain, Plain.REMOVE_CONDITION + Condition.INCAPACITATED):
        return Plain.REMOVE_CONDITION + Condition.INCAPACITATED
    if beast.conditions & fight.no_action:
        return Plain.REMOVE_CONDITION + first_of(beast.conditions & fight.no_action)
    waiting = behavior == Behavior.DEFENSIVE and not (fleeing or close_enemies(fight, beast))
    return Plain.ENCOURAGE_DODGE if waiting else Plain.DIRECT


@compiled
def hardest_hit(
    fight: Fight, beast: Beast, choices: ActionBitset, targets: int, with_condition: bool
) -> int:
    """The attack with the most mean damage. With `with_condition`, it must inflict a condition.

    Damage alone misjudges home-made effects, so in a fight with any, `greedy`'s values decide.
    """
    if fight.effect_count and not with_condition:
        return best_attack_by_value(fight, beast, choices, targets, TUNED[0])[0]
    best, most = NO_CHOICE, -1.0
    for which in range(ATTACKS):
        attack = form_of(beast).attacks[which]
        effects = effects_of(fight, attack)
        for slot in set_bits(choices.targets[which] & targets):
            if is_area(effects) and attack_value(fight, beast, which, slot, TUNED[0]) <= 0:
                continue  # it would hurt its own side more
            if not with_condition or inflicted(effects) & ~resists(fight.beasts[slot]):
                odds = attack_odds(fight, beast, attack, slot)
                # An Overcharge takes two turns' Actions.
                damage = odds.damage / 2 if effects.overcharge else odds.damage
                if damage > most:
                    best, most = aimed(which, slot), damage
    return best


@compiled
def defensive_action(fight: Fight, beast: Beast, choices: ActionBitset) -> int:
    """Return to the ward. Then Guard it if it is hurt, attack anyone Close, or Guard or Defend."""
    ward, post = ward_of(fight, beast), post_of(fight, beast)
    away = post != beast.zone
    if away and has_bit(choices.plain, Plain.FLY + post):
        return Plain.FLY + post
    if has_bit(choices.targets[Aimed.JOIN], ward):
        return aimed(Aimed.JOIN, ward)
    if fight.phase == Phase.MOVE:
        return Plain.SKIP
    if away and has_bit(choices.targets[Aimed.CHARGE], ward):
        return aimed(Aimed.CHARGE, ward)
    if away and has_bit(choices.plain, Plain.REPOSITION + post):
        return Plain.REPOSITION + post
    can_guard = has_bit(choices.targets[Aimed.GUARD], ward)
    if close_enemies(fight, beast) and not (can_guard and below_half_hp(fight.beasts[ward])):
        return hardest_hit(fight, beast, choices, close_enemies(fight, beast), with_condition=False)
    return aimed(Aimed.GUARD, ward) if can_guard else Plain.DEFEND


@implements(questions.tactic, FIGHT)
def tactic(fight: Fight, beast: Beast, behavior: Behavior, choices: ActionBitset) -> int:
    if behavior == Behavior.DEFENSIVE:
        return defensive_action(fight, beast, choices)
    if fight.phase == Phase.ACTION:
        return NO_CHOICE
    # With the free move, a Pack beast goes Close so that the next one can Flank.
    if behavior == Behavior.PACK and near_enemies(fight, beast):
        focus = focus_of(fight, beast, near_enemies(fight, beast))
        if has_bit(choices.targets[Aimed.JOIN], focus):
            return aimed(Aimed.JOIN, focus)
    return first_of(choices.plain)


@compiled
def has_dealt_damage(fight: Fight, beast: Beast) -> bool:
    dealt = 0
    for slot in range(fight.count):
        dealt += fight.beasts[slot].damage_from[beast.slot]
    return dealt > 0


@compiled
def tactical_attack(fight: Fight, beast: Beast, choices: ActionBitset, reach: int) -> int:
    """First take a position, then inflict a condition, then Flank, then go for the binder."""
    in_position = beast.high_ground or beast.cover
    if not (in_position or close_enemies(fight, beast) or has_dealt_damage(fight, beast)):
        for position in range(Plain.TAKE_HIGH_GROUND, Plain.TAKE_COVER + 1):
            if has_bit(choices.plain, position):
                return position
    slot = weakest(fight, combo_target(fight, beast, reach) or exposed(fight, reach) or reach)
    inflicting = hardest_hit(fight, beast, choices, bit(slot), with_condition=True)
    if inflicting != NO_CHOICE:
        return inflicting
    target = fight.beasts[slot]
    worth_flanking = not (target.flanked_by or below_half_hp(target) or beast.high_ground)
    if worth_flanking and has_bit(choices.targets[Aimed.FLANK], slot):
        return aimed(Aimed.FLANK, slot)
    if target.binder.stamina > 0:
        for which in range(1, ATTACKS):  # all but the ordinary melee attack
            if has_bit(choices.targets[Aimed.ATTACK_BINDER + which], slot):
                return aimed(Aimed.ATTACK_BINDER + which, slot)
    return hardest_hit(fight, beast, choices, bit(slot), with_condition=False)


@implements(questions.best_attack, FIGHT)
def best_attack(
    fight: Fight, beast: Beast, behavior: Behavior, choices: ActionBitset, targets: int
) -> int:
    if behavior == Behavior.TACTICAL:
        return tactical_attack(fight, beast, choices, targets)
    if behavior == Behavior.PACK:
        focus = first_of(targets)
        if not fight.beasts[focus].flanked_by and has_bit(choices.targets[Aimed.FLANK], focus):
            return aimed(Aimed.FLANK, focus)
    return hardest_hit(fight, beast, choices, targets, with_condition=False)


@compiled
def approach(fight: Fight, beast: Beast, choices: ActionBitset, target: int, to_close: bool) -> int:
    """The move towards a target in another zone, or Defend if there is none."""
    zone = fight.beasts[target].zone
    if form_of(beast).mobile and has_bit(choices.plain, Plain.FLY + zone):
        return Plain.FLY + zone
    if to_close and has_bit(choices.targets[Aimed.CHARGE], target):
        return aimed(Aimed.CHARGE, target)
    if has_bit(choices.plain, Plain.REPOSITION + zone):
        return Plain.REPOSITION + zone
    return Plain.DEFEND


@implements(questions.advance, FIGHT)
def advance(fight: Fight, beast: Beast, behavior: Behavior, choices: ActionBitset) -> int:
    enemies = key_targets(fight, beast) or enemies_of(fight, beast)
    if behavior == Behavior.AGGRESSIVE:
        target = first_of(biggest_threats(fight, beast, enemies))
    elif behavior == Behavior.PACK:
        target = focus_of(fight, beast, enemies)
    else:
        target = weakest(fight, enemies)
    return approach(fight, beast, choices, target, behavior != Behavior.SKITTISH)
