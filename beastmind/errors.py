"""Bad input, and matching words the way that people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable


class InputError(ValueError):
    """Something that the user can put right. The message says what, in one line."""


def fold(word: str) -> str:
    """Drop the differences that carry no meaning: letter case, accents and separators."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return re.sub(r"[\s_\-\u0300-\u036f]", "", letters).replace("behaviour", "behavior")


def printable(text: str) -> str:
    """Replace control characters, so that text cannot steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", "?", text)


def known(word: object, options: Iterable[str], what: str) -> str:
    """The option that `word` spells, or an error that names the nearest."""
    spellings = {fold(option): option for option in options}
    typed = str(word)[:200]
    if fold(typed) in spellings:
        return spellings[fold(typed)]
    if nearest := difflib.get_close_matches(fold(typed), spellings, n=1):
        advice = f'Did you mean "{spellings[nearest[0]]}"?'
    else:
        advice = f"Choose from: {', '.join(spellings.values()) or 'nothing here'}."
    raise InputError(f'no {what} "{typed}". {advice}')
