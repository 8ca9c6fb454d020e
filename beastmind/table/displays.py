"""The prompts and events of solo, GM and adventure sessions, which carry data to draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from beastmind.analysis.hints import RatedTurn
from beastmind.analysis.planning import TurnPlan
from beastmind.analysis.review import Review
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.text.menus import CombatantView, Entry, Menu
from beastmind.table.events import SessionEvent
from beastmind.table.prompts import SessionPrompt
from beastmind.table.recorded_fight import RecordedFight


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


@dataclass(frozen=True, eq=False, kw_only=True)
class ClosingPrompt(SessionPrompt):
    """What a GM may do once the fight is over, beside any ruling."""

    answers: Mapping[str, str]  # what each line means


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


@dataclass(frozen=True, kw_only=True)
class FieldEvent(SessionEvent):
    fight: LiveFight  # a copy
    sheets: Sequence[CombatantView] = ()  # in place of the true ones, for the players' view


@dataclass(frozen=True, kw_only=True)
class ChoicesEvent(SessionEvent):
    entries: Sequence[Entry]


@dataclass(frozen=True, kw_only=True)
class HintEvent(SessionEvent):
    """Its text says who played the playouts."""

    turns: list[RatedTurn]
    fight: LiveFight


@dataclass(frozen=True, kw_only=True)
class ReviewEvent(SessionEvent):
    fight: RecordedFight
    review: Review
    as_journal: bool = False  # the player wants the story told and written down
