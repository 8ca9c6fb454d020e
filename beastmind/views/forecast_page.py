"""A forecast as one HTML page."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise

from beastmind.analysis.forecast import Forecast, Play
from beastmind.analysis.simulation import STALEMATE, TIERS, Figures
from beastmind.rules.text.menus import estimate, percent
from beastmind.views.forecast_text import party_wins, why_stalemate
from beastmind.views.page import whole_page

STYLE = """
th { overflow-wrap: anywhere }
table { width: 100%; border-collapse: collapse }
td, th { padding: .2rem .6rem .2rem 0; text-align: left }
th { font-weight: normal; width: 32% }
.figure { width: 5.5rem; white-space: nowrap }
.first { background: #4a8fd6 }
.second { background: #e08a3c }
.key { display: inline-block; width: .8em; height: .8em }
.track { position: relative; height: 1.1rem; background: #8883 }
.track div { position: absolute; height: 100% }
.track .interval { top: 42%; height: 16%; background: CanvasText }
.scale { background: none; font-size: .7rem }
.scale div { border-left: 1px solid; overflow: hidden; text-indent: 2px }
.columns { display: flex; gap: 3px; font-size: .75rem; text-align: center }
.columns > div, .pair div { flex: 1; min-width: 0 }
.pair { display: flex; align-items: end; height: 7rem; border-bottom: 1px solid }
"""
COLOURS = ("first", "second")


def _span(kind: str, low: float, high: float, text: str = "") -> str:
    return f'<div class="{kind}" style="left:{low:.1%};width:{high - low:.1%}">{text}</div>'


def _row(label: str, marks: str, figure: str, track: str = "track") -> str:
    bar = f'<td><div class="{track}">{marks}</div></td>'
    return f'<tr><th>{escape(label)}</th>{bar}<td class="figure">{escape(figure)}</td></tr>'


def _wins(label: str, figures: Figures, colour: str) -> str:
    marks = _span(colour, 0, figures.party_wins) + _span("interval", *figures.interval)
    label += " (a stalemate)" * (figures.tier == STALEMATE)
    return _row(label, marks, party_wins(figures).replace("+/-", "±"))


def _table(title: str, rows: Iterable[str]) -> str:
    return f"<h2>{escape(title)}</h2><table>{''.join(rows)}</table>"


def _lengths(plays: list[Play]) -> str:
    """A histogram of the number of rounds. The last column also holds all longer fights."""
    usual = max(play.nine_in_ten_rounds for play in plays)
    longest = min(usual + 3, max(max(play.rounds) for play in plays))

    def share_in(play: Play, column: int) -> float:
        return sum(share for n, share in play.rounds.items() if min(max(n, 1), longest) == column)

    shares = [[share_in(play, column) for play in plays] for column in range(1, longest + 1)]
    tallest, columns = max(map(max, shares), default=1), []
    for length, pair in enumerate(shares, 1):
        bars = "".join(
            f'<div class="{colour}" style="height:{share / tallest:.1%}"></div>'
            for colour, share in zip(COLOURS, pair, strict=False)
        )
        columns.append(
            f'<div><div class="pair">{bars}</div>{length}{"+" * (length == longest)}</div>'
        )
    heading = f"<h2>Rounds</h2><p>The tallest bar is {percent(tallest)} of fights.</p>"
    return f'{heading}<div class="columns">{"".join(columns)}</div>'


def forecast_page(forecast: Forecast) -> str:
    plays = list(zip(forecast.plays, COLOURS, strict=False))
    bands = zip(TIERS, pairwise([1, *TIERS.values()]), strict=True)
    scale = "".join(
        _span("", low, high, tier if high - low > 0.1 else "") for tier, (high, low) in bands
    )
    key = " ".join(
        f'<span class="key {colour}"></span> The party plays {escape(play.party_plays)}.'
        for play, colour in plays
    )
    wins = [_wins(f"Playing {play.party_plays}", play, colour) for play, colour in plays]
    wins += [_wins(what_if.change, what_if, COLOURS[0]) for what_if in forecast.what_ifs]
    drops = (
        _row(
            f"{name}, {play.party_plays}",
            _span(colour, 0, play.drops[name]),
            estimate(play.drops[name]),
        )
        for name in forecast.drops
        for play, colour in plays
    )
    spent = (
        f"<tr><th>{escape(name)}</th>"
        + "".join(
            f"<td>{play.spent[name]:.1f} playing {escape(play.party_plays)}</td>"
            for play, _ in plays
        )
        + "</tr>"
        for name in forecast.spent
    )
    agents = escape(" and ".join(play.party for play, _ in plays))
    cause = f" {escape(why_stalemate(forecast))}" if forecast.tier == STALEMATE else ""
    body = f"""<p><b>{forecast.tier.title()}.</b>{cause} From {forecast.fights:,} fights
for each way of playing, with the party played by {agents}
and the foes by {escape(forecast.foes)}.</p>
<p>{key}</p>
{_table("The party wins (with 95% intervals)", [*wins, _row("Tiers", scale, "", "track scale")])}
{_lengths(forecast.plays)}
{_table("Who drops", drops)}
{_table("Spent on average", spent)}
<h2>Not simulated</h2>
<p>{escape(", ".join(forecast.not_simulated) or "Nothing on these sheets.")}</p>"""
    return whole_page(forecast.name, "beastmind forecast", body, STYLE)
