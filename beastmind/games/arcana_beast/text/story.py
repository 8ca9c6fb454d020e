"""Events as a story for the journal, and their dice for the review."""

from collections.abc import Iterator, Sequence

from beastmind.rules.dice import DIE, Event
from beastmind.rules.text.story import RollResult, Story, roll_result
from ..actions import Aimed, Plain
from ..events import Happened, Purpose
from ..state import ATTACKS, BINDER, FIRST_SPECIAL, ZERO_POWER, Fight
from .transcript import AIMED_ACTIONS, ArcanaTranscript

UNTOLD = {
    *(Happened.ROUND, Happened.GAUGE, Happened.HARM),
    *(Happened.LOST, Happened.RESISTED, Happened.CLOSED),
    *(Happened.ADJUSTED, Happened.PROSE, Happened.EXTRA_ACTION, Happened.REGENERATED),
}
WORDINGS = {
    Plain.ENCOURAGE_DODGE: ("{binder} calls out a warning.", "{binder} urges caution."),
    Plain.STRATEGIZE: ("{binder} looks for an opening.",),
    Plain.BOND_SURGE: (
        "{binder} pours strength into the bond.",
        "The bond flares, and {binder} sways.",
        "{binder} lends {beast} all they can.",
    ),
    Plain.DEFEND: ("{beast} braces.", "{beast} holds its ground."),
    Plain.PASS: ("{beast} waits.",),
    Plain.INTERCEPT: ("{beast} leaps in front of {binder}.",),
}
ATTACKS_BY_RANGE = (
    ("{} lunges at {}.", "{} goes for {}.", "{} throws itself at {}."),
    ("{} lets fly at {}.", "From a distance, {} strikes at {}.", "{} takes aim at {}."),
)
SPECIALS = ("{} unleashes {power} on {}.", "{} turns {power} on {}.", "{} tries {power} on {}.")
LAST_RESORT = "{} digs deep, and calls down {power} on {}."
FAILURES = {Purpose.RETREAT: "{} finds no way out.", Purpose.TERRAIN: "The ground bogs {} down."}


class ArcanaStory(Story, ArcanaTranscript):
    """For the journal. Events whose lines have no numbers are told as in the transcript."""

    _purpose = _damage = 0
    _critical = False

    def tell(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        of = self.names.of
        match kind:
            case Happened.ROLLED:
                self._purpose = value
            case Happened.TESTED:
                if not second and self._purpose in FAILURES:
                    self.say(FAILURES[Purpose(self._purpose)].format(of(who)))
            case Happened.CHOSE if value == Plain.DIRECT:
                pass
            case Happened.CHOSE if value in WORDINGS:
                wording = self.one_of(WORDINGS[Plain(value)])
                self.say(wording.format(beast=of(who), binder=of(who + BINDER)))
            case Happened.CHANGED_STAGE:
                form = self.names.form(who, second).name
                change = "evolves" if second > value else "dwindles"
                self.say(f"{of(who)} {change}{f' into {form}' * (form != of(who))}.")
            case Happened.AIMED if value not in AIMED_ACTIONS:
                self._attack(who, value, second, third)
            case Happened.MISSED:
                self.outcome("dodged", of(value))
            case Happened.BASE_DAMAGE:
                self._critical = bool(second)
            case Happened.HIT:
                self._damage = third
            case Happened.HP:
                if self._damage:
                    self.blow(of(who), self._damage, value, second, self._critical)
                self._damage = 0
            case Happened.POISON:
                self.say(f"The poison eats at {of(who)}.")
            case Happened.DODGED:
                self.outcome("dodged", of(who))
            case Happened.CONDITION_DAMAGE:
                self.say(f"{of(who)} suffers from being {self.names.condition(value)}.")
            case Happened.DAMAGED:
                self.say(f"{of(who)} is hurt.")
            case Happened.HEALED:
                self.say(f"{of(who)} mends." if value else f"{of(who)} has nothing to mend.")
            case Happened.SHIELDED:
                self.say(f"A shield forms round {of(who)}.")
            case Happened.ABSORBED:
                self._damage -= min(self._damage, value)
                if not self._damage:
                    self.say(f"{of(who)}'s shield takes it all.")
            case Happened.SUMMONED:
                self.say(f"{of(who)} answers {of(value)}'s call.")
            case Happened.STUNNED_TURN:
                self.say(f"{of(who)} is too stunned to move.")
            case Happened.CRITICAL_MOVE:
                self.threshold = value
                for line in self.names.moves.get(str(value), []):
                    self.say(line)
            case Happened.CAUGHT_BREATH:
                self.say(f"{of(who)} catches its breath.")
            case _ if kind not in UNTOLD:
                super().tell(kind, who, value, second, third)

    def _attack(self, who: int, verb: int, target: int, stage: int) -> None:
        which, pair = verb % ATTACKS, (self.names.of(who), self.names.of(target))
        if verb == Aimed.CHARGE:
            self.say("{} races towards {}.".format(*pair))
        elif which < FIRST_SPECIAL:
            self.attack(self.one_of(ATTACKS_BY_RANGE[which]).format(*pair))
        elif target == who:
            self.say(f"{pair[0]} calls on {self.names.attack(who, stage, which)}.")
        else:
            wording = LAST_RESORT if which == ZERO_POWER else self.one_of(SPECIALS)
            self.attack(wording.format(*pair, power=self.names.attack(who, stage, which)))


def rolls_in(fight: Fight, events: Sequence[Event]) -> Iterator[RollResult]:
    dice = 0
    for event in events:
        dice += int(event.kind == DIE)
        if event.kind == Happened.ROLLED:
            sides, target = divmod(int(event.third), 8)
            average, dice = dice * (sides - target + 1) / sides, 0
            yield roll_result(fight, event.who % BINDER, "successes", event.second, average)
