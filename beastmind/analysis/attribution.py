"""How the party's winning chance moved through a fight, split into choices, rulings and luck.

A choice is worth the chance after it, with its dice not yet rolled, minus the chance before it.
A choice that the playout policy always makes is worth nothing. Rulings are measured in the same
way. Whatever else lies between the starting chance and the result is luck.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import hypot
from typing import NamedTuple

import numpy as np

from beastmind.agents.playouts import (
    SECONDS_PER_LINE,
    Estimate,
    Line,
    Progress,
    Results,
    Start,
    mean_of,
    play_out,
    reseed_policies,
)
from beastmind.analysis.decisions import PARTY, actions_taken, chooser
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Side, Winner
from beastmind.rules.fights import Fights
from beastmind.rules.live.commands import CHOOSE
from beastmind.rules.live.fight import LiveFight

POLICY_SAMPLES = 32  # a weaker level does not always make the same choice
RULINGS = "rulings"


class FightPosition(NamedTuple):
    at: int  # the index in the history
    line: Line = ()  # a choice that has been made there, with its dice not yet rolled


class ChanceChange(NamedTuple):
    cause: str  # a `chooser`, or RULINGS
    before: FightPosition
    after: FightPosition


class ChartPoint(NamedTuple):
    at: int
    round: int
    chance: Estimate  # that the party wins
    final: bool
    what: str  # what happened since the point before


@dataclass(frozen=True)
class Attribution:
    """The first point's chance, `luck` and `causes` add up to the last point's chance."""

    points: list[ChartPoint]  # the start, each of the party's turns, and the end
    luck: Estimate
    causes: dict[str, Estimate]  # "party" and "foes" for their choices, and any others
    changes: list[tuple[ChanceChange, float]]  # the terms of those sums, each very noisy


def _always_chosen(fights: Fights, action: int, policy: Policy) -> bool:
    samples = fights[np.zeros(POLICY_SAMPLES, np.int64)].copy()
    reseed_policies(samples, np.arange(POLICY_SAMPLES))
    return bool((policy.choose(samples) == action).all())


def _continues(step: ChanceChange, found: list[ChanceChange]) -> bool:
    return bool(found) and (found[-1].cause, found[-1].after) == (step.cause, step.before)


def _changes(fight: LiveFight, policy: Policy) -> list[ChanceChange]:
    """Steps that have the same cause, and no roll between them, are merged."""
    rules, found = fight.rules, list[ChanceChange]()
    actions = {taken.at: taken.action for taken in actions_taken(fight)}
    for at, (before, after) in enumerate(pairwise(fight.history)):
        fights = before.fights(rules)
        if at in actions:
            rolls = after.pending or after.rolls or after.stream != before.stream
            end = FightPosition(at, (actions[at],)) if rolls else FightPosition(at + 1)
            step = ChanceChange(chooser(fights.first), FightPosition(at), end)
            if not _continues(step, found) and _always_chosen(fights, actions[at], policy):
                continue
        else:
            is_roll = before.pending and before.pending.startswith(CHOOSE) and not after.pending
            still_over = fights.over[0] and after.fights(rules).first.winner == fights.first.winner
            if after.packed == before.packed or is_roll or still_over or not fights.first.decisions:
                continue
            step = ChanceChange(RULINGS, FightPosition(at), FightPosition(at + 1))
        if _continues(step, found):
            step = step._replace(before=found.pop().before)
        found.append(step)
    return found


def _charted(fight: LiveFight) -> dict[FightPosition, str]:
    """The positions on the chart, each with what happened since the one before."""
    charted: dict[FightPosition, str] = {}
    story, latest_turn = list[str](), None
    for at, snapshot in enumerate(fight.history):
        record = snapshot.fights(fight.rules).first
        story += snapshot.story
        is_over, turn = record.winner != Winner.NONE, (int(record.turns), record.winner)
        is_wanted = is_over or not charted or chooser(record) == PARTY
        starts_turn = is_wanted and turn != latest_turn and not snapshot.pending
        is_left_there = at == len(fight.history) - 1 and not is_over
        if record.decisions and (starts_turn or is_left_there):
            charted[FightPosition(at)] = " ".join(story)
            story, latest_turn = [], turn
    return charted


def attribute(fight: LiveFight, seconds: float, progress: Progress) -> Attribution | None:
    """None if the fight has not begun."""
    if not (charted := _charted(fight)):
        return None
    policy = PlayoutPolicy(fight)
    steps, first, last = _changes(fight, policy), min(charted), max(charted)
    positions = dict.fromkeys([*charted, *(end for step in steps for end in step[1:])])
    starts = {one: Start(fight.history[one.at].fights(fight.rules), one.line) for one in positions}
    final = {
        one: float(start.fights.first.winner == Winner.PARTY)
        for one, start in starts.items()
        if start.fights.over[0]
    }
    results: dict[FightPosition, Results] = {}
    if undecided := [one for one in positions if one not in final]:
        played = play_out([starts[one] for one in undecided], policy, Side.PARTY, seconds, progress)
        results = dict(zip(undecided, played, strict=True))
    wins = {one: np.array([won]) for one, won in final.items()}
    wins |= {one: own.wins for one, own in results.items()}
    for one in {first, last} - set(final):  # these two are quoted, so they may need more playouts
        (alone,) = play_out([starts[one]], policy, Side.PARTY, SECONDS_PER_LINE, salt=1)
        results[one] = max(results[one], alone, key=lambda own: len(own.wins))
    chances = {one: Estimate(won, 0.0) for one, won in final.items()}
    chances |= {one: own.chance for one, own in results.items()}
    gains = {step: wins[step.after] - wins[step.before] for step in steps}

    def total(*causes: str) -> Estimate:
        terms = [gain for step, gain in gains.items() if step.cause in causes]
        samples = np.sum(np.broadcast_arrays(0.0, *terms), axis=0)
        return mean_of(samples) if samples.size > 1 else Estimate(float(samples.sum()), 0.0)

    causes = dict.fromkeys(["party", "foes", *(step.cause for step in steps)])
    start, end, explained = chances[first], chances[last], total(*causes)
    margin = hypot(start.margin, end.margin, explained.margin) if first != last else 0.0
    points = []
    for one, what in charted.items():
        round_number = int(starts[one].fights.first.round_number)
        points.append(ChartPoint(one.at, round_number, chances[one], one in final, what))
    return Attribution(
        points,
        Estimate(end.value - start.value - explained.value, margin),
        {cause: total(cause) for cause in causes},
        [(step, float(gain.mean())) for step, gain in gains.items()],
    )
