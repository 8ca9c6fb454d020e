"""Fitting the foes' turn, the field and the menu on one screen, with less detail if need be."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from beastmind.cli.ui.screen import Screen
from beastmind.rules.text.menus import CombatantView, Entry, Menu, percent
from beastmind.table.recorded_fight import RecordedFight

REST = "l lists all"
RECAP = "In short:"

Drawing = Callable[[], None]


def _is_aside(entry: Entry) -> bool:
    """Against a foe other than the main one."""
    return entry.key.isdigit() and int(entry.key) > 10 and entry.choice is not None


def _best_on_each(entries: Sequence[Entry]) -> list[Entry]:
    aside = (entry for entry in entries if entry.shown and _is_aside(entry))
    best = [
        max(ways, key=lambda way: way.choice.damage if way.choice else 0)
        for _, ways in groupby(aside, lambda entry: entry.key[:-1])
    ]
    return [entry for entry in entries if entry in best or not _is_aside(entry)]


def _brief(entry: Entry) -> Entry:
    """It shares a line, and keeps only its chance to work."""
    odds = list(((entry.choice and entry.choice.odds) or {}).values())
    return replace(entry, label=" ".join([entry.label, *map(percent, odds[:1])]), choice=None)


def _shorter(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """Each is less than the one before. A key works whether or not it is listed."""
    yield (fewer := _best_on_each(entries))
    yield [_brief(entry) if _is_aside(entry) else entry for entry in fewer]
    yield (main := [entry for entry in entries if not _is_aside(entry)])
    yield list(map(_brief, main))


class TurnScreen:
    """`before` is the field at the player's last choice, and `story` what others did since."""

    def __init__(
        self,
        screen: Screen,
        table: RecordedFight,
        before: Sequence[CombatantView],
        story: Sequence[str],
    ) -> None:
        self._screen, self._table, self._before, self._story = screen, table, before, story

    def _draw(
        self, heading: str, entries: Sequence[Entry], more: Sequence[str], packed: bool
    ) -> None:
        self._screen.field(self._table, before=self._before, packed=packed)
        if heading:
            self._screen.say(heading)
        self._screen.menu(entries, more)

    def _drawings(self, menu: Menu, more: Sequence[str]) -> Iterator[Drawing]:
        yield partial(self._draw, menu.heading, menu.entries, more, False)
        best, aside_in_brief, main, brief = _shorter(menu.entries)
        steps = [(best, False), (aside_in_brief, False), (aside_in_brief, True)]
        for entries, packed in [*steps, (main, True), (brief, True)]:
            yield partial(self._draw, menu.heading, entries, [*more, REST], packed)

    def _recap(self, sentences: int) -> None:
        cut = ["..."] * (sentences < len(self._story))
        self._screen.say(" ".join([RECAP, *cut, *self._story[-sentences:]]), indent=2)

    def draw(self, menu: Menu, more: Sequence[str], told: int, of_others: int) -> None:
        """`told` lines have been shown since the player was asked, the last `of_others`.

        Those last stay in sight or, if they cannot, are told again in short.
        """
        screen, drawings = self._screen, list(self._drawings(menu, more))
        room = screen.height - 1  # the prompt takes a line

        def fitting(above: int, among: Sequence[Drawing] = drawings) -> Drawing | None:
            return next((one for one in among if above + screen.lines_in(one) <= room), None)

        # The player's own roll is worth a shorter list of attacks, and no dice are worth the odds.
        if drawing := fitting(told, drawings[:3]) or fitting(of_others, drawings[:-1]):
            drawing()
            return
        for sentences in range(len(self._story), 0, -1):
            if drawing := fitting(screen.lines_in(partial(self._recap, sentences))):
                self._recap(sentences)
                break
        (drawing or fitting(0) or drawings[-1])()

    def draw_in_full(self, menu: Menu, more: Sequence[str]) -> None:
        self._draw(menu.heading, menu.entries, more, False)


def draw_submenu(screen: Screen, entries: Sequence[Entry]) -> None:
    fits = screen.lines_in(partial(screen.menu, entries)) < screen.height
    screen.menu(entries if fits else list(map(_brief, entries)))
