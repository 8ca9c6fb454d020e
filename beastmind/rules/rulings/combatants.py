"""The rulings on combatants that every game has: hp, maxhp, behavior, add, remove and other."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any, Generic

import numpy as np

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import by_word, word
from beastmind.formats.typed import LineReader
from beastmind.jit.records import copy_record
from beastmind.rules.core import MAX_COMBATANTS, SETTLE, Behavior, Side, Status
from beastmind.rules.labels import next_label, unnumbered
from beastmind.rules.rulings.context import C, N, RulingContext
from beastmind.rules.rulings.resting import keeping_damage
from beastmind.rules.sheets.builder import Builder, Listing
from beastmind.rules.sheets.schema import MAX_HP
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import set_status
from beastmind.rules.text.names import CombatantNames

SIDES = by_word(Side)
ORDER_USAGE = "order NAME first|last|2|before NAME|after NAME"
BEHAVIOR_HELP = {"behavior NAME BEHAVIOR": "change how it is played; none plays to win"}
OTHER_HELP = {"other TEXT": "spend the turn on something else, and log it"}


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


class CombatantRulings(Generic[N, C]):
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
    builder: type[Builder]
    fight_word = "fight"
    built_in_word = "built-in sheet"
    highest_hp = MAX_HP

    def find(self, ctx: RulingContext[N, C], words: LineReader, keep: int = 0) -> tuple[C, str]:
        """Read whom a ruling is about."""
        return ctx.named(words, keep)

    def set_status(self, ctx: RulingContext[N, C], who: C, status: Status) -> None:
        set_status(ctx.fight, who, status)

    def do_hp(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        self.change_hp(ctx, self.find_for_hp(ctx, words), words)

    def find_for_hp(self, ctx: RulingContext[N, C], words: LineReader) -> C:
        """`hp` can also bring back someone who was removed before the fight began."""
        return ctx.combatants[words.one_of(ctx.everyone(), "combatant", 1)]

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

    def max_hp_of(self, who: Any) -> int:
        return int(who.max_hp)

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

    def do_add(self, ctx: RulingContext[N, C], words: LineReader, keep: int = 0) -> None:
        who = np.zeros(1, ctx.fight.combatants.dtype)[0]
        models = self._models(ctx, words, keep)
        if words.peek(models, keep)[0]:
            slot = words.one_of(models, "combatant", keep)
            names = deepcopy(ctx.names.combatants[slot])
            self.copy_fresh(ctx, ctx.combatants[slot], who, names)
        else:
            names = self._read_built_in(ctx, words, keep, who, models)
            self.place_built_in(ctx, who)
        self.read_placement(ctx, words, who)
        self.label_newcomer(ctx, names)
        slot = who.slot = self._free_slot(ctx)
        ward = NOBODY if who.protects == slot else int(who.protects)
        ctx.names.put(slot, names)
        copy_record(ctx.fight.combatants[slot], who)
        self.enlist(ctx, ctx.combatants[slot])
        ctx.combatants[slot].protects = ward

    def _models(self, ctx: RulingContext[N, C], words: LineReader, keep: int) -> Mapping[str, int]:
        """Whom a newcomer may copy. A label without its number means the first to bear it."""
        labels = reversed(ctx.everyone().items())
        kinds = {unnumbered(label): slot for label, slot in labels}
        present = self.copyable(ctx)
        exactly, length = words.peek(present, keep)
        return present if len(exactly) == 1 or length > words.peek(kinds, keep)[1] else kinds

    def _read_built_in(
        self,
        ctx: RulingContext[N, C],
        words: LineReader,
        keep: int,
        who: C,
        models: Mapping[str, int],
    ) -> CombatantNames:
        shapes = self.builder.sheet_types
        built_in = {name: shape for shape in shapes for name in shape.built_in()}
        options = {name: name for name in [*built_in, *models]}
        name = words.one_of(options, f"combatant or {self.built_in_word}", keep)
        document, shape = Document({"based_on": name}), built_in.get(name, shapes[-1])
        side = Side.FOES if shape is shapes[-1] else Side.PARTY
        builder = self.builder()
        builder.fight, builder.names = ctx.fight, ctx.names
        names = builder.read_combatant(who, Listing(document, (), document.validate(shape), side))
        names.label = name
        return names

    def _free_slot(self, ctx: RulingContext[N, C]) -> int:
        """The next slot or, in a full fight, that of a foe who is gone."""
        if ctx.fight.count < MAX_COMBATANTS:
            ctx.fight.count += 1
            return int(ctx.fight.count) - 1
        if not (gone := self.replaceable([one for one in ctx.combatants if one.side == Side.FOES])):
            raise InputError(f"a fight holds at most {MAX_COMBATANTS} combatants at once.")
        slot = int(gone[0].slot)
        ctx.names.retired.append(ctx.names.of(slot))
        for other in ctx.combatants:
            other.damage_from[slot] = 0
            if other.protects == slot:
                other.protects = NOBODY
        self.forget(ctx, slot)
        return slot

    def copyable(self, ctx: RulingContext[N, C]) -> Mapping[str, int]:
        return ctx.present()

    def copy_fresh(self, ctx: RulingContext[N, C], model: C, who: C, names: Any) -> None:
        """Make a blank combatant an unhurt copy of the model. `names` are already a copy."""
        copy_record(who, model)
        who.hp, who.leader = self.max_hp_of(who), False
        who.damage_from[:] = [0] * MAX_COMBATANTS

    def place_built_in(self, ctx: RulingContext[N, C], who: C) -> None:
        """Give a newcomer from the bestiary its position, if the game has positions."""

    def read_placement(self, ctx: RulingContext[N, C], words: LineReader, who: C) -> None:
        """Read what may follow the newcomer's name."""
        if words.peek(SIDES)[0] and (side := words.one_of(SIDES, "side")) != who.side:
            who.side, who.protects = side, NOBODY

    def label_newcomer(self, ctx: RulingContext[N, C], names: Any) -> None:
        names.label = next_label(unnumbered(names.label), [*ctx.everyone(), *ctx.names.retired])

    def replaceable(self, foes: list[C]) -> list[C]:
        """The foes whose slots may go to newcomers, the least missed first."""
        return [foe for foe in foes if foe.status in (Status.OUT, Status.FLED)]

    def forget(self, ctx: RulingContext[N, C], slot: int) -> None:
        """Clear the game's own references to a slot that is about to be used again."""

    def enlist(self, ctx: RulingContext[N, C], who: C) -> None:
        """Bring in a newcomer that is now in its slot, and announce it."""
        self.set_status(ctx, who, Status.ACTIVE)
        ctx.public.append(f"{ctx.names.of(who.slot)} joins the {self.fight_word}.")

    def do_remove(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        who, name = self.find(ctx, words)
        if who.status != Status.ACTIVE:
            raise InputError(f"{name} is not in the {self.fight_word}.")
        self.set_status(ctx, who, Status.FLED if ctx.begun else Status.WAITING)
        ctx.public.append(f"{name} leaves the {self.fight_word}.")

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
