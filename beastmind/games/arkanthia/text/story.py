"""Events as a story for the journal, and their dice for the review."""

from collections.abc import Iterator, Sequence

from beastmind.games.arkanthia.actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from beastmind.games.arkanthia.events import Happened, Outcome, Purpose
from beastmind.games.arkanthia.state import D20, POINT, Fight
from beastmind.games.arkanthia.text.names import ArkanthiaNames
from beastmind.rules.core import Winner
from beastmind.rules.dice import DIE, Event
from beastmind.rules.text.story import RollResult, Story, roll_result
from beastmind.rules.text.transcript import ENDINGS

STATES = {
    Happened.JOINED: "{} joins the fight.",
    Happened.SUSPENDED: "{} scrambles up.",
    Happened.KNOCKED_DOWN: "{} is knocked to the ground.",
    Happened.UNCONSCIOUS: "{} falls unconscious.",
    Happened.WOKE: "{} comes round.",
    Happened.FLED: "{} is gone.",
}
STRIKES = ("{} sets on {}.", "{} strikes at {}.", "{} goes for {}.")
SHOTS = ("{} takes aim at {}.", "{} lets fly at {}.")


def _move(names: ArkanthiaNames, action: int) -> str:
    if action < PLAIN_VERBS:
        return "runs for it" if action == Plain.FLEE else "gives ground"
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    pace = {Aimed.STALK.value: "stalks", Aimed.STEP_TO.value: "edges towards"}.get(verb, "runs at")
    return f"{pace} {names.of(slot)}"


def story_of(names: ArkanthiaNames, fight: Fight, events: Sequence[Event]) -> list[str]:
    story, target, damage, critical = Story(int(fight.turns)), "", 0, False
    for event in (event for event in events if event.kind != DIE):
        kind, name = Happened(event.kind), names.of(int(event.who))
        value, second, third = int(event.value), int(event.second), int(event.third)
        match kind:
            case Happened.MOVED:
                story.say(f"{name} {_move(names, value)}.")
            case Happened.ATTACKED:
                target = names.of(value)
                story.attack(story.one_of(SHOTS if third else STRIKES).format(name, target))
            case Happened.TENDED:
                story.say(f"{name} kneels to tend {names.of(value)}.")
            case Happened.ROLLED if value == Purpose.ATTACK:
                critical = third == Outcome.CRITICAL
                if third == Outcome.FAILURE:
                    story.outcome("missed", target)
            case Happened.ROLLED if value == Purpose.DODGE and third != Outcome.FAILURE:
                story.outcome("dodged", name)
            case Happened.ROLLED if value == Purpose.MEDICINE and third == Outcome.FAILURE:
                story.say("It does no good.")
            case Happened.DAMAGE:
                damage = third * POINT
            case Happened.HP if damage:
                story.blow(name, damage, value, second, critical)
                damage = 0
            case Happened.OVER:
                story.say(ENDINGS[Winner(value)])
            case _ if kind in STATES:
                story.say(STATES[kind].format(name))
    return story.sentences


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
