"""What a character has to gain from a choice, in its own words. See `analysis.reasons`."""

from collections.abc import Iterator
from itertools import islice

from beastmind.jit.bitsets import bit_count, set_bits
from beastmind.rules.core import Behavior
from beastmind.rules.text.menus import Choice, percent
from ..combat.beats import awaits_turn, will_lunge
from ..combat.cast import prizes, wanderers
from ..combat.harm import clean_hit
from ..combat.legal import is_ward
from ..combat.night_roll import result_of
from ..state import AIMED_VERBS, PLAIN_VERBS, Aimed, Character, Fight, Phase, Plain, Result
from .names import BloodAriaNames


def openings(names: BloodAriaNames, fight: Fight, action: int) -> Iterator[str]:
    """What favours this roll against its target."""
    foe = fight.cast[(action - PLAIN_VERBS) // AIMED_VERBS]
    if prizes(fight) == 1 << foe.slot and not (foe.has_sequel or fight.objective.defeat):
        yield "ends the scene by falling"
    if will_lunge(fight, foe):
        prey = "me" if foe.target == fight.actor else names.of(foe.target)
        yield f"will lunge at {prey} if no one answers"
    if foe.off_balance:
        yield "is off balance"


def _about_the_prey(fight: Fight, creature: Character, prey: Character) -> Iterator[str]:
    others = [fight.cast[slot] for slot in set_bits(wanderers(fight)) if slot != prey.slot]
    if not others:
        yield "is the only one left to face me"
    if is_ward(fight, prey):
        yield "is the one that they must protect"
    hurt_by = [creature.harm_from[one.slot] for one in others]
    if creature.behavior == Behavior.AGGRESSIVE and creature.harm_from[prey.slot] > max(
        hurt_by, default=0
    ):
        yield "has hurt me the most"
    if bit_count(prey.pressed_by) == 1 and awaits_turn(fight, prey):
        yield "will be outnumbered"
    if not prey.composure:
        yield "has no composure left to keep off a wound"
    elif prey.composure <= clean_hit(fight, creature):
        yield "is one hit from losing all composure"
    elif others and all(prey.composure < one.composure for one in others):
        yield "has the least composure"
    strike = [one.modifiers[Aimed.STRIKE] + one.edges[Aimed.STRIKE] for one in (prey, *others)]
    if others and strike[0] > max(strike[1:]):
        yield "has their best Strike"
    yield "is pressed already" if prey.pressed_by else "has no one on them yet"


def _plain(fight: Fight, choice: Choice) -> str:
    if choice.id == Plain.REROLL:
        return f"a reroll is better {percent((choice.odds or {})['better'])} of the time"
    if choice.id == Plain.FIGHT_ON:
        return "without blood I go down, and the scene is not over"
    if choice.id == Plain.IGNORE_WOUND:
        return "the wound takes an edge from every roll that I have left"
    if choice.id == Plain.SKIP and fight.phase == Phase.REROLL:
        works = result_of(fight.house, fight.held.margin) >= Result.SUCCESS
        return "it has worked as it is" if works else "I am keeping the blood for later"
    return "the others need the blood more" if choice.id == Plain.SKIP else ""


def reason(names: BloodAriaNames, fight: Fight, choice: Choice) -> str:
    if choice.id < PLAIN_VERBS:
        return _plain(fight, choice)
    slot, verb = divmod(choice.id - PLAIN_VERBS, AIMED_VERBS)
    actor, target, name = fight.cast[fight.actor], fight.cast[slot], names.of(slot)
    if verb == Aimed.PRESS:
        return f"{name} {', and '.join(islice(_about_the_prey(fight, actor, target), 2))}"
    answers = ", and it stops the lunge" * bool(will_lunge(fight, target))
    if verb == Aimed.READ:
        return f"once {name} is read, we all have an edge against it{answers}"
    if verb == Aimed.MANEUVER:
        return f"{name} will be a rung easier for all of us in the next beat{answers}"
    if verb == Aimed.AID:
        return f"an edge on {name}'s next roll is worth more than a roll of my own"
    if verb == Aimed.GUARD:
        if is_ward(fight, target):
            return f"the scene is lost if {name} falls"
        return f"{name} has {target.composure or 'no'} composure left, and I can take the next hit"
    if verb == Aimed.PARLEY and target.has_grudge:
        return f"{name} has a grudge to play on"
    return ""
