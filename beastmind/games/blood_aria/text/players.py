"""Events as the players hear them. An event that is not listed here is not told to them."""

from beastmind.games.blood_aria.events import Happened
from beastmind.games.blood_aria.state import Aimed
from beastmind.games.blood_aria.text.narrate import GIVES_WAY, Telling

OF_ANYONE = {
    *(Happened.BEAT, Happened.OUT_OF_TIME, Happened.OVER, Happened.COST, Happened.DECLINED),
    *(Happened.PRESSED, Happened.FLED, Happened.LUNGED, Happened.MISSED, Happened.HELD),
    *(Happened.RESULT, Happened.GUARDED, Happened.ON_GUARD, Happened.HIT, Happened.WOUNDED),
    *(Happened.FELL, Happened.SPENT, Happened.DEBT, Happened.WITHDREW, Happened.YIELDED),
    *(Happened.RECOVERED, Happened.REFILLED),
}


class PlayersTelling(Telling):
    def _tell(self, kind: Happened, who: int, value: int, second: int, third: int) -> None:
        if kind == Happened.PROGRESS and second and third in GIVES_WAY:
            self._then(f"{self.names.of(who)} {GIVES_WAY[Aimed(third)]}.")
        elif kind in OF_ANYONE or kind == Happened.PROGRESS:  # no other progress has a number
            super()._tell(kind, who, value, second, third)
        elif kind == Happened.ROLLED and self.names.is_creature(who):
            self._line(f"{self._lead}.")
        elif kind == Happened.ROLLED:
            self._sum = self._added_up(value, second)
