"""Attack Mechanics: ordinary attacks, Specials, Zero Powers, and Intercept."""

from typing import Annotated

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.jit.records import Int8, Record, dtype_of, stack_record
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray, emit
from beastmind.rules.teams import remember_damage
from ..events import Happened, Purpose
from ..state import (
    BINDER,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    ZERO_POWER,
    Attack,
    Beast,
    Condition,
    Fight,
    Form,
    Phase,
    Range,
)
from .applying import apply_without_a_roll, give_conditions, overcharge, push_or_pull, reward_user
from .beasts import form_of, new_huddle, pair_of
from .combos import extend_combo
from .conditions import able_to_act, has
from .damage import CRITICAL_SIXES, Strike, hit_damage
from .effects import affected, effects_of, inflicted, is_area
from .knockout import take_damage
from .movement import leave_position
from .pools import roll
from .strikes import final_target, plan_strike, spread_to


class Dodges(Record):
    successes: Annotated[list[Int8], 2 * BINDER]  # by target


DODGES = dtype_of(Dodges)


@compiled
def usual_amount(user: Beast, attack: Attack) -> int:
    """How much a Special heals or shields, if it gives no number."""
    return form_of(user).spirit + attack.rank


@compiled
def effect_of_qualities(form: Form, attack: Attack) -> int:
    """The set of conditions that a Critical Hit with this ordinary attack gives."""
    own = form.critical_in_melee if attack.range == Range.MELEE else form.critical_at_range
    return form.critical_conditions | own


@compiled
def declare_attack(fight: Fight, tray: Tray, attacker: Beast, which: int, declared: int) -> bool:
    """Pay for the attack and settle its target. False if no dice follow now."""
    if which == ZERO_POWER:
        attacker.zero_power_spent = True
    elif which >= FIRST_SPECIAL:
        attacker.uses_spent += 1
    attack = form_of(attacker).attacks[which]
    effects = effects_of(fight, attack)
    if effects.prose:
        emit(tray, Happened.PROSE, attacker.slot, attack.effect)
    if not effects.hostile:
        usual, brawn = usual_amount(attacker, attack), form_of(attacker).brawn
        apply_without_a_roll(fight, tray, attacker, effects, declared, usual, brawn)
        return False
    if declared >= BINDER:
        team = fight.teams[attacker.side]
        team.binder_attacks = min(team.binder_attacks + 1, fight.binder_attacks)
    target = final_target(fight, attack, declared)
    if target != declared:
        emit(tray, Happened.GUARDED, target, declared)
    fight.turn.attack, fight.turn.target = which, target
    partner = pair_of(fight, target)
    if target >= BINDER and able_to_act(fight, partner) and not partner.owes_action:
        fight.phase = Phase.INTERCEPT
        return False
    return True


@compiled
def intercept(fight: Fight, beast: Beast) -> None:
    """The beast takes its binder's place, at the cost of its next Action."""
    if beast.huddle != beast.binder.huddle:
        leave_position(fight, beast)
    beast.huddle, beast.binder.huddle = beast.binder.huddle, new_huddle(fight)
    beast.owes_action = True
    fight.turn.target = beast.slot


@inlined
def _hit(
    fight: Fight, tray: Tray, attacker: Beast, strike: Strike, extra: int, sixes: int, dazed: bool
) -> int:
    """Deal a hit's damage and effects, and return the damage dealt."""
    form, target, critical = form_of(attacker), strike.target, sixes >= CRITICAL_SIXES
    attack, defender = form.attacks[fight.turn.attack], pair_of(fight, target)
    damage = hit_damage(strike, extra, critical)
    emit(tray, Happened.BASE_DAMAGE, target, strike.damage_score, critical, strike.weakened)
    if strike.bonus or strike.armor:
        emit(tray, Happened.ADJUSTED, target, strike.bonus, strike.armor)
    emit(tray, Happened.HIT, target, extra, strike.combo, damage)
    dealt = take_damage(fight, tray, target, damage)
    if target < BINDER and defender.status == Status.ACTIVE:
        remember_damage(defender, attacker.slot, damage)
        effects = effects_of(fight, attack)
        conditions = inflicted(effects)
        if critical and fight.turn.attack < FIRST_SPECIAL:
            conditions = effect_of_qualities(form, attack)
        # The Dodge has just used up any Dazed, but a second Daze is a refresh.
        defender.immune &= ~(dazed << Condition.DAZED & conditions)
        give_conditions(fight, tray, attacker, defender, conditions, form.brawn)
        if effects.push | effects.pull:
            push_or_pull(fight, tray, attacker, defender, effects)
    return dealt


@compiled
def resolve_attack(fight: Fight, tray: Tray, attacker: Beast) -> None:
    """Roll the attack once. Each target then Dodges, before any of them is hurt."""
    attack, first = form_of(attacker).attacks[fight.turn.attack], fight.turn.target
    effects = effects_of(fight, attack)
    targets = affected(fight, attacker, effects, first)
    strike = plan_strike(fight, attacker, attack, first, closing=False)
    rolled = roll(fight, tray, attacker.slot, Purpose.ATTACK, strike.attack)
    dodges: Dodges = stack_record(DODGES)
    dazed = 0
    for target in set_bits(targets):
        dazed |= has(pair_of(fight, target), Condition.DAZED) << target
        dodge = spread_to(fight, strike, attack, target, False).dodge
        dodges.successes[target] = roll(fight, tray, target, Purpose.DODGE, dodge).successes
        if target < BINDER:
            fight.beasts[target].encouraged = False

    extend_combo(fight, attacker, first, rolled.successes > dodges.successes[first])
    hits = dealt = 0
    for target in set_bits(targets):
        extra = rolled.successes - dodges.successes[target]
        if extra > 0:
            own, was_dazed = spread_to(fight, strike, attack, target, False), has_bit(dazed, target)
            dealt += _hit(fight, tray, attacker, own, extra, rolled.sixes, was_dazed)
            hits += 1
        elif is_area(effects):
            emit(tray, Happened.DODGED, target)
        else:
            emit(tray, Happened.MISSED, attacker.slot, target)
    if hits and attack.effect >= FIRST_HOME_MADE:  # no printed attack does anything for its user
        reward_user(fight, tray, attacker, effects, usual_amount(attacker, attack), dealt)
    overcharge(tray, attacker, effects)
