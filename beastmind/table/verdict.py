"""A review in words, for the terminal, the journal and the page alike."""

from beastmind.rules.words import estimate
from beastmind.table.game import Table
from beastmind.table.journal import markdown, story
from beastmind.table.review import Mistake, Review, Tally

MOST_SHOWN = 3  # mistakes
NOTABLE_LUCK = 0.1
ASSUMPTION = "Winning chances are estimates, with both sides playing well from there on."
RESULTS = {"party": "won", "foes": "lost", "standoff": "a stand-off", None: "unfinished"}


def result_of(table: Table) -> str:
    return f"{table.about['name']}: {RESULTS[table.winner]}."


def _points(share: float) -> str:
    points = round(100 * abs(share))
    return f"{points} point{'s' * (points != 1)}"


def _luck(review: Review) -> str:
    began = f"You began with a winning chance of {estimate(review.points[0].chance)}."
    if abs(review.luck) < NOTABLE_LUCK:
        return f"{began} Luck made little difference."
    verb = "gave" if review.luck > 0 else "cost"
    return f"{began} Along the way, luck {verb} you {_points(review.luck)}."


def _against_average(tally: Tally) -> str:
    gap, figures = tally.got - tally.average, f"({tally.got} against {tally.average:.1f})"
    if abs(gap) < 0.05:
        return f"just at the average {figures}"
    return f"{abs(gap):.1f} {tally.unit} {'over' if gap > 0 else 'under'} average {figures}"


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
    if not wrong:
        return f"No mistakes in your {choices}."
    cost = _points(sum(mistake.cost for mistake in review.mistakes))
    return f"{wrong} mistake{'s' * (wrong != 1)} in your {choices} cost {cost}."


def summary(review: Review) -> list[str]:
    """Luck, the dice and skill, in that order."""
    return [_luck(review), *_dice(review), _skill(review)] if review.points else []


def mistake_in_words(mistake: Mistake) -> str:
    chances = f"{estimate(mistake.best)} down to {estimate(mistake.best - mistake.cost)}"
    return (
        f"{mistake.when}, {mistake.who}: {mistake.chose}, instead of {mistake.better} ({chances})."
    )


def costliest(review: Review) -> list[str]:
    mistakes = enumerate(review.mistakes[:MOST_SHOWN], 1)
    return [
        f"{'Costliest choice' if place == 1 else 'Next'}: {mistake_in_words(mistake)}"
        for place, mistake in mistakes
    ]


def journal(table: Table, review: Review) -> str:
    looking_back = [" ".join(summary(review)), *costliest(review)]
    chapters = [("", story(table)), *[("Looking back", looking_back)] * bool(review.points)]
    return markdown(table.about["name"], chapters)
