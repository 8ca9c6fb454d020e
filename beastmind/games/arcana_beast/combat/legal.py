"""The legal choices. Masks, menus and scripts all start here."""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, implements, inlined
from beastmind.rules import core
from beastmind.rules.core import ActionBitset, Winner, clear
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import Aimed, Plain
from ..state import (
    ATTACKS,
    FIGHT,
    HOME_MADE_ITEMS,
    ITEMS,
    Beast,
    Effects,
    Feature,
    Fight,
    Phase,
    Range,
    Targets,
)
from .arsenal import attacks_ready
from .beasts import form_of, has_binder
from .conditions import NEGATIVE, immobile, incapacitated
from .effects import effects_of, may_declare_on, numbered_effects
from .evolution import evolutions_open
from .positioning import (
    cornered,
    flanking,
    has_free_move,
    in_huddle,
    in_zone,
    may_leave_zone,
    zone_has,
)

ANYONE = bit(core.MAX_COMBATANTS) - 1


@compiled
def has_action(fight: Fight, beast: Beast) -> bool:
    return not (fight.turn.acted | incapacitated(fight, beast))


@compiled
def commands_open(fight: Fight, beast: Beast) -> int:
    verbs = bit(Plain.DIRECT) | bit(Plain.ENCOURAGE_DODGE) | bit(Plain.STRATEGIZE)
    verbs |= bit(Plain.BOND_SURGE) | (beast.conditions & NEGATIVE) << Plain.REMOVE_CONDITION
    if beast.binder.vessel:
        verbs |= (beast.stage > 0) << Plain.CALL_BACK_DEVOLVE
        verbs |= has_action(fight, beast) << Plain.CALL_BACK_RETREAT
    for item in range(ITEMS):
        verbs |= (beast.binder.items[item] > 0) << (Plain.USE_ITEM + item)
    return verbs


