"""The verbs. A turn is at most one move, then at most one action."""

from enum import IntEnum

from beastmind.jit.decorators import compiled

MAX_WEAPONS = 5


class Plain(IntEnum):
    PASS = 0
    STEP_BACK = 1  # half of Range, away from the enemy
    RUN_BACK = 2
    FLEE = 3  # towards the nearest edge, and over it


class Aimed(IntEnum):
    STRIKE = 0  # with the most powerful melee weapon that a step brings into reach
    SHOOT = 1  # likewise, with a bow or a thrown weapon
    TEND = 2  # Medicine
    RUN_TO = 3
    STEP_TO = 4
    STALK = 5  # to just beyond where the target could step in and strike
    OTHER_WEAPON = 6  # one for each


PLAIN_VERBS = len(Plain)
AIMED_VERBS = int(Aimed.OTHER_WEAPON) + MAX_WEAPONS


@compiled
def aimed(verb: int, target: int) -> int:
    return PLAIN_VERBS + target * AIMED_VERBS + verb


@compiled
def is_attack(verb: int) -> bool:
    return verb <= Aimed.SHOOT or verb >= Aimed.OTHER_WEAPON
