"""Reading the phrases of an `effect`, such as `poison`, `heal 5` or `summon Sprout`."""

import re
from collections.abc import Collection
from typing import NamedTuple

from beastmind.formats.matching import by_word, fold, spelt_as
from beastmind.rules.sheets.triggers import near_miss
from ..state import Condition, Effect

MAX_AMOUNT, MAX_PER_HIT = 999, 100
NEAR_MISS = 0.72  # lower than for triggers, as one wrong letter in `heal` is a quarter of it
NEAR_MISS_OF_WORDS = 0.85  # so that `cure poison` is not taken for `poison`
# The parts that may have a number, and the most that it can be.
COUNTED = dict.fromkeys(["damage", "heal", "shield"], MAX_AMOUNT) | dict.fromkeys(
    ["armor", "regenerate"], MAX_PER_HIT
)
NEEDS_A_NUMBER = ("damage", "armor", "regenerate")
FLAGS = ("drain", "cure", "push", "pull", "overcharge", "smoke", "refresh")  # fields of `Effects`
SYNONYMS = {
    "lifesteal": "drain",
    "drains": "drain",
    "regen": "regenerate",
    "stun": "stunned",
    "weaken": "weakened",
    "knockback": "push",
    "heals": "heal",
    "armour": "armor",
    "reduce damage by": "armor",
    "reduces damage by": "armor",
    "regeneration": "regenerate",
    "regenerates": "regenerate",
    "deals damage": "damage",
    "extra damage": "damage",
}
PRINTED_CONDITIONS = by_word(Condition) | {
    name: Condition(effect)
    for name, effect in by_word(Effect).items()
    if effect not in (Effect.OVERCHARGE, Effect.NONE)
}
WORDS = [*COUNTED, *FLAGS, *SYNONYMS, *PRINTED_CONDITIONS, "area", "summon", "none"]


class Part(NamedTuple):
    kind: str  # one of COUNTED or FLAGS, or else condition, area, summon, none or prose
    amount: int | None = None
    text: str = ""  # the condition's name, the sheet to summon, or the prose


def read_phrase(text: str, conditions: Collection[str]) -> list[Part]:
    """`conditions` are the file's own. A mistake is a ValueError.

    Several parts may share one phrase, as in `poison, slow`, unless any of them is prose.
    """
    if not spelt_as(text, conditions):
        pieces = [piece for piece in re.split(r"(?i)\s*(?:[,;]|\band\b| \+ )\s*", text) if piece]
        if len(pieces) > 1 and not any(_is_prose(piece, conditions) for piece in pieces):
            return [_read_part(piece, conditions) for piece in pieces]
    return [_read_part(text, conditions)]


def _is_prose(text: str, conditions: Collection[str]) -> bool:
    try:
        return _read_part(text, conditions).kind == "prose"
    except ValueError:
        return False


def _read_part(text: str, conditions: Collection[str]) -> Part:
    bare = text.rstrip(". ")
    if own := spelt_as(bare, conditions):
        return Part("condition", text=own[-1])
    if summons := re.fullmatch(r"(?i:summon):? +(.+)|[Ss]ummons +([A-Z].*)", bare):
        return Part("summon", text=summons[1] or summons[2])
    bare = re.sub(r"(?i)^(\+?\d+) \w+ (damage)$", r"\1 \2", bare)  # as in `2 fire damage`
    words, amount = _without_its_number(bare)
    known = next((word for word in WORDS if fold(word) == fold(words)), None)
    if known is None:
        likeness = NEAR_MISS_OF_WORDS if " " in words else NEAR_MISS
        if meant := near_miss(words, [*WORDS, *conditions], likeness):
            advice = "For an effect in prose, write a few more words."
            raise ValueError(f'no effect "{text[:60]}". Did you mean "{meant}"? {advice}')
        return Part("prose", text=text)
    kind = SYNONYMS.get(known, known)
    _check_amount(kind, amount)
    return Part("condition", text=kind) if kind in PRINTED_CONDITIONS else Part(kind, amount)


def _without_its_number(text: str) -> tuple[str, int | None]:
    numbered = re.fullmatch(r"(?i)([^\d]*?)[ :]*(-|\+?)(\d+)(?: ?hp\b)?(?: ([^\d]*))?", text)
    if not numbered:
        return text, None
    return f"{numbered[1]} {numbered[4] or ''}".strip(), int(numbered[2] + numbered[3][:9])


def _check_amount(kind: str, amount: int | None) -> None:
    if kind == "summon":
        raise ValueError('say whom to summon, as in "summon Sprout".')
    if kind not in COUNTED and amount is not None:
        raise ValueError(f'"{kind}" takes no number. For another duration, write a condition.')
    if amount is None and kind in NEEDS_A_NUMBER:
        raise ValueError(f'give it a number, as in "{kind} 2".')
    if amount is not None and not 1 <= amount <= COUNTED[kind]:
        raise ValueError(f'"{kind}" takes a number from 1 to {COUNTED[kind]}, not {amount}.')
