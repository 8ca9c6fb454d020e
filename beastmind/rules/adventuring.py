"""What a game provides for adventures: everything that happens between its fights."""

import json
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, cast

import numpy as np

from beastmind.errors import InputError, fold
from beastmind.formats.documents import Where
from beastmind.formats.schemas import Model, Name, Several, Text
from beastmind.formats.typed import Words
from beastmind.rules.dice import Tray, throw
from beastmind.rules.game import Encounter
from beastmind.rules.parties import Party, Sheet, as_json, muster, returned, unhurt
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee

SUCCESS, COSTLY, FAILURE = "success", "costly", "failure"
MOST_OFFERS = 12
Flags = frozenset[str]
Progress = dict[str, Any]  # a game's own notes on the scene so far, as JSON


class Conditional(Model):
    """Something in a file that depends on what has happened."""

    needs: Several[Name] = []
    unless: Several[Name] = []

    def holds(self, flags: Flags) -> bool:
        return flags.issuperset(self.needs) and flags.isdisjoint(self.unless)


class News(Model):
    """Something to tell, and the flags that record it."""

    text: Text | None = None
    set: Several[Name] = []


@dataclass(frozen=True)
class Roll:
    who: str
    purpose: str
    dice: int
    sides: int
    target: int
    text: str  # the dice, with their reasons
    chances: Mapping[str, float]  # exact, for SUCCESS, COSTLY and FAILURE
    read: Callable[[Sequence[int]], tuple[str, str]]  # which of those the faces give, and a line


def thrown(tray: Tray, roll: Roll, side: int = 0, who: int = 0, purpose: int = 0) -> list[int]:
    with np.errstate(over="ignore"):  # the stream's arithmetic wraps on purpose
        throw(tray, side, who, purpose, roll.dice, roll.sides, roll.target)
    return [int(face) for face in tray.faces[: roll.dice]]


@dataclass(frozen=True)
class Step:
    party: Party
    progress: Progress
    result: str | None  # None while the deed goes on
    said: Sequence[str] = ()
    news: News | None = None


@dataclass(frozen=True)
class Offer:
    key: int  # from 1, and always the same for the same thing
    text: str
    then: Callable[[str], Step]  # from how the roll went; SUCCESS where there is none
    roll: Roll | None = None
    chance: float | None = None  # that it works. None if that takes several rolls
    facts: Sequence[str] = ()  # to show beside its chance
    worthwhile: bool = True  # an autopilot weighs only these


class Question(NamedTuple):
    heading: str
    offers: list[Offer]
    member: str | None = None  # whose turn it is, if anyone's
    usual: int | None = None  # the key that they are likely to want again


class Asker(Protocol):
    """Whoever answers a game's builder."""

    def option(self, question: str, options: Mapping[str, str]) -> str:
        """One of the keys. Each comes with a line about it."""

    def text(self, question: str, default: str, check: Callable[[str], object] = str) -> str:
        """An answer for which `check` raises no InputError."""


Touch = Callable[[dict[str, Any]], dict[str, Any]]  # changes a draft of a fight
Fitter = Callable[[str, float, Touch], dict[str, Any]]  # by a tier's shape and a chance to win


