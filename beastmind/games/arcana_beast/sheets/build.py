"""Turning an encounter file into a fight that is ready to begin."""

from functools import cache
from typing import Any

import numpy as np

from beastmind.errors import spelling, spelt_as
from beastmind.formats.documents import Document, Where
from beastmind.games.arcana_beast.combat.beasts import enlist
from beastmind.games.arcana_beast.sheets.bestiary import CONTENT
from beastmind.games.arcana_beast.sheets.forms import SheetReader
from beastmind.games.arcana_beast.sheets.schema import (
    CriticalMove,
    EncounterSheet,
    Entry,
    Matchup,
    PartySettings,
    Reinforcement,
    Settings,
    Team,
    Zone,
)
from beastmind.games.arcana_beast.state import (
    FIGHT,
    MAX_CRITICAL_EFFECTS,
    MAX_ELEMENTS,
    Change,
    Fight,
)
from beastmind.jit.records import bit
from beastmind.rules.core import MAX_COMBATANTS, Side, Status
from beastmind.rules.labels import Labels
from beastmind.rules.party_files import party_list, party_settings
from beastmind.rules.sheets.not_simulated import idle_behavior_keys, remarks

Listed = tuple[Document, Where, Entry]


@cache
def built_in_settings() -> Settings:
    return Document.read(CONTENT / "house_rules.yaml").validate(Settings)


class Field:
    """A fight with its house rules and element chart, and no one in it."""

    def __init__(
        self, document: Document, settings: Settings, *earlier: tuple[Document, Settings]
    ) -> None:
        """The settings override the earlier ones, which override those that are built in."""
        self.document, self.record = document, np.zeros(1, FIGHT)
        self.fight: Fight = self.record[0]
        house, elements = dict[str, Any](), ["none"]
        for source, layer in [(document, built_in_settings()), *earlier, (document, settings)]:
            house |= layer.house_rules.model_dump(exclude_none=True)
            self._add_to_chart(source, layer.elements or {}, elements)
        stamina = house.pop("binder_stamina")
        for name, value in house.items():
            setattr(self.fight.house, name, value)
        self.reader = SheetReader(self.fight.house, stamina, elements)

    def _add_to_chart(self, source: Document, rows: dict[str, Matchup], names: list[str]) -> None:
        """An element that has a row already gets the new one in its place."""
        mentioned = [name for row in rows.values() for name in row.strong + row.weak]
        for name in [*rows, *mentioned]:
            spelt = spelling(name) in map(spelling, names)
            if not (spelt if name in rows else spelt_as(name, names)):
                names.append(name.lower())
        if len(names) - 1 > MAX_ELEMENTS:
            cause = f"the limit is {MAX_ELEMENTS} elements, the built-in ones included."
            source.fail(("elements",), cause)
        for name, row in rows.items():
            own, strong, weak = (
                {
                    names.index(source.known(("elements", name), one, names, "element"))
                    for one in listed
                }
                for listed in ([name], row.strong, row.weak)
            )
            matchups = self.fight.chart[own.pop()]
            matchups.strong, matchups.weak = sum(map(bit, strong)), sum(map(bit, weak))
        self.fight.element_count = len(names) - 1


