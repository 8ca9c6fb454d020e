"""A forecast as one HTML page."""

from html import escape
from itertools import cycle

from beastmind.analysis.forecast import Forecast, Play
from beastmind.rules.text.menus import estimate, percent
from beastmind.views import bars
from beastmind.views.bars import COLOURS, paragraphs, row, span, table, tier_scale, wins_row
from beastmind.views.forecast_text import ENDINGS, about_triggers, both_ends, tiers
from beastmind.views.page import tagged, whole_page

STYLE = """
.columns { display: flex; gap: 3px; font-size: .75rem; text-align: center }
.columns > div, .pair div { flex: 1; min-width: 0 }
.pair { display: flex; align-items: end; height: 7rem; border-bottom: 1px solid }
"""


def _lengths(plays: list[Play]) -> str:
    """A histogram of the number of rounds. The last column also holds all longer fights."""
    usual = max(play.nine_in_ten_rounds for play in plays)
    most = max(max(play.rounds) for play in plays)
    longest = min(usual + 3, most)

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
            f'<div><div class="pair">{bars}</div>{length}{"+" * (length == longest < most)}</div>'
        )
    heading = f"<h2>Rounds</h2><p>The tallest bar is {percent(tallest)} of fights.</p>"
    return f'{heading}<div class="columns">{"".join(columns)}</div>'


def forecast_page(forecast: Forecast) -> str:
    plays = list(zip(forecast.plays, COLOURS, strict=False))
    key = " ".join(
        f'<span class="key {colour}"></span> The party plays {escape(play.party_plays)}.'
        for play, colour in plays
    )
    wins = [
        wins_row(f"Playing {play.party_plays}{end and f', triggered {end}'}", play, colour)
        for (play, end), colour in zip(both_ends(forecast), cycle(COLOURS[: len(plays)]))
    ]
    wins += [wins_row(what_if.change, what_if, COLOURS[0]) for what_if in forecast.what_ifs]

    def share_row(what: str, play: Play, share: float, colour: str) -> str:
        return row(f"{what}, {play.party_plays}", span(colour, 0, share), estimate(share))

    ends = (
        share_row(words.capitalize(), play, play.endings.get(key, 0), colour)
        for key, words in ENDINGS.items()
        if forecast.objective and any(key in play.endings for play, _ in plays)
        for play, colour in plays
    )
    drops = (
        share_row(name, play, play.drops[name], colour)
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
    never = "Where no figure says otherwise, they never hold." if forecast.open_triggers else ""
    body = f"""{paragraphs([forecast.objective, *about_triggers(forecast)])}
<p>{tagged("b", tiers(forecast))} {never} From {forecast.fights:,} fights
for each way of playing, with the party played by {agents}
and the foes by {escape(forecast.foes)}.</p>
<p>{key}</p>
{table("The party wins (with 95% intervals)", [*wins, tier_scale()])}
{table("How it ends", ends)}
{_lengths(forecast.plays)}
{table("Who drops", drops)}
{table("Spent on average", spent)}
<h2>Not simulated</h2>
<p>{escape(", ".join(forecast.not_simulated) or "Nothing on these sheets.")}</p>"""
    return whole_page(forecast.name, "beastmind forecast", body, bars.STYLE + STYLE)
