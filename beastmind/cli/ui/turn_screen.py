"""Fitting the foes' turn, the field and the menu on one screen, with less detail if need be."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from beastmind.cli.ui.screen import Screen
from beastmind.rules.text.menus import Entry, percent
from beastmind.table.displays import TurnPrompt

Drawing = Callable[[], None]


def _is_secondary(entry: Entry) -> bool:
    """Whether it is aimed at a foe other than the main target."""
    return entry.key.isdigit() and int(entry.key) > 10 and entry.choice is not None


def _best_on_each_foe(entries: Sequence[Entry]) -> list[Entry]:
    secondary = (entry for entry in entries if entry.shown and _is_secondary(entry))
    best = [
        max(attacks, key=lambda attack: attack.choice.damage if attack.choice else 0)
        for _, attacks in groupby(secondary, lambda entry: entry.key[:-1])
    ]
    return [entry for entry in entries if entry in best or not _is_secondary(entry)]


def _brief(entry: Entry) -> Entry:
    """The entry with only its chance to work, so that it can share a line."""
    odds = list(((entry.choice and entry.choice.odds) or {}).values())
    return replace(entry, label=" ".join([entry.label, *map(percent, odds[:1])]), choice=None)


def _drawings(screen: Screen, turn: TurnPrompt) -> list[Drawing]:
    """Ways to draw the turn, the longest first. A key works whether or not it is listed."""

    def draw(entries: Sequence[Entry], packed: bool, *more: str) -> None:
        screen.field(turn.fight, before=turn.before, packed=packed)
        if turn.menu.heading:
            screen.say(turn.menu.heading)
        screen.menu(entries, [*turn.keys, *more])

    best = _best_on_each_foe(turn.menu.entries)
    compact = [_brief(entry) if _is_secondary(entry) else entry for entry in best]
    main = [entry for entry in best if not _is_secondary(entry)]
    shorter = [(best, False), (compact, False), (compact, True), (main, True)]
    shorter.append(([_brief(entry) for entry in main], True))
    whole = partial(draw, turn.menu.entries, False)
    return [whole, *(partial(draw, entries, packed, "l lists all") for entries, packed in shorter)]


def draw_turn(screen: Screen, turn: TurnPrompt, since_asked: int, by_agents: int) -> None:
    """`since_asked` lines have been shown since the last answer, the last `by_agents` by agents.

    The agents' lines stay in sight or, if they cannot, are summed up.
    """
    drawings = _drawings(screen, turn)
    room = screen.height - 1  # the prompt takes a line

    def fitting(above: int, among: Sequence[Drawing] = drawings) -> Drawing | None:
        return next((one for one in among if above + screen.lines_in(one) <= room), None)

    def recap(sentences: int) -> None:
        cut = ["..."] if sentences < len(turn.story) else []
        screen.say(" ".join(["In short:", *cut, *turn.story[-sentences:]]), indent=2)

    # The player's own roll is worth a shorter list of attacks, but no roll is worth the odds.
    drawing = drawings[0] if turn.in_full else fitting(since_asked, drawings[:3])
    if not (drawing := drawing or fitting(by_agents, drawings[:-1])):
        for sentences in range(len(turn.story), 0, -1):
            if drawing := fitting(screen.lines_in(partial(recap, sentences))):
                recap(sentences)
                break
    (drawing or fitting(0) or drawings[-1])()


def draw_submenu(screen: Screen, entries: Sequence[Entry]) -> None:
    fits = screen.lines_in(partial(screen.menu, entries)) < screen.height
    screen.menu(entries if fits else list(map(_brief, entries)))
