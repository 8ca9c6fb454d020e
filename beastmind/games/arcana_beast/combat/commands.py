"""The six Beast Binder Commands."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled
from beastmind.rules.dice import Tray, emit
from ..actions import Plain
from ..events import Happened, Purpose
from ..state import BINDER, FIRST_ITEM_EFFECT, Beast, Fight, RollKind
from .applying import apply_without_a_roll
from .conditions import remove_conditions
from .effects import numbered_effects
from .evolution import change_stage
from .knockout import hurt_binder
from .pools import Pool, binder_pool, passes

ENCOURAGE_DIFFICULTY = 1
STRATEGIZE_DIFFICULTY = 2


@compiled
def spirit_pool(fight: Fight, beast: Beast) -> Pool:
    binder = beast.binder.form
    return binder_pool(fight, beast, RollKind.TESTS, binder.spirit + binder.ranks.spirit)


@compiled
def technique_pool(fight: Fight, beast: Beast) -> Pool:
    binder = beast.binder.form
    return binder_pool(fight, beast, RollKind.TESTS, binder.technique + binder.ranks.technique)


@compiled
def encourage(fight: Fight, tray: Tray, beast: Beast, verb: int) -> None:
    pool = spirit_pool(fight, beast)
    if passes(fight, tray, beast.slot + BINDER, Purpose.ENCOURAGE, pool, ENCOURAGE_DIFFICULTY):
        if verb == Plain.ENCOURAGE_DODGE:
            beast.encouraged = True
        else:
            remove_conditions(tray, beast, bit(verb - Plain.REMOVE_CONDITION))


@compiled
def strategize(fight: Fight, tray: Tray, beast: Beast) -> None:
    pool, binder = technique_pool(fight, beast), beast.slot + BINDER
    passed = passes(fight, tray, binder, Purpose.STRATEGIZE, pool, STRATEGIZE_DIFFICULTY)
    fight.turn.insight = passed


@compiled
def _use(fight: Fight, tray: Tray, beast: Beast, effect: int, target: int) -> None:
    effects, brawn = numbered_effects(fight, effect), beast.binder.form.brawn
    if effects.prose:
        emit(tray, Happened.PROSE, beast.slot, effect)
    apply_without_a_roll(fight, tray, beast, effects, target, fight.house.item_healing, brawn)


@compiled
def use_item(fight: Fight, tray: Tray, beast: Beast, item: int) -> None:
    beast.binder.items[item] -= 1
    _use(fight, tray, beast, FIRST_ITEM_EFFECT + item, beast.slot)


@compiled
def use_home_made_item(fight: Fight, tray: Tray, beast: Beast, which: int, target: int) -> None:
    item = beast.binder.home_made_items[which]
    item.count -= 1
    emit(tray, Happened.USED_ITEM, beast.slot, which, target)
    _use(fight, tray, beast, item.effect, target)


@compiled
def bond_surge(fight: Fight, tray: Tray, beast: Beast) -> None:
    beast.surging = True
    hurt_binder(fight, tray, beast, 1)


@compiled
def give_command(fight: Fight, tray: Tray, beast: Beast, verb: int) -> None:
    """Carry out a Command. A Call Back to retreat is handled as a Retreat, in `turns`."""
    if verb == Plain.DIRECT:
        fight.turn.direct = True
    elif verb == Plain.STRATEGIZE:
        strategize(fight, tray, beast)
    elif verb == Plain.CALL_BACK_DEVOLVE:
        change_stage(tray, beast, beast.stage - 1)
    elif verb == Plain.BOND_SURGE:
        bond_surge(fight, tray, beast)
    elif verb == Plain.ENCOURAGE_DODGE or verb >= Plain.REMOVE_CONDITION:
        encourage(fight, tray, beast, verb)
    else:
        use_item(fight, tray, beast, verb - Plain.USE_ITEM)
