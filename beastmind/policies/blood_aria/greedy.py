"""The strongest script: it weighs each result of each roll by its exact chance.

`benchmarks/tune_greedy.py` fits the weights, for wins less the tolls.
"""

from typing import Any

import numpy as np

from beastmind.rules.blood_aria.combat.beats import awaits_turn, will_lunge
from beastmind.rules.blood_aria.combat.cast import (
    beats_after_this,
    creatures,
    progress_to_win,
    turns_left,
    wanderers,
)
from beastmind.rules.blood_aria.combat.harm import clean_hit, halve_up
from beastmind.rules.blood_aria.combat.legal import aimed
from beastmind.rules.blood_aria.combat.night_roll import (
    SIDES,
    NightRoll,
    chance_it_works,
    creature_roll,
    edge_room,
    mean_progress,
    night_roll,
    odds_of,
    outnumbered,
    progress_of,
    result_of,
    roll_for,
    threshold,
)
from beastmind.rules.blood_aria.state import Aimed, Combatant, Fight, Phase, Plain, Result, Role
from beastmind.rules.compiling import compiled
from beastmind.rules.core import Choices
from beastmind.rules.records import NOBODY, first_of, holds, members_of, size_of

Weights = Any  # a record with the fields of TUNED
_FITTED = {
    "urgency": 0.122,
    "deadline": 0.264,
    "hard_progress": 0.945,
    "aside": 0.0553,
    "kill": 0.201,
    "thin_out": 0.368,
    "focus": 0.347,
    "finish": 10.1,
    "composure": 0.448,
    "cushion": 1.84,
    "wound": 1.3,
    "wound_a_beat": 0.127,
    "answer": 1.33,
    "debt": 2.89,
    "blood": 0.0594,
    "blood_a_beat": 1.06,
    "reroll": 1.28,
    "read": 0.118,
    "maneuver": 0.235,
    "aid": 0.102,
    "guard": 0.177,
    "guard_rolls": 0.0832,
    "fight_on": 0.122,
    "ignore_wound": 1.44,
    "press_outnumber": 2.38,
    "press_open": 0.126,
    "press_outnumber_frail": 1.33,
    "press_frail": 14.5,
    "press_spent": 0.234,
    "press_together": 0.078,
    "press_to_wound": 0.265,
    "press_guarded": 0.0625,
    "press_strong": 0.0629,
}
TUNED = np.array([tuple(_FITTED.values())], [(name, float) for name in _FITTED])
NEVER = -1e9


@compiled
def pace(fight: Fight, weights: Weights) -> float:
    """What one progress is worth: more as time runs short, and nothing once it has run out."""
    needed, turns = progress_to_win(fight), turns_left(fight) + (fight.phase == Phase.REROLL)
    if needed > turns * fight.house.decisive_progress:
        return 0.0
    return float(1 + needed / turns * (weights.urgency + weights.deadline / turns**0.5))


@compiled
def hit_cost(fight: Fight, victim: Combatant, amount: int, clean: bool, weights: Weights) -> float:
    beats = beats_after_this(fight)
    if victim.composure == 0:
        return float(clean * (weights.wound + weights.wound_a_beat * beats))
    lost = min(amount, victim.composure)
    return float(weights.composure * lost * beats / (victim.composure - lost + weights.cushion))


@compiled
def harm(fight: Fight, target: Combatant, foe: Combatant, clean: bool, weights: Weights) -> float:
    amount = clean_hit(fight, foe) if clean else halve_up(clean_hit(fight, foe))
    if target.guardian == NOBODY:
        return hit_cost(fight, target, amount, clean, weights)
    amount = halve_up(amount) if target.braced else amount
    return hit_cost(fight, fight.cast[target.guardian], amount, clean > target.braced, weights)


@compiled
def lunge_cost(fight: Fight, creature: Combatant, weights: Weights) -> float:
    if not will_lunge(fight, creature):
        return 0.0
    lands = chance_it_works(odds_of(fight.house, creature_roll(fight, creature)))
    return lands * harm(fight, fight.cast[creature.target], creature, True, weights)


@compiled
def blood_cost(fight: Fight, weights: Weights) -> float:
    return float(weights.blood + weights.blood_a_beat * beats_after_this(fight) / fight.blood)


