"""Events as a story for the journal, and their dice for the review."""

import re
from collections.abc import Iterator, Sequence

from beastmind.games.blood_aria.combat.night_roll import SIDES
from beastmind.games.blood_aria.state import Aimed, Fight, Result
from beastmind.games.blood_aria.text.names import Names
from beastmind.games.blood_aria.text.players import PlayersTelling
from beastmind.rules.dice import DIE, Event
from beastmind.rules.text.story import Rolled, rolled

RESULTS = {
    Result.CLEAN_HIT: ", and it goes badly wrong.",
    Result.COSTLY: ", and pays for it.",
    Result.SUCCESS: ".",
    Result.DECISIVE: ", and it could not go better.",
}


class Tale(PlayersTelling):
    """As it was told at the table, less the numbers."""

    def __init__(self, names: Names, events: Sequence[Event]) -> None:
        super().__init__(names, events)
        self.sentences = [re.sub(r" \(\d+ left\)", "", line.strip()) for line in self.lines]

    def _beat(self, _: int, number: int, limit: int, party_frames: int) -> None:
        if party_frames:
            self._line("The wanderers are quicker.")

    def _result(self, _: int, intent: int, target: int, result: int) -> None:
        self._line(self._lead + ("." if intent == Aimed.GUARD else RESULTS[Result(result)]))

    def _hit(self, who: int, lost: int, left: int, creature: int) -> None:
        if lost and left:
            self._then(f"{self.names.of(creature)} leaves {self.names.of(who)} shaken.")
        else:
            super()._hit(who, lost, left, creature)

    def _recovered(self, who: int, composure: int, *_: int) -> None:
        self._line(f"{self.names.of(who)} finds their composure again.")


def rolls(fight: Fight, events: Sequence[Event]) -> Iterator[Rolled]:
    for event in events:
        if event.kind == DIE:
            yield rolled(fight.cast[event.who].side, "pips", event.value, (SIDES + 1) / 2)
