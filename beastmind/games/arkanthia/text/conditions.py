"""A file's own conditions, and the effects of weapons, in words."""

from beastmind.formats.matching import word
from beastmind.jit.bitsets import set_bits
from beastmind.rules.text.menus import listed
from ..state import Condition, Fells, Fight, Fighter, Roll, Weapon
from .names import ArkanthiaNames

ROLLS = {
    Roll.STRIKE: "strikes",
    Roll.SHOOT: "shots",
    Roll.DODGE: "Dodge",
    Roll.MEDICINE: "Medicine",
    Roll.TEST: "tests",
}


def turns_in_words(turns: int) -> str:
    return f"{turns} turn{'s' * int(turns != 1)}"


def what_it_does(condition: Condition) -> str:
    """Such as "2 damage a turn, -3 on strikes and shots"."""
    parts = [f"{condition.damage} damage a turn"] * bool(condition.damage)
    parts += [f"heals {condition.heal} a turn"] * bool(condition.heal)
    for change in sorted(set(map(int, condition.skill)) - {0}):
        rolls = [text for roll, text in ROLLS.items() if condition.skill[roll] == change]
        parts.append(f"{change:+} on {'every d20' if len(rolls) == len(ROLLS) else listed(rolls)}")
    if dice := int(condition.damage_dice):
        parts.append(f"{dice:+} damage {'die' if abs(dice) == 1 else 'dice'}")
    parts += ["cannot move"] * bool(condition.no_move) + ["cannot act"] * bool(condition.no_action)
    parts += ["once a fight"] * bool(condition.once)
    return ", ".join(parts) or "no effect on the rules"


def borne(names: ArkanthiaNames, fighter: Fighter) -> dict[str, int]:
    """The turns left of each of the fighter's conditions."""
    held = set_bits(fighter.conditions)
    return {names.conditions_in_use[which]: int(fighter.turns_left[which]) for which in held}


def effects_of(names: ArkanthiaNames, weapon: Weapon) -> list[str]:
    """Those that the rules apply."""
    fells = [word(Fells(weapon.fells))] * bool(weapon.fells)
    return fells + [names.conditions_in_use[which] for which in set_bits(weapon.inflicts)]


def explained(names: ArkanthiaNames, fight: Fight, fighter: Fighter) -> list[str]:
    """A line for each condition that the fighter has or inflicts, and for each effect in prose."""
    wanted, weapons = int(fighter.conditions), range(fighter.weapon_count)
    for which in weapons:
        wanted |= int(fighter.weapons[which].inflicts)
    lines = [
        f"{names.conditions_in_use[which]}: {what_it_does(fight.conditions[which])};"
        f" lasts {turns_in_words(fight.conditions[which].turns)}."
        for which in set_bits(wanted)
    ]
    prose = (which for which in weapons if fighter.weapons[which].has_prose)
    return lines + [names.effect_in_prose(fighter.slot, which) for which in prose]
