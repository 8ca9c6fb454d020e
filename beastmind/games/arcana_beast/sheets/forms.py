"""Filling in a beast's record from its sheet."""

from collections.abc import Sequence

from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import fold
from beastmind.jit.bitsets import bit
from beastmind.rules.core import Status
from beastmind.rules.sheets.builder import Builder, Listing, remarks
from ..combat.beasts import (
    fill_unlisted_forms,
    give_ordinary_attacks,
    hp_by_stage,
    nearest_listed_stage,
)
from ..state import (
    ATTACKS,
    FIRST_SPECIAL,
    NO_ELEMENT,
    STAGES,
    ZERO_POWER,
    Beast,
    Binder,
    Effect,
    Form,
    Trigger,
)
from ..text.names import STATS, ArcanaNames, BeastNames, Bonus, FormNames
from .schema import BeastSheet, BinderSheet, Evolution, FormSheet, Quality, Special, Talent

MOVEMENT_QUALITIES = ("flight", "teleport", "burrowing")
HEALING_TOUCH = "healingtouch"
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


def _adds_dice(talent: Talent, rolls: set[str]) -> bool:
    return bool(talent.rank and rolls_of(talent) & rolls)


def _fill_in_basics(form: Form, sheet: FormSheet | BinderSheet, talents: Sequence[Talent]) -> None:
    """The stats, and the dice that Talents or Qualities add to each roll."""
    form.listed = True
    for stat in STATS:
        setattr(form, stat, getattr(sheet, stat))
    for talent in talents:
        for roll in rolls_of(talent):
            setattr(form.ranks, roll, getattr(form.ranks, roll) + talent.rank)


def _add_effect(form: Form, quality: Quality) -> None:
    """A Quality's effect lands with both ordinary attacks, unless it applies to just one."""
    condition = 0 if quality.effect is None else bit(quality.effect)
    attacks = rolls_of(quality) & {"melee", "ranged"}
    if attacks == {"melee"}:
        form.critical_in_melee |= condition
    elif attacks == {"ranged"}:
        form.critical_at_range |= condition
    else:
        form.critical_conditions |= condition


