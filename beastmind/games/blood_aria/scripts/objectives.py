"""What the scripts ask about a scene's objective."""

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.rules.core import Goal
from ..combat.beats import will_lunge
from ..combat.cast import creatures, prizes
from ..combat.harm import clean_hit
from ..state import Character, Fight


@inlined
def must_outlast(fight: Fight) -> bool:
    """Whether the party wins by still standing when the scene ends."""
    return fight.objective.goal == Goal.SURVIVE and fight.deadline == fight.objective.rounds


@inlined
def race_targets(fight: Fight) -> int:
    """The creatures that `defeat` names, or the bosses while a countdown runs."""
    if not fight.has_an_aim:
        return 0
    is_a_race = fight.objective.goal == Goal.DEFEAT or (fight.deadline and not must_outlast(fight))
    return prizes(fight) if is_a_race else 0


@compiled
def lunging_at(fight: Fight, wanderers: int) -> int:
    """The creatures that will lunge at any of them, as things stand."""
    found = 0
    for slot in set_bits(creatures(fight)):
        creature = fight.cast[slot]
        found |= (will_lunge(fight, creature) and has_bit(wanderers, creature.target)) << slot
    return found


@compiled
def is_doomed(fight: Fight, wanderer: Character) -> bool:
    """Whether more lunges are wasted on one who is reeling, or will be from those to come."""
    left = wanderer.composure + 0
    for slot in set_bits(wanderer.pressed_by):
        if left <= 0:
            return True
        left -= clean_hit(fight, fight.cast[slot])
    return wanderer.reeling
