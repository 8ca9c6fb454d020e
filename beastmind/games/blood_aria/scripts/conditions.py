"""What the scripts take a file's own conditions to be worth, in progress."""

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Side
from ..combat.cast import beats_after_this, has_had_turn
from ..combat.conditions import can_gain
from ..state import Character, Fight, Roll

A_TURN = 1.0
A_POINT_OF_COMPOSURE = 0.35
AN_EDGE = 0.15  # on a Strike
A_LUNGE_EDGE = 0.05


@compiled
def burden(fight: Fight, who: Character, conditions: int) -> float:
    """What gaining the conditions would cost their bearer. It is negative if they help."""
    total, turns_to_come = 0.0, beats_after_this(fight) + (not has_had_turn(fight, who))
    for index in set_bits(can_gain(fight, who, conditions)):
        condition = fight.conditions[index]
        already = max(0, who.turns_left[index] - has_had_turn(fight, who))
        turns = max(0, min(condition.turns, turns_to_come) - already)
        harm = min(turns * condition.damage, who.composure) - turns * condition.heal
        dodge = condition.edge[Roll.DODGE]
        if who.side == Side.PARTY:
            total += harm * A_POINT_OF_COMPOSURE
            edge = AN_EDGE * condition.edge[Roll.STRIKE] + A_LUNGE_EDGE * dodge
        else:
            total += harm
            edge = A_LUNGE_EDGE * condition.edge[Roll.LUNGE] + 2 * AN_EDGE * dodge
        total += turns * (A_TURN * has_bit(fight.no_action, index) - edge)
    return total


@compiled
def worth_of_effects(fight: Fight, user: Character, roll: int, enemy: Character) -> float:
    """To the user, if the roll lands."""
    harm = burden(fight, enemy, user.inflicts[roll] & ~fight.helpful)
    return harm - burden(fight, user, user.inflicts[roll] & fight.helpful)
