"""Which choices the levels never take, and which ones an archetype is known for."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import copy_record, stack_record
from beastmind.policies import sensible
from beastmind.policies.narrowing import NO_CHOICE, allow, narrow
from beastmind.policies.objectives import wants_the_place
from beastmind.policies.sensible import CHOICES, choices_in_character
from beastmind.rules.core import ActionBitset, Behavior, allows
from beastmind.rules.fights import copy_fight
from beastmind.rules.teams import enemies_of
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from ..combat.beasts import form_of, uses_left
from ..combat.conditions import NEGATIVE, has
from ..combat.legal import has_action
from ..combat.positioning import obscured
from ..scripts.duty import tuned_duty
from ..scripts.limits import VERBS, in_reach
from ..scripts.tactics import routine_choice
from ..state import FIGHT, HOME_MADE_ITEMS, Beast, Condition, Fight, Item, Phase
from .wasted_actions import (
    FLIGHTS,
    drop_wasted_actions,
    hard_going,
    helped_by,
    holds_a_position,
    is_in_danger,
    useful_moves,
    zones_with,
)

FOR_AN_ATTACK = bit(Plain.DIRECT) | bit(Plain.STRATEGIZE)
# These end with this turn anyway, and bear only on its attack.
HINDER_AN_ATTACK = (
    bit(Condition.DISORIENTED)
    | bit(Condition.WEAKENED)
    | bit(Condition.DAZED)
    | bit(Condition.BLINDED)
)
NOT_WORTH_REMOVING = bit(Condition.VULNERABLE) | bit(Condition.SLOWED)


@implements(sensible.is_signature, FIGHT)
def is_signature(fight: Fight, beast: Beast, action: int) -> bool:
    """A Pack closes in and Flanks. A Tactical beast takes High Ground or Cover, and Flanks."""
    if action < PLAIN_VERBS:
        is_a_position = action == Plain.TAKE_HIGH_GROUND or action == Plain.TAKE_COVER
        return is_a_position and beast.behavior == Behavior.TACTICAL
    verb = (action - PLAIN_VERBS) % AIMED_VERBS
    closes_in = verb == Aimed.JOIN and fight.phase == Phase.MOVE
    closes_in &= not holds_a_position(fight, beast)
    return verb == Aimed.FLANK or (closes_in and beast.behavior == Behavior.PACK)


@compiled
def preview_action(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    """The choices that would follow this Command, if it let the beast act."""
    ahead = stack_record(FIGHT)
    copy_fight(ahead, fight)
    ahead.phase = Phase.ACTION
    ahead.beasts[beast.slot].conditions &= ~(bit(Condition.INCAPACITATED) | fight.no_action)
    choices_in_character(ahead, choices)


@compiled
def drop_wasted_commands(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    actions, form = stack_record(CHOICES), form_of(beast)
    copy_record(actions, choices)  # for its counts of verbs
    preview_action(fight, beast, actions)
    reach, can_act = in_reach(fight, beast, actions), has_action(fight, beast)
    if actions.plain & FLIGHTS and not reach:
        reach = enemies_of(fight, beast) * (beast.behavior == Behavior.NONE)
    attacks, flees = can_act and reach != 0, can_act and not actions.plain & ~VERBS.flee
    flees &= actions.plain != 0 and not reach
    exposed, benefits = is_in_danger(fight, beast), False
    for slot in set_bits(in_reach(fight, beast, actions)):
        enemy = fight.beasts[slot]
        benefits |= (
            enemy.cover or obscured(fight, enemy) or (enemy.high_ground and beast.high_ground)
        )

    worth_removing = NEGATIVE & ~NOT_WORTH_REMOVING & ~(HINDER_AN_ATTACK * (not attacks))
    if fight.turn.acted:
        worth_removing &= ~bit(Condition.INCAPACITATED)
    useful = worth_removing << Plain.REMOVE_CONDITION | VERBS.flee * flees
    goal = bit(fight.objective.place) if wants_the_place(fight, beast) else 0
    goals = goal | zones_with(fight, enemies_of(fight, beast)) * (not reach)
    wades = can_act and actions.plain >> Plain.REPOSITION & goals & hard_going(fight, beast) != 0
    useful |= (attacks or flees or wades) << Plain.DIRECT | (
        attacks and benefits
    ) << Plain.STRATEGIZE
    useful |= exposed << Plain.ENCOURAGE_DODGE
    surges = attacks or (exposed and not fight.house.surge_ends_with_turn)
    useful |= (surges and not has(beast, Condition.BOOSTED)) << Plain.BOND_SURGE
    lost = form.max_hp - beast.hp
    items = (2 * lost >= min(fight.house.item_healing, form.max_hp) and lost > 0) << Item.HEAL
    items |= (beast.conditions & worth_removing != 0) << Item.CURE
    items |= (exposed and not obscured(fight, beast)) << Item.SMOKE
    has_specials = form.arsenal.special_rank > 0 and beast.uses_spent > 0
    items |= (has_specials and uses_left(beast) <= 1) << Item.REFRESH
    choices.plain &= useful | items << Plain.USE_ITEM | (not (attacks or exposed)) << Plain.SKIP
    for which in range(HOME_MADE_ITEMS if fight.effect_count else 0):
        verb = Aimed.USE_ITEM + which
        choices.targets[verb] = helped_by(fight, beast, verb, choices.targets[verb])


@implements(sensible.drop_wasted, FIGHT)
def drop_wasted(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    if fight.phase == Phase.COMMAND:
        drop_wasted_commands(fight, beast, choices)
    elif fight.phase == Phase.EVOLVE:
        choices.plain = bit(routine_choice(fight, choices))
    elif fight.phase == Phase.ACTION or fight.phase == Phase.MOVE:
        duty = tuned_duty(fight, beast, choices)
        duty = duty if duty != NO_CHOICE and allows(choices, duty) else NO_CHOICE
        if fight.phase == Phase.ACTION:
            drop_wasted_actions(fight, beast, choices, duty)
            return
        plain, joins = useful_moves(fight, beast)
        choices.plain &= plain
        narrow(choices, bit(Aimed.JOIN), joins)
        if duty != NO_CHOICE and not has_bit(FLIGHTS, min(duty, PLAIN_VERBS)):
            allow(choices, duty)
