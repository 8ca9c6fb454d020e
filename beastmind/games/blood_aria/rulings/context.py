"""What this game's rulings work on, and how they read a name or a threshold."""

from beastmind.errors import InputError
from beastmind.formats.matching import by_word
from beastmind.formats.typed import LineReader
from beastmind.rules.core import Side
from beastmind.rules.rulings.context import RulingContext
from ..combat.stats import threshold_of
from ..state import Character, Phase, Rung
from ..text.names import BloodAriaNames

HIGHEST_THRESHOLD = 30

Context = RulingContext[BloodAriaNames, Character]


def named(ctx: Context, words: LineReader, keep: int, side: Side) -> tuple[Character, str]:
    return ctx.named(words, keep, side, "creature" if side == Side.FOES else "wanderer")


def read_threshold(words: LineReader) -> int:
    """A rung's name, or any number."""
    if words.peek(by_word(Rung))[0]:
        return threshold_of(words.one_of(by_word(Rung), "rung"))
    return words.number(0, 1, HIGHEST_THRESHOLD)


def is_weighing_a_reroll(ctx: Context) -> bool:
    return ctx.fight.phase == Phase.REROLL and not ctx.over


def require_settled(ctx: Context) -> None:
    if is_weighing_a_reroll(ctx):
        raise InputError("settle the roll first, with reroll or skip.")
