"""Whom the menu's short keys aim at, and what its first key does."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import first_key
from beastmind.policies.narrowing import NO_CHOICE, first_aimed
from beastmind.rules.core import ActionBitset
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import enemies_of
from ..actions import Aimed, Plain
from ..combat.ground import distance, spot_of
from ..state import FIGHT, Fight


@compiled
def main_target(fight: Fight) -> int:
    """Of those in reach, the side's latest target or else the nearest. NOBODY if none is left."""
    fighter = fight.fighters[fight.actor]
    enemies, latest = enemies_of(fight, fighter), int(fight.teams[fighter.side].target)
    reach = (fight.targets[Aimed.STRIKE] or fight.targets[Aimed.SHOOT]) & enemies
    if latest >= 0 and has_bit(reach, latest):
        return latest
    found, least = NOBODY, 0
    for slot in set_bits(reach or enemies):
        gap = distance(spot_of(fighter), spot_of(fight.fighters[slot]))
        if found == NOBODY or gap < least:
            found, least = slot, gap
    return found


@implements(first_key.first_key, FIGHT)
def press_one(fight: Fight, choices: ActionBitset) -> int:
    target = main_target(fight)
    main = 0 if target == NOBODY else bit(target)
    for verb in (Aimed.STRIKE.value, Aimed.RUN_TO.value, Aimed.SHOOT.value, Aimed.TEND.value):
        action = first_aimed(choices, bit(verb), -1 if verb == Aimed.TEND else main)
        if action != NO_CHOICE:
            return action
    return Plain.PASS + 0
