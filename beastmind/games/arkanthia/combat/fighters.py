"""What follows from a character's attributes, and who is in the fight."""

from beastmind.games.arkanthia.state import (
    COUNT,
    METRE,
    POINT,
    WHOLE,
    Fight,
    Fighter,
    HouseRules,
    Kind,
)
from beastmind.jit.decorators import compiled
from beastmind.jit.records import NOBODY, bit
from beastmind.rules.core import Side, Status


@compiled
def derive(
    house: HouseRules, fighter: Fighter, strength: int, dexterity: int, constitution: int
) -> None:
    """HP, Range, Dodge and initiative. The level must be set."""
    per_level = strength * POINT // 2 + constitution * POINT // 4
    fighter.max_hp = fighter.hp = per_level * fighter.level + house.hp_bonus
    fighter.range = (constitution + dexterity) * METRE // 2
    fighter.dodge = dexterity // 2
    fighter.initiative = max(COUNT, house.initiative_base + (strength - dexterity) * COUNT // 2)


@compiled
def measure_up(house: HouseRules, fighter: Fighter) -> None:
    """Work out what follows from its Range and weapons, whenever those are set."""
    fighter.step = fighter.range * house.step // WHOLE
    fighter.melee_power, fighter.striking_distance = 0.0, 0
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        if weapon.kind < Kind.THROWN:
            fighter.melee_power = max(fighter.melee_power, weapon.power)
            fighter.striking_distance = max(fighter.striking_distance, fighter.step + weapon.reach)


@compiled
def set_status(fight: Fight, fighter: Fighter, status: Status) -> None:
    team = fight.teams[fighter.side]
    fighter.status = status
    team.active &= ~bit(fighter.slot)
    if status == Status.ACTIVE:
        team.active |= bit(fighter.slot)
    else:
        fighter.down = fighter.steady = False


@compiled
def enlist(fight: Fight, slot: int, side: Side) -> None:
    """Count in the fighter who has been written to this slot."""
    fighter = fight.fighters[slot]
    fighter.slot, fighter.side, fighter.protects = slot, side, NOBODY
    fight.count = max(fight.count, slot + 1)
    measure_up(fight.house, fighter)
    set_status(fight, fighter, Status.WAITING if fighter.joins_at else Status.ACTIVE)


@compiled
def enemies_of(fight: Fight, fighter: Fighter) -> int:
    return fight.teams[1 - fighter.side].active


@compiled
def allies_of(fight: Fight, fighter: Fighter) -> int:
    return fight.teams[fighter.side].active & ~bit(fighter.slot)


@compiled
def quiet_rounds(fight: Fight, side: int) -> int:
    """Since that side last attacked."""
    return fight.round_number - fight.teams[side].attacked_in
