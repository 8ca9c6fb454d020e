"""Turning an encounter file into a scene that is ready to begin."""

import json
from typing import Any

from beastmind.errors import printable
from beastmind.formats.matching import fold, spelling
from beastmind.formats.schemas import MAX_NAME, MAX_TEXT
from beastmind.jit.bitsets import bit
from beastmind.rules.sheets.builder import Builder, Listing
from ..combat.cast import enlist
from ..combat.stats import derive_stats
from ..state import MAX_STARS, MAX_WOUNDS, STATS, Character, Fight, Role
from ..text.names import BloodAriaNames, CharacterNames, CreatureNames, EdgeNames, WandererNames
from .schema import CONTENT, MARKS, Creature, EncounterSheet, Wanderer


def _as_text(value: Any) -> str:
    """Any value as one printable line."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return printable(" ".join(text[:MAX_TEXT].split()))


def _unused_in_wanderer(sheet: Wanderer) -> list[str]:
    """A blade or a Relic counts only as one of its `edges` or `gifts`."""
    counted = [*sheet.edges, *sheet.gifts]
    names = {spelling(thing.name) for thing in counted}
    unused = [*sheet.stats.kept, *(edge.name for edge in sheet.edges if not edge.applies_to)]
    unused += [f"{thing.name} {key}" for thing in counted for key in thing.kept]
    for item in sheet.inventory:
        if item.is_wound or spelling(item.name) in names:
            unused += [f"{item.name} {key}" for key in item.kept if fold(key) not in MARKS]
        else:
            unused.append(item.name)
    return unused


def _unused_in_creature(sheet: Creature) -> list[str]:
    unused = ["hitPoints"] * bool(sheet.hitPoints and sheet.role != Role.ELITE)
    unused += ["objective"] * bool(sheet.objective and sheet.role != Role.BOSS)
    if sheet.stars == MAX_STARS:  # there is no Strike against it
        unused += ["armorClass"] * bool(sheet.armorClass) + ["style"] * bool(sheet.style)
    if scores := sheet.abilityScores:  # it only ever rolls to lunge
        unrolled = ("constitution", "intelligence", "wisdom", "charisma")
        given = ", ".join(stat for stat in unrolled if stat in scores.model_fields_set)
        unused += [given] * bool(given) + [*scores.kept]
    return unused


class BloodAriaBuilder(Builder):
    names: BloodAriaNames
    fight_type = Fight
    names_type = BloodAriaNames
    sheet_types = (Wanderer, Creature)
    file_type = EncounterSheet
    house_rules_file = CONTENT / "house_rules.yaml"
    encounter_word = "scene"
    default_title = "A scene"

    def apply_settings(self) -> None:
        self.names.wounds = list(self.house_rules["wounds"])
        self.fight.wound_names = len(self.names.wounds)
        self.fight.blood = min(self.house_rules["starting_blood"], self.house_rules["most_blood"])

    def set_scene(self) -> None:
        fight, file = self.fight, self.file
        fight.cornered, fight.extraordinary = file.cornered, file.extraordinary
        fight.sources_used = sum(map(bit, set(file.refills_used)))
        self.names.notes = file.notes
        if file.blood is not None:
            if file.blood > fight.house.most_blood:
                cause = f'"blood" is at most {fight.house.most_blood}, not {file.blood}.'
                advice = '"most_blood" under "house_rules" raises that.'
                self.document.fail(("blood",), f"{cause} {advice}")
            fight.blood = file.blood
        self.names.starting_blood = int(fight.blood)

    def read_sheet(self, who: Character, listing: Listing) -> CharacterNames:
        sheet = listing.sheet
        names: CharacterNames
        if isinstance(sheet, Wanderer):
            if sum(item.is_wound for item in sheet.inventory) > MAX_WOUNDS:
                listing.fail("inventory", f"a sheet holds at most {MAX_WOUNDS} wounds.")
            names, kept = self._read_wanderer(who, sheet), sheet.stats.kept | sheet.kept
        else:
            names = self._read_creature(who, sheet)
            kept = (sheet.abilityScores.kept if sheet.abilityScores else {}) | sheet.kept
        names.kept = {_as_text(key)[:MAX_NAME]: _as_text(value) for key, value in kept.items()}
        names.notes = _as_text(sheet.notes) if sheet.notes else None
        return names

    def _read_wanderer(self, who: Character, sheet: Wanderer) -> WandererNames:
        who.scores, who.level, who.gifted = sheet.stats.scores(), sheet.level, bool(sheet.gifts)
        who.debts, who.reputation = sheet.debts, sheet.reputation
        derive_stats(self.fight.house, who)
        who.max_composure = sheet.max_composure or max(who.max_composure, sheet.composure or 0)
        who.composure = who.max_composure
        if sheet.composure is not None:
            who.composure = min(sheet.composure, who.max_composure)
        edges: dict[str, EdgeNames] = {}
        for edge in sheet.edges:  # an edge that is written twice still counts once
            merged = edges.setdefault(spelling(edge.name), EdgeNames(edge.name, []))
            merged.intents = sorted({*merged.intents, *map(int, edge.applies_to)})
        for merged in edges.values():
            for intent in merged.intents:
                who.edges[intent] += 1
        self.names.set_wounds(who, [item.name for item in sheet.inventory if item.is_wound])
        return WandererNames(
            written=self.names.marks_of(who),
            edges=list(edges.values()),
            gifts=[gift.name for gift in sheet.gifts],
            inventory=[item.name for item in sheet.inventory if not item.is_wound],
        )

    def _read_creature(self, who: Character, sheet: Creature) -> CreatureNames:
        who.role, who.style, who.feared = sheet.role, sheet.style, sheet.feared
        who.scores = sheet.abilityScores.scores() if sheet.abilityScores else [10] * STATS
        who.stars, who.intensity = sheet.stars or 1, sheet.intensity or 1
        who.hit_points, who.armor_class = sheet.hitPoints or 0, sheet.armorClass or 0
        who.has_initiative, who.initiative = sheet.initiative is not None, sheet.initiative or 0
        who.has_grudge = bool(sheet.grudgeMoment)
        derive_stats(self.fight.house, who)
        return CreatureNames(objective=sheet.objective, grudge=sheet.grudgeMoment)

    def enlist(self, slot: int, listing: Listing) -> None:
        enlist(self.fight, slot)

    def finish(self) -> None:
        cast = self.fight.cast[: self.fight.count]
        for place, who in enumerate(sorted(cast, key=lambda one: (one.side, -one.initiative))):
            who.place = place

    def unused_keys(self, sheet: Wanderer | Creature) -> list[str]:
        if isinstance(sheet, Wanderer):
            unused = _unused_in_wanderer(sheet)
        else:
            unused = _unused_in_creature(sheet)
        return [_as_text(key)[:MAX_NAME] for key in [*unused, *sheet.kept]]
