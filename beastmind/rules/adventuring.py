"""`AdventureRules`: a game's rules for everything that happens between its fights.

A scene offers choices. A choice may start a fight, or a task of the game's own, such as a Test or
a Skill Challenge. The game runs a task as a series of prompts, until a step has a result.
"""

import json
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from beastmind.errors import InputError
from beastmind.formats.diffs import JsonObject
from beastmind.formats.documents import Where
from beastmind.formats.matching import fold
from beastmind.formats.schemas import Model, Name, Several, Text
from beastmind.formats.typed import LineReader
from beastmind.rules.dice import Tray, throw
from beastmind.rules.fitting import Draft
from beastmind.rules.game import Encounter
from beastmind.rules.parties import Party, Sheet, as_json, carry_in, fresh_encounter, party_after
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee

SUCCESS, COSTLY, FAILURE = "success", "costly", "failure"  # the grades of a roll
MAX_OPTIONS = 12
Flags = frozenset[str]
Progress = JsonObject  # the game's own record of the current scene and task
Line = tuple[str, str]  # a kind of text, such as `transitions.STORY`, and the text
T = TypeVar("T")


class Conditional(Model):
    """A part of a file that applies only with, or only without, certain flags."""

    needs: Several[Name] = []
    unless: Several[Name] = []

    def holds(self, flags: Flags) -> bool:
        return flags.issuperset(self.needs) and flags.isdisjoint(self.unless)


class Narration(Model):
    """Text for the player, and the flags to set when it is shown."""

    text: Text | None = None
    set: Several[Name] = []


@dataclass(frozen=True)
class SkillRoll:
    """A roll outside combat."""

    who: str
    purpose: str
    dice: int
    sides: int
    target: int
    text: str  # the dice, with their reasons
    chances: Mapping[str, float]  # the exact chance of each grade
    read: Callable[[Sequence[int]], tuple[str, str]]  # from faces to a grade and a line to show


def roll_dice(
    tray: Tray, roll: SkillRoll, side: int = 0, who: int = 0, purpose: int = 0
) -> list[int]:
    throw(tray, side, who, purpose, roll.dice, roll.sides, roll.target)
    return [int(face) for face in tray.faces[: roll.dice]]


@dataclass(frozen=True)
class TaskStep:
    """What comes of choosing one option in a task."""

    party: Party
    progress: Progress
    result: str | None  # None while the task goes on
    said: Sequence[str] = ()
    narration: Narration | None = None


@dataclass(frozen=True)
class Option(Generic[T]):
    """Something that the player can choose, which leads to a `T`."""

    key: int  # from 1, and always the same for the same thing
    text: str
    then: Callable[[str], T]  # takes the roll's grade, or SUCCESS if there is no roll
    roll: SkillRoll | None = None
    chance: float | None = None  # of success. None for a fight, or a task of several rolls
    facts: Sequence[str] = ()  # to show beside its chance
    worthwhile: bool = True  # the autopilot considers only these
    lead: tuple[Line, ...] = ()  # to show when it is chosen, before any roll
    task: str | None = None  # the kind of task or fight that it starts


class Prompt(NamedTuple, Generic[T]):
    heading: str
    options: list[T]
    member: str | None = None  # whose turn it is, if anyone's
    usual: int | None = None  # the key that the player is likely to want again


TaskPrompt = Prompt[Option[TaskStep]]


class Asker(Protocol):
    """Puts the questions of a game's character builder to the player."""

    def option(self, question: str, options: Mapping[str, str]) -> str:
        """One of the keys of `options`, whose values describe them."""

    def text(self, question: str, default: str, check: Callable[[str], object] = str) -> str:
        """An answer for which `check` raises no InputError."""


# Drafts a fight from a tier, the party's wanted chance to win, and a change to make to each draft.
Fitter = Callable[[str, float, Callable[[Draft], Draft]], Draft]


