"""Medicine: waking the unconscious."""

from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core
from beastmind.rules.core import Side, Status
from beastmind.rules.dice import Tray, emit
from ..events import Happened, Purpose
from ..state import FIGHT, Fight, Fighter
from .attacks import medicine_of, passes
from .count import bring_in
from .fighters import clear_conditions
from .ground import Spot, spot_of, within
from .movement import close_in
from .wounds import least_conscious_hp, share_of_hp


@compiled
def can_be_woken(fighter: Fighter) -> bool:
    return (fighter.status == Status.OUT) & (not fighter.woken)


@compiled
def is_patient(medic: Fighter, other: Fighter) -> bool:
    return medic.medicine > 0 and other.side == medic.side and can_be_woken(other)


@compiled
def can_tend(fight: Fight, medic: Fighter, spot: Spot, step: int, other: Fighter) -> bool:
    return is_patient(medic, other) and within(spot, spot_of(other), fight.house.melee_reach + step)


@compiled
def wake(fight: Fight, tray: Tray, fighter: Fighter) -> None:
    least = least_conscious_hp(fight, fighter)
    fighter.hp = max(fighter.hp, least, share_of_hp(fighter, fight.house.wakes_with))
    emit(tray, Happened.WOKE, fighter.slot, fighter.hp, fighter.max_hp)


@compiled
def tend(fight: Fight, tray: Tray, medic: Fighter, patient: Fighter) -> None:
    close_in(tray, medic, patient, fight.house.melee_reach)
    emit(tray, Happened.TENDED, medic.slot, patient.slot)
    if passes(tray, medic, Purpose.MEDICINE, medicine_of(medic)):
        patient.woken = True
        wake(fight, tray, patient)
        bring_in(fight, patient)


@implements(core.recover, FIGHT)
def recover(fight: Fight, tray: Tray) -> None:
    """After the fight, the party's unconscious members wake by themselves. Conditions end."""
    for slot in range(fight.count):
        fighter = fight.fighters[slot]
        if fighter.conditions:
            clear_conditions(fight, fighter)
        if fighter.side == Side.PARTY and fighter.status == Status.OUT:
            wake(fight, tray, fighter)
