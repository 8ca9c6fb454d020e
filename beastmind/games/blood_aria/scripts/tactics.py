"""Blood Aria's answers on how each archetype's script chooses, as a creature or a wanderer."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.rules.core import ActionBitset, Behavior
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import weakest
from ..combat.cast import beats_after_this
from ..combat.legal import aimed
from ..combat.night_roll import (
    SIDES,
    chance_it_works,
    edge_room,
    mean_progress,
    odds_of,
    outnumbered,
    result_of,
    roll_for,
)
from ..state import FIGHT, Aimed, Character, Fight, Phase, Plain, Result, Role
from .conditions import worth_of_effects

PRICE_OF_BLOOD = 0.2  # in progress
PRICE_OF_DEBT = 0.3
WORTH_READING = 4  # the least progress still needed for a Read or a Maneuver to pay


@implements(questions.minor_choice, FIGHT)
def minor_choice(
    fight: Fight, who: Character, behavior: Behavior, fleeing: bool, choices: ActionBitset
) -> int:
    """Reroll a clean hit, and fight on unless Skittish."""
    if fight.phase == Phase.REROLL:
        struck = result_of(fight.house, fight.held.margin) == Result.CLEAN_HIT
        return Plain.REROLL.value if struck else Plain.SKIP.value
    return Plain.SKIP.value if behavior == Behavior.SKITTISH else Plain.FIGHT_ON.value


@compiled
def best_attempt(fight: Fight, choices: ActionBitset, targets: int, safest: bool) -> int:
    """The roll that makes the most progress, or with `safest` takes the fewest clean hits."""
    wanderer = fight.cast[fight.actor]
    best, most = NO_CHOICE, -1e9
    for intent in range(Aimed.PARLEY + 1):
        for slot in set_bits(choices.targets[intent] & targets):
            odds = odds_of(fight.house, roll_for(fight, wanderer, intent, slot))
            value = 1 - odds.clean_hit / SIDES if safest else mean_progress(fight.house, odds)
            if wanderer.inflicts[intent] and not safest:
                effects = worth_of_effects(fight, wanderer, intent, fight.cast[slot])
                value += chance_it_works(odds) * effects
            value -= PRICE_OF_BLOOD * (intent == Aimed.INVOKE)
            value -= PRICE_OF_DEBT * (intent == Aimed.PARLEY)
            if value > most:
                best, most = aimed(intent, slot), value
    return best


@compiled
def best_striker(fight: Fight, among: int, sign: int) -> int:
    """The wanderer with the best Strike, or with a `sign` of -1 the worst."""
    found, most = NOBODY, -1000
    for slot in set_bits(among):
        who = fight.cast[slot]
        bonus = sign * (who.modifiers[Aimed.STRIKE] + who.edges[Aimed.STRIKE])
        if bonus > most:
            found, most = slot, bonus
    return found


@compiled
def whom_to_press(fight: Fight, behavior: Behavior, among: int) -> int:
    if behavior == Behavior.AGGRESSIVE or behavior == Behavior.DEFENSIVE:
        return best_striker(fight, among, 1)
    if behavior == Behavior.SKITTISH:
        return best_striker(fight, among, -1)
    if behavior == Behavior.TACTICAL:
        for slot in set_bits(among):
            if fight.cast[slot].pressed_by and not outnumbered(fight.cast[slot]):
                return slot
    return weakest(fight, among)


@implements(questions.tactic, FIGHT)
def tactic(fight: Fight, who: Character, behavior: Behavior, choices: ActionBitset) -> int:
    """Defensive Guards an ally who has no composure left. Tactical ignores its wounds early on."""
    if behavior == Behavior.DEFENSIVE and choices.targets[Aimed.GUARD] and who.composure > 0:
        ally = fight.cast[whom_to_guard(fight, who, choices)]
        if ally.composure == 0 and ally.guardian == NOBODY:
            return aimed(Aimed.GUARD, ally.slot)
    early = behavior == Behavior.TACTICAL and beats_after_this(fight) > 2
    if early and has_bit(choices.plain, Plain.IGNORE_WOUND):
        return Plain.IGNORE_WOUND.value
    return NO_CHOICE


@compiled
def whom_to_guard(fight: Fight, wanderer: Character, choices: ActionBitset) -> int:
    """The wanderer's ward, or else its weakest ally."""
    ward = questions.ward_of(fight, wanderer)
    return weakest(fight, choices.targets[Aimed.GUARD]) if ward == wanderer.slot else ward


@implements(questions.advance, FIGHT)
def advance(fight: Fight, wanderer: Character, behavior: Behavior, choices: ActionBitset) -> int:
    """Only a Defensive wanderer who is waiting for intruders has no one to attack."""
    return aimed(Aimed.GUARD, whom_to_guard(fight, wanderer, choices))


@compiled
def tactical_intent(fight: Fight, wanderer: Character, choices: ActionBitset, among: int) -> int:
    """Read a tough creature and Maneuver past its armour, while there is time."""
    target = fight.cast[weakest(fight, among)]
    for slot in set_bits(among):
        if fight.cast[slot].off_balance or fight.cast[slot].role == Role.BOSS:
            target = fight.cast[slot]
    if target.composure >= WORTH_READING and beats_after_this(fight) > 1:
        if not target.is_read and edge_room(fight, wanderer, Aimed.STRIKE, target):
            return aimed(Aimed.READ, target.slot)
        is_steady = not (target.off_balance or target.off_balance_next)
        if target.strike_rung > target.rung and is_steady and choices.targets[Aimed.MANEUVER]:
            return aimed(Aimed.MANEUVER, target.slot)
    return best_attempt(fight, choices, bit(target.slot), False)


@implements(questions.best_attack, FIGHT)
def best_attack(
    fight: Fight, who: Character, behavior: Behavior, choices: ActionBitset, targets: int
) -> int:
    if fight.phase == Phase.PRESS:
        return aimed(Aimed.PRESS, whom_to_press(fight, behavior, targets))
    if behavior == Behavior.TACTICAL:
        return tactical_intent(fight, who, choices, targets)
    return best_attempt(fight, choices, targets, behavior == Behavior.SKITTISH)
