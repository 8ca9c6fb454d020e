"""Who is in the scene, and how many turns they have left."""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Goal, Side, Status
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import set_status
from ..state import Character, Fight, Role


@compiled
def enlist(fight: Fight, slot: int) -> None:
    """Add the combatant whose sheet has been written to this slot."""
    who = fight.cast[slot]
    who.slot = who.place = slot
    who.guardian = who.protects = who.target = NOBODY
    set_status(fight, who, Status.ACTIVE)
    fight.count = max(fight.count, slot + 1)


@compiled
def release(fight: Fight, who: Character) -> None:
    """End any press or Guard that this combatant is making."""
    for slot in set_bits(wanderers(fight)):
        other = fight.cast[slot]
        other.pressed_by &= ~bit(who.slot)
        if other.guardian == who.slot:
            other.guardian = NOBODY


@compiled
def leave(fight: Fight, who: Character, status: Status) -> None:
    set_status(fight, who, status)
    who.pressed_by, who.guardian = 0, NOBODY
    release(fight, who)


@compiled
def wanderers(fight: Fight) -> int:
    return fight.teams[Side.PARTY].active


@compiled
def creatures(fight: Fight) -> int:
    return fight.teams[Side.FOES].active


@compiled
def in_scene(fight: Fight) -> int:
    return wanderers(fight) | creatures(fight)


@compiled
def has_had_turn(fight: Fight, who: Character) -> bool:
    return who.last_beat >= fight.round_number


@compiled
def final_beat(fight: Fight) -> int:
    return fight.deadline or fight.house.beat_limit


@compiled
def beats_after_this(fight: Fight) -> int:
    return max(0, final_beat(fight) - fight.round_number)


@compiled
def blood_for(fight: Fight, wanderer: Character) -> int:
    """The blood that the wanderer can spend. It is the players', so a guest has none."""
    return 0 if wanderer.guest else fight.blood


@compiled
def prizes(fight: Fight) -> int:
    """The creatures whose fall wins the scene: those named by `defeat`, or else any boss."""
    if fight.objective.goal == Goal.DEFEAT:
        return fight.objective.defeat & creatures(fight)
    found = 0
    for slot in set_bits(creatures(fight)):
        found |= (fight.cast[slot].role == Role.BOSS) << slot
    return found


@compiled
def turns_left(fight: Fight) -> int:
    """The intents that the party can still hold, if no one falls."""
    turns = 0
    for slot in set_bits(wanderers(fight)):
        turns += beats_after_this(fight) + (not has_had_turn(fight, fight.cast[slot]))
    return turns


@compiled
def progress_to_win(fight: Fight) -> int:
    """The least progress that wins: a boss's objective, or beating all that must be beaten."""
    total, least = 0, 1 << 20
    if fight.objective.defeat & creatures(fight):
        for slot in set_bits(prizes(fight)):
            total += fight.cast[slot].composure
        return total
    for slot in set_bits(creatures(fight)):
        creature = fight.cast[slot]
        total += creature.composure
        if creature.role == Role.BOSS:
            least = min(least, creature.composure)
    return min(total, least)
