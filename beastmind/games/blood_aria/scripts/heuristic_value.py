"""A quick guess at who is winning: the rolls that the party has left, against those it needs."""

from math import sqrt, tanh

from beastmind.jit.bitsets import bit_count, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import scripts
from beastmind.rules.core import Side, Status, Winner
from ..combat.cast import beats_after_this, has_had_turn, wanderers
from ..combat.night_roll import mean_progress, night_roll, odds_of, progress_of, result_of
from ..state import FIGHT, Aimed, Character, Fight, Phase, Role

STEEPNESS = 0.7
COMPOSURE_A_ROLL = 2.0
ROLLS_AT_NO_COMPOSURE = 1.5
ROLLS_A_BLOOD = 0.6
PROGRESS_FROM_TACTICS = 0.2


@compiled
def rolls_needed(fight: Fight, creature: Character) -> float:
    needed, held, total = creature.composure + 0, fight.held, 0.0
    if fight.phase == Phase.REROLL and held.target == creature.slot and held.intent <= Aimed.PARLEY:
        needed = max(0, needed - progress_of(fight.house, result_of(fight.house, held.margin)))
    for slot in set_bits(wanderers(fight)):
        roll = night_roll(fight, fight.cast[slot], Aimed.STRIKE, creature)
        total += mean_progress(fight.house, odds_of(fight.house, roll))
    return needed / (total / bit_count(wanderers(fight)) + PROGRESS_FROM_TACTICS)


@implements(scripts.heuristic_value, FIGHT)
def heuristic_value(fight: Fight) -> float:
    if fight.winner != Winner.NONE:
        return 1.0 if fight.winner == Winner.PARTY else -1.0
    rolls, for_all, for_a_boss = ROLLS_A_BLOOD * fight.blood, 0.0, 1e9
    for slot in range(fight.count):
        who = fight.cast[slot]
        if who.status == Status.ACTIVE and who.side == Side.FOES:
            own = rolls_needed(fight, who)
            for_all += own
            for_a_boss = min(for_a_boss, own) if who.role == Role.BOSS else for_a_boss
        elif who.status == Status.ACTIVE and not who.reeling:
            turns = beats_after_this(fight) + (not has_had_turn(fight, who))
            rolls += min(turns, ROLLS_AT_NO_COMPOSURE + who.composure / COMPOSURE_A_ROLL)
    needed = min(for_all, for_a_boss)
    return tanh(STEEPNESS * (rolls - needed) / sqrt(needed + 1))
