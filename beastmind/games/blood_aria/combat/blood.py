"""Blood dice: their four uses, and what more of them cost."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled
from beastmind.rules.dice import Tray, emit
from ..events import Happened
from ..state import BloodSource, Character, Fight, Plain


@compiled
def spend_blood(fight: Fight, tray: Tray, wanderer: Character, use: int) -> None:
    """Spend one blood die. `use` says what for, in the event log."""
    fight.blood = max(0, fight.blood - 1)
    fight.costs.blood += 1
    emit(tray, Happened.SPENT, wanderer.slot, use, fight.blood)


@compiled
def ignore_wounds(fight: Fight, tray: Tray, wanderer: Character) -> None:
    spend_blood(fight, tray, wanderer, Plain.IGNORE_WOUND)
    wanderer.ignores_wounds = True


@compiled
def fight_on(fight: Fight, tray: Tray, wanderer: Character) -> None:
    spend_blood(fight, tray, wanderer, Plain.FIGHT_ON)
    wanderer.paid_beat = fight.round_number


@compiled
def owe(fight: Fight, wanderer: Character) -> None:
    """Take on a debt."""
    wanderer.debts += 1
    fight.costs.debts += not wanderer.guest


@compiled
def lose_face(fight: Fight, wanderer: Character) -> None:
    """Lose a point of reputation."""
    wanderer.reputation -= 1
    fight.costs.reputation += not wanderer.guest


@compiled
def refill(fight: Fight, tray: Tray, wanderer: Character, source: BloodSource) -> None:
    """Refill the blood pool between scenes, at the source's price. Each works once an adventure."""
    fight.sources_used |= bit(source)
    fight.blood = max(fight.blood, fight.house.most_blood)
    if source == BloodSource.FEEDING:
        lose_face(fight, wanderer)
    elif source == BloodSource.OATH:
        owe(fight, wanderer)
    else:
        wanderer.max_composure = max(1, wanderer.max_composure - fight.house.cutting_cost)
        wanderer.composure = min(wanderer.composure, wanderer.max_composure)
    emit(tray, Happened.REFILLED, wanderer.slot, source, fight.blood)
