"""Unique labels for combatants that share a name, such as "Rat 1" and "Rat 2"."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from beastmind.formats.matching import spelling


def unnumbered(label: str) -> str:
    return re.sub(r" \d+$", "", label)


def count_and_name(typed: str, is_known: Callable[[str], object]) -> tuple[int | None, str]:
    """Read `2 Leeches`. A known name may itself begin with a number."""
    name = " ".join(typed.split())
    counted = re.fullmatch(r"(?i)([0-9]{1,9}) ?[x\u00d7]? (.+)", name)
    if not counted or is_known(name):
        return None, name
    forms = (counted[2], counted[2].removesuffix("s"), counted[2].removesuffix("es"))
    return int(counted[1]), next(filter(is_known, forms), counted[2])


def next_label(name: str, given: Iterable[str]) -> str:
    """The label of a latecomer: the plain name if it is unused, or else the next number."""
    stem = unnumbered(name)
    numbers = [
        int(label[len(unnumbered(label)) :] or 1)
        for label in given
        if spelling(unnumbered(label)) == spelling(stem)
    ]
    return f"{stem} {max(numbers) + 1}" if numbers else name


class Labels:
    """Hands out one side's labels. A repeated name is numbered, and no label is reused.

    The party is labelled first and separately, so that adding a foe never renames a member.
    """

    def __init__(self, listed: Iterable[tuple[str, int]], taken: Iterable[str] = ()) -> None:
        self._total: Counter[str] = Counter()
        for name, count in listed:
            self._total[spelling(name)] += count
        self._given = set(map(spelling, taken))

    def next(self, name: str) -> str:
        label, number = name, 0
        if spelling(name) in self._given:
            name, number = unnumbered(name), 1
        while (not number and self._total[spelling(name)] > 1) or self._taken(label, name):
            number += 1
            label = f"{name} {number}"
        self._given.add(spelling(label))
        return label

    def _taken(self, label: str, name: str) -> bool:
        return spelling(label) in self._given or (label != name and spelling(label) in self._total)
