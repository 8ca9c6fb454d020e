"""Arcana Beast's answers to the stubs in `policies.scripts`."""

from beastmind.games.arcana_beast.actions import Aimed, Plain
from beastmind.games.arcana_beast.combat.positioning import in_zone
from beastmind.games.arcana_beast.scripts import heuristic_value  # noqa: F401 - it supplies a stub too
from beastmind.games.arcana_beast.scripts.archetypes import archetype_choice
from beastmind.games.arcana_beast.scripts.character import limit, seek_the_enemy
from beastmind.games.arcana_beast.scripts.greedy import TUNED, greedy_choice
from beastmind.games.arcana_beast.scripts.narrowing import RETREATS, TRAVEL
from beastmind.games.arcana_beast.state import FIGHT, Fight
from beastmind.jit.decorators import supplies
from beastmind.jit.records import bit
from beastmind.policies import scripts
from beastmind.policies.scripts import HOLDS_OUT, Script
from beastmind.rules.core import ActionBitset, Behavior


@supplies(scripts.keep_in_character, FIGHT)
def keep_in_character(fight: Fight, choices: ActionBitset) -> None:
    choices.plain &= ~bit(Plain.PASS)  # Defend is never worse
    beast = fight.beasts[fight.actor]
    if beast.behavior != Behavior.NONE:
        limit(fight, beast.behavior, False, choices)
    elif fight.round_number <= HOLDS_OUT:
        choices.plain &= ~RETREATS
    else:
        seek_the_enemy(fight, beast, choices)  # it has waited long enough


@supplies(scripts.follow_script, FIGHT)
def follow_script(fight: Fight, script: Script, choices: ActionBitset) -> int:
    beast = fight.beasts[fight.actor]
    as_written = script == Script.BEHAVIOR
    behavior = beast.behavior if as_written else script
    if Behavior.AGGRESSIVE <= behavior <= Behavior.PACK:
        return archetype_choice(fight, behavior, not as_written, choices)  # type: ignore[arg-type]
    if script == Script.TURTLE:
        choices.plain &= ~TRAVEL
        choices.targets[Aimed.CHARGE] &= in_zone(fight, beast.zone)
    return greedy_choice(fight, choices, TUNED[0])
