"""Legal actions in words, with their exact chances and their stakes."""

from pydantic import JsonValue

from beastmind.formats.matching import word
from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.rules.core import Side
from beastmind.rules.slots import NOBODY
from beastmind.rules.text.menus import Choice, percent
from ..combat.beats import will_lunge
from ..combat.cast import beats_after_this
from ..combat.conditions import can_gain, cannot_act
from ..combat.harm import clean_hit
from ..combat.legal import is_ward
from ..combat.night_roll import (
    SIDES,
    Advantage,
    NightRoll,
    advantages,
    chance_it_works,
    chance_to_finish,
    chance_to_lunge,
    mean_progress,
    odds_of,
    opponent,
    outnumbered,
    result_of,
    roll_for,
)
from ..state import AIMED_VERBS, PLAIN_VERBS, Aimed, Character, Fight, Phase, Plain, Result, Roll
from .names import ANY_GIFT, BloodAriaNames

FIXED = {
    Plain.FIGHT_ON: ("Fight on", "1 blood for this beat"),
    Plain.IGNORE_WOUND: ("Ignore the wound", "1 blood for the scene; takes no turn"),
    Plain.WITHDRAW: ("Withdraw", "costs reputation"),
    Plain.YIELD: ("Yield", "a debt, and no wound"),
    Plain.DECLINE: ("Decline the fight", "the whole party leaves, at no cost"),
    Plain.FLEE: ("Flee", "counts as beaten"),
}
TEXTS = {
    Aimed.STRIKE: "Strike {}",
    Aimed.INVOKE: "Invoke {gift} on {}",
    Aimed.PARLEY: "Parley with {}",
    Aimed.MANEUVER: "Maneuver against {}",
    Aimed.READ: "Read {}",
    Aimed.GUARD: "Guard {}",
}
OUTCOMES = {
    Result.CLEAN_HIT: "fails, and takes a clean hit",
    Result.COSTLY: "gets it done, but takes half a hit",
    Result.SUCCESS: "succeeds",
    Result.DECISIVE: "succeeds decisively",
}


def dice_in_words(bonus: int, threshold: int | None = None) -> str:
    against = "" if threshold is None else f" vs {threshold}"
    return f"d{SIDES}{f'{bonus:+}' if bonus else ''}{against}"


def _dice(roll: NightRoll) -> str:
    return dice_in_words(roll.modifier + roll.edge, roll.threshold)


def _chances(fight: Fight, roll: NightRoll) -> dict[str, JsonValue]:
    """A choice's details: the chance of each result."""
    faces = odds_of(fight.house, roll)._asdict()
    return {"chances": {result: int(count) / SIDES for result, count in faces.items()}}


def describe(names: BloodAriaNames, fight: Fight, action: int) -> Choice:
    actor = fight.cast[fight.actor]
    if action < PLAIN_VERBS:
        return _plain(fight, actor, Plain(action))
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    target, name = fight.cast[slot], names.of(slot)
    if verb == Aimed.PRESS:
        facts = _press(names, fight, actor, target)
        return Choice(action, "press", f"Press {name}", name, facts=facts)
    if verb == Aimed.AID:
        fact = "already aided" if target.aided else "an edge on their next roll"
        return Choice(action, "aid", f"Aid {name}", name, facts=(fact,))
    return _rolled(names, fight, action, Aimed(verb), target)


def held_outcome(fight: Fight) -> str:
    result = Result(result_of(fight.house, fight.held.margin))
    if fight.held.intent == Aimed.GUARD:
        return f"will take {'half' if result >= Result.SUCCESS else 'all'} of the hit"
    if result < Result.SUCCESS and cannot_act(fight, fight.cast[fight.held.target]):
        return "fails" if result == Result.CLEAN_HIT else "gets it done"
    return OUTCOMES[result]


def _plain(fight: Fight, actor: Character, verb: Plain) -> Choice:
    if verb in FIXED:
        return Choice(int(verb), verb.name.lower(), FIXED[verb][0], facts=FIXED[verb][1:])
    if fight.phase == Phase.FIGHT_ON:
        return Choice(int(verb), "skip", "Go down", facts=("out of this scene",))
    if verb == Plain.SKIP:
        return Choice(int(verb), "skip", "Let it stand")
    return describe_reroll(fight, actor)


