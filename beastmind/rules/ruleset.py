"""What a game provides to the rest of beastmind, on top of the stubs in `core`."""

import copyreg
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from beastmind.formats.documents import Document
from beastmind.jit.records import Records, blank
from beastmind.rules.core import ActionBitset
from beastmind.rules.dice import Event, Request
from beastmind.rules.registry import system_named
from beastmind.rules.text.menus import Choice, Menu, Sheet
from beastmind.rules.text.refusals import Refusal
from beastmind.rules.text.story import Rolled

if TYPE_CHECKING:
    from beastmind.rules.fights import Fights


@dataclass(frozen=True)
class Layout:
    """The shape of observations and actions: a general part, then a part for each row.

    The first three features of a row are always: ally, enemy, and the one who moves.
    """

    version: int
    general_features: int
    row_features: int
    plain_verbs: int
    aimed_verbs: int

    def features(self, rows: int) -> int:
        return self.general_features + rows * self.row_features

    def actions(self, rows: int) -> int:
        return self.plain_verbs + rows * self.aimed_verbs

    def action_name(self, action: int, plain: type[IntEnum], aimed: type[IntEnum]) -> str:
        """Such as `use_item+2` or `guard@3`. A verb that takes up several numbers has a `+`."""
        target, verb = divmod(action - self.plain_verbs, self.aimed_verbs)
        verbs, verb = (plain, action) if action < self.plain_verbs else (aimed, verb)
        first = max(member for member in verbs if member <= verb)
        option = f"+{verb - first}" if verb > first else ""
        return first.name.lower() + option + (f"@{target}" if verbs is aimed else "")

    def no_choices(self) -> ActionBitset:
        choices = blank(ActionBitset)
        choices.plain_verbs, choices.aimed_verbs = self.plain_verbs, self.aimed_verbs
        return choices


@dataclass(frozen=True)
class Encounter:
    """A fight that has not begun, and the words that go with its numbers."""

    rules: "Game"
    name: str
    fight: Records  # an array of one
    names: dict[str, Any] = field(default_factory=dict)  # the game's own; plain JSON
    not_simulated: list[str] = field(default_factory=list)

    @property
    def rows(self) -> int:
        return int(self.fight["count"][0])


class Narrator(Protocol):
    """Puts one encounter's fights into words. Where it takes `fights`, that holds one."""

    def name(self, who: int) -> str: ...

    def events(self, events: Sequence[Event]) -> list[str]:
        """When a step stops for a roll, its lines must be the first of those it ends up with."""

    def story(self, fight: Any, events: Sequence[Event]) -> list[str]:
        """The same as sentences for the journal, without dice or sums."""

    def rolls(self, fight: Any, events: Sequence[Event]) -> list[Rolled]:
        """The rolls among them, each beside its average."""

    def roll(self, request: Request, events: Sequence[Event]) -> dict[str, Any]:
        """The roll that is waited for: `who`, `purpose`, `dice`, `sides`, `target`, and the
        dice as `text`. The events are those of the step so far."""

    def choices(self, fights: "Fights", actions: Sequence[int]) -> list[Choice]:
        """Describe these legal actions."""

    def refusals(self, fights: "Fights") -> list[Refusal]:
        """The actions that are not legal, each with the reason."""

    def menu(self, fights: "Fights") -> Menu:
        """For a person who is playing: an ordinary turn as one choice."""

    def combatants(self, fight: Any) -> list[Sheet]:
        """Everyone who has been in the fight. Distances are from the actor."""

    def tracks(self, fight: Any) -> dict[str, Any]:
        """What the whole table keeps count of beside the round, such as `gauge`."""

    def heading(self, fight: Any) -> list[str]:
        """The lines above the combatants. The first starts with the time, as in "Round 2"."""

    def scene(self, fight: Any) -> list[str]:
        """The ground that the fight is on."""


class Game(Protocol):
    """One game. Its package in `rules` has one, as `RULES`, in its `game` module."""

    name: str
    title: str
    fight_type: Any  # a subclass of `FightCore`
    layout: Layout
    team_sizes: tuple[int, int]  # the least and most a side in the standard suite
    content: Path  # holds `encounters/` and `glossary.yaml`

    def empty(self) -> Encounter:
        """What the generator fills in."""

    def read(self, document: Document) -> Encounter: ...

    def narrator(self, names: dict[str, Any]) -> Narrator: ...

    def action_name(self, action: int) -> str:
        """A name for saves, which stays the same if the action's number changes."""

    def partners(self) -> dict[str, str]:
        """Who a player can start with, and a line about each."""

    def quick_fight(self, party: str | Path, seed: int) -> Encounter:
        """Foes for one of the partners, or for the party in a file."""


@cache
def ruleset(system: str) -> Game:
    """Load one game, and no other."""
    rules: Game = import_module(f"beastmind.games.{system_named(system).module}.game").RULES
    copyreg.pickle(type(rules), lambda _: (ruleset, (rules.name,)))  # a copy is the same one
    return rules
