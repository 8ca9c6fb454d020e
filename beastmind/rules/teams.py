"""Allies, enemies, who is weakest and who hurt whom. A set has one bit for each slot."""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, per_game
from beastmind.rules.core import Combatant, FightCore, Status
from beastmind.rules.slots import NOBODY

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
