"""A file's own conditions, as this game plays them, and the `effect` keys that name them."""

import re
from collections.abc import Iterable

from beastmind.errors import InputError
from beastmind.formats.matching import match_option, spelt_as, word
from beastmind.jit.bitsets import bit
from beastmind.rules.sheets.conditions import ConditionSheet
from beastmind.rules.sheets.triggers import near_miss
from ..state import MAX_CONDITIONS, Fight, Roll
from ..text.names import BloodAriaNames, ConditionNames

KINDS = tuple(word(roll) for roll in Roll)
ATTACKS = ("strike", "invoke", "lunge")
UNROLLED = "initiative"


class SceneCondition(ConditionSheet):
    rolls = {kind: (kind,) for kind in (*KINDS, UNROLLED)} | {
        "all": KINDS,
        "attack": ATTACKS,
        "attacks": ATTACKS,
        "defense": ("dodge",),
        "defence": ("dodge",),
        "tests": ("test",),
    }

    def edge(self, kind: str) -> int:
        """There is only the one d10, so a Boost, a Setback and each die are all an edge."""
        return (kind in self.boost) - (kind in self.setback) + self.dice.get(kind, 0)

    @property
    def unused(self) -> list[str]:
        return [UNROLLED] * bool(self.edge(UNROLLED))

    def called(self, name: str) -> ConditionNames:
        parts = self.model_dump(include={"damage", "heal", "turns", "no_move", "no_action", "once"})
        return ConditionNames(name, [self.edge(kind) for kind in KINDS], self.helps, **parts)


def conditions_in(names: BloodAriaNames, effect: str) -> list[str]:
    """The conditions that an effect names, or none if it is prose. A near miss is an error."""
    known = [condition.name for condition in names.conditions]
    phrases = [effect] if spelt_as(effect, known) else re.split(r", | and ", effect.rstrip("."))
    if all(spelt_as(phrase, known) or near_miss(phrase, known) for phrase in phrases):
        return [match_option(phrase, known, "condition") for phrase in phrases]
    return []


def use_condition(fight: Fight, names: BloodAriaNames, name: str) -> int:
    """The condition's index in the fight. It gets one when it is first needed."""
    listed = [condition.name for condition in names.conditions].index(name)
    if listed < (index := int(fight.condition_count)):
        return listed
    if index == MAX_CONDITIONS:
        raise InputError(f"one scene can use at most {MAX_CONDITIONS} of your conditions.")
    names.conditions.insert(index, parts := names.conditions.pop(listed))
    condition, member = fight.conditions[index], bit(index)
    condition.damage, condition.heal = parts.damage, parts.heal
    condition.turns, condition.edge = parts.turns, parts.edge
    fight.no_action |= member * parts.no_action
    fight.no_move |= member * parts.no_move
    fight.once |= member * parts.once
    fight.helpful |= member * parts.helps
    fight.condition_count += 1
    return index


def use_conditions(fight: Fight, names: BloodAriaNames, wanted: Iterable[str]) -> int:
    return sum({bit(use_condition(fight, names, name)) for name in wanted})
