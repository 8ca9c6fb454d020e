"""Drawing on the terminal line by line, so that scrollback, pipes and screen readers all work.

Colour never carries meaning by itself, and no text is read as markup.
"""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, repeat, zip_longest
from typing import TypeVar

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from beastmind.errors import InputError, printable
from beastmind.formats.typed import MAX_LINE, TOO_LONG
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.text.menus import CombatantView, Entry, odds_in_words
from beastmind.table.menu_reader import QUIT, read_answer

BAR_WIDTH = 10
NARROWEST = 20  # columns that must be left after an indent
ROOM_TO_TYPE = 6
T = TypeVar("T")


def _pad(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def _aligned(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Pad each cell to the width of its column, and drop the empty columns."""
    widths = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
    return [
        [
            _pad(cell, width)
            for width, cell in zip(widths, chain(row, repeat("")), strict=False)
            if width
        ]
        for row in rows
    ]


def _flowed(items: Sequence[Text], gap: str, width: int, indent: int) -> list[Text]:
    """Join the items into lines, breaking only between items."""
    lines = [items[0].copy()]
    for item in items[1:]:
        if lines[-1].cell_len + cell_len(gap + item.plain.rstrip()) <= width:
            lines[-1].append(gap).append(item)
        elif item.plain.strip():
            lines.append(Text(" " * indent).append(item))
    for line in lines:
        line.rstrip()
    return lines


def _texts(items: Iterable[str]) -> list[Text]:
    return [Text(printable(item)) for item in items]


def _in_brief(sheet: CombatantView, hp_before: float) -> str:
    if sheet.status != "active":
        return f"{sheet.name} {sheet.status}"
    change = [f"({sheet.hp - hp_before:+g})"] * (sheet.hp != hp_before)
    conditions = (condition.title() for condition in sheet.conditions)
    where = sheet.open_tags[:1] if sheet.side == "foes" else ()
    return " ".join([sheet.name, f"{sheet.hp:g}/{sheet.max_hp:g}", *change, *conditions, *where])


class Screen:
    def __init__(self, plain: bool) -> None:
        self._console = Console(color_system=None if plain else "auto", highlight=False)
        self._blocks = "#." if plain or self._console.options.ascii_only else "█░"

        self.lines_shown = 0
        self.read_line: Callable[[str], str] = input
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - gives `input` its editing keys, where there is one

    @property
    def width(self) -> int:
        """Lines are wrapped only on a terminal."""
        return self._console.width if sys.stdout.isatty() else sys.maxsize

    @property
    def height(self) -> int:
        return self._console.height if sys.stdout.isatty() else sys.maxsize

    def lines_in(self, draw: Callable[[], None]) -> int:
        """How many lines the drawing would take. Nothing is shown."""
        before = self.lines_shown
        with self._console.capture():
            draw()
        taken, self.lines_shown = self.lines_shown - before, before
        return taken

    def _print(self, line: Text) -> None:
        self._console.print(line, soft_wrap=True)
        self.lines_shown += 1

    def say(self, line: str | Text = "", style: str = "", indent: int | None = None) -> None:
        """A long line wraps to `indent`, or by default to three columns in from its start."""
        text = line if isinstance(line, Text) else Text(printable(line), style)
        if text.cell_len <= self.width:
            self._print(text)
            return
        if indent is None or self.width - indent < NARROWEST:
            indent = len(text.plain) - len(text.plain.lstrip()) + 3
        first = text.wrap(self._console, self.width)[0]
        self._print(first)
        if rest := text.plain[len(first) :].lstrip():
            for more in text[-len(rest) :].wrap(self._console, max(NARROWEST, self.width - indent)):
                self._print(Text(" " * indent) + more)

    def _flow(self, items: Sequence[Text], gap: str, indent: int) -> None:
        for line in _flowed(items, gap, self.width, indent):
            self.say(line)

    def tell(self, lines: Sequence[str]) -> None:
        """Show log lines: the indented ones plain, and the others in bold."""
        for line in lines:
            self.say(line, "" if line.startswith(" ") else "bold")

    def complain(self, error: object) -> None:
        cause = str(error)
        is_path = not cause.split()[0].rstrip("?:").isalpha()
        self.say(f"  {cause if is_path else cause[0].upper() + cause[1:]}")

    def ask(self, prompt: str = "") -> str:
        """Raises EOFError when the input ends."""
        gap = "   " if "   " in prompt else " "  # a list of keys breaks between them
        items = re.split(gap + r"(?![^\[]*])", prompt)  # and nothing breaks inside brackets
        *above, last = _flowed(_texts(items), gap, self.width - ROOM_TO_TYPE, 0)
        for line in above:
            self.say(line)
        while len(answer := self.read_line(f"{last.plain} > ".lstrip())) > MAX_LINE:
            self.complain(TOO_LONG)
        if not sys.stdin.isatty():
            print(printable(answer))
        return answer.lstrip("\ufeff").strip()

    def ask_or_quit(self, prompt: str = "") -> str:
        """Raises EOFError for q, too."""
        if (typed := self.ask(prompt)).lower() in QUIT:
            raise EOFError
        return typed

    def pick(self, question: str, answers: Mapping[str, str]) -> str:
        """The key of the answer that is typed. Enter gives the first, and q raises EOFError."""
        return self.ask_until(question, lambda typed: read_answer(typed, answers))

    def ask_until(self, prompt: str, read: Callable[[str], T]) -> T:
        """Ask again for as long as `read` raises InputError."""
        while True:
            try:
                return read(self.ask_or_quit(prompt))
            except InputError as error:
                self.complain(error)

    def field(
        self,
        fight: LiveFight,
        sheets: Sequence[CombatantView] = (),
        *,
        before: Sequence[CombatantView] = (),
        packed: bool = False,
    ) -> None:
        """If `packed`, all but the actor share lines, and show their HP change from `before`."""
        first, *rest = fight.narrator.heading(fight.record)
        self.say()
        self.say(first, "bold")
        for line in filter(None, [*rest, fight.objective]):
            self.say(line)
        sheets = sheets or fight.combatants()
        actor = "" if fight.waiting == "over" else fight.actor
        self._combatants([one for one in sheets if one.name == actor or not packed], actor)
        was = {sheet.name: sheet.hp for sheet in before}
        for side in ("party", "foes") if packed else ():
            others = [one for one in sheets if one.side == side and one.name != actor]
            if items := [_in_brief(one, was.get(one.name, one.hp)) for one in others]:
                self._flow(_texts([f"  {items[0]}", *items[1:]]), " | ", 2)

    def columns(self, rows: Sequence[Sequence[str]], indent: str = "") -> None:
        """If the last column is too long, it wraps under itself."""
        for cells in _aligned(rows):
            line = indent + "  ".join(cells)
            self.say(line.rstrip(), indent=cell_len(line) - cell_len(cells[-1]) if cells else 0)

    def _combatants(self, sheets: Sequence[CombatantView], actor: str) -> None:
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
            conditions = [Text(printable(one.title()), "yellow") for one in sheet.conditions]
            self._flow([line, *conditions, *_texts(sheet.tags)], "  ", 5)

    def menu(self, entries: Sequence[Entry], more: Sequence[str] = ()) -> None:
        """Entries with odds get a line each. The others share a line, with `more`."""
        weighed = [(entry, entry.choice) for entry in entries if entry.shown and entry.choice]
        brief = [
            f"{entry.key} {entry.label}" for entry in entries if entry.shown and not entry.choice
        ]
        rows = [
            [f"{entry.key:>3}", entry.label, one.dice, *odds_in_words(one.odds)]
            for entry, one in weighed
        ]
        table = _aligned(rows)
        if any(cell_len("  ".join(cells).rstrip()) > self.width for cells in table):
            table = [list(filter(None, cells)) for cells in rows]
        for cells, (_, choice) in zip(table, weighed, strict=True):
            self._flow(_texts([*cells, ", ".join(choice.facts)]), "  ", 7)
        if keys := [*brief, *more]:
            self._flow(_texts([f"  {keys[0]}", *keys[1:]]), "   ", 2)
