"""Whom the menu's short keys aim at, and what its first key does."""

from beastmind.jit.bitsets import has_bit
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import first_key
from beastmind.rules.core import ActionBitset, allows
from beastmind.rules.teams import weakest
from ..combat.cast import creatures, prizes
from ..combat.legal import aimed
from ..state import FIGHT, Aimed, Fight, Phase, Plain


@compiled
def main_foe(fight: Fight) -> int:
    """The actor's latest target, or else the weakest of the `prizes`, or of those who press it."""
    actor, foes = fight.cast[fight.actor], creatures(fight)
    if actor.target >= 0 and has_bit(foes, actor.target):
        return int(actor.target)
    return weakest(fight, prizes(fight) or actor.pressed_by or foes)


@implements(first_key.first_key, FIGHT)
def press_one(fight: Fight, choices: ActionBitset) -> int:
    if fight.phase == Phase.REROLL:
        return Plain.SKIP + 0
    if fight.phase == Phase.FIGHT_ON:
        return Plain.FIGHT_ON + 0
    strike = aimed(Aimed.STRIKE + 0, main_foe(fight))
    return strike if allows(choices, strike) else aimed(Aimed.PARLEY + 0, main_foe(fight))
