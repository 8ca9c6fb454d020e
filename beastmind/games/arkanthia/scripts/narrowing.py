"""Small questions about a set of choices, and ways to narrow one."""

from beastmind.games.arkanthia.actions import Aimed, Plain
from beastmind.games.arkanthia.combat.wounds import damage_to_fell
from beastmind.games.arkanthia.state import Fight
from beastmind.jit.decorators import compiled
from beastmind.jit.records import NOBODY, bit, members_of
from beastmind.rules.core import ActionBitset, clear

BACKING_AWAY = bit(Plain.STEP_BACK) | bit(Plain.RUN_BACK)


@compiled
def in_reach(choices: ActionBitset) -> int:
    """The enemies that some attack can be made on."""
    return choices.targets[Aimed.STRIKE] | choices.targets[Aimed.SHOOT]


@compiled
def attack_only(choices: ActionBitset, targets: int) -> None:
    choices.targets[Aimed.STRIKE] &= targets
    choices.targets[Aimed.SHOOT] &= targets


@compiled
def approach_only(choices: ActionBitset, targets: int) -> None:
    choices.targets[Aimed.RUN_TO] &= targets
    choices.targets[Aimed.STEP_TO] &= targets


@compiled
def keep_only(choices: ActionBitset, verbs: int) -> None:
    clear(choices)
    choices.plain = verbs


@compiled
def weakest(fight: Fight, among: int) -> int:
    """Whoever the least damage would fell, or NOBODY."""
    found, least = NOBODY, 0
    for slot in members_of(among):
        hp = damage_to_fell(fight, fight.fighters[slot])
        if found == NOBODY or hp < least:
            found, least = slot, hp
    return found
