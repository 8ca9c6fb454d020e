"""Chances as rows of bars, which `bars.html` draws."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from beastmind.analysis.simulation import STALEMATE, TIERS, Figures
from beastmind.views.forecast_text import with_margin

COLOURS = ("first", "second")


class Span(NamedTuple):
    kind: str
    low: float
    high: float
    text: str = ""


class Row(NamedTuple):
    """With neither `spans` nor `cells`, it is a heading for the rows below."""

    label: str
    spans: Sequence[Span] | None = None
    cells: Sequence[str] = ()
    is_scale: bool = False


class Table(NamedTuple):
    title: str
    rows: Sequence[Row]


def chance_row(label: str, share: float, interval: tuple[float, float], colour: str) -> Row:
    spans = Span(colour, 0, share), Span("interval", *interval)
    return Row(label, spans, [with_margin(share, interval)])


def wins_row(label: str, figures: Figures, colour: str) -> Row:
    label += " (a stalemate)" * (figures.tier == STALEMATE)
    return chance_row(label, figures.party_wins, figures.interval, colour)


def wins_table(rows: Sequence[Row]) -> Table:
    """With the tiers as a scale below."""
    bands = zip(TIERS, pairwise([1, *TIERS.values()]), strict=True)
    spans = [Span("", low, high, tier if high - low > 0.1 else "") for tier, (high, low) in bands]
    return Table("The party wins (with 95% intervals)", [*rows, Row("Tiers", spans, [""], True)])
