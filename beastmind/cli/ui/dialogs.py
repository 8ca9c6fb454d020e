"""Questions outside a session: picking from a list, a file, and building a partner."""

import os
import shlex
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.request import url2pathname

from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError, printable
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.game import Game
from beastmind.solo.notebook import jot, notebook_path
from beastmind.solo.partners import partners_by_name
from beastmind.table.menu_reader import YES_OR_NO, read_menu
from beastmind.table.partner_builder import has_a_builder, keep_partner, sheet_in_words, typed_text

OWN_FILE, BUILD = "my own file", "build my own"
T = TypeVar("T")


def dragged_in(typed: str) -> str:
    """Undo what terminals do to a dragged path: quotes, escaped spaces, or a `file://` URL."""
    spellings = [typed, typed.removeprefix("& ").strip("'\"")]
    with suppress(ValueError):  # a lone quote, as in Mira's
        spellings.append(" ".join(shlex.split(typed)))
    if spellings[1].startswith("file://"):
        spellings.append(url2pathname(spellings[1].removeprefix("file://")))
    paths = [os.path.expanduser(one) for one in spellings]
    return next(filter(os.path.exists, paths), paths[1])


def _tidied(typed: str) -> str:
    return printable(" ".join(typed.split()))


class Dialogs:
    """Enter takes the first option or the default, and q raises EOFError."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._listed: list[list[str]] = []

    def pick(self, prompt: str, options: Mapping[str, str], usual: str = "1") -> str:
        """List the options with their descriptions, and read a number or the start of a name."""
        numbered = {str(number): name for number, name in enumerate(options, 1)}
        rows = [[key, name, options[name]] for key, name in numbered.items()]
        if rows != self._listed:  # listing them again would scroll an error away
            self._listed = rows
            self.screen.columns(rows, "  ")
        names = {name: name for name in options}

        def read(typed: str) -> str | None:
            if (told := jot(typed)) is None:
                return read_menu(_tidied(typed) or usual, names | numbered, names)
            self.screen.tell([*(f"  {line}" for line in told), f"  (In {notebook_path()})"])
            return None

        while (name := self.screen.ask_until(prompt, read)) is None:
            pass
        return name

    def option(self, question: str, options: Mapping[str, str]) -> str:
        self.screen.say()
        self.screen.say(f"{question}:", "bold")
        return self.pick("", options)

    def text(self, question: str, default: str, check: Callable[[str], object] = str) -> str:
        read = partial(typed_text, default=default, check=check)
        return self.screen.ask_until(f"{question} [{default}]", read)

    def file(self) -> str:
        """Ask for a path, which may be typed or dragged in."""
        if not (typed := self.screen.ask_or_quit("File (Enter goes back)")):
            raise InputError("no file, then. Choose again.")
        return dragged_in(printable(typed))

    def partner(
        self, rules: Game, load: Callable[[str], T], more: Mapping[str, str] | None = None
    ) -> str | T:
        """The name of a partner or of one of `more`, or else a loaded party file."""
        options = {**rules.partners(), OWN_FILE: ""}
        if has_a_builder(rules):
            options[BUILD] = "Answer some questions."
        options |= more or {}
        options |= {
            name: one.standing
            for name, one in partners_by_name(rules).items()
            if name not in options
        }
        while (name := self.pick("Partner", options)) in (OWN_FILE, BUILD):
            try:
                return load(str(self.build(rules)) if name == BUILD else self.file())
            except InputError as error:
                self.screen.complain(error)
        return name

    def build(self, rules: Game) -> Path:
        """Build a partner, and keep it."""
        build = adventure_rules(rules.name).build_sheet
        assert build
        self.screen.say("Enter takes the first answer.")
        while True:
            sheet = build(self)
            self.screen.tell(["", *(f"  {line}" for line in sheet_in_words(rules, sheet))])
            if self.screen.pick("Keep it? [Y, n starts again]", YES_OR_NO) == "y":
                self.screen.say(f"Written to {(path := keep_partner(sheet))}.")
                return path
