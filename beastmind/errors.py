"""The error for bad input, and making its text safe to print."""

import re

# Control characters, line breaks, bidirectional and zero-width marks, and lone surrogates.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)


class InputError(ValueError):
    """A mistake that the user can fix. The message explains it in one line."""

    def __str__(self) -> str:
        return printable(super().__str__())  # it may quote anything that was typed


def printable(text: str) -> str:
    """Replace control characters, so that text cannot steer a terminal."""
    return _UNPRINTABLE.sub("?", text)
