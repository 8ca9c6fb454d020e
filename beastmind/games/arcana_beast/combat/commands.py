"""The six Beast Binder Commands."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled
from beastmind.rules.dice import Tray
from ..actions import Plain
from ..events import Purpose
from ..state import BINDER, Beast, Fight, Item, RollKind
from .conditions import NEGATIVE, remove_conditions
from .evolution import change_stage, heal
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
def use_item(fight: Fight, tray: Tray, beast: Beast, item: int) -> None:
    beast.binder.items[item] -= 1
    if item == Item.HEAL:
        heal(tray, beast, fight.house.item_healing)
    elif item == Item.CURE:
        remove_conditions(tray, beast, NEGATIVE)
    elif item == Item.SMOKE:
        beast.in_smoke = True
    else:
        beast.uses_spent = max(0, beast.uses_spent - 1)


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