class Builder(Field):
    def __init__(self, document: Document) -> None:
        sheet = self.sheet = document.validate(EncounterSheet)
        super().__init__(document, sheet, *party_settings(document, "arcana-beast", PartySettings))
        zones = sheet.zones or [Zone(name="the open")]
        self.zones = [zone.name for zone in zones]
        self.beasts: list[dict[str, Any]] = []
        self.entries: list[Listed] = []
        self._set_the_scene(zones)

        party_file, under = party_list(document)
        party: list[Entry] = party_file.validate(Team, under)
        self._add_side(Side.PARTY, party_file, under, party)
        self._add_side(Side.FOES, document, ("foes",), sheet.foes)
        moves = [
            (threshold, ("critical_moves", threshold, index), move)
            for threshold, moves in sorted(sheet.critical_moves.items())
            for index, move in enumerate(moves)
        ]
        for threshold, where, move in moves:
            self._reinforce(threshold, where, move)
        for threshold, where, move in moves:
            self._change(threshold, where, move)
        self._assign_wards()

    def names(self) -> dict[str, Any]:
        moves = self.sheet.critical_moves
        factors = {
            str(threshold): [
                factor.name for move in moves[threshold] for factor in move.environment
            ]
            for threshold in moves
        }
        return {
            "beasts": self.beasts,
            "zones": self.zones,
            "elements": self.reader.elements,
            "factors": factors | {"0": [factor.name for factor in self.sheet.environment]},
            "moves": {str(at): [move.text for move in moves[at] if move.text] for at in moves},
        }

    def not_simulated(self) -> list[str]:
        listed, beasts = [*self.reader.not_simulated], self.fight.beasts
        behaviors = [{int(beast.behavior)} for beast in beasts]
        for effect in self.fight.critical_effects[: self.fight.critical_effect_count]:
            if effect.change == Change.BEHAVIOR:
                behaviors[effect.subject].add(int(effect.value))
        for slot, (_, _, entry) in enumerate(self.entries):
            allies = {one for ally in self._side(beasts[slot].side) for one in behaviors[ally]}
            listed += remarks(entry.title, idle_behavior_keys(entry, behaviors[slot], allies))
        return list(dict.fromkeys(listed))

    def _add_side(self, side: Side, document: Document, under: Where, team: list[Entry]) -> None:
        taken = [name for one in self.beasts for name in (one["label"], one["binder"]) if name]
        beasts = [(entry.title, entry.count) for entry in team]
        binders = [(e.binder.name, e.count) for e in team if e.binder and not e.lone_binder]
        if side == Side.PARTY:  # a member's label is its stored name, so a binder never changes it
            self.labels, self.binder_labels = Labels(beasts), Labels(binders)
        else:
            self.labels = self.binder_labels = Labels(beasts + binders, taken)
        for index, entry in enumerate(team):
            self._add(side, (document, (*under, index), entry), Status.ACTIVE)

    def _set_the_scene(self, zones: list[Zone]) -> None:
        fight, sheet = self.fight, self.sheet
        fight.zone_count, fight.binder_attacks = len(zones), sheet.binder_attacks
        for index, zone in enumerate(zones):
            if spelling(zone.name) in map(spelling, self.zones[:index]):
                self.document.fail(("zones", index), f'two zones are named "{zone.name}".')
            fight.zones[index] = sum(map(bit, set(zone.features)))
        if sheet.surprised is not None:
            fight.teams[sheet.surprised].surprised = True
        for factor in sheet.environment:
            for side in set(factor.side):
                for kind in set(factor.applies_to):
                    fight.teams[side].environment[kind] += factor.boosts

    def _zone(self, document: Document, where: Where, name: str | None) -> int:
        return self.zones.index(document.known(where, name, self.zones, "zone")) if name else 0

    def _add(self, side: Side, listed: Listed, status: Status) -> range:
        document, where, entry = listed
        slots = range(self.fight.count, self.fight.count + entry.count)
        if slots.stop > MAX_COMBATANTS:
            cause = f"a fight holds at most {MAX_COMBATANTS} combatants, reinforcements included."
            document.fail((*where, "count"), cause)
        for slot in slots:
            beast = self.fight.beasts[slot]
            names = self.reader.read(document, where, entry, beast)
            beast.status = status
            enlist(self.fight, side, self._zone(document, (*where, "zone"), entry.zone))
            binder = names["binder"] and self.binder_labels.next(names["binder"])
            self.beasts.append(names | {"label": self.labels.next(entry.title), "binder": binder})
            self.entries.append(listed)
        return slots

    def _named(self, where: Where, name: str, among: range | list[int], what: str) -> list[int]:
        """The slots of the one with this label, or of all those with this sheet's name.

        Where both sides have the name, it means the foes.
        """
        slots: dict[str, list[int]] = {}
        for side in Side:
            titles: dict[str, list[int]] = {}
            for slot in sorted({*among} & {*self._side(side)}):
                titles.setdefault(self.entries[slot][2].title, []).append(slot)
            slots |= titles
        for slot in among:
            slots.setdefault(self.beasts[slot]["label"], [slot])
        return slots[self.document.known(where, name, slots, what)]

    def _side(self, side: Side) -> list[int]:
        return [slot for slot in range(self.fight.count) if self.fight.beasts[slot].side == side]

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
            for slot in self._add(Side.FOES, (self.document, at, entry), Status.WAITING):
                self._effect(threshold, Change.REINFORCE, slot)

    def _copy_of(self, where: Where, wanted: Reinforcement) -> Entry:
        model = self.entries[self._named(where, wanted.title, self._side(Side.FOES), "foe")[0]][2]
        fresh = {"count": wanted.count, "zone": wanted.zone or model.zone, "leader": False}
        return model.model_copy(update=fresh)

    def _change(self, threshold: int, where: Where, move: CriticalMove) -> None:
        document, everyone = self.document, range(self.fight.count)
        for name, features in move.terrain.items():
            zone = self._zone(document, (*where, "terrain", name), name)
            self._effect(threshold, Change.TERRAIN, zone, sum(map(bit, set(features))))
        for index, name in enumerate(move.obscure):
            self._effect(
                threshold, Change.OBSCURE, self._zone(document, (*where, "obscure", index), name)
            )
        for factor in move.environment:
            for side in set(factor.side):
                for kind in set(factor.applies_to):
                    self._effect(threshold, Change.ENVIRONMENT, side, kind, factor.boosts)
        for index, name in enumerate(move.evolve):
            at = (*where, "evolve", index)
            for slot in self._named(at, name, everyone, "beast"):
                if not self.fight.beasts[slot].top_is_evolution:
                    document.fail(at, f"{name} has no higher form to evolve into.")
                self._effect(threshold, Change.EVOLVE, slot)
                self.reader.now_simulated(self.entries[slot][2])
        for name, element in move.element.items():
            at = (*where, "element", name)
            for slot in self._named(at, name, everyone, "beast"):
                self._effect(
                    threshold, Change.ELEMENT, slot, self.reader.element(document, at, element)
                )
        for name, behavior in move.behavior.items():
            for slot in self._named((*where, "behavior", name), name, everyone, "beast"):
                self._effect(threshold, Change.BEHAVIOR, slot, behavior)

    def _assign_wards(self) -> None:
        for slot, (document, where, entry) in enumerate(self.entries):
            if entry.protects:
                beast = self.fight.beasts[slot]
                allies = self._side(beast.side)
                wards = {self.entries[ally][2].title: ally for ally in reversed(allies)}
                wards |= {self.beasts[ally]["label"]: ally for ally in allies}
                options = [*self.zones, *wards]
                ward = document.known((*where, "protects"), entry.protects, options, "ally or zone")
                if ward in wards:
                    beast.protects = wards[ward]
                else:
                    beast.protects_zone = self.zones.index(ward)
