"""The numbers on a sheet that the ruling `set` can change."""

from functools import partial

from beastmind.errors import InputError
from beastmind.jit.records import blank
from beastmind.rules.rulings.sheet_numbers import SheetNumber, field_number
from ..combat.fighters import derive, derive_conditions
from ..combat.weapons import is_missile
from ..sheets.schema import MAX_AMMO, MAX_ATTRIBUTE, MAX_BONUS, MAX_LEVEL, MAX_METRES
from ..state import D20, DAMAGE_DICE, MAX_DAMAGE_DICE, METRE, Fighter, Weapon
from ..text.units import metres, on_count, points
from .combatants import Context, set_initiative, set_max_hp

BASE = ("strength", "dexterity", "constitution")  # the attributes in the formulas


def _by_formula(ctx: Context, fighter: Fighter) -> Fighter:
    usual, attributes = blank(Fighter), ctx.names.combatants[fighter.slot].attributes
    usual.level = fighter.level
    derive(ctx.fight.house, usual, *(attributes.get(name, 1) for name in BASE))
    return usual


def _set_attribute(ctx: Context, fighter: Fighter, name: str, value: int) -> None:
    """What follows from it changes too, unless the sheet or a ruling has stated that."""
    was = _by_formula(ctx, fighter)
    if name == "level":
        fighter.level = value
    else:
        ctx.names.combatants[fighter.slot].attributes[name] = value
    now, changes = _by_formula(ctx, fighter), []
    if fighter.max_hp == was.max_hp != now.max_hp:
        set_max_hp(ctx, fighter, int(now.max_hp))
        changes.append(f"{points(fighter.hp)}/{points(fighter.max_hp)} HP")
    if fighter.initiative == was.initiative != now.initiative:
        set_initiative(ctx, fighter, now.initiative)
        changes.append(f"initiative {on_count(fighter.initiative)}")
    if fighter.range == was.range != now.range:
        fighter.range = now.range
        changes.append(f"Range {metres(fighter.range)}")
    if fighter.dodge == was.dodge != now.dodge:
        fighter.dodge = now.dodge
        changes.append(f"Dodge {fighter.dodge}")
    derive_conditions(ctx.fight, fighter)
    ctx.said += [f"{ctx.names.of(fighter.slot)} now has {', '.join(changes)}."] * bool(changes)


def _weapon_numbers(ctx: Context, fighter: Fighter, weapon: Weapon) -> dict[str, SheetNumber]:
    rate = partial(derive_conditions, ctx.fight, fighter)

    def set_sides(sides: int) -> None:
        if sides not in DAMAGE_DICE:
            raise InputError(f"no d{sides}. Choose from: d{', d'.join(map(str, DAMAGE_DICE))}.")
        weapon.sides = sides
        rate()

    def set_reach(length: float) -> None:
        weapon.reach = round(length * METRE)
        rate()

    numbers = {
        "skill": field_number(weapon, "skill", 1, MAX_ATTRIBUTE, rate),
        "dice": field_number(weapon, "dice", max(1, -weapon.bonus), MAX_DAMAGE_DICE, rate),
        "sides": SheetNumber(int(weapon.sides), min(DAMAGE_DICE), max(DAMAGE_DICE), set_sides),
        "bonus": field_number(weapon, "bonus", -weapon.dice, MAX_BONUS, rate),
        "reach": SheetNumber(weapon.reach / METRE, 0.1, MAX_METRES, set_reach, whole=False),
    }
    if is_missile(weapon) and weapon.ammo >= 0:
        numbers["ammo"] = field_number(weapon, "ammo", 0, MAX_AMMO)
    return numbers


def sheet_numbers(ctx: Context, fighter: Fighter) -> dict[str, SheetNumber]:
    own = ctx.names.combatants[fighter.slot]
    numbers = {
        name: SheetNumber(value, 1, most, partial(_set_attribute, ctx, fighter, name))
        for name, value, most in [
            ("level", int(fighter.level), MAX_LEVEL),
            *((name, value, MAX_ATTRIBUTE) for name, value in own.attributes.items()),
        ]
    }
    numbers["dodge"] = field_number(fighter, "dodge", 0, D20 - 1)
    numbers["medicine"] = field_number(fighter, "medicine", 0, D20)
    for which, name in enumerate(own.weapons):
        name = name if own.weapons.index(name) == which else f"{name} {which + 1}"
        parts = _weapon_numbers(ctx, fighter, fighter.weapons[which])
        numbers |= {f"{name} {part}": number for part, number in parts.items()}
    return numbers
