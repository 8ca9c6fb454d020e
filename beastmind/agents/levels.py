"""The levels from `novice` to `expert`: one policy, with more or fewer lapses."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Records, copy_record, stack_record
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.scripts import Policy, Script, random_choice, scripted_action
from beastmind.policies.sensible import CHOICES, greedy_among, selected_choices
from beastmind.rules.core import ActionBitset, Numbers, allows, first_choice
from beastmind.rules.dice import pick
from beastmind.rules.fights import Fights

RESOLUTION = 1 << 20  # of the random numbers that decide a lapse


@per_game
def on_instinct(fight: Any, choices: ActionBitset) -> int:
    """Of these choices, Aggressive's, or failing that the actor's own script's, or `greedy`'s.

    It hits back at whoever hurt it, with its biggest attack, and looks after no one. That is a
    person's mistake. Noise on the logits would give pointless moves instead.
    """
    scratch = stack_record(CHOICES)
    copy_record(scratch, choices)
    for script in (Script.AGGRESSIVE.value, Script.BEHAVIOR.value):
        action = scripted_action(fight, script, scratch)  # type: ignore[arg-type]
        if allows(choices, action):
            return action
    action = greedy_among(fight, choices)
    return first_choice(choices) if action == NO_CHOICE else action


@per_game_kernel
def _lapse(
    records: Records,
    index: Numbers,
    rate: float,
    at_random: bool,
    selections: Records,
    choices: ActionBitset,
    out: Numbers,
) -> None:
    """The draw depends only on the state, so undo repeats it."""
    for row in range(len(index)):
        fight, out[row] = records[index[row]], NO_CHOICE
        if pick(~fight.policy_seed, fight.decisions, RESOLUTION) < rate * RESOLUTION:
            selected_choices(fight, selections[0], choices)
            if at_random:
                action = random_choice(choices, fight.policy_seed, fight.decisions)
            else:
                action = on_instinct(fight, choices)
            out[row] = selections[0].from_newest[action]


@dataclass(frozen=True)
class Level:
    """A policy that makes a share of its decisions on instinct instead, or else at random."""

    base: Policy
    lapse_rate: float
    at_random: bool = False  # for a game with no model, whose scripts may all be alike
    layout_version = None

    def lapses(self, fights: Fights) -> Numbers:
        """Its action in each fight where it has a lapse now, and NO_CHOICE in the rest."""
        fights.rules.load_scripts()
        actions, layout = np.empty(len(fights), np.int64), fights.layout
        lapses = self.lapse_rate, self.at_random, layout.selection, layout.no_choices()
        _lapse(fights.kernel_input, fights.index, *lapses, actions)
        return actions

    def choose(self, fights: Fights) -> Numbers:
        actions = self.lapses(fights)
        rest = np.flatnonzero(actions == NO_CHOICE)
        if len(rest):
            actions[rest] = self.base.choose(fights[rest])
        return actions
