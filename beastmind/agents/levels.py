"""The weaker levels: the expert's network, with lapses. The dice are the same for all.

In a lapse it acts on instinct, and hits back at whoever hurt it. Noise on the logits that costs as
many wins also sends it on pointless moves, which no person would make.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.network import Network
from beastmind.jit.decorators import kernel
from beastmind.policies.scripts import Script, Scripted, in_character
from beastmind.rules.core import Numbers
from beastmind.rules.dice import pick
from beastmind.rules.fights import Fights
from beastmind.rules.game import Game

STEPS = 1 << 20


@kernel
def _draw_lots(policy_seeds: Numbers, decisions: Numbers, lots: NDArray[np.float64]) -> None:
    """They follow from the fight's state, so undo and resume repeat them."""
    for row in range(len(lots)):
        lots[row] = pick(~policy_seeds[row], decisions[row], STEPS) / STEPS


class Level(Network):
    def __init__(self, path: Path, rules: Game, lapses: float) -> None:
        """`lapses` is the share of decisions that it makes on instinct."""
        super().__init__(path, rules)
        self.lapses = lapses

    def choose(self, fights: Fights) -> Numbers:
        if not self.lapses:
            return super().choose(fights)
        lots, actions = np.empty(len(fights)), np.empty(len(fights), np.int64)
        _draw_lots(fights.column("policy_seed"), fights.column("decisions"), lots)
        lapsing = lots < self.lapses
        if lapsing.any():
            actions[lapsing] = on_instinct(fights[lapsing])
        if not lapsing.all():
            actions[~lapsing] = super().choose(fights[~lapsing])
        return actions


def on_instinct(fights: Fights) -> Numbers:
    """As Aggressive would or, where that is out of character, as its own archetype would."""
    actions = Scripted(Script.AGGRESSIVE).choose(fights)
    unlike_it = in_character(fights)[np.arange(len(fights)), actions] == 0
    actions[unlike_it] = Scripted(Script.BEHAVIOR).choose(fights[unlike_it])
    return actions
