"""Numbers with thousands separators, which can be mistaken for decimal points."""

import re

from beastmind.errors import InputError


def as_thousands(text: str) -> int | None:
    """The value of text such as `1.000` or `1,000`, read as thousands. None for other text."""
    grouped = re.fullmatch(r"[+-]?[1-9][0-9]{0,2}([.,][0-9]{3}){1,6}", text)
    return int(re.sub("[.,]", "", text)) if grouped else None


def separator_error(text: str) -> InputError:
    """The error for a number whose point or comma could separate thousands."""
    whole = as_thousands(text)
    if len(re.findall("[.,]", text)) > 1:
        return InputError(f'write "{text}" without separators, as {whole}.')
    decimal = f"{float(text.replace(',', '.')):g}"
    if decimal == text:
        decimal += "0"
    return InputError(f'"{text}" could be {decimal} or {whole}. Write the one that you mean.')
