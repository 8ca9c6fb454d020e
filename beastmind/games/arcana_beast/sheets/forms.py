"""Filling in a beast's record from its sheet."""

from collections.abc import Sequence

from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import spelt_as
from beastmind.rules.core import Status
from beastmind.rules.sheets.builder import Listing, remarks
from beastmind.rules.sheets.triggers import near_miss
from ..combat.beasts import (
    fill_unlisted_forms,
    give_ordinary_attacks,
    hp_by_stage,
    nearest_listed_stage,
)
from ..state import (
    ATTACKS,
    FIRST_SPECIAL,
    MAX_ELEMENTS,
    NO_ELEMENT,
    STAGES,
    ZERO_POWER,
    Attack,
    Beast,
    Binder,
    Form,
    Trigger,
    TriggerRule,
)
from ..text.names import STATS, BeastNames, Bonus, FormNames, trigger_in_words
from .effects import range_of
from .items import ItemBuilder
from .qualities import BINDERS_ROLLS, LONE_BINDERS_ROLLS, QualityBuilder, adds_dice, rolls_of
from .schema import BeastSheet, BinderSheet, Evolution, FormSheet, Special, Talent, ZeroPower

ELEMENT_NEAR_MISS = 0.75


def _fill_in_basics(form: Form, sheet: FormSheet | BinderSheet, talents: Sequence[Talent]) -> None:
    """The stats, and the dice that Talents or Qualities add to each roll."""
    form.listed = True
    for stat in STATS:
        setattr(form, stat, getattr(sheet, stat))
    for talent in talents:
        for roll in rolls_of(talent):
            setattr(form.ranks, roll, getattr(form.ranks, roll) + talent.rank)


