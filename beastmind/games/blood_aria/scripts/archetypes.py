"""How each of the five behaviours chooses within its limits, as a creature and as a wanderer."""

from beastmind.games.blood_aria.combat.cast import beats_after_this, weakest
from beastmind.games.blood_aria.combat.legal import aimed
from beastmind.games.blood_aria.combat.night_roll import (
    SIDES,
    edge_room,
    mean_progress,
    odds_of,
    outnumbered,
    result_of,
    roll_for,
)
from beastmind.games.blood_aria.scripts.character import limit, ward_of
from beastmind.games.blood_aria.state import Aimed, Character, Fight, Phase, Plain, Result, Role
from beastmind.jit.decorators import compiled
from beastmind.jit.records import NOBODY, bit, first_of, holds, members_of
from beastmind.rules.core import ActionBitset, Behavior

NO_CHOICE = -1
PRICE_OF_BLOOD = 0.2  # in progress
PRICE_OF_DEBT = 0.3
WORTH_READING = 4  # progress still needed


@compiled
def best_attempt(fight: Fight, choices: ActionBitset, targets: int, safest: bool) -> int:
    """The roll that makes the most progress, or with `safest` the fewest clean hits."""
    best, most, wanderer = NO_CHOICE, -1e9, fight.cast[fight.actor]
    for intent in range(Aimed.PARLEY + 1):
        for slot in members_of(choices.targets[intent] & targets):
            odds = odds_of(fight.house, roll_for(fight, wanderer, intent, slot))
            worth = 1 - odds.clean_hit / SIDES if safest else mean_progress(fight.house, odds)
            worth -= PRICE_OF_BLOOD * (intent == Aimed.INVOKE)
            worth -= PRICE_OF_DEBT * (intent == Aimed.PARLEY)
            if worth > most:
                best, most = aimed(intent, slot), worth
    return best


@compiled
def by_striking(fight: Fight, among: int, sign: int) -> int:
    """The wanderer with the best Strike, or for a sign of -1 the worst."""
    found, most = NOBODY, -1000
    for slot in range(fight.count):
        who = fight.cast[slot]
        bonus = sign * (who.modifiers[Aimed.STRIKE] + who.edges[Aimed.STRIKE])
        if holds(among, slot) and bonus > most:
            found, most = slot, bonus
    return found


@compiled
def whom_to_press(fight: Fight, behavior: Behavior, open_to: int) -> int:
    if behavior == Behavior.AGGRESSIVE or behavior == Behavior.DEFENSIVE:
        return by_striking(fight, open_to, 1)
    if behavior == Behavior.SKITTISH:
        return by_striking(fight, open_to, -1)
    for slot in range(fight.count if behavior == Behavior.TACTICAL else 0):
        prey = fight.cast[slot]
        if holds(open_to, slot) and prey.pressed_by and not outnumbered(prey):
            return slot
    return weakest(fight, open_to)


@compiled
def defensive_intent(fight: Fight, wanderer: Character, choices: ActionBitset) -> int:
    allies, ward = choices.targets[Aimed.GUARD], ward_of(fight, wanderer)
    if ward == wanderer.slot and allies:
        ward = weakest(fight, allies)
    attempt = best_attempt(fight, choices, -1, False)
    ally = fight.cast[ward]
    in_danger = ally.composure == 0 and wanderer.composure > 0 and ally.guardian == NOBODY
    return aimed(Aimed.GUARD, ward) if in_danger or attempt == NO_CHOICE else attempt


@compiled
def tactical_intent(fight: Fight, wanderer: Character, choices: ActionBitset) -> int:
    open_to = choices.targets[Aimed.READ]
    mark = fight.cast[weakest(fight, open_to)]
    for slot in members_of(open_to):
        if fight.cast[slot].off_balance or fight.cast[slot].role == Role.BOSS:
            mark = fight.cast[slot]
    if mark.composure >= WORTH_READING and beats_after_this(fight) > 1:
        if not mark.is_read and edge_room(fight, wanderer, Aimed.STRIKE, mark):
            return aimed(Aimed.READ, mark.slot)
        if mark.strike_rung > mark.rung and not (mark.off_balance or mark.off_balance_next):
            return aimed(Aimed.MANEUVER, mark.slot)
    return best_attempt(fight, choices, bit(mark.slot), False)


@compiled
def archetype_choice(
    fight: Fight, behavior: Behavior, whole_side: bool, choices: ActionBitset
) -> int:
    who = fight.cast[fight.actor]
    limit(fight, behavior, whole_side, choices)
    if fight.phase == Phase.REROLL:
        struck = result_of(fight.house, fight.held.margin) == Result.CLEAN_HIT
        return Plain.REROLL.value if struck else Plain.SKIP.value
    if fight.phase == Phase.FIGHT_ON:
        return Plain.SKIP.value if behavior == Behavior.SKITTISH else Plain.FIGHT_ON.value
    if holds(choices.plain, Plain.FLEE) or holds(choices.plain, Plain.WITHDRAW):
        return first_of(choices.plain)
    if fight.phase == Phase.PRESS:
        return aimed(Aimed.PRESS, whom_to_press(fight, behavior, choices.targets[Aimed.PRESS]))
    if behavior == Behavior.DEFENSIVE:
        return defensive_intent(fight, who, choices)
    if behavior == Behavior.TACTICAL:
        if holds(choices.plain, Plain.IGNORE_WOUND) and beats_after_this(fight) > 2:
            return Plain.IGNORE_WOUND.value
        return tactical_intent(fight, who, choices)
    return best_attempt(fight, choices, -1, behavior == Behavior.SKITTISH)
