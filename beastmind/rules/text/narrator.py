"""What every game's `Narrator` does alike, given that game's own functions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from beastmind.rules.dice import Event, Request
from beastmind.rules.fights import Fights
from beastmind.rules.text.menus import Choice, Menu, Sheet
from beastmind.rules.text.refusals import Refusal
from beastmind.rules.text.story import Rolled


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

    def choices(self, fights: Fights, actions: Sequence[int]) -> list[Choice]:
        """Describe these legal actions."""

    def refusals(self, fights: Fights) -> list[Refusal]:
        """The actions that are not legal, each with the reason."""

    def menu(self, fights: Fights) -> Menu:
        """For a person who is playing: an ordinary turn as one choice."""

    def combatants(self, fight: Any) -> list[Sheet]:
        """Everyone who has been in the fight. Distances are from the actor."""

    def tracks(self, fight: Any) -> dict[str, Any]:
        """What the whole table keeps count of beside the round, such as `gauge`."""

    def heading(self, fight: Any) -> list[str]:
        """The lines above the combatants. The first starts with the time, as in "Round 2"."""

    def scene(self, fight: Any) -> list[str]:
        """The ground that the fight is on."""


class _Names(Protocol):
    def of(self, who: int, /) -> str: ...


N = TypeVar("N", bound=_Names)


@dataclass
class Narrating(Generic[N]):
    names: N
    telling: Callable[[N, Sequence[Event]], Any]  # with the `lines` that it tells
    rolls_in: Callable[[Any, Sequence[Event]], Iterator[Rolled]]
    describe: Callable[[N, Any, int], Choice]
    turn_menu: Callable[[N, Fights], Menu]
    refusal: Callable[[N, Any, int], Refusal | None]

    def name(self, who: int) -> str:
        return self.names.of(who)

    def events(self, events: Sequence[Event]) -> list[str]:
        return list(self.telling(self.names, events).lines)

    def rolls(self, fight: Any, events: Sequence[Event]) -> list[Rolled]:
        return list(self.rolls_in(fight, events))

    def choices(self, fights: Fights, actions: Sequence[int]) -> list[Choice]:
        return [self.describe(self.names, fights.first, action) for action in actions]

    def refusals(self, fights: Fights) -> list[Refusal]:
        actions = [at for at, legal in enumerate(fights.legal(everything=True)[0]) if not legal]
        return list(filter(None, (self.refusal(self.names, fights.first, at) for at in actions)))

    def menu(self, fights: Fights) -> Menu:
        return self.turn_menu(self.names, fights)

    def asked(self, request: Request, purpose: str) -> dict[str, Any]:
        """The fields that every roll starts with."""
        numbers = {name: int(getattr(request, name)) for name in ("dice", "sides", "target")}
        return {"who": self.names.of(request.who), "purpose": purpose} | numbers
