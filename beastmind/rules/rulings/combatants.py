"""The rulings on combatants that every game has: hp, maxhp, behavior, remove and other."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.matching import by_word, word
from beastmind.formats.typed import LineReader
from beastmind.rules.core import MAX_COMBATANTS, SETTLE, Behavior, Status
from beastmind.rules.rulings.context import C, N, RulingContext
from beastmind.rules.rulings.events import call_event
from beastmind.rules.rulings.free_conditions import FreeConditions
from beastmind.rules.rulings.newcomers import Newcomers
from beastmind.rules.rulings.resting import keeping_damage
from beastmind.rules.rulings.roles import Roles
from beastmind.rules.rulings.sheet_numbers import SheetNumbers
from beastmind.rules.sheets.schema import MAX_HP

ORDER_USAGE = "order NAME first|last|2|before NAME|after NAME"
BEHAVIOR_HELP = {"behavior NAME BEHAVIOR": "change how it is played; none plays to win"}
OTHER_HELP = {"other TEXT": "spend the turn on something else, and log it"}
# Every game has these too. One that lists any of them in its `help` changes only the wording.
SHARED_HELP = {
    "set NAME STAT 5|+1": "any number on its sheet; `set NAME` lists them",
    "condition NAME [no] TEXT [ROUNDS]": "give or lift a condition in your own words",
    "side NAME [party|foes]": "it changes sides",
    "surrender NAME": "it gives up, and counts as beaten",
    "hide NAME": "keep it from the players until it attacks or is attacked",
    "reveal NAME": "let the players see it",
    "rename NAME NEW": "change what it is called",
    "join NAME": "bring in one who is absent, or has left",
    "event [NUMBER|WORDS]": "list the file's events, or make one happen",
}


def read_place(
    words: LineReader, others: Sequence[Any], counted: Sequence[int], read_name: Callable[[], Any]
) -> int:
    """Where `first`, `last`, `2`, `before NAME` or `after NAME` falls in a turn order.

    `others` have a `place` each. A number counts only those at the indices in `counted`.
    """
    if words.takes("first"):
        return 0
    if words.takes("last"):
        return len(others)
    if (after := words.takes("after")) or words.takes("before"):
        place = read_name().place
        return sum(int(other.place < place + after) for other in others)
    number = words.number(0, 1, MAX_COMBATANTS)
    return counted[number - 1] if number <= len(counted) else len(others)


class CombatantRulings(Newcomers[N, C], Roles[N, C], SheetNumbers[N, C], FreeConditions[N, C]):
    """Part of `Referee`. Each ruling is followed by the methods that a game may override."""

    # Each ruling's usage and meaning, in the order that `help` lists them. As in `cmd.Cmd`, the
    # ruling `hp` is the method `do_hp`. A ruling's first word must not be a kind of choice.
    # Every game has at least these, and `add` and `remove` must work before the fight begins.
    help: Mapping[str, str] = {
        "hp NAME 5|-3": "set or adjust HP; 0 knocks out, and more brings back",
        "maxhp NAME 20|+5": "its maximum HP",
        **BEHAVIOR_HELP,
        "add NAME [party|foes]": "another like it, or a built-in sheet",
        "remove NAME": "take it out of the fight, unharmed",
        **OTHER_HELP,
        "rest {rests}": "rest the party",
    }
    highest_hp = MAX_HP

    def do_hp(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        self.change_hp(ctx, self.find_for_hp(ctx, words), words)

    def find_for_hp(self, ctx: RulingContext[N, C], words: LineReader) -> C:
        """`hp` can also bring back someone who was removed before the fight began."""
        return ctx.combatants[words.one_of(self.known(ctx), "combatant", 1)]

    def change_hp(self, ctx: RulingContext[N, C], who: C, words: LineReader) -> None:
        is_damage = bool(words) and words.left[0].startswith("-")
        self.set_hp(ctx, who, self.read_hp(words, who.hp, 0), is_damage)

    def set_hp(self, ctx: RulingContext[N, C], who: C, typed: int, is_damage: bool) -> None:
        was, most = int(who.hp), self.max_hp_of(who)
        before, after = self.shown_hp(was), self.shown_hp(min(typed, most))
        ctx.said.append(f"{ctx.names.of(who.slot)}: {before} {self.hp_word(who)} becomes {after}.")
        who.hp = ctx.capped(typed, most, after)
        self.after_hp(ctx, who, typed > was, is_damage)

    def after_hp(self, ctx: RulingContext[N, C], who: C, raised: bool, is_damage: bool) -> None:
        """Knock it out or bring it back, as its new HP require. Damage brings no one back."""
        name = ctx.names.of(who.slot)
        if who.hp and not is_damage and who.status != Status.ACTIVE:
            self.set_status(ctx, who, Status.ACTIVE)
            ctx.public.append(f"{name} is back in the {self.fight_word}.")
        elif not who.hp and who.status == Status.ACTIVE:
            self.set_status(ctx, who, Status.OUT)
            ctx.public.append(f"{name} is beaten.")

    def read_hp(self, words: LineReader, current: int, least: int) -> int:
        return words.number(current, least, self.highest_hp)

    def shown_hp(self, amount: int) -> int | float:
        return int(amount)

    def hp_word(self, who: C) -> str:
        return "HP"

    def do_maxhp(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        who, name = self.find(ctx, words, 1)
        most = self.read_hp(words, self.max_hp_of(who), 1)
        self.set_max_hp(ctx, who, most)
        amounts = f"{self.shown_hp(who.hp)}/{self.shown_hp(most)}"
        ctx.said.append(f"{name} has {amounts} {self.hp_word(who)}.")

    def set_max_hp(self, ctx: RulingContext[N, C], who: Any, most: int) -> None:
        who.hp = keeping_damage(who.hp, who.max_hp, most)
        who.max_hp = most

    def do_behavior(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        who, name = self.find(ctx, words, 1)
        who.behavior = behavior = words.one_of(by_word(Behavior), "behavior")
        now = f"is now {word(behavior).title()}" if behavior else "now plays only to win"
        ctx.said.append(f"{name} {now}.")

    def do_remove(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        who, name = self.find_active(ctx, words)
        self.set_status(ctx, who, Status.FLED if ctx.begun else Status.WAITING)
        ctx.public.append(f"{name} leaves the {self.fight_word}.")

    def do_event(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        call_event(ctx, words)

    def do_other(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        ctx.require_begun()
        if not words:
            raise words.misuse()
        self.spend_turn(ctx, words.rest())

    def spend_turn(self, ctx: RulingContext[N, C], text: str) -> None:
        """End the actor's turn and announce what it did.

        By default the fight is settled as if the actor had left, which moves on to the next turn.
        """
        if ctx.over:
            raise InputError(f"the {self.fight_word} is over. `note` adds a line to the log.")
        actor = ctx.combatants[ctx.fight.actor]
        ctx.public.append(f"{ctx.names.of(actor.slot)} {text.rstrip('.')}.")
        actor.status = Status.WAITING  # it stays in its side's active set, so no one wins by this
        ctx.fights.step(SETTLE, ctx.tray)
        if actor.status == Status.WAITING:
            actor.status = Status.ACTIVE
