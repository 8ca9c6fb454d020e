"""Looking back on a fight: luck apart from skill.

A choice is judged from where the fight stood, before any of its dice. Luck is how far each roll
moved the winning chance from where it would be on average. So neither can leak into the other.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from beastmind.agents.roster import searcher
from beastmind.rules.core import Side
from beastmind.rules.fights import new_tray
from beastmind.table.decisions import Decision, decisions_of, steps_of
from beastmind.table.game import Table
from beastmind.table.hints import (
    CLOSE_LOOK,
    glance,
    hint,
    in_words,
    rest_of_turn,
    weigh,
    whole_turn_of,
)

LEAST_MISTAKE = 0.05  # of winning chance
CERTAIN = 3.0  # standard errors. More than a hint asks for, since a fight has many choices
WORTH_A_LOOK = 0.02  # behind the best, at a glance
MOST_LOOKS = 12
REROLLS, FEWEST_REROLLS, ALL_REROLLS = 256, 16, 10_000


class Point(NamedTuple):
    at: int  # in the history
    round: int
    chance: float  # the party's
    final: bool
    what: str  # happened on the way to it


class Tally(NamedTuple):
    side: str
    unit: str
    got: int
    average: float


class Mistake(NamedTuple):
    at: int
    when: str
    who: str
    chose: str
    better: str
    best: float  # the winning chance with the better choice
    cost: float


@dataclass(frozen=True)
class Review:
    points: list[Point]  # none, if the fight has yet to begin
    round_word: str
    luck: float  # the party's, in winning chance
    dice: list[Tally]
    choices: int  # that a person made for the party
    mistakes: list[Mistake]  # the costliest first


def _points(table: Table) -> list[Point]:
    """The start, each of the party's turns, and the end."""
    search = searcher(table.rules)
    points, told, latest = list[Point](), list[str](), None
    for at, moment in enumerate(table.history):
        fights = moment.fights(table.rules)
        fight, told = fights.first, told + moment.story
        turn, over = (int(fight.turns), fight.winner), bool(fights.over[0])
        is_shown = over or not points or fight.side == Side.PARTY
        if is_shown and turn != latest and not moment.pending:
            chance = float(search.chances(fights)[0])
            points.append(Point(at, int(fight.round_number), chance, over, " ".join(told)))
            told, latest = [], turn
    return points


def _luck(table: Table) -> float:
    history, rules, rolled = table.history, table.rules, []
    for step in steps_of(table):
        end = next((moment for moment in history[step.at + 1 :] if not moment.pending), None)
        if end and end.rolls:
            rolled.append((step, end))
    rerolls = max(FEWEST_REROLLS, min(REROLLS, ALL_REROLLS // max(1, len(rolled))))
    search, tray, luck = searcher(rules), new_tray(0), 0.0
    for step, end in rolled:
        again = history[step.at].fights(rules)[np.zeros(rerolls, np.int64)].copy()
        again.step(step.action, tray)
        luck += float(search.chances(end.fights(rules))[0] - search.chances(again).mean())
    return luck


def tallies(table: Table) -> list[Tally]:
    sums: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0.0])
    for roll in (roll for moment in table.history for roll in moment.rolls):
        total = sums[roll["side"], roll["unit"]]
        total[:] = total[0] + roll["got"], total[1] + roll["average"]
    return [Tally(*kind, int(got), average) for kind, (got, average) in sums.items()]


def _round_word(table: Table) -> str:
    return "beat" if "beat" in table.narrator.tracks(table.fight) else "round"


def _was_advised(decision: Decision, earlier: list[Decision]) -> bool:
    """A hint names a whole turn, and its later parts are not judged again."""
    turn = [one for one in earlier if one.turn == decision.turn and one.at < decision.at]
    return any(decision.way in rest_of_turn(one.table, one.way) for one in turn)


def mistakes_in(decisions: list[Decision]) -> Iterator[Mistake]:
    """Each is measured against the very hint that the player could have asked for."""
    doubts = []
    for decision in decisions:
        glanced = glance(decision.table)
        behind = next((one.option.behind for one in glanced if one.way == decision.way), 1.0)
        if behind > WORTH_A_LOOK and not _was_advised(decision, decisions):
            doubts.append((behind, decision, glanced))
    for _, decision, glanced in sorted(doubts, key=lambda doubt: -doubt[0])[:MOST_LOOKS]:
        then, hinted = decision.table, hint(decision.table, glanced)
        if any(one.way == decision.way and one.is_close for one in hinted):
            continue
        best = hinted[0].way
        better, chosen = weigh(then, [best, decision.way], CLOSE_LOOK)
        cost, gap = better.option.wins - chosen.option.wins, chosen.option.behind
        clear = min(cost, gap) >= max(LEAST_MISTAKE, CERTAIN * chosen.option.behind_error)
        if clear and better.way == best:
            when = f"{_round_word(then)} {then.fight.round_number}"
            yield Mistake(
                decision.at,
                when,
                then.actor,
                decision.way.text,
                in_words(whole_turn_of(then, best)),
                better.option.wins,
                cost,
            )


def review_of(table: Table) -> Review:
    points, decisions = _points(table), list(decisions_of(table))
    mistakes = sorted(mistakes_in(decisions), key=lambda mistake: -mistake.cost)
    return Review(
        points, _round_word(table), _luck(table), tallies(table), len(decisions), mistakes
    )
