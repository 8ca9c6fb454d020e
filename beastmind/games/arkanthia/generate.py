"""Random encounters: the standard suite for evaluation, and a more varied one for training."""

from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import copy_record
from beastmind.rules import core
from beastmind.rules.core import Recipe, Side, Suite, team_size, team_size_near
from beastmind.rules.dice import Tray, between, draw, one_in
from .combat.fighters import derive, enlist
from .combat.ground import bound_field
from .combat.weapons import add_weapon, rate_weapon
from .state import COUNT, FIGHT, METRE, POINT, Fight, Fighter, Kind


@compiled
def random_weapons(fight: Fight, tray: Tray, fighter: Fighter, rare: bool) -> None:
    """A third have a bow and a sixth a thrown weapon, and those are less skilled in melee."""
    house, loadout = fight.house, draw(tray, 6)
    if loadout < 3:
        add_weapon(house, fighter, Kind.BOW if loadout else Kind.THROWN, between(tray, 10, 16))
        kind = Kind.FIST if one_in(tray, 4) else Kind.ONE_HANDED
        melee = add_weapon(house, fighter, kind, between(tray, 6, 12))
    else:
        kind = Kind.TWO_HANDED if one_in(tray, 3) else Kind.ONE_HANDED
        melee = add_weapon(house, fighter, kind, between(tray, 8, 16))
    if rare:
        melee.reach += one_in(tray, 4) * METRE
        weapon = fighter.weapons[0]
        weapon.skill, weapon.sides = between(tray, 5, 19), 2 * between(tray, 2, 6)
        weapon.dice, weapon.bonus = 1 + one_in(tray, 4), max(0, between(tray, -3, 3))
        if loadout < 3 and one_in(tray, 2):
            weapon.ammo = between(tray, 1, 12)
        rate_weapon(house, weapon)


@compiled
def random_fighter(fight: Fight, tray: Tray, fighter: Fighter, level: int, rare: bool) -> None:
    fighter.level = max(1, level + between(tray, -1, 1))
    top = 14 if rare else 10
    strength, dexterity = between(tray, 2, top), between(tray, 2, top)
    derive(fight.house, fighter, strength, dexterity, between(tray, 2, top))
    random_weapons(fight, tray, fighter, rare)
    if one_in(tray, 3):
        fighter.medicine = between(tray, 8, 16)
    if rare and one_in(tray, 2):
        fighter.initiative = between(tray, 6, 24) * COUNT // 2
    if rare and one_in(tray, 4):
        fighter.max_hp = fighter.hp = between(tray, 6, 60) * POINT
    if rare and one_in(tray, 4):
        fighter.hp = between(tray, fighter.hp // 4, fighter.hp)


@compiled
def random_team(
    fight: Fight, tray: Tray, side: Side, size: int, level: int, front: int, rare: bool
) -> None:
    for number in range(size):
        fighter = fight.fighters[fight.count]
        random_fighter(fight, tray, fighter, level, rare and one_in(tray, 2))
        fighter.x = (front + between(tray, 0, 4) * METRE) * (2 * side - 1)
        fighter.y = between(tray, -4, 4) * METRE
        if rare and number and one_in(tray, 10):
            fighter.joins_at = between(tray, 5, 30) * COUNT
        enlist(fight, fight.count, side)


@implements(core.generate, FIGHT)
def generate(fight: Fight, recipe: Recipe, tray: Tray) -> None:
    varied = recipe.suite == Suite.VARIED
    rare = varied and one_in(tray, 3)
    size = team_size(recipe, tray)
    level = between(tray, 1, 5 if rare else 3)
    front = (between(tray, 1, 40) if rare else between(tray, 4, 20)) * METRE // 2
    random_team(fight, tray, Side.PARTY, size, level, front, rare)
    if varied and one_in(tray, 3):
        # The smaller side has the higher level, which keeps the fight in doubt.
        foes = team_size_near(recipe, tray, size)
        random_team(fight, tray, Side.FOES, foes, level + 2 * (size - foes), front, rare)
    else:
        for slot in range(size):
            twin = fight.fighters[fight.count]
            copy_record(twin, fight.fighters[slot])
            twin.x, twin.y = -twin.x, -twin.y
            enlist(fight, fight.count, Side.FOES)
    bound_field(fight, between(tray, 2, 12) * METRE)
