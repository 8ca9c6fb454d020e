"""`Builder` turns an encounter file into a fight that is ready to begin."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, Self

import numpy as np
from pydantic import create_model

from beastmind.errors import InputError
from beastmind.formats.documents import Document, Where
from beastmind.formats.schemas import Model, Several
from beastmind.jit.records import dtype_of
from beastmind.rules.core import MAX_COMBATANTS, Behavior, Side, Status
from beastmind.rules.labels import Labels
from beastmind.rules.party_files import PartyFile, party_chain, party_list, settings_in
from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.gathering import gather
from beastmind.rules.sheets.prose import prose_in, unknown_keys_in
from beastmind.rules.sheets.schema import CombatantSheet, EncounterFile, Roster, SimpleSheet
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import set_status
from beastmind.rules.text.names import CombatantNames, Names

HouseRules = dict[str, Any] | None  # as under that key in a file


class Listing(NamedTuple):
    """A sheet, and where it is written."""

    document: Document
    where: Where
    sheet: Any  # one of the game's `sheet_types`
    side: Side

    def fail(self, key: str, cause: str) -> NoReturn:
        self.document.fail((*self.where, key), cause)


def remarks(owner: str | None, things: Iterable[str]) -> list[str]:
    """Entries for the list of what is not simulated."""
    return [f'{owner}\'s "{thing}"' for thing in things]


class Builder:
    """`Builder()` holds an empty fight in `record` and `names`, and `Builder.read` a full one.

    A game sets the class attributes. By default a sheet's keys are copied to the combatant's fields
    of the same names, and house rules to those of `fight.house`.
    """

    fight_type: Any
    names_type: type[Names] = Names
    sheet_types: Sequence[type[CombatantSheet]] = (SimpleSheet,)  # the party's first, foes' last
    file_type: type[EncounterFile] = EncounterFile
    party_file_keys: Sequence[str] = ("house_rules",)  # the keys that a party file may set too
    house_rules_file: Path | None = None  # the built-in values
    encounter_word = "encounter"
    default_title = "An encounter"
    limit_note = ""  # who else counts towards the limit on combatants

    def __init__(self, *settings: tuple[Document, Any]) -> None:
        """Each of the settings is a validated file with `house_rules`. Later ones override."""
        self.record = np.zeros(1, dtype_of(self.fight_type))
        self.fight = self.record[0]
        self.names = self.names_type()
        self.settings = settings
        self.listings: list[Listing] = []  # by slot
        self.open_triggers: list[str] = []  # see `Encounter`
        self.assumed_triggers: list[str] = []
        self.bestiary: Bestiary | None = None  # the one in force, if the fight is from a file
        layers = [self.built_in_house_rules(), *(file.house_rules for _, file in settings)]
        self.house_layers: list[Any] = layers
        self.house_rules = {key: value for one in layers for key, value in one if value is not None}
        for key, value in self.house_rules.items():
            if key in self.fight.house.dtype.names and not isinstance(value, dict):
                setattr(self.fight.house, key, value)
        self.apply_settings()

    def apply_settings(self) -> None:
        """Apply the house rules and other settings that cannot simply be copied."""

    def add_settings(self, settings: Sequence[tuple[Document, Any]]) -> None:
        """For a newcomer to a fight under way: add the `conditions` and the like that it lacks."""

    @classmethod
    @cache
    def built_in_house_rules(cls) -> Model:
        if cls.house_rules_file is None:
            return Model.model_construct()
        return cls._house_rules_in(Document.read(cls.house_rules_file))

    @classmethod
    def _house_rules_in(cls, document: Document) -> Model:
        shape: type[Model] = type(cls.file_type.model_fields["house_rules"].default)
        return document.validate(shape)

    @classmethod
    def overriding(cls, house_rules: HouseRules) -> list[tuple[Document, Any]]:
        """House rules that a program gives, as settings to come last."""
        if house_rules is None:
            return []
        if not isinstance(house_rules, dict):
            raise InputError("house_rules takes a dict, with the keys that a file's would have.")
        document = Document(house_rules, subject="house_rules").within_limits()
        checked = cls._house_rules_in(document)
        return [(document, cls.party_file_type().model_construct(party=[], house_rules=checked))]

    @classmethod
    def party_type(cls) -> Any:
        """The type of a file's `party` list."""
        return Roster[cls.sheet_types[0]]  # type: ignore[name-defined]

    @classmethod
    def allies_type(cls) -> Any:
        """The type of a file's `allies` list."""
        return Several[cls.sheet_types[0]]  # type: ignore[name-defined]

    @classmethod
    @cache
    def party_file_type(cls) -> type[PartyFile]:
        shared = {key: cls.file_type.model_fields[key] for key in cls.party_file_keys}
        fields: Any = {key: (field.annotation, field) for key, field in shared.items()}
        shape: type[PartyFile] = create_model("PartySettings", __base__=PartyFile, **fields)
        return shape

    @classmethod
    def read(cls, document: Document, system: str, house_rules: HouseRules = None) -> Self:
        chain, shape = party_chain(document), cls.party_file_type()
        bestiary = gather(system, cls.sheet_types, cls.party_file_keys, chain)
        with bestiary.in_force():
            file = document.validate(cls.file_type)
            own = [*settings_in(chain, system, shape), (document, file)]
            own += cls.overriding(house_rules)
            while True:  # until no sheet that turns up while building brings more settings
                layers = bestiary.settings(shape)
                try:
                    builder = cls(*layers, *own)
                    builder.bestiary = bestiary
                    builder.build(document, file)
                except InputError:
                    if bestiary.settings(shape) == layers:
                        raise
                else:
                    if bestiary.settings(shape) == layers:
                        return builder

    @classmethod
    def for_newcomer(
        cls,
        fight: Any,
        names: Names,
        bestiary: Bestiary,
        party_files: Sequence[tuple[Document, Any]] = (),
    ) -> Self:
        """A builder whose `read_combatant` serves a fight under way. Validate the sheet first."""
        builder = cls()
        builder.fight, builder.names, builder.bestiary = fight, names, bestiary
        builder.add_settings([*bestiary.settings(cls.party_file_type()), *party_files])
        return builder

    def traced(self, listing: Listing) -> Listing:
        """The same, but an error in what the sheet has from a bestiary names that file."""
        if self.bestiary is None:
            return listing
        return listing._replace(document=self.bestiary.tracing(*listing[:3]))

    def build(self, document: Document, file: Any) -> None:
        self.document, self.file = document, file
        self.title: str = file.name or (document.path.stem if document.path else self.default_title)
        self.names.prose = [line for _, one in self.settings for line in prose_in(one)]
        self.names.bestiaries = self.bestiary.as_stored() if self.bestiary else []
        self.set_scene()
        party_file, under = party_list(document)
        self.add_side(Side.PARTY, party_file, under, party_file.validate(self.party_type(), under))
        if file.allies is not None:
            self.add_guests(document.validate(self.allies_type(), ("allies",)))
        self.add_side(Side.FOES, document, ("foes",), file.foes)
        self.finish()
        for slot, listing in enumerate(self.listings):
            if listing.sheet.protects:
                self.set_ward(self.fight.combatants[slot], listing)

    def set_scene(self) -> None:
        """Read the game's own keys from `self.file`, before anyone is added."""

    def finish(self) -> None:
        """Do whatever needs everyone to have been added."""

    def add_side(self, side: Side, document: Document, under: Where, sheets: list[Any]) -> None:
        self.start_labels(side, sheets)
        for index, sheet in enumerate(sheets):
            self.add(Listing(document, (*under, index), sheet, side))

    def add_guests(self, sheets: list[Any]) -> None:
        self.start_labels(Side.FOES, sheets)  # as foes do, they give way to the party's labels
        for index, sheet in enumerate(sheets):
            self.add(Listing(self.document, ("allies", index), sheet, Side.PARTY))

    def start_labels(self, side: Side, sheets: list[Any]) -> None:
        taken = [names.label for names in self.names.combatants]
        self.labels = Labels([(sheet.title, sheet.count) for sheet in sheets], taken)

    def add(self, listing: Listing) -> range:
        """Add as many as the sheet's `count`, and return their slots."""
        listing = self.traced(listing)
        slots = range(self.fight.count, self.fight.count + listing.sheet.count)
        if slots.stop > MAX_COMBATANTS:
            cause = f"a fight holds at most {MAX_COMBATANTS} combatants{self.limit_note}."
            listing.fail("count", cause)
        for slot in slots:
            names = self.read_combatant(self.fight.combatants[slot], listing)
            self.label(names)
            self.names.put(slot, names)
            self.listings.append(listing)
            self.enlist(slot, listing)
        return slots

    def label(self, names: Any) -> None:
        names.label = self.labels.next(names.name)

    def read_combatant(self, who: Any, listing: Listing) -> CombatantNames:
        who.side, who.protects = listing.side, NOBODY
        who.behavior, who.leader = listing.sheet.behavior, listing.sheet.leader
        who.guest = listing.where[:1] == ("allies",)
        names = self.read_sheet(who, listing)
        names.name = listing.sheet.title
        names.says = {key: line for key, line in listing.sheet.says or () if isinstance(line, str)}
        names.prose, names.hidden = [*prose_in(listing.sheet), *names.prose], listing.sheet.hidden
        if names.hidden and who.side == Side.PARTY and not who.guest:
            listing.fail(
                "hidden", "only a foe or one of the allies can be hidden from the players."
            )
        return names

    def read_sheet(self, who: Any, listing: Listing) -> CombatantNames:
        """Fill in the game's own fields of a blank combatant, and return its names."""
        sheet = listing.sheet
        for key, value in sheet:
            if key in who.dtype.names and isinstance(value, int | float):
                setattr(who, key, value)
        who.max_hp, who.hp = sheet.hp, sheet.current_hp or sheet.hp
        if who.hp > who.max_hp:
            listing.fail("current_hp", f"current_hp is above the maximum of {who.max_hp}.")
        return CombatantNames(notes=sheet.notes)

    def enlist(self, slot: int, listing: Listing) -> None:
        """Put the combatant in this slot on the field, and count it."""
        who = self.fight.combatants[slot]
        who.slot = slot
        set_status(self.fight, who, Status.ACTIVE)
        self.fight.count += 1

    def slots_of(self, side: Side) -> list[int]:
        return [slot for slot, listing in enumerate(self.listings) if listing.side == side]

    def allies_by_name(self, side: Side) -> dict[str, int]:
        """Slots by label. A sheet's name means the first combatant made from it."""
        slots = self.slots_of(side)
        by_sheet = {self.names.combatants[slot].name: slot for slot in reversed(slots)}
        return by_sheet | {self.names.of(slot): slot for slot in slots}

    def set_ward(self, who: Any, listing: Listing) -> None:
        allies, where = self.allies_by_name(listing.side), (*listing.where, "protects")
        who.protects = allies[
            listing.document.match_option(where, listing.sheet.protects, allies, "ally")
        ]

    def not_simulated(self) -> list[str]:
        """What the sheets hold that has no effect on the fight."""
        behaviors = [self.possible_behaviors(slot) for slot in range(len(self.listings))]
        listed = []
        for slot, (_, _, sheet, side) in enumerate(self.listings):
            unused = [*self.unused_keys(sheet), *self.unknown_keys(sheet)]
            has_pack = any(Behavior.PACK in behaviors[ally] for ally in self.slots_of(side))
            if sheet.leader and not has_pack:
                unused.append("leader")
            if sheet.protects and Behavior.DEFENSIVE not in behaviors[slot]:
                unused.append("protects")
            listed += remarks(sheet.title, unused + ["hidden"] * sheet.hidden)
        return list(dict.fromkeys(listed + (self.bestiary.remarks() if self.bestiary else [])))

    def unknown_keys(self, sheet: Any) -> list[str]:
        return unknown_keys_in(sheet)

    def unused_keys(self, sheet: Any) -> list[str]:
        return []

    def possible_behaviors(self, slot: int) -> set[int]:
        return {self.listings[slot].sheet.behavior}