@dataclass(frozen=True)
class AdventureRules:
    """The defaults serve a game that has only fights and rests between its scenes."""

    system: str
    dummy_foe: Sheet  # for `party_encounter`, since an encounter must have a foe
    effects_type: type[Model] = Model  # the game's own keys of a scene, choice or outcome
    tasks_type: type[Model] = Model  # the game's own keys of a choice, one for each kind of task
    house_rules_type: type[Model] = Model
    results: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of each kind of task
    build_sheet: Callable[[Asker], Sheet] | None = None  # the character builder
    draw_expedition: Callable[[random.Random, int, Fitter], JsonObject] | None = None  # by depth

    def party_encounter(self, party: Party) -> Encounter:
        """The unhurt party in a fight record, for the combat rules to work on."""
        return fresh_encounter(party, as_json({"foes": [self.dummy_foe]}))

    def current(self, party: Party) -> RulingContext:
        """The same, with the party's current status."""
        return carry_in(party, self.party_encounter(party))

    def apply_ruling(
        self, party: Party, change: Callable[[RulingContext], object]
    ) -> tuple[Party, list[str]]:
        """Change the party as a GM's ruling would. Returns it, and the lines to show."""
        ctx = self.current(party)
        ctx.names.rested = party.notes.get("rested", True)
        ctx.tray.logging = True
        change(ctx)
        events = ctx.tray.events[: ctx.tray.event_count]
        said = ctx.public + ruleset(self.system).narrator(ctx.names).events(events)
        return party_after(party, ctx.fights, ctx.names), said

    def partner_sheet(self, name: str) -> Sheet:
        """A built-in sheet, as it starts its first adventure."""
        return {"based_on": name}

    def member_sheet(self, sheet: Sheet, label: str) -> Sheet:
        """A sheet from a file, without the keys that apply to only one fight."""
        of_one_fight = ("name", "count", "zone", "protects")
        return {key: sheet[key] for key in sheet if fold(key) not in of_one_fight} | {"name": label}

    def recruits(self, choice: Any) -> list[tuple[Where, object]]:
        """The sheets of anyone who may join the party by this choice, and where each is."""
        return []

    def start_adventure(self, party: Party) -> Party:
        """Restore whatever the game gives back for each new adventure."""
        return party

    def prompt(self, party: Party, choice: Any, progress: Progress, flags: Flags) -> TaskPrompt:
        """The next prompt of the choice's task. The first has exactly one option."""
        raise NotImplementedError

    def apply_effects(self, party: Party, effects: Any) -> tuple[Party, list[str]]:
        return party, []

    def after_fight(self, party: Party) -> Party:
        """Called as a fight ends, before any rest."""
        return party.with_notes(rested=False)

    def rest(self, party: Party, kind: str) -> tuple[Party, list[str]]:
        rested = _rest(self.system, party.roster, party.every_fight, as_json(party.status), kind)
        said = [f"{referee(self.system).rests[kind]}."]
        return replace(party, status=rested.status).with_notes(rested=True), said

    def retire(self, party: Party) -> tuple[Party, list[str]]:
        """Move the members who cannot go on from the roster to `notes["away"]`."""
        return party, []

    def status_lines(self, party: Party) -> list[str]:
        """A line on each member's HP and the like."""
        raise NotImplementedError

    def sheet_lines(self, party: Party) -> list[str]:
        """The members' sheets as text."""
        if not party.members:
            return []
        ctx, lines = self.current(party), []
        sheets = ruleset(self.system).narrator(ctx.names).combatants(ctx.fight)
        for slot, (member, sheet) in enumerate(zip(party.members, sheets, strict=False)):
            prose: list[str] = ctx.names.combatants[slot].prose
            first, *rest = [*sheet.about, *self.extra_sheet_lines(party, member), *prose]
            lines += [first, *(f"  {line}" for line in rest)]
        return lines

    def extra_sheet_lines(self, party: Party, member: str) -> list[str]:
        """The parts of a sheet that matter only outside combat."""
        return []

    def health(self, party: Party) -> float:
        """From 0 for a party with nothing left to 1 for a fresh one."""
        raise NotImplementedError

    def features(self, party: Party, progress: Progress) -> list[float]:
        """An observation of the party and its task: a fixed number of values from 0 to 1."""
        return [self.health(party)]

    def representative(self, party: Party, health: float) -> Party:
        """The party that the autopilot uses in place of any with these members and this health."""
        return replace(party, status={}, notes={})


@lru_cache(maxsize=4096)  # the autopilot asks for the same few again and again
def _rest(system: str, roster: str, every_fight: str, status: str, kind: str) -> Party:
    def take_rest(ctx: RulingContext) -> None:
        referee(system).rulings["rest"].apply(ctx, LineReader(kind))
        ctx.names.rested = True

    party = Party(system, roster, json.loads(status), every_fight=every_fight)
    return adventure_rules(system).apply_ruling(party, take_rest)[0]


def adventure_rules(system: str) -> AdventureRules:
    game = ruleset(system)
    if game.adventure_rules is None:
        raise InputError(f"{game.title} has no adventures.")
    return cast(AdventureRules, game.adventure_rules)
