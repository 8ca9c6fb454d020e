"""Reading a typed answer to a menu. Every menu goes through `read_menu`."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.formats.typed import matches

T = TypeVar("T")
QUIT = ("q", "quit", "exit")
UNDO = ("u", "undo")
LOOK = ("l", "look")
HINT = ("h", "hint")
YES_OR_NO = {"y": "yes", "n": "no"}
NO_OR_YES = {"n": "no", "y": "yes"}


def read_menu(
    typed: str,
    keys: Mapping[str, T],
    names: Mapping[str, T] | None = None,
    *,
    refusal: Callable[[], InputError] | None = None,
    what: str = "choice",
) -> T:
    """The item with this key, or else the only one whose name begins like this.

    The key "" is the default. Without a `refusal`, the error names the nearest spelling.
    """
    if typed in keys:
        return keys[typed]
    names = names or {}
    if len(begun := matches(typed, names)) == 1:
        return names[begun[0]]
    if refusal:
        raise refusal()
    return names[match_option(typed, names, what)]


def read_answer(typed: str, answers: Mapping[str, str]) -> str:
    """The key of one of a few answers, such as YES_OR_NO. An empty line gives the first."""
    keys = {key: key for key in answers} | {"": next(iter(answers))}
    names = {name: key for key, name in answers.items()}
    wanted = f"type {', '.join(answers)} or q."
    return read_menu(typed.lower(), keys, names, refusal=lambda: InputError(wanted))


def not_a_choice(typed: str) -> InputError:
    return InputError(f'"{typed[:40]}" is not a choice now. Type l to see them, or ? for help.')


def dice_in(typed: str) -> list[str] | None:
    """The sides that roll by hand after `dice own` or `dice auto`. None for any other line."""
    if not (asked := re.fullmatch(r"dice\s+(.+)", typed)):
        return None
    return ["party"] * (match_option(asked[1], ("auto", "own"), "kind of dice") == "own")
