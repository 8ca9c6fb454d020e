"""How `greedy` chooses the wanderer that a creature presses."""

from beastmind.jit.bitsets import bit, bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.rules.core import ActionBitset
from beastmind.rules.slots import NOBODY
from ..combat.beats import awaits_turn
from ..combat.cast import blood_for, creatures, wanderers
from ..combat.harm import clean_hit
from ..combat.legal import aimed, is_ward
from ..combat.night_roll import NightRoll, edge, mean_progress, odds_of, outnumbered, threshold
from ..state import Aimed, Character, Fight, Plain, Roll, Rung
from .conditions import worth_of_effects
from .objectives import is_doomed, must_outlast, race_targets
from .weights import Weights

NEVER = -1e9
FOR_EFFECTS = 3.0  # the value of a press, for each progress that its conditions are worth
RUNGS = len(Rung)


@compiled
def one_of_each_kind(fight: Fight, among: int) -> int:
    """A set of creatures with one of each kind, where a kind is all that affects a Strike."""
    found = kinds = 0
    for slot in set_bits(among):
        foe = fight.cast[slot]
        kind = foe.strike_rung + RUNGS * (foe.off_balance + 2 * foe.is_read + 4 * foe.has_grudge)
        found |= (not has_bit(kinds, kind)) << slot
        kinds |= bit(kind)
    return found


@inlined
def best_progress(fight: Fight, wanderer: Character, foes: int, is_outnumbered: bool) -> float:
    """The mean progress of the wanderer's best Strike."""
    best = -1000
    for slot in set_bits(foes):
        foe = fight.cast[slot]
        against = threshold(fight, Aimed.STRIKE, foe, is_outnumbered)
        best = max(best, edge(fight, wanderer, Aimed.STRIKE, foe) - against)
    best += wanderer.modifiers[Aimed.STRIKE] + wanderer.granted_edge
    return mean_progress(fight.house, odds_of(fight.house, NightRoll(best, 0, 0)))


@compiled
def incoming(fight: Fight, wanderer: Character) -> int:
    total = 0
    for slot in set_bits(wanderer.pressed_by):
        total += clean_hit(fight, fight.cast[slot])
    return total


@compiled
def would_wound(fight: Fight, prey: Character) -> bool:
    """Whether one more lunge would, if all those before it land."""
    return prey.composure <= incoming(fight, prey) and not is_doomed(fight, prey)


@compiled
def felling_value(fight: Fight, prey: Character, frailty: float, weights: Weights) -> float:
    """No one must be left standing. Pressing in pairs makes every answer a risk."""
    value = weights.fell_frail * frailty + weights.fell_wounds * would_wound(fight, prey)
    value -= weights.fell_wasted * is_doomed(fight, prey)
    if not outnumbered(prey):
        value += weights.fell_outnumbers if prey.pressed_by else weights.fell_spreads
    return float(value)


@compiled
def ward_value(fight: Fight, ward: Character, weights: Weights) -> float:
    """A ward that the party can cover is no better than anyone, since it also loses on time."""
    value = weights.press_ward
    spare = bit_count(creatures(fight)) - bit_count(wanderers(fight))
    value += weights.press_ward_crowd * max(0, spare)
    value += weights.press_ward_bloodless * (blood_for(fight, ward) == 0)
    return float(value + weights.press_ward_wounds * would_wound(fight, ward))


@compiled
def greedy_press(fight: Fight, choices: ActionBitset, weights: Weights) -> int:
    """Prefer to outnumber the wanderer it hinders most, or to press the one nearest a wound."""
    creature, targets, to_come = fight.cast[fight.actor], race_targets(fight), -1
    foes = one_of_each_kind(fight, targets or creatures(fight))
    for slot in set_bits(creatures(fight)):
        to_come += awaits_turn(fight, fight.cast[slot])
    urgency = weights.press_ward_outnumbers if fight.objective.protect else 1.0
    urgency = weights.press_race if targets else urgency
    best, most = Plain.FLEE.value, NEVER
    for slot in set_bits(choices.targets[Aimed.PRESS]):
        prey = fight.cast[slot]
        free = best_progress(fight, prey, foes, is_outnumbered=False)
        left = max(0, prey.composure - incoming(fight, prey))
        frailty = min(1.0, clean_hit(fight, creature) / (prey.composure + 1))
        value = weights.press_frail * frailty + weights.press_strong * free
        value += weights.press_spent * (prey.composure == 0 and not prey.reeling)
        value += weights.press_together * (prey.pressed_by != 0)
        value += weights.press_to_wound * (left == 0 and prey.composure > 0)
        value -= weights.press_guarded * (prey.guardian != NOBODY)
        if awaits_turn(fight, prey) and not outnumbered(prey):
            hindered = free - best_progress(fight, prey, foes, is_outnumbered=True)
            hindered *= weights.press_outnumber + weights.press_outnumber_frail * frailty
            opens = weights.press_open * (to_come > 0)
            hindered *= urgency
            value += hindered * (1 if prey.pressed_by else opens)
        if fight.has_an_aim:
            if must_outlast(fight):
                value = felling_value(fight, prey, frailty, weights)
            if is_ward(fight, prey):
                value += ward_value(fight, prey, weights)
        if fight.condition_count:
            value += FOR_EFFECTS * worth_of_effects(fight, creature, Roll.LUNGE, prey)
        if value > most:
            best, most = aimed(Aimed.PRESS, slot), value
    return best
