"""Whom the menu's short keys aim at, and what its first key does."""

from beastmind.jit.bitsets import bit, has_bit
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import first_key
from beastmind.rules.core import ActionBitset, allows
from beastmind.rules.slots import first_of
from beastmind.rules.teams import enemies_of
from ..actions import Aimed, Plain, aimed
from ..combat.conditions import has, immobile
from ..combat.legal import has_action
from ..combat.positioning import close_enemies, near_enemies
from ..state import FIGHT, Beast, Condition, Fight, Phase


@compiled
def main_target(fight: Fight) -> int:
    """The side's latest target, or else the first listed. Any enemy in its zone comes first."""
    beast = fight.beasts[fight.actor]
    among = near_enemies(fight, beast) or enemies_of(fight, beast)
    latest = int(fight.teams[beast.side].chain.target)
    return latest if latest >= 0 and has_bit(among, latest) else first_of(among)


@compiled
def way_back_to_action(fight: Fight, beast: Beast) -> int:
    """The Command that lifts whatever has taken its Action."""
    stopping = beast.conditions & (bit(Condition.INCAPACITATED) | fight.no_action)
    return Plain.REMOVE_CONDITION + (
        first_of(stopping) if stopping else Condition.INCAPACITATED + 0
    )


@implements(first_key.first_key, FIGHT)
def press_one(fight: Fight, choices: ActionBitset) -> int:
    beast, target = fight.beasts[fight.actor], main_target(fight)
    zone = fight.beasts[target].zone
    if fight.phase == Phase.INTERCEPT:
        return Plain.INTERCEPT + 0
    if fight.phase == Phase.MOVE or fight.phase == Phase.EVOLVE:
        return Plain.SKIP + 0
    if not has_action(fight, beast):
        cure = way_back_to_action(fight, beast)
        return cure if allows(choices, cure) else Plain.ENCOURAGE_DODGE + 0
    if fight.phase == Phase.COMMAND:
        trudges = has(beast, Condition.SLOWED) and not immobile(fight, beast)
        rolls = has_bit(close_enemies(fight, beast), target) or (zone == beast.zone and not trudges)
        return Plain.DIRECT + 0 if rolls else Plain.ENCOURAGE_DODGE + 0
    melee, ranged = aimed(Aimed.ATTACK + 0, target), aimed(Aimed.ATTACK + 1, target)
    charge = aimed(Aimed.CHARGE + 0, target)
    for action in (melee, charge, ranged, Plain.FLY + zone, Plain.REPOSITION + zone):
        if allows(choices, action):
            return action
    return Plain.DEFEND + 0
