"""The `master` level: rollouts of the best few choices.

It cannot see future rolls, because a `Fights` holds no dice. Its own dice are seeded from the
fight's `policy_seed` and decision count.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from beastmind.agents.candidate_policy import CandidatePolicy
from beastmind.agents.playouts import SECONDS_PER_LINE, Line, LineResult, compare
from beastmind.agents.rollouts import Prior, Samples, gains
from beastmind.policies.scripts import Policy
from beastmind.policies.sensible import sensible
from beastmind.rules.core import Numbers
from beastmind.rules.fights import Fights
from beastmind.rules.selection import NO_ACTION

CANDIDATES = 5
PRUNING_GAP = 8.0  # a choice is not tried if its logit is this far below the best
EQUITY_A_LOGIT = 0.005  # in a fight that is even
NETWORK_ERROR = 0.03  # of the gains that the logits stand for
USUAL_GAIN = 0.1  # the spread of equity among a decision's lines
WORK, QUICK_WORK = 2_000_000, 500_000  # for one decision


class Ranked(NamedTuple):
    """A line's place in a ranking. The figure is too rough to show to a player."""

    line: Line
    behind: float  # its gap to the best line in winning chance, counting time and Stamina


@dataclass(frozen=True)
class Search:
    """A policy that can also rate lines. A line is a few of the actor's choices in one turn.

    If a line's next choice is not legal yet, the rollout's policy chooses, and the line continues
    later. Unless `base` is a candidate network, scripts play the rollouts.
    """

    base: Policy  # `expert`
    work: int = WORK
    slow = True  # so matches hand out its fights singly, and default to fewer
    layout_version = None  # lines and choices are numbered as the fights' own layout has them

    @property
    def _network(self) -> CandidatePolicy | None:
        return self.base if isinstance(self.base, CandidatePolicy) else None

    def choose(self, fights: Fights) -> Numbers:
        return np.array([self.rank(fights[row])[0].line[0] for row in range(len(fights))], np.int64)

    def rank(
        self, fights: Fights, lines: Sequence[Line] | None = None, quick: bool = False
    ) -> list[Ranked]:
        """One fight's lines, the best first. By default, they are the best few single choices."""
        most = CANDIDATES if lines is None else len(lines)
        lines, prior = self._candidates(fights) if lines is None else (lines, _flat(lines))
        work = min(self.work, QUICK_WORK) if quick else self.work
        means = gains(fights, lines, prior, work, self._network) if len(lines) > 1 else prior.means
        return _ranking(lines, means)[:most]

    def appraise(
        self, fights: Fights, lines: Sequence[Sequence[int]] | None = None
    ) -> list[LineResult]:
        """The winning chance of each line, the best first, by playouts between two `expert`s."""
        lines = lines or [line for line, _ in self.rank(fights, quick=True)]
        return compare(fights, [*map(tuple, lines)], self.base, SECONDS_PER_LINE * len(lines))

    def _candidates(self, fights: Fights) -> tuple[list[Line], Prior]:
        """`base`'s own choice is the first."""
        allowed = np.flatnonzero(sensible(fights)[0]).tolist()
        if self._network and len(allowed) > 1:
            readings = self._network.read(fights)
            actions = fights.layout.actions_from(fights.rules.layout, readings.actions[0])
            logits = np.where(actions == NO_ACTION, -np.inf, readings.logits[0])
            best = np.argsort(-logits, kind="stable")[:CANDIDATES]
            best = best[logits[best] > logits[best[0]] - PRUNING_GAP]
            stakes = 1.1 - float(readings.values[0, 0]) ** 2
            if len(best):
                means = (logits[best] - logits[best[0]]).astype(float) * EQUITY_A_LOGIT * stakes
                return [(int(one),) for one in actions[best]], Prior(means, NETWORK_ERROR)
        usual = int(self.base.choose(fights)[0]) if len(allowed) > 1 else allowed[0]
        lines: list[Line] = [(action,) for action in dict.fromkeys([usual, *allowed])]
        means = np.full(len(lines), -USUAL_GAIN / 2)
        means[0] = 0
        return lines, Prior(means, USUAL_GAIN)


def _flat(lines: Sequence[Line]) -> Prior:
    return Prior(np.zeros(len(lines)), 2 * USUAL_GAIN)


def _ranking(lines: Sequence[Line], equities: Samples) -> list[Ranked]:
    order = np.argsort(-equities, kind="stable")
    return [Ranked(lines[at], float(equities.max() - equities[at]) / 2) for at in order]
