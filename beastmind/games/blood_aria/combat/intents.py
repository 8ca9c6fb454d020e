"""A wanderer's intent for the beat: holding it, rolling for it, and resolving the roll."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray, emit
from ..events import INVOKED, Happened
from ..state import Aimed, Character, Fight, Phase, Plain, Result
from .blood import lose_face, owe, spend_blood
from .cast import blood_for, leave, release
from .conditions import land_effects
from .harm import make_progress, take_hit
from .night_roll import (
    make_roll,
    opponent,
    outnumbered,
    progress_of,
    result_of,
    roll_for,
    use_up_next_roll,
)


@compiled
def hold(fight: Fight, tray: Tray, wanderer: Character, intent: Aimed, target: int) -> None:
    release(fight, wanderer)
    wanderer.last_beat = fight.round_number
    fight.joined = True
    emit(tray, Happened.HELD, wanderer.slot, intent, target, outnumbered(wanderer))
    if intent == Aimed.AID:
        fight.cast[target].aided = True
        return
    if intent == Aimed.INVOKE:
        spend_blood(fight, tray, wanderer, INVOKED)
    fight.held.intent, fight.held.target = intent, target
    roll_held(fight, tray, wanderer)
    if blood_for(fight, wanderer) > 0 and could_be_better(fight):
        fight.phase = Phase.REROLL
    else:
        resolve(fight, tray, wanderer)


@compiled
def roll_held(fight: Fight, tray: Tray, wanderer: Character) -> None:
    held = fight.held
    roll = roll_for(fight, wanderer, held.intent, held.target)
    held.margin = make_roll(tray, wanderer, held.intent, roll)
    result = result_of(fight.house, held.margin)
    emit(tray, Happened.RESULT, wanderer.slot, held.intent, held.target, result)


@compiled
def could_be_better(fight: Fight) -> bool:
    """Whether a reroll could improve the result."""
    held = fight.held
    result = result_of(fight.house, held.margin)
    more_to_do = held.intent <= Aimed.PARLEY and fight.cast[held.target].composure > 1
    return result < Result.SUCCESS or (result == Result.SUCCESS and more_to_do)


@compiled
def reroll(fight: Fight, tray: Tray, wanderer: Character) -> None:
    """Spend blood to roll again. The second result stands."""
    spend_blood(fight, tray, wanderer, Plain.REROLL)
    roll_held(fight, tray, wanderer)
    resolve(fight, tray, wanderer)


@compiled
def resolve(fight: Fight, tray: Tray, wanderer: Character) -> None:
    """Apply the Night Roll's result: first any hit on the wanderer, then the intent's effect."""
    intent, target = fight.held.intent, fight.cast[fight.held.target]
    result = result_of(fight.house, fight.held.margin)
    fight.phase = Phase.INTENT
    use_up_next_roll(wanderer)
    if intent == Aimed.GUARD:
        target.guardian, target.braced = wanderer.slot, result >= Result.SUCCESS
        emit(tray, Happened.ON_GUARD, wanderer.slot, target.slot, target.braced)
        if target.braced:
            apply_effects(fight, tray, wanderer)
        return
    wanderer.target = target.slot
    target.engaged = True
    target.met |= bit(wanderer.slot)
    if result < Result.SUCCESS:
        take_hit(fight, tray, wanderer, target, clean=result == Result.CLEAN_HIT)
    if result == Result.CLEAN_HIT:
        return
    if intent <= Aimed.PARLEY:
        make_progress(fight, tray, wanderer, target, progress_of(fight.house, result))
        if intent == Aimed.PARLEY:
            owe(fight, wanderer)
            emit(tray, Happened.DEBT, wanderer.slot, target.slot)
    else:
        target.off_balance_next |= intent == Aimed.MANEUVER
        target.is_read |= intent == Aimed.READ
        emit(tray, Happened.PROGRESS, target.slot, 0, target.composure, intent)
    apply_effects(fight, tray, wanderer)


@compiled
def apply_effects(fight: Fight, tray: Tray, wanderer: Character) -> None:
    """The effects on the sheet, for a roll that works. A Guard's helpful ones go to the ally."""
    intent, target = fight.held.intent, fight.held.target
    if wanderer.inflicts[intent] | wanderer.has_prose:
        friend = fight.cast[target] if intent == Aimed.GUARD else wanderer
        enemy = fight.cast[opponent(fight, intent, target)]
        land_effects(fight, tray, wanderer, intent, enemy, friend)


@compiled
def withdraw(fight: Fight, tray: Tray, wanderer: Character) -> None:
    lose_face(fight, wanderer)
    emit(tray, Happened.WITHDREW, wanderer.slot)
    leave(fight, wanderer, Status.FLED)
    fight.joined = True


@compiled
def lose_well(fight: Fight, tray: Tray, wanderer: Character) -> None:
    """Yield, which the rulebook calls losing well: take a debt and no wound."""
    owe(fight, wanderer)
    emit(tray, Happened.YIELDED, wanderer.slot)
    leave(fight, wanderer, Status.OUT)
    fight.joined = True
