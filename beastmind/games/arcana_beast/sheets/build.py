"""Turning an encounter file into a fight that is ready to begin."""

from functools import cache

from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import spelling, spelt_as
from beastmind.formats.schemas import Model
from beastmind.jit.bitsets import bit
from beastmind.rules.core import Side, Status
from beastmind.rules.labels import Labels
from beastmind.rules.sheets.builder import Listing
from ..combat.beasts import enlist
from ..state import MAX_CRITICAL_EFFECTS, MAX_ELEMENTS, Beast, Change, Fight
from ..text.names import ArcanaNames, BeastNames
from .forms import BeastBuilder
from .schema import (
    CONTENT,
    ArcanaSettings,
    BeastSheet,
    CriticalMove,
    EncounterSheet,
    Matchup,
    Reinforcement,
    Zone,
)


@cache
def built_in_settings() -> ArcanaSettings:
    return Document.read(CONTENT / "house_rules.yaml").validate(ArcanaSettings)


class ArcanaBuilder(BeastBuilder):
    """Adds the element chart, the zones and the Critical Moves."""

    fight_type = Fight
    names_type = ArcanaNames
    sheet_types = (BeastSheet,)
    file_type = EncounterSheet
    party_file_keys = ("house_rules", "elements")
    limit_note = ", reinforcements included"

    def apply_settings(self) -> None:
        self.unused = {}
        for source, layer in [(Document({}), built_in_settings()), *self.settings]:
            self._add_to_chart(source, layer.elements or {})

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
        self.names.factors["0"] = [factor.name for factor in file.environment]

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
        """Read the Critical Moves. Reinforcements come first, since other changes may name them."""
        moves = []
        for threshold, listed in sorted(self.file.critical_moves.items()):
            self.names.factors[str(threshold)] = [f.name for one in listed for f in one.environment]
            self.names.moves[str(threshold)] = [move.text for move in listed if move.text]
            for index, move in enumerate(listed):
                moves.append((threshold, ("critical_moves", threshold, index), move))
        for threshold, where, move in moves:
            self._reinforce(threshold, where, move)
        for threshold, where, move in moves:
            self._change(threshold, where, move)

    def _zone(self, document: Document, where: Where, name: str | None) -> int:
        zones = self.names.zones
        return zones.index(document.match_option(where, name, zones, "zone")) if name else 0

    def _named(self, where: Where, name: str, among: range | list[int], what: str) -> list[int]:
        """The slot with this label, or the slots of all that were made from the sheet so named.

        Where both sides have the name, it means the foes.
        """
        slots: dict[str, list[int]] = {}
        for side in Side:
            titles: dict[str, list[int]] = {}
            for slot in sorted({*among} & {*self.slots_of(side)}):
                titles.setdefault(self.names.beast(slot).name, []).append(slot)
            slots |= titles
        for slot in among:
            slots.setdefault(self.names.of(slot), [slot])
        return slots[self.document.match_option(where, name, slots, what)]

    def _effect(self, threshold: int, change: Change, subject: int, *values: int) -> None:
        if self.fight.critical_effect_count == MAX_CRITICAL_EFFECTS:
            cause = f"Critical Moves can make at most {MAX_CRITICAL_EFFECTS} changes in all."
            self.document.fail(("critical_moves", threshold), cause)
        effect = self.fight.critical_effects[self.fight.critical_effect_count]
        effect.threshold, effect.change, effect.subject = threshold, change, subject
        effect.value, effect.amount = (*values, 0, 0)[:2]
        self.fight.critical_effect_count += 1

    def _reinforce(self, threshold: int, where: Where, move: CriticalMove) -> None:
        for index, sheet in enumerate(move.reinforce):
            at = (*where, "reinforce", index)
            entry = self._copy_of(at, sheet) if sheet.is_copy else sheet
            for slot in self.add(Listing(self.document, at, entry, Side.FOES)):
                self.fight.beasts[slot].status = Status.WAITING
                self._effect(threshold, Change.REINFORCE, slot)

    def _copy_of(self, where: Where, wanted: Reinforcement) -> BeastSheet:
        slot = self._named(where, wanted.title, self.slots_of(Side.FOES), "foe")[0]
        model: BeastSheet = self.listings[slot].sheet
        fresh = {"count": wanted.count, "zone": wanted.zone or model.zone, "leader": False}
        return model.model_copy(update=fresh)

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
            for slot in self._named(at, name, everyone, "beast"):
                if not self.fight.beasts[slot].top_is_evolution:
                    document.fail(at, f"{name} has no higher form to evolve into.")
                self._effect(threshold, Change.EVOLVE, slot)
                self.now_simulated(self.listings[slot].sheet)
        for name, element in move.element.items():
            at = (*where, "element", name)
            for slot in self._named(at, name, everyone, "beast"):
                number = self.element(document, at, element)
                self._effect(threshold, Change.ELEMENT, slot, number)
        for name, behavior in move.behavior.items():
            for slot in self._named((*where, "behavior", name), name, everyone, "beast"):
                self._effect(threshold, Change.BEHAVIOR, slot, behavior)
