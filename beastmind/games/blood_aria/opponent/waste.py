"""Which choices the levels never take, and which ones an archetype is known for."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import sensible
from beastmind.rules.core import ActionBitset, Behavior
from beastmind.rules.slots import NOBODY
from ..combat.beats import awaits_turn
from ..combat.cast import beats_after_this, creatures, wanderers
from ..combat.night_roll import edge_room, odds_of, result_of, roll_for
from ..state import AIMED_VERBS, FIGHT, PLAIN_VERBS, Aimed, Character, Fight, Phase, Plain, Rung


@compiled
def will_roll_again(fight: Fight, wanderer: Character) -> bool:
    """After the actor's intent."""
    is_to_come = awaits_turn(fight, wanderer) and wanderer.slot != fight.actor
    return is_to_come or beats_after_this(fight) > 0


@compiled
def edge_would_help(fight: Fight, among: int, foes: int) -> bool:
    for slot in set_bits(among):
        who = fight.cast[slot]
        for target in set_bits(foes * will_roll_again(fight, who)):
            for intent in range(Aimed.PARLEY + 1):
                if edge_room(fight, who, intent, fight.cast[target]):
                    return True
    return False


@compiled
def is_futile(fight: Fight, who: Character, verb: int, slot: int) -> bool:
    """Whether an intent would change nothing if it worked."""
    target = fight.cast[slot]
    if verb <= Aimed.GUARD and who.inflicts[verb]:
        return False
    if verb == Aimed.READ:
        return target.is_read or not edge_would_help(fight, wanderers(fight), bit(slot))
    if verb == Aimed.MANEUVER:
        can_be_hard = fight.cornered or creatures(fight) != bit(slot)  # by being outnumbered
        is_easy = target.strike_rung == Rung.EASY and not can_be_hard
        return target.off_balance_next or beats_after_this(fight) == 0 or is_easy
    if verb == Aimed.AID:
        return target.aided or not edge_would_help(fight, bit(slot), creatures(fight))
    return verb == Aimed.GUARD and target.guardian != NOBODY and target.guardian != who.slot


@compiled
def is_no_better_than_a_strike(fight: Fight, who: Character, verb: int, slot: int) -> bool:
    """An Invoke costs blood, and a Parley a debt."""
    own, strike = roll_for(fight, who, verb, slot), roll_for(fight, who, Aimed.STRIKE, slot)
    lead = own.modifier + own.edge - own.threshold
    return lead <= strike.modifier + strike.edge - strike.threshold and not who.inflicts[verb]


@implements(sensible.is_signature, FIGHT)
def is_signature(fight: Fight, who: Character, action: int) -> bool:
    """A Tactical wanderer Reads a tough creature, and Maneuvers past its armour."""
    if action < PLAIN_VERBS or who.behavior != Behavior.TACTICAL:
        return False
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    return Aimed.MANEUVER <= verb <= Aimed.READ and not is_futile(fight, who, verb, slot)


@implements(sensible.drop_wasted, FIGHT)
def drop_wasted(fight: Fight, who: Character, choices: ActionBitset) -> None:
    if fight.phase == Phase.REROLL:
        odds = odds_of(fight.house, roll_for(fight, who, fight.held.intent, fight.held.target))
        better = 0
        for result in range(result_of(fight.house, fight.held.margin) + 1, len(odds)):
            better += odds[result]
        choices.plain &= ~((better == 0) << Plain.REROLL)
    for verb in range(Aimed.INVOKE, Aimed.AID + 1):
        for slot in set_bits(choices.targets[verb]):
            if verb > Aimed.PARLEY:
                wasted = is_futile(fight, who, verb, slot)
            else:
                can_strike = has_bit(choices.targets[Aimed.STRIKE], slot)
                wasted = can_strike and is_no_better_than_a_strike(fight, who, verb, slot)
            choices.targets[verb] &= ~(wasted << slot)
