"""Turning an encounter file into a scene that is ready to begin."""

import json
from functools import cache
from typing import Any

import numpy as np

from beastmind.errors import fold, printable, spelling
from beastmind.formats.documents import Document, Where
from beastmind.formats.schemas import MAX_NAME, MAX_TEXT
from beastmind.games.blood_aria.combat.cast import enlist
from beastmind.games.blood_aria.combat.stats import derive_stats
from beastmind.games.blood_aria.sheets.bestiary import CONTENT
from beastmind.games.blood_aria.sheets.schema import (
    MARKS,
    Creature,
    EncounterSheet,
    HouseSheet,
    Party,
    PartySettings,
    Wanderer,
)
from beastmind.games.blood_aria.state import (
    FIGHT,
    MAX_STARS,
    MAX_WOUNDS,
    STATS,
    Character,
    Fight,
    Role,
)
from beastmind.games.blood_aria.text.names import Names
from beastmind.jit.records import Records, bit
from beastmind.rules.core import MAX_COMBATANTS, Side
from beastmind.rules.labels import labels_of
from beastmind.rules.party_files import party_list, party_settings
from beastmind.rules.sheets.not_simulated import idle_behavior_keys, remarks

LASTING_NUMBERS = ("debts", "reputation", "max_composure")

Listed = tuple[Document, Where, Wanderer | Creature]


@cache
def built_in_house() -> dict[str, Any]:
    return Document.read(CONTENT / "house_rules.yaml").validate(HouseSheet).model_dump()


def empty_scene(overrides: dict[str, Any]) -> tuple[Records, dict[str, Any]]:
    """A fight with its house rules and no one in it, and its names."""
    record, house = np.zeros(1, FIGHT), built_in_house() | overrides
    fight, wounds = record[0], house.pop("wounds")
    fight.blood, fight.wound_names = (
        min(house.pop("starting_blood"), house["most_blood"]),
        len(wounds),
    )
    for name, value in house.items():
        setattr(fight.house, name, value)
    return record, {"cast": [], "wounds": list(wounds), "notes": None}


def wound_number(names: dict[str, Any], name: str) -> int:
    """Its place in the encounter's list, to which it is added if need be."""
    if name not in names["wounds"]:
        names["wounds"].append(name)
    return int(names["wounds"].index(name))


def lasting_marks(names: dict[str, Any], wanderer: Character) -> dict[str, Any]:
    """What outlives a scene."""
    numbers = {name: int(getattr(wanderer, name)) for name in LASTING_NUMBERS}
    return numbers | {"wounds": Names(names).wounds(wanderer)}


