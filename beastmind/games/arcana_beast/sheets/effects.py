"""Turning the phrases of an `effect` into a fight's tables of effects and conditions."""

import re
from collections.abc import Sequence
from typing import Any

from beastmind.formats.documents import Document, Where
from beastmind.jit.bitsets import bit
from beastmind.jit.records import blank, copy_record
from beastmind.rules.core import Side
from beastmind.rules.sheets.builder import remarks
from beastmind.rules.sheets.scenario_builder import ScenarioBuilder
from ..combat.conditions import NEGATIVE
from ..combat.effects import PRINTED
from ..state import (
    CONDITIONS,
    FIRST_HOME_MADE,
    HARMFUL_CONDITIONS,
    HOME_MADE_CONDITIONS,
    MAX_HOME_MADE_EFFECTS,
    USUAL_AMOUNT,
    Condition,
    Effect,
    Effects,
    Fight,
    Range,
    RollKind,
    Targets,
)
from ..text.names import ArcanaNames, EffectNames
from .phrases import FLAGS, MAX_AMOUNT, PRINTED_CONDITIONS, Part, read_phrase
from .schema import ArcanaCondition, ItemSheet, Special

PRINTED_NUMBERS = {PRINTED[effect].tobytes(): int(effect) for effect in Effect}
AIMED_PROSE = {
    r"(?i)\b(foes?|enem(y|ies)|opponents?|targets?)\b": Targets.ENEMY,
    r"(?i)\b(all(y|ies)|friends?)\b": Targets.ALLY,
}
ONLY_FOR_QUALITIES = ("armor", "regenerate")
ON_ONES_OWN_SIDE = (Targets.ALLY, Targets.ANOTHER_BEAST, Targets.SELF, Targets.ALLIES_IN_ZONE)


def range_of(written: str | None, targets: Targets) -> Range:
    """With `range: self`, an effect on an area reaches as far as that area does."""
    if written == "self":
        return Range.RANGED if targets > Targets.ENEMIES_CLOSE else Range.MELEE
    return Range[(written or "ranged").upper()]


def _harms(effects: Effects) -> bool:
    moves = effects.push or effects.pull
    return bool(effects.conditions & NEGATIVE or effects.damage or effects.drain or moves)


def _helps(effects: Effects) -> bool:
    amounts = effects.conditions & ~NEGATIVE or effects.heal or effects.shield
    return bool(amounts or effects.cure or effects.smoke or effects.refresh or effects.summon_count)


def _default_targets(effects: Effects, parts: Sequence[Part], is_special: bool) -> Targets:
    kinds = {part.kind for part in parts} - {"prose"}
    helpful = _helps(effects) and not _harms(effects)
    if "area" in kinds:
        return Targets.ALLIES_IN_ZONE if helpful else Targets.ENEMIES_IN_ZONE
    if not (kinds or is_special):  # an item that is only prose
        prose = " ".join(part.text for part in parts)
        return next(
            (one for words, one in AIMED_PROSE.items() if re.search(words, prose)), Targets.SELF
        )
    if kinds == {"summon"}:
        return Targets.SELF
    if kinds == {"condition"} and effects.conditions == bit(Condition.BOOSTED) and is_special:
        return Targets.ANOTHER_BEAST
    return Targets.ALLY if helpful else Targets.ENEMY


