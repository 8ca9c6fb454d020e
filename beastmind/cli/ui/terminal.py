"""The terminal's one game loop: draw a session's events and prompt, read a line, hand it over."""

import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from beastmind.cli.ui.reviewing import show_review, write_journal
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.turn_screen import draw_submenu, draw_turn
from beastmind.table.displays import (
    ChoicesEvent,
    FieldEvent,
    HintEvent,
    PlanPrompt,
    ReviewEvent,
    ScenePrompt,
    SubmenuPrompt,
    TurnPrompt,
)
from beastmind.table.events import EventKind, SessionEvent
from beastmind.table.session import Session
from beastmind.views.hint_text import hint_rows, verdict, why

WIDEST_PROSE = 88
STYLES = {
    EventKind.HEADING: "bold",
    EventKind.FOOTNOTE: "dim",
    EventKind.REMINDER: "yellow",
    EventKind.TIP: "cyan",
}


class Terminal:
    """Give a session `show` as its listener, and then `run` it."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._session: Session | None = None
        self._drawn: object = None  # the menu that is on the screen
        self._party: list[str] = []  # the adventuring party, as last shown
        self._asked_at = 0  # the screen's line count at the latest answer
        self._agents_at = 0  # and when agents took over from the player

    @contextmanager
    def handling_exit(self) -> Iterator[None]:
        """Leave quietly on `q`, Ctrl-C or the end of input, and close the last session."""
        try:
            yield
        except (EOFError, KeyboardInterrupt):
            self.screen.say()
            if self._session and self._session.resume_note:
                self.screen.say(self._session.resume_note)
        finally:
            if self._session:
                self._session.close()

    def run(self, session: Session) -> None:
        """Play until the session is over. Quitting raises EOFError."""
        if self._session and self._session is not session:
            self._session.close()
        self._session = session
        session.advance()
        while (prompt := session.prompt).waiting != "over":
            self._draw(prompt)
            line = self.screen.ask(prompt.text)
            self._asked_at = self.screen.lines_shown
            session.answer(line)
        if session.has_quit:
            raise EOFError

    def show(self, event: SessionEvent) -> None:
        screen = self.screen
        match event:
            case FieldEvent():
                screen.field(event.fight, event.sheets)
            case ChoicesEvent():
                screen.menu(event.entries)
            case HintEvent():
                screen.columns(hint_rows(event.turns), indent="  ")
                screen.say(f"  {why(event.fight, event.turns)}")
                screen.say(f"  {verdict(event.turns)}")
                screen.say(f"  {event}", "dim")
            case ReviewEvent(as_journal=True):
                write_journal(screen, event.fight, event.review)
            case ReviewEvent():
                show_review(screen, event.review)
            case SessionEvent(kind=EventKind.LOG | EventKind.INTRO):
                screen.tell([event.text])
            case SessionEvent(kind=EventKind.REFUSAL):
                screen.complain(event)
            case SessionEvent(kind=EventKind.SCENE_TITLE):
                screen.say()
                screen.say(f"== {event} ==", "bold")
            case SessionEvent(kind=EventKind.PROSE) if sys.stdout.isatty():
                for line in textwrap.wrap(event.text, max(20, min(WIDEST_PROSE, screen.width - 1))):
                    screen.say(line)
            case SessionEvent(kind=EventKind.SEARCHING):
                pass
            case SessionEvent(kind=EventKind.FIGHT_READY):
                self._asked_at = screen.lines_shown
            case SessionEvent(kind=EventKind.AGENTS_TAKE_OVER):
                self._agents_at = screen.lines_shown
            case _:
                screen.say(event.text, STYLES.get(event.kind, ""))

    def _draw(self, prompt: object) -> None:
        """A menu is drawn once, so that a refusal or a hint does not scroll away."""
        screen = self.screen
        if prompt is self._drawn:
            return
        match prompt:
            case TurnPrompt():
                by_agents = screen.lines_shown - self._agents_at if prompt.after_agents else 0
                draw_turn(screen, prompt, screen.lines_shown - self._asked_at, by_agents)
            case SubmenuPrompt():
                draw_submenu(screen, prompt.entries)
            case ScenePrompt():
                self._draw_scene(prompt)
            case PlanPrompt():
                screen.say(f"{prompt.who} plans: {prompt.plan}.")
                screen.say(f'  "{prompt.plan.choices[-1].why}"')
                return
            case _:
                return
        self._drawn = prompt

    def _draw_scene(self, scene: ScenePrompt) -> None:
        screen = self.screen
        screen.say()
        if scene.party and (scene.in_full or scene.party != self._party):
            self._party = scene.party
            screen.tell([*(f"  {line}" for line in scene.party), ""])
        if scene.heading:
            screen.say(scene.heading)
        for key, text, odds, notes in scene.options:
            screen.say(f"{key:>3}  {text}  ({odds})" if odds else f"{key:>3}  {text}")
            for note in notes:
                screen.say(f"       {note}", "dim")
        if scene.is_brief:
            screen.say("  Enter keeps at it. l lists the rest.")
        else:
            screen.menu([], scene.keys)
