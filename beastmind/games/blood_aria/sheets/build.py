"""Turning an encounter file into a scene that is ready to begin."""

from collections.abc import Sequence
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import fold, spelling, word
from beastmind.formats.schemas import MAX_NAME, MAX_TEXT, Several, as_text
from beastmind.jit.bitsets import bit, set_bits
from beastmind.rules.core import EventAction, Side, Status, When
from beastmind.rules.sheets.builder import Listing, remarks
from beastmind.rules.sheets.conditions import conditions_in
from beastmind.rules.sheets.scenario_builder import ScenarioBuilder
from ..combat.cast import enlist
from ..combat.countdowns import set_deadline, start_countdown
from ..combat.stats import derive_stats
from ..state import (
    MAX_EVENT_CONDITIONS,
    MAX_STARS,
    MAX_WOUNDS,
    STATS,
    Character,
    Fight,
    Role,
    SceneTrigger,
    Switch,
)
from ..text.names import (
    PRINTED_CONDITIONS,
    BloodAriaNames,
    CharacterNames,
    CreatureNames,
    EdgeNames,
    WandererNames,
)
from .conditions import SceneCondition, use_conditions
from .effects import read_effects
from .schema import (
    CONTENT,
    MARKS,
    Ally,
    Creature,
    EncounterSheet,
    InventoryItem,
    SceneEvent,
    Wanderer,
)
from .sides import restate

SWITCHES = {None: Switch.AS_IT_IS, False: Switch.OFF, True: Switch.ON}


def _counts(sheet: Wanderer | Creature, item: InventoryItem) -> bool:
    """A blade or a Relic counts only as one of its `edges` or `gifts`."""
    things = [*sheet.edges, *sheet.gifts] if isinstance(sheet, Wanderer) else []
    return item.is_wound or any(spelling(one.name) == spelling(item.name) for one in things)


def _unused_in_wanderer(sheet: Wanderer) -> list[str]:
    unused = [edge.name for edge in sheet.edges if not edge.applies_to]
    return unused + [item.name for item in sheet.inventory if not _counts(sheet, item)]


def _unused_in_creature(sheet: Creature) -> list[str]:
    unused = ["hitPoints"] * bool(sheet.hitPoints and (sheet.role != Role.ELITE or sheet.progress))
    if sheet.role != Role.BOSS:
        unused += [key for key in ("objective", "countdown") if getattr(sheet, key)]
    if sheet.stars == MAX_STARS:  # there is no Strike against it
        unused += ["armorClass"] * bool(sheet.armorClass) + ["style"] * bool(sheet.style)
    if scores := sheet.abilityScores:  # it only ever rolls to lunge
        unrolled = ("constitution", "intelligence", "wisdom", "charisma")
        given = ", ".join(stat for stat in unrolled if stat in scores.model_fields_set)
        unused += [given] * bool(given)
    return unused


