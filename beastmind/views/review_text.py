"""A review in words, for the terminal, the journal and the page alike."""

from beastmind.analysis.attribution import RULINGS, Attribution, ChartPoint
from beastmind.analysis.decisions import GUESTS
from beastmind.analysis.review import MOST_CHECKS, DiceTotal, Mistake, Review
from beastmind.rules.text.menus import estimate, listed, percent, whole_points

MOST_SHOWN = 3  # mistakes
CAUSES = {
    "party": "your side's choices",
    "foes": "the foes' choices",
    GUESTS: "your guests' choices",
    RULINGS: "rulings",
}


def _signed(points: int, margin: float) -> str:
    return (f"{points:+}" if points else "0") + f" (+/-{whole_points(margin)})" * (margin > 0)


def _breakdown(attribution: Attribution) -> list[str]:
    """Rounding errors go into luck, so that the printed figures add up."""
    first, last = attribution.points[0], attribution.points[-1]
    began = f"You began with a winning chance of {point_in_words(first)}"
    if first is last:
        return [f"{began}."]
    swing = round(100 * last.chance.value) - round(100 * first.chance.value)
    parts = {cause: round(100 * part.value) for cause, part in attribution.causes.items()}
    told = [f"luck {_signed(swing - sum(parts.values()), attribution.luck.margin)}"]
    told += [
        f"{CAUSES[key]} {_signed(parts[key], attribution.causes[key].margin)}" for key in parts
    ]
    return [
        f"{began}, and {'ended' if last.final else 'stand'} at {point_in_words(last)}.",
        f"In points, that is {listed(told)}.",
    ]


def point_in_words(point: ChartPoint) -> str:
    return percent(point.chance.value) if point.final else estimate(*point.chance)


def _against_average(total: DiceTotal) -> str:
    gap, figures = total.got - total.average, f"({total.got} against {total.average:.1f})"
    if abs(gap) < 0.05:
        return f"just at the average {figures}"
    return f"{abs(gap):.1f} {total.unit} {'over' if gap > 0 else 'under'} average {figures}"


def _dice(review: Review) -> list[str]:
    lines = []
    for side, whose in (("party", "Your"), ("foes", "Their")):
        if runs := [_against_average(t) for t in review.dice if t.side == side]:
            lines.append(f"{whose} dice ran {', and '.join(runs)}.")
    return lines


def _skill(review: Review) -> str:
    made, wrong = review.choices, len(review.mistakes)
    if not made:
        return "You made no choices yourself."
    choices = f"{made} choice{'s' * (made != 1)}"
    count = f"At least {wrong}" if wrong == MOST_CHECKS else wrong or "No"
    return f"{count} clear mistake{'s' * (wrong != 1)} in your {choices}."


def summary(review: Review) -> list[str]:
    """What moved the winning chance, the play that it assumes, the dice, and the mistakes."""
    if not review.attribution:
        return []
    return [*_breakdown(review.attribution), review.assumes, *_dice(review), _skill(review)]


def mistake_in_words(mistake: Mistake) -> str:
    chances = f"{estimate(*mistake.best)} down to {estimate(*mistake.left)}"
    return (
        f"{mistake.when}, {mistake.who}: {mistake.chose}, instead of {mistake.better} ({chances})."
    )


def costliest(review: Review) -> list[str]:
    mistakes = enumerate(review.mistakes[:MOST_SHOWN], 1)
    return [
        f"{'Costliest choice' if place == 1 else 'Next'}: {mistake_in_words(mistake)}"
        for place, mistake in mistakes
    ]
