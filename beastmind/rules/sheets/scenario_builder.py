"""`ScenarioBuilder` reads an encounter's `objective` and `events` into the fight."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from beastmind.formats.documents import Where
from beastmind.formats.matching import spelt_as
from beastmind.formats.schemas import Named
from beastmind.jit.bitsets import bit, has_bit
from beastmind.rules.core import MAX_EVENT_EFFECTS, EventAction, Goal, Side, Status, When
from beastmind.rules.labels import count_and_name
from beastmind.rules.sheets.builder import Builder, Listing
from beastmind.rules.sheets.scenario import Another, EventEffects, EventSheet, ObjectiveSheet
from beastmind.rules.sheets.triggers import Phrase, near_miss, read_trigger
from beastmind.rules.teams import set_status
from beastmind.rules.text.names import EventNames

TRIGGERS = {
    "always": When.ALWAYS,
    "round N": When.ROUND,
    "beat N": When.ROUND,
    "below half hp": When.BELOW_HALF_HP,
    "ally down": When.ALLY_DOWN,
    "gm": When.GM,
}
ABOUT_SOMEONE = {
    r"(?:is )?(?:below|under|at)[ _-]?half(?:[ _-]?hp)?": When.BELOW_HALF_HP,
    r"(?:is |are )?(?:knocked )?(?:out|down|dead|defeated)|dies|falls": When.OUT,
}
GROUPS = {"party": [Side.PARTY], "foes": [Side.FOES], "all": [*Side]}
ENDINGS = ("below half hp", "out")


def _as_set(slots: Iterable[int]) -> int:
    return sum(map(bit, set(slots)))


def _is_a_name(text: str, names: list[str], when: When, whole: str) -> bool:
    """Whether the words before "out" or "below half hp" are meant as a name, and not as prose."""
    if spelt_as(text, names) or near_miss(text, names):
        return True
    is_a_trigger = spelt_as(text, ["ally", "when", "if", "at"])
    return not is_a_trigger and (
        when == When.BELOW_HALF_HP or whole.lower() == f"{text.split()[0].lower()} out"
    )


class ScenarioBuilder(Builder):
    """For a game whose `file_type` is a `Scenario`. A game's own `finish` must call this one."""

    round_word = "round"
    _place_name = ""  # of the objective
    own_triggers: Sequence[str] = ()  # see `encounter_events.own_trigger_holds`
    copy_type: type[Another] = Another  # a game adds the keys that say where the copy arrives

    def set_place(self, where: Where, place: Any) -> str:
        """Write the objective's place into the fight, and return its name."""
        self.document.fail(where, "this game has no places to hold or to escape to.")

    def read_own_effects(self, index: int, where: Where, event: Any) -> None:
        """Read whatever else this game lets an event do."""

    def hold_back(self, slot: int) -> None:
        """Make a combatant that has just been added wait for its cue."""
        set_status(self.fight, self.fight.combatants[slot], Status.WAITING)

    def finish(self) -> None:
        """Reinforcements come first, since anything else may name them."""
        events = list(enumerate(self.file.events))
        for index, event in events:
            if slots := self.reinforcements(("events", index), event):
                self._add_effect(index, EventAction.REINFORCE, slots)
        for index, event in events:
            self._read_event(index, event)
        self.fight.events.count, self.fight.events.pending = len(events), bit(len(events)) - 1
        for index, objective in enumerate(self.file.objective):
            self._read_objective(("objective", index), objective)
        if "round_limit" in self.fight.house.dtype.names:  # a simulation must reach the last round
            house = self.fight.house
            house.round_limit = max(house.round_limit, self.fight.objective.rounds)

    def possible_behaviors(self, slot: int) -> set[int]:
        effects = self.fight.events.effects[: self.fight.events.effect_count]
        changes = [one for one in effects if one.action == EventAction.BEHAVIOR]
        side = self.listings[slot].side
        own = (one for one in changes if has_bit(one.subjects, slot) or has_bit(one.sides, side))
        later = {int(one.amount) for one in own}
        return super().possible_behaviors(slot) | later

    def slots_by_name(self, among: Iterable[int]) -> dict[str, list[int]]:
        """A label means one slot, and a sheet's name means all that were made from it.

        Where both sides have the name, it means the foes.
        """
        slots: dict[str, list[int]] = {}
        among = sorted(among)
        for side in Side:
            titles: dict[str, list[int]] = {}
            for slot in (slot for slot in among if self.listings[slot].side == side):
                titles.setdefault(self.names.combatants[slot].name, []).append(slot)
            slots |= titles
        for slot in among:
            slots.setdefault(self.names.of(slot), [slot])
        return slots

    def named(self, where: Where, name: str, among: Iterable[int], what: str) -> list[int]:
        slots = self.slots_by_name(among)
        return slots[self.document.match_option(where, name, slots, what)]

    def group_named(self, where: Where, name: str) -> list[int]:
        """As `named`, or else `party`, `foes` or `all`."""
        everyone = list(range(self.fight.count))
        groups = {
            word: [slot for side in sides for slot in self.slots_of(side)]
            for word, sides in GROUPS.items()
        }
        slots = groups | self.slots_by_name(everyone)
        return slots[self.document.match_option(where, name, slots, "combatant")]

    def reinforcements(self, where: Where, effects: EventEffects) -> list[int]:
        """Add those under `reinforce` as foes who have yet to join, and return their slots."""
        slots: list[int] = []
        for index, written in enumerate(effects.reinforce):
            slots += self.add(self._reinforcement((*where, "reinforce", index), written))
        for slot in slots:
            self.hold_back(slot)
        return slots

    def _reinforcement(self, where: Where, written: Any) -> Listing:
        """A foe's name means another like it. Any other name is looked up as `based_on` is."""
        shape, foes = self.sheet_types[-1], self.slots_by_name(self.slots_of(Side.FOES))
        if isinstance(written, str) and written.strip()[:1].isdigit():
            count, name = count_and_name(
                written, partial(spelt_as, options=[*shape.built_in(), *foes])
            )
            written = {"name": name, "count": 1 if count is None else count}
        keys = Named.from_short_form(written)
        keys = set(map(self.copy_type.field_of, keys)) if isinstance(keys, dict) else set()
        if "name" not in keys or not keys <= self.copy_type.model_fields.keys():
            return Listing(self.document, where, self._validated(shape, written, where), Side.FOES)
        wanted = self._validated(self.copy_type, written, where)
        known = foes if spelt_as(wanted.name, foes) else [*shape.built_in(), *foes]
        name = self.document.match_option(where, wanted.name, known, "foe")
        if name in foes:
            model = self.listings[foes[name][0]]._replace(document=self.document, where=where)
        else:
            model = Listing(self.document, where, self._validated(shape, name, where), Side.FOES)
        given = {key: getattr(wanted, key) for key in wanted.model_fields_set - {"name"}}
        fresh = {"count": wanted.count, "leader": False} | given
        fresh |= dict.fromkeys({"current_hp"} & shape.model_fields.keys())
        return model._replace(sheet=model.sheet.model_copy(update=fresh))

    def _validated(self, shape: Any, written: Any, where: Where) -> Any:
        try:
            return TypeAdapter(shape).validate_python(written)
        except ValidationError as errors:
            self.document.explain(errors.errors()[0], where)

    def _add_effect(
        self, event: int, action: EventAction, slots: list[int], amount: int = 0
    ) -> Any:
        events = self.fight.events
        if events.effect_count == MAX_EVENT_EFFECTS:
            cause = f"events can reinforce, damage and change behaviour {MAX_EVENT_EFFECTS} times."
            self.document.fail(("events", event), cause)
        effect = events.effects[events.effect_count]
        effect.event, effect.action = event, action
        effect.subjects, effect.amount = _as_set(slots), amount
        events.effect_count += 1
        return effect

    def _affect(self, event: int, action: EventAction, name: str, amount: int) -> None:
        """A side means whoever is on it when the event happens, newcomers too."""
        slots = self.group_named(("events", event, action.name.lower(), name), name)
        is_a_name = spelt_as(name, self.slots_by_name(range(self.fight.count)))
        sides = [] if is_a_name else GROUPS[spelt_as(name, GROUPS)[0]]
        self._add_effect(event, action, [] if sides else slots, amount).sides = _as_set(sides)

    def _read_event(self, index: int, event: EventSheet) -> None:
        where, trigger = ("events", index), self.fight.events.triggers[index]
        self.names.events.append(EventNames(event.when, event.text))
        if not self._read_when((*where, "when"), event.when, trigger):
            trigger.prose, trigger.when = True, When.GM
        if event.forecast_as:
            at, trigger.prose = (*where, "forecast_as"), trigger.when == When.GM
            if not trigger.prose or not self._read_when(at, event.forecast_as, trigger):
                cause = '"forecast_as" names a known trigger that stands in for one in prose.'
                self.document.fail(at, cause)
            self.assumed_triggers.append(f'The event "{event.when}" as "{event.forecast_as}"')
        elif trigger.prose:
            self.open_triggers.append(f'The event "{event.when}"')
        for name, behavior in event.behavior.items():
            self._affect(index, EventAction.BEHAVIOR, name, behavior)
        for name, amount in event.damage.items():
            self._affect(index, EventAction.DAMAGE, name, amount)
        self.read_own_effects(index, where, event)

    def _read_when(self, where: Where, text: str, trigger: Any) -> bool:
        """Fill in the trigger. False if the text is prose."""
        known = [*TRIGGERS, *self.own_triggers]
        text = re.sub(r"(?i)^(?:(?:at )?(?:the )?start of (?=\w+ \d+$))", "", text)
        text = f"round {text}" if text.isdecimal() else text
        names = list(self.slots_by_name(range(self.fight.count)))
        for ending, when in ABOUT_SOMEONE.items():
            about = re.fullmatch(rf"(?i)(?:when )?(.+?) (?:{ending})\.?", text)
            if about and _is_a_name(about[1], names, when, about[0]):
                slots = self.named(where, about[1], range(self.fight.count), "combatant")
                trigger.when, trigger.subjects = when, _as_set(slots)
                return True
        try:
            phrase = read_trigger(text, known)
        except ValueError as error:
            self.document.fail(where, str(error))
        if phrase:
            self._set_trigger(trigger, phrase)
        elif meant := near_miss(text, [f"{name} {end}" for name in names for end in ENDINGS]):
            self.document.fail(where, f'no trigger "{text}". Did you mean "{meant}"?')
        return phrase is not None

    def _set_trigger(self, trigger: Any, phrase: Phrase) -> None:
        """A trigger that names no one is about the foes."""
        trigger.when, trigger.number = TRIGGERS.get(phrase.known, When.OWN), phrase.number
        trigger.subjects = _as_set(self.slots_of(Side.FOES))
        if phrase.known in self.own_triggers:
            trigger.own = self.own_triggers.index(phrase.known)

    def _read_objective(self, where: Where, sheet: ObjectiveSheet) -> None:
        objective, names = self.fight.objective, self.names
        if sheet.protect:
            objective.protect |= self._all_named((*where, "protect"), sheet.protect, Side.PARTY)
            names.word_objective(objective, self._place_name, self.round_word)
        for goal in sheet.goals:
            if objective.goal != Goal.NONE:
                self.document.fail((*where, goal), 'only "protect" can join another objective.')
            objective.goal = Goal[goal.upper()]
            objective.rounds = sheet.survive or sheet.rounds or 0
            if place := sheet.hold or sheet.escape:
                self._place_name = self.set_place((*where, goal), place)
            elif not sheet.survive:
                objective.defeat = self._all_named((*where, goal), sheet.defeat, Side.FOES)
            names.word_objective(objective, self._place_name, self.round_word)

    def _all_named(self, where: Where, names: list[str], side: Side) -> int:
        what, among = "foe" if side == Side.FOES else "party member or ally", self.slots_of(side)
        each = (self.named((*where, at), name, among, what) for at, name in enumerate(names))
        return _as_set(slot for slots in each for slot in slots)