class EffectBuilder(ScenarioBuilder):
    """The part of `ArcanaBuilder` that reads effects and conditions.

    It keeps what it has read in the fight and its names, so a sheet can also join a live fight.
    """

    fight: Fight
    names: ArcanaNames
    defined: dict[str, ArcanaCondition]  # the conditions that the files define, by name
    unused: dict[str, None]  # an ordered set of remarks on what is not simulated
    summoned_at: dict[int, tuple[Document, Where]]  # where each effect that summons is written

    def skip(self, owner: str | None, things: Sequence[str]) -> None:
        self.unused |= dict.fromkeys(remarks(owner, things))

    def keep_prose(self, owner: str | None, thing: str, parts: Sequence[Part]) -> None:
        for part in parts:
            if part.kind == "prose":
                self.unused[f"{remarks(owner, [thing])[0]}: {part.text}"] = None

    def condition_number(self, name: str) -> int | None:
        """A home-made condition enters the fight when it is first wanted. None if it is full."""
        if name in PRINTED_CONDITIONS:
            return PRINTED_CONDITIONS[name]
        names = self.names.conditions
        names += [""] * (HOME_MADE_CONDITIONS - len(names))
        if name not in names:
            sheet = self.defined[name]
            helpful = range(HARMFUL_CONDITIONS, HOME_MADE_CONDITIONS)
            room = helpful if sheet.helps else range(HARMFUL_CONDITIONS)
            if (own := next((own for own in room if not names[own]), None)) is None:
                return None
            names[own] = name
            self._write_condition(own, sheet)
        return CONDITIONS + names.index(name)

    def _write_condition(self, own: int, sheet: ArcanaCondition) -> None:
        rule = self.fight.conditions[own]
        rule.damage, rule.heal = sheet.damage, sheet.heal
        rule.turns, rule.once = sheet.turns, sheet.once
        for kind in RollKind:
            name = kind.name.lower()
            rule.boosts[kind] = (name in sheet.boost) - (name in sheet.setback)
            rule.dice[kind] = sheet.dice.get(name, 0)
        self.fight.no_move |= sheet.no_move << (CONDITIONS + own)
        self.fight.no_action |= sheet.no_action << (CONDITIONS + own)

    def parts_of(self, document: Document, where: Where, phrases: Sequence[str]) -> list[Part]:
        parts, conditions = [], [*self.defined, *filter(None, self.names.conditions)]
        for index, phrase in enumerate(phrases):
            try:
                parts += read_phrase(phrase, conditions)
            except ValueError as error:
                document.fail((*where, "effect", index), str(error))
        return [part for part in parts if part.kind != "none"]

    def assemble(self, document: Document, where: Where, parts: Sequence[Part]) -> Effects:
        effects = blank(Effects)
        for kind, amount, text in parts:
            if kind in ONLY_FOR_QUALITIES:
                cause = f'"{kind}" is for a Quality. Use "shield N", "heal N" or a condition here.'
                document.fail((*where, "effect"), cause)
            elif kind in FLAGS:
                setattr(effects, kind, True)
            elif kind == "condition":
                effects.conditions |= bit(self._condition(document, where, text))
            elif kind in ("damage", "heal", "shield"):
                so_far = max(0, int(getattr(effects, kind)))
                setattr(effects, kind, min(so_far + amount, MAX_AMOUNT) if amount else USUAL_AMOUNT)
        effects.summon_count = sum(part.kind == "summon" for part in parts)
        effects.prose = any(part.kind == "prose" for part in parts)
        return effects

    def _condition(self, document: Document, where: Where, name: str) -> int:
        if (number := self.condition_number(name)) is None:
            helpful = HOME_MADE_CONDITIONS - HARMFUL_CONDITIONS
            cause = f"{HARMFUL_CONDITIONS} harmful and {helpful} helpful conditions of its own"
            document.fail((*where, "effect"), f"one fight can use at most {cause}.")
        return number

    def read_effects(
        self,
        document: Document,
        where: Where,
        sheet: Special | ItemSheet,
        parts: Sequence[Part],
        side: Side,
    ) -> tuple[int, Effects]:
        """The number of a Special's or an item's effects, and those effects."""
        effects, is_special = self.assemble(document, where, parts), isinstance(sheet, Special)
        if not is_special and (effects.overcharge or (effects.drain and not effects.damage)):
            cause = 'an item rolls nothing, so it cannot overcharge, or drain without "N damage".'
            document.fail((*where, "effect"), cause)
        targets = _default_targets(effects, parts, is_special)
        if sheet.range == "self" and targets < Targets.ENEMIES_CLOSE:
            targets = Targets.SELF
        effects.targets = targets if sheet.targets is None else sheet.targets
        harms, helps = _harms(effects), _helps(effects)
        effects.hostile = effects.targets not in ON_ONES_OWN_SIDE and (harms or not helps)
        is_an_attack = is_special and effects.hostile
        has_rules = harms or helps or (is_an_attack and (effects.overcharge or not effects.prose))
        effects.only_prose = not has_rules and not (is_an_attack and Part("area") in parts)
        names = EffectNames(
            prose=[part.text for part in parts if part.kind == "prose"],
            summons=[part.text for part in parts if part.kind == "summon"],
        )
        names.side = side if names.summons else Side.PARTY
        return self.effect_number(document, where, effects, names), effects

    def effect_number(
        self, document: Document, where: Where, effects: Any, names: EffectNames
    ) -> int:
        """Like effects share a number, and one that is just a printed effect has that one's."""
        if (printed := PRINTED_NUMBERS.get(effects.tobytes())) is not None:
            return printed
        for index, known in enumerate(self.names.effects):
            effects.summons = self.fight.effects[index].summons
            if known == names and effects == self.fight.effects[index]:
                break
        else:
            index, effects.summons = self.fight.effect_count, 0
            if index == MAX_HOME_MADE_EFFECTS:
                cause = f"one fight can have at most {MAX_HOME_MADE_EFFECTS} different home-made"
                document.fail((*where, "effect"), f"{cause} effects.")
            copy_record(self.fight.effects[index], effects)
            self.names.effects.append(names)
            self.fight.effect_count += 1
        if names.summons:
            self.summoned_at.setdefault(FIRST_HOME_MADE + index, (document, (*where, "effect")))
        return FIRST_HOME_MADE + int(index)