@compiled
def share_of_win(fight: Fight, creature: Combatant, weights: Weights) -> float:
    """Progress against a boss's followers brings the win no nearer."""
    for slot in range(fight.count if creature.role != Role.BOSS else 0):
        if holds(creatures(fight), slot) and fight.cast[slot].role == Role.BOSS:
            return float(weights.aside)
    return float(1 + weights.hard_progress * creature.strike_rung)


@compiled
def effect_worth(
    fight: Fight, actor: Combatant, intent: int, foe: Combatant, progress: int, weights: Weights
) -> float:
    """Of an intent that works."""
    beats, party = beats_after_this(fight), size_of(wanderers(fight))
    share = share_of_win(fight, foe, weights)
    if intent == Aimed.READ:
        edges = min(edge_room(fight, actor, Aimed.STRIKE, foe) + 0.5, 1 + foe.has_grudge)
        rolls = min(foe.composure * (2 + foe.strike_rung) / 3, beats * party)
        return 0.0 if foe.is_read else float(weights.read * edges * rolls * share)
    if intent == Aimed.MANEUVER:
        rolls = min(foe.composure, party) * (beats > 0 and foe.strike_rung > 0)
        return 0.0 if foe.off_balance_next else float(weights.maneuver * rolls * share)
    made = min(progress, foe.composure)
    evens_the_odds = size_of(creatures(fight)) % 2 == 0
    relief = beats * (weights.kill * clean_hit(fight, foe) + weights.thin_out * evens_the_odds)
    if made < foe.composure:
        return float(made * (share + weights.focus * relief / foe.composure))
    wins = foe.role == Role.BOSS or size_of(creatures(fight)) == 1
    return float(made * share + (weights.finish if wins else relief))


@compiled
def guard_worth(
    fight: Fight, actor: Combatant, ally: Combatant, braced: bool, weights: Weights
) -> float:
    worth = 0.0
    for slot in range(fight.count if ally.guardian == NOBODY else 0):
        if holds(creatures(fight), slot):
            foe = fight.cast[slot]
            amount = halve_up(clean_hit(fight, foe)) if braced else clean_hit(fight, foe)
            spared = harm(fight, ally, foe, True, weights)
            spared -= hit_cost(fight, actor, amount, not braced, weights)
            lunges = will_lunge(fight, foe) and foe.target == ally.slot
            worth = max(worth, spared * (weights.guard if lunges else weights.guard_rolls))
    return worth


@compiled
def result_worth(
    fight: Fight, intent: int, target: Combatant, result: int, rate: float, weights: Weights
) -> float:
    actor = fight.cast[fight.actor]
    if intent == Aimed.GUARD:
        return guard_worth(fight, actor, target, result >= Result.SUCCESS, weights)
    worth = 0.0
    if result < Result.SUCCESS:
        worth -= harm(fight, actor, target, result == Result.CLEAN_HIT, weights)
    if result > Result.CLEAN_HIT:
        progress = progress_of(fight.house, result)
        worth += rate * effect_worth(fight, actor, intent, target, progress, weights)
        worth -= weights.debt * (intent == Aimed.PARLEY)
    return worth


@compiled
def roll_worth(fight: Fight, intent: int, target: int, rate: float, weights: Weights) -> float:
    odds = odds_of(fight.house, roll_for(fight, fight.cast[fight.actor], intent, target))
    worth = 0.0
    for result in range(Result.DECISIVE + 1):
        if odds[result]:
            each = result_worth(fight, intent, fight.cast[target], result, rate, weights)
            worth += odds[result] / SIDES * each
    return worth


@compiled
def intent_worth(fight: Fight, intent: int, slot: int, rate: float, weights: Weights) -> float:
    target = fight.cast[slot]
    if intent == Aimed.AID:
        room = edge_room(fight, target, Aimed.STRIKE, fight.cast[first_of(creatures(fight))])
        in_time = beats_after_this(fight) > 0 or awaits_turn(fight, target)
        return float(weights.aid * rate * (room > 0 and in_time and not target.aided))
    worth = roll_worth(fight, intent, slot, rate, weights)
    if intent == Aimed.INVOKE:
        worth -= blood_cost(fight, weights)
    return float(worth + weights.answer * lunge_cost(fight, target, weights))


