"""Turning an encounter file into a fight that is ready to begin."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import spelling, spelt_as
from beastmind.formats.schemas import Model
from beastmind.jit.bitsets import bit
from beastmind.rules.core import Goal, Side, Status
from beastmind.rules.labels import Labels
from beastmind.rules.sheets.builder import Listing
from beastmind.rules.sheets.conditions import conditions_in
from ..combat.beasts import enlist
from ..state import FIRST_EVENT, MAX_CRITICAL_EFFECTS, MAX_ELEMENTS, Beast, Change, Fight
from ..text.names import ArcanaNames, BeastNames, FactorRolls
from .phrases import WORDS
from .schema import (
    CONTENT,
    AnotherBeast,
    ArcanaCondition,
    ArcanaEvent,
    ArcanaSettings,
    BeastSheet,
    CriticalMove,
    EncounterSheet,
    Factor,
    Matchup,
    Zone,
)
from .summons import SummonBuilder


@cache
def built_in_settings() -> ArcanaSettings:
    return Document.read(CONTENT / "house_rules.yaml").validate(ArcanaSettings)


class ArcanaBuilder(SummonBuilder):
    """Adds the element chart, the zones, the Critical Moves and their like in events."""

    fight_type = Fight
    names_type = ArcanaNames
    sheet_types = (BeastSheet,)
    file_type = EncounterSheet
    party_file_keys = ("house_rules", "elements", "conditions")
    own_triggers = ("gauge N", "binder hurt")  # as `scenario.OwnTrigger` numbers them
    copy_type = AnotherBeast
    limit_note = ", reinforcements included"

    def apply_settings(self) -> None:
        self.unused, self.summoned_at = {}, {}
        self.defined = conditions_in(self.settings, ArcanaCondition, WORDS)
        for source, layer in [(Document({}), built_in_settings()), *self.settings]:
            self._add_to_chart(source, layer.elements or {})

    def add_settings(self, settings: Sequence[tuple[Document, Any]]) -> None:
        """What the fight already has stays as it is."""
        for source, layer in settings:
            rows = layer.elements or {}
            known = self.names.elements
            self._add_to_chart(source, {n: rows[n] for n in rows if not spelt_as(n, known)})
        self.defined = conditions_in(settings, ArcanaCondition, WORDS)

    @classmethod
    @cache
    def built_in_house_rules(cls) -> Model:
        return built_in_settings().house_rules

    def _add_to_chart(self, source: Document, rows: dict[str, Matchup]) -> None:
        """Add rows to the element chart. A new row for an element replaces its old one."""
        names = self.names.elements
        mentioned = [name for row in rows.values() for name in row.strong + row.weak]
        for name in [*rows, *mentioned]:
            spelt = spelling(name) in map(spelling, names)
            if not (spelt if name in rows else spelt_as(name, names)):
                names.append(name.lower())
        if len(names) - 1 > MAX_ELEMENTS:
            cause = f"the limit is {MAX_ELEMENTS} elements, the built-in ones included."
            source.fail(("elements",), cause)

        def number(row: str, element: str) -> int:
            return names.index(source.match_option(("elements", row), element, names, "element"))

        for name, row in rows.items():
            matchups = self.fight.chart[number(name, name)]
            matchups.strong = sum({bit(number(name, other)) for other in row.strong})
            matchups.weak = sum({bit(number(name, other)) for other in row.weak})
        self.fight.element_count = len(names) - 1

    def set_scene(self) -> None:
        fight, file = self.fight, self.file
        zones = file.zones or [Zone(name="the open")]
        fight.zone_count, fight.binder_attacks = len(zones), file.binder_attacks
        for index, zone in enumerate(zones):
            if spelling(zone.name) in map(spelling, self.names.zones):
                self.document.fail(("zones", index), f'two zones are named "{zone.name}".')
            self.names.zones.append(zone.name)
            fight.zones[index] = sum(map(bit, set(zone.features)))
        if file.surprised is not None:
            fight.teams[file.surprised].surprised = True
        for factor in file.environment:
            for side, kind in factor.rolls:
                fight.teams[side].environment[kind] += factor.boosts
        self._name_factors(0, file.environment)

    def _name_factors(self, since: int, factors: list[Factor]) -> None:
        self.names.factors[str(since)] = [factor.name for factor in factors]
        for factor in factors:
            rolls = [[int(side), int(kind), factor.boosts] for side, kind in factor.rolls]
            self.names.environment.append(FactorRolls(factor.name, str(since), rolls))

    def start_labels(self, side: Side, sheets: list[BeastSheet]) -> None:
        taken = [name for one in self.names.combatants for name in (one.label, one.binder) if name]
        beasts = [(sheet.title, sheet.count) for sheet in sheets]
        binders = [(s.binder.name, s.count) for s in sheets if s.binder and not s.lone_binder]
        if side == Side.PARTY:  # a member's label is its stored name, so a binder never changes it
            self.labels, self.binder_labels = Labels(beasts), Labels(binders)
        else:
            self.labels = self.binder_labels = Labels(beasts + binders, taken)

    def label(self, names: BeastNames) -> None:
        names.binder = names.binder and self.binder_labels.next(names.binder)
        super().label(names)

    def enlist(self, slot: int, listing: Listing) -> None:
        zone = self._zone(listing.document, (*listing.where, "zone"), listing.sheet.zone)
        self.fight.beasts[slot].status = Status.ACTIVE
        enlist(self.fight, listing.side, zone)
        if self.house_rules["group_initiative"] and listing.side == Side.FOES:
            first = next(at for at, one in enumerate(self.listings) if one is listing)
            self.fight.beasts[slot].rolls_with = first + 1 if first != slot else 0

    def set_ward(self, beast: Beast, listing: Listing) -> None:
        allies, where = self.allies_by_name(listing.side), (*listing.where, "protects")
        options = [*self.names.zones, *allies]
        ward = listing.document.match_option(where, listing.sheet.protects, options, "ally or zone")
        if ward in allies:
            beast.protects = allies[ward]
        else:
            beast.protects_zone = self.names.zones.index(ward)

    def possible_behaviors(self, slot: int) -> set[int]:
        effects = self.fight.critical_effects[: self.fight.critical_effect_count]
        later = {int(e.value) for e in effects if e.change == Change.BEHAVIOR and e.subject == slot}
        return super().possible_behaviors(slot) | later

    def finish(self) -> None:
        """Reinforcements come first, since other changes may name them."""
        moves = []
        for threshold, listed in sorted(self.file.critical_moves.items()):
            self._name_factors(threshold, [each for one in listed for each in one.environment])
            self.names.moves[str(threshold)] = [move.text for move in listed if move.text]
            for index, move in enumerate(listed):
                moves.append((threshold, ("critical_moves", threshold, index), move))
        for threshold, where, move in moves:
            for slot in self.reinforcements(where, move):
                self._effect(threshold, Change.REINFORCE, slot)
        super().finish()
        for threshold, where, move in moves:
            self._change(threshold, where, move)
            for name, behavior in move.behavior.items():
                for slot in self.group_named((*where, "behavior", name), name):
                    self._effect(threshold, Change.BEHAVIOR, slot, behavior)
        self.reserve_summons()
        for name in reversed(self.defined):  # so that a GM can give those that no sheet uses
            self.condition_number(name)

    def hold_back(self, slot: int) -> None:
        self.fight.beasts[slot].status = Status.WAITING

    def read_own_effects(self, index: int, where: Where, event: ArcanaEvent) -> None:
        self._name_factors(FIRST_EVENT + index, event.environment)
        self._change(FIRST_EVENT + index, where, event)

    def set_place(self, where: Where, place: str) -> str:
        zone = self.fight.objective.place = self._zone(self.document, where, place)
        party = (self.fight.beasts[slot] for slot in self.slots_of(Side.PARTY))
        if self.fight.objective.goal == Goal.ESCAPE and all(one.zone == zone for one in party):
            self.document.fail(where, f"the party starts in {place}, so it has nowhere to go.")
        return self.names.zone(zone)

    def _zone(self, document: Document, where: Where, name: str | None) -> int:
        zones = self.names.zones
        return zones.index(document.match_option(where, name, zones, "zone")) if name else 0

    def _effect(self, threshold: int, change: Change, subject: int, *values: int) -> None:
        if self.fight.critical_effect_count == MAX_CRITICAL_EFFECTS:
            cause = f"can make at most {MAX_CRITICAL_EFFECTS} changes in all."
            if threshold >= FIRST_EVENT:
                self.document.fail(
                    ("events", threshold - FIRST_EVENT), f"Critical Moves and events {cause}"
                )
            self.document.fail(("critical_moves", threshold), f"Critical Moves {cause}")
        effect = self.fight.critical_effects[self.fight.critical_effect_count]
        effect.threshold, effect.change, effect.subject = threshold, change, subject
        effect.value, effect.amount = (*values, 0, 0)[:2]
        self.fight.critical_effect_count += 1

    def _change(self, threshold: int, where: Where, move: CriticalMove) -> None:
        document, everyone = self.document, range(self.fight.count)
        for name, features in move.terrain.items():
            zone = self._zone(document, (*where, "terrain", name), name)
            self._effect(threshold, Change.TERRAIN, zone, sum(map(bit, set(features))))
        for index, name in enumerate(move.obscure):
            zone = self._zone(document, (*where, "obscure", index), name)
            self._effect(threshold, Change.OBSCURE, zone)
        for factor in move.environment:
            for side, kind in factor.rolls:
                self._effect(threshold, Change.ENVIRONMENT, side, kind, factor.boosts)
        for index, name in enumerate(move.evolve):
            at = (*where, "evolve", index)
            for slot in self.named(at, name, everyone, "beast"):
                if not self.fight.beasts[slot].top_is_evolution:
                    document.fail(at, f"{name} has no higher form to evolve into.")
                self._effect(threshold, Change.EVOLVE, slot)
                self.now_simulated(self.listings[slot].sheet)
        for name, element in move.element.items():
            at = (*where, "element", name)
            for slot in self.named(at, name, everyone, "beast"):
                number = self.element(document, at, element)
                self._effect(threshold, Change.ELEMENT, slot, number)
