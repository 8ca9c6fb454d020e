"""Events as lines of text, with every roll and sum shown."""

from collections.abc import Sequence

from beastmind.games.arcana_beast.actions import Aimed, Plain
from beastmind.games.arcana_beast.combat.gauge import THRESHOLDS
from beastmind.games.arcana_beast.combat.pools import COUNTED
from beastmind.games.arcana_beast.events import Happened, Purpose
from beastmind.games.arcana_beast.state import (
    ATTACKS,
    BINDER,
    FIRST_SPECIAL,
    ZERO_POWER,
    Change,
    Condition,
    Phase,
    RollKind,
)
from beastmind.games.arcana_beast.text.names import Names, features, modifiers, title
from beastmind.jit.records import members_of, word
from beastmind.rules.core import Behavior, Side, Winner
from beastmind.rules.dice import DIE, Event

CRITICAL_MOVES = dict(zip(THRESHOLDS, ("Minor", "Major", "Climactic"), strict=True))
ENDINGS = {
    Winner.PARTY: "The party wins.",
    Winner.FOES: "The foes win.",
    Winner.STANDOFF: "The fight is a stand-off.",
}
PLAIN_DEEDS = {
    Plain.DIRECT: "{binder} Directs {beast}.",
    Plain.ENCOURAGE_DODGE: "{binder} Encourages {beast} to Dodge.",
    Plain.STRATEGIZE: "{binder} Strategizes.",
    Plain.CALL_BACK_DEVOLVE: "{binder} Calls {beast} Back to a lower Stage.",
    Plain.CALL_BACK_RETREAT: "{binder} Calls {beast} Back out of the fight.",
    Plain.BOND_SURGE: "{binder} makes a Bond Surge: {beast} is Boosted.",
    Plain.STEP_AWAY: "{beast} steps away.",
    Plain.TAKE_HIGH_GROUND: "{beast} takes the High Ground.",
    Plain.TAKE_COVER: "{beast} takes Cover.",
    Plain.DEFEND: "{beast} Defends.",
    Plain.RETREAT: "{beast} tries to Retreat.",
    Plain.PASS: "{beast} passes.",
    Plain.INTERCEPT: "{beast} Intercepts, and will lose its next Action.",
}
AIMED_DEEDS = {
    Aimed.FLANK: "flanks",
    Aimed.ASSIST: "Assists",
    Aimed.GUARD: "Guards",
    Aimed.GUARD_BINDER: "Guards",
    Aimed.HEALING_TOUCH: "lays a Healing Touch on",
}


def pool_sum(pool: Event) -> str:
    parts = modifiers(int(pool.second), int(pool.third))
    return f" ({', '.join([f'{pool.value} base', *parts])})" if parts else ""


