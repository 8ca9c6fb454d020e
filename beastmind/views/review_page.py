"""A review as a self-contained HTML page."""

from itertools import groupby, pairwise

from beastmind.analysis.review import Review
from beastmind.rules.text.menus import percent
from beastmind.table.recorded_fight import RecordedFight
from beastmind.views.journal import story
from beastmind.views.page import tagged, whole_page
from beastmind.views.review_text import mistake_in_words, point_in_words, summary

GENERATOR = "beastmind review"
MOST_TICKS = 12
MARGINS = "The pale bars are 95% intervals."
STYLE = """
p, li { overflow-wrap: anywhere }
figure { margin: 1.5rem 1rem 2.2rem 2.6rem }
svg { display: block; width: 100%; height: 15rem; overflow: visible }
svg text { fill: CanvasText; font-size: .75rem; text-anchor: middle }
svg .scale { text-anchor: end; dominant-baseline: middle }
svg .grid { stroke: #8885 }
svg .chance { stroke: #4a8fd6; stroke-width: 2.5; stroke-linecap: round }
svg .margin { stroke: #4a8fd644; stroke-width: 6 }
svg .point { fill: #4a8fd6; stroke: transparent; stroke-width: 12 }
svg .mistake { fill: #f0a860 }
svg .place { fill: black; font-weight: bold; dominant-baseline: central; pointer-events: none }
details div { white-space: pre-wrap; overflow-wrap: anywhere; font: .8rem/1.45 monospace }
small { display: block }
"""


def _line(kind: str, start: tuple[str, str], end: tuple[str, str]) -> str:
    return '<line class="{}" x1="{}" y1="{}" x2="{}" y2="{}"/>'.format(kind, *start, *end)


def _height(chance: float) -> str:
    return f"{1 - min(max(chance, 0), 1):.2%}"


def _dot(kind: str, spot: tuple[str, str], radius: float, about: str) -> str:
    place = 'cx="{}" cy="{}"'.format(*spot)
    return f'<circle class="{kind}" {place} r="{radius}">{tagged("title", about)}</circle>'


def chart(review: Review, heading: str = "h2") -> str:
    """Coordinates are percentages, so that the labels keep their size at any page width."""
    if not review.attribution:
        return ""
    points = review.attribution.points
    across = {p.at: f"{number / max(1, len(points) - 1):.2%}" for number, p in enumerate(points)}
    spots = {point.at: (across[point.at], _height(point.chance.value)) for point in points}
    marks = []
    for chance in (0, 0.25, 0.5, 0.75, 1):
        y = f"{1 - chance:.0%}"
        marks += [_line("grid", ("0", y), ("100%", y))]
        marks += [f'<text class="scale" x="-12" y="{y}">{percent(chance)}</text>']
    starts = [next(group) for _, group in groupby(points, key=lambda point: point.round)]
    for point in starts[:: -(-len(starts) // MOST_TICKS)]:
        x = across[point.at]
        marks += [_line("grid", (x, "0"), (x, "100%"))]
        marks += [f'<text x="{x}" y="100%" dy="22">{point.round}</text>']
    for point in points:
        (value, margin), x = point.chance, across[point.at]
        marks.append(_line("margin", (x, _height(value - margin)), (x, _height(value + margin))))
    marks += [_line("chance", start, end) for start, end in pairwise(spots.values())]
    for point in points:
        marks.append(_dot("point", spots[point.at], 2.5, f"{point_in_words(point)}. {point.what}"))
    for place, mistake in reversed(list(enumerate(review.mistakes, 1))):
        spot = spots[max(at for at in spots if at <= mistake.at)]
        marks.append(_dot("mistake", spot, 9, mistake_in_words(mistake)))
        marks.append('<text class="place" x="{}" y="{}">{}</text>'.format(*spot, place))
    label = f"Your winning chance, {review.round_word} by {review.round_word}"
    svg = f'<svg role="img" aria-label="{label}">{"".join(marks)}</svg>'
    return f"<{heading}>{label}</{heading}><figure>{svg}</figure><small>{MARGINS}</small>"


def review_page(fight: RecordedFight, review: Review) -> str:
    mistakes = "".join(tagged("li", f"In {mistake_in_words(one)}") for one in review.mistakes)
    every_roll = "".join(tagged("div", line) for line in fight.log())
    parts = [
        chart(review) + "<h2>Luck and skill</h2>" if review.attribution else "",
        *(tagged("p", line) for line in summary(review)),
        f"<h2>Costliest choices</h2><ol>{mistakes}</ol>" if mistakes else "",
        "<h2>The story</h2>",
        *(tagged("p", paragraph) for paragraph in story(fight)),
        f"<details><summary>Every roll</summary>{every_roll}</details>",
    ]
    return whole_page(fight.header.name, GENERATOR, "\n".join(parts), STYLE)
