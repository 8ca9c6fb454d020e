"""Events as the players hear them. An event that is not listed here is not told to them."""

from collections.abc import Container, Sequence

from beastmind.games.arcana_beast.events import Happened, Purpose
from beastmind.games.arcana_beast.state import BINDER, Change
from beastmind.games.arcana_beast.text.names import Names, title
from beastmind.games.arcana_beast.text.narrate import Telling
from beastmind.rules.dice import Event

OF_ANYONE = {
    *(Happened.ROUND, Happened.OVER, Happened.GAUGE, Happened.CRITICAL_MOVE),
    *(Happened.STUNNED_TURN, Happened.ACTION_LOST, Happened.CHOSE, Happened.AIMED),
    *(Happened.CLOSED, Happened.ENTERED, Happened.GUARDED, Happened.TESTED, Happened.MISSED),
    *(Happened.BASE_DAMAGE, Happened.POISON, Happened.GAINED, Happened.RESISTED, Happened.LOST),
    *(Happened.KNOCKED_OUT, Happened.CHANGED_STAGE, Happened.FLED),
}
OF_THE_PARTY = {Happened.ROLLED, Happened.HP, Happened.HARM, Happened.CAUGHT_BREATH}
CHANGES = {Change.OBSCURE, Change.TERRAIN, Change.ENVIRONMENT, Change.REINFORCE, Change.ELEMENT}


class PlayersTelling(Telling):
    def __init__(self, names: Names, events: Sequence[Event], party: Container[int]) -> None:
        self._party = party
        super().__init__(names, events)

    def _tell(self, kind: Happened, who: int, value: int, second: int, third: int) -> None:
        of_party = who % BINDER in self._party
        if (
            kind in OF_ANYONE
            or (kind in OF_THE_PARTY and of_party)
            or (kind == Happened.CRITICAL_EFFECT and value in CHANGES)
            or (kind == Happened.HIT and not of_party)  # the sum is the party's own attack
        ):
            super()._tell(kind, who, value, second, third)
        elif kind == Happened.HIT:
            self.lines.append(f"  {self._base.split(':')[0]} for {third} damage.")
        elif kind == Happened.ROLLED:
            self.lines.append(f"  {self.names.of(who)}, {title(Purpose(value))}: {second}.")