class Telling:
    """One step's events. A deed starts a line, and what comes of it is indented below."""

    def __init__(self, names: Names, events: Sequence[Event]) -> None:
        self.names, self.lines = names, list[str]()
        self._faces: list[int] = []
        self._sum = self._base = self._halved = ""
        self._threshold = 0
        for event in events:
            if event.kind == DIE:
                self._faces.append(int(event.value))
            elif event.kind == Happened.POOL:
                self._sum, self._faces = pool_sum(event), []
            else:
                numbers = (int(n) for n in (event.who, event.value, event.second, event.third))
                self._tell(Happened(event.kind), *numbers)

    def _add(self, sentence: str) -> None:
        if self.lines and self.lines[-1].startswith(" "):
            self.lines[-1] += f" {sentence}"
        else:
            self.lines.append(f"  {sentence}")

    def _tell(self, kind: Happened, who: int, value: int, second: int, third: int) -> None:
        say, of = self.lines.append, self.names.of
        match kind:
            case Happened.ROLLED:
                sides, target = divmod(third, 8)
                faces = " ".join(map(str, sorted(self._faces, reverse=True)))
                faces = "as counted" if self._faces[0] & COUNTED else faces
                dice = f"{len(self._faces)}d{sides} {target}+{self._sum}"
                say(f"  {of(who)}, {title(Purpose(value))} {dice}: [{faces}] = {second}.")
            case Happened.TESTED:
                self._add(f"Needs {value}: {'passed' if second else 'failed'}.")
            case Happened.ROUND:
                say(f"Round {value} begins.")
            case Happened.STUNNED_TURN:
                say(f"{of(who)} is Stunned, and loses the turn.")
            case Happened.ACTION_LOST:
                say(f"{of(who)} has no Action this turn, after its Intercept.")
            case Happened.CHOSE:
                self._plain_deed(who, value, Phase(second))
            case Happened.AIMED:
                self._aimed_deed(who, value, second, third)
            case Happened.CLOSED:
                say(f"{of(who)} closes on {of(value)}.")
            case Happened.ENTERED:
                say(f"{of(who)} reaches {self.names.zone(value)}.")
            case Happened.GUARDED:
                say(f"  {of(who)} is Guarding {of(value)}, and takes the attack.")
            case Happened.MISSED:
                say("  Miss.")
            case Happened.BASE_DAMAGE:
                self._base = f"Critical hit: 2 x {value}" if second else f"Hit: {value}"
                self._halved = ", halved (Weakened)" if third else ""
            case Happened.HIT:
                combo = f" + {second} Combo" if second else ""
                say(f"  {self._base} + {value} extra{combo}{self._halved} = {third} damage.")
            case Happened.HP:
                self._add(f"{of(who)} {value}/{second}{' Stamina' if who >= BINDER else ''}.")
            case Happened.POISON:
                say(f"{of(who)} takes {value} damage from Poison.")
            case Happened.GAINED:
                self._add(f"{of(who)} is {title(Condition(value))}.")
            case Happened.RESISTED:
                reason = "again in this fight" if second else "again so soon"
                self._add(f"{of(who)} cannot be {title(Condition(value))} {reason}.")
            case Happened.LOST:
                lost = " or ".join(title(Condition(one)) for one in members_of(value))
                say(f"  {of(who)} is no longer {lost}.")
            case Happened.KNOCKED_OUT:
                say(f"  {of(who)} is knocked out.")
            case Happened.HARM:
                self._add(f"Harm {value}.")
            case Happened.CHANGED_STAGE:
                old, new = (self.names.form(who, stage)["name"] for stage in (value, second))
                into = f"into {new}, Stage {second}" if new != old else f"to Stage {second}"
                say(f"{of(who)} {'evolves' if second > value else 'devolves'} {into}.")
            case Happened.FLED:
                say(f"{of(who)} escapes.")
            case Happened.GAUGE:
                reached = [name for at, name in CRITICAL_MOVES.items() if second < at <= value]
                waiting = f": a {reached[-1]} Critical Move is waiting" if reached else ""
                self._add(f"Gauge {value}{waiting}.")
            case Happened.CRITICAL_MOVE:
                self._threshold = value
                story = self.names.data["moves"].get(str(value), [])
                say(" ".join([f"{CRITICAL_MOVES[value]} Critical Move.", *story]))
            case Happened.CRITICAL_EFFECT:
                self._critical_effect(Change(value), who, second, third)
            case Happened.CAUGHT_BREATH:
                say(f"{of(who)} catches its breath: up to {value} HP, and every Special Use.")
            case Happened.OVER:
                say(ENDINGS[Winner(value)])

    def _plain_deed(self, who: int, verb: int, phase: Phase) -> None:
        beast, binder = self.names.of(who), self.names.of(who + BINDER)
        if verb in PLAIN_DEEDS:
            self.lines.append(PLAIN_DEEDS[Plain(verb)].format(beast=beast, binder=binder))
        elif verb < Plain.REMOVE_CONDITION:
            self.lines.append(f"{binder} uses {self.names.item(who, verb - Plain.USE_ITEM)}.")
        elif phase == Phase.COMMAND:
            condition = title(Condition(verb - Plain.REMOVE_CONDITION))
            self.lines.append(f"{binder} Encourages {beast} to shake off {condition}.")
        elif verb >= Plain.REPOSITION:
            self.lines.append(f"{beast} Repositions.")

    def _aimed_deed(self, who: int, verb: int, target: int, stage: int) -> None:
        which, aim = verb % ATTACKS, self.names.of(target)
        if verb in AIMED_DEEDS:
            deed = f"{AIMED_DEEDS[Aimed(verb)]} {aim}"
        elif verb == Aimed.CHARGE:
            deed = "has spent its Action on the move"
        elif which < FIRST_SPECIAL:
            deed = f"attacks {aim}{' from range' if which else ''}"
        else:
            power = "its Zero Power, " if which == ZERO_POWER else ""
            deed = (
                f"uses {power}{self.names.attack(who, stage, which)}{',' if power else ''} on {aim}"
            )
        self.lines.append(f"{self.names.of(who)} {deed}.")

    def _critical_effect(self, change: Change, subject: int, value: int, amount: int) -> None:
        names = self.names
        match change:
            case Change.OBSCURE:
                line = f"{names.zone(subject)} is now obscured."
            case Change.TERRAIN:
                line = f"{names.zone(subject)} now has: {features(value)}."
            case Change.ENVIRONMENT:
                cause = ", ".join(names.data["factors"][str(self._threshold)])
                mode = "Boost" if amount > 0 else "Setback"
                line = f"{cause}: {mode} on {word(RollKind(value))} for the {word(Side(subject))}."
            case Change.REINFORCE:
                line = f"{names.of(subject)} joins the fight."
            case Change.ELEMENT:
                line = f"{names.of(subject)}'s element is now {names.element(value)}."
            case Change.BEHAVIOR:
                mood = title(Behavior(value)) if value else "ruthless"
                line = f"{names.of(subject)} turns {mood}."
            case Change.EVOLVE:
                return
        self.lines.append(f"  {line}")
