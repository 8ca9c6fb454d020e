"""The Policy protocol, the scripts as policies, and the masks that keep an agent in character."""

from dataclasses import dataclass
from enum import IntEnum
from math import log, tanh
from typing import Any, Protocol, cast

import numpy as np

from beastmind.jit.bitsets import bit_count, nonzero_bits, set_bits
from beastmind.jit.decorators import compiled, per_game, per_game_kernel
from beastmind.jit.records import Record, Records, dtype_of
from beastmind.policies import questions
from beastmind.policies.archetypes import apply_limits, archetype_action
from beastmind.policies.narrowing import NO_CHOICE, aimed_action, allow
from beastmind.policies.objectives import advantage_from_objective
from beastmind.rules.core import (
    ActionBitset,
    Behavior,
    FightCore,
    Mask,
    Numbers,
    Side,
    Winner,
    allows,
    first_choice,
)
from beastmind.rules.dice import pick
from beastmind.rules.fights import Fights, agent_choices
from beastmind.rules.selection import NO_ACTION, Selection, select_choices, write_mask
from beastmind.rules.slots import first_of

STEEPNESS = 0.9  # of the heuristic value, against the log of the ratio of strengths


class Policy(Protocol):
    def choose(self, fights: Fights) -> Numbers:
        """A legal action for each fight. None of them is over, and all are read-only.

        They come in layout 1, unless the policy has a `layout_version` that names another.
        """


class Script(IntEnum):
    """The built-in scripts. An archetype's script has the same number as its `Behavior`."""

    BEHAVIOR = 0  # each combatant plays the behaviour on its sheet, or else as `greedy`
    AGGRESSIVE = 1
    DEFENSIVE = 2
    TACTICAL = 3
    SKITTISH = 4
    PACK = 5
    GREEDY = 6
    TURTLE = 7
    RANDOM = 8


@per_game
def keep_in_character(fight: FightCore, choices: ActionBitset) -> None:
    """Narrow the choices to those that the actor's `behavior` allows. At least one stays."""
    actor, verbs = fight.combatants[fight.actor], questions.verbs(fight)
    duty, fleeing = questions.duty(fight, actor, choices), False
    choices.plain &= ~verbs.avoid
    if actor.behavior != Behavior.NONE:
        fleeing = apply_limits(fight, actor.behavior, False, choices)
    elif questions.may_give_up(fight):
        questions.seek_the_enemy(fight, actor, choices)
    else:
        choices.plain &= ~verbs.flee
    if duty != NO_CHOICE and not fleeing:
        allow(choices, duty)


@per_game
def heuristic_value(fight: FightCore) -> float:
    """A quick guess at the result, from -1 for a win by the foes to 1 for a win by the party."""
    if fight.winner == Winner.PARTY or fight.winner == Winner.FOES:
        return 1.0 if fight.winner == Winner.PARTY else -1.0
    ratio = questions.strength(fight, Side.PARTY) / questions.strength(fight, Side.FOES)
    return tanh(STEEPNESS * log(ratio) + advantage_from_objective(fight))


@compiled
def random_choice(choices: ActionBitset, policy_seed: int, decisions: int) -> int:
    """Any of the choices with equal chance. The same seed and decision give the same one."""
    total, verbs = bit_count(choices.plain), nonzero_bits(choices.targets)
    for verb in set_bits(verbs):
        total += bit_count(choices.targets[verb])
    rank = pick(policy_seed, decisions, total)
    verb, members = -1, choices.plain
    while rank >= bit_count(members):
        rank -= bit_count(members)
        verb = first_of(verbs)
        verbs &= verbs - 1
        members = choices.targets[verb]
    for _ in range(rank):
        members &= members - 1
    return first_of(members) if verb < 0 else aimed_action(choices, verb, first_of(members))


@per_game
def scripted_action(fight: FightCore, script: Script, choices: ActionBitset) -> int:
    """The script's choice for the actor. `choices` is scratch space."""
    agent_choices(fight, choices)
    if script == Script.RANDOM:
        return random_choice(choices, fight.policy_seed, fight.decisions)
    actor, whole_side = fight.combatants[fight.actor], script != Script.BEHAVIOR
    behavior = script if whole_side else actor.behavior
    if Behavior.AGGRESSIVE <= behavior <= Behavior.PACK:
        return archetype_action(fight, behavior, whole_side, choices)  # type: ignore[arg-type]
    if script == Script.TURTLE:
        questions.hold_position(fight, actor, choices)
    return questions.greedy_action(fight, choices)


@per_game
def _selected_in_character(fight: FightCore, selection: Selection, choices: ActionBitset) -> bool:
    """Set the layout's choices that are in character, or failing that, its legal ones if any."""
    agent_choices(fight, choices)
    keep_in_character(fight, choices)
    if select_choices(selection, choices):
        return True
    agent_choices(fight, choices)
    return select_choices(selection, choices)


@per_game
def selected_action(
    fight: FightCore, action: int, selection: Selection, choices: ActionBitset
) -> int:
    """A script's action by the layout's numbers. If it lacks that one, `greedy` picks another."""
    if selection.from_newest[action] == NO_ACTION and _selected_in_character(
        fight, selection, choices
    ):
        action = questions.greedy_action(fight, choices)
        _selected_in_character(fight, selection, choices)
        if not allows(choices, action):
            action = first_choice(choices)
    return selection.from_newest[action]


@per_game_kernel
def _choose(
    records: Records,
    index: Numbers,
    script: Script,
    selections: Records,
    choices: ActionBitset,
    out: Numbers,
) -> None:
    for row in range(len(index)):
        fight = records[index[row]]
        action = scripted_action(fight, script, choices)
        out[row] = selected_action(fight, action, selections[0], choices)


@per_game_kernel
def _in_character(
    records: Records, index: Numbers, selections: Records, choices: ActionBitset, out: Mask
) -> None:
    for row in range(len(index)):
        _selected_in_character(records[index[row]], selections[0], choices)
        write_mask(selections[0], choices, out[row])


def fitted_weights(weights: type[Record]) -> Records:
    """An array of one record, filled with the values that its class declares."""
    values = tuple(getattr(weights, name) for name in weights.__annotations__)
    return np.array([values], dtype_of(cast(Any, weights)))


def in_character(fights: Fights, rows: int | None = None) -> Mask:
    """The legal-action mask, narrowed to what each actor's `behavior` allows."""
    fights.rules.load_scripts()
    layout = fights.layout
    mask = np.empty((len(fights), layout.actions(fights.rows(rows))), np.int8)
    _in_character(fights.kernel_input, fights.index, layout.selection, layout.no_choices(), mask)
    return mask


@dataclass(frozen=True)
class Scripted:
    """A script as a `Policy`."""

    script: Script

    def choose(self, fights: Fights) -> Numbers:
        fights.rules.load_scripts()
        actions = np.empty(len(fights), np.int64)
        selection, choices = fights.layout.selection, fights.layout.no_choices()
        _choose(fights.kernel_input, fights.index, int(self.script), selection, choices, actions)  # type: ignore[arg-type]
        return actions
