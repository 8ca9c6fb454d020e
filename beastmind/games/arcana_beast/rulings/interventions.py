"""One kernel for the rulings that trigger compiled rules, and so may roll dice."""

from enum import IntEnum

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import kernel
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray
from ..combat.beasts import pair_of
from ..combat.critical_moves import make_critical_move
from ..combat.initiative import join_fight
from ..combat.knockout import take_damage
from ..state import Fight


class Intervention(IntEnum):
    DAMAGE = 0
    BRING_IN = 1  # for the first time, or back
    CRITICAL_MOVE = 2


@kernel
def intervene(fight: Fight, tray: Tray, kind: int, who: int, amount: int) -> None:
    beast = pair_of(fight, who)
    if kind == Intervention.DAMAGE:
        take_damage(fight, tray, who, amount)
    elif kind == Intervention.CRITICAL_MOVE:
        make_critical_move(fight, tray)
    elif beast.initiative == 0:
        join_fight(fight, tray, beast)
    else:
        team = fight.teams[beast.side]
        beast.status = Status.ACTIVE
        team.active |= bit(who)
        team.knocked_out &= ~bit(who)
