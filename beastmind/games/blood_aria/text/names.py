"""The names in a Blood Aria scene."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self, cast

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.rules.core import Side
from beastmind.rules.text.names import CombatantNames, Names
from ..state import MAX_WOUNDS, Character, Fight

ANY_GIFT = "a gift"
# The game's own conditions that each side can have, and the field that holds each.
CONDITION_FIELDS = {
    Side.PARTY: {"aided": "aided", "reeling": "reeling", "ignoring wounds": "ignores_wounds"},
    Side.FOES: {"read": "is_read", "off balance": "off_balance", "feared": "feared"},
}
PRINTED_CONDITIONS = [*CONDITION_FIELDS[Side.PARTY], *CONDITION_FIELDS[Side.FOES]]


@dataclass
class EdgeNames:
    name: str
    intents: list[int]  # that it bears on


@dataclass
class EffectNames:
    source: str  # the edge or the gift that has it, or "" for the sheet itself
    text: str  # the conditions that it inflicts, or prose
    rolls: list[int]  # that land it
    is_simulated: bool

    @property
    def with_source(self) -> str:
        return f"{self.source}: {self.text}" if self.source else self.text


@dataclass
class ConditionNames:
    """All of a file's own condition, so that a GM can call on one that no sheet inflicts."""

    name: str
    edge: list[int]  # by `Roll`
    helps: bool
    damage: int
    heal: int
    turns: int
    no_move: bool
    no_action: bool
    once: bool


@dataclass
class CalledRoll:
    stat: int
    modifier: int
    edge: int
    threshold: int


@dataclass
class LastingMarks:
    """What outlives a scene."""

    debts: int = 0
    reputation: int = 0
    max_composure: int = 0
    wounds: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class CharacterNames(CombatantNames):
    kept: dict[str, str] = field(default_factory=dict)  # `prose`, in a save of 0.1.0
    effects: list[EffectNames] = field(default_factory=list)
    called_roll: CalledRoll | None = None  # the GM's latest, until it has been rerolled
    # Of one who has changed sides: the sheet and the composure that it had before.
    other_sheet: "WandererNames | CreatureNames | None" = None
    other_composure: int = 0
    other_maximum: int = 1

    def start_afresh(self) -> None:
        super().start_afresh()
        self.called_roll = self.other_sheet = None


@dataclass(kw_only=True)
class WandererNames(CharacterNames):
    edges: list[EdgeNames]
    gifts: list[str] = field(default_factory=list)
    inventory: list[str] = field(default_factory=list)
    written: LastingMarks = field(default_factory=LastingMarks)  # as on the GM's sheet


@dataclass(kw_only=True)
class CreatureNames(CharacterNames):
    objective: str | None
    grudge: str | None = None


@dataclass(kw_only=True)
class BloodAriaNames(Names):
    stored_as = "cast"
    combatants: Sequence[WandererNames | CreatureNames] = field(default_factory=list)
    wounds: list[str] = field(default_factory=list)  # a record's wounds are indices into this
    notes: str | None = None
    starting_blood: int = 0
    # Those that the fight has an index for come first, in its order.
    conditions: list[ConditionNames] = field(default_factory=list)

    def wanderer(self, slot: int) -> WandererNames:
        return cast(WandererNames, self.combatants[slot])

    def creature(self, slot: int) -> CreatureNames:
        return cast(CreatureNames, self.combatants[slot])

    def is_creature(self, slot: int) -> bool:
        return isinstance(self.combatants[slot], CreatureNames)

    def conditions_in(self, conditions: int) -> list[str]:
        return [self.conditions[index].name for index in set_bits(conditions)]

    def wound_number(self, name: str) -> int:
        """The wound's index, after adding it to the list if it is new."""
        if name not in self.wounds:
            self.wounds.append(name)
        return self.wounds.index(name)

    def wounds_of(self, who: Character) -> list[str]:
        return [self.wounds[number] for number in who.wounds[: who.wound_count]]

    def set_wounds(self, who: Character, wounds: list[str]) -> None:
        numbers = [self.wound_number(wound) for wound in wounds[:MAX_WOUNDS]]
        who.wound_count, who.wounds = len(numbers), numbers + [0] * (MAX_WOUNDS - len(numbers))

    def marks_of(self, who: Character) -> LastingMarks:
        numbers = int(who.debts), int(who.reputation), int(who.max_composure)
        return LastingMarks(*numbers, self.wounds_of(who))

    def gift(self, slot: int) -> str:
        """Gifts work alike, so the player says which is used, unless one inflicts a condition."""
        sheet = self.wanderer(slot)
        inflicting = {effect.source for effect in sheet.effects if effect.is_simulated}
        gifts = [gift for gift in sheet.gifts if gift in inflicting] or sheet.gifts
        return gifts[0] if len(gifts) == 1 else ANY_GIFT

    def with_stand_ins(self, fight: Fight) -> Self:
        combatants = [
            WandererNames(label=f"Wanderer {slot}", name="Wanderer", edges=[])
            if who.side == Side.PARTY
            else CreatureNames(label=f"Creature {slot}", name="Creature", objective=None)
            for slot, who in enumerate(fight.cast[: fight.count])
        ]
        conditions = [_stand_in(fight, own) for own in range(fight.condition_count)]
        names = replace(self, combatants=combatants, conditions=conditions)
        return names.word_objective(fight.objective, "", "beat")


def _stand_in(fight: Fight, own: int) -> ConditionNames:
    rule, sets = fight.conditions[own], (fight.helpful, fight.no_move, fight.no_action, fight.once)
    helps, no_move, no_action, once = (has_bit(each, own) for each in sets)
    numbers = int(rule.damage), int(rule.heal), int(rule.turns)
    return ConditionNames(
        f"Condition {own}", [*map(int, rule.edge)], helps, *numbers, no_move, no_action, once
    )


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
