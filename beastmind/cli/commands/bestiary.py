"""`beastmind bestiary`."""

from collections.abc import Sequence
from pathlib import Path

from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.rules.encounters import games_for
from beastmind.rules.game import Game
from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.lookup import Shape
from beastmind.rules.sheets.sources import data_folder
from beastmind.views.bestiary_text import groups, sheet_lines

MAX_CHECKED = 300  # sheets, in a list


def _list(screen: Screen, bestiaries: dict[Game, Bestiary], is_every_game: bool) -> None:
    first = next(iter(bestiaries.values()))
    sheets = [one for source in filter(None, first.lookup.sources()) for one in source.sheets]
    for rules, bestiary in bestiaries.items():
        for heading, rows in groups(rules, bestiary, check=len(sheets) <= MAX_CHECKED):
            screen.say(heading, "bold")
            screen.columns(rows, "  ")
            screen.say()
    for error in first.skipped():
        screen.say(f"Skipped: {error}")
    known = {
        (one.file.path, one.entry.name)
        for bestiary in bestiaries.values()
        for source in filter(None, bestiary.lookup.sources())
        for one in source.sheets
        if bestiary.lookup.shape_of(one)
    }
    others = [one.entry.name for one in sheets if (one.file.path, one.entry.name) not in known]
    if others:
        what = "any game" if is_every_game else next(iter(bestiaries)).title
        more = f" and {len(others) - 10:,} more" * (len(others) > 10)
        screen.say(f"Not sheets for {what}: {', '.join(others[:10])}{more}.")
    does = "shows one" if len(sheets) <= MAX_CHECKED else "shows one, and checks it"
    screen.say(f"`beastmind bestiary NAME` {does}. Your own sheets go in {data_folder()}.")


def _show(screen: Screen, bestiaries: dict[Game, Bestiary], name: str) -> None:
    """The sheet of this name in each game that has one."""
    shapes: list[tuple[Game, Shape]] = [
        (rules, shape) for rules in bestiaries for shape in rules.builder.sheet_types
    ]
    names = {one: bestiaries[one[0]].sheets(one[1]) for one in shapes}
    rules, first = next(iter(bestiaries.items()))
    with first.in_force():
        try:
            name = match_option(name, [one for each in names.values() for one in each], "sheet")
        except InputError:
            if first.lookup.find(name, shapes[0][1]):  # it is for no game, and its error says why
                screen.tell(sheet_lines(rules, first, name, shapes[0][1]))
                return
            first.lookup.check_game(name)
            raise
    having = [(rules, shape) for rules, shape in shapes if name in names[rules, shape]]
    for number, (rules, shape) in enumerate(having):
        heading, *lines = sheet_lines(rules, bestiaries[rules], name, shape)
        if number:
            screen.say()
        screen.say(heading, "bold")
        for line in lines:
            screen.say(line)


def bestiary(name: str | None, system: str | None, files: Sequence[Path]) -> None:
    bestiaries = {rules: rules.bestiary(None, *files) for rules in games_for(system, files)}
    screen = Screen(plain=False)
    if name:
        _show(screen, bestiaries, name)
    else:
        _list(screen, bestiaries, len(bestiaries) > 1)
