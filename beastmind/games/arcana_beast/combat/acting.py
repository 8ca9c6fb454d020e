"""Carrying out a beast's free move or Action."""

from beastmind.jit.bitsets import bit, bit_count
from beastmind.jit.decorators import compiled
from beastmind.rules.dice import Tray, emit
from beastmind.rules.slots import NOBODY
from ..actions import Aimed, Plain
from ..events import Happened
from ..state import ATTACKS, BINDER, Beast, Fight, Phase, Range
from .applying import apply_without_a_roll
from .attacks import declare_attack
from .beasts import form_of
from .conditions import NEGATIVE, remove_conditions
from .effects import numbered_effects
from .movement import get_close, move, take_flank


@compiled
def healing_touch(fight: Fight, tray: Tray, healer: Beast, patient: Beast) -> None:
    """Remove a negative condition. If there are several, the healer is asked which.

    A Quality that heals or cures works by the same Action.
    """
    form = form_of(healer)
    if form.touch:
        effects = numbered_effects(fight, form.touch)
        apply_without_a_roll(fight, tray, healer, effects, patient.slot, 0, 0)
    if not form.healing_touch:
        return
    if bit_count(patient.conditions & NEGATIVE) > 1:
        fight.phase, fight.turn.target = Phase.HEALING_TOUCH, patient.slot
    else:
        remove_conditions(tray, patient, NEGATIVE)


@compiled
def take_plain_action(fight: Fight, tray: Tray, beast: Beast, verb: int) -> None:
    """Carry out a move or Action that has no target. Retreat is handled in `turns`."""
    is_action = verb >= Plain.REPOSITION
    fight.turn.acted |= is_action
    fight.turn.moved |= not is_action
    if verb == Plain.TAKE_HIGH_GROUND:
        beast.high_ground = True
    elif verb == Plain.TAKE_COVER:
        beast.cover = True
    elif verb == Plain.DEFEND:
        beast.defending = True
    elif verb != Plain.PASS:
        zone = verb - (Plain.REPOSITION if is_action else Plain.FLY)
        move(fight, tray, beast, beast.zone if verb == Plain.STEP_AWAY else zone, NOBODY, is_action)


@compiled
def take_aimed_action(fight: Fight, tray: Tray, beast: Beast, verb: int, slot: int) -> bool:
    """Carry out a move or Action that has a target. True if an attack is now to be rolled."""
    other, is_attack = fight.beasts[slot], verb < Aimed.JOIN
    at_binder = Aimed.ATTACK_BINDER <= verb < Aimed.JOIN or verb == Aimed.GUARD_BINDER
    target = slot + BINDER if at_binder else slot
    repositions = verb == Aimed.CHARGE or verb == Aimed.FLANK
    fight.turn.acted |= repositions
    closes = not is_attack or form_of(beast).attacks[verb % ATTACKS].range == Range.MELEE
    # A free move that is lost to difficult ground leaves the Action to be chosen again.
    if (closes and not get_close(fight, tray, beast, target, repositions)) or verb == Aimed.JOIN:
        return False

    fight.turn.acted = True
    emit(tray, Happened.AIMED, beast.slot, verb, target, beast.stage)
    if is_attack:
        return declare_attack(fight, tray, beast, verb % ATTACKS, target)
    if verb == Aimed.FLANK:
        take_flank(fight, beast, other)
    elif verb == Aimed.ASSIST:
        other.assists |= bit(beast.slot)
    elif verb == Aimed.GUARD:
        other.guards |= bit(beast.slot)
        beast.guarding_since = fight.turns
    elif verb == Aimed.GUARD_BINDER:
        other.binder.guards |= bit(beast.slot)
        beast.guarding_since = fight.turns
    elif verb == Aimed.HEALING_TOUCH:
        healing_touch(fight, tray, beast, other)
    return False
