"""`greedy`, the baseline script: it values each result of each roll, weighted by its chance."""

from typing import NamedTuple

import numpy as np

from beastmind.jit.bitsets import bit, bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements, inlined
from beastmind.policies import questions
from beastmind.policies.scripts import fitted_weights
from beastmind.rules.core import ActionBitset, Goal
from beastmind.rules.slots import NOBODY, first_of
from ..combat.beats import awaits_turn, will_lunge
from ..combat.cast import (
    beats_after_this,
    creatures,
    prizes,
    progress_to_win,
    turns_left,
    wanderers,
)
from ..combat.conditions import cannot_act
from ..combat.harm import clean_hit, halve_up
from ..combat.legal import aimed, is_ward
from ..combat.night_roll import (
    SIDES,
    chance_it_works,
    chance_to_finish,
    chance_to_lunge,
    edge_room,
    odds_of,
    progress_of,
    result_of,
    roll_for,
)
from ..state import FIGHT, Aimed, Character, Fight, Phase, Plain, Result, Roll
from .conditions import burden, worth_of_effects
from .objectives import must_outlast
from .pressing import NEVER, greedy_press
from .weights import Weights

TUNED = fitted_weights(Weights)
CHANCE = np.arange(SIDES + 1) / SIDES  # of so many faces. Looking it up is quicker than dividing
ByResult = tuple[float, float, float, float]  # the value of each `Result`


class Stakes(NamedTuple):
    """What is at stake in any roll against one creature."""

    clean_hit: float  # the cost to the actor of each kind of hit
    half_hit: float
    share: float  # how much one progress counts towards the win
    success: float  # the value of the progress that each result makes
    decisive: float


@compiled
def pace(fight: Fight, weights: Weights) -> float:
    """The value of one progress: more as time runs short, and 0 once winning is impossible."""
    if must_outlast(fight):
        return weights.outlast_pace
    needed, turns = progress_to_win(fight), turns_left(fight) + (fight.phase == Phase.REROLL)
    if needed > turns * fight.house.decisive_progress:
        return 0.0
    return float(1 + needed / turns * (weights.urgency + weights.deadline / turns**0.5))


@compiled
def hit_cost(fight: Fight, victim: Character, amount: int, clean: bool, weights: Weights) -> float:
    beats = beats_after_this(fight)
    if victim.composure == 0:
        wound = weights.wound + weights.wound_a_beat * beats
        return float(clean * (weights.ward_wound if is_ward(fight, victim) else wound))
    lost = min(amount, victim.composure)
    cost = (
        weights.ward * lost * (beats + 0.5)
        if is_ward(fight, victim)
        else weights.composure * lost * beats
    )
    return float(cost / (victim.composure - lost + weights.cushion))


@inlined
def attack_cost(
    fight: Fight, target: Character, foe: Character, clean: bool, weights: Weights
) -> float:
    """The cost of a hit by this foe on the target, or on whoever guards the target."""
    amount = clean_hit(fight, foe) if clean else halve_up(clean_hit(fight, foe))
    if target.guardian == NOBODY:
        return hit_cost(fight, target, amount, clean, weights)
    amount = halve_up(amount) if target.braced else amount
    return hit_cost(fight, fight.cast[target.guardian], amount, clean > target.braced, weights)


@compiled
def lunge_cost(fight: Fight, creature: Character, weights: Weights) -> float:
    if not will_lunge(fight, creature):
        return 0.0
    prey = fight.cast[creature.target]
    return chance_to_lunge(fight, creature, prey) * attack_cost(
        fight, prey, creature, True, weights
    )


@compiled
def blood_cost(fight: Fight, weights: Weights) -> float:
    """Where someone must stay standing, the last of the blood is kept for that."""
    cost = weights.blood + weights.blood_a_beat * beats_after_this(fight) / fight.blood
    if fight.objective.protect:
        return float(cost + weights.ward_blood / fight.blood)
    return float(cost + weights.outlast_blood / fight.blood if must_outlast(fight) else cost)


@inlined
def progress_value(
    fight: Fight, foe: Character, progress: int, share: float, wins: bool, weights: Weights
) -> float:
    made, beats = min(progress, foe.composure), beats_after_this(fight)
    evens_the_odds = bit_count(creatures(fight)) % 2 == 0
    relief = beats * (weights.kill * clean_hit(fight, foe) + weights.thin_out * evens_the_odds)
    if made < foe.composure:
        return float(made * (share + weights.focus * relief / foe.composure))
    return float(made * share + (weights.finish if wins else relief))


