"""The Policy protocol, and the scripts as policies. Each game supplies the stubs."""

from dataclasses import dataclass
from enum import IntEnum
from importlib import import_module
from typing import Any, Protocol

import numpy as np

from beastmind.jit.decorators import compiled, per_game, per_game_kernel
from beastmind.jit.records import Records, first_of, members_of, not_empty, size_of
from beastmind.rules.core import ActionBitset, Mask, Numbers, write_mask
from beastmind.rules.dice import pick
from beastmind.rules.fights import Fights, agent_choices
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import Game

HOLDS_OUT = 15  # rounds before one who plays only to win may give up a fight that drags


class Policy(Protocol):
    def choose(self, fights: Fights) -> Numbers:
        """A legal action for each fight. None of them is over, and all are read-only."""


class Script(IntEnum):
    """An archetype has the number of its `Behavior`."""

    BEHAVIOR = 0  # each follows its sheet, and plays as `greedy` if that names none
    AGGRESSIVE = 1
    DEFENSIVE = 2
    TACTICAL = 3
    SKITTISH = 4
    PACK = 5
    GREEDY = 6
    TURTLE = 7
    RANDOM = 8


@per_game
def keep_in_character(fight: Any, choices: ActionBitset) -> None:
    """Narrow the choices to the limits of the actor's `behavior`. At least one stays."""
    raise NotImplementedError


@per_game
def follow_script(fight: Any, script: Script, choices: ActionBitset) -> int:
    """Pick one of the choices, for any script but RANDOM. It may narrow them."""
    raise NotImplementedError


@per_game
def heuristic_value(fight: Any) -> float:
    """A guess at the result, from -1 for the foes to 1 for the party. A game may do without."""
    return 0.0


@compiled
def random_choice(choices: ActionBitset, policy_seed: int, decisions: int) -> int:
    total, verbs = size_of(choices.plain), not_empty(choices.targets)
    for verb in members_of(verbs):
        total += size_of(choices.targets[verb])
    rank = pick(policy_seed, decisions, total)
    verb, members = -1, choices.plain
    while rank >= size_of(members):
        rank -= size_of(members)
        verb, verbs = first_of(verbs), verbs & (verbs - 1)
        members = choices.targets[verb]
    for _ in range(rank):
        members &= members - 1
    chosen = first_of(members)
    return chosen if verb < 0 else choices.plain_verbs + chosen * choices.aimed_verbs + verb


@per_game
def scripted_action(fight: Any, script: Script, choices: ActionBitset) -> int:
    agent_choices(fight, choices)
    if script == Script.RANDOM:
        return random_choice(choices, fight.policy_seed, fight.decisions)
    return follow_script(fight, script, choices)


@per_game_kernel
def _choose(
    records: Records, index: Numbers, script: Script, choices: ActionBitset, out: Numbers
) -> None:
    for row in range(len(index)):
        out[row] = scripted_action(records[index[row]], script, choices)


@per_game_kernel
def _in_character(records: Records, index: Numbers, choices: ActionBitset, out: Mask) -> None:
    for row in range(len(index)):
        fight = records[index[row]]
        agent_choices(fight, choices)
        keep_in_character(fight, choices)
        write_mask(choices, out[row])


def load_scripts(rules: Game) -> None:
    """Fill in the stubs for this game."""
    import_module(f"beastmind.games.{SYSTEMS[rules.name].module}.scripts.policy")


def in_character(fights: Fights, rows: int | None = None) -> Mask:
    """An agent's mask, narrowed to what each actor's `behavior` allows."""
    load_scripts(fights.rules)
    layout = fights.rules.layout
    mask = np.empty((len(fights), layout.actions(fights.rows(rows))), np.int8)
    _in_character(fights.kernel_input, fights.index, layout.no_choices(), mask)
    return mask


@dataclass(frozen=True)
class Scripted:
    script: Script

    def choose(self, fights: Fights) -> Numbers:
        load_scripts(fights.rules)
        actions = np.empty(len(fights), np.int64)
        choices = fights.rules.layout.no_choices()
        _choose(fights.kernel_input, fights.index, int(self.script), choices, actions)  # type: ignore[arg-type]
        return actions
