"""Events as a story for the journal, and their dice for the review."""

from collections.abc import Iterator, Sequence

from beastmind.rules.dice import DIE, Event
from beastmind.rules.text.story import RollResult, Story, roll_result
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, is_to_place
from ..events import Happened, Outcome, Purpose
from ..state import D20, POINT, Fight
from .names import ArkanthiaNames

PACES = {Aimed.RUN_TO: "runs at", Aimed.STEP_TO: "edges towards", Aimed.STALK: "stalks"}
STRIKES = ("{} sets on {}.", "{} strikes at {}.", "{} goes for {}.")
SHOTS = ("{} takes aim at {}.", "{} lets fly at {}.")


class ArkanthiaStory(Story):
    names: ArkanthiaNames
    templates = {
        Happened.JOINED: "{who} joins the fight.",
        Happened.SUSPENDED: "{who} scrambles up.",
        Happened.TENDED: "{who} kneels to tend {target}.",
        Happened.KNOCKED_DOWN: "{who} is knocked to the ground.",
        Happened.UNCONSCIOUS: "{who} falls unconscious.",
        Happened.WOKE: "{who} comes round.",
        Happened.FLED: "{who} is gone.",
        Happened.HELPLESS: "{who} struggles in vain.",
    }
    _target = ""  # of the latest attack
    _damage = 0
    _critical = False

    def tell(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        name = self.names.of(who)
        match kind:
            case Happened.MOVED if is_to_place(value):
                self.say(f"{name} {'makes for' if third else 'is at'} {self.names.place}.")
            case Happened.CONDITION:
                self.say(f"It leaves its mark on {name}: {self.names.conditions_in_use[value]}.")
            case Happened.MOVED if value < PLAIN_VERBS:
                self.say(f"{name} {'runs for it' if value == Plain.FLEE else 'gives ground'}.")
            case Happened.MOVED:
                slot, verb = divmod(value - PLAIN_VERBS, AIMED_VERBS)
                self.say(f"{name} {PACES[Aimed(verb)]} {self.names.of(slot)}.")
            case Happened.ATTACKED:
                self._target = self.names.of(value)
                self.attack(self.one_of(SHOTS if third else STRIKES).format(name, self._target))
            case Happened.ROLLED if value == Purpose.ATTACK:
                self._critical = third == Outcome.CRITICAL
                if third == Outcome.FAILURE:
                    self.outcome("missed", self._target)
            case Happened.ROLLED if value == Purpose.DODGE and third != Outcome.FAILURE:
                self.outcome("dodged", name)
            case Happened.ROLLED if value == Purpose.MEDICINE and third == Outcome.FAILURE:
                self.say("It does no good.")
            case Happened.DAMAGE:
                self._damage = third * POINT
            case Happened.HP if self._damage:
                self.blow(name, self._damage, value, second, self._critical)
                self._damage = 0
            case _:
                super().tell(kind, who, value, second, third)


def rolls_in(fight: Fight, events: Sequence[Event]) -> Iterator[RollResult]:
    faces: list[int] = []
    for event in events:
        if event.kind == DIE:
            faces.append(int(event.value))
            continue
        if event.kind == Happened.ROLLED:
            chance = min(max(int(event.second), 0), D20) / D20
            yield roll_result(fight, event.who, "successes", event.third != Outcome.FAILURE, chance)
        elif event.kind == Happened.DAMAGE:
            average = len(faces) * (int(event.value) + 1) / 2
            yield roll_result(fight, event.who, "points of damage", sum(faces), average)
        faces = []
