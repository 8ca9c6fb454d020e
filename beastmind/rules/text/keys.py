"""Menu keys. A key stands for the same action whether or not that is legal, so keys never shift."""

from collections.abc import Callable, Mapping

from beastmind.rules.core import FightCore
from beastmind.rules.text.menus import Choice, Entry, entry_for

Keys = dict[str, int]  # the action that each key stands for


def keys_by_place(
    fight: FightCore, side: int, verbs: Mapping[str, int], aimed: Callable[[int, int], int]
) -> Keys:
    """Keys for verbs aimed at each member of a side: its place on the side, then the verb's key."""
    slots = [slot for slot in range(fight.count) if fight.combatants[slot].side == side]
    return {
        f"{place}{digit}": int(aimed(verb, slot))
        for place, slot in enumerate(slots, 1)
        for digit, verb in verbs.items()
    }


def entries_for(
    keys: Keys, choices: Mapping[int, Choice], entry: Callable[[str, Choice], Entry] = entry_for
) -> tuple[Entry, ...]:
    """An entry for each key whose action is among the choices."""
    return tuple(entry(key, choices[action]) for key, action in keys.items() if action in choices)


def with_submenus(keys: Keys, submenus: Mapping[str, Keys]) -> Keys:
    """Add each submenu's keys, as in "9 2". A submenu's own key stands for its first action."""
    whole = {key: next(iter(inner.values())) for key, inner in submenus.items() if inner}
    for key, inner in submenus.items():
        whole |= {f"{key} {inner_key}": action for inner_key, action in inner.items()}
    return whole | keys


def place_on_side(fight: FightCore, slot: int) -> int:
    """Counted from 1. It is the tens digit of the keys that aim at this combatant."""
    side = fight.combatants[slot].side
    return sum(1 for other in fight.combatants[: slot + 1] if other.side == side)
