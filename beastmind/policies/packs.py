"""Who makes up a pack, and who leads it. Each takes a fight's array of combatants."""

from typing import Any

from beastmind.jit.decorators import per_game
from beastmind.jit.records import bit, first_of, members_of
from beastmind.rules.core import Behavior, Status


@per_game
def pack_of(combatants: Any, count: int, side: int, whole_side: bool) -> int:
    """With those who have left it. With `whole_side`, every ally has the Pack behaviour."""
    pack = 0
    for slot in range(count):
        other = combatants[slot]
        member = whole_side or other.behavior == Behavior.PACK or other.leader
        if member and other.side == side and other.status != Status.WAITING:
            pack |= bit(slot)
    return pack


@per_game
def leader_of(combatants: Any, pack: int) -> int:
    """The one that is marked, or else the first listed."""
    for slot in members_of(pack):
        if combatants[slot].leader:
            return slot
    return first_of(pack)
