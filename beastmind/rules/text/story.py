"""Looking back on a fight: rolls for the review, and a story for the journal."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from beastmind.formats.matching import word
from beastmind.rules.core import FightCore, Side
from beastmind.rules.dice import Event
from beastmind.rules.text.names import Names
from beastmind.rules.text.transcript import Transcript

LIGHT, HEAVY = 0.2, 0.45  # shares of the target's HP
BLOWS = {
    "light": ("but it is only a graze", "but it barely leaves a mark", "for a glancing blow"),
    "solid": ("and hits home", "and the blow lands", "and connects", "and it tells"),
    "heavy": ("with crushing force", "and hits hard", "and lands a heavy blow"),
    "critical": ("and lands a tremendous blow", "and the blow is a terrible one"),
    "dodged": (
        "who twists aside",
        "who is too quick",
        "who slips out of the way",
        "who ducks in time",
        "who sees it coming",
    ),
    "missed": ("and misses", "but it goes wide", "to no avail"),
}


class RollResult(TypedDict):
    """One roll beside its exact average. More is always better for the roller."""

    side: str
    unit: str
    got: int
    average: float


def roll_result(fight: FightCore, slot: int, unit: str, got: int, average: float) -> RollResult:
    side = Side(fight.combatants[slot].side)
    return RollResult(side=word(side), unit=unit, got=int(got), average=float(average))


class Story(Transcript):
    """A transcript for the journal: sentences without numbers. `turn` varies their wording."""

    def __init__(self, names: Names, events: Sequence[Event], turn: int) -> None:
        self._turn, self._attack_open = turn, False
        super().__init__(names, events)

    def one_of(self, wordings: tuple[str, ...]) -> str:
        return wordings[(self._turn + len(self.lines)) % len(wordings)]

    def say(self, line: str) -> None:
        self.lines.append(line.strip())
        self._attack_open = False

    def attack(self, sentence: str) -> None:
        """Start a sentence that `outcome` will finish."""
        self.say(sentence)
        self._attack_open = True

    def outcome(self, kind: str, target: str) -> None:
        if not self._attack_open:  # something came between, such as a guard
            self.attack(f"The attack comes at {target}.")
        self.say(f"{self.lines.pop()[:-1]}, {self.one_of(BLOWS[kind])}.")

    def blow(self, target: str, damage: float, left: float, most: float, critical: bool) -> None:
        weight = "light" if damage < LIGHT * most else "solid" if damage < HEAVY * most else "heavy"
        self.outcome("critical" if critical else "solid" if left <= 0 else weight, target)
        if 0 < left <= most / 4 < left + damage:
            self.say(self.one_of((f"{target} can barely stand.", f"{target} is nearly spent.")))
        elif most / 4 < left < most / 2 <= left + damage:
            self.say(self.one_of((f"{target} is hurting now.", f"{target} is slowing.")))