@inlined
def stakes_against(fight: Fight, foe: Character, targets: int, weights: Weights) -> Stakes:
    """If there are `prizes`, progress against anyone else brings the win no nearer."""
    actor, is_target = fight.cast[fight.actor], has_bit(targets, foe.slot)
    follower = targets != 0 and not is_target
    share = weights.aside if follower else 1 + weights.hard_progress * foe.strike_rung
    if fight.has_an_aim:
        share = weights.outlast_share if must_outlast(fight) else share
        is_target &= fight.objective.goal != Goal.DEFEAT or targets == bit(foe.slot)
    wins = is_target or bit_count(creatures(fight)) == 1
    return Stakes(
        attack_cost(fight, actor, foe, True, weights),
        attack_cost(fight, actor, foe, False, weights),
        share,
        progress_value(fight, foe, progress_of(fight.house, Result.SUCCESS), share, wins, weights),
        progress_value(fight, foe, progress_of(fight.house, Result.DECISIVE), share, wins, weights),
    )


@inlined
def setup_value(fight: Fight, intent: int, foe: Character, share: float, weights: Weights) -> float:
    """The value of a successful Read or Maneuver."""
    beats, party = beats_after_this(fight), bit_count(wanderers(fight))
    if intent == Aimed.READ:
        room = edge_room(fight, fight.cast[fight.actor], Aimed.STRIKE, foe)
        edges = min(room + 0.5, 1 + foe.has_grudge)
        rolls = min(foe.composure * (2 + foe.strike_rung) / 3, beats * party)
        return 0.0 if foe.is_read else float(weights.read * edges * rolls * share)
    rolls = min(foe.composure, party) * (beats > 0 and foe.strike_rung > 0)
    return 0.0 if foe.off_balance_next else float(weights.maneuver * rolls * share)


@inlined
def attempt_values(
    fight: Fight, intent: int, foe: Character, stakes: Stakes, rate: float, weights: Weights
) -> ByResult:
    usual, decisive, debt = stakes.success, stakes.decisive, weights.debt * (intent == Aimed.PARLEY)
    if intent > Aimed.PARLEY:
        usual = decisive = setup_value(fight, intent, foe, stakes.share, weights)
    costly = rate * usual - stakes.half_hit
    return -stakes.clean_hit, costly - debt, rate * usual - debt, rate * decisive - debt


@compiled
def one_of_each_intensity(fight: Fight) -> int:
    """A set of creatures with one of each intensity, since equal intensities hit equally hard."""
    found = intensities = 0
    for slot in set_bits(creatures(fight)):
        found |= (not has_bit(intensities, fight.cast[slot].intensity)) << slot
        intensities |= bit(fight.cast[slot].intensity)
    return found


@inlined
def guard_values(fight: Fight, ally: Character, hitters: int, weights: Weights) -> ByResult:
    """Value a Guard by the most harm it could prevent. A lunge is likelier than a failed roll."""
    actor, loose, braced = fight.cast[fight.actor], 0.0, 0.0
    for slot in set_bits(hitters | ally.pressed_by if ally.guardian == NOBODY else 0):
        foe = fight.cast[slot]
        hit, spared = clean_hit(fight, foe), attack_cost(fight, ally, foe, True, weights)
        lunges = will_lunge(fight, foe) and foe.target == ally.slot
        likely = weights.guard if lunges else weights.guard_rolls
        loose = max(loose, (spared - hit_cost(fight, actor, hit, True, weights)) * likely)
        halved = hit_cost(fight, actor, halve_up(hit), False, weights)
        braced = max(braced, (spared - halved) * likely)
    return loose, loose, braced, braced


@inlined
def roll_value(fight: Fight, intent: int, target: int, values: ByResult) -> float:
    odds = odds_of(fight.house, roll_for(fight, fight.cast[fight.actor], intent, target))
    value = CHANCE[odds.clean_hit] * values[0] + CHANCE[odds.costly] * values[1]
    return float(value + CHANCE[odds.success] * values[2] + CHANCE[odds.decisive] * values[3])


@compiled
def conditions_value(
    fight: Fight, intent: int, foe: Character, stakes: Stakes, rate: float
) -> float:
    """What a file's own conditions add to the value of a roll against a creature."""
    actor, house = fight.cast[fight.actor], fight.house
    odds = odds_of(house, roll_for(fight, actor, intent, foe.slot))
    lands = chance_it_works(odds) - (intent <= Aimed.PARLEY) * chance_to_finish(house, odds, foe)
    value = lands * rate * stakes.share * worth_of_effects(fight, actor, intent, foe)
    if cannot_act(fight, foe):  # it deals no hit
        return value + (odds.clean_hit * stakes.clean_hit + odds.costly * stakes.half_hit) / SIDES
    if will_lunge(fight, foe):
        prey = fight.cast[foe.target]
        value += chance_to_lunge(fight, foe, prey) * worth_of_effects(fight, foe, Roll.LUNGE, prey)
    return value - odds.clean_hit / SIDES * worth_of_effects(fight, foe, Roll.LUNGE, actor)