@compiled
def greedy_intent(fight: Fight, choices: Choices, weights: Weights) -> int:
    rate = pace(fight, weights)
    relief = weights.ignore_wound * rate * (1 + beats_after_this(fight))
    if holds(choices.plain, Plain.IGNORE_WOUND) and relief > blood_cost(fight, weights):
        return Plain.IGNORE_WOUND.value
    best, most = first_of(choices.plain), NEVER
    for intent in range(Aimed.AID + 1):
        for slot in members_of(choices.targets[intent]):
            worth = intent_worth(fight, intent, slot, rate, weights)
            if worth > most:
                best, most = aimed(intent, slot), worth
    return best


@compiled
def worth_blood(fight: Fight, weights: Weights) -> bool:
    """For a reroll, or to fight on."""
    rate, held = pace(fight, weights), fight.held
    if fight.phase == Phase.FIGHT_ON:
        alone = size_of(wanderers(fight)) == 1
        return bool(rate * (weights.fight_on + alone * weights.finish) > blood_cost(fight, weights))
    result = result_of(fight.house, held.margin)
    gain = roll_worth(fight, held.intent, held.target, rate, weights)
    gain -= result_worth(fight, held.intent, fight.cast[held.target], result, rate, weights)
    return bool(weights.reroll * gain > blood_cost(fight, weights))


@compiled
def best_progress(fight: Fight, wanderer: Combatant, is_outnumbered: bool) -> float:
    """The most that a Strike of theirs would make, on average."""
    most = 0.0
    for slot in members_of(creatures(fight)):
        foe = fight.cast[slot]
        roll = night_roll(fight, wanderer, Aimed.STRIKE, foe)
        against = threshold(fight, Aimed.STRIKE, foe, is_outnumbered)
        odds = odds_of(fight.house, NightRoll(roll.modifier, roll.edge, against))
        most = max(most, mean_progress(fight.house, odds))
    return most


@compiled
def incoming(fight: Fight, wanderer: Combatant) -> int:
    total = 0
    for slot in range(fight.count):
        total += clean_hit(fight, fight.cast[slot]) if holds(wanderer.pressed_by, slot) else 0
    return total


@compiled
def greedy_press(fight: Fight, choices: Choices, weights: Weights) -> int:
    """Outnumber whoever it hinders most, and hound whoever is nearest to a wound."""
    creature, to_come = fight.cast[fight.actor], -1
    for slot in range(fight.count):
        to_come += holds(creatures(fight), slot) and awaits_turn(fight, fight.cast[slot])
    best, most = Plain.FLEE.value, NEVER
    for slot in members_of(choices.targets[Aimed.PRESS]):
        prey, free = fight.cast[slot], best_progress(fight, fight.cast[slot], False)
        left = max(0, prey.composure - incoming(fight, prey))
        frailty = min(1.0, clean_hit(fight, creature) / (prey.composure + 1))
        worth = weights.press_frail * frailty + weights.press_strong * free
        worth += weights.press_spent * (prey.composure == 0 and not prey.reeling)
        worth += weights.press_together * (prey.pressed_by != 0)
        worth += weights.press_to_wound * (left == 0 and prey.composure > 0)
        worth -= weights.press_guarded * (prey.guardian != NOBODY)
        if awaits_turn(fight, prey) and not outnumbered(prey):
            hindered = free - best_progress(fight, prey, True)
            hindered *= weights.press_outnumber + weights.press_outnumber_frail * frailty
            opens = weights.press_open * (to_come > 0)
            worth += hindered * (1 if prey.pressed_by else opens)
        if worth > most:
            best, most = aimed(Aimed.PRESS, slot), worth
    return best


@compiled
def greedy_choice(fight: Fight, choices: Choices, weights: Weights) -> int:
    if fight.phase == Phase.PRESS:
        return greedy_press(fight, choices, weights)
    if fight.phase == Phase.INTENT:
        return greedy_intent(fight, choices, weights)
    paid = Plain.REROLL if fight.phase == Phase.REROLL else Plain.FIGHT_ON
    return paid.value if worth_blood(fight, weights) else Plain.SKIP.value