class BeastBuilder(QualityBuilder, ItemBuilder):
    """The part of `ArcanaBuilder` that reads one sheet, and notes what it cannot simulate."""

    def element(self, document: Document, where: Where, name: str | None) -> int:
        """An element that the chart lacks is added, with no matchups."""
        if name is None:
            return NO_ELEMENT
        elements = self.names.elements
        if not spelt_as(name, elements) and not near_miss(name, elements, ELEMENT_NEAR_MISS):
            remark = f'The element "{name}": it has no matchups until `elements` gives some'
            self.unused[remark] = None
            if len(elements) > MAX_ELEMENTS:
                return NO_ELEMENT
            elements.append(name.lower())
            self.fight.element_count += 1
        return elements.index(document.match_option(where, name, elements, "element"))

    def read_sheet(self, beast: Beast, listing: Listing) -> BeastNames:
        entry: BeastSheet = listing.sheet
        names = BeastNames(forms=[None] * STAGES, stage=entry.stage or 0)
        names.talents = _bonuses(entry.binder.talents if entry.binder else [])
        if entry.lone_binder:
            self._binder_form(entry.lone_binder, beast.forms[0], LONE_BINDERS_ROLLS)
            beast.lone_binder, beast.hp = True, beast.forms[0].max_hp
            self.skip(entry.title, [item.name for item in entry.lone_binder.items])
            self.skip(entry.title, sorted(entry.lone_binder.model_fields_set & {"vessel"}))
            names.forms[0] = _form_names(FormSheet(name=entry.title))
            return names
        if entry.binder:
            self._binder(listing, beast.binder, names)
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

    def _binder_form(self, sheet: BinderSheet, form: Form, rolls: set[str]) -> None:
        _fill_in_basics(form, sheet, sheet.talents)
        form.max_hp = sheet.stamina or self.house_rules["binder_stamina"]
        give_ordinary_attacks(form)
        self.skip(sheet.name, [one.name for one in sheet.talents if not adds_dice(one, rolls)])
        self.skip(sheet.name, ["flaw"] if sheet.flaw else [])

    def _binder(self, listing: Listing, binder: Binder, names: BeastNames) -> None:
        sheet: BinderSheet = listing.sheet.binder
        self._binder_form(sheet, binder.form, BINDERS_ROLLS)
        binder.status, binder.stamina = Status.ACTIVE, binder.form.max_hp
        binder.vessel = str(sheet.vessel).casefold() not in ("false", "no", "none")
        for index, item in enumerate(sheet.items):
            if item.printed is None:
                self.read_item(
                    listing, (*listing.where, "binder", "items", index), item, binder, names
                )
            else:
                binder.items[item.printed] += item.count
                names.items[item.printed.name.lower()] = item.name
        names.binder, names.flaw = sheet.name, sheet.flaw
        names.stocked = list(map(int, binder.items))
        names.home_made_stocked = [int(item.count) for item in binder.home_made_items]

    def _forms(self, listing: Listing, beast: Beast, names: BeastNames) -> None:
        where, entry = listing.where, listing.sheet
        base = beast.stage = entry.stage or 0
        beast.top_stage = max([base, *(form.stage for form in entry.evolutions)])
        beast.top_trigger.trigger = Trigger.ALWAYS
        sheets: dict[int, FormSheet] = {base: entry}
        self._form(listing, where, entry, beast.forms[base])
        # Each form inherits from the next one towards the base Stage.
        outwards = sorted(enumerate(entry.evolutions), key=lambda pair: abs(pair[1].stage - base))
        for index, change in outwards:
            stage, form = change.stage, beast.forms[change.stage]
            neighbour = max(sheets) if stage > base else min(sheets)
            given = {key: getattr(change, key) for key in change.model_fields_set}
            sheets[stage] = sheets[neighbour].model_copy(update={"hp": None} | given)
            self._form(listing, (*where, "evolutions", index), sheets[stage], form)
            form.heals = change.heals
            if change.heals and stage == 0:  # nothing evolves into Stage 0
                self.skip(entry.name, [f"{change.name} heals"])
            if change.hp is None:  # extra HP on one form never makes evolving a loss
                keep = max if stage > base else min
                form.max_hp = keep(form.max_hp, beast.forms[neighbour].max_hp)
            self._top_trigger(listing, (*where, "evolutions", index), change, beast)
        fill_unlisted_forms(self.fight.house, beast)
        for stage in range(beast.top_stage + 1):
            names.forms[stage] = _form_names(sheets[nearest_listed_stage(beast, stage)])
        if beast.top_is_evolution:
            top = next(form for form in entry.evolutions if form.stage == beast.top_stage)
            names.trigger = top.trigger and top.trigger.prose

    def _top_trigger(self, listing: Listing, where: Where, change: Evolution, beast: Beast) -> None:
        if change.trigger and change.stage == beast.top_stage:
            beast.top_is_evolution = True
            self._trigger(listing, where, change, beast.top_trigger)
        elif change.forecast_as or (change.trigger and change.trigger.trigger != Trigger.ALWAYS):
            self.skip(listing.sheet.name, [f"{change.name} trigger"])  # lower Stages cost nothing

    def _trigger(
        self, listing: Listing, where: Where, sheet: Evolution | ZeroPower, rule: TriggerRule
    ) -> None:
        assert sheet.trigger
        entry, prose = listing.sheet, sheet.trigger.prose
        if sheet.forecast_as and sheet.trigger.trigger != Trigger.GM:
            cause = '"forecast_as" stands in for a trigger that is in prose, and this one is not.'
            listing.document.fail((*where, "forecast_as"), cause)
        rule.trigger, rule.number, _ = sheet.forecast_as or sheet.trigger
        rule.prose = bool(prose or sheet.forecast_as)
        (power,) = remarks(entry.name, [sheet.name])
        if sheet.forecast_as:
            self.assumed_triggers.append(f'{power} as "{trigger_in_words(rule)}"')
        elif prose:
            self.open_triggers.append(power)
        if prose:
            self.unused[f"{power} trigger: {prose}"] = None
        elif _needs_a_gm(entry, rule.trigger):
            self.unused[power] = None

    def _form(self, listing: Listing, where: Where, sheet: FormSheet, form: Form) -> None:
        document, owner = listing.document, listing.sheet.name
        _fill_in_basics(form, sheet, sheet.qualities)
        form.element = self.element(document, (*where, "element"), sheet.element)
        form.max_hp = sheet.hp or hp_by_stage(self.fight.house, sheet.stage or 0, form.endurance)
        uses = sheet.special_uses
        form.special_uses = max(1, form.spirit) if uses is None else uses
        form.extra_actions = sheet.actions - 1
        give_ordinary_attacks(form)
        self.read_qualities(listing, where, sheet, form)
        for which, special in _specials(sheet).items():
            at = ("zero_power",) if which == ZERO_POWER else ("specials", which - FIRST_SPECIAL)
            self._special(listing, (*where, *at), special, form.attacks[which])
        if sheet.zero_power:
            self._trigger(listing, (*where, "zero_power"), sheet.zero_power, form.zero_power)
        self.skip(owner, ["classification"] * bool(sheet.classification))

    def _special(self, listing: Listing, where: Where, special: Special, attack: Attack) -> None:
        document, owner = listing.document, listing.sheet.name
        parts = self.parts_of(document, where, special.effect)
        number, effects = self.read_effects(document, where, special, parts, listing.side)
        attack.range, attack.rank = range_of(special.range, effects.targets), special.rank
        attack.effect = number  # type: ignore[assignment]
        attack.element = self.element(document, (*where, "element"), special.element)
        self.keep_prose(owner, special.name, parts)
        if effects.only_prose and not effects.prose:
            self.skip(owner, [special.name])
        elif special.element and not effects.hostile:  # it is not an attack
            self.skip(owner, [f"{special.name} element"])


def _needs_a_gm(entry: BeastSheet, trigger: Trigger) -> bool:
    """Whether only a ruling can make this trigger hold."""
    return trigger == Trigger.GM or (trigger == Trigger.BINDER_HURT and not entry.binder)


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
        trigger=sheet.zero_power.trigger.prose if sheet.zero_power else None,
    )


def _bonuses(talents: Sequence[Talent]) -> list[Bonus]:
    return [Bonus(talent.name, talent.rank, list(talent.applies_to)) for talent in talents]
