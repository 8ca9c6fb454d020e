"""Handing a policy the features and action numbers that it was written for."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.policies.scripts import Policy, Script, Scripted
from beastmind.rules.core import Numbers
from beastmind.rules.fights import Fights
from beastmind.rules.layout import FIRST_LAYOUT, Layout
from beastmind.rules.selection import NO_ACTION

Chooser = Callable[[Fights], Numbers]


def choose_among(
    fights: Fights, which: NDArray[np.bool_], chooser: Chooser, otherwise: Chooser
) -> Numbers:
    """Let `chooser` decide the fights where `which` is true, and `otherwise` the rest."""
    count = np.count_nonzero(which)
    if count in (0, len(fights)):
        return chooser(fights) if count else otherwise(fights)
    actions = np.empty(len(fights), np.int64)
    actions[which], actions[~which] = chooser(fights[which]), otherwise(fights[~which])
    return actions


@dataclass(frozen=True)
class _OfOneLayout:
    """The `behavior` script makes any decision for which the policy's layout has no action."""

    policy: Policy
    version: Layout | int
    layout_version = None

    def choose(self, fights: Fights) -> Numbers:
        seen = fights.in_layout(self.version)
        if seen.layout.includes(fights.layout):
            return self._ask(fights)
        script = Scripted(Script.BEHAVIOR).choose
        return choose_among(fights, seen.legal().max(axis=1) > 0, self._ask, script)

    def _ask(self, fights: Fights) -> Numbers:
        seen = fights.in_layout(self.version)
        chosen = np.empty(len(fights), np.int64)
        chosen[:] = self.policy.choose(seen)
        actions = fights.layout.actions_from(seen.layout, chosen)
        if (actions == NO_ACTION).any():
            raise InputError("a policy chose an action that is not legal.")
        return actions


def in_any_layout(policy: Policy) -> Policy:
    """The same policy, for fights in any layout.

    A policy is written for layout 1, unless its `layout_version` names another. None means that
    it already goes by `fights.layout`, as the built-in agents do.
    """
    version = getattr(policy, "layout_version", FIRST_LAYOUT)
    own = version is None or isinstance(policy, Scripted)
    return policy if own else _OfOneLayout(policy, version)
