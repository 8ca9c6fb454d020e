"""An evening's forecast as one HTML page."""

from collections.abc import Iterator
from operator import attrgetter

from beastmind.analysis.evening import Chance, Evening
from beastmind.views import evening_text
from beastmind.views.bars import COLOURS, Row, Table, chance_row, wins_row, wins_table
from beastmind.views.evening_text import WORTH_SHOWING, likeliest
from beastmind.views.forecast_text import FROM_THE_START
from beastmind.views.page import whole_page

FRESH, ARRIVING = COLOURS


def _wins(evening: Evening) -> Iterator[Row]:
    other = evening.from_the_start
    for at, fight in enumerate(evening.encounters):
        yield Row(f"{at + 1}. {fight.name}")
        yield wins_row("Fresh", fight.fresh, FRESH)
        arriving = {"As they arrive": fight.arriving}
        arriving |= {f"Triggered {FROM_THE_START}": other.encounters[at].arriving} if other else {}
        for label, figures in arriving.items():
            yield wins_row(label, figures, ARRIVING) if figures else Row(label, [], ["not reached"])


def _progress(evening: Evening) -> Iterator[Row]:
    for number, fight in enumerate(evening.encounters[1:], 2):
        reached = fight.reached
        yield chance_row(f"Reaches fight {number}", reached.share, reached.interval, ARRIVING)
    yield chance_row("Wins every fight", evening.party_wins, evening.interval, ARRIVING)
    if other := evening.from_the_start:
        yield chance_row(f"Triggered {FROM_THE_START}", other.party_wins, other.interval, ARRIVING)


def _by_fight(chances: dict[str, list[Chance | None]]) -> Iterator[Row]:
    for name, own in chances.items():
        yield Row(name)
        for number, one in enumerate(own, 1):
            if one:
                yield chance_row(f"Fight {number}", one.share, one.interval, ARRIVING)


def evening_page(evening: Evening) -> str:
    arrivals = evening_text.arrival_rows(evening)
    arrivals[0][0] = ""
    basis = [evening_text.heading(evening), evening_text.rests(evening), evening_text.AFTER_A_LOSS]
    gone = likeliest(evening, attrgetter("runs_out"), WORTH_SHOWING)
    tables = [
        wins_table([*_wins(evening)]),
        Table("How far the party gets", [*_progress(evening)]),
        Table("The party arrives with", [Row(label, cells=cells) for label, *cells in arrivals]),
        Table("What has run out by the end of a fight", [*_by_fight(gone)]),
        Table("Who drops", [*_by_fight(likeliest(evening, attrgetter("drops")))]),
    ]
    return whole_page(
        "tables_page.html",
        ", then ".join(fight.name for fight in evening.encounters),
        verdict=evening_text.verdict(evening),
        paragraphs=[" ".join(basis)],
        tables=tables,
        notes=evening_text.remarks(evening),
    )
