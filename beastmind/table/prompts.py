"""What a session is waiting for. A menu's prompt stays the same object until the menu changes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from beastmind.analysis.planning import TurnPlan
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.text.menus import CombatantView, Entry, Menu
from beastmind.rules.text.narrator import PendingRoll

Waiting = Literal["choice", "roll", "ruling", "answer", "over"]


@dataclass(frozen=True, eq=False)
class SessionPrompt:
    waiting: Waiting
    text: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class RollPrompt(SessionPrompt):
    roll: PendingRoll

    @classmethod
    def of(cls, roll: PendingRoll) -> "RollPrompt":
        return cls("roll", f"{roll['who']}, {roll['purpose'].title()} {roll['text']}", roll=roll)


@dataclass(frozen=True, eq=False, kw_only=True)
class QuestionPrompt(SessionPrompt):
    answers: Mapping[str, str]  # what each key means. An empty line gives the first
    then: Callable[[str], None]  # the session calls it with the key


@dataclass(frozen=True, eq=False, kw_only=True)
class TurnPrompt(SessionPrompt):
    """A solo player's menu."""

    fight: LiveFight
    menu: Menu
    keys: Sequence[str]  # the commands that work beside the menu
    before: list[CombatantView]  # the combatants, before agents took over from the player
    story: list[str]  # what has happened since then
    after_agents: bool
    in_full: bool  # the player asked for the whole menu, however long it is


@dataclass(frozen=True, eq=False, kw_only=True)
class SubmenuPrompt(SessionPrompt):
    entries: Sequence[Entry]


@dataclass(frozen=True, eq=False, kw_only=True)
class PlanPrompt(SessionPrompt):
    """An NPC's plan, for the GM to accept or overrule."""

    who: str  # with the time, as in "R2 Fang"
    plan: TurnPlan


class SceneOption(NamedTuple):
    key: int
    text: str
    odds: str
    notes: list[str]  # its sure effects, and its dice


@dataclass(frozen=True, eq=False, kw_only=True)
class ScenePrompt(SessionPrompt):
    party: list[str]  # a line on each member
    heading: str
    options: list[SceneOption]
    keys: Sequence[str]
    is_brief: bool  # only the usual option is listed
    in_full: bool  # the player is new to the adventure, or has asked to see it all again
