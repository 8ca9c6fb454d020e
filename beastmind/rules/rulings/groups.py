"""Reading several combatants in place of one name: `rats`, `all foes` or `rat 1, rat 3`."""

import re
from collections.abc import Iterable, Mapping

from beastmind.errors import InputError
from beastmind.formats.matching import fold
from beastmind.formats.typed import LONGEST_NAME, LineReader
from beastmind.rules.core import Side
from beastmind.rules.labels import unnumbered
from beastmind.rules.rulings.context import RulingContext

GROUP_WORDS = ("all", "everyone", "party", "foes")
ENDINGS = {"y": "ies", "f": "ves", "fe": "ves", "man": "men", "ouse": "ice", "us": "i"}
SEPARATORS = (",", "and")


def plural(name: str) -> str:
    """The likeliest plural, for Tab to offer."""
    if re.search(r"[^aeiou]y$|lf$", name):
        return name[:-1] + ENDINGS[name[-1]]
    return name + ("es" if re.search(r"(s|x|z|ch|sh)$", name) else "s")


def plurals(name: str) -> set[str]:
    """Whatever a person may take for the plural, folded."""
    stem = fold(name)
    irregular = (stem[: -len(old)] + new for old, new in ENDINGS.items() if stem.endswith(old))
    return {f"{stem}s", f"{stem}es", *irregular, *[stem] * stem.endswith("s")}


def _kinds(ctx: RulingContext) -> dict[str, list[int]]:
    """Slots by sheet and by label. Where both sides have a kind, it means the foes."""
    kinds: dict[str, list[int]] = {}
    for side in Side:
        own: dict[str, list[int]] = {}
        for label, slot in ctx.present(side).items():
            for kind in {unnumbered(label), ctx.names.combatants[slot].name} - {""}:
                own.setdefault(kind, []).append(slot)
        kinds |= own
    return kinds


def like_foes(ctx: RulingContext) -> list[list[int]]:
    """The slots of each kind of foe of which there are several in the fight."""
    kinds: dict[str, list[int]] = {}
    for slot in ctx.active(Side.FOES):
        kinds.setdefault(ctx.names.combatants[slot].name, []).append(slot)
    return [slots for slots in kinds.values() if len(slots) > 1]


def _kind_named(ctx: RulingContext, typed: str, after_all: bool) -> list[int] | None:
    """`rats` are the Rats, or else the Giant Rats, or else the Rat Kings. `all rat` will do too."""

    def fits(name: str) -> bool:
        return fold(typed) in plurals(name) or (after_all and fold(typed) == fold(name))

    kinds = _kinds(ctx)
    found = [kind for kind in kinds if fits(kind)]
    found = found or sorted(kind for kind in kinds if fits(kind.split()[-1]))
    found = found or sorted(kind for kind in kinds if any(map(fits, kind.split())))
    if len({tuple(kinds[kind]) for kind in found}) > 1:
        raise InputError(f'"{typed}" could be {" or ".join(map(plural, found))}.')
    return kinds[found[0]] if found else None


def _collective(ctx: RulingContext, typed: list[str]) -> tuple[list[int], int]:
    """Whom a phrase such as `all the rats` covers, and its length. That is 0 for any other."""
    words = LineReader(" ".join(typed))
    is_all = words.takes("all") or words.takes("every") or words.takes("both")
    words.takes("the")
    lead = len(typed) - len(words.left)
    for side in Side:
        if words.takes(side.name.lower()) or (is_all and side and words.takes("foe")):
            return ctx.active(side), lead + 1
    for length in range(min(len(words.left), LONGEST_NAME), 0, -1):
        if slots := _kind_named(ctx, " ".join(words.left[:length]), is_all):
            return [slot for slot in slots if slot in ctx.active()], lead + length
    return ctx.active(), int(bool(typed) and typed[0].casefold() in ("all", "everyone"))


def _item(
    ctx: RulingContext, typed: list[str], labels: Iterable[str], previous: str
) -> tuple[list[str], int, bool]:
    """The labels that the first words mean, how many words those are, and if they are a group."""
    if previous and typed and typed[0].isdecimal():  # the 3 of `rat 1, 3`
        label = f"{unnumbered(previous)} {typed[0]}"
        return [label], int(label in labels), False
    found, length = LineReader(" ".join(typed)).peek(labels)
    if len(found) == 1 and length == len(typed):
        return found, length, False
    try:
        slots, covered = _collective(ctx, typed)
    except InputError:
        if len(found) != 1:
            raise
        slots, covered = [], 0
    if covered > length or (covered == length > 0 and len(found) > 1):
        if not slots:
            raise InputError(f'"{" ".join(typed[:covered])}" means no one who is in the fight.')
        return [ctx.names.of(slot) for slot in slots], covered, True
    return found, length * (len(found) == 1), False


def read_group(
    ctx: RulingContext, words: LineReader, labels: Mapping[str, int], keep: int = 0
) -> list[str] | None:
    """Consume a group or a list, leaving at least `keep` words. None if the line has neither.

    Words that are one combatant's name, or the start of it, always mean that one.
    """
    line = " ".join(words.left)
    tokens = list(re.finditer(r"[^\s,]+|,", line))
    typed = [token[0] for token in tokens]
    typed = typed[: max(0, len(typed) - keep)]
    members, start, is_group = list[str](), 0, False
    while True:
        stops = (at for at in range(start, len(typed)) if typed[at].casefold() in SEPARATORS)
        stop, previous = next(stops, len(typed)), members[-1] if members else ""
        found, length, collective = _item(ctx, typed[start:stop], labels, previous)
        if not length:
            if members and typed[start - 1] == "," and start < stop and typed[start][0].isalpha():
                LineReader(" ".join(typed[start:stop])).one_of(labels, "combatant")  # says why
            return None
        is_group |= collective or bool(members)
        members += found
        end = start + length
        if end < stop or stop == len(typed):
            break
        start = stop + 1 + (typed[stop : stop + 2] == [",", "and"])
    rest = line[tokens[end - 1].end() :].split()
    single, length = words.peek(labels, keep)
    if not is_group or (len(single) == 1 and len(words.left) - length <= len(rest)):
        return None
    words.left = rest
    return list(dict.fromkeys(members))
