"""What an objective or a countdown asks of the archetypes. `greedy` weighs these for itself."""

from beastmind.jit.bitsets import bit, bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import NO_CHOICE, keep_only
from beastmind.policies.objectives import key_members
from beastmind.rules.core import ActionBitset, Side
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import weakest
from ..combat.beats import awaits_turn, will_lunge
from ..combat.cast import beats_after_this, creatures, has_an_aim, wanderers
from ..combat.harm import clean_hit, halve_up
from ..combat.legal import aimed, is_ward
from ..combat.night_roll import (
    SIDES,
    chance_to_finish,
    chance_to_lunge,
    mean_progress,
    odds_of,
    outnumbered,
    roll_for,
)
from ..state import FIGHT, Aimed, Character, Fight, Phase, Plain
from .objectives import is_doomed, lunging_at, must_outlast, race_targets
from .pressing import NEVER, best_progress, incoming
from .tactics import best_attempt, best_striker

SHARE_OF_HITS = 0.5  # how many of the beats to come a creature lands a hit in


@compiled
def hardest_hit(fight: Fight) -> int:
    hardest = 0
    for slot in set_bits(creatures(fight)):
        hardest = max(hardest, clean_hit(fight, fight.cast[slot]))
    return hardest


@compiled
def in_danger(fight: Fight, who: Character) -> bool:
    """Whether this beat's lunges and one more hit would leave them no composure."""
    return who.composure <= incoming(fight, who) + hardest_hit(fight)


@compiled
def play_for_time(fight: Fight, wanderer: Character, choices: ActionBitset, spared: int) -> int:
    """Roll only if that saves these wanderers more composure than it risks. Otherwise Aid."""
    best, most = NO_CHOICE, NEVER
    if choices.targets[Aimed.AID]:
        best, most = aimed(Aimed.AID, best_striker(fight, choices.targets[Aimed.AID], 1)), 0.0
    for slot in set_bits(creatures(fight)):
        foe = fight.cast[slot]
        hit, answer = clean_hit(fight, foe), 0.0
        if will_lunge(fight, foe) and has_bit(spared, foe.target):
            answer = hit * chance_to_lunge(fight, foe, fight.cast[foe.target])
        relief = SHARE_OF_HITS * hit * beats_after_this(fight)
        for intent in range(Aimed.READ + 1):
            is_free = intent != Aimed.INVOKE and intent != Aimed.PARLEY
            if is_free and has_bit(choices.targets[intent], slot):
                odds = odds_of(fight.house, roll_for(fight, wanderer, intent, slot))
                value = answer - (odds.clean_hit * hit + odds.costly * halve_up(hit)) / SIDES
                if intent == Aimed.STRIKE:
                    share = mean_progress(fight.house, odds) / (2 * foe.composure)
                    value += relief * max(share, chance_to_finish(fight.house, odds, foe))
                if value > most:
                    best, most = aimed(intent, slot), value
    return best


@compiled
def intent_duty(fight: Fight, wanderer: Character, choices: ActionBitset) -> int:
    targets = race_targets(fight)
    if is_ward(fight, wanderer) and in_danger(fight, wanderer):
        return play_for_time(fight, wanderer, choices, bit(wanderer.slot))
    for slot in set_bits(key_members(fight, Side.PARTY)):
        ward = fight.cast[slot]
        threats = lunging_at(fight, bit(slot))
        if threats and in_danger(fight, ward):
            can_guard = ward.guardian == NOBODY and slot != wanderer.slot
            if (
                can_guard
                and bit_count(threats) == 1
                and not targets & threats
                and ward.composure == 0
            ):
                return aimed(Aimed.GUARD, slot)
            return best_attempt(fight, choices, threats & targets or threats, False)
    if must_outlast(fight):
        return play_for_time(fight, wanderer, choices, wanderers(fight))
    return best_attempt(fight, choices, targets, False)


@compiled
def whom_to_outnumber(fight: Fight, targets: int) -> int:
    """The wanderer who would lose most progress against the targets by it, or NOBODY."""
    found, most, to_come = NOBODY, 0.0, -1
    for slot in set_bits(creatures(fight)):
        to_come += awaits_turn(fight, fight.cast[slot])
    for slot in set_bits(wanderers(fight)):
        prey = fight.cast[slot]
        if awaits_turn(fight, prey) and not outnumbered(prey) and (prey.pressed_by or to_come):
            lost = best_progress(fight, prey, targets, False)
            lost -= best_progress(fight, prey, targets, True)
            lost *= 2 if prey.pressed_by else 1
            if lost > most:
                found, most = slot, lost
    return found


@compiled
def press_duty(fight: Fight) -> int:
    """Go for a ward, hinder those who race, or leave no one standing and waste no lunge."""
    open_to_harm = 0
    for slot in set_bits(wanderers(fight)):
        open_to_harm |= (not is_doomed(fight, fight.cast[slot])) << slot
    if key_members(fight, Side.PARTY):
        prey = weakest(fight, key_members(fight, Side.PARTY))
    elif must_outlast(fight):
        prey = weakest(fight, open_to_harm)
    else:
        prey = whom_to_outnumber(fight, race_targets(fight))
    return NO_CHOICE if prey == NOBODY else aimed(Aimed.PRESS, prey)


@implements(questions.duty, FIGHT)
def duty(fight: Fight, actor: Character, choices: ActionBitset) -> int:
    if not has_an_aim(fight):
        return NO_CHOICE
    if fight.phase == Phase.PRESS:
        return press_duty(fight)
    if fight.phase == Phase.INTENT:
        return intent_duty(fight, actor, choices)
    must_stand = is_ward(fight, actor) or is_the_last_hope(fight, actor)
    return Plain.FIGHT_ON.value if fight.phase == Phase.FIGHT_ON and must_stand else NO_CHOICE


@compiled
def is_the_last_hope(fight: Fight, who: Character) -> bool:
    return must_outlast(fight) and wanderers(fight) == bit(who.slot)


@implements(questions.flee, FIGHT)
def flee(fight: Fight, who: Character, choices: ActionBitset) -> bool:
    """The last wanderer stays in a scene that only has to be survived."""
    ways_out = choices.plain & questions.verbs(fight).flee
    if not ways_out or is_the_last_hope(fight, who):
        return False
    keep_only(choices, ways_out, 0)
    return True
