"""How the party's winning chance moved through a fight, and what moved it.

A choice is worth the chance with it made and its dice still to fall, less the chance before it.
A choice that the assumed play would surely have made is worth nothing. Rulings are measured
likewise, and all the rest of the way from the start to the result is the dice.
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
from beastmind.analysis.chances import AssumedPlay
from beastmind.analysis.decisions import steps_of
from beastmind.jit.records import word
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Side, Winner
from beastmind.rules.fights import Fights
from beastmind.table.deeds import CHOOSE
from beastmind.table.game import Table

LAPSE_TRIES = 32
RULINGS = "rulings"


class Position(NamedTuple):
    at: int  # in the history
    line: Line = ()  # the choice that has been made there, with its dice still to fall


class Change(NamedTuple):
    cause: str  # "party", "foes" or RULINGS
    before: Position
    after: Position


class Point(NamedTuple):
    at: int
    round: int
    chance: Estimate  # the party's
    final: bool
    what: str  # happened on the way to it


@dataclass(frozen=True)
class Swings:
    """The first point's chance, luck and `causes` add up to the last point's."""

    points: list[Point]  # the start, each of the party's turns, and the end
    luck: Estimate
    causes: dict[str, Estimate]  # "party" and "foes" for their choices, and any RULINGS
    changes: list[tuple[Change, float]]  # what those are made of, each very rough


def _is_assumed(fights: Fights, action: int, policy: Policy) -> bool:
    tries = fights[np.zeros(LAPSE_TRIES, np.int64)].copy()
    reseed_policies(tries, np.arange(LAPSE_TRIES))
    return bool((policy.choose(tries) == action).all())


def _follows(change: Change, found: list[Change]) -> bool:
    return bool(found) and (found[-1].cause, found[-1].after) == (change.cause, change.before)


def _changes(table: Table, policy: Policy) -> list[Change]:
    """Those of one cause with no roll between them are one."""
    history, rules, found = table.history, table.rules, list[Change]()
    actions = {step.at: step.action for step in steps_of(table)}
    for at, (before, moment) in enumerate(pairwise(history)):
        fights = before.fights(rules)
        if at in actions:
            rolls = moment.pending or moment.rolls or moment.stream != before.stream
            after = Position(at, (actions[at],)) if rolls else Position(at + 1)
            change = Change(word(Side(fights.first.side)), Position(at), after)
            if not _follows(change, found) and _is_assumed(fights, actions[at], policy):
                continue
        else:
            rolled_in = before.pending and before.pending.startswith(CHOOSE) and not moment.pending
            still_over = fights.over[0] and moment.fights(rules).first.winner == fights.first.winner
            if moment.packed == before.packed or rolled_in or still_over or not _begun(fights):
                continue
            change = Change(RULINGS, Position(at), Position(at + 1))
        if _follows(change, found):
            change = change._replace(before=found.pop().before)
        found.append(change)
    return found


def _begun(fights: Fights) -> bool:
    return bool(fights.first.decisions)


def _shown(table: Table) -> list[tuple[int, str]]:
    """The moments that are charted, each with what happened on the way to it."""
    shown, told, latest = list[tuple[int, str]](), list[str](), None
    for at, moment in enumerate(table.history):
        fights = moment.fights(table.rules)
        fight, told = fights.first, told + moment.story
        turn, is_last = (int(fight.turns), fight.winner), at == len(table.history) - 1
        begins = (fights.over[0] or not shown or fight.side == Side.PARTY) and turn != latest
        if _begun(fights) and ((begins and not moment.pending) or (is_last and not fights.over[0])):
            shown.append((at, " ".join(told)))
            told, latest = [], turn
    return shown


def swings_of(table: Table, seconds: float, progress: Progress) -> Swings | None:
    """None if the fight has yet to begin."""
    if not (shown := _shown(table)):
        return None
    policy = AssumedPlay(table)
    changes, charted = _changes(table, policy), [Position(at) for at, _ in shown]
    positions = dict.fromkeys([*charted, *(end for change in changes for end in change[1:])])
    starts = {one: Start(table.history[one.at].fights(table.rules), one.line) for one in positions}
    final = {
        one: float(start.fights.first.winner == Winner.PARTY)
        for one, start in starts.items()
        if start.fights.over[0]
    }
    results: dict[Position, Results] = {}
    if going := [one for one in positions if one not in final]:
        played = play_out([starts[one] for one in going], policy, Side.PARTY, seconds, progress)
        results = dict(zip(going, played, strict=True))
    wins = {one: np.array([won]) for one, won in final.items()}
    wins |= {one: own.wins for one, own in results.items()}
    for one in {charted[0], charted[-1]} - set(final):  # these are quoted, so they may need more
        (alone,) = play_out([starts[one]], policy, Side.PARTY, SECONDS_PER_LINE, salt=1)
        results[one] = max(results[one], alone, key=lambda own: len(own.wins))
    chances = {one: Estimate(won, 0.0) for one, won in final.items()}
    chances |= {one: own.chance for one, own in results.items()}

    gains = [wins[change.after] - wins[change.before] for change in changes]

    def total(*causes: str) -> Estimate:
        own = [gain for change, gain in zip(changes, gains, strict=True) if change.cause in causes]
        samples = np.sum(np.broadcast_arrays(0.0, *own), axis=0)
        return mean_of(samples) if samples.size > 1 else Estimate(float(samples.sum()), 0.0)

    causes = dict.fromkeys(["party", "foes", *(change.cause for change in changes)])
    start, end, explained = chances[charted[0]], chances[charted[-1]], total(*causes)
    doubt = hypot(start.margin, end.margin, explained.margin) if len(charted) > 1 else 0.0
    points = [
        Point(at, int(starts[one].fights.first.round_number), chances[one], one in final, what)
        for (at, what), one in zip(shown, charted, strict=True)
    ]
    return Swings(
        points,
        Estimate(end.value - start.value - explained.value, doubt),
        {cause: total(cause) for cause in causes},
        [(change, float(gain.mean())) for change, gain in zip(changes, gains, strict=True)],
    )
