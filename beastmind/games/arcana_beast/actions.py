"""The verbs of Arcana Beast. A verb with options takes one action number for each option."""

from enum import IntEnum

from beastmind.games.arcana_beast.state import ATTACKS, CONDITIONS, ITEMS, MAX_ZONES, STAGES
from beastmind.jit.decorators import compiled


class Plain(IntEnum):
    SKIP = 0
    DIRECT = 1
    ENCOURAGE_DODGE = 2
    STRATEGIZE = 3
    CALL_BACK_DEVOLVE = 4
    CALL_BACK_RETREAT = 5
    BOND_SURGE = 6
    USE_ITEM = 7  # + the item
    REMOVE_CONDITION = USE_ITEM + ITEMS  # + the condition, by Encourage or by Healing Touch
    EVOLVE = REMOVE_CONDITION + CONDITIONS  # + the Stage
    STEP_AWAY = EVOLVE + STAGES
    FLY = STEP_AWAY + 1  # + the zone: the free move of Flight, Teleport or Burrowing
    REPOSITION = FLY + MAX_ZONES  # + the zone
    TAKE_HIGH_GROUND = REPOSITION + MAX_ZONES
    TAKE_COVER = TAKE_HIGH_GROUND + 1
    DEFEND = TAKE_COVER + 1
    RETREAT = DEFEND + 1
    PASS = RETREAT + 1
    INTERCEPT = PASS + 1


class Aimed(IntEnum):
    ATTACK = 0  # + which of the form's attacks
    ATTACK_BINDER = ATTACKS  # likewise
    JOIN = 2 * ATTACKS  # the free move to Close
    CHARGE = JOIN + 1  # a Reposition to Close
    FLANK = CHARGE + 1
    ASSIST = FLANK + 1
    GUARD = ASSIST + 1
    GUARD_BINDER = GUARD + 1
    HEALING_TOUCH = GUARD_BINDER + 1


PLAIN_VERBS = max(Plain) + 1
AIMED_VERBS = max(Aimed) + 1


@compiled
def aimed(verb: int, target: int) -> int:
    """The action number of an aimed verb."""
    return PLAIN_VERBS + target * AIMED_VERBS + verb
