"""Turning an encounter file into a fight that is ready to begin."""

from collections.abc import Sequence
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import spelt_as
from beastmind.jit.bitsets import set_bits
from beastmind.rules.core import Goal, Side, Status
from beastmind.rules.sheets.builder import Listing, remarks
from beastmind.rules.sheets.conditions import conditions_in
from beastmind.rules.sheets.scenario import EventEffects
from beastmind.rules.sheets.scenario_builder import ScenarioBuilder
from beastmind.rules.slots import NOBODY
from ..actions import MAX_WEAPONS
from ..combat.count import has_turns, wait_for_cue
from ..combat.fighters import derive, enlist, set_status
from ..combat.ground import bound_field, centre_of, has_place, on_field, spot_of, to_place
from ..combat.weapons import add_weapon, rate_weapon
from ..combat.wounds import least_conscious_hp
from ..state import ENDLESS, METRE, Fight, Fighter, HouseRules, Kind, Weapon
from ..text.names import ArkanthiaNames, FighterNames
from ..text.units import in_brackets, kind_in_words, metres, points
from .conditions import PRINTED, ArkanthiaCondition, add_effect
from .schema import (
    CONTENT,
    EncounterSheet,
    FighterSheet,
    PlaceSheet,
    Reinforcement,
    WeaponFigures,
    WeaponSheet,
)

FRONTS = {Side.PARTY: 0, Side.FOES: 10 * METRE}  # where a side stands if its sheets do not say
ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "charisma")

Settings = Sequence[tuple[Document, Any]]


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


class ArkanthiaBuilder(ScenarioBuilder):
    fight_type = Fight
    names: ArkanthiaNames
    names_type = ArkanthiaNames
    sheet_types = (FighterSheet,)
    file_type = EncounterSheet
    party_file_keys = ("house_rules", "conditions")
    copy_type = Reinforcement
    house_rules_file = CONTENT / "house_rules.yaml"
    limit_note = ", those who join included"

    def apply_settings(self) -> None:
        self.record["teams"]["target"] = NOBODY
        for kind in Kind:
            weapon = self.fight.house.weapons[kind]
            weapon.kind, weapon.reach, weapon.ammo = kind, self.fight.house.melee_reach, ENDLESS
            for layer in self.house_layers:
                _adjust(weapon, layer.weapons.get(kind, WeaponFigures()))
        self.conditions = conditions_in(self.settings, ArkanthiaCondition, PRINTED)
        self.add_settings(self.settings)

    def add_settings(self, settings: Settings) -> None:
        known, boost = self.names.known_conditions, int(self.fight.house.boost)
        for name, sheet in conditions_in(settings, ArkanthiaCondition, PRINTED).items():
            if not spelt_as(name, known):
                known[name] = sheet.parts(boost)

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
        prose = []
        for which, written in enumerate(weapons):
            weapon = add_weapon(house, fighter, written.kind, written.skill)
            _adjust(weapon, written)
            rate_weapon(house, weapon)
            prose.append(" ".join(self._read_effects(weapon, written, listing, which)))
        return FighterNames(
            notes=sheet.notes,
            weapons=[written.name or kind_in_words(written.kind) for written in weapons],
            ammo=[int(weapon.ammo) for weapon in fighter.weapons[: len(weapons)]],
            attributes={name: getattr(sheet, name) for name in ATTRIBUTES if getattr(sheet, name)},
            effects=prose,
        )

    def _read_effects(
        self, weapon: Weapon, written: WeaponSheet, listing: Listing, which: int
    ) -> list[str]:
        """Returns those that are prose, each as a sentence."""
        prose = []
        for index, phrase in enumerate(written.effect):
            try:
                if phrase and not add_effect(self.fight, self.names, weapon, phrase):
                    prose.append(phrase if phrase[-1] in ".!?" else f"{phrase}.")
            except InputError as error:
                where = (*listing.where, "weapons", which, "effect", index)
                listing.document.fail(where, str(error))
        return prose

    def enlist(self, slot: int, listing: Listing) -> None:
        fighter = self.fight.fighters[slot]
        fighter.x, fighter.y = listing.sheet.position or _place_in_line(self.fight, listing.side)
        enlist(self.fight, slot, listing.side)
        if fighter.hp < least_conscious_hp(self.fight, fighter):
            set_status(self.fight, fighter, Status.OUT)

    def reinforcements(self, where: Where, effects: EventEffects) -> list[int]:
        for index, written in enumerate(effects.reinforce):
            if isinstance(written, dict) and "joins_at" in map(FighterSheet.field_of, written):
                cause = 'its event says when it joins, so it has no "joins_at".'
                self.document.fail((*where, "reinforce", index, "joins_at"), cause)
        return super().reinforcements(where, effects)

    def hold_back(self, slot: int) -> None:
        fighter = self.fight.fighters[slot]
        if fighter.status == Status.OUT:
            self.listings[slot].fail("current_hp", "a reinforcement cannot arrive unconscious.")
        wait_for_cue(self.fight, fighter)

    def set_place(self, where: Where, place: PlaceSheet) -> str:
        own, self._place_at = self.fight.place, where
        (own.x, own.y), own.radius = place.position, place.radius
        self.names.place = place.name or "the place"
        return f"{self.names.place} ({metres(place.radius)} around {in_brackets(*place.position)})"

    def finish(self) -> None:
        super().finish()
        self._bound_field()
        self._check_objective()
        fighters = self.fight.fighters
        for fighter, listing in zip(fighters, self.listings, strict=False):
            if on_field(self.fight.field, spot_of(fighter)) != spot_of(fighter):
                listing.fail("position", f"{listing.sheet.name} stands outside the field.")
            if not any(has_turns(fighters[ally]) for ally in self.slots_of(listing.side)):
                listing.fail("current_hp", "everyone on this side is unconscious.")

    def _check_objective(self) -> None:
        """Refuse one that cannot be met, or that is decided before anyone has a turn."""
        fight, fighters = self.fight, self.fight.fighters
        if has_place(fight) and on_field(fight.field, centre_of(fight)) != centre_of(fight):
            self.document.fail(self._place_at, "the centre of this place is outside the field.")
        party = [fighters[slot] for slot in set_bits(fight.teams[Side.PARTY].active)]
        is_there = bool(party) and not any(to_place(fight, spot_of(one)) for one in party)
        if fight.objective.goal == Goal.ESCAPE and is_there:
            self.document.fail(self._place_at, "the whole party starts there already.")
        for slot in set_bits(fight.objective.protect | fight.objective.defeat):
            if fighters[slot].status == Status.OUT:
                cause = f"{self.names.of(slot)} starts unconscious, which decides the objective."
                self.listings[slot].fail("current_hp", cause)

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
        listed = super().not_simulated() + remarks("house_rules", melee_ammo)
        for names in self.names.combatants:
            weapons = zip(names.weapons, names.effects, strict=True)
            listed += remarks(
                names.name, (f"{name}: {text.rstrip('.')}" for name, text in weapons if text)
            )
        for name, sheet in self.conditions.items():
            if name in self.names.conditions_in_use or name in self.file.conditions:
                listed += remarks(name, sheet.unused_parts())
        return list(dict.fromkeys(listed))
