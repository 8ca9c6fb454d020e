"""The features that layout 2 adds: home-made effects and conditions, objectives and events."""

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import versions
from beastmind.rules.core import Features, Goal, clipped, scaled
from beastmind.rules.objectives import rounds_left
from ..combat.arsenal import ORDINARY_ATTACKS, attacks_left, attacks_ready
from ..combat.attacks import usual_amount
from ..combat.beasts import form_of, has_binder
from ..combat.conditions import NEGATIVE
from ..combat.effects import amount_of, effects_of, is_area, numbered_effects
from ..state import (
    CONDITIONS,
    FIGHT,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    HARMFUL_CONDITIONS,
    HOME_MADE_ITEMS,
    Beast,
    Effects,
    Fight,
    RollKind,
)
from .observe import General, Parts, Row


@compiled
def _observe_parts(effects: Effects, usual: int, out: Features) -> None:
    out[Parts.PRESENT] = not effects.only_prose
    out[Parts.HOSTILE] = effects.hostile
    out[Parts.AREA] = is_area(effects)
    out[Parts.DAMAGE] = scaled(effects.damage, 5)
    out[Parts.HEAL] = scaled(amount_of(effects.heal, usual), 8)
    out[Parts.SHIELD] = scaled(amount_of(effects.shield, usual), 8)
    out[Parts.DRAIN] = effects.drain
    out[Parts.CURE] = effects.cure
    out[Parts.MOVES] = 1 * effects.push - 1 * effects.pull
    out[Parts.SUMMON] = scaled(effects.summon_count * (effects.summons != 0), 1)
    out[Parts.HARMFUL_CONDITIONS] = scaled(bit_count(effects.conditions & NEGATIVE), 1)
    out[Parts.HELPFUL_CONDITIONS] = scaled(bit_count(effects.conditions & ~NEGATIVE), 1)


@compiled
def _observe_movers_effects(fight: Fight, mover: Beast, out: Features) -> None:
    for which in set_bits(attacks_ready(fight, mover) & ~ORDINARY_ATTACKS):
        attack = form_of(mover).attacks[which]
        if attack.effect >= FIRST_HOME_MADE:
            at = General.SPECIAL_PARTS + (which - FIRST_SPECIAL) * Parts.END
            _observe_parts(effects_of(fight, attack), usual_amount(mover, attack), out[at:])
    for which in range(HOME_MADE_ITEMS if has_binder(mover) else 0):
        item, at = mover.binder.home_made_items[which], General.ITEM_PARTS + which * Parts.END
        if item.count:
            _observe_parts(numbered_effects(fight, item.effect), fight.house.item_healing, out[at:])


@compiled
def _observe_abilities(fight: Fight, beast: Beast, row: Features) -> None:
    for which in set_bits(attacks_left(beast)):
        attack = form_of(beast).attacks[which]
        effects = effects_of(fight, attack)
        if attack.effect >= FIRST_HOME_MADE and not effects.only_prose:
            can = (not effects.hostile) | (effects.summons != 0) << 1
            for ability in set_bits(can | (effects.hostile and is_area(effects)) << 2):
                row[Row.CAN + ability] = 1


@compiled
def _observe_traits_and_conditions(fight: Fight, beast: Beast, row: Features) -> None:
    form = form_of(beast)
    change, attacks, dodge = form.regenerate + 0, 0.0, 0.0
    for own in set_bits(beast.conditions >> CONDITIONS):
        rule = fight.conditions[own]
        change += rule.heal - rule.damage
        for kind in range(RollKind.MELEE, RollKind.RANGED + 1):
            attacks += (rule.boosts[kind] + rule.dice[kind] / 2) / 2
        dodge += rule.boosts[RollKind.DODGE] + rule.dice[RollKind.DODGE] / 2
        if own < HARMFUL_CONDITIONS:
            row[Row.HARMFUL_HELD + own] = clipped(beast.turns_left[own] / max(1, rule.turns))
    row[Row.SHIELD] = clipped(beast.shield / beast.hp)
    row[Row.ARMOR] = clipped(form.armor / beast.hp)
    row[Row.CHANGE_A_TURN] = clipped(change / beast.hp)
    row[Row.EXTRA_ACTIONS] = scaled(form.extra_actions, 1)
    row[Row.HELD_BY] = beast.conditions & fight.no_move != 0
    row[Row.HELD_BY + 1] = beast.conditions & fight.no_action != 0
    row[Row.CONDITION_ON] = clipped(attacks)
    row[Row.CONDITION_ON + 1] = clipped(dodge)


@implements(versions.observe_newer, FIGHT)
def observe_home_made(fight: Fight, out: Features) -> None:
    mover, objective = fight.beasts[fight.actor], fight.objective
    has_a_place = objective.goal == Goal.HOLD or objective.goal == Goal.ESCAPE
    extra_actions = form_of(fight.beasts[fight.turn.beast]).extra_actions
    out[General.ACTIONS_LEFT] = scaled(max(0, extra_actions - fight.turn.extra_actions), 1)
    out[General.EVENTS_PENDING] = scaled(bit_count(fight.events.pending), 2)
    if objective.goal != Goal.NONE:
        out[General.GOAL + objective.goal - 1] = 1
        out[General.ROUNDS_LEFT] = scaled(rounds_left(fight), 5) if objective.rounds else 0
        out[General.PLACE + objective.place] = has_a_place
    if fight.effect_count:
        _observe_movers_effects(fight, mover, out)
    for slot in set_bits(fight.teams[0].active | fight.teams[1].active):
        beast, row = fight.beasts[slot], out[General.END + slot * Row.END :]
        form = form_of(beast)
        traits = form.armor | form.regenerate | form.extra_actions | beast.shield
        if traits | beast.conditions >> CONDITIONS:
            _observe_traits_and_conditions(fight, beast, row)
        if fight.effect_count:
            _observe_abilities(fight, beast, row)
        row[Row.GUEST] = beast.guest
        row[Row.KEY_MEMBER] = has_bit(objective.defeat | objective.protect, slot)
        row[Row.AT_PLACE] = has_a_place and beast.zone == objective.place