def _as_text(value: Any) -> str:
    """What we only keep is only ever shown."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return printable(" ".join(text[:MAX_TEXT].split()))


def _read_wanderer(fight: Fight, names: dict[str, Any], sheet: Wanderer, who: Character) -> Any:
    who.scores, who.level, who.gifted = sheet.stats.scores(), sheet.level, bool(sheet.gifts)
    who.debts, who.reputation = sheet.debts, sheet.reputation
    derive_stats(fight.house, who)
    who.max_composure = sheet.max_composure or max(who.max_composure, sheet.composure or 0)
    who.composure = who.max_composure
    if sheet.composure is not None:
        who.composure = min(sheet.composure, who.max_composure)
    edges: dict[str, dict[str, Any]] = {}
    for edge in sheet.edges:  # one that is written twice is still one advantage
        merged = edges.setdefault(spelling(edge.name), {"name": edge.name, "intents": []})
        merged["intents"] = sorted({*merged["intents"], *map(int, edge.applies_to)})
    for merged in edges.values():
        for intent in merged["intents"]:
            who.edges[intent] += 1
    for item in sheet.inventory:
        if item.is_wound:
            who.wounds[who.wound_count] = wound_number(names, item.name)
            who.wound_count += 1
    return {
        "written": lasting_marks(names, who),
        "edges": list(edges.values()),
        "gifts": [gift.name for gift in sheet.gifts],
        "inventory": [item.name for item in sheet.inventory if not item.is_wound],
    }


def _read_creature(fight: Fight, sheet: Creature, who: Character) -> Any:
    who.side, who.role, who.style, who.feared = Side.FOES, sheet.role, sheet.style, sheet.feared
    who.scores = sheet.abilityScores.scores() if sheet.abilityScores else [10] * STATS
    who.stars, who.intensity = sheet.stars or 1, sheet.intensity or 1
    who.hit_points, who.armor_class = sheet.hitPoints or 0, sheet.armorClass or 0
    who.has_initiative, who.initiative = sheet.initiative is not None, sheet.initiative or 0
    who.has_grudge = bool(sheet.grudgeMoment)
    derive_stats(fight.house, who)
    return {"objective": sheet.objective, "grudge": sheet.grudgeMoment}


def read_sheet(
    fight: Fight, names: dict[str, Any], sheet: Wanderer | Creature, who: Character
) -> dict[str, Any]:
    """Fill a blank record, and return the words that go with it."""
    if isinstance(sheet, Wanderer):
        words, scores = _read_wanderer(fight, names, sheet, who), sheet.stats.kept
    else:
        words = _read_creature(fight, sheet, who)
        scores = sheet.abilityScores.kept if sheet.abilityScores else {}
    who.behavior, who.leader = sheet.behavior, sheet.leader
    kept = {_as_text(key)[:MAX_NAME]: _as_text(one) for key, one in (scores | sheet.kept).items()}
    notes = _as_text(sheet.notes) if sheet.notes else None
    return {**words, "name": sheet.name, "notes": notes, "kept": kept}


def _idle_in_wanderer(sheet: Wanderer) -> list[str]:
    """A blade or a Relic counts only as one of its `edges` or `gifts`."""
    counted = [*sheet.edges, *sheet.gifts]
    names = {spelling(thing.name) for thing in counted}
    idle = [*sheet.stats.kept, *(edge.name for edge in sheet.edges if not edge.applies_to)]
    idle += [f"{thing.name} {key}" for thing in counted for key in thing.kept]
    for item in sheet.inventory:
        if item.is_wound or spelling(item.name) in names:
            idle += [f"{item.name} {key}" for key in item.kept if fold(key) not in MARKS]
        else:
            idle.append(item.name)
    return idle


def _idle_in_creature(sheet: Creature) -> list[str]:
    idle = ["hitPoints"] * bool(sheet.hitPoints and sheet.role != Role.ELITE)
    idle += ["objective"] * bool(sheet.objective and sheet.role != Role.BOSS)
    if sheet.stars == MAX_STARS:  # there is no Strike against it
        idle += ["armorClass"] * bool(sheet.armorClass) + ["style"] * bool(sheet.style)
    if scores := sheet.abilityScores:  # it only ever rolls to lunge
        unrolled = ("constitution", "intelligence", "wisdom", "charisma")
        given = ", ".join(stat for stat in unrolled if stat in scores.model_fields_set)
        idle += [given] * bool(given) + [*scores.kept]
    return idle


class Builder:
    def __init__(self, document: Document) -> None:
        sheet = self.sheet = document.validate(EncounterSheet)
        house: dict[str, Any] = {}
        for _, brought in party_settings(document, "blood-aria", PartySettings):
            house |= brought.house_rules.model_dump(exclude_none=True)
        self.record, self.names = empty_scene(
            house | sheet.house_rules.model_dump(exclude_none=True)
        )
        self.fight: Fight = self.record[0]
        self._set_the_scene(document)

        party_file, under = party_list(document)
        party: list[Wanderer] = party_file.validate(Party, under)
        self.listed: list[Listed] = [
            *((party_file, (*under, at), entry) for at, entry in enumerate(party)),
            *((document, ("foes", at), entry) for at, entry in enumerate(sheet.foes)),
        ]
        slots: list[Listed] = []
        for listed in self.listed:
            self._check(*listed)
            for _ in range(listed[2].count):
                words = read_sheet(self.fight, self.names, listed[2], self.fight.cast[len(slots)])
                self.names["cast"].append(words)
                enlist(self.fight, len(slots))
                slots.append(listed)
        sides = ([(one.name, one.count) for one in team] for team in (party, sheet.foes))
        for words, label in zip(self.names["cast"], labels_of(*sides), strict=True):
            words["label"] = label
        for slot, listed in enumerate(slots):
            self._assign_ward(self.fight.cast[slot], *listed)
        self._order_by_initiative()

    def not_simulated(self) -> list[str]:
        sheets, listed = [sheet for _, _, sheet in self.listed], []
        for sheet in sheets:
            allies = {one.behavior for one in sheets if type(one) is type(sheet)}
            idle = (
                _idle_in_wanderer(sheet)
                if isinstance(sheet, Wanderer)
                else _idle_in_creature(sheet)
            )
            idle += [*sheet.kept, *idle_behavior_keys(sheet, [sheet.behavior], allies)]
            listed += remarks(sheet.name, (_as_text(thing)[:MAX_NAME] for thing in idle))
        return list(dict.fromkeys(listed))

    def _set_the_scene(self, document: Document) -> None:
        fight, sheet = self.fight, self.sheet
        fight.cornered, fight.extraordinary = sheet.cornered, sheet.extraordinary
        fight.sources_used = sum(map(bit, set(sheet.refills_used)))
        self.names["notes"] = sheet.notes
        if sheet.blood is not None:
            if sheet.blood > fight.house.most_blood:
                cause = f'"blood" is at most {fight.house.most_blood}, not {sheet.blood}.'
                document.fail(("blood",), f'{cause} "most_blood" under "house_rules" raises that.')
            fight.blood = sheet.blood
        self.names["starting_blood"] = int(fight.blood)

    def _check(self, document: Document, where: Where, entry: Wanderer | Creature) -> None:
        if self.fight.count + entry.count > MAX_COMBATANTS:
            document.fail((*where, "count"), f"a fight holds at most {MAX_COMBATANTS} combatants.")
        if isinstance(entry, Wanderer) and sum(i.is_wound for i in entry.inventory) > MAX_WOUNDS:
            document.fail((*where, "inventory"), f"a sheet holds at most {MAX_WOUNDS} wounds.")

    def _assign_ward(
        self, who: Character, document: Document, where: Where, entry: Wanderer | Creature
    ) -> None:
        if entry.protects:
            allies = [
                one.slot for one in self.fight.cast[: self.fight.count] if one.side == who.side
            ]
            wards = {self.names["cast"][ally]["name"]: ally for ally in reversed(allies)}
            wards |= {self.names["cast"][ally]["label"]: ally for ally in allies}
            who.protects = wards[
                document.known((*where, "protects"), entry.protects, wards, "ally")
            ]

    def _order_by_initiative(self) -> None:
        cast = self.fight.cast[: self.fight.count]
        for place, who in enumerate(sorted(cast, key=lambda one: (one.side, -one.initiative))):
            who.place = place
