"""Reviewing a fight: how much was luck, how much was skill, and the costliest choices.

A choice is judged from the position before any of its dice, so luck cannot affect its grade.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from beastmind.agents.playouts import Estimate, Progress, Start, mean_of, play_out
from beastmind.analysis.attribution import Attribution, attribute
from beastmind.analysis.decisions import MenuDecision, decisions_of
from beastmind.analysis.hints import CandidateTurn, hint, quick_regrets, rest_of_turn, shortlist
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.rules.core import Side
from beastmind.rules.live.fight import LiveFight

# Mistakes are found in three stages: a quick search, a few playouts, and a check on fresh dice.
LEAST_MISTAKE = 0.05  # in winning chance
CERTAIN = 1.5  # 95% margins, or three standard errors, since a fight has many choices
WORTH_SCREENING = 0.02  # a rough regret above this goes on to the next stage
MOST_SCREENED, MOST_CHECKS = 8, 4
# Seconds of work for the attribution, for all of the screening, and for each check.
ATTRIBUTION_SECONDS, SCREENING_SECONDS, CHECK_SECONDS = 5.5, 1.8, 0.6
ATTRIBUTION_SHARE, SCREENING_SHARE, CHECK_SHARE = 0.55, 0.2, 0.25  # of the progress bar
FULL_BUDGET_AT = 6  # combatants. A smaller fight has cheaper playouts and a less patient player

Shortlists = dict[MenuDecision, list[CandidateTurn]]


class DiceTotal(NamedTuple):
    side: str
    unit: str
    got: int
    average: float


class Mistake(NamedTuple):
    at: int  # the index in the history
    when: str
    who: str
    chose: str
    better: str
    best: Estimate  # the winning chance with the better choice
    left: Estimate  # the winning chance with the choice that was made

    @property
    def cost(self) -> float:
        return self.best.value - self.left.value


@dataclass(frozen=True)
class Review:
    attribution: Attribution | None  # None if the fight has not begun
    assumes: str  # who played the playouts
    round_word: str
    dice: list[DiceTotal]
    choices: int  # how many a person made for the party
    mistakes: list[Mistake]  # the costliest first


def dice_totals(fight: LiveFight) -> list[DiceTotal]:
    got: Counter[tuple[str, str]] = Counter()
    averages: dict[tuple[str, str], float] = {}
    for roll in (roll for snapshot in fight.history for roll in snapshot.rolls):
        kind = roll["side"], roll["unit"]
        got[kind] += roll["got"]
        averages[kind] = averages.get(kind, 0.0) + roll["average"]
    return [DiceTotal(*kind, got[kind], average) for kind, average in averages.items()]


def _round_word(fight: LiveFight) -> str:
    return "beat" if "beat" in fight.narrator.tracks(fight.record) else "round"


def budget_for(fight: LiveFight, seconds: float) -> float:
    return seconds * min(1, fight.fights.rows() / FULL_BUDGET_AT)


def _continues_a_hint(decision: MenuDecision, decisions: list[MenuDecision]) -> bool:
    """A hint names a whole turn, so the later parts of such a turn are not judged again."""
    return any(
        decision.item in rest_of_turn(earlier.fight, earlier.item)
        for earlier in decisions
        if earlier.at < decision.at and earlier.fight.turn == decision.fight.turn
    )


def _questionable(decisions: list[MenuDecision], attribution: Attribution) -> Shortlists:
    """The decisions that the search or the attribution rates worst, and their alternatives."""
    found = []
    for decision in decisions:
        regrets = quick_regrets(decision.fight)
        losses = (
            -gain
            for (cause, before, after), gain in attribution.changes
            if cause == "party" and before.at <= decision.at < after.at + len(after.line)
        )
        behind = max(regrets.get(decision.item, 1.0), max(losses, default=0))
        if behind > WORTH_SCREENING and not _continues_a_hint(decision, decisions):
            found.append((behind, decision, regrets))
    found.sort(key=lambda one: -one[0])
    return {one: shortlist(one.fight, regrets) for _, one, regrets in found[:MOST_SCREENED]}


def _suspects(
    shortlists: Shortlists, policy: PlayoutPolicy, seconds: float, progress: Progress
) -> list[tuple[MenuDecision, CandidateTurn]]:
    """The decisions that lose most in a few playouts, each with the turn that did best."""
    starts = [
        Start(decision.fight.fights, line)
        for decision, turns in shortlists.items()
        for line in (decision.item.line, *(turn.line for turn in turns))
    ]
    played = iter(play_out(starts, policy, Side.PARTY, seconds, progress, salt=2))
    found = []
    for decision, turns in shortlists.items():
        chosen, *others = (next(played).utilities.mean() for _ in range(1 + len(turns)))
        value, turn = max(zip(others, turns, strict=True), key=lambda one: one[0])
        if value - chosen > WORTH_SCREENING and turn.items[0] != decision.item:
            found.append((value - chosen, decision, turn))
    found.sort(key=lambda one: -one[0])
    return [(decision, turn) for _, decision, turn in found[:MOST_CHECKS]]


def _a_hint_allows(decision: MenuDecision, turns: list[CandidateTurn]) -> bool:
    """A choice that a hint would have called best, or too close to call, is no mistake."""
    return any(turn.items[0] == decision.item for turn in turns) and any(
        one.turn.items[0] == decision.item and one.is_close for one in hint(decision.fight)
    )


def _mistakes(
    shortlists: Shortlists, policy: PlayoutPolicy, progress: Progress
) -> Iterator[Mistake]:
    """Each suspect is checked on fresh dice, since the worst of many looks worse than it is."""
    seconds = budget_for(next(iter(shortlists)).fight, SCREENING_SECONDS)
    suspects = _suspects(shortlists, policy, seconds, lambda done: progress(done * SCREENING_SHARE))
    for decision, turn in suspects:
        at, then, item = decision
        starts = [Start(then.fights, turn.line), Start(then.fights, item.line)]
        seconds = budget_for(then, CHECK_SECONDS)
        better, chosen = play_out(starts, policy, Side.PARTY, seconds, salt=3)
        progress(CHECK_SHARE / len(suspects))
        gaps = mean_of(better.wins - chosen.wins), mean_of(better.utilities - chosen.utilities)
        is_clear = all(gap.value >= max(LEAST_MISTAKE, CERTAIN * gap.margin) for gap in gaps)
        if is_clear and not _a_hint_allows(decision, shortlists[decision]):
            when = f"{_round_word(then)} {then.round}"
            yield Mistake(at, when, then.actor, item.text, str(turn), better.chance, chosen.chance)


def review_of(fight: LiveFight, progress: Progress = lambda _: None) -> Review:
    policy, decisions = PlayoutPolicy(fight), list(decisions_of(fight))
    seconds = budget_for(fight, ATTRIBUTION_SECONDS)
    attribution = attribute(fight, seconds, lambda done: progress(done * ATTRIBUTION_SHARE))
    mistakes = []
    if attribution and (shortlists := _questionable(decisions, attribution)):
        mistakes = sorted(_mistakes(shortlists, policy, progress), key=lambda one: -one.cost)
    dice = dice_totals(fight)
    return Review(attribution, str(policy), _round_word(fight), dice, len(decisions), mistakes)
