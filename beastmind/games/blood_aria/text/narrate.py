"""A beat as a few lines of story: each roll with its sum, then what came of it."""

from collections.abc import Sequence

from beastmind.games.blood_aria.events import INVOKED, Happened
from beastmind.games.blood_aria.state import Aimed, Plain, Result, Source
from beastmind.games.blood_aria.text.names import Names, counted, sentence
from beastmind.jit.records import NOBODY
from beastmind.rules.core import Winner
from beastmind.rules.dice import DIE, Event

ATTEMPTS = {
    Aimed.STRIKE: "strikes at {}",
    Aimed.INVOKE: "turns it on {}",
    Aimed.PARLEY: "offers terms to {}",
    Aimed.MANEUVER: "tries to wrong-foot {}",
    Aimed.READ: "watches {} for an opening",
    Aimed.GUARD: "moves to cover {}",
}
RESULTS = {
    Result.CLEAN_HIT: "It goes wrong.",
    Result.COSTLY: "It works, at a cost.",
    Result.SUCCESS: "It works.",
    Result.DECISIVE: "Decisive.",
}
GIVES_WAY = {Aimed.STRIKE: "gives ground", Aimed.INVOKE: "recoils", Aimed.PARLEY: "wavers"}
IS_BEATEN = {Aimed.STRIKE: "goes down", Aimed.INVOKE: "is undone", Aimed.PARLEY: "stands down"}
REFILLS = {
    Source.FEEDING: "feeds, and word of it gets around",
    Source.OATH: "signs a blood-oath, and owes for it",
    Source.CUTTING: "takes the knife to their own flesh, and is less for it",
}


