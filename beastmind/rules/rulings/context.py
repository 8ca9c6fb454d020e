"""A GM's ruling, and the copy of the fight that it works on."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from beastmind.formats.typed import LineReader
from beastmind.jit.records import copy_record
from beastmind.rules.core import Combatant, Side, Status, Winner
from beastmind.rules.dice import Tray
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Encounter
from beastmind.rules.session_settings import SessionSettings
from beastmind.rules.text.names import Names

N = TypeVar("N", bound=Names, default=Any)
C = TypeVar("C", bound=Combatant, default=Any)


class NotYetError(Exception):
    """Raised by a ruling that must wait until the fight has begun."""


@dataclass
class RulingContext(Generic[N, C]):
    """What a ruling works on. All of it is a copy, so an error half-way changes nothing.

    A ruling may roll from the tray, and is run again from the start as each physical roll comes
    in. Afterwards the caller steps the fight with SETTLE, if the fight has begun.
    """

    fights: Fights
    tray: Tray  # its events are told after `said`, and in the players' view too
    names: N
    settings: SessionSettings
    said: list[str] = field(default_factory=list)  # lines for the GM alone
    public: list[str] = field(default_factory=list)  # lines for the players too
    ruling: str = ""  # the ruling's first word
    subject: int | None = None  # the slot that it is about, if players may not know of that one
    is_open: bool = False  # the players hear of it, though it is not one of the `open_rulings`

    @staticmethod
    def before(encounter: Encounter) -> "RulingContext":
        """For rulings on an encounter that has not begun."""
        tray = new_tray(0)
        fights = Fights.set_up(encounter, 1, tray, layout=encounter.rules.layout)
        return RulingContext(fights, tray, encounter.names.copy(), {})

    @staticmethod
    def copying(fights: Fights, names: Names) -> "RulingContext":
        """For looking at a live fight as a ruling would, without changing it."""
        return RulingContext(fights.copy(), new_tray(0), names.copy(), {})

    def amended(self, encounter: Encounter) -> Encounter:
        return replace(encounter, fight=self.fights.records, names=self.names)

    @property
    def fight(self) -> Any:
        return self.fights.first

    @property
    def combatants(self) -> list[C]:
        return list(self.fight.combatants[: self.fight.count])

    @property
    def begun(self) -> bool:
        return bool(self.fight.decisions)

    @property
    def over(self) -> bool:
        return bool(self.fight.winner != Winner.NONE)

    def require_begun(self) -> None:
        if not self.begun:
            raise NotYetError

    def everyone(self) -> dict[str, int]:
        """Slots by label, including those who have yet to join."""
        return {self.names.of(slot): slot for slot in range(self.fight.count)}

    def present(self, side: Side | None = None) -> dict[str, int]:
        """Slots by label, of those who have joined the fight."""
        return {
            self.names.of(slot): slot
            for slot, who in enumerate(self.combatants)
            if who.status != Status.WAITING and side in (None, who.side)
        }

    def active(self, side: Side | None = None) -> list[int]:
        """The slots of those who are in the fight."""
        slots = self.present(side).values()
        return [slot for slot in slots if self.fight.combatants[slot].status == Status.ACTIVE]

    def checkpoint(self) -> Callable[[], None]:
        """Returns a function that takes back all that has been done since this call."""
        tray, fights, names = self.tray, self.fights.copy(), self.names.copy()
        dice = int(tray.stream), int(tray.handed_used), int(tray.event_count)
        settings, said, public = deepcopy(self.settings), [*self.said], [*self.public]

        def take_back() -> None:
            copy_record(self.fight, fights.first)
            tray.stream, tray.handed_used, tray.event_count = dice
            self.names, self.settings, self.said, self.public = names, settings, said, public

        return take_back

    def reveal(self, slot: int) -> None:
        self.names.combatants[slot].hidden = False
        self.public.append(f"{self.names.of(slot)} is revealed.")

    def named(
        self, words: LineReader, keep: int = 0, side: Side | None = None, what: str = "combatant"
    ) -> tuple[C, str]:
        """Read a combatant's name from the line, leaving at least `keep` words."""
        slot = words.one_of(self.present(side), what, keep)
        return self.fight.combatants[slot], self.names.of(slot)

    def recover(self) -> None:
        """Apply the rules for after a fight without logging: a rest reports the result itself."""
        self.tray.logging = False
        self.fights.recover(self.tray)
        self.tray.logging = True

    def remark(self, against_the_rules: object, what: str) -> None:
        """A ruling is obeyed whatever the rules say, but the GM is told."""
        if against_the_rules:
            self.said.append(f"  (By the rules, {what}.)")

    def capped(self, typed: int, most: int, shown: object = None) -> int:
        """An amount of HP, limited to the maximum. The GM is told if it was over."""
        self.remark(typed > most, f"the most is {shown or most}. `maxhp` changes that")
        return min(typed, most)


class Ruling(NamedTuple):
    usage: str  # such as "hp NAME 5|-3"
    meaning: str
    apply: Callable[[RulingContext, LineReader], None]
