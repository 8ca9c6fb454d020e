"""Drawing line by line, so that scrollback, pipes and screen readers all work.

Colour only ever repeats what the words say, and nothing is read as markup.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from beastmind.errors import InputError, printable
from beastmind.rules.typed import MAX_LINE, TOO_LONG
from beastmind.rules.words import Entry, Sheet, odds_in_words
from beastmind.table.game import Table

BAR_WIDTH = 10


def _pad(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    columns = [[*column] for column in zip_longest(*rows, fillvalue="")]
    widths = [max(map(cell_len, column)) for column in columns]
    return [
        "".join(_pad(cell, width + 2) for cell, width in zip(row, widths, strict=False) if width)
        for row in rows
    ]


class Screen:
    def __init__(self, plain: bool) -> None:
        self._console = Console(color_system=None if plain else "auto", highlight=False)
        self._blocks = "#." if plain or self._console.options.ascii_only else "█░"

        self.read_line: Callable[[str], str] = input
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - gives `input` its editing keys, where there is one

    def say(self, line: str | Text = "", style: str = "") -> None:
        text = line if isinstance(line, Text) else Text(printable(line), style)
        if not sys.stdout.isatty():
            self._console.print(text, soft_wrap=True)
            return
        # A long line continues under its own start.
        indent = len(text.plain) - len(text.plain.lstrip()) + 3
        first, *rest = text.wrap(self._console, self._console.width)
        self._console.print(first, soft_wrap=True)
        if rest:
            remainder = text[len(text) - len(text.plain[len(first) :].lstrip()) :]
            for more in remainder.wrap(self._console, max(20, self._console.width - indent)):
                self._console.print(Text(" " * indent) + more, soft_wrap=True)

    def tell(self, lines: Sequence[str]) -> None:
        for line in lines:
            self.say(line, "" if line.startswith(" ") else "bold")

    def complain(self, error: InputError) -> None:
        cause = str(error)
        is_path = not cause.split()[0].rstrip("?:").isalpha()
        self.say(f"  {cause if is_path else cause[0].upper() + cause[1:]}")

    def ask(self, prompt: str = "") -> str:
        """Raises EOFError when the input ends."""
        while len(answer := self.read_line(printable(f"{prompt} > ".lstrip()))) > MAX_LINE:
            self.complain(InputError(TOO_LONG))
        if not sys.stdin.isatty():
            print(printable(answer))
        return answer.lstrip("\ufeff").strip()

    def pick(self, question: str, answers: dict[str, str]) -> str:
        """The key of the answer that is typed. Enter gives the first, and q raises EOFError."""
        while True:
            typed = self.ask(question).lower()
            if typed in ("q", "quit"):
                raise EOFError
            for key, word in answers.items():
                if word.startswith(typed):
                    return key

    def roll_prompt(self, roll: dict[str, Any]) -> str:
        return f"{roll['who']}, {roll['purpose'].title()} {roll['text']}"

    def introduce(self, table: Table, who_plays: str) -> None:
        self.say(f"{table.about['name']}. {who_plays}", "bold")
        foes = dict.fromkeys(sheet.about[0] for sheet in table.combatants() if sheet.side == "foes")
        for line in [*table.narrator.scene(table.fight), *foes]:
            self.say(f"  {line}")
        if table.about["not_simulated"]:
            self.say(f"  Not simulated: {', '.join(table.about['not_simulated'])}.")

    def field(self, table: Table, view: Callable[[Sheet], Sheet] = lambda sheet: sheet) -> None:
        first, *rest = table.narrator.heading(table.fight)
        self.say()
        self.say(first, "bold")
        for line in rest:
            self.say(line)
        actor = table.actor if table.waiting != "over" else None
        self._combatants([view(sheet) for sheet in table.combatants()], actor)

    def columns(self, rows: Sequence[Sequence[str]], indent: str = "") -> None:
        for line in _aligned(rows):
            self.say(indent + line.rstrip())

    def _combatants(self, sheets: Sequence[Sheet], actor: str | None) -> None:
        width = max(cell_len(sheet.name) for sheet in sheets)
        points = [f"{sheet.hp:g}/{sheet.max_hp:g}" for sheet in sheets]
        for sheet, hp in zip(sheets, points, strict=True):
            line = Text(
                ("> " if sheet.name == actor else "  ") + printable(_pad(sheet.name, width)) + " "
            )
            if sheet.status != "active":
                self.say(line.append(sheet.status, "dim"))
                continue
            if sheet.max_hp:
                share = max(0, min(1, sheet.hp / sheet.max_hp))
                filled = max(share > 0, int(BAR_WIDTH * share))
                line.append(self._blocks[0] * filled, "green" if sheet.side == "party" else "red")
                line.append(self._blocks[1] * (BAR_WIDTH - filled), "dim")
                line.append(f" {hp:>{max(map(len, points))}}")
            for condition in sheet.conditions:
                line.append(f"  {printable(condition.title())}", "yellow")
            self.say(line.append(printable("".join(f"  {tag}" for tag in sheet.tags))))

    def menu(self, entries: Sequence[Entry], more: Sequence[str] = ()) -> None:
        """Those with something to weigh get a line each, and the rest share one."""
        weighed = [(entry, entry.choice) for entry in entries if entry.shown and entry.choice]
        brief = [
            f"{entry.key} {entry.label}" for entry in entries if entry.shown and not entry.choice
        ]
        starts = _aligned([[f"{entry.key:>3}", entry.label, one.dice] for entry, one in weighed])
        odds = _aligned([odds_in_words(one.odds) for _, one in weighed])
        for start, chances, (_, choice) in zip(starts, odds, weighed, strict=True):
            self.say((start + chances + ", ".join(choice.facts)).rstrip())
        line = ""
        for item in [*brief, *more]:
            if line and cell_len(line + item) + 3 > self._console.width:
                self.say(line[1:])
                line = ""
            line += f"   {item}"
        if line:
            self.say(line[1:])
