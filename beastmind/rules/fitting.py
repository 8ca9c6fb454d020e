"""Searching for foes that a party beats about as often as is wanted."""

import random
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from beastmind.rules.rulings.referee import Referee

Draft = dict[str, Any]  # an encounter file's data, without `system` and `party`


class Trial(NamedTuple):
    draft: Draft
    wins: float  # the share of fights that the party won
    fits: bool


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
    """The first trial that fits, or else the one whose win rate is nearest to `aim`.

    Each of `shapes` seeds a line-up of foes, whose strength is then found by bisection. `try_out`
    measures a draft, and is also given its shape.
    """
    tried = []
    for shape in shapes:
        weak, strong = 0.0, 1.0
        for _ in range(halvings):
            strength = (weak + strong) / 2
            trial = try_out(referee.draft(party, tier, random.Random(shape), strength), shape)
            if trial.fits:
                return trial
            tried.append(trial)
            weak, strong = (strength, strong) if trial.wins > aim else (weak, strength)
    return min(tried, key=lambda trial: abs(trial.wins - aim))
