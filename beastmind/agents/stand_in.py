"""The script that plays for a level's network, in a fight that the network cannot see whole."""

from typing import Any

import numpy as np

from beastmind.jit.bitsets import has_bit
from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Records, copy_record, dtype_of, stack_record
from beastmind.policies import questions
from beastmind.policies.archetypes import apply_limits, archetype_action
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.scripts import selected_action
from beastmind.rules.core import ActionBitset, Behavior, Numbers, allows
from beastmind.rules.fights import Fights, agent_choices

CHOICES = dtype_of(ActionBitset)


@per_game
def stand_in_action(fight: Any, choices: ActionBitset) -> int:
    """`greedy`'s choice, within the limits of any behaviour. `choices` is scratch space."""
    actor, limits = fight.combatants[fight.actor], stack_record(CHOICES)
    agent_choices(fight, choices)
    if actor.behavior == Behavior.NONE:
        return questions.greedy_action(fight, choices)
    copy_record(limits, choices)
    on_duty = questions.duty(fight, actor, choices) != NO_CHOICE
    if not on_duty and not apply_limits(fight, actor.behavior, False, limits):
        copy_record(choices, limits)
        action = questions.greedy_action(fight, choices)
        # `greedy` waits when the limits leave it nothing to do, but the archetype has its tactics.
        waits = action < limits.plain_verbs and has_bit(questions.verbs(fight).defend, action)
        if allows(limits, action) and not waits:
            return action
        agent_choices(fight, choices)
    return archetype_action(fight, actor.behavior, False, choices)


@per_game_kernel
def _choose(
    records: Records, index: Numbers, selections: Records, choices: ActionBitset, out: Numbers
) -> None:
    for row in range(len(index)):
        fight = records[index[row]]
        out[row] = selected_action(fight, stand_in_action(fight, choices), selections[0], choices)


class StandIn:
    layout_version = None

    def choose(self, fights: Fights) -> Numbers:
        fights.rules.load_scripts()
        actions, layout = np.empty(len(fights), np.int64), fights.layout
        _choose(fights.kernel_input, fights.index, layout.selection, layout.no_choices(), actions)
        return actions
