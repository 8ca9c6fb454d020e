"""Chances as rows of bars, for the pages of `balance`."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise

from beastmind.analysis.simulation import STALEMATE, TIERS, Figures
from beastmind.views.forecast_text import with_margin
from beastmind.views.page import tagged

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
"""
COLOURS = ("first", "second")


def span(kind: str, low: float, high: float, text: str = "") -> str:
    return f'<div class="{kind}" style="left:{low:.1%};width:{high - low:.1%}">{text}</div>'


def row(label: str, marks: str, figure: str, track: str = "track") -> str:
    bar = f'<td><div class="{track}">{marks}</div></td>'
    figure = escape(figure.replace("+/-", "±"))
    return f'<tr>{tagged("th", label)}{bar}<td class="figure">{figure}</td></tr>'


def chance_row(label: str, share: float, interval: tuple[float, float], colour: str) -> str:
    marks = span(colour, 0, share) + span("interval", *interval)
    return row(label, marks, with_margin(share, interval))


def wins_row(label: str, figures: Figures, colour: str) -> str:
    label += " (a stalemate)" * (figures.tier == STALEMATE)
    return chance_row(label, figures.party_wins, figures.interval, colour)


def tier_scale() -> str:
    bands = zip(TIERS, pairwise([1, *TIERS.values()]), strict=True)
    marks = (span("", low, high, tier if high - low > 0.1 else "") for tier, (high, low) in bands)
    return row("Tiers", "".join(marks), "", "track scale")


def table(title: str, rows: Iterable[str]) -> str:
    """Nothing if there are no rows."""
    body = "".join(rows)
    return body and f"{tagged('h2', title)}<table>{body}</table>"


def paragraphs(lines: Iterable[str | None]) -> str:
    return "".join(tagged("p", line.replace("+/-", "±")) for line in lines if line)
