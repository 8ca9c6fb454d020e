"""The levels from `novice` to `expert`: one policy, with more or fewer lapses."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.network import Network
from beastmind.agents.stand_in import StandIn
from beastmind.jit.decorators import kernel
from beastmind.policies.layouts import Chooser, choose_among
from beastmind.policies.scripts import Script, Scripted, in_character
from beastmind.rules.core import Numbers
from beastmind.rules.dice import pick
from beastmind.rules.fights import CompiledRules, Fights

RESOLUTION = 1 << 20  # of the random numbers that decide a lapse


@kernel
def _uniforms(policy_seeds: Numbers, decisions: Numbers, out: NDArray[np.float64]) -> None:
    """A number from 0 to 1 for each fight. It depends only on the state, so undo repeats it."""
    for row in range(len(out)):
        out[row] = pick(~policy_seeds[row], decisions[row], RESOLUTION) / RESOLUTION


def on_instinct(fights: Fights) -> Numbers:
    """Choose as Aggressive would or, if that is out of character, as the actor's archetype would.

    This looks like a person's mistake. Noise on the logits would give pointless moves instead.
    """
    actions = Scripted(Script.AGGRESSIVE).choose(fights)
    out_of_character = in_character(fights)[np.arange(len(fights)), actions] == 0
    actions[out_of_character] = Scripted(Script.BEHAVIOR).choose(fights[out_of_character])
    return actions


def at_random(fights: Fights) -> Numbers:
    """Make any choice that is in character."""
    draws = np.empty(len(fights))
    _uniforms(~fights.column("policy_seed"), fights.column("decisions"), draws)
    counts = in_character(fights).cumsum(axis=1)
    actions: Numbers = (counts > (draws * counts[:, -1])[:, None]).argmax(axis=1)
    return actions


def _with_lapses(fights: Fights, rate: float, usual: Chooser, lapse: Chooser) -> Numbers:
    if not rate:
        return usual(fights)
    draws = np.empty(len(fights))
    _uniforms(fights.column("policy_seed"), fights.column("decisions"), draws)
    return choose_among(fights, draws < rate, lapse, usual)


class Level(Network):
    """The game's network, which makes a share of its decisions on instinct instead.

    A script stands in for the network in any fight that its layout does not show whole.
    """

    def __init__(self, path: Path, rules: CompiledRules, lapse_rate: float) -> None:
        super().__init__(path, rules)
        self.lapse_rate = lapse_rate

    def choose(self, fights: Fights) -> Numbers:
        return _with_lapses(fights, self.lapse_rate, self._at_its_best, on_instinct)

    def _at_its_best(self, fights: Fights) -> Numbers:
        return choose_among(fights, fights.fit_in(self.layout), super().choose, StandIn().choose)


@dataclass(frozen=True)
class ScriptedLevel:
    """For a game with no model: `greedy` in character, with a share of random decisions."""

    lapse_rate: float
    layout_version = None

    def choose(self, fights: Fights) -> Numbers:
        return _with_lapses(fights, self.lapse_rate, Scripted(Script.BEHAVIOR).choose, at_random)
