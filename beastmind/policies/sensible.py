"""The choices that a level picks among: those that are in character, and are not wasted."""

import numpy as np

from beastmind.jit.bitsets import bit_count, nonzero_bits
from beastmind.jit.decorators import compiled, per_game, per_game_kernel
from beastmind.jit.records import Records, copy_record, dtype_of, stack_record
from beastmind.policies import questions
from beastmind.policies.archetypes import archetype_action
from beastmind.policies.narrowing import NO_CHOICE, aimed_action, allow
from beastmind.policies.scripts import keep_in_character
from beastmind.rules.core import (
    ActionBitset,
    Behavior,
    Combatant,
    FightCore,
    Mask,
    Numbers,
    allows,
    clear,
)
from beastmind.rules.fights import Fights, agent_choices
from beastmind.rules.selection import Selection, select_choices, write_mask
from beastmind.rules.slots import first_of

CHOICES = dtype_of(ActionBitset)


@per_game
def is_signature(fight: FightCore, actor: Combatant, action: int) -> bool:
    """Whether this choice of the actor's script is what its archetype is known for.

    A level takes such a choice whenever the script would, such as when a Pack Flanks.
    """
    return False


@per_game
def drop_wasted(fight: FightCore, actor: Combatant, choices: ActionBitset) -> None:
    """Remove the choices that can change nothing, undo the last one, or have a simpler equal."""


@compiled
def only_choice(choices: ActionBitset) -> int:
    """NO_CHOICE if there are several."""
    verbs = nonzero_bits(choices.targets)
    if bit_count(choices.plain) + bit_count(verbs) != 1:
        return NO_CHOICE
    if choices.plain:
        return first_of(choices.plain)
    targets = choices.targets[first_of(verbs)]
    is_one = bit_count(targets) == 1
    return aimed_action(choices, first_of(verbs), first_of(targets)) if is_one else NO_CHOICE


@per_game
def choices_in_character(fight: FightCore, choices: ActionBitset) -> None:
    actor = fight.combatants[fight.actor]
    if actor.behavior == Behavior.PACK or actor.behavior == Behavior.TACTICAL:
        agent_choices(fight, choices)
        action = archetype_action(fight, actor.behavior, False, choices)
        if is_signature(fight, actor, action):
            clear(choices)
            allow(choices, action)
            return
    agent_choices(fight, choices)
    keep_in_character(fight, choices)


@per_game
def sensible_choices(fight: FightCore, choices: ActionBitset) -> None:
    """At least one is left."""
    before = stack_record(CHOICES)
    choices_in_character(fight, choices)
    copy_record(before, choices)
    drop_wasted(fight, fight.combatants[fight.actor], choices)
    if not (choices.plain or nonzero_bits(choices.targets)):
        copy_record(choices, before)


@per_game
def selected_choices(fight: FightCore, selection: Selection, choices: ActionBitset) -> None:
    """The sensible choices that a layout has or, if it has none of them, its legal ones."""
    sensible_choices(fight, choices)
    if not select_choices(selection, choices):
        agent_choices(fight, choices)
        select_choices(selection, choices)


@per_game
def greedy_among(fight: FightCore, choices: ActionBitset) -> int:
    """`greedy`'s pick of these choices, which it leaves as they are, or NO_CHOICE."""
    if not (choices.plain & ~questions.verbs(fight).flee or nonzero_bits(choices.targets)):
        return NO_CHOICE  # it never flees
    scratch = stack_record(CHOICES)
    copy_record(scratch, choices)
    action = questions.greedy_action(fight, scratch)
    return action if allows(choices, action) else NO_CHOICE


@per_game_kernel
def _sensible(
    records: Records, index: Numbers, selections: Records, choices: ActionBitset, out: Mask
) -> None:
    for row in range(len(index)):
        selected_choices(records[index[row]], selections[0], choices)
        write_mask(selections[0], choices, out[row])


def sensible(fights: Fights) -> Mask:
    """The mask of the choices that a level picks among."""
    fights.rules.load_scripts()
    layout = fights.layout
    mask = np.empty((len(fights), layout.actions(fights.rows())), np.int8)
    _sensible(fights.kernel_input, fights.index, layout.selection, layout.no_choices(), mask)
    return mask
