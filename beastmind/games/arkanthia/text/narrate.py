"""Events as lines of text, with every roll and sum shown."""

from collections.abc import Sequence

from beastmind.games.arkanthia.actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from beastmind.games.arkanthia.events import Happened, Outcome, Purpose
from beastmind.games.arkanthia.text.names import Names
from beastmind.games.arkanthia.text.units import about, dice_in_words, on_count, points
from beastmind.jit.records import word
from beastmind.rules.core import Winner
from beastmind.rules.dice import DIE, Event

ENDINGS = {
    Winner.PARTY: "The party wins.",
    Winner.FOES: "The foes win.",
    Winner.STANDOFF: "The fight is a stand-off.",
}
VERDICTS = {  # by `Outcome`
    Purpose.ATTACK: ("a miss", "a hit", "a critical hit"),
    Purpose.DODGE: ("fails", "dodged"),
    Purpose.MEDICINE: ("fails", "works"),
}
STATES = {
    Happened.KNOCKED_DOWN: "{} is knocked down.",
    Happened.STAYED_UP: "{} has only just got up, and keeps their feet.",
    Happened.FLED: "{} has left the field.",
}


class Telling:
    """One step's events. A deed starts a line, and what comes of it is indented below."""

    def __init__(self, names: Names, events: Sequence[Event]) -> None:
        self.names, self.lines = names, list[str]()
        self._faces: list[int] = []
        self._count = self._closing = ""
        self._held = ""  # a hit, which shares its line with a Dodge still to be rolled
        for event in events:
            if event.kind == DIE:
                self._faces.append(int(event.value))
            else:
                numbers = (int(n) for n in (event.who, event.value, event.second, event.third))
                self._tell(Happened(event.kind), *numbers)

    def _deed(self, who: int, text: str) -> None:
        self.lines.append(f"Count {self._count}: {self.names.of(who)} {self._closing}{text}.")

    def _detail(self, text: str) -> None:
        self.lines.append(f"  {self._held}{text}")
        self._held = ""

    def _rolled(self) -> str:
        faces, self._faces = self._faces, []
        return f"[{' '.join(map(str, faces))}]"

    def _tell(self, kind: Happened, who: int, value: int, second: int, third: int) -> None:
        name = self.names.of(who)
        match kind:
            case Happened.BEGAN:
                self.lines.append("The count begins.")
            case Happened.AT:
                self._count, self._closing = str(on_count(value)), ""
            case Happened.TIE_ROLLED:
                self._detail(f"{name} rolls {self._rolled()} for the order on a shared count.")
            case Happened.JOINED:
                self._deed(who, "joins the fight")
            case Happened.SUSPENDED:
                self._deed(who, "loses the turn, and gets up")
            case Happened.PASSED:
                self._deed(who, "does nothing more" if value else "waits")
            case Happened.MOVED:
                self._deed(who, self._move(value, about(second), about(third), third == 0))
            case Happened.CLOSED:
                self._closing = f"steps {about(value)} and "
            case Happened.ATTACKED:
                weapon = self.names.weapon(who, second)
                weapon += f", {about(third)}" if third else ""
                self._deed(who, f"attacks {self.names.of(value)} ({weapon})")
            case Happened.TENDED:
                self._deed(who, f"tends {self.names.of(value)}")
            case Happened.ROLLED:
                self._skill_roll(Purpose(value), f" against {second}", Outcome(third))
            case Happened.NO_DODGE:
                self._detail("No Dodge while down.")
            case Happened.DAMAGE:
                dice, bonus = dice_in_words(len(self._faces), value, second), f" {second:+}"
                self._detail(f"Damage {dice} {self._rolled()}{bonus * bool(second)} = {third}.")
            case Happened.HP:
                self.lines[-1] += f"  {name} {points(value)}/{points(second)}."
            case Happened.UNCONSCIOUS:
                self._detail(f"{name} falls unconscious{' from the one blow' * bool(value)}.")
            case Happened.WOKE:
                self._detail(f"{name} comes round with {points(value)}/{points(second)} HP.")
            case Happened.OVER:
                self.lines.append(ENDINGS[Winner(value)])
            case _ if kind in STATES:
                self._detail(STATES[kind].format(name))

    def _skill_roll(self, purpose: Purpose, against: str, outcome: Outcome) -> None:
        text = f"{word(purpose).title()} {self._rolled()}{against}: {VERDICTS[purpose][outcome]}."
        if purpose == Purpose.ATTACK and outcome != Outcome.FAILURE:
            self._held = f"{text}  "
        else:
            self._detail(text)

    def _move(self, action: int, length: str, gap: str, arrived: bool) -> str:
        if action == Plain.FLEE:
            return f"flees {length}" + ("" if arrived else f", and is {gap} from the edge")
        if action < PLAIN_VERBS:
            pace = "steps" if action == Plain.STEP_BACK else "runs"
            return f"{pace} back {length}, to {gap} from the nearest enemy"
        slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
        if verb == Aimed.STALK:
            return f"moves {length}, to stand {gap} from {self.names.of(slot)}"
        pace = "steps" if verb == Aimed.STEP_TO else "runs"
        return f"{pace} {length} towards {self.names.of(slot)}, now {gap} away"
