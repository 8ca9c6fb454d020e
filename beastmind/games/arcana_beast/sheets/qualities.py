"""Reading Qualities: the rolls that they add dice to, and their effects."""

from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import fold, spelt_as
from beastmind.rules.sheets.builder import Listing
from ..combat.conditions import NEGATIVE
from ..state import Condition, Form, Targets
from ..text.names import EffectNames
from .effects import EffectBuilder
from .phrases import MAX_AMOUNT, MAX_PER_HIT, PRINTED_CONDITIONS, Part
from .schema import FormSheet, Quality, Talent

MOVEMENT_QUALITIES = ("flight", "teleport", "burrowing")
HEALING_TOUCH = "healingtouch"
WITH_ORDINARY_ATTACKS = ("drain", "damage", "push", "pull")  # the parts of a Quality's effect
# A Quality or Talent that applies to a stat counts for every roll made with it.
ROLLS_OF = {
    "brawn": ("melee",),
    "technique": ("ranged", "technique"),
    "agility": ("dodge", "initiative", "agility"),
}
# The rolls that are made in a fight. A rank on any other roll counts only in a GM's Tests.
BINDERS_ROLLS = {"dodge", "initiative", "spirit", "technique"}
LONE_BINDERS_ROLLS = {"melee", "ranged", "dodge", "initiative"}
BEASTS_ROLLS = LONE_BINDERS_ROLLS | {"endurance"}


def rolls_of(talent: Talent) -> set[str]:
    return {roll for word in talent.applies_to for roll in ROLLS_OF.get(word, (word,))}


def adds_dice(talent: Talent, rolls: set[str]) -> bool:
    return bool(talent.rank and rolls_of(talent) & rolls)


def _ordinary_attacks(quality: Quality) -> list[int]:
    """A Quality's effect comes with both ordinary attacks, unless it applies to just one."""
    named = [at for at, roll in enumerate(("melee", "ranged")) if roll in rolls_of(quality)]
    return named or [0, 1]


def _named_effect(quality: Quality) -> list[Part]:
    """A Quality that is named after a printed effect or condition has it."""
    names = [name for name, one in PRINTED_CONDITIONS.items() if one != Condition.BOOSTED]
    return [Part("condition", text=name) for name in spelt_as(quality.name, names)]


class QualityBuilder(EffectBuilder):
    def read_qualities(self, listing: Listing, where: Where, sheet: FormSheet, form: Form) -> None:
        document, owner = listing.document, listing.sheet.name
        with_attacks: list[list[Part]] = [[], []]
        by_touch: list[Part] = []
        for index, quality in enumerate(sheet.qualities):
            at, name = (*where, "qualities", index), fold(quality.name)
            parts = self.parts_of(document, at, quality.effect) or _named_effect(quality)
            form.mobile |= name in MOVEMENT_QUALITIES
            form.healing_touch |= name == HEALING_TOUCH
            for kind, amount, text in parts:
                usual = amount or max(1, form.spirit + quality.rank)
                if kind in ("armor", "regenerate", "shield"):
                    most = MAX_AMOUNT if kind == "shield" else MAX_PER_HIT
                    setattr(form, kind, min(most, int(getattr(form, kind)) + usual))
                elif kind in ("heal", "cure"):
                    by_touch.append(Part(kind, usual))
                elif kind in WITH_ORDINARY_ATTACKS:
                    for which in _ordinary_attacks(quality):
                        with_attacks[which].append(Part(kind, amount))
                elif kind != "prose":
                    self._on_a_critical(document, at, quality, Part(kind, amount, text), form)
            self.keep_prose(owner, quality.name, parts)
            known = name in (*MOVEMENT_QUALITIES, HEALING_TOUCH)
            if not (parts or known or adds_dice(quality, BEASTS_ROLLS)):
                self.skip(owner, [quality.name])
        for which, parts in enumerate(with_attacks):
            if parts:
                number = self._quality_effects(document, where, parts, Targets.ENEMY)
                form.attacks[which].effect = number  # type: ignore[assignment]
        if by_touch:
            form.touch = self._quality_effects(document, where, by_touch, Targets.ALLY)

    def _quality_effects(
        self, document: Document, where: Where, parts: list[Part], targets: Targets
    ) -> int:
        effects = self.assemble(document, where, parts)
        effects.targets, effects.hostile = targets, targets == Targets.ENEMY
        return self.effect_number(document, where, effects, EffectNames())

    def _on_a_critical(
        self, document: Document, where: Where, quality: Quality, part: Part, form: Form
    ) -> None:
        """A Quality's condition lands on a Critical Hit with an ordinary attack."""
        condition = self.assemble(document, where, [part]).conditions & NEGATIVE
        if not condition:
            word = part.text if part.kind == "condition" else part.kind
            cause = f'"{word}" is not a Quality effect. Put it on a Special or an item.'
            document.fail((*where, "effect"), cause)
        attacks = _ordinary_attacks(quality)
        if attacks == [0]:
            form.critical_in_melee |= condition
        elif attacks == [1]:
            form.critical_at_range |= condition
        else:
            form.critical_conditions |= condition
