"""After a scene: what it has cost, and what comes back."""

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import implements
from beastmind.rules import core
from beastmind.rules.core import Side
from beastmind.rules.dice import Tray, emit
from ..events import Happened
from ..state import FIGHT, Fight
from .cast import release
from .conditions import lose


@implements(core.harm_cost, FIGHT)
def harm_cost(fight: Fight, side: int) -> float:
    house, costs = fight.house, fight.costs
    hundredths = costs.wounds * house.wound_toll + costs.debts * house.debt_toll
    hundredths += costs.reputation * house.reputation_toll + costs.blood * house.blood_toll
    return hundredths / 100 if side == Side.PARTY else 0.0


@implements(core.recover, FIGHT)
def recover(fight: Fight, tray: Tray) -> None:
    """Composure comes back between scenes. Wounds, debts, reputation and blood do not."""
    for slot in range(fight.count):
        who = fight.cast[slot]
        if who.side == Side.PARTY:
            if who.composure < who.max_composure:
                emit(tray, Happened.RECOVERED, slot, who.max_composure)
            who.composure = who.max_composure
            who.reeling = who.ignores_wounds = who.aided = False
            for condition in set_bits(who.conditions):
                lose(fight, who, condition)
            release(fight, who)