class Telling:
    """A line is never added to once a die has been thrown after it."""

    def __init__(self, names: Names, events: Sequence[Event]) -> None:
        self.names = names
        self.lines: list[str] = []
        self._open = False  # the last line is one of consequences
        self._face, self._sum, self._lead = 0, "", ""
        self._was_declined = self._fell_short = False
        for event in events:
            numbers = (int(event.who), int(event.value), int(event.second), int(event.third))
            if event.kind == DIE:
                self._face = numbers[1]
            else:
                self._tell(Happened(event.kind), *numbers)

    def _tell(self, kind: Happened, who: int, value: int, second: int, third: int) -> None:
        getattr(self, f"_{kind.name.lower()}")(who, value, second, third)

    def _line(self, text: str, indent: str = "  ") -> None:
        self.lines.append(indent + text)
        self._open = False

    def _then(self, text: str) -> None:
        if self._fell_short:  # a lunge lands on a narrow miss too
            text, self._fell_short = f"Near enough. {text}", False
        if self._open:
            self.lines[-1] += f" {text}"
        else:
            self._line(text, "    ")
        self._open = True

    def _beat(self, _: int, number: int, limit: int, party_frames: int) -> None:
        remark = " The wanderers are quicker." if party_frames else ""
        self._line(f"Beat {number}{', the last' if number == limit else ''}.{remark}", "")

    def _pressed(self, who: int, prey: int, pressing: int, _: int) -> None:
        name, other = self.names.of(who), self.names.of(prey)
        if pressing == 2:
            self._line(f"{name} closes in too: {other} is outnumbered.")
        else:
            self._line(f"{name} presses {other}{' as well' if pressing > 2 else ''}.")

    def _fled(self, who: int, *_: int) -> None:
        self._line(f"{self.names.of(who)} breaks and runs.")

    def _held(self, who: int, intent: int, target: int, outnumbered: int) -> None:
        name, other = self.names.of(who), self.names.of(target)
        if intent == Aimed.AID:
            self._line(f"{name} backs {other} up: an edge on their next roll.")
        else:
            subject = f"{name}, outnumbered," if outnumbered else name
            self._lead = f"{subject} {ATTEMPTS[Aimed(intent)].format(other)}"

    def _added_up(self, modifier: int, edge: int) -> str:
        terms = [f"[{self._face}]"]
        terms += [f"{modifier:+}"] * bool(modifier) + [f"{edge:+} edge"] * bool(edge)
        return " ".join(terms) + (f" = {self._face + modifier + edge}" if len(terms) > 1 else "")

    def _rolled(self, who: int, modifier: int, edge: int, threshold: int) -> None:
        self._sum = f"{self._added_up(modifier, edge)} against {threshold}"
        if self.names.is_creature(who):
            self._line(f"{self._lead}: {self._sum}.")
            self._fell_short = self._face + modifier + edge < threshold

    def _result(self, _: int, intent: int, target: int, result: int) -> None:
        verdict = RESULTS[Result(result)]
        if intent == Aimed.GUARD:
            verdict = "Firmly." if result >= Result.SUCCESS else "Clumsily."
        self._line(f"{self._lead}: {self._sum}. {verdict}")

    def _progress(self, who: int, _: int, needed: int, intent: int) -> None:
        name, sheet = self.names.of(who), self.names.sheet(who)
        if intent == Aimed.MANEUVER:
            self._then(f"{name} will be off balance next beat.")
        elif intent == Aimed.READ:
            self._then(f"Everyone now has an edge against {name}.")
            if sheet["grudge"]:
                self._then(f"Its grudge lies bare, for another: {sentence(sheet['grudge'])}")
        elif needed:
            self._then(f"{name} {GIVES_WAY[Aimed(intent)]}, with {needed} to go.")
        elif not sheet["objective"]:
            self._then(f"{name} {IS_BEATEN[Aimed(intent)]}.")
        else:
            self._then(f"{name} can do no more.")

    def _lunged(self, who: int, prey: int, *_: int) -> None:
        self._lead = f"{self.names.of(who)}, unanswered, lunges at {self.names.of(prey)}"

    def _missed(self, _: int, prey: int, *__: int) -> None:
        self._fell_short = False
        self._then(f"{self.names.of(prey)} slips aside.")

    def _on_guard(self, who: int, ally: int, braced: int, _: int) -> None:
        share = "half" if braced else "all"
        self._then(
            f"{self.names.of(who)} will take {share} of the next hit on {self.names.of(ally)}."
        )

    def _guarded(self, who: int, ally: int, *_: int) -> None:
        self._then(f"{self.names.of(who)} steps in front of {self.names.of(ally)}.")

    def _hit(self, who: int, lost: int, left: int, creature: int) -> None:
        name, foe = self.names.of(who), self.names.of(creature)
        if not lost:
            self._then(f"{foe} only grazes {name}.")
        elif left:
            self._then(f"{foe} catches {name} for {lost} composure, leaving {left}.")
        else:
            self._then(f"{foe} takes the last of {name}'s composure: the next clean hit wounds.")

    def _wounded(self, who: int, wound: int, *_: int) -> None:
        self._then(f"{self.names.of(who)} is wounded: {sentence(self.names.wound(wound))}")

    def _fell(self, who: int, *_: int) -> None:
        self._line(f"{self.names.of(who)} can go on no longer.")

    def _spent(self, who: int, use: int, left: int, _: int) -> None:
        name = self.names.of(who)
        if use == Plain.REROLL:
            self._lead = f"{name} spends blood ({left} left) to try again"
        elif use == INVOKED:
            self._line(f"{name} spends blood ({left} left) to wake {self.names.gift(who)}.")
        else:
            aim = "stay standing this beat" if use == Plain.FIGHT_ON else "shut out the pain"
            self._line(f"{name} spends blood ({left} left) to {aim}.")

    def _debt(self, who: int, *_: int) -> None:
        self._then(f"{self.names.of(who)} owes a debt for it.")

    def _withdrew(self, who: int, *_: int) -> None:
        self._line(f"{self.names.of(who)} slips away, and loses reputation for it.")

    def _yielded(self, who: int, *_: int) -> None:
        self._line(f"{self.names.of(who)} yields, and walks away with a debt in place of a wound.")

    def _declined(self, *_: int) -> None:
        self._was_declined = True

    def _out_of_time(self, _: int, limit: int, *__: int) -> None:
        self._line(
            f"After {counted(limit, 'beat')} the moment has passed, and someone pays for it."
        )

    def _over(self, _: int, winner: int, boss: int, __: int) -> None:
        objective = boss != NOBODY and self.names.sheet(boss)["objective"]
        if self._was_declined:
            self._line("The wanderers decline the fight, and leave the field to the foes.", "")
        elif objective:
            self._line(f"It is done: {sentence(objective)} The party wins.", "")
        else:
            self._line("The party wins." if winner == Winner.PARTY else "The foes win.", "")

    def _cost(self, _: int, wounds: int, debts: int, reputation: int) -> None:
        parts = [counted(wounds, "wound")] * bool(wounds) + [counted(debts, "debt")] * bool(debts)
        parts += [f"{reputation} reputation"] * bool(reputation)
        if parts:
            self._line(f"The scene has cost {', '.join(parts)}.")

    def _recovered(self, who: int, composure: int, *_: int) -> None:
        self._line(f"{self.names.of(who)}'s composure comes back to {composure}.")

    def _refilled(self, who: int, source: int, blood: int, _: int) -> None:
        self._line(f"{self.names.of(who)} {REFILLS[Source(source)]}. Blood is {blood}.")
