"""The record's whole numbers as people read them."""

from ..state import COUNT, METRE, POINT, Kind


def number(amount: int, unit: int) -> int | float:
    return int(amount) // unit if amount % unit == 0 else int(amount) / unit


def points(hp: int) -> int | float:
    return number(hp, POINT)


def on_count(count: int) -> int | float:
    return number(count, COUNT)


def metres(length: int) -> str:
    return f"{number(length, METRE)} m"


def in_brackets(x: int, y: int) -> str:
    return f"[{number(x, METRE)}, {number(y, METRE)}]"


def about(length: int) -> str:
    """To the decimetre, and rounded up, so that nothing seems in reach that is not."""
    return metres(-(-int(length) // 10) * 10)


def dice_in_words(dice: int, sides: int, bonus: int) -> str:
    return f"{dice if dice > 1 else ''}d{sides}{f'{bonus:+}' if bonus else ''}"


def kind_in_words(kind: int) -> str:
    return Kind(kind).name.lower().replace("_", "-")
