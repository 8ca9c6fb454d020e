"""Bad input, and matching words the way that people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Control characters, line breaks, marks that turn text round or take no room, and half-characters.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
NEAR = 0.65  # one wrong letter in three is near, and "attack" is not near "setback"


class InputError(ValueError):
    """Something that the user can put right. The message says what, in one line."""

    def __str__(self) -> str:
        return printable(super().__str__())  # it may quote anything that was typed


def fold(word: str) -> str:
    """Drop the differences that carry no meaning: letter case, accents and separators."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return re.sub(r"[\s_\-\u0300-\u036f]", "", letters).replace("behaviour", "behavior")


def printable(text: str) -> str:
    """Replace control characters, so that text cannot steer a terminal."""
    return _UNPRINTABLE.sub("?", text)


@lru_cache(maxsize=256)
def _spellings(options: tuple[str, ...]) -> dict[str, str]:
    return {fold(option): option for option in options}


def nearest(word: str, options: Iterable[str]) -> str | None:
    spellings = _spellings(tuple(options))
    near = difflib.get_close_matches(fold(word[:200]), spellings, n=1, cutoff=NEAR)
    return spellings[near[0]] if near else None


def known(word: object, options: Iterable[str], what: str) -> str:
    """The option that `word` spells, or an error that names the nearest."""
    spellings, typed = _spellings(tuple(options)), str(word)[:200]
    if fold(typed) in spellings:
        return spellings[fold(typed)]
    if meant := nearest(typed, spellings.values()):
        advice = f'Did you mean "{meant}"?'
    else:
        advice = f"Choose from: {', '.join(spellings.values()) or 'nothing here'}."
    raise InputError(f'no {what} "{typed}". {advice}')
