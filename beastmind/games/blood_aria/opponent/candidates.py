"""Listing the choices that the levels' network scores, with the merits of each.

A candidate's kind is its verb: a plain one, or PLAIN_VERBS plus an aimed one.
"""

from beastmind.jit.bitsets import nonzero_bits, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import inputs as shared
from beastmind.policies.inputs import ALWAYS, offer
from beastmind.policies.race import Race
from beastmind.rules.core import ActionBitset, clipped
from ..combat.beats import awaits_turn
from ..combat.harm import clean_hit
from ..combat.legal import aimed
from ..combat.night_roll import (
    SIDES,
    Odds,
    chance_it_works,
    chance_to_finish,
    mean_progress,
    odds_of,
    opponent,
    outnumbered,
    result_of,
    roll_for,
)
from ..scripts.conditions import worth_of_effects
from ..scripts.objectives import is_doomed
from ..scripts.pressing import would_wound
from ..state import AIMED_VERBS, FIGHT, PLAIN_VERBS, Aimed, Fight, Phase, Plain, Roll
from .inputs import Inputs, Merits


@compiled
def add_roll(fight: Fight, intent: int, target: int, odds: Odds, sign: int, merits: Merits) -> None:
    actor, foe = fight.cast[fight.actor], fight.cast[opponent(fight, intent, target)]
    clean, costly = sign * odds.clean_hit / SIDES, sign * odds.costly / SIDES
    merits.clean_hit += clean
    merits.costly += costly
    merits.succeeds += sign * (odds.success + odds.decisive) / SIDES
    if intent <= Aimed.PARLEY:
        finishes = chance_to_finish(fight.house, odds, foe)
        progress = finishes if foe.composure == 1 else mean_progress(fight.house, odds)
        merits.progress += sign * clipped(progress)
        merits.finishes += sign * finishes
    if intent != Aimed.GUARD:
        share = min(1.0, clean_hit(fight, foe) / (actor.composure + 1))
        merits.harm += (2 * clean + costly) * share
        merits.wound += clean * (actor.composure == 0)
    if fight.condition_count:
        worth = worth_of_effects(fight, actor, intent, foe)
        merits.effects += clipped(sign * chance_it_works(odds) * worth)


@compiled
def describe_reroll(fight: Fight, merits: Merits) -> None:
    held, result = fight.held, result_of(fight.house, fight.held.margin)
    roll = roll_for(fight, fight.cast[fight.actor], held.intent, held.target)
    as_held = Odds(
        SIDES * (result == 0), SIDES * (result == 1), SIDES * (result == 2), SIDES * (result == 3)
    )
    add_roll(fight, held.intent, held.target, odds_of(fight.house, roll), 1, merits)
    add_roll(fight, held.intent, held.target, as_held, -1, merits)


@compiled
def describe_press(fight: Fight, inputs: Inputs, slot: int, merits: Merits) -> None:
    creature, prey = fight.cast[fight.actor], fight.cast[slot]
    merits.harm = min(1.0, clean_hit(fight, creature) / (prey.composure + 1))
    merits.wound, merits.doomed = would_wound(fight, prey), is_doomed(fight, prey)
    if not outnumbered(prey):
        merits.outnumbers = prey.pressed_by != 0
        hindrance = inputs.rows[slot].hindrance * awaits_turn(fight, prey)
        merits.hinders = hindrance if prey.pressed_by else hindrance / 3
    if fight.condition_count:
        merits.effects = clipped(worth_of_effects(fight, creature, Roll.LUNGE, prey))


@compiled
def priority_of(fight: Fight, inputs: Inputs, verb: int, slot: int) -> float:
    row = inputs.rows[slot]
    if verb > Aimed.READ:
        return 0.3 * row.priority
    odds = odds_of(fight.house, roll_for(fight, fight.cast[fight.actor], verb, slot))
    works = chance_it_works(odds) * (1.0 if verb <= Aimed.PARLEY else 0.6)
    return works * (row.priority + row.prize + row.lunges / 2)


@implements(shared.list_candidates, FIGHT)
def list_candidates(
    fight: Fight, race: Race, choices: ActionBitset, greedy: int, inputs: Inputs
) -> None:
    about = fight.held.target if fight.phase == Phase.REROLL else fight.actor
    for verb in set_bits(choices.plain):
        offer(inputs, verb, verb, about, ALWAYS)
    for verb in set_bits(nonzero_bits(choices.targets)):
        for slot in set_bits(choices.targets[verb]):
            action, priority = aimed(verb, slot), priority_of(fight, inputs, verb, slot)
            offer(
                inputs, action, PLAIN_VERBS + verb, slot, ALWAYS if action == greedy else priority
            )
    for place in range(int(inputs.count)):
        action, merits = int(inputs.candidates[place].action), inputs.candidates[place].merits
        slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
        if action == Plain.REROLL:
            describe_reroll(fight, merits)
        elif action >= PLAIN_VERBS and verb == Aimed.PRESS:
            describe_press(fight, inputs, slot, merits)
        elif action >= PLAIN_VERBS and verb != Aimed.AID:
            odds = odds_of(fight.house, roll_for(fight, fight.cast[fight.actor], verb, slot))
            add_roll(fight, verb, slot, odds, 1, merits)
            merits.value = merits.progress * inputs.rows[slot].priority / 2
