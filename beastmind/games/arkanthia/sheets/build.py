"""Turning an encounter file into a fight that is ready to begin."""

from functools import cache
from typing import Any

import numpy as np

from beastmind.formats.documents import Document, Where
from beastmind.games.arkanthia.actions import MAX_WEAPONS
from beastmind.games.arkanthia.combat.fighters import derive, enlist, set_status
from beastmind.games.arkanthia.combat.ground import bound_field, on_field, spot_of
from beastmind.games.arkanthia.combat.weapons import add_weapon, rate_weapon
from beastmind.games.arkanthia.combat.wounds import least_conscious_hp
from beastmind.games.arkanthia.sheets.cast import CONTENT
from beastmind.games.arkanthia.sheets.schema import (
    EncounterSheet,
    Entry,
    HouseSheet,
    PartySettings,
    Team,
    WeaponFigures,
    WeaponSheet,
)
from beastmind.games.arkanthia.state import (
    ENDLESS,
    FIGHT,
    METRE,
    Fight,
    Fighter,
    HouseRules,
    Kind,
    Weapon,
)
from beastmind.games.arkanthia.text.units import kind_in_words, points
from beastmind.jit.records import NOBODY, Records
from beastmind.rules.core import MAX_COMBATANTS, Side, Status
from beastmind.rules.labels import labels_of
from beastmind.rules.party_files import party_list, party_settings
from beastmind.rules.sheets.not_simulated import idle_behavior_keys, remarks

FRONTS = {Side.PARTY: 0, Side.FOES: 10 * METRE}  # where a side stands if its sheets do not say
ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "charisma")


@cache
def built_in_house_rules() -> HouseSheet:
    return Document.read(CONTENT / "house_rules.yaml").validate(HouseSheet)


def _adjust(weapon: Weapon, figures: WeaponFigures) -> None:
    if figures.damage:
        weapon.dice, weapon.sides, weapon.bonus = figures.damage
    weapon.reach = figures.reach or weapon.reach
    if figures.ammo is not None and weapon.kind >= Kind.THROWN:
        weapon.ammo = figures.ammo


def empty_field(*overrides: HouseSheet) -> Records:
    """A fight with its house rules, and no one in it."""
    record, sheets = np.zeros(1, FIGHT), (built_in_house_rules(), *overrides)
    house: HouseRules = record[0].house
    record["teams"]["target"] = NOBODY
    for sheet in sheets:
        for name, value in sheet:
            if name != "weapons" and value is not None:
                setattr(house, name, value)
    for kind in Kind:
        weapon = house.weapons[kind]
        weapon.kind, weapon.reach, weapon.ammo = kind, house.melee_reach, ENDLESS
        for sheet in sheets:
            _adjust(weapon, sheet.weapons.get(kind, WeaponFigures()))
    return record


def _weapons(
    document: Document, where: Where, house: HouseRules, entry: Entry
) -> list[WeaponSheet]:
    for index, sheet in enumerate(entry.weapons):
        if sheet.ammo is not None and sheet.kind < Kind.THROWN:
            at = (*where, "weapons", index, "ammo")
            document.fail(at, "only a bow or a thrown weapon has ammo.")
    if any(sheet.kind < Kind.THROWN for sheet in entry.weapons):
        return entry.weapons
    if len(entry.weapons) == MAX_WEAPONS:
        document.fail((*where, "weapons"), f"of {MAX_WEAPONS} weapons, one must be for melee.")
    return [*entry.weapons, WeaponSheet.model_construct(kind=Kind.FIST, skill=house.fist_skill)]


def read_sheet(
    house: HouseRules, fighter: Fighter, document: Document, where: Where, entry: Entry
) -> dict[str, Any]:
    """Write a sheet to a blank record, and return the words that go with it."""
    fighter.level, fighter.medicine, fighter.joins_at = entry.level, entry.medicine, entry.joins_at
    fighter.behavior, fighter.leader = entry.behavior, entry.leader
    derive(house, fighter, entry.strength, entry.dexterity, entry.constitution)
    stated = {"max_hp": entry.hp, "initiative": entry.initiative}
    for name, value in (stated | {"range": entry.range, "dodge": entry.dodge}).items():
        if value is not None:
            setattr(fighter, name, value)
    fighter.hp = fighter.max_hp if entry.current_hp is None else entry.current_hp
    if fighter.hp > fighter.max_hp:
        cause = f"current_hp is above the maximum of {points(fighter.max_hp)}."
        document.fail((*where, "current_hp"), cause)
    weapons = _weapons(document, where, house, entry)
    for sheet in weapons:
        weapon = add_weapon(house, fighter, sheet.kind, sheet.skill)
        _adjust(weapon, sheet)
        rate_weapon(house, weapon)
    return {
        "name": entry.name,
        "notes": entry.notes,
        "weapons": [sheet.name or kind_in_words(sheet.kind) for sheet in weapons],
        "ammo": [int(weapon.ammo) for weapon in fighter.weapons[: len(weapons)]],
        "attributes": {name: getattr(entry, name) for name in ATTRIBUTES if getattr(entry, name)},
    }


