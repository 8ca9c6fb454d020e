"""The verbs of Arcana Beast. A verb with options takes one action number for each option.

For example, `Plain.USE_ITEM + Item.SMOKE` uses smoke, and `Plain.FLY + 2` flies to zone 2.
"""

from enum import auto

from beastmind.jit.decorators import compiled
from beastmind.rules.layout import Positions, names_in, numbered, span
from .state import (
    HARMFUL_CONDITIONS,
    HOME_MADE_ITEMS,
    MAX_SPECIALS,
    MAX_ZONES,
    STAGES,
    Condition,
    Item,
)

ZONE_NAMES = numbered("zone", MAX_ZONES)
SPECIAL_NAMES = [*numbered("special", MAX_SPECIALS), "zero_power"]
ATTACK_NAMES = ["melee", "ranged", *SPECIAL_NAMES]
ITEM_NAMES = numbered("home_made", HOME_MADE_ITEMS)
HARMFUL_NAMES = numbered("home_made", HARMFUL_CONDITIONS)


class Plain(Positions):
    SKIP = auto()
    DIRECT = auto()
    ENCOURAGE_DODGE = auto()
    STRATEGIZE = auto()
    CALL_BACK_DEVOLVE = auto()
    CALL_BACK_RETREAT = auto()
    BOND_SURGE = auto()
    USE_ITEM = span(Item)
    REMOVE_CONDITION = span([*names_in(Condition), *HARMFUL_NAMES])  # Encourage or Healing Touch
    EVOLVE = span(numbered("stage", STAGES))
    STEP_AWAY = auto()  # the free move from Close to Near
    FLY = span(ZONE_NAMES)  # the free move of Flight, Teleport or Burrowing
    REPOSITION = span(ZONE_NAMES)
    TAKE_HIGH_GROUND = auto()
    TAKE_COVER = auto()
    DEFEND = auto()
    RETREAT = auto()
    PASS = auto()
    INTERCEPT = auto()


class Aimed(Positions):
    ATTACK = span(ATTACK_NAMES)
    ATTACK_BINDER = span(ATTACK_NAMES)
    JOIN = auto()  # the free move to Close
    CHARGE = auto()  # a Reposition to Close
    FLANK = auto()
    ASSIST = auto()
    GUARD = auto()
    GUARD_BINDER = auto()
    HEALING_TOUCH = auto()
    USE_ITEM = span(ITEM_NAMES)  # a Command


PLAIN_VERBS = max(Plain) + 1
AIMED_VERBS = len(names_in(Aimed))


@compiled
def aimed(verb: int, target: int) -> int:
    """The action number of an aimed verb."""
    return PLAIN_VERBS + target * AIMED_VERBS + verb
