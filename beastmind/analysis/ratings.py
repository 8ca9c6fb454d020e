"""Ratings on the Elo scale: the Bradley-Terry model, with a stand-off as half a win for each."""

from collections.abc import Mapping
from math import log
from typing import Any, NamedTuple

import numpy as np

from beastmind.agents.matches import PRIOR_PAIRS, Z_95
from beastmind.rules.core import Numbers

ELO = 400 / log(10)  # points for each unit of log-odds
STEPS = 100


Interval = tuple[float | None, float | None]  # an end is None where the fights set no limit


class Rating(NamedTuple):
    rating: float
    interval: Interval


def _fit(gaps: Any, points: Any, fights: Any) -> tuple[Any, Any]:
    """The maximum-likelihood strengths, and their covariance if all fights were independent."""
    # Starting from each match's own log-odds keeps Newton's method from overshooting.
    shares, strengths = points / fights, np.zeros(gaps.shape[1])
    aims = np.log(shares / (1 - shares))
    for _ in range(STEPS):
        weights = fights * shares * (1 - shares)
        covariance = np.linalg.inv(gaps.T * weights @ gaps)
        before, strengths = strengths, covariance @ (gaps.T * weights @ aims)
        if np.allclose(strengths, before, atol=1e-9):
            break
        shares = 1 / (1 + np.exp(-gaps @ strengths))
        aims = gaps @ strengths + (points / fights - shares) / (shares * (1 - shares))
    return strengths, covariance


def _variances(gaps: Any, covariance: Any, points: Any, fights: Any) -> Any:
    """The sandwich estimate, clustered by group and stratified by scenario.

    Fights on one encounter are correlated, in a pair and across matches. Each scenario has
    a fixed number of fights, so a group is compared with the mean of its own scenario.
    """
    means = points.sum(axis=2, keepdims=True) / np.maximum(1, fights.sum(axis=2, keepdims=True))
    residuals = (points - fights * means).reshape(len(points), -1)
    influence = covariance @ gaps.T  # of a point in each match on each strength
    used = fights.any(axis=0)
    freedom = used.sum() - used.any(axis=1).sum()
    squares = ((influence @ residuals) ** 2).sum(axis=1)
    shared_fights = 0.5 * (influence**2).sum(axis=1)  # or a perfect score would seem certain
    worst = 2 * np.diag(covariance)  # if a pair's two fights always agree
    total = squares * used.sum() + shared_fights * freedom + PRIOR_PAIRS * worst
    return total / (freedom + PRIOR_PAIRS)


def _took_points(results: Mapping[tuple[int, int], Numbers], agents: int) -> Any:
    """Which agents have scored against which, directly or through a chain of others."""
    took = np.eye(agents, dtype=bool)
    for (a, b), groups in results.items():
        won, lost, standoffs = groups.reshape(-1, 3).sum(axis=0)
        took[a, b] |= won + standoffs > 0
        took[b, a] |= lost + standoffs > 0
    for between in range(agents):
        took |= np.outer(took[:, between], took[between])
    return took


def ratings(results: Mapping[tuple[int, int], Numbers], agents: int, anchor: int) -> list[Rating]:
    """Rate from each pair's `MatchCounts.groups`. All figures are relative to `anchor`."""
    seats = np.eye(agents)
    gaps = np.delete([seats[a] - seats[b] for a, b in results], anchor, axis=1)
    groups = np.array([each.reshape(-1, *each.shape[-2:]) for each in results.values()])
    points, fights = groups @ [1, 0, 0.5], groups.sum(axis=3)  # by match, scenario and group
    # One more fight in each match, shared, keeps a perfect score's rating finite.
    strengths, covariance = _fit(gaps, points.sum(axis=(1, 2)) + 0.5, fights.sum(axis=(1, 2)) + 1)
    margins = Z_95 * np.sqrt(_variances(gaps, covariance, points, fights))

    took = _took_points(results, agents)
    middles = np.insert(ELO * strengths, anchor, 0).tolist()
    halves = np.insert(ELO * margins, anchor, 0).tolist()
    rated = []
    for agent, (middle, half) in enumerate(zip(middles, halves, strict=True)):
        low = middle - half if took[agent, anchor] else None
        high = middle + half if took[anchor, agent] else None
        rated.append(Rating(middle, (low, high)))
    return rated
