"""Parsing a command line that a user typed. Any unambiguous prefix stands for a name."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from beastmind.errors import InputError
from beastmind.formats.matching import fold, match_option, plain_marks, plain_minus, spelling
from beastmind.formats.numbers import as_thousands, separator_error

T = TypeVar("T")
MAX_LINE = 1000
TOO_LONG = f"a line is at most {MAX_LINE:,} characters."
LONGEST_NAME = 12  # in words


def _stem_and_number(text: str, form: Callable[[str], str]) -> tuple[str, str]:
    whole = form(plain_marks(text))
    stem = whole.rstrip("0123456789")
    return stem, whole[len(stem) :]


def _by_prefix(typed: str, names: list[str], form: Callable[[str], str]) -> list[str]:
    """The names that start with the typed text, or else those with a later word that does."""
    stem, number = _stem_and_number(typed, form)

    def begins(name: str) -> bool:
        whole, its_number = _stem_and_number(name, form)
        return whole.startswith(stem) and number in ("", its_number)

    return [name for name in names if begins(name)] or [
        name for name in names if any(begins(name[at.end() :]) for at in re.finditer(" ", name))
    ]


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that the text could mean. An exact match wins, and `r1` is Red 1, never Red 10."""
    names, (stem, number) = list(names), _stem_and_number(typed, fold)
    if not stem:
        return [name for name in names if number and fold(name) == number]
    spelt = _stem_and_number(typed, spelling)

    def loosely_is(name: str) -> bool:
        return _stem_and_number(name, fold) == (stem, number)

    exact = [name for name in names if name == typed] or [
        name for name in names if _stem_and_number(name, spelling) == spelt
    ]
    # Accents may be left out, but any that are typed must match.
    if found := exact or (spelt[0] != stem and _by_prefix(typed, names, spelling)):
        return found
    if any(map(loosely_is, names)):  # `yuki` matches Yūki and Yuki 1 equally well
        return [
            name
            for name in names
            if loosely_is(name) or (not number and _stem_and_number(name, spelling)[0] == spelt[0])
        ]
    return _by_prefix(typed, names, fold)


class LineReader:
    """The words of a line that are yet to be read. Each method consumes some from the front."""

    def __init__(self, line: str, usage: str = "") -> None:
        if len(line) > MAX_LINE:
            raise InputError(TOO_LONG)
        self.left, self.usage = plain_minus(line).split(), usage
        self._whole_name = ""  # see `put_back`

    def __bool__(self) -> bool:
        return bool(self.left)

    def put_back(self, name: str) -> None:
        """Make this name the next thing to be read, as one word that can mean nothing else."""
        self.left.insert(0, name)
        self._whole_name = name

    def misuse(self) -> InputError:
        return InputError(f"type it as: {self.usage}")

    def peek(self, names: Iterable[str], keep: int = 0) -> tuple[list[str], int]:
        """The matches for the longest run of words, and its length. It skips the last `keep`."""
        names = list(names)
        if self.left[:1] == [self._whole_name]:
            return ([self._whole_name], 1) if self._whole_name in names else ([], 0)
        for length in range(min(len(self.left) - keep, LONGEST_NAME), 0, -1):
            run = self.left[:length]
            signed = any(word[0] in "+-" for word in run[1:])  # `red -1` is not Red 1
            if not signed and (found := matches(" ".join(run), names)):
                return found, length
        return [], 0

    def one_of(self, options: Mapping[str, T], what: str, keep: int = 0) -> T:
        if len(self.left) <= keep:
            raise self.misuse()
        found, length = self.peek(options, keep)
        if len(found) > 1:
            raise InputError(f'"{" ".join(self.left[:length])}" could be {" or ".join(found)}.')
        name = found[0] if found else match_option(self.left[0], options, what)
        del self.left[: max(1, length)]
        self._whole_name = ""
        return options[name]

    def takes(self, word: str) -> bool:
        """Take this exact word, if it is next."""
        is_next = bool(self.left) and self.left[0].casefold() == word
        del self.left[:is_next]
        return is_next

    def negated(self) -> bool:
        """Take a leading `no`, `-` or `+`, as in `-bold`. Return True for `no` or `-`."""
        if self.takes("no") or self.takes("-"):
            return True
        sign = self.left[0][0] if self.left else ""
        if sign in ("+", "-") and len(self.left[0]) > 1:
            self.left[0] = self.left[0][1:]
        return sign == "-"

    def amount(self, current: float, low: float, high: float) -> float:
        """`5` sets, and `+2` or `-3` adjusts. The result is clamped to `low`."""
        if not self.left or not re.fullmatch(r"[+-]?[0-9]{1,9}([.,][0-9]{1,4})?", self.left[0]):
            raise self.misuse()
        if as_thousands(self.left[0]):
            raise separator_error(self.left[0])
        typed = self.left.pop(0).replace(",", ".")
        value = float(typed) + (float(current) if typed[0] in "+-" else 0)
        if value > high:
            raise InputError(f"the most it can be is {high:g}.")
        return max(low, value)

    def number(self, current: int, low: int, high: int) -> int:
        value = self.amount(current, low, high)
        if value != int(value):
            raise InputError("that must be a whole number.")
        return int(value)

    def rest(self) -> str:
        text, self.left = " ".join(self.left), []
        return text
