"""Applying a typed ruling to a fight, and deciding whether the players hear of it."""

from collections.abc import Mapping

from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.formats.typed import LineReader
from beastmind.rules.fights import Fights
from beastmind.rules.rulings.context import Ruling, RulingContext
from beastmind.rules.rulings.referee import referee

PUBLIC_RULINGS = ("end", "announce")  # beside each game's own `open_rulings`


def apply_ruling(
    ctx: RulingContext, line: str, rulings: Mapping[str, Ruling] | None = None
) -> None:
    """The line's first word names one of `rulings`, which by default are the game's own."""
    rulings = rulings or referee(ctx.fights.rules.name).rulings
    words = LineReader(line)
    if not words:
        raise InputError(f"a ruling starts with one of: {', '.join(rulings)}.")
    ctx.ruling = match_option(words.left.pop(0), rulings, "ruling")
    words.usage = rulings[ctx.ruling].usage
    rulings[ctx.ruling].apply(ctx, words)
    if words:
        raise words.misuse()


def public_lines(ctx: RulingContext, before: Fights) -> list[str]:
    """What a ruling announced, unless the ruling or its subject is hidden from the players."""
    rules = referee(ctx.fights.rules.name)
    is_seen = ctx.subject in (None, *rules.in_view(before.first), *rules.in_view(ctx.fight))
    return ctx.public if is_seen and ctx.ruling in (*PUBLIC_RULINGS, *rules.open_rulings) else []
