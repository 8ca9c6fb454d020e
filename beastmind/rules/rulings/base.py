"""What all the rulings on combatants rest on: finding someone, and moving them in and out."""

from typing import Any, Generic

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import bit
from beastmind.rules.core import Side, Status
from beastmind.rules.encounter_events import awaited
from beastmind.rules.rulings.context import C, N, RulingContext
from beastmind.rules.sheets.builder import Builder
from beastmind.rules.teams import set_status


class BaseRulings(Generic[N, C]):
    builder: type[Builder]
    fight_word = "fight"
    round_word = "round"

    def labels(self, fight: Any, names: N) -> dict[str, int]:
        """The number that `names.of` takes for each label, even of those who have yet to join.

        Someone who shares a combatant's record has its slot plus MAX_COMBATANTS.
        """
        return {names.of(slot): slot for slot in range(fight.count)}

    def used_labels(self, ctx: RulingContext[N, C]) -> list[str]:
        """Every label that anyone has had in this fight. None is given out again."""
        former = (label for one in ctx.names.combatants for label in one.former)
        return [*self.labels(ctx.fight, ctx.names), *ctx.names.retired, *former]

    def awaited(self, ctx: RulingContext[N, C]) -> set[int]:
        """The slots that the rules have yet to bring in. A ruling does not do that for them."""
        return awaited(ctx.fight)

    def known(self, ctx: RulingContext[N, C]) -> dict[str, int]:
        """Slots by label, of everyone but those who are `awaited`."""
        to_come = self.awaited(ctx)
        return {label: slot for label, slot in ctx.everyone().items() if slot not in to_come}

    def find(self, ctx: RulingContext[N, C], words: LineReader, keep: int = 0) -> tuple[C, str]:
        """Read whom a ruling is about."""
        return ctx.named(words, keep)

    def find_active(
        self, ctx: RulingContext[N, C], words: LineReader, keep: int = 0
    ) -> tuple[C, str]:
        who, name = self.find(ctx, words, keep)
        if who.status != Status.ACTIVE:
            raise InputError(f"{name} is not in the {self.fight_word}.")
        return who, name

    def set_status(self, ctx: RulingContext[N, C], who: C, status: Status) -> None:
        """A game also clears whatever ends when someone leaves."""
        set_status(ctx.fight, who, status)

    def bring_back(self, ctx: RulingContext[N, C], who: C) -> None:
        """Put someone who has been away into the fight, whether or not it has begun."""
        self.set_status(ctx, who, Status.ACTIVE)

    def move_to_side(self, ctx: RulingContext[N, C], who: C, side: Side) -> None:
        ctx.fight.teams[who.side].active &= ~bit(who.slot)
        who.side = side
        set_status(ctx.fight, who, Status(who.status))
        if ctx.fight.actor == who.slot:
            ctx.fight.side = side
        self.changed_sides(ctx, who)

    def changed_sides(self, ctx: RulingContext[N, C], who: C) -> None:
        """Clear the game's own ties to the old side, or raise InputError if it cannot change."""
        if len(set(map(type, ctx.names.combatants))) > 1:
            raise InputError("each side has its own kind of sheet, so no one can change sides.")

    def max_hp_of(self, who: Any) -> int:
        return int(who.max_hp)
