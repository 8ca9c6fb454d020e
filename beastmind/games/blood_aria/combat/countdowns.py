"""How long a scene lasts: the limit on beats, an objective's beats, and each boss's countdown."""

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.slots import NOBODY
from ..state import Character, Fight
from .cast import creatures


@compiled
def set_deadline(fight: Fight) -> None:
    """The first to run out ends the scene. One that is longer than the limit raises the limit."""
    soonest = latest = fight.objective.rounds
    for slot in set_bits(creatures(fight)):
        deadline = fight.cast[slot].deadline
        if deadline and (deadline < soonest or not soonest):
            soonest = deadline
        latest = max(latest, deadline)
    fight.deadline, fight.house.beat_limit = soonest, max(fight.house.beat_limit, latest)


@compiled
def start_countdown(fight: Fight, boss: Character) -> None:
    """It runs from the first beat in which the boss has a turn."""
    if boss.countdown:
        boss.deadline = boss.last_beat + boss.countdown
        set_deadline(fight)


@compiled
def out_of_time(fight: Fight) -> int:
    """The boss whose countdown ends with this beat, or NOBODY."""
    for slot in set_bits(creatures(fight)):
        if 0 < fight.cast[slot].deadline <= fight.round_number:
            return slot
    return NOBODY
