"""What a session reports. Every event prints as its text, and some carry data to draw instead."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from beastmind.analysis.hints import RatedTurn
from beastmind.analysis.review import Review
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.text.menus import CombatantView, Entry
from beastmind.table.recorded_fight import RecordedFight


class EventKind(Enum):
    TEXT = auto()
    LOG = auto()  # a line of a fight's log. One that is indented is a detail of the one above
    HEADING = auto()
    FOOTNOTE = auto()
    REMINDER = auto()
    REFUSAL = auto()  # why an answer was not accepted
    SCENE_TITLE = auto()
    PROSE = auto()
    # Two markers without text, for a front end that must keep what follows them in view.
    FIGHT_READY = auto()
    AGENTS_TAKE_OVER = auto()


@dataclass(frozen=True)
class SessionEvent:
    text: str = ""
    kind: EventKind = EventKind.TEXT

    def __str__(self) -> str:
        return self.text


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


@dataclass(frozen=True, kw_only=True)
class ReviewEvent(SessionEvent):
    fight: RecordedFight
    review: Review
    as_journal: bool = False  # the player wants the story told and written down
