"""A file's own `conditions` under these rules, and the `effect` of a weapon."""

from dataclasses import asdict

from beastmind.errors import InputError
from beastmind.formats.matching import spelt_as
from beastmind.jit.bitsets import bit
from beastmind.rules.sheets.conditions import ConditionSheet
from beastmind.rules.sheets.triggers import near_miss
from ..state import MAX_CONDITIONS, Fells, Fight, Roll, Weapon
from ..text.names import ArkanthiaNames, ConditionParts

D20_ROLLS = tuple(roll.name.lower() for roll in Roll)
PRINTED = {  # the rulebook's own two conditions, as effects
    "down": Fells.DOWN,
    "knock down": Fells.DOWN,
    "knocks down": Fells.DOWN,
    "knocked down": Fells.DOWN,
    "unconscious": Fells.UNCONSCIOUS,
}


class ArkanthiaCondition(ConditionSheet):
    """On a d20, `dice` is a change of skill, and a `boost` or `setback` is a house rule's worth."""

    rolls = {
        "all": D20_ROLLS,
        **dict.fromkeys(("attack", "attacks"), ("strike", "shoot")),
        **dict.fromkeys(("strike", "melee"), ("strike",)),
        **dict.fromkeys(("shoot", "ranged"), ("shoot",)),
        **dict.fromkeys(("dodge", "dodges"), ("dodge",)),
        **dict.fromkeys(("test", "tests"), ("test", "medicine")),
        "medicine": ("medicine",),
        "damage": ("damage",),
        "initiative": ("initiative",),
    }

    def parts(self, boost: int) -> ConditionParts:
        skill = [
            self.dice.get(roll, 0) + boost * ((roll in self.boost) - (roll in self.setback))
            for roll in D20_ROLLS
        ]
        same = ("damage", "heal", "no_move", "no_action", "turns", "once", "helps")
        as_written = {key: getattr(self, key) for key in same}
        return ConditionParts(skill=skill, damage_dice=self.dice.get("damage", 0), **as_written)

    def unused_parts(self) -> list[str]:
        """Initiative is not rolled, and a damage roll has no number to beat."""
        parts = {"boost": self.boost, "setback": self.setback, "dice": self.dice}
        return [
            f"{part} on {roll}"
            for part, rolls in parts.items()
            for roll in rolls
            if roll not in D20_ROLLS and (part, roll) != ("dice", "damage")
        ]


def condition_index(fight: Fight, names: ArkanthiaNames, name: str) -> int:
    """A condition enters the record when it is first needed, since a bestiary may define many."""
    if name not in names.conditions_in_use:
        if len(names.conditions_in_use) == MAX_CONDITIONS:
            raise InputError(f"a fight can use at most {MAX_CONDITIONS} conditions of your own.")
        condition = fight.conditions[len(names.conditions_in_use)]
        for key, value in asdict(names.known_conditions[name]).items():
            setattr(condition, key, value)
        names.conditions_in_use.append(name)
        fight.has_effects = True
    return names.conditions_in_use.index(name)


def add_effect(fight: Fight, names: ArkanthiaNames, weapon: Weapon, phrase: str) -> bool:
    """Give the weapon this effect. False if it is prose."""
    known, words = [*names.known_conditions, *PRINTED], phrase.rstrip(".")
    if not (found := spelt_as(phrase, known) or spelt_as(words, known)):
        if meant := near_miss(words, known):
            raise InputError(f'no condition "{phrase}". Did you mean "{meant}"?')
        weapon.has_prose = True
        return False
    if found[-1] in PRINTED:
        weapon.fells, fight.has_effects = max(weapon.fells, PRINTED[found[-1]]), True
    else:
        weapon.inflicts |= bit(condition_index(fight, names, found[-1]))
    return True