def _place_in_line(fight: Fight, side: Side) -> tuple[int, int]:
    """A metre apart, outwards from the middle."""
    ahead = sum(other.side == side for other in fight.fighters[: fight.count])
    return FRONTS[side], int((ahead + 1) // 2 * METRE * (1 if ahead % 2 else -1))


class Builder:
    def __init__(self, document: Document) -> None:
        self.document, self.sheet = document, document.validate(EncounterSheet)
        brought = party_settings(document, "arkanthia", PartySettings)
        self.house = [*(settings.house_rules for _, settings in brought), self.sheet.house_rules]
        self.record = empty_field(*self.house)
        self.fight: Fight = self.record[0]
        party_file, under = party_list(document)
        party: list[Entry] = party_file.validate(Team, under)
        listed = [
            *((party_file, (*under, i), entry, Side.PARTY) for i, entry in enumerate(party)),
            *((document, ("foes", i), entry, Side.FOES) for i, entry in enumerate(self.sheet.foes)),
        ]
        sides = ([(one.name, one.count) for one in team] for team in (party, self.sheet.foes))
        self.listed = [item for item in listed for _ in range(item[2].count)]
        self.names = [self._add(*item) for item in self.listed]
        for names, label in zip(self.names, labels_of(*sides), strict=True):
            names["label"] = label
        self._bound_field()
        for fighter, (source, where, entry, side) in zip(self.fighters, self.listed, strict=True):
            if on_field(self.fight.field, spot_of(fighter)) != spot_of(fighter):
                source.fail((*where, "position"), f"{entry.name} stands outside the field.")
            if all(one.status == Status.OUT for one in self.fighters if one.side == side):
                source.fail((*where, "current_hp"), "everyone on this side is unconscious.")
            if entry.protects:
                fighter.protects = self._ward(source, (*where, "protects"), entry.protects, side)

    @property
    def fighters(self) -> list[Fighter]:
        return list(self.fight.fighters[: self.fight.count])

    def not_simulated(self) -> list[str]:
        listed = []
        for _, _, entry, side in self.listed:
            allies = {int(one.behavior) for one in self.fighters if one.side == side}
            idle = [name for name in ("intelligence", "charisma") if getattr(entry, name)]
            idle += idle_behavior_keys(entry, [entry.behavior], allies)
            listed += remarks(entry.name, idle)
        for house in self.house:
            melee = (
                k for k, one in house.weapons.items() if k < Kind.THROWN and one.ammo is not None
            )
            listed += remarks("house_rules", (f"{kind_in_words(kind)} ammo" for kind in melee))
        return list(dict.fromkeys(listed))

    def _add(self, source: Document, where: Where, entry: Entry, side: Side) -> dict[str, Any]:
        fight = self.fight
        if fight.count == MAX_COMBATANTS:
            cause = f"a fight holds at most {MAX_COMBATANTS} combatants, those who join included."
            source.fail((*where, "count"), cause)
        fighter = fight.fighters[fight.count]
        names = read_sheet(fight.house, fighter, source, where, entry)
        fighter.x, fighter.y = entry.position or _place_in_line(fight, side)
        enlist(fight, fight.count, side)
        if fighter.hp < least_conscious_hp(fight, fighter):
            set_status(fight, fighter, Status.OUT)
        return names

    def _bound_field(self) -> None:
        field, given = self.fight.field, self.sheet.field
        if given is None:
            bound_field(self.fight, self.fight.house.margin)
            return
        (field.west, field.east), (field.south, field.north) = sorted(given.x), sorted(given.y)
        if field.west == field.east or field.south == field.north:
            self.document.fail(("field",), "the field's two edges must differ, in x and in y.")

    def _ward(self, source: Document, where: Where, name: str, side: Side) -> int:
        allies = [int(one.slot) for one in self.fighters if one.side == side]
        wards = {self.names[ally]["name"]: ally for ally in reversed(allies)}
        wards |= {self.names[ally]["label"]: ally for ally in allies}
        return wards[source.known(where, name, wards, "ally")]
