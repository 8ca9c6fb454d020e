"""`Host`: the one game that is open, which any number of pages show and answer."""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress

from beastmind.analysis.hints import RatedTurn, hint
from beastmind.analysis.review import Review
from beastmind.errors import InputError
from beastmind.rules.session_settings import SessionSettings
from beastmind.table.events import EventKind, SessionEvent
from beastmind.table.library import find_saved
from beastmind.table.opening import open_saved
from beastmind.table.players_view import Sightings
from beastmind.table.puzzles import check_may_help
from beastmind.table.session import Listener, Session
from beastmind.table.solo_session import PlayOptions
from beastmind.web.changes import Changes
from beastmind.web.jobs import Job
from beastmind.web.memory import Memory
from beastmind.web.screens import GameScreen, screen_of

PATIENCE_SECONDS = 1.0  # after which a request returns, and its page shows the progress
NO_REVIEW = Review(None, "", "", [], 0, [])  # it has a page of its own, and must not hold up play

Opener = Callable[[PlayOptions, Listener], Session]


class StaleError(InputError):
    """The request answers a step that has passed."""


class Host:
    """Only its current job touches the session. Pages read `screen`, which is a copy."""

    def __init__(self, memory: Memory, changes: Changes, players_changes: Changes) -> None:
        self.memory = memory
        self._changes, self._players_changes = changes, players_changes
        self._lock = threading.RLock()
        self._session: Session | None = None
        self._events: list[SessionEvent] = []
        self._sightings = Sightings()
        self.job: Job[None] | None = None
        self.hint: Job[list[RatedTurn]] | None = None
        self.shown: tuple[str, GameScreen | None] = (
            secrets.token_hex(6),
            None,
        )  # a step, and its own

    @property
    def is_busy(self) -> bool:
        return bool(self.job and self.job.is_running)

    def _listen(self, event: SessionEvent) -> None:
        self._events.append(event)
        if self.job and self.job.is_running:
            self.job.report()

    def _show(self, screen: GameScreen | None) -> None:
        if self.hint:
            self.hint.cancel()
        self.shown, self.hint = (secrets.token_hex(6), screen), None
        if self.memory.open_game != (name := screen.save if screen else ""):
            self.memory.open_game = name
            self.memory.store()
        self._players_changes.announce()

    def _publish(self) -> None:
        session = self._session
        assert session
        screen = screen_of(session, self._events, self._sightings)
        if session.over and (session.has_quit or screen.mode != "adventure"):
            self._close()
        is_left = session.has_quit or (session.over and screen.mode == "solo")
        self._show(None if is_left else screen)

    def _close(self) -> None:
        if self._session:
            self._session.close()
        self._session = None

    def _options(self) -> PlayOptions:
        memory = self.memory
        settings = SessionSettings(
            level=memory.level, ally=None, manual=["party"] * memory.own_dice
        )
        return PlayOptions(settings, {}, secrets.randbelow(2**32), lambda _: NO_REVIEW)

    def _start(self, step: str | None, title: str, work: Callable[[], None]) -> None:
        def run(_: Job[None]) -> None:
            self._events = []
            work()

        with self._lock:
            if self.is_busy or step not in (None, self.shown[0]):
                raise StaleError("the game had moved on, so that changed nothing.")
            job = self.job = Job(title, run, self._changes.announce)
        if job.wait(PATIENCE_SECONDS) and job.error:
            error, job.error = job.error, ""  # it is shown where it was typed, and only there
            raise InputError(error)

    def _take_up(self, opener: Opener) -> None:
        """The game that is open stays so, unless the new one opens."""
        session = opener(self._options(), self._listen)
        self._close()
        self._session, self._sightings = session, Sightings()
        self._play(Session.advance)

    def _play(self, answer: Callable[[Session], object]) -> None:
        assert self._session
        try:
            answer(self._session)
        except CancelledError:  # it may be mid-turn, and its save knows where
            name = screen.save if (screen := self.shown[1]) else ""
            self._close()
            self._show(None)
            self.memory.open_game = name
            raise
        if self._events and all(event.kind == EventKind.REFUSAL for event in self._events):
            raise InputError(self._events[0].text)
        self._publish()

    def open(self, step: str | None, opener: Opener) -> None:
        self._start(step, "Setting the scene", lambda: self._take_up(opener))

    def resume(self, step: str | None, name: str) -> None:
        if not (self._session and self.memory.open_game == name):
            self.open(step, lambda options, show: open_saved(find_saved(name), options, show))

    def come_back(self) -> None:
        """Open the game that was open when the server stopped, if there was one."""
        with self._lock:
            name = "" if self.shown[1] or self.is_busy else self.memory.open_game
            if not name:
                return
            self.memory.open_game = ""  # so that a save which cannot be opened is tried once

        with suppress(StaleError):
            self.resume(None, name)

    def act(self, step: str, answer: Callable[[Session], object]) -> None:
        if self._session is None:
            raise StaleError("that game is no longer open.")
        self._start(step, "Playing on", lambda: self._play(answer))

    def ask_for_a_hint(self, step: str) -> None:
        with self._lock:
            now, screen = self.shown
            if step != now or not (screen and screen.fight and screen.fight.options):
                raise StaleError("the game had moved on, so there is no hint for that.")
            fight = screen.fight.fight.as_at(-1)
            check_may_help(fight)
            if not self.hint or self.hint.error:
                self.hint = Job(
                    "Weighing", lambda job: hint(fight, job.advance), self._changes.announce
                )

    def cancel(self) -> None:
        for job in (self.job, self.hint):
            if job:
                job.cancel()

    def leave(self, step: str) -> None:
        """Release the save, so that the terminal can take the game up."""

        def leave() -> None:
            self._close()
            self._show(None)

        self._start(step, "Leaving", leave)

    def stop(self) -> None:
        self.cancel()
        if not self.job or self.job.wait(PATIENCE_SECONDS):
            self._close()
