"""What every script does before its usual play: serve the objective, and use home-made help."""

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.objectives import (
    is_key_member,
    key_members,
    key_targets,
    wants_the_place,
    wins_on_time,
)
from beastmind.rules.core import ActionBitset, Behavior, Goal, Side
from beastmind.rules.objectives import has_objective
from beastmind.rules.slots import NOBODY, first_of
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import Aimed, Plain, aimed
from ..combat.arsenal import attacks_ready
from ..combat.beasts import form_of
from ..combat.effects import effects_of, is_area
from ..combat.positioning import guard_of, in_zone, near_enemies
from ..state import FIGHT, Beast, Fight, Phase
from .heuristic_value import strength
from .limits import in_reach
from .values import item_worth_the_command, support_worth_the_action
from .weights import TUNED, Weights


@compiled
def _way_to(choices: ActionBitset, zone: int) -> int:
    for verb in (Plain.FLY + zone, Plain.REPOSITION + zone):
        if has_bit(choices.plain, verb):
            return verb
    return NO_CHOICE


@compiled
def _is_needed_at_the_place(fight: Fight, beast: Beast, choices: ActionBitset) -> bool:
    if fight.objective.goal == Goal.ESCAPE:
        return True
    has_a_post = beast.protects != NOBODY or beast.protects_zone != NOBODY
    if beast.behavior == Behavior.DEFENSIVE and has_a_post:
        return False
    is_open = not in_zone(fight, fight.objective.place) & fight.teams[Side.PARTY].active
    wanted = key_targets(fight, beast) or enemies_of(fight, beast)
    return is_open or (fight.phase == Phase.ACTION and not in_reach(fight, beast, choices) & wanted)


@compiled
def _should_keep_out_of_harm(fight: Fight, beast: Beast, weights: Weights) -> bool:
    """A side that is outmatched plays for time, and a ward leaves the fighting to the others."""
    if beast.behavior == Behavior.AGGRESSIVE:
        return False
    is_key = is_key_member(fight, beast)
    if is_key and beast.side == Side.PARTY and allies_of(fight, beast):
        return 2 * beast.hp < form_of(beast).max_hp or beast.guest
    if not wins_on_time(fight, beast.side) or (key_members(fight, beast.side) and not is_key):
        return False
    ours, theirs = strength(fight, beast.side), strength(fight, 1 - beast.side)
    return is_key or ours < weights.outmatched * theirs


@compiled
def _way_to_safety(fight: Fight, beast: Beast, choices: ActionBitset) -> int:
    """A zone with no enemy in it, which they must spend their Actions to reach."""
    for zone in range(fight.zone_count if near_enemies(fight, beast) else 0):
        way = _way_to(choices, zone)
        if way != NO_CHOICE and not in_zone(fight, zone) & enemies_of(fight, beast):
            return way
    return NO_CHOICE


@compiled
def _attacks_that_reach(fight: Fight, enemy: Beast, beast: Beast) -> int:
    arsenal = form_of(enemy).arsenal
    ready = attacks_ready(fight, enemy) & arsenal.damaging
    return ready if enemy.zone == beast.zone else ready & arsenal.long_range


@compiled
def can_be_attacked(fight: Fight, beast: Beast) -> bool:
    attacks = 0
    for slot in set_bits(enemies_of(fight, beast)):
        attacks |= _attacks_that_reach(fight, fight.beasts[slot], beast)
    return attacks != 0


@compiled
def _guard_would_help(fight: Fight, beast: Beast) -> bool:
    """Whether an enemy can reach it who has no attack on an area, which a Guard cannot draw."""
    for slot in set_bits(enemies_of(fight, beast)):
        enemy, has_an_area = fight.beasts[slot], False
        attacks = _attacks_that_reach(fight, enemy, beast)
        for which in set_bits(attacks):
            has_an_area |= is_area(effects_of(fight, form_of(enemy).attacks[which]))
        if attacks and not has_an_area:
            return True
    return False


@compiled
def _guard_a_key_member(fight: Fight, beast: Beast, choices: ActionBitset) -> int:
    """One sturdier ally takes the attacks on it, while an enemy can reach it."""
    if beast.behavior == Behavior.AGGRESSIVE or is_key_member(fight, beast):
        return NO_CHOICE
    for slot in set_bits(key_members(fight, beast.side)):
        member = fight.beasts[slot]
        is_exposed = guard_of(fight, slot) == NOBODY and _guard_would_help(fight, member)
        if is_exposed and member.hp < beast.hp:
            if has_bit(choices.targets[Aimed.GUARD], slot):
                return aimed(Aimed.GUARD, slot)
            if has_bit(choices.targets[Aimed.JOIN], slot):
                return aimed(Aimed.JOIN, slot)
    return NO_CHOICE


@compiled
def _move_for_the_objective(
    fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights
) -> int:
    if not wants_the_place(fight, beast):
        if _should_keep_out_of_harm(fight, beast, weights):
            return _way_to_safety(fight, beast, choices)
    elif beast.zone != fight.objective.place:
        if _is_needed_at_the_place(fight, beast, choices):
            return _way_to(choices, fight.objective.place)
    elif fight.phase == Phase.MOVE and form_of(beast).mobile:
        return Plain.SKIP  # or it might fly off
    return NO_CHOICE


@compiled
def _act_for_the_objective(
    fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights
) -> int:
    """Guard, or else wait if there is no one to attack and waiting wins."""
    guard = _guard_a_key_member(fight, beast, choices)
    if guard != NO_CHOICE or in_reach(fight, beast, choices):
        return guard
    is_there = wants_the_place(fight, beast) and beast.zone == fight.objective.place
    hides = _should_keep_out_of_harm(fight, beast, weights)
    stalls = wins_on_time(fight, beast.side) and beast.behavior != Behavior.AGGRESSIVE
    if not (is_there or hides or stalls):
        return NO_CHOICE
    positions = choices.plain >> Plain.TAKE_HIGH_GROUND & 3
    return Plain.TAKE_HIGH_GROUND + first_of(positions) if positions else Plain.DEFEND


@compiled
def duty(fight: Fight, beast: Beast, choices: ActionBitset, weights: Weights) -> int:
    if fight.phase == Phase.COMMAND and fight.effect_count:
        return item_worth_the_command(fight, beast, choices, weights)
    action, has_a_goal = NO_CHOICE, has_objective(fight.objective)
    if has_a_goal and (fight.phase == Phase.ACTION or fight.phase == Phase.MOVE):
        action = _move_for_the_objective(fight, beast, choices, weights)
    if action == NO_CHOICE and fight.phase == Phase.ACTION and fight.effect_count:
        action = support_worth_the_action(fight, beast, choices, weights)
    if action == NO_CHOICE and fight.phase == Phase.ACTION and has_a_goal:
        action = _act_for_the_objective(fight, beast, choices, weights)
    return action


@compiled
def may_have_a_duty(fight: Fight) -> bool:
    return (fight.effect_count != 0) | has_objective(fight.objective)


@implements(questions.duty, FIGHT)
def tuned_duty(fight: Fight, beast: Beast, choices: ActionBitset) -> int:
    return duty(fight, beast, choices, TUNED[0]) if may_have_a_duty(fight) else NO_CHOICE
