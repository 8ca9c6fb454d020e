"""Blood Aria's answers to the stubs in `policies.scripts`."""

from beastmind.games.blood_aria.combat.cast import enemies_of
from beastmind.games.blood_aria.scripts import heuristic_value  # noqa: F401 - it supplies a stub
from beastmind.games.blood_aria.scripts.archetypes import archetype_choice
from beastmind.games.blood_aria.scripts.character import LEAVING, go_only_for, intruders, limit
from beastmind.games.blood_aria.scripts.greedy import TUNED, greedy_choice
from beastmind.games.blood_aria.state import FIGHT, Fight
from beastmind.jit.decorators import supplies
from beastmind.policies import scripts
from beastmind.policies.scripts import Script
from beastmind.rules.core import ActionBitset, Behavior


@supplies(scripts.keep_in_character, FIGHT)
def keep_in_character(fight: Fight, choices: ActionBitset) -> None:
    behavior = fight.cast[fight.actor].behavior
    if behavior == Behavior.NONE:  # it plays only to win, and leaving never does
        choices.plain &= ~LEAVING
    else:
        limit(fight, behavior, False, choices)


@supplies(scripts.follow_script, FIGHT)
def follow_script(fight: Fight, script: Script, choices: ActionBitset) -> int:
    who = fight.cast[fight.actor]
    as_written = script == Script.BEHAVIOR
    behavior = who.behavior if as_written else script
    if Behavior.AGGRESSIVE <= behavior <= Behavior.PACK:
        return archetype_choice(fight, behavior, not as_written, choices)  # type: ignore[arg-type]
    if script == Script.TURTLE:  # it answers those who come to it, if any do
        go_only_for(choices, intruders(fight, who) or enemies_of(fight, who))
    return greedy_choice(fight, choices, TUNED[0])
