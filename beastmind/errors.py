"""Bad input, and matching words the way that people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Control characters, line breaks, bidirectional and zero-width marks, and lone surrogates.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
# The minus sign, and the dashes that a word processor puts before a number in its place.
_MINUS = re.compile(r"\u2212|[\u2010-\u2014\ufe63\uff0d](?= ?\.?\d)")
MIN_SIMILARITY = 0.65  # allows one wrong letter in three, but not "setback" for "attack"


class InputError(ValueError):
    """A mistake that the user can fix. The message explains it in one line."""

    def __str__(self) -> str:
        return printable(super().__str__())  # it may quote anything that was typed


def fold(word: str) -> str:
    """Normalise a word for matching: drop its letter case, accents and separators."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return re.sub(r"[\s_\-\u0300-\u036f]", "", letters).replace("behaviour", "behavior")


def spelling(word: str) -> str:
    """Like `fold`, but keep the accents, since two names may differ only in those."""
    letters = unicodedata.normalize("NFKC", plain_marks(word).casefold())
    return re.sub(r"[\s_\-]", "", letters).replace("behaviour", "behavior")


def plain_minus(text: str) -> str:
    return _MINUS.sub("-", text)


def plain_marks(text: str) -> str:
    """Replace a word processor's minus and apostrophe with the ASCII ones."""
    return plain_minus(text).replace("\u2019", "'")


def printable(text: str) -> str:
    """Replace control characters, so that text cannot steer a terminal."""
    return _UNPRINTABLE.sub("?", text)


@lru_cache(maxsize=256)
def _spellings(options: tuple[str, ...]) -> dict[str, list[str]]:
    """Group the options by their normalised form."""
    alike: dict[str, list[str]] = {}
    for option in dict.fromkeys(options):
        alike.setdefault(fold(plain_marks(option)), []).append(option)
    return alike


def nearest(word: str, options: Iterable[str]) -> str | None:
    spellings = _spellings(tuple(options))
    near = difflib.get_close_matches(fold(word[:200]), spellings, n=1, cutoff=MIN_SIMILARITY)
    return spellings[near[0]][-1] if near else None


def spelt_as(word: str, options: Iterable[str]) -> list[str]:
    """The option with exactly this spelling, or else all that differ from it only in accents."""
    alike = _spellings(tuple(options)).get(fold(plain_marks(word)), [])
    if word in alike:
        return [word]
    return [option for option in alike if spelling(option) == spelling(word)][-1:] or [*alike]


def known(word: object, options: Iterable[str], what: str) -> str:
    """Return the option that `word` spells, or raise an error that suggests the nearest."""
    options, typed = tuple(options), str(word)[:200]
    found = spelt_as(typed, options)
    if len({spelling(option) for option in found}) > 1:
        raise InputError(f'"{typed}" could be {" or ".join(sorted(found))}.')
    if found:
        return found[-1]
    if meant := nearest(typed, options):
        advice = f'Did you mean "{meant}"?'
    else:
        listed = {spelling(option): option for option in options}.values()
        advice = f"Choose from: {', '.join(listed) or 'nothing here'}."
    raise InputError(f'no {what} "{typed}". {advice}')