class BeastBuilder(Builder):
    """The part of `ArcanaBuilder` that reads one sheet, and notes what it cannot simulate."""

    names: ArcanaNames
    unused: dict[str, None]  # an ordered set of remarks

    def element(self, document: Document, where: Where, name: str | None) -> int:
        if name is None:
            return NO_ELEMENT
        elements = self.names.elements
        return elements.index(document.match_option(where, name, elements, "element"))

    def read_sheet(self, beast: Beast, listing: Listing) -> BeastNames:
        entry: BeastSheet = listing.sheet
        names = BeastNames(forms=[None] * STAGES, stage=entry.stage or 0)
        names.talents = _bonuses(entry.binder.talents if entry.binder else [])
        if entry.lone_binder:
            self._binder_form(entry.lone_binder, beast.forms[0], LONE_BINDERS_ROLLS)
            beast.lone_binder, beast.hp = True, beast.forms[0].max_hp
            self._skip(entry.title, [item.name for item in entry.lone_binder.items])
            self._skip(entry.title, sorted(entry.lone_binder.model_fields_set & {"vessel"}))
            names.forms[0] = _form_names(FormSheet(name=entry.title))
            return names
        if entry.binder:
            self._binder(entry.binder, beast.binder, names)
        self._forms(listing, beast, names)
        maximum = beast.forms[beast.stage].max_hp
        beast.hp = entry.current_hp or maximum
        if beast.hp > maximum:
            listing.fail("current_hp", f"{entry.name} has at most {maximum} HP.")
        return names

    def not_simulated(self) -> list[str]:
        return list(dict.fromkeys([*self.unused, *super().not_simulated()]))

    def now_simulated(self, entry: BeastSheet) -> None:
        """A Critical Move brings on this beast's evolution, so no GM has to."""
        for remark in remarks(entry.name, (form.name for form in entry.evolutions)):
            self.unused.pop(remark, None)

    def _skip(self, owner: str | None, things: Sequence[str]) -> None:
        self.unused |= dict.fromkeys(remarks(owner, things))

    def _binder_form(self, sheet: BinderSheet, form: Form, rolls: set[str]) -> None:
        _fill_in_basics(form, sheet, sheet.talents)
        form.max_hp = sheet.stamina or self.house_rules["binder_stamina"]
        give_ordinary_attacks(form)
        self._skip(sheet.name, [one.name for one in sheet.talents if not _adds_dice(one, rolls)])
        self._skip(sheet.name, ["flaw"] if sheet.flaw else [])

    def _binder(self, sheet: BinderSheet, binder: Binder, names: BeastNames) -> None:
        self._binder_form(sheet, binder.form, BINDERS_ROLLS)
        binder.status, binder.stamina = Status.ACTIVE, binder.form.max_hp
        binder.vessel = str(sheet.vessel).casefold() not in ("false", "no", "none")
        for item in sheet.items:
            if item.effect is None:
                self._skip(sheet.name, [item.name])
            else:
                binder.items[item.effect] += item.count
                names.items[item.effect.name.lower()] = item.name
        names.binder, names.flaw = sheet.name, sheet.flaw
        names.stocked = list(map(int, binder.items))

    def _forms(self, listing: Listing, beast: Beast, names: BeastNames) -> None:
        document, where, entry, _ = listing
        base = beast.stage = entry.stage or 0
        beast.top_stage = max([base, *(form.stage for form in entry.evolutions)])
        beast.top_trigger.trigger = Trigger.ALWAYS
        sheets: dict[int, FormSheet] = {base: entry}
        self._form(document, where, entry, beast.forms[base])
        # Each form inherits from the next one towards the base Stage.
        outwards = sorted(enumerate(entry.evolutions), key=lambda pair: abs(pair[1].stage - base))
        for index, change in outwards:
            stage, form = change.stage, beast.forms[change.stage]
            neighbour = max(sheets) if stage > base else min(sheets)
            given = {key: getattr(change, key) for key in change.model_fields_set}
            sheets[stage] = sheets[neighbour].model_copy(update={"hp": None} | given)
            self._form(document, (*where, "evolutions", index), sheets[stage], form)
            form.heals = change.heals
            if change.heals and stage == 0:  # nothing evolves into Stage 0
                self._skip(entry.name, [f"{change.name} heals"])
            if change.hp is None:  # extra HP on one form never makes evolving a loss
                keep = max if stage > base else min
                form.max_hp = keep(form.max_hp, beast.forms[neighbour].max_hp)
            self._trigger(entry, change, beast)
        fill_unlisted_forms(self.fight.house, beast)
        for stage in range(beast.top_stage + 1):
            names.forms[stage] = _form_names(sheets[nearest_listed_stage(beast, stage)])
        for sheet in sheets.values():
            self._skip(entry.name, _unused_in(entry, sheet))

    def _trigger(self, entry: BeastSheet, change: Evolution, beast: Beast) -> None:
        if change.trigger and change.stage == beast.top_stage:
            beast.top_is_evolution = True
            beast.top_trigger.trigger, beast.top_trigger.number = change.trigger
            if _needs_a_gm(entry, change.trigger[0]):
                self._skip(entry.name, [change.name])
        elif change.trigger and change.trigger[0] != Trigger.ALWAYS:
            self._skip(entry.name, [f"{change.name} trigger"])  # lower Stages cost nothing

    def _form(self, document: Document, where: Where, sheet: FormSheet, form: Form) -> None:
        _fill_in_basics(form, sheet, sheet.qualities)
        form.element = self.element(document, (*where, "element"), sheet.element)
        form.max_hp = sheet.hp or hp_by_stage(self.fight.house, sheet.stage or 0, form.endurance)
        uses = sheet.special_uses
        form.special_uses = max(1, form.spirit) if uses is None else uses
        for quality in sheet.qualities:
            form.mobile |= fold(quality.name) in MOVEMENT_QUALITIES
            form.healing_touch |= fold(quality.name) == HEALING_TOUCH
            _add_effect(form, quality)
        give_ordinary_attacks(form)
        for which, special in _specials(sheet).items():
            attack = form.attacks[which]
            attack.range, attack.rank, attack.effect = special.range, special.rank, special.effect
            at = ("zero_power",) if which == ZERO_POWER else ("specials", which - FIRST_SPECIAL)
            attack.element = self.element(document, (*where, *at, "element"), special.element)
        if sheet.zero_power:
            form.zero_power.trigger, form.zero_power.number = sheet.zero_power.trigger


def _needs_a_gm(entry: BeastSheet, trigger: Trigger) -> bool:
    """Whether only a ruling can make this trigger hold."""
    return trigger == Trigger.GM or (trigger == Trigger.BINDER_HURT and not entry.binder)


def _unused_in(entry: BeastSheet, sheet: FormSheet) -> list[str]:
    """The parts of one form that no combat rule uses."""
    unused = [
        quality.name
        for quality in sheet.qualities
        if not (_adds_dice(quality, BEASTS_ROLLS) or quality.effect)
        and fold(quality.name) not in (*MOVEMENT_QUALITIES, HEALING_TOUCH)
    ]
    if sheet.zero_power and _needs_a_gm(entry, sheet.zero_power.trigger[0]):
        unused.append(sheet.zero_power.name)
    for special in _specials(sheet).values():
        if special.element and special.effect == Effect.POWER_TRANSFER:  # it is not an attack
            unused.append(f"{special.name} element")
    return unused + ["classification"] * bool(sheet.classification)


def _specials(sheet: FormSheet) -> dict[int, Special]:
    specials: dict[int, Special] = dict(enumerate(sheet.specials, FIRST_SPECIAL))
    return specials | {ZERO_POWER: sheet.zero_power} if sheet.zero_power else specials


def _form_names(sheet: FormSheet) -> FormNames:
    specials = _specials(sheet)
    return FormNames(
        name=str(sheet.name),
        attacks=[specials[which].name if which in specials else None for which in range(ATTACKS)],
        notes=sheet.notes,
        qualities=[quality.name for quality in sheet.qualities],
        classification=sheet.classification,
        ranks=_bonuses(sheet.qualities),
    )


def _bonuses(talents: Sequence[Talent]) -> list[Bonus]:
    return [Bonus(talent.name, talent.rank, list(talent.applies_to)) for talent in talents]
