"""A review as a self-contained HTML page, and its chart."""

from itertools import groupby
from typing import NamedTuple

from beastmind.analysis.review import Review
from beastmind.table.recorded_fight import RecordedFight
from beastmind.views.journal import story
from beastmind.views.page import whole_page
from beastmind.views.review_text import mistake_in_words, point_in_words, summary

MOST_TICKS = 12


class Dot(NamedTuple):
    """Coordinates are percentages, so that the labels keep their size at any page width."""

    at: int  # the index in the history
    x: str
    y: str
    low: str  # the ends of its interval
    high: str
    about: str


class Chart(NamedTuple):
    label: str
    points: list[Dot]
    rounds: dict[str, int]  # by x
    mistakes: list[Dot]  # the costliest first

    def point_at(self, index: int) -> Dot:
        return next((one for one in reversed(self.points) if one.at <= index), self.points[0])


def _height(chance: float) -> str:
    return f"{1 - min(max(chance, 0), 1):.2%}"


def chart(review: Review) -> Chart | None:
    if not review.attribution:
        return None
    points, dots = review.attribution.points, {}
    for number, point in enumerate(points):
        (value, margin), x = point.chance, f"{number / max(1, len(points) - 1):.2%}"
        y, low, high = map(_height, (value, value - margin, value + margin))
        dots[point.at] = Dot(point.at, x, y, low, high, f"{point_in_words(point)}. {point.what}")
    starts = [next(group) for _, group in groupby(points, key=lambda point: point.round)]
    rounds = {dots[one.at].x: one.round for one in starts[:: -(-len(starts) // MOST_TICKS)]}
    label = f"Your winning chance, {review.round_word} by {review.round_word}"
    drawn = Chart(label, [*dots.values()], rounds, [])
    for mistake in review.mistakes:
        marked = drawn.point_at(mistake.at)._replace(at=mistake.at, about=mistake_in_words(mistake))
        drawn.mistakes.append(marked)
    return drawn


def review_page(fight: RecordedFight, review: Review) -> str:
    return whole_page(
        "review_page.html",
        fight.header.name,
        chart=chart(review),
        summary=summary(review),
        story=story(fight),
        log=fight.log(),
    )
