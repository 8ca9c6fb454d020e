"""What every game's `Narrator` does alike, given that game's own functions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from beastmind.rules.dice import Event, Request
from beastmind.rules.fights import Fights
from beastmind.rules.text.menus import Choice, Menu
from beastmind.rules.text.refusals import Refusal
from beastmind.rules.text.story import Rolled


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
