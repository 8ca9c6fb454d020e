"""A quick guess at who is winning: the rolls that the party has left, against those it needs."""

from math import sqrt, tanh

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import scripts
from beastmind.rules.core import Goal, Side, Status, Winner
from ..combat.cast import beats_after_this, creatures, has_had_turn, prizes, wanderers
from ..combat.harm import clean_hit
from ..combat.night_roll import mean_progress, night_roll, odds_of, progress_of, result_of
from ..state import FIGHT, Aimed, Character, Fight, Phase
from .objectives import must_outlast

STEEPNESS = 0.7
COMPOSURE_A_ROLL = 2.0
ROLLS_AT_NO_COMPOSURE = 1.5
ROLLS_A_BLOOD = 0.6
PROGRESS_FROM_TACTICS = 0.2
SHARE_THAT_HIT = 0.55  # of the creatures, in a beat
SHARE_ON_A_WARD = 0.5


@compiled
def rolls_needed(fight: Fight, creature: Character) -> float:
    needed, held, total = creature.composure + 0, fight.held, 0.0
    if fight.phase == Phase.REROLL and held.target == creature.slot and held.intent <= Aimed.PARLEY:
        needed = max(0, needed - progress_of(fight.house, result_of(fight.house, held.margin)))
    for slot in set_bits(wanderers(fight)):
        roll = night_roll(fight, fight.cast[slot], Aimed.STRIKE, creature)
        total += mean_progress(fight.house, odds_of(fight.house, roll))
    return needed / (total / bit_count(wanderers(fight)) + PROGRESS_FROM_TACTICS)


@compiled
def chance_to_last(fight: Fight, members: int, share: float) -> float:
    """That one of these wanderers stands to the end, if this share of the hits fall on them."""
    foes, harm, hits = bit_count(creatures(fight)), 0, 0.0
    for slot in set_bits(creatures(fight)):
        harm += clean_hit(fight, fight.cast[slot])
    for slot in set_bits(members):
        who = fight.cast[slot]
        hits += who.composure * foes / harm + 1.5 * (not who.reeling)
    coming = share * SHARE_THAT_HIT * foes * (beats_after_this(fight) + 0.5)
    return (1 + tanh((hits + ROLLS_A_BLOOD * fight.blood - coming) / sqrt(coming + 1))) / 2


@compiled
def with_the_objective(fight: Fight, value: float) -> float:
    """From the value of the race for progress."""
    chance = (1 + value) / 2
    if must_outlast(fight):
        chance = max(chance, chance_to_last(fight, wanderers(fight), 1.0))
    for slot in set_bits(fight.objective.protect & wanderers(fight)):
        chance *= chance_to_last(fight, 1 << slot, SHARE_ON_A_WARD)
    return 2 * chance - 1


@implements(scripts.heuristic_value, FIGHT)
def heuristic_value(fight: Fight) -> float:
    if fight.winner != Winner.NONE:
        return 1.0 if fight.winner == Winner.PARTY else -1.0
    rolls, for_all, for_a_boss = ROLLS_A_BLOOD * fight.blood, 0.0, 1e9
    targets, for_targets = prizes(fight), 0.0
    for slot in range(fight.count):
        who = fight.cast[slot]
        if who.status == Status.ACTIVE and who.side == Side.FOES:
            own = rolls_needed(fight, who)
            for_all += own
            if has_bit(targets, slot):
                for_a_boss, for_targets = min(for_a_boss, own), for_targets + own
        elif who.status == Status.ACTIVE and not who.reeling:
            turns = beats_after_this(fight) + (not has_had_turn(fight, who))
            rolls += min(turns, ROLLS_AT_NO_COMPOSURE + who.composure / COMPOSURE_A_ROLL)
    needs_them_all = targets and fight.objective.goal == Goal.DEFEAT
    needed = for_targets if needs_them_all else min(for_all, for_a_boss)
    value = tanh(STEEPNESS * (rolls - needed) / sqrt(needed + 1))
    return with_the_objective(fight, value) if fight.has_an_aim else value