@compiled
def best_attempt(
    fight: Fight, choices: ActionBitset, rate: float, weights: Weights
) -> tuple[int, float]:
    """The best roll against a creature, and its value. Ties go to the first intent, then foe."""
    best, most, best_intent, targets = first_of(choices.plain), NEVER, 0, prizes(fight)
    blood = blood_cost(fight, weights) if choices.targets[Aimed.INVOKE] else 0.0
    for slot in set_bits(creatures(fight)):
        foe = fight.cast[slot]
        stakes = stakes_against(fight, foe, targets, weights)
        answer = weights.answer * lunge_cost(fight, foe, weights)
        for intent in range(Aimed.READ + 1):
            if has_bit(choices.targets[intent], slot):
                values = attempt_values(fight, intent, foe, stakes, rate, weights)
                value = roll_value(fight, intent, slot, values)
                value -= blood if intent == Aimed.INVOKE else 0.0
                if fight.condition_count:
                    value += conditions_value(fight, intent, foe, stakes, rate)
                if value + answer > most or (value + answer == most and intent < best_intent):
                    best, most, best_intent = aimed(intent, slot), value + answer, intent
    return best, most


@compiled
def aid_value(fight: Fight, ally: Character, rate: float, weights: Weights) -> float:
    room = edge_room(fight, ally, Aimed.STRIKE, fight.cast[first_of(creatures(fight))])
    in_time = beats_after_this(fight) > 0 or awaits_turn(fight, ally)
    return float(weights.aid * rate * (room > 0 and in_time and not ally.aided))


@compiled
def greedy_intent(fight: Fight, choices: ActionBitset, weights: Weights) -> int:
    rate, hitters = pace(fight, weights), one_of_each_intensity(fight)
    relief = weights.ignore_wound * rate * (1 + beats_after_this(fight))
    if has_bit(choices.plain, Plain.IGNORE_WOUND) and relief > blood_cost(fight, weights):
        return Plain.IGNORE_WOUND.value
    best, most = best_attempt(fight, choices, rate, weights)
    for intent in range(Aimed.GUARD, Aimed.AID + 1):
        for slot in set_bits(choices.targets[intent]):
            ally = fight.cast[slot]
            if intent == Aimed.AID:
                value = aid_value(fight, ally, rate, weights)
            else:
                values = guard_values(fight, ally, hitters, weights)
                value = roll_value(fight, intent, slot, values) if values[0] or values[3] else 0.0
                if fight.condition_count:
                    given = fight.cast[fight.actor].inflicts[Roll.GUARD] & fight.helpful
                    value -= burden(fight, ally, given) / 2  # a Guard succeeds about half the time
            if value > most:
                best, most = aimed(intent, slot), value
    return best


@compiled
def worth_blood(fight: Fight, weights: Weights) -> bool:
    """Whether a reroll, or fighting on, is worth a blood die."""
    rate, held = pace(fight, weights), fight.held
    if fight.phase == Phase.FIGHT_ON:
        alone = bit_count(wanderers(fight)) == 1
        if is_ward(fight, fight.cast[fight.actor]) or (alone and must_outlast(fight)):
            return True
        return bool(rate * (weights.fight_on + alone * weights.finish) > blood_cost(fight, weights))
    target = fight.cast[held.target]
    if held.intent == Aimed.GUARD:
        values = guard_values(fight, target, one_of_each_intensity(fight), weights)
    else:
        stakes = stakes_against(fight, target, prizes(fight), weights)
        values = attempt_values(fight, held.intent, target, stakes, rate, weights)
    gain = roll_value(fight, held.intent, held.target, values)
    gain -= values[result_of(fight.house, held.margin)]
    return bool(weights.reroll * gain > blood_cost(fight, weights))


@compiled
def greedy_choice(fight: Fight, choices: ActionBitset, weights: Weights) -> int:
    if fight.phase == Phase.PRESS:
        return greedy_press(fight, choices, weights)
    if fight.phase == Phase.INTENT:
        return greedy_intent(fight, choices, weights)
    paid = Plain.REROLL if fight.phase == Phase.REROLL else Plain.FIGHT_ON
    return paid.value if worth_blood(fight, weights) else Plain.SKIP.value


@implements(questions.greedy_action, FIGHT)
def tuned_choice(fight: Fight, choices: ActionBitset) -> int:
    return greedy_choice(fight, choices, TUNED[0])
