"""Events as lines of text, with every roll and sum shown."""

from beastmind.formats.matching import word
from beastmind.jit.bitsets import set_bits
from beastmind.rules.core import Behavior, Side
from beastmind.rules.dice import ENCOUNTER_EVENT
from beastmind.rules.text.transcript import Transcript
from ..actions import Aimed, Plain
from ..combat.critical_moves import THRESHOLDS
from ..combat.pools import COUNTED
from ..events import Happened, Purpose
from ..state import (
    ATTACKS,
    BINDER,
    FIRST_EVENT,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    ZERO_POWER,
    Change,
    Phase,
    RollKind,
)
from .names import ArcanaNames, features, modifiers, title

CRITICAL_MOVES = dict(zip(THRESHOLDS, ("Minor", "Major", "Climactic"), strict=True))
OPEN_CHANGES = {
    Change.OBSCURE,
    Change.TERRAIN,
    Change.ENVIRONMENT,
    Change.REINFORCE,
    Change.ELEMENT,
}
PLAIN_ACTIONS = {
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
AIMED_ACTIONS = {
    Aimed.FLANK: "flanks",
    Aimed.ASSIST: "Assists",
    Aimed.GUARD: "Guards",
    Aimed.GUARD_BINDER: "Guards",
    Aimed.HEALING_TOUCH: "lays a Healing Touch on",
}


def pool_sum(names: ArcanaNames, base: int, dice_reasons: int, mode_reasons: int) -> str:
    parts = modifiers(dice_reasons, mode_reasons, names.conditions)
    return f" ({', '.join([f'{base} base', *parts])})" if parts else ""


class ArcanaTranscript(Transcript):
    """An action starts a line, and its results are indented below."""

    names: ArcanaNames
    templates = {
        Happened.ROUND: "Round {value} begins.",
        Happened.STUNNED_TURN: "{who} is Stunned, and loses the turn.",
        Happened.ACTION_LOST: "{who} has no Action this turn, after its Intercept.",
        Happened.CLOSED: "{who} closes on {target}.",
        Happened.GUARDED: "  {who} is Guarding {target}, and takes the attack.",
        Happened.MISSED: "  Miss.",
        Happened.POISON: "{who} takes {value} damage from Poison.",
        Happened.KNOCKED_OUT: "  {who} is knocked out.",
        Happened.FLED: "{who} escapes.",
        Happened.DAMAGED: "  {who} takes {value} damage.",
        Happened.PUSHED: "  {who} is pushed back to Near.",
        Happened.PULLED: "  {who} is pulled Close to {target}.",
        Happened.SUMMONED: "  {who} joins the fight beside {target}, and acts from the next round.",
        Happened.EXTRA_ACTION: "{who} acts again.",
        Happened.DODGED: "  It misses {who}.",
        Happened.REGENERATED: "{who} regenerates.",
        Happened.CAUGHT_BREATH: (
            "{who} catches its breath: up to {value} HP, and every Special Use."
        ),
    }
    public_events = {
        *(Happened.POOL, Happened.ROUND, Happened.OVER, Happened.GAUGE, Happened.CRITICAL_MOVE),
        *(Happened.STUNNED_TURN, Happened.ACTION_LOST, Happened.CHOSE, Happened.AIMED),
        *(Happened.CLOSED, Happened.ENTERED, Happened.GUARDED, Happened.TESTED, Happened.MISSED),
        *(Happened.BASE_DAMAGE, Happened.POISON, Happened.GAINED, Happened.RESISTED, Happened.LOST),
        *(Happened.KNOCKED_OUT, Happened.CHANGED_STAGE, Happened.FLED),
        *(Happened.CONDITION_DAMAGE, Happened.DAMAGED, Happened.PUSHED, Happened.PULLED),
        *(Happened.SUMMONED, Happened.USED_ITEM, Happened.EXTRA_ACTION, Happened.DODGED),
        Happened.REGENERATED,
    }
    party_events = {
        *(Happened.ROLLED, Happened.HP, Happened.HARM, Happened.CAUGHT_BREATH),
        *(Happened.HEALED, Happened.SHIELDED, Happened.ABSORBED, Happened.PROSE),
    }
    threshold = 0  # of the Critical Move that is being made
    _sum = _base = _halved = _bonus = _armor = ""
    _dodges = 0  # against the latest attack
    _hides_armor = False  # the sum of this hit would give a foe's armor away

    def is_public(self, kind: int, who: int, value: int) -> bool:
        if kind == Happened.CRITICAL_EFFECT:
            return value in OPEN_CHANGES
        if kind == Happened.ADJUSTED:
            return who % BINDER in self.party
        if kind == Happened.HIT and self._hides_armor:
            return False
        if kind == Happened.HIT:  # the sum of a hit on a foe is the party's own
            return who % BINDER not in self.party
        return super().is_public(kind, who % BINDER, value)

    def tell_of_the_encounter(
        self, kind: int, who: int, value: int, amount: int, for_players: bool
    ) -> None:
        if kind == ENCOUNTER_EVENT:
            self.threshold = FIRST_EVENT + value
        super().tell_of_the_encounter(kind, who, value, amount, for_players)

    def tell_redacted(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        if kind == Happened.ADJUSTED:
            self._bonus, self._hides_armor = f" + {value}" * bool(value), second > 0
        elif kind == Happened.HEALED:
            self._add(f"{self.names.of(who)} heals.")
        elif kind == Happened.SHIELDED:
            self._add(f"{self.names.of(who)} is shielded.")
        elif kind == Happened.ABSORBED:
            self._add(f"Its shield {'holds' if second else 'breaks'}.")
        elif kind == Happened.HIT:
            self.say(f"  {self._base.rpartition(':')[0]} for {third} damage.")
        elif kind == Happened.ROLLED:
            self._count_dodges(value)
            self.say(f"  {self.names.of(who)}, {title(Purpose(value))}: {second}.")

    def _count_dodges(self, purpose: int) -> None:
        """After several Dodges, each hit must say whom it is on."""
        if purpose in (Purpose.ATTACK, Purpose.DODGE):
            self._dodges = self._dodges + 1 if purpose == Purpose.DODGE else 0

    def _add(self, sentence: str) -> None:
        """Continue the line of results, or start one."""
        if self.lines and self.lines[-1].startswith(" "):
            self.lines[-1] += f" {sentence}"
        else:
            self.say(f"  {sentence}")

    def tell(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        say, of = self.say, self.names.of
        match kind:
            case Happened.POOL:
                self._sum, self.faces = pool_sum(self.names, value, second, third), []
            case Happened.ROLLED:
                self._count_dodges(value)
                sides, target = divmod(third, 8)
                faces = " ".join(map(str, sorted(self.faces, reverse=True)))
                faces = "as counted" if self.faces[0] & COUNTED else faces
                dice = f"{len(self.faces)}d{sides} {target}+{self._sum}"
                say(f"  {of(who)}, {title(Purpose(value))} {dice}: [{faces}] = {second}.")
            case Happened.TESTED:
                self._add(f"Needs {value}: {'passed' if second else 'failed'}.")
            case Happened.CHOSE:
                self._plain_action(who, value, Phase(second))
            case Happened.AIMED:
                self._aimed_action(who, value, second, third)
            case Happened.ENTERED:
                say(f"{of(who)} reaches {self.names.zone(value)}.")
            case Happened.BASE_DAMAGE:
                on = f" on {of(who)}" * (self._dodges > 1)
                self._base = f"Critical hit{on}: 2 x {value}" if second else f"Hit{on}: {value}"
                self._halved = ", halved (Weakened)" if third else ""
                self._bonus, self._armor, self._hides_armor = "", "", False
            case Happened.ADJUSTED:
                self._bonus = f" + {value}" * bool(value)
                self._armor = f" - {second} armor" * bool(second)
            case Happened.HIT:
                added = f"{self._bonus} + {value} extra" + f" + {second} Combo" * bool(second)
                say(f"  {self._base}{added}{self._halved}{self._armor} = {third} damage.")
            case Happened.CONDITION_DAMAGE:
                say(f"{of(who)} takes {second} damage from being {self.names.condition(value)}.")
            case Happened.HEALED:
                self._add(f"{of(who)} heals {value}.")
            case Happened.SHIELDED:
                self._add(f"{of(who)} has a shield of {value}.")
            case Happened.ABSORBED:
                left = f"has {second} left" if second else "is gone"
                self._add(f"{of(who)}'s shield absorbs {value}, and {left}.")
            case Happened.USED_ITEM:
                item, aim = self.names.beast(who).home_made_items[value], f" on {of(second)}"
                say(f"{of(who + BINDER)} uses {item}{aim * (second != who)}.")
            case Happened.PROSE:
                for text in self.names.effects[value - FIRST_HOME_MADE].prose:
                    say(f'  Not simulated, so rule on it: "{text}"')
            case Happened.HP:
                self._add(f"{of(who)} {value}/{second}{' Stamina' if who >= BINDER else ''}.")
            case Happened.GAINED:
                self._add(f"{of(who)} is {self.names.condition(value)}.")
            case Happened.RESISTED:
                reason = "again in this fight" if second else "again so soon"
                self._add(f"{of(who)} cannot be {self.names.condition(value)} {reason}.")
            case Happened.LOST:
                lost = " or ".join(self.names.condition(one) for one in set_bits(value))
                say(f"  {of(who)} is no longer {lost}.")
            case Happened.HARM:
                self._add(f"Harm {value}.")
            case Happened.CHANGED_STAGE:
                old, new = (self.names.form(who, stage).name for stage in (value, second))
                into = f"into {new}, Stage {second}" if new != old else f"to Stage {second}"
                say(f"{of(who)} {'evolves' if second > value else 'devolves'} {into}.")
            case Happened.GAUGE:
                reached = [name for at, name in CRITICAL_MOVES.items() if second < at <= value]
                waiting = f": a {reached[-1]} Critical Move is waiting" if reached else ""
                self._add(f"Gauge {value}{waiting}.")
            case Happened.CRITICAL_MOVE:
                self.threshold = value
                story = self.names.moves.get(str(value), [])
                say(" ".join([f"{CRITICAL_MOVES[value]} Critical Move.", *story]))
            case Happened.CRITICAL_EFFECT:
                self.critical_effect(Change(value), who, second, third)
            case _:
                super().tell(kind, who, value, second, third)

    def _plain_action(self, who: int, verb: int, phase: Phase) -> None:
        beast, binder = self.names.of(who), self.names.of(who + BINDER)
        if verb in PLAIN_ACTIONS:
            self.say(PLAIN_ACTIONS[Plain(verb)].format(beast=beast, binder=binder))
        elif verb < Plain.REMOVE_CONDITION:
            self.say(f"{binder} uses {self.names.item(who, verb - Plain.USE_ITEM)}.")
        elif phase == Phase.COMMAND:
            condition = self.names.condition(verb - Plain.REMOVE_CONDITION)
            self.say(f"{binder} Encourages {beast} to shake off {condition}.")
        elif verb >= Plain.REPOSITION:
            self.say(f"{beast} Repositions.")

    def _aimed_action(self, who: int, verb: int, target: int, stage: int) -> None:
        which, aim = verb % ATTACKS, self.names.of(target)
        if verb in AIMED_ACTIONS:
            action = f"{AIMED_ACTIONS[Aimed(verb)]} {aim}"
        elif verb == Aimed.CHARGE:
            action = "has spent its Action on the move"
        elif which < FIRST_SPECIAL:
            action = f"attacks {aim}{' from range' if which else ''}"
        else:
            name = self.names.attack(who, stage, which)
            power = f"its Zero Power, {name}," if which == ZERO_POWER else name
            action = f"uses {power} on {aim}" if target != who else f"uses {power.rstrip(',')}"
        self.say(f"{self.names.of(who)} {action}.")

    def critical_effect(self, change: Change, subject: int, value: int, amount: int) -> None:
        names = self.names
        match change:
            case Change.OBSCURE:
                line = f"{names.zone(subject)} is now obscured."
            case Change.TERRAIN:
                line = f"{names.zone(subject)} now has: {features(value)}."
            case Change.ENVIRONMENT:
                cause = ", ".join(names.factors[str(self.threshold)])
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
        self.say(f"  {line}")
