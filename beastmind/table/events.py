"""What a session reports. Every event prints as its text. Those in `displays` also carry data."""

from dataclasses import dataclass
from enum import Enum, auto


class EventKind(Enum):
    TEXT = auto()
    LOG = auto()  # a line of a fight's log. One that is indented is a detail of the one above
    INTRO = auto()  # as LOG, but it only repeats what the field and the sheets hold
    HEADING = auto()
    FOOTNOTE = auto()
    REMINDER = auto()
    TIP = auto()  # for a newcomer
    NEWS = auto()  # what a fight is about, or what has come of it
    REFUSAL = auto()  # why an answer was not accepted
    TYPING = auto()  # advice on what to type, which a front end with buttons leaves out
    SCENE_TITLE = auto()
    PROSE = auto()
    SEARCHING = auto()  # a sign of life, without text
    # Two markers without text, for a front end that must keep what follows them in view.
    FIGHT_READY = auto()
    AGENTS_TAKE_OVER = auto()


@dataclass(frozen=True)
class SessionEvent:
    text: str = ""
    kind: EventKind = EventKind.TEXT

    def __str__(self) -> str:
        return self.text
