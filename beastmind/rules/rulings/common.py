"""The parts of `hp`, `add`, `order`, `behavior` and `other` that are the same in every game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.typed import Words
from beastmind.jit.records import NOBODY, by_word, word
from beastmind.rules.core import MAX_COMBATANTS, Behavior
from beastmind.rules.labels import unnumbered
from beastmind.rules.rulings.referee import Case, NotYetError


def set_behavior(case: Case, words: Words, who: Any, name: str) -> None:
    who.behavior = behavior = words.one_of(by_word(Behavior), "behavior")
    now = f"is now {word(behavior).title()}" if behavior else "now plays only to win"
    case.said.append(f"{name} {now}.")


def is_damage(words: Words) -> bool:
    """Whether the number that comes next takes HP away, which brings no one back."""
    return bool(words) and words.left[0].startswith("-")


def remark_on_maximum(case: Case, passed: object, most: object) -> None:
    case.remark(passed, f"the most is {most}. `maxhp` changes that")


def models_for(
    words: Words, labels: Sequence[str], present: Mapping[str, int], keep: int = 0
) -> Mapping[str, int]:
    """Whom a newcomer may be like. Without a number, a name means the first to bear it."""
    kinds = {unnumbered(label): slot for slot, label in reversed(list(enumerate(labels)))}
    exactly, length = words.peek(present, keep)
    return present if len(exactly) == 1 or length > words.peek(kinds, keep)[1] else kinds


def free_slot(
    case: Case, combatants: Any, sheets: list[dict[str, Any]], gone: Sequence[Any]
) -> int:
    """The next one or, in a full fight, that of the first of those who are `gone`."""
    if case.fight.count < MAX_COMBATANTS:
        sheets.append({})
        return int(case.fight.count)
    if not gone:
        raise InputError(f"a fight holds at most {MAX_COMBATANTS} combatants at once.")
    slot = int(gone[0].slot)
    case.names.setdefault("retired", []).append(sheets[slot]["label"])
    for other in combatants:
        other.protects = NOBODY if other.protects == slot else other.protects
    return slot


def place_among(
    words: Words, others: Sequence[Any], counted: Sequence[int], mark: Callable[[], Any]
) -> int:
    """Where `first`, `last`, `2`, `before NAME` or `after NAME` falls among the others.

    A number goes by only the `counted` positions, and `mark` reads the NAME.
    """
    if words.takes("first"):
        return 0
    if words.takes("last"):
        return len(others)
    if (after := words.takes("after")) or words.takes("before"):
        place = mark().place
        return sum(int(other.place < place + after) for other in others)
    number = words.number(0, 1, MAX_COMBATANTS)
    return counted[number - 1] if number <= len(counted) else len(others)


def check_deed(case: Case, words: Words) -> None:
    """`other` needs a turn to spend, and its text."""
    if not case.begun:
        raise NotYetError
    if not words:
        raise words.misuse()
