"""Questions outside a fight: picking from a list, and the guided builder of a partner."""

import os
import shlex
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.request import url2pathname

from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError, fold, known, printable
from beastmind.formats.atomic import write_whole
from beastmind.formats.saves import home
from beastmind.formats.schemas import MAX_NAME
from beastmind.formats.typed import matches
from beastmind.rules.adventuring import guide
from beastmind.rules.parties import Party, as_json

OWN_FILE, BUILD = "my own file", "build my own"


def dragged_in(typed: str) -> str:
    """A terminal quotes a path that is dragged in, puts \\ before its spaces, or makes it a URL."""
    spellings = [typed, typed.removeprefix("& ").strip("'\"")]
    with suppress(ValueError):  # a lone quote, as in Mira's
        spellings.append(" ".join(shlex.split(typed)))
    if spellings[1].startswith("file://"):
        spellings.append(url2pathname(spellings[1].removeprefix("file://")))
    paths = [os.path.expanduser(one) for one in spellings]
    return next(filter(os.path.exists, paths), paths[1])


class Asking:
    """Enter takes the first option or the default, and q raises EOFError."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self._listed = screen, list[list[str]]()

    def _ask(self, prompt: str) -> str:
        return printable(" ".join(self.screen.ask_or_quit(prompt).split()))

    def pick(self, prompt: str, options: Mapping[str, str]) -> str:
        """By its number, or by the start of its name."""
        numbered = {str(number): name for number, name in enumerate(options, 1)}
        rows = [[key, name, options[name]] for key, name in numbered.items()]
        if rows != self._listed:  # or a complaint would scroll away
            self._listed = rows
            self.screen.columns(rows, "  ")
        while True:
            typed = self._ask(prompt) or "1"
            begun = matches(typed, options)
            try:
                return numbered.get(typed) or known(
                    begun[0] if len(begun) == 1 else typed, options, "choice"
                )
            except InputError as error:
                self.screen.complain(error)

    def option(self, question: str, options: Mapping[str, str]) -> str:
        self.screen.say()
        self.screen.say(f"{question}:", "bold")
        return self.pick("", options)

    def text(self, question: str, default: str, check: Callable[[str], object] = str) -> str:
        while True:
            typed = self._ask(f"{question} [{default}]") or default
            try:
                if len(typed) > MAX_NAME or not fold(typed):
                    raise InputError(f"that takes 1 to {MAX_NAME} letters.")
                check(typed)
            except InputError as error:
                self.screen.complain(error)
            else:
                return typed

    def file(self) -> str:
        """As typed or dragged in."""
        if not (typed := self.screen.ask_or_quit("File (Enter goes back)")):
            raise InputError("no file, then. Choose again.")
        return dragged_in(printable(typed))

    def ways_to_a_partner(self, system: str, built_in: Mapping[str, str]) -> dict[str, str]:
        built = {BUILD: "Answer some questions."} if guide(system).build else {}
        return {**built_in, OWN_FILE: "", **built}

    def build(self, system: str) -> Path:
        """The party file that it writes, which is the player's to edit and use again."""
        from beastmind.adventures.loading import read_party  # a fight starts sooner without these
        from beastmind.cli.commands.new import as_yaml

        build, folder = guide(system).build, home() / "partners"
        assert build
        folder.mkdir(parents=True, exist_ok=True)
        self.screen.say("Enter takes the first answer.")
        while True:
            sheet = build(self)
            stem = "".join(filter(str.isalnum, fold(sheet["name"])))[:30] or "partner"
            paths = (folder / f"{stem}-{number}.yaml" for number in range(1, 10**6))
            path = next(path for path in paths if not path.exists())
            write_whole(path, as_yaml({"party": [sheet]}).encode())
            party = Party(system, as_json(read_party(system, path)))
            self.screen.tell(["", *(f"  {line}" for line in guide(system).about(party))])
            if self.screen.pick("Keep it? [Y, n starts again]", {"y": "yes", "n": "no"}) == "y":
                self.screen.say(f"Written to {path}.")
                return path
            path.unlink()
