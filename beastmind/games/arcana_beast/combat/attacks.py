"""Attack Mechanics: ordinary attacks, Specials, Zero Powers, and Intercept."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray, emit
from beastmind.rules.teams import remember_damage
from ..events import Happened, Purpose
from ..state import (
    BINDER,
    FIRST_SPECIAL,
    ZERO_POWER,
    Attack,
    Beast,
    Condition,
    Effect,
    Fight,
    Form,
    Phase,
    Range,
)
from .beasts import form_of, new_huddle, pair_of
from .combos import extend_combo
from .conditions import able_to_act, gain_condition, has, inflict
from .damage import CRITICAL_SIXES, hit_damage
from .knockout import take_damage
from .movement import leave_position
from .pools import roll
from .strikes import final_target, plan_strike


@compiled
def effect_on_target(attack: Attack) -> int:
    """The set of conditions that a hit with this attack inflicts."""
    harmless = attack.effect == Effect.NONE or attack.effect == Effect.OVERCHARGE
    return 0 if harmless else bit(attack.effect)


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
    if form_of(attacker).attacks[which].effect == Effect.POWER_TRANSFER:
        gain_condition(tray, fight.beasts[declared], Condition.BOOSTED)
        return False
    if declared >= BINDER:
        team = fight.teams[attacker.side]
        team.binder_attacks = min(team.binder_attacks + 1, fight.binder_attacks)
    target = final_target(fight, declared)
    if target != declared:
        emit(tray, Happened.GUARDED, target, declared)
    fight.turn.attack, fight.turn.target = which, target
    partner = pair_of(fight, target)
    if target >= BINDER and able_to_act(partner) and not partner.owes_action:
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


@compiled
def resolve_attack(fight: Fight, tray: Tray, attacker: Beast) -> None:
    form, target = form_of(attacker), fight.turn.target
    attack, defender = form.attacks[fight.turn.attack], pair_of(fight, target)
    strike = plan_strike(fight, attacker, attack, target, closing=False)
    dazed = defender.conditions & bit(Condition.DAZED)
    attack_roll = roll(fight, tray, attacker.slot, Purpose.ATTACK, strike.attack)
    dodge_roll = roll(fight, tray, target, Purpose.DODGE, strike.dodge)
    if target < BINDER:
        defender.encouraged = False

    extra_successes = attack_roll.successes - dodge_roll.successes
    extend_combo(fight, attacker, target, extra_successes > 0)
    if extra_successes > 0:
        critical = attack_roll.sixes >= CRITICAL_SIXES
        damage = hit_damage(strike, extra_successes, critical)
        emit(tray, Happened.BASE_DAMAGE, target, strike.damage_score, critical, strike.weakened)
        emit(tray, Happened.HIT, target, extra_successes, strike.combo, damage)
        take_damage(fight, tray, target, damage)
        if target < BINDER and defender.status == Status.ACTIVE:
            remember_damage(defender, attacker.slot, damage)
            conditions = effect_on_target(attack)
            if critical and fight.turn.attack < FIRST_SPECIAL:
                conditions = effect_of_qualities(form, attack)
            # The Dodge has just used up any Dazed, but a second Daze is a refresh.
            defender.immune &= ~(dazed & conditions)
            was_poisoned = has(defender, Condition.POISONED)
            inflict(tray, defender, conditions, form.brawn)
            if has(defender, Condition.POISONED) and not was_poisoned:
                defender.poisoned_by = bit(attacker.slot)
    else:
        emit(tray, Happened.MISSED, attacker.slot, target)
    if attack.effect == Effect.OVERCHARGE:
        gain_condition(tray, attacker, Condition.INCAPACITATED)
