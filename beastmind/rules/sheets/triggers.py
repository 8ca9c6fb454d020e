"""Reading a trigger: one of a game's own phrases, or prose that is the GM's to call."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from beastmind.formats.matching import fold, match_option, spelt_as

NEAR_MISS = 0.8  # how like a known phrase a text must be to count as a typing mistake


class Phrase(NamedTuple):
    """One of the known phrases, such as `round N`, with its number."""

    known: str
    number: int = 0


def near_miss(text: str, known: Sequence[str], likeness: float = NEAR_MISS) -> str | None:
    """The known phrase that this text seems to be a mistake for. Otherwise it is prose."""
    phrases = {fold(phrase): phrase for phrase in known}
    near = get_close_matches(fold(text[:200]), phrases, n=1, cutoff=likeness)
    return phrases[near[0]] if near else None


def read_trigger(text: str, known: Sequence[str]) -> Phrase | None:
    """None for prose. A near miss of a known phrase is a ValueError."""
    words, number = re.sub(r"(?i)^\s*(when|if|at|on|from)\s+(?=\S)|\.\s*$", "", text), None
    if numbered := re.fullmatch(r"(\D+?)\s*(\d+)\s*\+?", words):
        words, number = f"{numbered[1]} N", int(numbered[2][:9])
    counted = [phrase for phrase in known if phrase.endswith(" N")]
    if number is None and (meant := spelt_as(f"{words} N", counted)):
        raise ValueError(f'give the trigger a number, as in "{meant[0][:-1]}3".')
    if not spelt_as(words, known) and not near_miss(words, known):
        return None
    phrase = match_option(words, known, "trigger")
    if (phrase in counted) != (number is not None) or (number or 0) > 9999:
        raise ValueError(f'give the trigger a number up to 9999, as in "{phrase[:-1]}3".')
    return Phrase(phrase, number or 0)
