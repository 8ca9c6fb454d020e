"""Undo, redo and saving, for the steps of a fight and of an adventure alike."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from beastmind.errors import InputError
from beastmind.formats.saves import Save


class Undoable(Protocol):
    """A step of a game, as a dataclass."""

    __dataclass_fields__: ClassVar[Any]

    @property
    def starts_line(self) -> bool:
        """Whether a typed line led directly to this step. Undo goes back a line at a time."""


S = TypeVar("S", bound=Undoable)


class History(ABC, Generic[S]):
    """The steps so far. Each change is written to the save, if there is one, before it is made.

    The first step cannot be undone.
    """

    def __init__(self, steps: list[S]) -> None:
        self.steps = steps
        self.undone: list[list[S]] = []
        self.save: Save | None = None
        self._starts_line = False

    @abstractmethod
    def encode(self, step: S) -> object:
        """The save's line for a step that comes next."""

    @abstractmethod
    def decode(self, line: dict[str, Any]) -> S:
        """The step that comes next, from the save's line."""

    def _push(self, step: S) -> None:
        self.steps.append(step)

    def _pop(self) -> S:
        return self.steps.pop()

    def _write(self, line: object) -> None:
        if self.save:
            self.save.add(line)

    def replay(self, line: dict[str, Any]) -> None:
        """Repeat one line of a save. Call it before setting `save`."""
        if "undo" in line:
            self.undo(line["undo"])
        elif "redo" in line:
            self.redo()
        else:
            self.append(self.decode(line))

    def start_line(self) -> None:
        """Mark the next step that is added as the first of a newly typed line."""
        self._starts_line = True

    def add(self, step: S) -> None:
        self.append(replace(step, starts_line=self._starts_line))
        self._starts_line = False

    def append(self, step: S) -> None:
        """As `add`, for a step that already has its `starts_line`."""
        if self.save:
            self.save.add(self.encode(step))
        self._push(step)
        self.undone.clear()

    def latest_line(self) -> int:
        """How many steps the latest typed line led to, or 0 if no line has been typed."""
        counts = range(1, len(self.steps))
        return next((count for count in counts if self.steps[-count].starts_line), 0)

    def undo(self, count: int) -> list[S]:
        if not 0 < count < len(self.steps):
            raise InputError("there is nothing to undo.")
        self._write({"undo": count})
        self.undone.append([self._pop() for _ in range(count)][::-1])
        self._starts_line = False
        return self.undone[-1]

    def redo(self) -> list[S]:
        if not self.undone:
            raise InputError("there is nothing to redo.")
        self._write({"redo": True})
        for step in self.undone[-1]:
            self._push(step)
        return self.undone.pop()
