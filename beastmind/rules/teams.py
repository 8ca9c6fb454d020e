"""Allies, enemies, who is weakest and who hurt whom. A set has one bit for each slot."""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, per_game
from beastmind.rules.core import Behavior, Combatant, FightCore, Status
from beastmind.rules.slots import NOBODY, first_of

MAX_REMEMBERED_DAMAGE = 30_000  # fits in `damage_from`


@per_game
def allies_of(fight: FightCore, combatant: Combatant) -> int:
    """The other active members of its side."""
    return fight.teams[combatant.side].active & ~bit(combatant.slot)


@per_game
def enemies_of(fight: FightCore, combatant: Combatant) -> int:
    """The active members of the other side."""
    return fight.teams[1 - combatant.side].active


@per_game
def effective_hp(fight: FightCore, combatant: Combatant) -> int:
    """The damage that would knock it out. A game supplies this if that is not simply its HP."""
    return combatant.hp


@per_game
def weakest(fight: FightCore, among: int) -> int:
    """The slot with the least effective HP, or NOBODY. The lowest slot wins a tie."""
    found, least = NOBODY, 0
    for slot in set_bits(among):
        hp = effective_hp(fight, fight.combatants[slot])
        if found == NOBODY or hp < least:
            found, least = slot, hp
    return found


@compiled
def remember_damage(target: Combatant, attacker: int, damage: int) -> None:
    """Keep count of who has hurt the target, which the archetypes go by."""
    target.damage_from[attacker] = min(target.damage_from[attacker] + damage, MAX_REMEMBERED_DAMAGE)


@per_game
def set_status(fight: FightCore, combatant: Combatant, status: Status) -> None:
    """Change its status, and keep its side's active set in step."""
    combatant.status = status
    team = fight.teams[combatant.side]
    team.active &= ~bit(combatant.slot)
    if status == Status.ACTIVE:
        team.active |= bit(combatant.slot)


@per_game
def pack_of(fight: FightCore, actor: Combatant, whole_side: bool) -> int:
    """The actor's pack, including the members who have fallen or fled."""
    pack = 0
    for slot in range(fight.count):
        other = fight.combatants[slot]
        member = whole_side or other.behavior == Behavior.PACK or other.leader
        if member and other.side == actor.side and other.status != Status.WAITING:
            pack |= bit(slot)
    return pack


@per_game
def leader_of(fight: FightCore, pack: int) -> int:
    """The member marked as leader, or else the first listed."""
    for slot in set_bits(pack):
        if fight.combatants[slot].leader:
            return slot
    return first_of(pack)
