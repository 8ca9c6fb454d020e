"""Matching words as people type them: in any case, with or without accents and separators."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import TypeVar

from beastmind.errors import InputError

# The minus sign, and the dashes that a word processor puts before a number in its place.
_MINUS = re.compile(r"\u2212|[\u2010-\u2014\ufe63\uff0d](?= ?\.?\d)")
MIN_SIMILARITY = 0.65  # allows one wrong letter in three, but not "setback" for "attack"
MAX_LISTED = 80  # options in one message
E = TypeVar("E", bound=IntEnum)


@lru_cache(maxsize=4096)  # the same few keys are on every sheet
def fold(word: str) -> str:
    """Normalise a word for matching: drop its letter case, accents and separators."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return re.sub(r"[\s_\-\u0300-\u036f]", "", letters).replace("behaviour", "behavior")


@lru_cache(maxsize=4096)
def spelling(word: str) -> str:
    """Like `fold`, but keep the accents, since two names may differ only in those."""
    letters = unicodedata.normalize("NFKC", plain_marks(word).casefold())
    return re.sub(r"[\s_\-]", "", letters).replace("behaviour", "behavior")


def plain_minus(text: str) -> str:
    return _MINUS.sub("-", text)


def plain_marks(text: str) -> str:
    """Replace a word processor's minus and apostrophe with the ASCII ones."""
    return plain_minus(text).replace("\u2019", "'")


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


def misspelling_of(word: str, options: Iterable[str]) -> str | None:
    """The option that this word is probably a slip for. It is stricter than `nearest`."""
    typed, best = fold(word[:200]), (0.0, "")
    for known, (*_, option) in _spellings(tuple(options)).items():
        if abs(len(known) - len(typed)) <= 1 + len(typed) // 8:
            likeness = difflib.SequenceMatcher(None, known, typed).ratio()
            # Another first letter more often makes another word, as with "age" and "stage".
            if likeness >= (0.75 if known[:1] == typed[:1] else 0.8 + (len(typed) < 5)):
                best = max(best, (likeness, option))
    return best[1] or None


def spelt_as(word: str, options: Iterable[str]) -> list[str]:
    """The option with exactly this spelling, or else all that differ from it only in accents."""
    alike = _spellings(tuple(options)).get(fold(plain_marks(word)), [])
    if word in alike:
        return [word]
    return [option for option in alike if spelling(option) == spelling(word)][-1:] or [*alike]


def match_option(word: object, options: Iterable[str], what: str) -> str:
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
        listed = [*{spelling(option): option for option in options}.values()]
        if len(listed) > MAX_LISTED:
            listed[MAX_LISTED:] = [f"and {len(listed) - MAX_LISTED:,} more"]
        advice = f"Choose from: {', '.join(listed) or 'nothing here'}."
    raise InputError(f'no {what} "{typed}". {advice}')


def word(member: IntEnum) -> str:
    """An enum member as files and the screen spell it."""
    return member.name.lower().replace("_", " ")


def by_word(members: Iterable[E]) -> dict[str, E]:
    return {word(member): member for member in members}
