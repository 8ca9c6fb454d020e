"""Looking back on a fight: luck apart from skill, and the costliest choices.

A choice is judged from where the fight stood, before any of its dice, so luck cannot leak into it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from beastmind.agents.playouts import Estimate, Progress, Start, mean_of, play_out
from beastmind.analysis.chances import AssumedPlay
from beastmind.analysis.decisions import Decision, decisions_of
from beastmind.analysis.hints import Turn, glance, hint, rest_of_turn, shortlist
from beastmind.analysis.swings import Swings, swings_of
from beastmind.rules.core import Side
from beastmind.table.game import Table

LEAST_MISTAKE = 0.05  # of winning chance
CERTAIN = 1.5  # margins, or three standard errors, since a fight has many choices
WORTH_A_LOOK = 0.02  # behind, by a rough measure
MOST_LOOKS, MOST_CHECKS = 8, 4
# Seconds of work: for the swings, for all the looks, and for each check.
SWING_SECONDS, LOOK_SECONDS, CHECK_SECONDS = 5.5, 1.8, 0.6
FULL_BUDGET_AT = 6  # combatants. A smaller fight's playouts are cheap, and its player less patient
SHARES = 0.55, 0.2, 0.25  # of a review's time: the swings, the looks and the checks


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
    best: Estimate  # the winning chance with the better choice
    left: Estimate  # and with the one that was made

    @property
    def cost(self) -> float:
        return self.best.value - self.left.value


@dataclass(frozen=True)
class Review:
    swings: Swings | None  # None if the fight has yet to begin
    assumes: str
    round_word: str
    dice: list[Tally]
    choices: int  # that a person made for the party
    mistakes: list[Mistake]  # the costliest first


def tallies(table: Table) -> list[Tally]:
    sums: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0.0])
    for roll in (roll for moment in table.history for roll in moment.rolls):
        total = sums[roll["side"], roll["unit"]]
        total[:] = total[0] + roll["got"], total[1] + roll["average"]
    return [Tally(*kind, int(got), average) for kind, (got, average) in sums.items()]


def _round_word(table: Table) -> str:
    return "beat" if "beat" in table.narrator.tracks(table.fight) else "round"


def budget_for(table: Table, seconds: float) -> float:
    return seconds * min(1, table.fights.rows() / FULL_BUDGET_AT)


def _was_advised(decision: Decision, earlier: list[Decision]) -> bool:
    """A hint names a whole turn, and its later parts are not judged again."""
    turn = [one for one in earlier if one.turn == decision.turn and one.at < decision.at]
    return any(decision.way in rest_of_turn(one.table, one.way) for one in turn)


def _doubts(decisions: list[Decision], swings: Swings) -> list[tuple[Decision, list[Turn]]]:
    """Those that seem worst to the search or in the swings, each with what a hint would weigh."""
    doubts = []
    for decision in decisions:
        glanced = glance(decision.table)
        lost = (
            -gain
            for (cause, before, after), gain in swings.changes
            if cause == "party" and before.at <= decision.at < after.at + len(after.line)
        )
        behind = max(glanced.get(decision.way, 1.0), max(lost, default=0))
        if behind > WORTH_A_LOOK and not _was_advised(decision, decisions):
            doubts.append((behind, decision, glanced))
    doubts.sort(key=lambda doubt: -doubt[0])
    return [(one, shortlist(one.table, glanced)) for _, one, glanced in doubts[:MOST_LOOKS]]


def _suspects(
    doubts: list[tuple[Decision, list[Turn]]], policy: AssumedPlay, progress: Progress
) -> list[tuple[Decision, Turn]]:
    """Those that lose most in a few playouts, each with the turn that did best."""
    starts = [
        Start(decision.table.fights, line)
        for decision, turns in doubts
        for line in (decision.way.line, *(turn.line for turn in turns))
    ]
    seconds = budget_for(doubts[0][0].table, LOOK_SECONDS)
    played = iter(play_out(starts, policy, Side.PARTY, seconds, progress, salt=2))
    found = []
    for decision, turns in doubts:
        chosen, *others = (next(played).utilities.mean() for _ in range(1 + len(turns)))
        worth, turn = max(zip(others, turns, strict=True), key=lambda one: one[0])
        if worth - chosen > WORTH_A_LOOK and turn.ways[0] != decision.way:
            found.append((worth - chosen, decision, turn))
    return [(one, turn) for _, one, turn in sorted(found, key=lambda one: -one[0])[:MOST_CHECKS]]


def _a_hint_allows(decision: Decision, turns: list[Turn]) -> bool:
    """What a hint would have called best, or too close to call, is no mistake."""
    return any(turn.ways[0] == decision.way for turn in turns) and any(
        one.turn.ways[0] == decision.way and one.is_close for one in hint(decision.table)
    )


def _mistakes(
    decisions: list[Decision], swings: Swings, policy: AssumedPlay, progress: Progress
) -> Iterator[Mistake]:
    """Each suspect is checked on fresh dice, since the worst of many looks worse than it is."""
    if not (doubts := _doubts(decisions, swings)):
        return
    shortlists = {decision.at: turns for decision, turns in doubts}
    suspects = _suspects(doubts, policy, lambda share: progress(share * SHARES[1]))
    for decision, turn in suspects:
        then = decision.table
        starts = [Start(then.fights, turn.line), Start(then.fights, decision.way.line)]
        better, chosen = play_out(
            starts, policy, Side.PARTY, budget_for(then, CHECK_SECONDS), salt=3
        )
        progress(SHARES[2] / len(suspects))
        gaps = mean_of(better.wins - chosen.wins), mean_of(better.utilities - chosen.utilities)
        clear = all(gap.value >= max(LEAST_MISTAKE, CERTAIN * gap.margin) for gap in gaps)
        if clear and not _a_hint_allows(decision, shortlists[decision.at]):
            when = f"{_round_word(then)} {then.fight.round_number}"
            chances = better.chance, chosen.chance
            yield Mistake(decision.at, when, then.actor, decision.way.text, str(turn), *chances)


def review_of(table: Table, progress: Progress = lambda _: None) -> Review:
    policy, decisions = AssumedPlay(table), list(decisions_of(table))
    swings = swings_of(
        table, budget_for(table, SWING_SECONDS), lambda share: progress(share * SHARES[0])
    )
    found = _mistakes(decisions, swings, policy, progress) if swings else ()
    mistakes = sorted(found, key=lambda mistake: -mistake.cost)
    return Review(swings, str(policy), _round_word(table), tallies(table), len(decisions), mistakes)
