"""Events as lines of text, with every roll and sum shown."""

from beastmind.formats.matching import word
from beastmind.rules.text.transcript import Transcript
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, is_to_place
from ..events import Happened, Outcome, Purpose
from .conditions import turns_in_words
from .names import ArkanthiaNames
from .units import about, dice_in_words, on_count, points

VERDICTS = {  # by `Outcome`
    Purpose.ATTACK: ("a miss", "a hit", "a critical hit"),
    Purpose.DODGE: ("fails", "dodged"),
    Purpose.MEDICINE: ("fails", "works"),
    Purpose.TEST: ("fails", "passes"),
}

OF_A_CONDITION: dict[int, str] = {  # a name may be a noun or an adjective
    Happened.CONDITION: "  {who}: {condition} for {turns}.",
    Happened.IMMUNE: "  {who}: no {condition}, as it comes only once a fight.",
    Happened.SUFFERED: "  {who} takes {damage} damage ({condition}).",
    Happened.HEALED: "  {who} heals {hp} ({condition}).",
    Happened.WORE_OFF: "  {who}: {condition} ends.",
}


class ArkanthiaTranscript(Transcript):
    """An action starts a line, and its results are indented below."""

    names: ArkanthiaNames
    templates = {
        Happened.BEGAN: "The count begins.",
        Happened.TIE_ROLLED: "  {who} rolls {dice} for the order on a shared count.",
        Happened.NO_DODGE: "  No Dodge while down.",
        Happened.KNOCKED_DOWN: "  {who} is knocked down.",
        Happened.STAYED_UP: "  {who} has only just got up, and keeps their feet.",
        Happened.FLED: "  {who} has left the field.",
        Happened.TESTED: "{who} is put to the test.",
    }
    public_events = {
        *(Happened.BEGAN, Happened.AT, Happened.OVER, Happened.JOINED, Happened.FLED),
        *(Happened.SUSPENDED, Happened.PASSED, Happened.MOVED, Happened.CLOSED, Happened.ATTACKED),
        *(Happened.TENDED, Happened.NO_DODGE, Happened.DAMAGE),
        *(Happened.KNOCKED_DOWN, Happened.STAYED_UP, Happened.UNCONSCIOUS),
        *(Happened.CONDITION, Happened.SUFFERED, Happened.WORE_OFF, Happened.HELPLESS),
        *(Happened.STRUCK, Happened.TESTED),
    }
    party_events = {
        Happened.TIE_ROLLED,
        Happened.ROLLED,
        Happened.HP,
        Happened.WOKE,
        Happened.HEALED,
        Happened.IMMUNE,
    }
    _count = ""
    _closing = ""  # the step that comes before the next action
    _hit = ""  # a hit, which shares its line with the Dodge that is still to be rolled

    def say(self, line: str) -> None:
        if line.startswith("  "):
            line, self._hit = f"  {self._hit}{line[2:]}", ""
        super().say(line)

    def _action(self, who: int, text: str) -> None:
        self.say(f"Count {self._count}: {self.names.of(who)} {self._closing}{text}.")

    def tell(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        name = self.names.of(who)
        match kind:
            case Happened.AT:
                self._count, self._closing = str(on_count(value)), ""
            case Happened.JOINED:
                self._action(who, "joins the fight")
            case Happened.SUSPENDED:
                self._action(who, "loses the turn, and gets up")
            case Happened.PASSED:
                self._action(who, "does nothing more" if value else "waits")
            case Happened.MOVED:
                self._action(who, self._move(value, about(second), about(third), third == 0))
            case Happened.CLOSED:
                self._closing = f"steps {about(value)} and "
            case Happened.ATTACKED:
                weapon = self.names.weapon(who, second)
                weapon += f", {about(third)}" if third else ""
                self._action(who, f"attacks {self.names.of(value)} ({weapon})")
            case Happened.TENDED:
                self._action(who, f"tends {self.names.of(value)}")
            case Happened.ROLLED:
                self._skill_roll(Purpose(value), f" against {second}", Outcome(third))
            case Happened.DAMAGE:
                dice, bonus = dice_in_words(len(self.faces), value, second), f" {second:+}"
                self.say(f"  Damage {dice} {self.take_faces()}{bonus * bool(second)} = {third}.")
            case Happened.HP:
                self.lines[-1] += f"  {name} {points(value)}/{points(second)}."
            case Happened.UNCONSCIOUS:
                self.say(f"  {name} falls unconscious{' from the one blow' * bool(value)}.")
            case Happened.WOKE:
                self.say(f"  {name} comes round with {points(value)}/{points(second)} HP.")
            case Happened.HELPLESS:
                self._action(
                    who, "cannot move, and has no one in reach" if value else "can do nothing"
                )
            case Happened.STRUCK:
                self.say(f"{name} is hit{f' for {value}' * (not second)}.")
            case Happened.PROSE:
                self.say(f"  {self.names.effect_in_prose(who, value)}")
            case _ if kind in OF_A_CONDITION:
                condition = self.names.conditions_in_use[value]
                numbers = {"turns": turns_in_words(second), "damage": second, "hp": points(second)}
                self.say(OF_A_CONDITION[kind].format(who=name, condition=condition, **numbers))
            case _:
                super().tell(kind, who, value, second, third)

    def tell_redacted(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        if kind == Happened.ROLLED:
            self._skill_roll(Purpose(value), "", Outcome(third))
        elif kind == Happened.WOKE:
            self.say(f"  {self.names.of(who)} comes round.")

    def _skill_roll(self, purpose: Purpose, against: str, outcome: Outcome) -> None:
        verdict = VERDICTS[purpose][outcome]
        text = f"{word(purpose).title()} {self.take_faces()}{against}: {verdict}."
        if purpose == Purpose.ATTACK and outcome != Outcome.FAILURE:
            self._hit = f"{text}  "
        else:
            self.say(f"  {text}")

    def _move(self, action: int, length: str, gap: str, arrived: bool) -> str:
        if action == Plain.FLEE:
            return f"flees {length}" + ("" if arrived else f", and is {gap} from the edge")
        if is_to_place(action):
            pace, place = "steps" if action == Plain.STEP_TO_PLACE else "runs", self.names.place
            return f"{pace} {length} " + (
                f"to {place}" if arrived else f"towards {place}, now {gap} away"
            )
        if action < PLAIN_VERBS:
            pace = "steps" if action == Plain.STEP_BACK else "runs"
            return f"{pace} back {length}, to {gap} from the nearest enemy"
        slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
        if verb == Aimed.STALK:
            return f"moves {length}, to stand {gap} from {self.names.of(slot)}"
        pace = "steps" if verb == Aimed.STEP_TO else "runs"
        return f"{pace} {length} towards {self.names.of(slot)}, now {gap} away"