def describe_reroll(fight: Fight, actor: Character) -> Choice:
    held = fight.held
    roll = roll_for(fight, actor, held.intent, held.target)
    faces, result = odds_of(fight.house, roll), result_of(fight.house, held.margin)
    better, worse = sum(faces[result + 1 :]), sum(faces[:result])
    if held.intent == Aimed.GUARD:  # a Guard has only two results
        better, worse = faces.success + faces.decisive, 0
    odds = {"better": int(better) / SIDES, "worse": int(worse) / SIDES}
    details, facts = _chances(fight, roll), ("1 blood", "no going back")
    return Choice(int(Plain.REROLL), "reroll", "Reroll", None, details, _dice(roll), odds, facts)


def _effects(
    names: BloodAriaNames, fight: Fight, roll: int, enemy: Character, friend: Character
) -> list[str]:
    """The conditions that the actor's roll gives if it works."""
    conditions = int(fight.cast[fight.actor].inflicts[roll])
    harmful = names.conditions_in(can_gain(fight, enemy, conditions & ~fight.helpful))
    helpful = names.conditions_in(can_gain(fight, friend, conditions & fight.helpful))
    return [f"inflicts {one}" for one in harmful] + [f"gives {one}" for one in helpful]


def _press(
    names: BloodAriaNames, fight: Fight, creature: Character, prey: Character
) -> tuple[str, ...]:
    lands = chance_to_lunge(fight, creature, prey)
    harm = f"take {clean_hit(fight, creature)} composure" if prey.composure else "wound"
    facts = ["outnumbers them"] * (bit_count(prey.pressed_by) == 1)
    others = [fight.cast[slot] for slot in set_bits(fight.teams[Side.PARTY].active)]
    if sum(other.composure <= prey.composure for other in others) == 1 < len(others):
        facts.append("least composure")
    facts += ["their ward"] * is_ward(fight, prey)
    facts.append(f"{percent(lands)} to {harm} if unanswered")
    return (*facts, *_effects(names, fight, Roll.LUNGE, prey, creature))


def _stakes(names: BloodAriaNames, fight: Fight, intent: Aimed, foe: Character) -> list[str]:
    actor, facts = fight.cast[fight.actor], []
    if intent == Aimed.INVOKE:
        facts.append("1 blood")
    elif intent == Aimed.PARLEY:
        facts.append("for a debt")
    elif intent == Aimed.MANEUVER:
        wasted = foe.off_balance_next or not beats_after_this(fight)
        facts.append("no use now" if wasted else "a rung easier next beat")
    elif intent == Aimed.READ:
        gain = "two edges" if foe.has_grudge else "an edge"
        facts.append("already read" if foe.is_read else f"{gain} for the scene")
    if has_bit(advantages(actor, intent, foe), Advantage.GRUDGE):
        facts.append("plays on its grudge")
    if intent == Aimed.STRIKE and will_lunge(fight, foe) and foe.target != actor.slot:
        facts.append(f"spares {names.of(foe.target)}")
    if intent <= Aimed.PARLEY and has_bit(fight.objective.defeat, foe.slot):
        facts.append("the objective")
    return facts


def risk(fight: Fight, foe: Character) -> str:
    """What a clean hit from this foe would cost the actor."""
    actor = fight.cast[fight.actor]
    if cannot_act(fight, foe):
        return "nothing but the turn"
    if actor.guardian != NOBODY:
        return "a hit on your guardian"
    lost = min(clean_hit(fight, foe), actor.composure)
    return f"{lost} composure" if actor.composure else "a wound"


def _rolled(
    names: BloodAriaNames, fight: Fight, action: int, intent: Aimed, target: Character
) -> Choice:
    actor, name, house = fight.cast[fight.actor], names.of(target.slot), fight.house
    roll = roll_for(fight, actor, intent, target.slot)
    faces, details = odds_of(house, roll), _chances(fight, roll)
    gift = names.gift(actor.slot)
    if intent == Aimed.GUARD:
        odds = {"halved": int(faces.success + faces.decisive) / SIDES}
        facts = ["takes their next hit"]
    else:
        odds = {"works": float(chance_it_works(faces))}
        facts = _stakes(names, fight, intent, target)
    if intent <= Aimed.PARLEY:
        odds = {
            "hit": odds["works"],
            "damage": float(mean_progress(house, faces)),
            "knockout": float(chance_to_finish(house, faces, target)),
        }
    enemy = fight.cast[opponent(fight, intent, target.slot)]
    facts += _effects(names, fight, intent, enemy, target if intent == Aimed.GUARD else actor)
    facts += ["outnumbered"] * bool(outnumbered(actor))
    if intent == Aimed.INVOKE and gift != ANY_GIFT:
        details["name"] = gift
    text = TEXTS[intent].format(name, gift=gift)
    return Choice(action, word(intent), text, name, details, _dice(roll), odds, tuple(facts))
