"""Guests: the NPCs on the party's side."""

from beastmind.jit.decorators import compiled
from beastmind.rules.core import Combatant, Side


@compiled
def run_by(combatant: Combatant) -> int:
    """The side whose person chooses and rolls for it. Give this to `dice.throw` as its `side`."""
    return Side.FOES.value if combatant.guest else int(combatant.side)
