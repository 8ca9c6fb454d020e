"""Events as the players hear them. An event that is not listed here is not told to them."""

from collections.abc import Container, Sequence

from beastmind.games.arkanthia.events import Happened, Outcome, Purpose
from beastmind.games.arkanthia.text.names import Names
from beastmind.games.arkanthia.text.narrate import Telling
from beastmind.rules.dice import Event

OF_ANYONE = {
    *(Happened.BEGAN, Happened.AT, Happened.OVER, Happened.JOINED, Happened.FLED),
    *(Happened.SUSPENDED, Happened.PASSED, Happened.MOVED, Happened.CLOSED, Happened.ATTACKED),
    *(Happened.TENDED, Happened.NO_DODGE, Happened.DAMAGE),
    *(Happened.KNOCKED_DOWN, Happened.STAYED_UP, Happened.UNCONSCIOUS),
}
OF_THE_PARTY = {Happened.TIE_ROLLED, Happened.ROLLED, Happened.HP, Happened.WOKE}


class PlayersTelling(Telling):
    def __init__(self, names: Names, events: Sequence[Event], party: Container[int]) -> None:
        self._party = party
        super().__init__(names, events)

    def _tell(self, kind: Happened, who: int, value: int, second: int, third: int) -> None:
        if kind in OF_ANYONE or (kind in OF_THE_PARTY and who in self._party):
            super()._tell(kind, who, value, second, third)
        elif kind == Happened.ROLLED:
            self._skill_roll(Purpose(value), "", Outcome(third))
        elif kind == Happened.WOKE:
            self._detail(f"{self.names.of(who)} comes round.")
