"""Finding foes that a party beats about as often as is wanted."""

import random
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from beastmind.rules.rulings.referee import Referee

Draft = dict[str, Any]  # an encounter, less `system` and `party`


class Trial(NamedTuple):
    draft: Draft
    wins: float  # the party's share
    fits: bool


def fit(
    judge: Referee,
    party: Any,
    tier: str,
    aim: float,
    *,
    shapes: Iterable[int],
    halvings: int,
    try_out: Callable[[Draft, int], Trial],
) -> Trial:
    """The first trial that fits, or else the nearest to the aim.

    Each shape is the seed of a line-up, whose strength is found by halving. `try_out` is given
    each draft and its shape.
    """
    tried = []
    for shape in shapes:
        weak, strong = 0.0, 1.0
        for _ in range(halvings):
            strength = (weak + strong) / 2
            trial = try_out(judge.draft(party, tier, random.Random(shape), strength), shape)
            if trial.fits:
                return trial
            tried.append(trial)
            weak, strong = (strength, strong) if trial.wins > aim else (weak, strength)
    return min(tried, key=lambda trial: abs(trial.wins - aim))
