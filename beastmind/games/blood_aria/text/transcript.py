"""A beat as a few lines of story: each roll with its sum, then what came of it."""

import re

from beastmind.rules.core import EventAction
from beastmind.rules.dice import EVENT_EFFECT
from beastmind.rules.text.transcript import Transcript
from ..events import INVOKED, Happened
from ..state import Aimed, BloodSource, Plain, Result, Stat
from .names import BloodAriaNames, counted, sentence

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
STORY_RESULTS = {
    Result.CLEAN_HIT: ", and it goes badly wrong.",
    Result.COSTLY: ", and pays for it.",
    Result.SUCCESS: ".",
    Result.DECISIVE: ", and it could not go better.",
}
GIVES_WAY = {Aimed.STRIKE: "gives ground", Aimed.INVOKE: "recoils", Aimed.PARLEY: "wavers"}
IS_BEATEN = {Aimed.STRIKE: "goes down", Aimed.INVOKE: "is undone", Aimed.PARLEY: "stands down"}
REFILLS = {
    BloodSource.FEEDING: "feeds, and word of it gets around",
    BloodSource.OATH: "signs a blood-oath, and owes for it",
    BloodSource.CUTTING: "takes the knife to their own flesh, and is less for it",
}


class BloodAriaTranscript(Transcript):
    """A roll has a line of its own, and its consequences share the line below."""

    names: BloodAriaNames
    templates = {
        Happened.FLED: "  {who} breaks and runs.",
        Happened.FELL: "  {who} can go on no longer.",
        Happened.WITHDREW: "  {who} slips away, and loses reputation for it.",
        Happened.YIELDED: "  {who} yields, and walks away with a debt in place of a wound.",
        Happened.RECOVERED: "  {who}'s composure comes back to {value}.",
        Happened.COUNTDOWN_ENDS: "  {who}'s countdown runs out.",
        Happened.BLOOD: "  Blood is now {value}.",
    }
    public_events = {
        *(Happened.BEAT, Happened.OUT_OF_TIME, Happened.OVER, Happened.COST, Happened.DECLINED),
        *(Happened.PRESSED, Happened.FLED, Happened.LUNGED, Happened.MISSED, Happened.HELD),
        *(Happened.RESULT, Happened.GUARDED, Happened.ON_GUARD, Happened.HIT, Happened.WOUNDED),
        *(Happened.FELL, Happened.SPENT, Happened.DEBT, Happened.WITHDREW, Happened.YIELDED),
        *(Happened.RECOVERED, Happened.REFILLED, Happened.COUNTDOWN_ENDS, Happened.BLOOD),
        *(Happened.GAINED, Happened.EXPIRED, Happened.LOST_TURN),
        *(Happened.CORNERED, Happened.EXTRAORDINARY),
    }
    party_events = {Happened.CONDITION_HURTS, Happened.CONDITION_HEALS, Happened.DAMAGED}
    attempt = ""  # who tries what, to start the line of the next roll
    _sum = ""  # of the latest roll
    _in_consequences = _declined = _fell_short = _rerolls = False

    def say(self, line: str) -> None:
        super().say(line)
        self._in_consequences = False

    def then(self, text: str) -> None:
        """Add a consequence of the latest roll."""
        if self._fell_short:  # a lunge lands on a narrow miss too
            text, self._fell_short = f"Near enough. {text}", False
        if self._in_consequences:
            self.lines[-1] += f" {text}"
        else:
            self.say(f"    {text}")
        self._in_consequences = True

    def tell(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        of = self.names.of
        match kind:
            case Happened.BEAT:
                remark = " The wanderers are quicker." if third else ""
                self.say(f"Beat {value}{', the last' if value == second else ''}.{remark}")
            case Happened.PRESSED if second == 2:
                self.say(f"  {of(who)} closes in too: {of(value)} is outnumbered.")
            case Happened.PRESSED:
                self.say(f"  {of(who)} presses {of(value)}{' as well' if second > 2 else ''}.")
            case Happened.HELD if value == Aimed.AID:
                self.say(f"  {of(who)} backs {of(second)} up: an edge on their next roll.")
            case Happened.HELD:
                subject = f"{of(who)}, outnumbered," if third else of(who)
                self.attempt = f"{subject} {ATTEMPTS[Aimed(value)].format(of(second))}"
            case Happened.ROLLED:
                self._sum = f"{self._added_up(value, second)} against {third}"
                if self.names.is_creature(who):
                    self.say(f"  {self.attempt}: {self._sum}.")
                    self._fell_short = self.faces[-1] + value + second < third
            case Happened.RESULT:
                verdict = RESULTS[Result(third)]
                if value == Aimed.GUARD:
                    verdict = "Firmly." if third >= Result.SUCCESS else "Clumsily."
                self.say(f"  {self.attempt}: {self._sum}. {verdict}")
            case Happened.PROGRESS:
                self._progress(who, second, Aimed(third))
            case Happened.LUNGED:
                self.attempt = f"{of(who)}, unanswered, lunges at {of(value)}"
            case Happened.MISSED:
                self._fell_short = False
                self.then(f"{of(value)} slips aside.")
            case Happened.ON_GUARD:
                share = "half" if second else "all"
                self.then(f"{of(who)} will take {share} of the next hit on {of(value)}.")
            case Happened.GUARDED:
                self.then(f"{of(who)} steps in front of {of(value)}.")
            case Happened.HIT:
                self._hit(of(who), of(third), value, second)
            case Happened.WOUNDED:
                self.then(f"{of(who)} is wounded: {sentence(self.names.wounds[value])}")
            case Happened.SPENT:
                self._spent(who, value, second)
            case Happened.DEBT:
                self.then(f"{of(who)} owes a debt for it.")
            case Happened.DECLINED:
                self._declined = True
            case Happened.OUT_OF_TIME:
                beats = counted(value, "beat")
                self.say(f"  After {beats} the moment has passed, and someone pays for it.")
            case Happened.OVER if self._declined:
                self.say("The wanderers decline the fight, and leave the field to the foes.")
            case Happened.OVER if second and (goal := self.names.creature(second - 1).objective):
                self.say(f"It is done: {sentence(goal)} The party wins.")
            case Happened.COST:
                self._cost(value, second, third)
            case Happened.REFILLED:
                self.say(f"  {of(who)} {REFILLS[BloodSource(value)]}. Blood is {second}.")
            case _:
                self._tell_home_made(kind, who, value, second, third)

    def _tell_home_made(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        name, conditions = self.names.of(who), self.names.conditions
        match kind:
            case Happened.GAINED:
                self.then(f"{name} is now {conditions[value].name}.")
            case Happened.EXPIRED:
                self.say(f"  {name} is no longer {conditions[value].name}.")
            case Happened.LOST_TURN:
                self.say(f"  {name} is {conditions[value].name}, and loses this turn.")
            case Happened.CONDITION_HURTS:
                self.say(
                    f"  {name} is {conditions[value].name}: {self._worn(who, -second, third)}."
                )
            case Happened.CONDITION_HEALS:
                self.say(f"  {name} is {conditions[value].name}: {self._worn(who, second, third)}.")
            case Happened.DAMAGED if self.names.is_creature(who):
                self.then(f"{name} has {second} to go." if second else f"{name} is beaten.")
            case Happened.DAMAGED:
                self.then(f"That leaves {second or 'no'} composure.")
            case Happened.PROSE:
                self._read_out(who, value)
            case Happened.CALLED:
                self._called(who, value, second, third)
            case Happened.CALLED_RESULT:
                verdict = RESULTS[Result(second)]
                self.say(f"  {self.attempt}: {self._sum} against {value}. {verdict}")
            case Happened.CORNERED:
                self.say(f"  The wanderers are {'now' if value else 'no longer'} cornered.")
            case Happened.EXTRAORDINARY:
                self.say(f"  The night is {'now' if value else 'no longer'} extraordinary.")
            case _:
                super().tell(kind, who, value, second, third)

    def _read_out(self, who: int, roll: int) -> None:
        """Of several gifts, only the player knows which was woken."""
        sheet = self.names.combatants[who]
        gifts = [] if self.names.is_creature(who) else self.names.wanderer(who).gifts
        for effect in sheet.effects:
            if roll in effect.rolls and not effect.is_simulated:
                about = f"{sheet.label}'s {effect.source or 'effect'}"
                is_unsure = len(gifts) > 1 and effect.source in gifts
                self.say(
                    f"    For the GM, {'if it was ' * is_unsure}{about}: {sentence(effect.text)}"
                )

    def _called(self, who: int, stat: int, modifier: int, edge: int) -> None:
        if not self._rerolls:
            self.attempt = f"{self.names.of(who)} rolls {Stat(stat).name.title()}"
        self._sum, self._rerolls = self._added_up(modifier, edge), False

    def _worn(self, who: int, change: int, left: int) -> str:
        if not self.names.is_creature(who):
            return f"{change:+} composure, leaving {left}"
        return f"{-change:+} progress, {f'with {left} to go' if left else 'and it is beaten'}"

    def tell_of_the_encounter(
        self, kind: int, who: int, value: int, amount: int, for_players: bool
    ) -> None:
        """Damage to a creature is progress, which players do not see."""
        if (kind, value) != (EVENT_EFFECT, EventAction.DAMAGE) or not self.names.is_creature(who):
            super().tell_of_the_encounter(kind, who, value, amount, for_players)
        elif for_players:
            self.say(f"  {self.names.of(who)} is hurt.")
        else:
            self.say(f"  That is {amount} progress against {self.names.of(who)}.")

    def tell_redacted(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        if kind == Happened.PROGRESS and second and third in GIVES_WAY:
            self.then(f"{self.names.of(who)} {GIVES_WAY[Aimed(third)]}.")
        elif kind == Happened.PROGRESS:  # no other progress is told with a number
            self._progress(who, second, Aimed(third))
        elif kind == Happened.ROLLED and self.names.is_creature(who):
            self.say(f"  {self.attempt}.")
        elif kind == Happened.ROLLED:
            self._sum = self._added_up(value, second)
        elif kind == Happened.CALLED:
            self._called(who, value, second, third)
        elif kind == Happened.CALLED_RESULT and not self.names.is_creature(who):
            self._tell_called_result(Result(second))
        elif kind == Happened.CONDITION_HURTS:
            is_beaten = not third and self.names.is_creature(who)
            ending = "is beaten by it" if is_beaten else "is the worse for it"
            self.say(
                f"  {self.names.of(who)} is {self.names.conditions[value].name}, and {ending}."
            )
        elif kind == Happened.DAMAGED and not second and self.names.is_creature(who):
            self.then(f"{self.names.of(who)} is beaten.")

    def _tell_called_result(self, result: Result) -> None:
        """For the players, who do not hear the threshold."""
        self.say(f"  {self.attempt}: {self._sum}. {RESULTS[result]}")

    def _added_up(self, modifier: int, edge: int) -> str:
        face = self.faces[-1]
        terms = [f"[{face}]"] + [f"{modifier:+}"] * bool(modifier) + [f"{edge:+} edge"] * bool(edge)
        return " ".join(terms) + (f" = {face + modifier + edge}" if len(terms) > 1 else "")

    def _progress(self, who: int, needed: int, intent: Aimed) -> None:
        name, creature = self.names.of(who), self.names.creature(who)
        if intent == Aimed.MANEUVER:
            self.then(f"{name} will be off balance next beat.")
        elif intent == Aimed.READ:
            self.then(f"Everyone now has an edge against {name}.")
            if creature.grudge:
                self.then(f"Its grudge lies bare, for another: {sentence(creature.grudge)}")
        elif needed:
            self.then(f"{name} {GIVES_WAY[intent]}, with {needed} to go.")
        else:
            self.then(f"{name} {'can do no more' if creature.objective else IS_BEATEN[intent]}.")

    def _hit(self, name: str, foe: str, lost: int, left: int) -> None:
        if not lost:
            self.then(f"{foe} only grazes {name}.")
        elif left:
            self.then(f"{foe} catches {name} for {lost} composure, leaving {left}.")
        else:
            self.then(f"{foe} takes the last of {name}'s composure: the next clean hit wounds.")

    def _spent(self, who: int, use: int, left: int) -> None:
        spends = f"{self.names.of(who)} spends blood ({left} left)"
        if use == Plain.REROLL:
            self.attempt, self._rerolls = f"{spends} to try again", True
        elif use == INVOKED:
            self.say(f"  {spends} to wake {self.names.gift(who)}.")
        else:
            aim = "stay standing this beat" if use == Plain.FIGHT_ON else "shut out the pain"
            self.say(f"  {spends} to {aim}.")

    def _cost(self, wounds: int, debts: int, reputation: int) -> None:
        parts = [counted(wounds, "wound")] * bool(wounds) + [counted(debts, "debt")] * bool(debts)
        parts += [f"{reputation} reputation"] * bool(reputation)
        if parts:
            self.say(f"  The scene has cost {', '.join(parts)}.")


class BloodAriaStory(BloodAriaTranscript):
    """For the journal: what the players hear, without the numbers."""

    def say(self, line: str) -> None:
        super().say(re.sub(r" \(\d+ left\)", "", line.strip()))

    def _tell_called_result(self, result: Result) -> None:
        self.say(self.attempt + STORY_RESULTS[result])

    def tell(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        match kind:
            case Happened.BEAT:
                if third:
                    self.say("The wanderers are quicker.")
            case Happened.RESULT:
                ending = "." if value == Aimed.GUARD else STORY_RESULTS[Result(third)]
                self.say(self.attempt + ending)
            case Happened.HIT if value and second:
                self.then(f"{self.names.of(third)} leaves {self.names.of(who)} shaken.")
            case Happened.RECOVERED:
                self.say(f"{self.names.of(who)} finds their composure again.")
            case _:
                super().tell(kind, who, value, second, third)
