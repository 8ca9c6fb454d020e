"""Arkanthia's answers to the stubs in `policies.scripts`."""

from beastmind.policies import scripts
from beastmind.policies.arkanthia import outlook  # noqa: F401 - it supplies a stub too
from beastmind.policies.arkanthia.archetypes import archetype_choice
from beastmind.policies.arkanthia.character import limit
from beastmind.policies.arkanthia.greedy import TUNED, greedy_choice
from beastmind.policies.arkanthia.narrowing import approach_only
from beastmind.policies.scripts import HOLDS_OUT, Script
from beastmind.rules.arkanthia.actions import Aimed, Plain
from beastmind.rules.arkanthia.state import FIGHT, Fight
from beastmind.rules.compiling import supplies
from beastmind.rules.core import Behavior, Choices
from beastmind.rules.records import bit


@supplies(scripts.keep_in_character, FIGHT)
def keep_in_character(fight: Fight, choices: Choices) -> None:
    behavior = fight.fighters[fight.actor].behavior
    if behavior != Behavior.NONE:
        limit(fight, behavior, False, choices)
    elif fight.round_number <= HOLDS_OUT:
        choices.plain &= ~bit(Plain.FLEE)


@supplies(scripts.follow_script, FIGHT)
def follow_script(fight: Fight, script: Script, choices: Choices) -> int:
    as_written = script == Script.BEHAVIOR
    behavior = fight.fighters[fight.actor].behavior if as_written else script
    if Behavior.AGGRESSIVE <= behavior <= Behavior.PACK:
        return archetype_choice(fight, behavior, not as_written, choices)  # type: ignore[arg-type]
    if script == Script.TURTLE:  # it goes no farther towards anyone than the step of an action
        approach_only(choices, 0)
        choices.targets[Aimed.STALK] = 0
    return greedy_choice(fight, choices, TUNED[0])
