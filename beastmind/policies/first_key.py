"""The player who always presses 1. Quick fights are picked so that thinking beats this."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Records
from beastmind.rules.core import ActionBitset, Numbers, allows, first_choice
from beastmind.rules.fights import Fights, agent_choices


@per_game
def first_key(fight: Any, choices: ActionBitset) -> int:
    """The next action of the menu's first entry. By default, the first that has a target."""
    for action in range(
        choices.plain_verbs, choices.plain_verbs + fight.count * choices.aimed_verbs
    ):
        if allows(choices, action):
            return action
    return first_choice(choices)


@per_game_kernel
def _press(records: Records, index: Numbers, choices: ActionBitset, out: Numbers) -> None:
    for row in range(len(index)):
        agent_choices(records[index[row]], choices)
        action = first_key(records[index[row]], choices)
        out[row] = action if allows(choices, action) else first_choice(choices)


@dataclass(frozen=True)
class FirstKey:
    layout_version = None

    def choose(self, fights: Fights) -> Numbers:
        fights.rules.load_scripts()
        actions, newest = np.empty(len(fights), np.int64), fights.rules.layout
        _press(fights.kernel_input, fights.index, newest.no_choices(), actions)
        return fights.layout.actions_from(newest, actions)
