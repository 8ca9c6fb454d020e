"""The verbs. A turn is at most one move, then at most one action."""

from enum import auto

from beastmind.jit.decorators import compiled
from beastmind.rules.layout import Positions, numbered, span

MAX_WEAPONS = 5


class Plain(Positions):
    PASS = auto()
    STEP_BACK = auto()  # half of Range, away from the enemy
    RUN_BACK = auto()
    FLEE = auto()  # towards the nearest edge, and over it
    RUN_TO_PLACE = auto()  # towards the centre of the objective's place
    STEP_TO_PLACE = auto()


class Aimed(Positions):
    STRIKE = auto()  # with the most powerful melee weapon that a step brings into reach
    SHOOT = auto()  # likewise, with a bow or a thrown weapon
    TEND = auto()  # Medicine
    RUN_TO = auto()
    STEP_TO = auto()
    STALK = auto()  # to just beyond where the target could step in and strike
    OTHER_WEAPON = span(numbered("weapon", MAX_WEAPONS))  # with a less powerful weapon


PLAIN_VERBS = len(Plain)
AIMED_VERBS = int(Aimed.OTHER_WEAPON) + MAX_WEAPONS


@compiled
def aimed(verb: int, target: int) -> int:
    return PLAIN_VERBS + target * AIMED_VERBS + verb


@compiled
def is_attack(verb: int) -> bool:
    return verb <= Aimed.SHOOT or verb >= Aimed.OTHER_WEAPON


@compiled
def is_to_place(action: int) -> bool:
    return action == Plain.RUN_TO_PLACE or action == Plain.STEP_TO_PLACE
