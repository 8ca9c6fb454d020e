"""An evening's forecast as one HTML page."""

from collections.abc import Iterator
from operator import attrgetter

from beastmind.analysis.evening import Chance, Evening
from beastmind.views import bars, evening_text
from beastmind.views.bars import COLOURS, chance_row, paragraphs, row, table, tier_scale, wins_row
from beastmind.views.evening_text import WORTH_SHOWING, likeliest
from beastmind.views.forecast_text import FROM_THE_START
from beastmind.views.page import tagged, whole_page

FRESH, ARRIVING = COLOURS
STYLE = ".group th { font-weight: bold; padding-top: .6rem }"


def _group(title: str) -> str:
    return f'<tr class="group">{tagged("th", title).replace("<th", "<th colspan=3", 1)}</tr>'


def _wins(evening: Evening) -> Iterator[str]:
    other = evening.from_the_start
    for at, fight in enumerate(evening.encounters):
        yield _group(f"{at + 1}. {fight.name}")
        yield wins_row("Fresh", fight.fresh, FRESH)
        arriving = {"As they arrive": fight.arriving}
        arriving |= {f"Triggered {FROM_THE_START}": other.encounters[at].arriving} if other else {}
        for label, figures in arriving.items():
            yield wins_row(label, figures, ARRIVING) if figures else row(label, "", "not reached")
    yield tier_scale()


def _progress(evening: Evening) -> Iterator[str]:
    for number, fight in enumerate(evening.encounters[1:], 2):
        reached = fight.reached
        yield chance_row(f"Reaches fight {number}", reached.share, reached.interval, ARRIVING)
    yield chance_row("Wins every fight", evening.party_wins, evening.interval, ARRIVING)
    if other := evening.from_the_start:
        yield chance_row(f"Triggered {FROM_THE_START}", other.party_wins, other.interval, ARRIVING)


def _by_fight(chances: dict[str, list[Chance | None]]) -> Iterator[str]:
    for name, own in chances.items():
        yield _group(name)
        for number, one in enumerate(own, 1):
            if one:
                yield chance_row(f"Fight {number}", one.share, one.interval, ARRIVING)


def evening_page(evening: Evening) -> str:
    arrivals = evening_text.arrival_rows(evening)
    arrivals[0][0] = ""
    cells = ("".join(tagged("td", cell.replace("+/-", "±")) for cell in one) for one in arrivals)
    basis = [evening_text.heading(evening), evening_text.rests(evening), evening_text.AFTER_A_LOSS]
    gone = likeliest(evening, attrgetter("runs_out"), WORTH_SHOWING)
    body = f"""<p>{tagged("b", evening_text.verdict(evening).replace("+/-", "±"))}</p>
{paragraphs([" ".join(basis)])}
{table("The party wins (with 95% intervals)", _wins(evening))}
{table("How far the party gets", _progress(evening))}
{table("The party arrives with", (f"<tr>{one}</tr>" for one in cells))}
{table("What has run out by the end of a fight", _by_fight(gone))}
{table("Who drops", _by_fight(likeliest(evening, attrgetter("drops"))))}
<h2>Notes</h2>
{paragraphs(evening_text.remarks(evening))}"""
    title = ", then ".join(fight.name for fight in evening.encounters)
    return whole_page(title, "beastmind forecast", body, bars.STYLE + STYLE)
