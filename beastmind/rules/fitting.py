"""Searching for foes that a party beats about as often as is wanted."""

import random
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from beastmind.rules.rulings.referee import Referee

Draft = dict[str, Any]  # an encounter file's data, without `system` and `party`


class Trial(NamedTuple):
    draft: Draft
    wins: float  # the share of fights that the party won
    fits: bool


def bisect_strength(aim: float, halvings: int, try_out: Callable[[float], Trial]) -> Trial:
    """Search strengths from 0 to 1. Returns the first trial that fits, or else the nearest."""
    tried, weak, strong = [], 0.0, 1.0
    for _ in range(halvings):
        strength = (weak + strong) / 2
        tried.append(trial := try_out(strength))
        if trial.fits:
            break
        weak, strong = (strength, strong) if trial.wins > aim else (weak, strength)
    return best_of(tried, aim)


def best_of(trials: Iterable[Trial], aim: float) -> Trial:
    """The first trial that fits, or else the one whose win rate is nearest to `aim`."""
    tried = []
    for trial in trials:
        if trial.fits:
            return trial
        tried.append(trial)
    return min(tried, key=lambda trial: abs(trial.wins - aim))


def fit(
    referee: Referee,
    party: Any,
    tier: str,
    aim: float,
    *,
    shapes: Iterable[int],
    halvings: int,
    try_out: Callable[[Draft, int], Trial],
) -> Trial:
    """The best of the referee's drafts.

    Each of `shapes` seeds a line-up of foes, whose strength is then found by bisection. `try_out`
    measures a draft, and is also given its shape.
    """

    def drafted(shape: int, strength: float) -> Trial:
        return try_out(referee.draft(party, tier, random.Random(shape), strength), shape)

    return best_of((bisect_strength(aim, halvings, partial(drafted, one)) for one in shapes), aim)
