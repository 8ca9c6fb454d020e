"""Applying a typed ruling to a fight, and deciding whether the players hear of it."""

from collections.abc import Mapping

from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.formats.typed import LineReader
from beastmind.rules.core import Status
from beastmind.rules.fights import Fights
from beastmind.rules.live.hiding import without_mention
from beastmind.rules.rulings.context import Ruling, RulingContext
from beastmind.rules.rulings.groups import read_group
from beastmind.rules.rulings.referee import referee

# Beside each game's own `open_rulings`.
PUBLIC_RULINGS = ("end", "announce", "side", "surrender", "reveal", "rename", "join", "group")
FOR_ONE_ONLY = ("add", "join", "rename")


def _group(ctx: RulingContext, words: LineReader) -> list[str] | None:
    """Whom a ruling is about, if it takes a name and has been given several."""
    _, subject, *after = [*words.usage.split(), ""]
    first, *own_words = subject.split("|")
    if first != "NAME" or ctx.ruling in FOR_ONE_ONLY or not words or words.left[0] in own_words:
        return None
    keep = int(any(part and not part.startswith("[") for part in after[:1]))
    return read_group(ctx, words, referee(ctx.fights.rules.name).labels(ctx.fight, ctx.names), keep)


def _apply(ctx: RulingContext, ruling: Ruling, words: LineReader) -> None:
    ruling.apply(ctx, words)
    if words:
        raise words.misuse()


def _apply_to_each(ctx: RulingContext, ruling: Ruling, labels: list[str], rest: str) -> None:
    """Those whom it cannot apply to are left out. It is an error only if that is all of them."""
    refused: dict[str, InputError] = {}
    name = ctx.ruling
    for label in labels:
        words, take_back = LineReader(rest, ruling.usage), ctx.checkpoint()
        words.put_back(label)
        ctx.ruling = name
        try:
            _apply(ctx, ruling, words)
        except InputError as error:
            take_back()
            refused[label] = error
    if len(refused) == len(labels):
        raise refused[labels[0]]
    ctx.said += [f"  Not {label}: {error}" for label, error in refused.items()]
    ctx.subject = None


def apply_ruling(
    ctx: RulingContext, line: str, rulings: Mapping[str, Ruling] | None = None
) -> None:
    """The line's first word names one of `rulings`, which by default are the game's own."""
    rulings = rulings or referee(ctx.fights.rules.name).rulings
    words = LineReader(line)
    if not words:
        raise InputError(f"a ruling starts with one of: {', '.join(rulings)}.")
    ctx.ruling = match_option(words.left.pop(0), rulings, "ruling")
    ruling = rulings[ctx.ruling]
    words.usage = ruling.usage
    if labels := _group(ctx, words):
        _apply_to_each(ctx, ruling, labels, words.rest())
    else:
        _apply(ctx, ruling, words)
    for who, names in zip(ctx.combatants, ctx.names.combatants, strict=False):
        names.surrendered &= bool(who.status == Status.FLED)


def announced(ctx: RulingContext, before: Fights) -> list[str]:
    """The ruling's `public` lines, without any about someone whom the players do not know of."""
    if not ctx.public or ctx.ruling == "announce":
        return ctx.public
    system = ctx.fights.rules.name
    seen = {*referee(system).in_view(before.first), *referee(system).in_view(ctx.fight)}
    if ctx.subject not in (None, *seen):
        return []
    waiting = {int(who.slot) for who in ctx.combatants if who.status == Status.WAITING}
    unknown = ctx.names.hidden | (waiting - seen)
    return without_mention(ctx.public, unknown, system, ctx.fight, ctx.names)


def is_open(ctx: RulingContext) -> bool:
    """Whether the players' log gets what was `announced`."""
    open_rulings = referee(ctx.fights.rules.name).open_rulings
    return ctx.is_open or ctx.ruling in ("", *PUBLIC_RULINGS, *open_rulings)
