"""The names in an Arkanthia fight."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from beastmind.rules.text.names import CombatantNames, Names
from ..state import MAX_CONDITIONS, Fight
from .units import kind_in_words


@dataclass(kw_only=True)
class FighterNames(CombatantNames):
    weapons: list[str]
    ammo: list[int] = field(default_factory=list)  # for each weapon, when fully stocked
    attributes: dict[str, int] = field(default_factory=dict)
    effects: list[str] = field(default_factory=list)  # for each weapon, those in prose


@dataclass(kw_only=True)
class ConditionParts:
    """The fields of a `Condition`."""

    damage: int
    heal: int
    skill: list[int]
    damage_dice: int
    no_move: bool
    no_action: bool
    turns: int
    once: bool
    helps: bool


@dataclass(kw_only=True)
class ArkanthiaNames(Names):
    stored_as = "fighters"
    combatants: Sequence[FighterNames] = field(default_factory=list)
    place: str = ""  # of the objective
    known_conditions: dict[str, ConditionParts] = field(default_factory=dict)
    conditions_in_use: list[str] = field(default_factory=list)  # as in `Fight.conditions`

    def weapon(self, slot: int, which: int) -> str:
        return self.combatants[slot].weapons[which]

    def effect_in_prose(self, slot: int, which: int) -> str:
        return f"For the GM ({self.weapon(slot, which)}): {self.combatants[slot].effects[which]}"

    def with_stand_ins(self, fight: Fight) -> Self:
        fighters = []
        for slot, fighter in enumerate(fight.fighters[: fight.count]):
            weapons = [kind_in_words(one.kind) for one in fighter.weapons[: fighter.weapon_count]]
            own = FighterNames(label=f"Fighter {slot}", name="Fighter", weapons=weapons)
            fighters.append(replace(own, effects=[""] * len(weapons)))
        conditions = [f"Condition {own}" for own in range(MAX_CONDITIONS)]
        names = replace(self, combatants=fighters, place="the circle", conditions_in_use=conditions)
        return names.word_objective(fight.objective, names.place)
