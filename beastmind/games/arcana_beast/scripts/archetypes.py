"""How each of the five printed behaviours chooses, within its limits."""

from beastmind.games.arcana_beast.actions import Aimed, Plain, aimed
from beastmind.games.arcana_beast.combat.attacks import effect_on_target
from beastmind.games.arcana_beast.combat.beasts import below_half_hp, enemies_of, form_of
from beastmind.games.arcana_beast.combat.conditions import resists
from beastmind.games.arcana_beast.combat.positioning import close_enemies, in_zone
from beastmind.games.arcana_beast.combat.strikes import attack_odds
from beastmind.games.arcana_beast.scripts.character import (
    biggest_threats,
    combo_target,
    exposed,
    limit,
    pack_focus,
    post_of,
    ward_of,
)
from beastmind.games.arcana_beast.scripts.narrowing import approach, in_reach, weakest
from beastmind.games.arcana_beast.state import (
    ATTACKS,
    STAGES,
    Beast,
    Condition,
    Effect,
    Fight,
    Phase,
)
from beastmind.jit.decorators import compiled
from beastmind.jit.records import NOBODY, first_of, holds, members_of
from beastmind.rules.core import ActionBitset, Behavior

NO_CHOICE = -1


@compiled
def routine_choice(fight: Fight, choices: ActionBitset) -> int:
    """What every script does when it can evolve, Intercept or pick a condition to heal."""
    if fight.phase == Phase.EVOLVE:
        for stage in range(STAGES - 1, 0, -1):
            if holds(choices.plain, Plain.EVOLVE + stage):
                return Plain.EVOLVE + stage
    if holds(choices.plain, Plain.REMOVE_CONDITION + Condition.STUNNED):
        return Plain.REMOVE_CONDITION + Condition.STUNNED
    return first_of(choices.plain)


@compiled
def hardest_hit(
    fight: Fight, beast: Beast, choices: ActionBitset, targets: int, status: bool
) -> int:
    """The attack with the most damage on average; with `status`, one whose condition can land."""
    best, most = NO_CHOICE, -1.0
    for which in range(ATTACKS):
        attack, open_to = form_of(beast).attacks[which], choices.targets[which] & targets
        for slot in members_of(open_to):
            if not status or effect_on_target(attack) & ~resists(fight.beasts[slot]):
                odds = attack_odds(fight, beast, attack, slot)
                # An Overcharge takes two turns' Actions.
                damage = odds.damage / 2 if attack.effect == Effect.OVERCHARGE else odds.damage
                if damage > most:
                    best, most = aimed(which, slot), damage
    return best


@compiled
def defensive_action(fight: Fight, beast: Beast, choices: ActionBitset) -> int:
    ward, post = ward_of(fight, beast), post_of(fight, beast)
    if post != beast.zone and holds(choices.plain, Plain.FLY + post):
        return Plain.FLY + post
    if ward != NOBODY and holds(choices.targets[Aimed.JOIN], ward):
        return aimed(Aimed.JOIN, ward)
    if fight.phase == Phase.MOVE:
        return Plain.SKIP
    if ward != NOBODY and post != beast.zone and holds(choices.targets[Aimed.CHARGE], ward):
        return aimed(Aimed.CHARGE, ward)
    if post != beast.zone and holds(choices.plain, Plain.REPOSITION + post):
        return Plain.REPOSITION + post
    can_guard = ward != NOBODY and holds(choices.targets[Aimed.GUARD], ward)
    if close_enemies(fight, beast) and not (can_guard and below_half_hp(fight.beasts[ward])):
        return hardest_hit(fight, beast, choices, close_enemies(fight, beast), False)
    return aimed(Aimed.GUARD, ward) if can_guard else Plain.DEFEND


@compiled
def has_drawn_blood(fight: Fight, beast: Beast) -> bool:
    dealt = 0
    for slot in range(fight.count):
        dealt += fight.beasts[slot].damage_from[beast.slot]
    return dealt > 0


