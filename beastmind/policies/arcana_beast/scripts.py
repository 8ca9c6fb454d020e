"""Arcana Beast's answers to the stubs in `policies.scripts`."""

from beastmind.policies import scripts
from beastmind.policies.arcana_beast import outlook  # noqa: F401 - it supplies a stub too
from beastmind.policies.arcana_beast.archetypes import archetype_choice
from beastmind.policies.arcana_beast.character import limit, seek_the_enemy
from beastmind.policies.arcana_beast.greedy import TUNED, greedy_choice
from beastmind.policies.arcana_beast.narrowing import RETREATS, TRAVEL
from beastmind.policies.scripts import HOLDS_OUT, Script
from beastmind.rules.arcana_beast.actions import Aimed, Plain
from beastmind.rules.arcana_beast.combat.positioning import in_zone
from beastmind.rules.arcana_beast.state import FIGHT, Fight
from beastmind.rules.compiling import supplies
from beastmind.rules.core import Behavior, Choices
from beastmind.rules.records import bit


@supplies(scripts.keep_in_character, FIGHT)
def keep_in_character(fight: Fight, choices: Choices) -> None:
    choices.plain &= ~bit(Plain.PASS)  # Defend is never worse
    beast = fight.beasts[fight.actor]
    if beast.behavior != Behavior.NONE:
        limit(fight, beast.behavior, False, choices)
    elif fight.round_number <= HOLDS_OUT:
        choices.plain &= ~RETREATS
    else:
        seek_the_enemy(fight, beast, choices)  # it has waited long enough


@supplies(scripts.follow_script, FIGHT)
def follow_script(fight: Fight, script: Script, choices: Choices) -> int:
    beast = fight.beasts[fight.actor]
    as_written = script == Script.BEHAVIOR
    behavior = beast.behavior if as_written else script
    if Behavior.AGGRESSIVE <= behavior <= Behavior.PACK:
        return archetype_choice(fight, behavior, not as_written, choices)  # type: ignore[arg-type]
    if script == Script.TURTLE:
        choices.plain &= ~TRAVEL
        choices.targets[Aimed.CHARGE] &= in_zone(fight, beast.zone)
    return greedy_choice(fight, choices, TUNED[0])
