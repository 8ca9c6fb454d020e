"""Turning an encounter file into a fight that is ready to begin."""

from beastmind.rules.core import Side, Status
from beastmind.rules.sheets.builder import Builder, Listing, remarks
from beastmind.rules.slots import NOBODY
from ..actions import MAX_WEAPONS
from ..combat.fighters import derive, enlist, set_status
from ..combat.ground import bound_field, on_field, spot_of
from ..combat.weapons import add_weapon, rate_weapon
from ..combat.wounds import least_conscious_hp
from ..state import ENDLESS, METRE, Fight, Fighter, HouseRules, Kind, Weapon
from ..text.names import ArkanthiaNames, FighterNames
from ..text.units import kind_in_words, points
from .schema import CONTENT, EncounterSheet, FighterSheet, WeaponFigures, WeaponSheet

FRONTS = {Side.PARTY: 0, Side.FOES: 10 * METRE}  # where a side stands if its sheets do not say
ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "charisma")


def _adjust(weapon: Weapon, figures: WeaponFigures) -> None:
    if figures.damage:
        weapon.dice, weapon.sides, weapon.bonus = figures.damage
    weapon.reach = figures.reach or weapon.reach
    if figures.ammo is not None and weapon.kind >= Kind.THROWN:
        weapon.ammo = figures.ammo


def _weapons(house: HouseRules, listing: Listing) -> list[WeaponSheet]:
    """The sheet's weapons, with a fist added if none is for melee."""
    weapons: list[WeaponSheet] = listing.sheet.weapons
    for index, weapon in enumerate(weapons):
        if weapon.ammo is not None and weapon.kind < Kind.THROWN:
            where = (*listing.where, "weapons", index, "ammo")
            listing.document.fail(where, "only a bow or a thrown weapon has ammo.")
    if any(weapon.kind < Kind.THROWN for weapon in weapons):
        return weapons
    if len(weapons) == MAX_WEAPONS:
        listing.fail("weapons", f"of {MAX_WEAPONS} weapons, one must be for melee.")
    return [*weapons, WeaponSheet.model_construct(kind=Kind.FIST, skill=house.fist_skill)]


def _place_in_line(fight: Fight, side: Side) -> tuple[int, int]:
    """A metre apart, outwards from the middle."""
    ahead = sum(other.side == side for other in fight.fighters[: fight.count])
    return FRONTS[side], int((ahead + 1) // 2 * METRE * (1 if ahead % 2 else -1))


class ArkanthiaBuilder(Builder):
    fight_type = Fight
    names_type = ArkanthiaNames
    sheet_types = (FighterSheet,)
    file_type = EncounterSheet
    house_rules_file = CONTENT / "house_rules.yaml"
    limit_note = ", those who join included"

    def apply_settings(self) -> None:
        self.record["teams"]["target"] = NOBODY
        for kind in Kind:
            weapon = self.fight.house.weapons[kind]
            weapon.kind, weapon.reach, weapon.ammo = kind, self.fight.house.melee_reach, ENDLESS
            for layer in self.house_layers:
                _adjust(weapon, layer.weapons.get(kind, WeaponFigures()))

    def read_sheet(self, fighter: Fighter, listing: Listing) -> FighterNames:
        sheet: FighterSheet = listing.sheet
        house = self.fight.house
        fighter.level, fighter.medicine = sheet.level, sheet.medicine
        fighter.joins_at = sheet.joins_at
        derive(house, fighter, sheet.strength, sheet.dexterity, sheet.constitution)
        fighter.max_hp = sheet.hp or fighter.max_hp
        fighter.initiative = sheet.initiative or fighter.initiative
        fighter.range = sheet.range or fighter.range
        fighter.dodge = fighter.dodge if sheet.dodge is None else sheet.dodge
        fighter.hp = fighter.max_hp if sheet.current_hp is None else sheet.current_hp
        if fighter.hp > fighter.max_hp:
            most = points(fighter.max_hp)
            listing.fail("current_hp", f"current_hp is above the maximum of {most}.")
        weapons = _weapons(house, listing)
        for written in weapons:
            weapon = add_weapon(house, fighter, written.kind, written.skill)
            _adjust(weapon, written)
            rate_weapon(house, weapon)
        return FighterNames(
            notes=sheet.notes,
            weapons=[written.name or kind_in_words(written.kind) for written in weapons],
            ammo=[int(weapon.ammo) for weapon in fighter.weapons[: len(weapons)]],
            attributes={name: getattr(sheet, name) for name in ATTRIBUTES if getattr(sheet, name)},
        )

    def enlist(self, slot: int, listing: Listing) -> None:
        fighter = self.fight.fighters[slot]
        fighter.x, fighter.y = listing.sheet.position or _place_in_line(self.fight, listing.side)
        enlist(self.fight, slot, listing.side)
        if fighter.hp < least_conscious_hp(self.fight, fighter):
            set_status(self.fight, fighter, Status.OUT)

    def finish(self) -> None:
        self._bound_field()
        fighters = self.fight.fighters
        for fighter, listing in zip(fighters, self.listings, strict=False):
            if on_field(self.fight.field, spot_of(fighter)) != spot_of(fighter):
                listing.fail("position", f"{listing.sheet.name} stands outside the field.")
            if all(fighters[ally].status == Status.OUT for ally in self.slots_of(listing.side)):
                listing.fail("current_hp", "everyone on this side is unconscious.")

    def _bound_field(self) -> None:
        field, given = self.fight.field, self.file.field
        if given is None:
            bound_field(self.fight, self.fight.house.margin)
            return
        field.west, field.east = sorted(given.x)
        field.south, field.north = sorted(given.y)
        if field.west == field.east or field.south == field.north:
            self.document.fail(("field",), "the field's two edges must differ, in x and in y.")

    def unused_keys(self, sheet: FighterSheet) -> list[str]:
        return [name for name in ("intelligence", "charisma") if getattr(sheet, name)]

    def not_simulated(self) -> list[str]:
        melee_ammo = dict.fromkeys(
            f"{kind_in_words(kind)} ammo"
            for layer in self.house_layers
            for kind, figures in layer.weapons.items()
            if kind < Kind.THROWN and figures.ammo is not None
        )
        return super().not_simulated() + remarks("house_rules", melee_ammo)
