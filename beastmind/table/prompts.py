"""What a session is waiting for. A menu's prompt stays the same object until the menu changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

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
