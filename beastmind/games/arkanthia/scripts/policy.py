"""Arkanthia's answers to the stubs in `policies.scripts`."""

from beastmind.games.arkanthia.actions import Aimed, Plain
from beastmind.games.arkanthia.scripts import heuristic_value  # noqa: F401 - it supplies a stub too
from beastmind.games.arkanthia.scripts.archetypes import archetype_choice
from beastmind.games.arkanthia.scripts.character import limit
from beastmind.games.arkanthia.scripts.greedy import TUNED, greedy_choice
from beastmind.games.arkanthia.scripts.narrowing import approach_only
from beastmind.games.arkanthia.state import FIGHT, Fight
from beastmind.jit.decorators import supplies
from beastmind.jit.records import bit
from beastmind.policies import scripts
from beastmind.policies.scripts import HOLDS_OUT, Script
from beastmind.rules.core import ActionBitset, Behavior


@supplies(scripts.keep_in_character, FIGHT)
def keep_in_character(fight: Fight, choices: ActionBitset) -> None:
    behavior = fight.fighters[fight.actor].behavior
    if behavior != Behavior.NONE:
        limit(fight, behavior, False, choices)
    elif fight.round_number <= HOLDS_OUT:
        choices.plain &= ~bit(Plain.FLEE)


@supplies(scripts.follow_script, FIGHT)
def follow_script(fight: Fight, script: Script, choices: ActionBitset) -> int:
    as_written = script == Script.BEHAVIOR
    behavior = fight.fighters[fight.actor].behavior if as_written else script
    if Behavior.AGGRESSIVE <= behavior <= Behavior.PACK:
        return archetype_choice(fight, behavior, not as_written, choices)  # type: ignore[arg-type]
    if script == Script.TURTLE:  # it goes no farther towards anyone than the step of an action
        approach_only(choices, 0)
        choices.targets[Aimed.STALK] = 0
    return greedy_choice(fight, choices, TUNED[0])
