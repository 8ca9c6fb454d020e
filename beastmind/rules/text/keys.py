"""The keys of a menu. Each stands for an action whether or not that is legal, so none shifts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from beastmind.rules.text.menus import Choice, Entry

Keys = dict[str, int]  # the action that each stands for


def by_place(
    combatants: Sequence[Any], side: int, verbs: Mapping[str, int], aimed: Callable[[int, int], int]
) -> Keys:
    """For each of that side: its place on the side, and then the verb's digit, if it has one."""
    slots = [int(one.slot) for one in combatants if one.side == side]
    return {
        f"{place}{digit}": int(aimed(verb, slot))
        for place, slot in enumerate(slots, 1)
        for digit, verb in verbs.items()
    }


def entries_for(
    keys: Keys, choices: Mapping[int, Choice], entry: Callable[[str, Choice], Entry]
) -> tuple[Entry, ...]:
    """Those that can be chosen."""
    return tuple(entry(key, choices[action]) for key, action in keys.items() if action in choices)


def with_submenus(keys: Keys, submenus: Mapping[str, Keys]) -> Keys:
    """A submenu's own key stands for the first action in it."""
    whole = {key: next(iter(inner.values())) for key, inner in submenus.items() if inner}
    for key, inner in submenus.items():
        whole |= {f"{key} {inner_key}": action for inner_key, action in inner.items()}
    return whole | keys
