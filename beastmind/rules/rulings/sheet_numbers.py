"""The ruling `set`, which edits any number on a sheet."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.rules.core import MAX_COMBATANTS, Side
from beastmind.rules.rulings.base import BaseRulings
from beastmind.rules.rulings.context import C, N, RulingContext


class SheetNumber(NamedTuple):
    """A number in the units of the sheet. `write` also updates whatever follows from it."""

    value: float
    low: float
    high: float
    write: Callable[[Any], object]
    whole: bool = True


def field_number(
    record: Any, field: str, low: int, high: int, then: Callable[[], object] | None = None
) -> SheetNumber:
    """A whole number that one field of a record holds. `then` is called after it changes."""

    def write(value: int) -> None:
        setattr(record, field, value)
        if then:
            then()

    return SheetNumber(int(getattr(record, field)), low, high, write)


class SheetNumbers(BaseRulings[N, C]):
    number_rulings: Collection[str] = ("hp", "maxhp")  # `set NAME hp 5` is `hp NAME 5`

    def numbers(self, ctx: RulingContext[N, C], who: int) -> Mapping[str, SheetNumber]:
        """What `set` can change, by the word for it. `who` is as in `labels`.

        By default, the bounded keys of the sheet that are also fields of the record.
        """
        record: Any = ctx.combatants[who % MAX_COMBATANTS]
        shape = self.builder.sheet_types[0 if record.side == Side.PARTY else -1]
        numbers = {}
        for key, field in shape.model_fields.items():
            low, high = (
                next((getattr(one, end) for one in field.metadata if hasattr(one, end)), None)
                for end in ("ge", "le")
            )
            if key in record.dtype.names and key != "hp" and None not in (low, high):
                numbers[key.replace("_", " ")] = field_number(record, key, low or 0, high or 0)
        return numbers

    def do_set(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        who = words.one_of(self.labels(ctx.fight, ctx.names), "combatant")
        name, numbers = ctx.names.of(who), self.numbers(ctx, who)
        if not words:
            now = (f"{stat} {number.value:g}" for stat, number in numbers.items())
            ctx.said.append(f"{name}: {', '.join([*now, *self.number_rulings])}.")
            return
        stats = {stat: stat for stat in (*self.number_rulings, *numbers)}
        stat = words.one_of(stats, "number", 1)
        words.takes("to")
        if stat not in numbers:
            ctx.ruling = stat
            words.put_back(name)
            getattr(self, f"do_{stat}")(ctx, words)
            return
        was, low, high, write, whole = numbers[stat]
        if words and not words.left[0][-1].isdigit():
            raise InputError(f"{name}'s {stat} is a number from {low:g} to {high:g}.")
        write(
            words.number(int(was), int(low), int(high)) if whole else words.amount(was, low, high)
        )
        now_number = self.numbers(ctx, who).get(stat)
        becomes = f"becomes {now_number.value:g}" if now_number else "is gone"
        ctx.said.append(f"{name}: {stat} {was:g} {becomes}.")