@compiled
def tactical_action(fight: Fight, beast: Beast, choices: ActionBitset, reach: int) -> int:
    mark = weakest(fight, combo_target(fight, beast, reach) or exposed(fight, reach) or reach)
    placed = beast.high_ground or beast.cover
    if not (placed or close_enemies(fight, beast) or has_drawn_blood(fight, beast)):
        for benefit in range(Plain.TAKE_HIGH_GROUND, Plain.TAKE_COVER + 1):
            if holds(choices.plain, benefit):
                return benefit
    status = hardest_hit(fight, beast, choices, 1 << mark, True)
    if status != NO_CHOICE:
        return status
    target = fight.beasts[mark]
    worth_flanking = not (target.flanked_by or below_half_hp(target) or beast.high_ground)
    if worth_flanking and holds(choices.targets[Aimed.FLANK], mark):
        return aimed(Aimed.FLANK, mark)
    for which in range(ATTACKS if target.binder.stamina > 0 else 0):
        if holds(choices.targets[Aimed.ATTACK_BINDER + which], mark) and which > 0:
            return aimed(Aimed.ATTACK_BINDER + which, mark)
    return hardest_hit(fight, beast, choices, 1 << mark, False)


@compiled
def pack_action(fight: Fight, beast: Beast, choices: ActionBitset, reach: int) -> int:
    focus = first_of(reach)
    if not fight.beasts[focus].flanked_by and holds(choices.targets[Aimed.FLANK], focus):
        return aimed(Aimed.FLANK, focus)
    return hardest_hit(fight, beast, choices, reach, False)


@compiled
def archetype_move(fight: Fight, beast: Beast, behavior: Behavior, choices: ActionBitset) -> int:
    """The free move after the Action."""
    near = in_zone(fight, beast.zone) & enemies_of(fight, beast)
    if behavior == Behavior.PACK and near:  # Close, so that the next one can take a flank
        focus = pack_focus(fight, beast, near)
        if holds(choices.targets[Aimed.JOIN], focus):
            return aimed(Aimed.JOIN, focus)
    return first_of(choices.plain)


@compiled
def archetype_choice(
    fight: Fight, behavior: Behavior, whole_side: bool, choices: ActionBitset
) -> int:
    beast = fight.beasts[fight.actor]
    fleeing = limit(fight, behavior, whole_side, choices)
    if fight.phase == Phase.COMMAND:
        if holds(choices.plain, Plain.CALL_BACK_RETREAT):
            return Plain.CALL_BACK_RETREAT
        if holds(choices.plain, Plain.REMOVE_CONDITION + Condition.INCAPACITATED):
            return Plain.REMOVE_CONDITION + Condition.INCAPACITATED
        waiting = behavior == Behavior.DEFENSIVE and not (fleeing or close_enemies(fight, beast))
        return Plain.ENCOURAGE_DODGE if waiting else Plain.DIRECT
    if fight.phase == Phase.INTERCEPT:
        return Plain.INTERCEPT
    if (fight.phase != Phase.ACTION and fight.phase != Phase.MOVE) or fleeing:
        return routine_choice(fight, choices)
    if behavior == Behavior.DEFENSIVE:
        return defensive_action(fight, beast, choices)
    if fight.phase == Phase.MOVE:
        return archetype_move(fight, beast, behavior, choices)

    enemies, reach = enemies_of(fight, beast), in_reach(fight, beast, choices)
    if not reach:
        target = weakest(fight, enemies)
        if behavior == Behavior.AGGRESSIVE:
            target = first_of(biggest_threats(fight, beast, enemies))
        elif behavior == Behavior.PACK:
            target = pack_focus(fight, beast, enemies)
        return approach(fight, beast, choices, target, behavior != Behavior.SKITTISH)
    if behavior == Behavior.TACTICAL:
        return tactical_action(fight, beast, choices, reach)
    if behavior == Behavior.PACK:
        return pack_action(fight, beast, choices, reach)
    return hardest_hit(fight, beast, choices, reach, False)