@dataclass(frozen=True)
class Guide:
    """A game's package in `rules` has one, as `GUIDE`, in its `guide` module.

    As it stands it serves a game that has only fights and rests.
    """

    system: str
    bystander: Sheet  # a foe for the camp, since no encounter is without one
    effects_type: type[Model] = Model  # the game's keys of anything that happens
    deeds_type: type[Model] = Model  # and of a choice: each key is a kind of deed
    house_type: type[Model] = Model
    results: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of each kind of deed
    build: Callable[[Asker], Sheet] | None = None  # makes a player's own sheet
    expedition: Callable[[random.Random, int, Fitter], dict[str, Any]] | None = None  # by depth

    def camp(self, party: Party) -> Encounter:
        """The party by itself, as a record for the rules to work on."""
        return unhurt(party, as_json({"foes": [self.bystander]}))

    def amend(
        self, party: Party, change: Callable[[RulingContext], object]
    ) -> tuple[Party, list[str]]:
        """Do to the party what a GM's ruling would."""
        case = muster(party, self.camp(party))
        case.names["rested"], case.tray.logging = party.notes.get("rested", True), True
        change(case)
        events = case.tray.events[: case.tray.event_count]
        said = case.public + ruleset(self.system).narrator(case.names).events(events)
        return returned(party, case.fights, case.names), said

    def partner(self, name: str) -> Sheet:
        """A built-in sheet, as it starts its first adventure."""
        return {"based_on": name}

    def enlist(self, sheet: Sheet, label: str) -> Sheet:
        """A sheet from a file, made fit for any fight."""
        of_one_fight = ("name", "count", "zone", "protects")
        return {key: sheet[key] for key in sheet if fold(key) not in of_one_fight} | {"name": label}

    def recruits(self, choice: Any) -> list[tuple[Where, Any]]:
        """The sheets in a choice of those who may join the party."""
        return []

    def set_out(self, party: Party) -> Party:
        """What a new adventure changes."""
        return party

    def ask(self, party: Party, choice: Any, progress: Progress, flags: Flags) -> Question:
        """The next step of the choice's deed. Until that has begun, there is one offer."""
        raise NotImplementedError

    def affect(self, party: Party, effects: Any) -> tuple[Party, list[str]]:
        return party, []

    def after_fight(self, party: Party) -> Party:
        """Before any rest."""
        return party.noting(rested=False)

    def rest(self, party: Party, kind: str) -> tuple[Party, list[str]]:
        standing = _rested(
            self.system, party.roster, party.every_fight, as_json(party.standing), kind
        )
        said = [f"{referee(self.system).rests[kind]}."]
        return replace(party, standing=standing).noting(rested=True), said

    def retire(self, party: Party) -> tuple[Party, list[str]]:
        """Move those who cannot go on from the roster to `notes["away"]`."""
        return party, []

    def standing(self, party: Party) -> list[str]:
        """A line on each member."""
        raise NotImplementedError

    def about(self, party: Party) -> list[str]:
        """Their sheets."""
        if not party.members:
            return []
        case, lines = muster(party, self.camp(party)), []
        sheets = ruleset(self.system).narrator(case.names).combatants(case.fight)
        for member, sheet in zip(party.members, sheets, strict=False):
            first, *rest = [*sheet.about, *self.background(party, member)]
            lines += [first, *(f"  {line}" for line in rest)]
        return lines

    def background(self, party: Party, member: str) -> list[str]:
        """What a sheet in a fight leaves out."""
        return []

    def vigour(self, party: Party) -> float:
        """From 0 when it is spent to 1 when it is whole."""
        raise NotImplementedError

    def features(self, party: Party, progress: Progress) -> list[float]:
        """The party and the deed under way, as a fixed number of shares from 0 to 1."""
        return [self.vigour(party)]

    def typical(self, party: Party, vigour: float) -> Party:
        """The same members with this vigour, shared evenly, and little else to remember."""
        return replace(party, standing={}, notes={})


@lru_cache(maxsize=4096)  # an autopilot asks for the same few again and again
def _rested(system: str, roster: str, shared: str, standing: str, kind: str) -> dict[str, Any]:
    def take(case: RulingContext) -> None:
        referee(system).rulings["rest"].apply(case, Words(kind))
        case.names["rested"] = True

    party = Party(system, roster, json.loads(standing), every_fight=shared)
    return guide(system).amend(party, take)[0].standing


def guide(system: str) -> Guide:
    game = ruleset(system)
    if game.guide is None:
        raise InputError(f"{game.title} has no adventures.")
    return cast(Guide, game.guide)
