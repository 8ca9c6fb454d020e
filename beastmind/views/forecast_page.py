"""A forecast as one HTML page, or as a part of one."""

from itertools import cycle
from typing import NamedTuple

from beastmind.analysis.forecast import Forecast, Play
from beastmind.rules.text.menus import estimate, percent
from beastmind.views.bars import COLOURS, Row, Span, Table, wins_row, wins_table
from beastmind.views.forecast_text import ENDINGS, about_triggers, both_ends, tiers
from beastmind.views.page import whole_page


class Histogram(NamedTuple):
    columns: dict[str, list[tuple[str, float]]]  # each bar's colour, and its share of the tallest
    tallest: str


def _lengths(plays: list[Play]) -> Histogram:
    """Of the number of rounds. The last column also holds all longer fights."""
    usual = max(play.nine_in_ten_rounds for play in plays)
    most = max(max(play.rounds) for play in plays)
    longest = min(usual + 3, most)

    def share_in(play: Play, column: int) -> float:
        return sum(share for n, share in play.rounds.items() if min(max(n, 1), longest) == column)

    shares = [[share_in(play, column) for play in plays] for column in range(1, longest + 1)]
    tallest = max(map(max, shares), default=1)
    columns = {
        f"{length}{'+' * (length == longest < most)}": [
            (colour, share / tallest) for colour, share in zip(COLOURS, pair, strict=False)
        ]
        for length, pair in enumerate(shares, 1)
    }
    return Histogram(columns, percent(tallest))


def forecast_parts(forecast: Forecast) -> dict[str, object]:
    """What `forecast.html` draws."""
    plays = list(zip(forecast.plays, COLOURS, strict=False))
    wins = [
        wins_row(f"Playing {play.party_plays}{end and f', triggered {end}'}", play, colour)
        for (play, end), colour in zip(both_ends(forecast), cycle(COLOURS[: len(plays)]))
    ]
    wins += [wins_row(what_if.change, what_if, COLOURS[0]) for what_if in forecast.what_ifs]

    def share_row(what: str, play: Play, share: float, colour: str) -> Row:
        return Row(f"{what}, {play.party_plays}", [Span(colour, 0, share)], [estimate(share)])

    ends = [
        share_row(words.capitalize(), play, play.endings.get(key, 0), colour)
        for key, words in ENDINGS.items()
        if forecast.objective and any(key in play.endings for play, _ in plays)
        for play, colour in plays
    ]
    drops = [
        share_row(name, play, play.drops[name], colour)
        for name in forecast.drops
        for play, colour in plays
    ]
    spent = [
        Row(name, cells=[f"{play.spent[name]:.1f} playing {play.party_plays}" for play, _ in plays])
        for name in forecast.spent
    ]
    return {
        "forecast": forecast,
        "premises": [*filter(None, [forecast.objective, *about_triggers(forecast)])],
        "verdict": tiers(forecast),
        "plays": plays,
        "results": [wins_table(wins), Table("How it ends", ends)],
        "lengths": _lengths(forecast.plays),
        "costs": [Table("Who drops", drops), Table("Spent on average", spent)],
    }


def forecast_page(forecast: Forecast) -> str:
    return whole_page("forecast_page.html", forecast.name, **forecast_parts(forecast))
