"""Small questions about a set of choices, and ways to narrow one."""

from beastmind.games.arcana_beast.actions import Aimed, Plain, aimed
from beastmind.games.arcana_beast.combat.beasts import enemies_of, form_of
from beastmind.games.arcana_beast.state import ATTACKS, MAX_ZONES, Beast, Fight
from beastmind.jit.decorators import compiled
from beastmind.jit.records import NOBODY, bit, holds, members_of
from beastmind.rules.core import ActionBitset

ANY_ZONE = bit(MAX_ZONES) - 1
TRAVEL = ANY_ZONE << Plain.FLY | ANY_ZONE << Plain.REPOSITION
RETREATS = bit(Plain.RETREAT) | bit(Plain.CALL_BACK_RETREAT)


@compiled
def in_reach(fight: Fight, beast: Beast, choices: ActionBitset) -> int:
    """The enemies that some attack can be made on."""
    targets = 0
    for which in range(ATTACKS):
        targets |= choices.targets[Aimed.ATTACK + which]
    return targets & enemies_of(fight, beast)


@compiled
def narrow(choices: ActionBitset, first_verb: int, last_verb: int, targets: int) -> None:
    for verb in range(first_verb, last_verb + 1):
        choices.targets[verb] &= targets


@compiled
def attack_only(choices: ActionBitset, targets: int) -> None:
    narrow(choices, Aimed.ATTACK, Aimed.JOIN - 1, targets)


@compiled
def keep_only(choices: ActionBitset, verbs: int) -> None:
    choices.plain &= verbs
    narrow(choices, Aimed.ATTACK, Aimed.HEALING_TOUCH, 0)


@compiled
def weakest(fight: Fight, among: int) -> int:
    """Whoever has the least HP, or NOBODY."""
    found = NOBODY
    for slot in members_of(among):
        if found == NOBODY or fight.beasts[slot].hp < fight.beasts[found].hp:
            found = slot
    return found


@compiled
def approach(fight: Fight, beast: Beast, choices: ActionBitset, target: int, to_close: bool) -> int:
    """The way to a target in another zone, or Defend where there is none."""
    zone = fight.beasts[target].zone
    if form_of(beast).mobile and holds(choices.plain, Plain.FLY + zone):
        return Plain.FLY + zone
    if to_close and holds(choices.targets[Aimed.CHARGE], target):
        return aimed(Aimed.CHARGE, target)
    if holds(choices.plain, Plain.REPOSITION + zone):
        return Plain.REPOSITION + zone
    return Plain.DEFEND
