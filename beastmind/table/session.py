"""`Session`, the interface between a live game and its front ends.

A front end needs only this loop, whatever the game and the mode:

    draw(session.advance())
    while not session.over:
        draw(session.answer(ask(session.prompt)))
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence

from beastmind.errors import InputError
from beastmind.table.events import EventKind, SessionEvent
from beastmind.table.menu_reader import QUIT, read_answer
from beastmind.table.prompts import QuestionPrompt, SessionPrompt, Waiting

Listener = Callable[[SessionEvent], None]
OVER = SessionPrompt("over")


class Session(ABC):
    """It never prints or waits for input.

    A `listener` gets each event as it happens, which helps while agents play many turns in a row.
    """

    def __init__(self, listener: Listener | None = None) -> None:
        self.has_quit = False
        self._listener = listener
        self._events: list[SessionEvent] = []
        self._question: QuestionPrompt | None = None
        self._ended = False
        self._kept: tuple[object, SessionPrompt] | None = None  # see `_prompt_at`

    @property
    def prompt(self) -> SessionPrompt:
        return OVER if self._ended else self._question or self._prompt()

    @property
    def waiting(self) -> Waiting:
        return self.prompt.waiting

    @property
    def over(self) -> bool:
        return self.waiting == "over"

    @property
    def resume_note(self) -> str:
        """What to tell someone who leaves now, if there is a game to come back to."""
        return ""

    def advance(self) -> list[SessionEvent]:
        """Take every step that needs no answer. Returns the events since the last call."""
        while not (self._ended or self._question) and self._step():
            pass
        events, self._events = self._events, []
        return events

    def answer(self, line: str) -> list[SessionEvent]:
        """Answer the prompt with a typed line, and advance. A bad line gives a REFUSAL event."""
        if self._ended:
            raise InputError("the session is over.")
        line, question = line.strip(), self._question
        try:
            if line.lower() in QUIT:
                self._quit()
            elif self.tell_story(line):
                pass
            elif question:
                question.then(read_answer(line, question.answers))
                if self._question is question:
                    self._question = None
            else:
                self._obey(line)
        except InputError as error:
            self._refuse(error)
        return self.advance()

    def tell_story(self, line: str) -> bool:
        """Obey a line for the journal, which works at any prompt. False for any other line."""
        return False

    def take_option(
        self, actions: Sequence[int], *, move_after: bool = False
    ) -> list[SessionEvent]:
        """Answer a turn's menu with one of its `turn_options`, and advance."""
        if self.waiting != "choice":
            raise InputError("there is nothing to choose now.")
        self._take_option(actions, move_after)
        return self.advance()

    def _take_option(self, actions: Sequence[int], move_after: bool) -> None:
        raise InputError("there is no turn to take now.")

    @abstractmethod
    def close(self) -> None:
        """Release any save."""

    @abstractmethod
    def _step(self) -> bool:
        """Take one step that needs no answer. False if there is none."""

    @abstractmethod
    def _prompt(self) -> SessionPrompt:
        """What the game is waiting for, when no question is open."""

    @abstractmethod
    def _obey(self, line: str) -> None:
        """Act on an answer to `_prompt`, or raise InputError."""

    def _prompt_at(self, step: object, build: Callable[[], SessionPrompt]) -> SessionPrompt:
        """Build a menu's prompt once for each step of the game. Clear `_kept` to show it anew."""
        if self._kept is None or self._kept[0] is not step:
            self._kept = step, build()
        return self._kept[1]

    def _ask(self, text: str, answers: Mapping[str, str], then: Callable[[str], None]) -> None:
        """Pause the game for a question. It stays open if `then` raises InputError."""
        self._question = QuestionPrompt("answer", text, answers=answers, then=then)

    def _quit(self) -> None:
        self.has_quit = self._ended = True
        self._question = None

    def _emit(self, event: SessionEvent) -> None:
        self._events.append(event)
        if self._listener:
            self._listener(event)

    def _say(self, text: str = "", kind: EventKind = EventKind.TEXT) -> None:
        self._emit(SessionEvent(text, kind))

    def _log(self, lines: Iterable[str], kind: EventKind = EventKind.LOG) -> None:
        for line in lines:
            self._say(line, kind)

    def _refuse(self, error: InputError) -> None:
        self._say(str(error), EventKind.REFUSAL)

    def _say_undone(self, lines: list[str], indent: str = "") -> None:
        self._say(f"{indent}Undone: {lines[0].strip()}" if lines else f"{indent}Undone.")
