"""An agent's exact regret in duels that the solver has solved."""

from typing import NamedTuple

import numpy as np

from beastmind.agents.solver import Solution
from beastmind.errors import InputError
from beastmind.policies.layouts import in_any_layout
from beastmind.policies.scripts import Policy
from beastmind.rules.core import START
from beastmind.rules.dice import Tray
from beastmind.rules.fights import Fights


class Regret(NamedTuple):
    mean: float  # the equity lost a turn
    variance: float  # of that mean


def begun(duel: Fights, count: int, tray: Tray) -> Fights:
    """Copies of a duel that has not begun, each with its own opening rolls."""
    fights = duel[[0] * count].copy()
    fights.records["capped"] = True
    fights.records["policy_seed"] = np.arange(count)
    fights.step(START, tray)
    return fights


def regret(policy: Policy, fights: Fights, solution: Solution, tray: Tray) -> Regret:
    """The agent plays both sides. Each choice loses the gap to the best one's exact equity."""
    lost, playing, policy = np.zeros(len(fights)), fights, in_any_layout(policy)
    while len(playing := playing[~playing.over]):
        equities, actions = solution.equities(playing), policy.choose(playing.read_only())
        gaps = equities.max(axis=1) - equities[np.arange(len(playing)), actions]
        if not np.isfinite(gaps).all():
            raise InputError("a policy chose an action that is not legal.")
        lost[playing.index] += gaps
        playing.step(actions, tray)
    turns = fights.column("turns")
    mean = lost.sum() / turns.sum()
    spread = np.var(lost - mean * turns, ddof=1)  # by the delta method, for a ratio of sums
    return Regret(float(mean), float(spread / len(turns) / turns.mean() ** 2))