class BloodAriaBuilder(ScenarioBuilder):
    names: BloodAriaNames
    fight_type = Fight
    names_type = BloodAriaNames
    sheet_types = (Wanderer, Creature)
    file_type = EncounterSheet
    house_rules_file = CONTENT / "house_rules.yaml"
    encounter_word = "scene"
    default_title = "A scene"
    party_file_keys = ("house_rules", "conditions")
    round_word = "beat"
    own_triggers = tuple(word(trigger) for trigger in SceneTrigger)

    def apply_settings(self) -> None:
        self.names.wounds = list(self.house_rules["wounds"])
        self.fight.wound_names = len(self.names.wounds)
        self.fight.blood = min(self.house_rules["starting_blood"], self.house_rules["most_blood"])
        self.add_settings(self.settings)

    def add_settings(self, settings: Sequence[tuple[Document, Any]]) -> None:
        self.conditions = conditions_in(settings, SceneCondition, PRINTED_CONDITIONS)
        known = {spelling(condition.name) for condition in self.names.conditions}
        new = (one for one in self.conditions.items() if spelling(one[0]) not in known)
        self.names.conditions += [sheet.called(name) for name, sheet in new]

    @classmethod
    def allies_type(cls) -> Any:
        return Several[Ally]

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
        names: WandererNames | CreatureNames
        if isinstance(sheet, Wanderer):
            if sum(item.is_wound for item in sheet.inventory) > MAX_WOUNDS:
                listing.fail("inventory", f"a sheet holds at most {MAX_WOUNDS} wounds.")
            names = self._read_wanderer(who, sheet)
        else:
            who.side = Side.FOES
            names = self._read_creature(who, sheet)
        names.notes = as_text(sheet.notes, MAX_TEXT) if sheet.notes else None
        names.effects = read_effects(self.fight, self.names, who, listing)
        if who.side != listing.side:  # a creature among the allies
            who.side = listing.side
            return restate(self.fight, who, names)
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
        who.countdown = (sheet.countdown or 0) if sheet.role == Role.BOSS else 0
        derive_stats(self.fight.house, who)
        who.composure = who.max_composure = sheet.progress or who.max_composure
        return CreatureNames(objective=sheet.objective, grudge=sheet.grudgeMoment)

    def enlist(self, slot: int, listing: Listing) -> None:
        enlist(self.fight, slot)

    def read_own_effects(self, index: int, where: Where, event: SceneEvent) -> None:
        change = self.fight.scene_changes[index]
        change.blood = event.blood
        change.cornered = SWITCHES[event.cornered]
        change.extraordinary = SWITCHES[event.extraordinary]
        for name, conditions in event.condition.items():
            at = (*where, "condition", name)
            slots = self.group_named(at, name)
            known = [
                self.document.match_option(at, one, self.conditions, "condition")
                for one in conditions
            ]
            free = (given for given in self.fight.event_conditions if not given.subjects)
            if (given := next(free, None)) is None:
                self.document.fail(at, f"events can give conditions {MAX_EVENT_CONDITIONS} times.")
            try:
                given.conditions = use_conditions(self.fight, self.names, known)
            except InputError as error:
                self.document.fail(at, str(error))
            given.event, given.subjects = index, sum(map(bit, slots))

    def finish(self) -> None:
        super().finish()
        events = self.fight.events
        for effect in events.effects[: events.effect_count]:
            trigger = events.triggers[effect.event]
            if effect.action == EventAction.REINFORCE and trigger.when == When.OUT:
                for slot in set_bits(trigger.subjects):
                    self.fight.cast[slot].has_sequel = True
        cast = self.fight.cast[: self.fight.count]
        for place, who in enumerate(
            sorted(cast, key=lambda one: (one.side, -one.initiative * one.side))
        ):
            who.place = place
            if (who.side, who.status) == (Side.FOES, Status.ACTIVE):
                start_countdown(self.fight, who)
        set_deadline(self.fight)

    def not_simulated(self) -> list[str]:
        listed = super().not_simulated()
        for who, names in zip(self.fight.cast, self.names.combatants, strict=False):
            unused = [one.with_source[:MAX_NAME] for one in names.effects if not one.is_simulated]
            if who.guest and isinstance(names, WandererNames):
                unused += names.gifts  # it has no blood to Invoke them with
            listed += remarks(names.name, unused)
        for condition in self.names.conditions[: self.fight.condition_count]:
            listed += remarks(condition.name, self.conditions[condition.name].unused)
        return list(dict.fromkeys(listed))

    def unknown_keys(self, sheet: Wanderer | Creature) -> list[str]:
        """Not the mark of a wound, nor the keys of an item that is itself listed."""
        unlisted = set()
        for item in sheet.inventory if isinstance(sheet, Wanderer) else ():
            keys = (
                key for key in item.unknown_keys if fold(key) in MARKS or not _counts(sheet, item)
            )
            unlisted |= {as_text(f"{item.name} {key}", MAX_NAME) for key in keys}
        return [key for key in super().unknown_keys(sheet) if key not in unlisted]

    def unused_keys(self, sheet: Wanderer | Creature) -> list[str]:
        if isinstance(sheet, Wanderer):
            return _unused_in_wanderer(sheet)
        return _unused_in_creature(sheet)