@compiled
def offer_home_made_items(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    """An item's range counts from the beast, which does not move to use it."""
    for which in range(HOME_MADE_ITEMS):
        item = beast.binder.home_made_items[which]
        if item.count > 0:
            targets = may_declare_on(fight, beast, numbered_effects(fight, item.effect))
            if item.range == Range.MELEE:
                targets &= in_huddle(fight, beast.huddle)
            elif item.range == Range.RANGED:
                targets &= in_zone(fight, beast.zone)
            choices.targets[Aimed.USE_ITEM + which] = targets


@compiled
def other_zones(fight: Fight, beast: Beast) -> int:
    return bit(fight.zone_count) - 1 - bit(beast.zone) if may_leave_zone(fight, beast) else 0


@inlined
def free_moves(fight: Fight, beast: Beast, close: int, near: int) -> tuple[int, int]:
    """The free moves available: a set of plain verbs, and the set of beasts it can go Close to."""
    if not has_free_move(fight, beast):
        return 0, 0
    verbs = (close != bit(beast.slot)) << Plain.STEP_AWAY
    if form_of(beast).mobile and not close & enemies_of(fight, beast):
        verbs |= other_zones(fight, beast) << Plain.FLY
    return verbs, near & ~close


@inlined
def can_move_freely(fight: Fight, beast: Beast) -> bool:
    if not has_free_move(fight, beast):  # the usual case, which needs no look at the field
        return False
    close, near = in_huddle(fight, beast.huddle), in_zone(fight, beast.zone)
    verbs, targets = free_moves(fight, beast, close, near)
    return verbs | targets != 0


@inlined
def offer_repositions(
    fight: Fight, beast: Beast, close: int, near: int, choices: ActionBitset
) -> None:
    zones = other_zones(fight, beast)
    everyone = allies_of(fight, beast) | enemies_of(fight, beast)
    choices.targets[Aimed.CHARGE] = (everyone if zones else near) & ~close
    choices.plain |= (zones | (close != bit(beast.slot)) << beast.zone) << Plain.REPOSITION
    can_climb = zone_has(fight, beast.zone, Feature.HIGH_GROUND) & (not beast.high_ground)
    can_hide = zone_has(fight, beast.zone, Feature.COVER) & (not beast.cover)
    choices.plain |= can_climb << Plain.TAKE_HIGH_GROUND | can_hide << Plain.TAKE_COVER
    allies, enemies = near & allies_of(fight, beast), near & enemies_of(fight, beast)
    for slot in set_bits(enemies if allies else 0):
        enemy = fight.beasts[slot]
        engaged = in_huddle(fight, enemy.huddle) & allies != 0
        choices.targets[Aimed.FLANK] |= (engaged & (not flanking(beast, enemy))) << slot


@inlined
def offer_actions(fight: Fight, beast: Beast, close: int, near: int, choices: ActionBitset) -> None:
    form, allies, enemies = form_of(beast), allies_of(fight, beast), enemies_of(fight, beast)
    with_binder = close_binders = afflicted = 0
    for slot in range(fight.count):
        other = fight.beasts[slot]
        with_binder |= has_binder(other) << slot
        close_binders |= (other.binder.huddle == beast.huddle) << slot
        afflicted |= (other.conditions & NEGATIVE != 0) << slot
    can_close = has_free_move(fight, beast)
    melee, binder_melee = (near, near) if can_close else (close, close_binders)

    for which in set_bits(attacks_ready(fight, beast)):
        attack = form.attacks[which]
        effects = effects_of(fight, attack)
        reach = binder_reach = near if attack.range == Range.RANGED else ANYONE
        if attack.range == Range.MELEE:
            reach, binder_reach = melee, binder_melee
        choices.targets[Aimed.ATTACK + which] = reach & may_declare_on(fight, beast, effects)
        if effects.hostile & (effects.targets == Targets.ENEMY):
            choices.targets[Aimed.ATTACK_BINDER + which] = binder_reach & enemies & with_binder

    choices.plain |= bit(Plain.DEFEND) | bit(Plain.RETREAT) | bit(Plain.PASS)
    choices.targets[Aimed.ASSIST] = choices.targets[Aimed.GUARD] = close & allies
    choices.targets[Aimed.GUARD_BINDER] = binder_melee & with_binder & (allies | bit(beast.slot))
    if form.healing_touch or form.touch:
        patients = ANYONE if form.touch else afflicted
        choices.targets[Aimed.HEALING_TOUCH] = close & patients & ~enemies
    if not (cornered(fight, beast) or fight.turn.was_cornered or immobile(fight, beast)):
        offer_repositions(fight, beast, close, near, choices)


@implements(core.legal, FIGHT)
def legal(fight: Fight, choices: ActionBitset) -> None:
    clear(choices)
    beast, phase = fight.beasts[fight.actor], fight.phase
    if fight.winner != Winner.NONE:
        return
    if phase == Phase.COMMAND:
        choices.plain = bit(Plain.SKIP) | commands_open(fight, beast)
        if fight.effect_count:
            offer_home_made_items(fight, beast, choices)
    elif phase == Phase.EVOLVE:
        choices.plain = bit(Plain.SKIP) | evolutions_open(fight, beast) << Plain.EVOLVE
    elif phase == Phase.INTERCEPT:
        choices.plain = bit(Plain.SKIP) | bit(Plain.INTERCEPT)
    elif phase == Phase.HEALING_TOUCH:
        patient = fight.beasts[fight.turn.target]
        choices.plain = (patient.conditions & NEGATIVE) << Plain.REMOVE_CONDITION
    else:
        close, near = in_huddle(fight, beast.huddle), in_zone(fight, beast.zone)
        choices.plain, choices.targets[Aimed.JOIN] = free_moves(fight, beast, close, near)
        if phase == Phase.ACTION:
            offer_actions(fight, beast, close, near, choices)
        else:
            choices.plain |= bit(Plain.SKIP)


@compiled
def _targets_for_agents(fight: Fight, beast: Beast, effects: Effects) -> int:
    if effects.only_prose:
        return 0
    return ANYONE if effects.hostile else ~enemies_of(fight, beast)


@compiled
def leave_prose_to_people(fight: Fight, choices: ActionBitset) -> None:
    """No agent uses what only a GM can resolve, or aims help at an enemy."""
    beast = fight.beasts[fight.actor]
    for which in range(ATTACKS):
        targets = _targets_for_agents(
            fight, beast, effects_of(fight, form_of(beast).attacks[which])
        )
        choices.targets[Aimed.ATTACK + which] &= targets
        choices.targets[Aimed.ATTACK_BINDER + which] &= targets
    for which in range(HOME_MADE_ITEMS):
        effects = numbered_effects(fight, beast.binder.home_made_items[which].effect)
        choices.targets[Aimed.USE_ITEM + which] &= _targets_for_agents(fight, beast, effects)


@implements(core.restrict, FIGHT)
def restrict(fight: Fight, choices: ActionBitset) -> None:
    if fight.effect_count:
        leave_prose_to_people(fight, choices)
    # Attacks on binders are capped, as they could cost a beast its Action on every turn.
    if fight.teams[fight.side].binder_attacks >= fight.binder_attacks:
        for which in range(ATTACKS):
            choices.targets[Aimed.ATTACK_BINDER + which] = 0
    if fight.teams[1 - fight.side].binder_attacks >= fight.binder_attacks:
        choices.targets[Aimed.GUARD_BINDER] = 0
