"""Small questions about a set of choices, and ways to narrow one."""

from beastmind.rules.arkanthia.actions import AIMED_VERBS, Aimed
from beastmind.rules.arkanthia.state import Fight
from beastmind.rules.arkanthia.wounds import damage_to_fell
from beastmind.rules.compiling import compiled
from beastmind.rules.core import Choices
from beastmind.rules.records import NOBODY, holds


@compiled
def in_reach(choices: Choices) -> int:
    """The enemies that some attack can be made on."""
    return choices.targets[Aimed.STRIKE] | choices.targets[Aimed.SHOOT]


@compiled
def attack_only(choices: Choices, targets: int) -> None:
    choices.targets[Aimed.STRIKE] &= targets
    choices.targets[Aimed.SHOOT] &= targets


@compiled
def approach_only(choices: Choices, targets: int) -> None:
    choices.targets[Aimed.RUN_TO] &= targets
    choices.targets[Aimed.STEP_TO] &= targets


@compiled
def keep_only(choices: Choices, verbs: int) -> None:
    choices.plain = verbs
    for verb in range(AIMED_VERBS):
        choices.targets[verb] = 0


@compiled
def weakest(fight: Fight, among: int) -> int:
    """Whoever the least damage would fell, or NOBODY."""
    found, least = NOBODY, 0
    for slot in range(fight.count):
        if holds(among, slot):
            hp = damage_to_fell(fight, fight.fighters[slot])
            if found == NOBODY or hp < least:
                found, least = slot, hp
    return found
