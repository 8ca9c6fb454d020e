"""Leaving the fight by Knockout or Retreat."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray, emit
from beastmind.rules.teams import set_status
from ..events import Happened, Purpose
from ..state import BINDER, Beast, Fight, RollKind
from .beasts import form_of, is_pc, pair_of
from .evolution import change_stage
from .movement import leave_position
from .pools import Mode, Pool, agility_pool, beast_pool, boost, passes, raise_gauge

RETREAT_DIFFICULTY = 2


@compiled
def end_all_conditions(beast: Beast) -> None:
    beast.conditions = beast.expiring = beast.assists = beast.shield = 0
    beast.defending = beast.surging = beast.encouraged = beast.in_smoke = False


@compiled
def leave_fight(fight: Fight, beast: Beast, status: Status) -> None:
    set_status(fight, beast, status)
    for slot in range(fight.count):
        fight.beasts[slot].assists &= ~bit(beast.slot)
    leave_position(fight, beast)
    end_all_conditions(beast)


@compiled
def retreat_pool(fight: Fight, beast: Beast, called_back: bool) -> Pool:
    return boost(agility_pool(fight, beast, fight.turn.direct), Mode.CALL_BACK, called_back)


@compiled
def retreat(fight: Fight, tray: Tray, beast: Beast, called_back: bool) -> None:
    pool = retreat_pool(fight, beast, called_back)
    fight.turn.acted = True
    if passes(fight, tray, beast.slot, Purpose.RETREAT, pool, RETREAT_DIFFICULTY):
        leave_fight(fight, beast, Status.FLED)
        emit(tray, Happened.FLED, beast.slot)


@compiled
def devolve_from_zero_hp(fight: Fight, tray: Tray, beast: Beast) -> None:
    form = form_of(beast)
    pool = beast_pool(fight, beast, RollKind.TESTS, form.endurance + form.ranks.endurance, True)
    passed = passes(fight, tray, beast.slot, Purpose.ENDURANCE, pool, 3 if beast.stage >= 2 else 2)
    stage = 1 if passed else 0
    if stage != beast.stage:
        change_stage(tray, beast, stage)


@compiled
def hurt_binder(fight: Fight, tray: Tray, beast: Beast, amount: int) -> None:
    """At 0 Stamina a binder is out, and the beast fights on without Commands."""
    binder, who = beast.binder, beast.slot + BINDER
    binder.stamina = max(0, binder.stamina - amount)
    emit(tray, Happened.HP, who, binder.stamina, binder.form.max_hp)
    if binder.stamina == 0:
        binder.status = Status.OUT
        emit(tray, Happened.KNOCKED_OUT, who)
        if is_pc(beast):
            binder.harm += 1
            emit(tray, Happened.HARM, who, binder.harm)
            raise_gauge(fight, tray, 1)


@compiled
def knock_out(fight: Fight, tray: Tray, beast: Beast) -> None:
    beast.status = Status.OUT
    emit(tray, Happened.KNOCKED_OUT, beast.slot)
    if is_pc(beast):
        beast.harm += 1
        emit(tray, Happened.HARM, beast.slot, beast.harm)
        raise_gauge(fight, tray, 1)
        if beast.stage > 0:
            devolve_from_zero_hp(fight, tray, beast)
    fight.teams[beast.side].knocked_out |= bit(beast.slot)
    leave_fight(fight, beast, Status.OUT)


@compiled
def take_damage(fight: Fight, tray: Tray, who: int, amount: int) -> int:
    """Returns the damage that got past any shield."""
    beast = pair_of(fight, who)
    if who >= BINDER:
        hurt_binder(fight, tray, beast, amount)
        return amount
    if beast.shield and amount:
        absorbed = min(amount, beast.shield)
        beast.shield -= absorbed
        amount -= absorbed
        emit(tray, Happened.ABSORBED, who, absorbed, beast.shield)
    beast.hp = max(0, beast.hp - amount)
    emit(tray, Happened.HP, who, beast.hp, form_of(beast).max_hp)
    if beast.hp == 0:
        knock_out(fight, tray, beast)
    return amount
