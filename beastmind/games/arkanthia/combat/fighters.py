"""Stats derived from a character's attributes, and adding fighters to the fight."""

from beastmind.jit.decorators import compiled
from beastmind.rules import teams
from beastmind.rules.core import Side, Status
from beastmind.rules.slots import NOBODY
from ..state import COUNT, METRE, POINT, WHOLE, Fight, Fighter, HouseRules, Kind


@compiled
def derive(
    house: HouseRules, fighter: Fighter, strength: int, dexterity: int, constitution: int
) -> None:
    """Work out HP, Range, Dodge and initiative. The level must be set first."""
    per_level = strength * POINT // 2 + constitution * POINT // 4
    fighter.max_hp = fighter.hp = per_level * fighter.level + house.hp_bonus
    fighter.range = (constitution + dexterity) * METRE // 2
    fighter.dodge = dexterity // 2
    fighter.initiative = max(COUNT, house.initiative_base + (strength - dexterity) * COUNT // 2)


@compiled
def derive_reach(house: HouseRules, fighter: Fighter) -> None:
    """Work out the fighter's step and melee reach. Call it when Range or weapons change."""
    fighter.step = fighter.range * house.step // WHOLE
    fighter.melee_power, fighter.striking_distance = 0.0, 0
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        if weapon.kind < Kind.THROWN:
            fighter.melee_power = max(fighter.melee_power, weapon.power)
            fighter.striking_distance = max(fighter.striking_distance, fighter.step + weapon.reach)


@compiled
def set_status(fight: Fight, fighter: Fighter, status: Status) -> None:
    teams.set_status(fight, fighter, status)
    if status != Status.ACTIVE:
        fighter.down = fighter.steady = False


@compiled
def enlist(fight: Fight, slot: int, side: Side) -> None:
    """Add the fighter whose sheet has been written to this slot."""
    fighter = fight.fighters[slot]
    fighter.slot, fighter.side, fighter.protects = slot, side, NOBODY
    fight.count = max(fight.count, slot + 1)
    derive_reach(fight.house, fighter)
    set_status(fight, fighter, Status.WAITING if fighter.joins_at else Status.ACTIVE)


@compiled
def quiet_rounds(fight: Fight, side: int) -> int:
    """The number of rounds since this side last attacked."""
    return fight.round_number - fight.teams[side].attacked_in
