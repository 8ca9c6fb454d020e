"""Positions in which one turn is clearly the best, and judging a player's turn against it."""

from typing import NamedTuple

from beastmind.agents.playouts import Estimate, Line, Start, mean_of, play_out
from beastmind.analysis.decisions import MenuItem
from beastmind.analysis.hints import CandidateTurn, quick_regrets, rest_of_turn, shortlist
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.rules.core import Side
from beastmind.rules.live.fight import LiveFight

LEAST_GAP = 0.10  # in winning chance, over any turn with another Action
GOOD_ENOUGH = 0.05  # a turn this near to the best solves the puzzle too
WORTH_PLAYING = 0.4  # the least chance that the best turn may leave
RIVALS, MOST_RANKED = 4, 14
SCREENING, CHECK, GRADING = 0.15, 1.0, 0.6  # seconds of work
SCREENING_DICE, CHECK_DICE, GRADING_DICE = 11, 12, 13


class Solution(NamedTuple):
    turn: CandidateTurn
    gap: Estimate  # over the nearest rival, on fresh dice


def _action_of(items: list[MenuItem]) -> int:
    """What a turn is mainly spent on, whatever Command or free move goes with it."""
    return next((one for one in reversed(items) if one.instead_of is None), items[0]).line[-1]


def _weighed(
    fight: LiveFight, lines: list[Line], seconds: float, dice: int
) -> tuple[float, Estimate]:
    """The first line's winning chance, and its least lead over the others."""
    starts = [Start(fight.fights, line) for line in lines]
    best, *others = play_out(starts, PlayoutPolicy(fight), Side.PARTY, seconds, salt=dice)
    return best.chance.value, min(mean_of(best.wins - one.wins) for one in others)


def only_turn(fight: LiveFight) -> Solution | None:
    """The best turn, if the whole margin of its lead is LEAST_GAP or more."""
    regrets = quick_regrets(fight)
    first, *others = [*regrets][:MOST_RANKED]
    action, rivals = _action_of([first, *rest_of_turn(fight, first)]), list[MenuItem]()
    for item in others:
        if len(rivals) < RIVALS and _action_of([item, *rest_of_turn(fight, item)]) != action:
            if regrets[item] < LEAST_GAP:
                return None
            rivals.append(item)
    turns = shortlist(fight, regrets) if rivals else []
    if not (best := next((one for one in turns if one.items[0] == first), None)):
        return None
    lines = [best.line, *(item.line for item in rivals)]
    lines += [one.line for one in turns if _action_of(one.items) != action]
    chance, gap = _weighed(fight, lines, SCREENING, SCREENING_DICE)
    if chance < WORTH_PLAYING or gap.value < LEAST_GAP:
        return None
    _, gap = _weighed(fight, lines, CHECK, CHECK_DICE)
    return Solution(best, gap) if gap.value - gap.margin >= LEAST_GAP else None


class Grade(NamedTuple):
    best: Estimate  # the winning chances
    chosen: Estimate
    is_solved: bool


def grade(fight: LiveFight, best: Line, chosen: Line) -> Grade:
    """`fight` is at the puzzle's position, so the dice that the player then rolled do not count."""
    starts = [Start(fight.fights, best), Start(fight.fights, chosen)]
    first, second = play_out(starts, PlayoutPolicy(fight), Side.PARTY, GRADING, salt=GRADING_DICE)
    is_solved = mean_of(first.wins - second.wins).value <= GOOD_ENOUGH
    return Grade(first.chance, second.chance, is_solved)
