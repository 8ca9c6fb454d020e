"""The choices, menus and combatant views that a narrator hands to a front end."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from pydantic import JsonValue


@dataclass(frozen=True)
class Choice:
    id: int
    kind: str
    text: str
    target: str | None = None
    details: dict[str, JsonValue] = field(default_factory=dict)  # the game's own, such as `range`
    dice: str = ""  # what would be rolled, as in "5d6 4+"
    odds: dict[str, float] | None = None  # exact. An attack has `hit`, mean `damage`, `knockout`
    facts: tuple[str, ...] = ()  # what else bears on it
    free: bool = False  # it costs nothing, so naming it early skips no step of the turn
    open_text: str = ""  # for the players, if `text` tells them too much
    why: str = ""  # in a sentence, if an agent suggested it

    @property
    def damage(self) -> float:
        return (self.odds or {}).get("damage", 0)


@dataclass(frozen=True)
class CombatantView:
    """A combatant's current state, ready to show."""

    name: str
    side: str
    status: str
    hp: int | float
    max_hp: int | float
    conditions: list[str] = field(default_factory=list)
    details: dict[str, JsonValue] = field(default_factory=dict)  # the game's own, such as `stage`
    tags: list[str] = field(default_factory=list)  # what to show beside its HP bar
    about: list[str] = field(default_factory=list)  # its sheet, for `? name`
    open_tags: tuple[str, ...] = ()  # those of its tags that players may see of a foe
    behavior: str = ""  # its archetype, if it has one
    guest: bool = False
    hidden: bool = False  # from the players
    prose: list[str] = field(default_factory=list)  # its sheet's `description` and so on


@dataclass(frozen=True)
class Entry:
    """One line of a menu. It holds the actions to take, or a further menu."""

    key: str  # always means the same thing
    label: str
    plan: tuple[int, ...] = ()
    choice: Choice | None = None  # given when it has odds to show
    submenu: tuple["Entry", ...] = ()
    shown: bool = True
    then: "Menu | None" = None  # shown instead of running the plan, which its own plans include


@dataclass(frozen=True)
class Menu:
    heading: str
    entries: list[Entry]
    usual: int | None = None  # an action to take without asking, since it only ends the turn
    # The action for each key, legal or not. A submenu's key follows its own, as in "9 2".
    meanings: dict[str, int] = field(default_factory=dict)
    toggle: str = ""  # the key of a submenu whose first entry the others assume, such as a Command


def entry_for(key: str, choice: Choice, lead: Sequence[int] = (), shown: bool = True) -> Entry:
    """The menu line that takes the `lead` actions, and then makes this choice."""
    return Entry(key, choice.text, (*lead, choice.id), choice, shown=shown)


def percent(chance: float, places: int = 0) -> str:
    """0% and 100% are kept for what is certain."""
    least = 0.01 / 10**places
    if 0 < chance <= least / 2:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if 1 - least / 2 <= chance < 1 else f"{chance:.{places}%}"


def estimate(chance: float, margin: float | None = None) -> str:
    """As `percent`, for a sampled or predicted chance, which is never shown as certain."""
    shown = percent(min(max(chance, 1e-9), 1 - 1e-9))
    return shown if margin is None else f"{shown} +/-{whole_points(margin)}"


def whole_points(margin: float) -> int:
    """A margin in percentage points. Rounding it down would overstate the confidence."""
    return max(1, ceil(round(100 * margin, 1)))


def odds_in_words(odds: dict[str, float] | None) -> list[str]:
    return [
        f"avg {value:.1f}"
        if name == "damage"
        else f"{name.replace('knockout', 'KO')} {percent(value)}"
        for name, value in (odds or {}).items()
    ]


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as "Ember, Moss and Zip"."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def reason(choice: Choice) -> str:
    """The choice and the computed facts that bear on it, in one line."""
    facts = [*odds_in_words(choice.odds), *choice.facts]
    return f"{choice.text} ({'; '.join(facts)})" if facts else choice.text
