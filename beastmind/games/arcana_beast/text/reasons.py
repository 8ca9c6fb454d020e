"""What a beast has to gain from a choice, in its own words. See `analysis.reasons`."""

from collections.abc import Iterator

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.policies.objectives import is_key_member, wants_the_place, wins_on_time
from beastmind.rules.core import Behavior, Goal
from beastmind.rules.teams import enemies_of
from beastmind.rules.text.menus import Choice, listed
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from ..combat.arsenal import ORDINARY_ATTACKS, attacks_ready
from ..combat.beasts import form_of, uses_left
from ..combat.combos import combo_links
from ..combat.conditions import NEGATIVE, has, resists
from ..combat.effects import affected, effects_of, inflicted, numbered_effects
from ..combat.positioning import close_enemies, cornered, flanking, hindered, in_zone, near_enemies
from ..combat.strikes import elemental_matchup, final_target, must_close
from ..state import ATTACKS, FIRST_SPECIAL, Beast, Condition, Effects, Fight, Item, Phase
from .names import ArcanaNames

FIXED = {
    Plain.DIRECT: "an extra die will help the roll that comes next",
    Plain.STRATEGIZE: "the enemy has the better position, and this may get round it",
    Plain.ENCOURAGE_DODGE: "an extra Dodge die may turn the next attack on me",
    Plain.BOND_SURGE: "a Boost on my rolls is worth a point of Stamina",
    Plain.USE_ITEM + Item.SMOKE: "the smoke makes me harder to hit until my next turn",
    Plain.TAKE_HIGH_GROUND: "from up there, every attack that I make has an extra die",
    Plain.TAKE_COVER: "in Cover, I have an extra die to Dodge their ranged attacks",
    Plain.INTERCEPT: "my binder cannot take the hit as well as I can",
}


def _names(names: ArcanaNames, members: int) -> str:
    return listed([names.of(slot) for slot in set_bits(members)])


def _hp(beast: Beast) -> str:
    return f"{beast.hp} of {form_of(beast).max_hp} HP"


def _conditions(names: ArcanaNames, conditions: int) -> str:
    return listed([names.condition(one) for one in set_bits(conditions)])


def openings(fight: Fight, action: int) -> Iterator[str]:
    """What favours this attack on its target."""
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    beast, target = fight.beasts[fight.actor], fight.beasts[slot]
    element = form_of(beast).attacks[verb % ATTACKS].element or form_of(beast).element
    if combo_links(fight, beast, slot):
        yield "is open to a Combo"
    if flanking(beast, target):
        yield "is Flanked"
    if has(target, Condition.VULNERABLE) or cornered(fight, target):
        yield "is Vulnerable" if has(target, Condition.VULNERABLE) else "is Cornered"
    if elemental_matchup(fight, element, form_of(target).element) > 0:
        yield "is weak to my element"


def _help(names: ArcanaNames, fight: Fight, effects: Effects, slot: int) -> str:
    target = fight.beasts[slot]
    who, is_, has_ = ("I", "am", "have") if slot == fight.actor else (names.of(slot), "is", "has")
    if effects.summon_count:
        return "another fighter on our side will tip the numbers"
    if effects.hostile:
        return f"it reaches {names.of(slot)} without a roll, and leaves me my Action"
    hurt = [
        fight.beasts[one]
        for one in set_bits(affected(fight, fight.beasts[fight.actor], effects, slot))
    ]
    hurt = [one for one in hurt if one.hp < form_of(one).max_hp]
    if effects.heal and len(hurt) > 1:
        return f"it heals {len(hurt)} of us at once"
    if effects.heal and hurt:
        own = hurt[0].slot == fight.actor
        return f"{'I am' if own else f'{names.of(hurt[0].slot)} is'} down to {_hp(hurt[0])}"
    if effects.cure and target.conditions & NEGATIVE:
        return f"{who} {is_} {_conditions(names, target.conditions & NEGATIVE)}"
    if effects.shield:
        return f"{who} {has_} {_hp(target)}, and a shield will take the next blows"
    if helpful := effects.conditions & ~NEGATIVE:
        return f"{who} will fight better {_conditions(names, helpful)}"
    return ""


def _attack(names: ArcanaNames, fight: Fight, beast: Beast, which: int, slot: int) -> str:
    attack = form_of(beast).attacks[which]
    effects, struck = effects_of(fight, attack), fight.beasts[final_target(fight, attack, slot)]
    if not effects.hostile:
        return _help(names, fight, effects, slot)
    reached = affected(fight, beast, effects, slot) & enemies_of(fight, beast)
    if reached & (reached - 1):
        return f"it catches {_names(names, reached)} at once"
    if lands := inflicted(effects) & ~resists(struck):
        return f"a hit leaves {names.of(struck.slot)} {_conditions(names, lands)}"
    if effects.drain and beast.hp < form_of(beast).max_hp:
        return "a hit heals me too"
    if beast.high_ground and not must_close(fight, beast, attack, slot):
        return "I can make this attack without leaving the High Ground"
    stronger = attacks_ready(fight, beast) & form_of(beast).arsenal.damaging & ~ORDINARY_ATTACKS
    return "I am keeping my Specials for later" if which < FIRST_SPECIAL and stronger else ""


def _travel(names: ArcanaNames, fight: Fight, beast: Beast, zone: int) -> str:
    place, there = names.zone(zone), in_zone(fight, zone) & enemies_of(fight, beast)
    if wants_the_place(fight, beast) and zone == fight.objective.place:
        escapes = fight.objective.goal == Goal.ESCAPE
        return f"{place} is the way out" if escapes else f"this fight is for {place}"
    if there:
        return f"I am going after {_names(names, there)}, in {place}"
    if near_enemies(fight, beast):
        return f"no enemy is in {place}, so they will have to come after me"
    return f"my post is in {place}" if beast.behavior == Behavior.DEFENSIVE else ""


def _defend(fight: Fight, beast: Beast) -> str:
    if wins_on_time(fight, beast.side):
        return "time is on our side, so I need only last"
    if is_key_member(fight, beast):
        return "the fight is lost if I fall"
    if beast.behavior == Behavior.DEFENSIVE and not close_enemies(fight, beast):
        return "no one has come near what I protect"
    if not near_enemies(fight, beast):
        return "if they cross to us, we will have the first attack"
    return f"I have {_hp(beast)}, and a Boost on my Dodges may keep me up"


def _step_away(fight: Fight, beast: Beast) -> str:
    if beast.flanked_by:
        return "it breaks their Flank"
    if cornered(fight, beast):
        return "I am Cornered where I stand"
    if beast.behavior == Behavior.SKITTISH:
        return "I will not stay within their reach"
    return "they will have to move again to get Close to me"


def _plain(names: ArcanaNames, fight: Fight, beast: Beast, verb: int) -> str:
    if verb in FIXED:
        return FIXED[verb]
    if verb == Plain.SKIP:
        return "moving would gain me nothing" if fight.phase == Phase.MOVE else ""
    if verb == Plain.USE_ITEM + Item.HEAL:
        return f"I am down to {_hp(beast)}"
    if verb == Plain.USE_ITEM + Item.CURE and beast.conditions & NEGATIVE:
        return f"I am {_conditions(names, beast.conditions & NEGATIVE)}"
    if verb == Plain.USE_ITEM + Item.REFRESH:
        return (
            f"I have {uses_left(beast) or 'no'} Special Use{'s' * int(uses_left(beast) != 1)} left"
        )
    if Plain.REMOVE_CONDITION <= verb < Plain.EVOLVE:
        who = f"{names.of(fight.turn.target)} is" if fight.phase == Phase.HEALING_TOUCH else "I am"
        return f"{who} {names.condition(verb - Plain.REMOVE_CONDITION)}"
    if Plain.EVOLVE <= verb < Plain.STEP_AWAY:
        return f"I can fight at Stage {verb - Plain.EVOLVE} now, and it costs no Action"
    if Plain.FLY <= verb < Plain.TAKE_HIGH_GROUND:
        return _travel(
            names, fight, beast, verb - (Plain.FLY if verb < Plain.REPOSITION else Plain.REPOSITION)
        )
    if verb == Plain.STEP_AWAY:
        return _step_away(fight, beast)
    return _defend(fight, beast) if verb == Plain.DEFEND else ""


def _guard(names: ArcanaNames, fight: Fight, beast: Beast, ally: Beast) -> str:
    name = names.of(ally.slot)
    if is_key_member(fight, ally):
        return f"the fight is lost if {name} falls"
    if beast.protects == ally.slot:
        return f"{name} is mine to protect"
    if ally.hp < beast.hp:
        return f"{name} has {ally.hp} HP left, and I have {beast.hp} to take the hits with"
    return f"with me taking the hits, {name} can keep attacking"


def reason(names: ArcanaNames, fight: Fight, choice: Choice) -> str:
    beast = fight.beasts[fight.actor]
    if choice.id < PLAIN_VERBS:
        return _plain(names, fight, beast, choice.id)
    slot, verb = divmod(choice.id - PLAIN_VERBS, AIMED_VERBS)
    other, name, form = fight.beasts[slot], names.of(slot), form_of(beast)
    if verb < ATTACKS:
        return _attack(names, fight, beast, verb, slot)
    if verb < Aimed.JOIN:
        return f"{name} must give up an Action, or let its binder be hit"
    if verb >= Aimed.USE_ITEM:
        number = beast.binder.home_made_items[verb - Aimed.USE_ITEM].effect
        return _help(names, fight, numbered_effects(fight, number), slot)
    if verb == Aimed.HEALING_TOUCH:
        if form.healing_touch and other.conditions & NEGATIVE:
            who = "I am" if slot == beast.slot else f"{name} is"
            return f"{who} {_conditions(names, other.conditions & NEGATIVE)}"
        return _help(names, fight, numbered_effects(fight, form.touch), slot)
    if verb == Aimed.CHARGE and other.zone != beast.zone:
        return _travel(names, fight, beast, other.zone)
    if verb == Aimed.FLANK:
        return f"with {name} between us, we each attack it with an extra die"
    if verb == Aimed.ASSIST:
        return f"an extra die on {name}'s next roll is worth more than my own attack"
    if verb == Aimed.GUARD_BINDER:
        return "a binder can hardly Dodge"
    if verb == Aimed.GUARD:
        return _guard(names, fight, beast, other)
    if not has_bit(enemies_of(fight, beast), slot):
        return f"I must be Close to {name} to be of help"
    if form_of(other).mobile:
        return f"{name} cannot fly off while I am Close"
    if hindered(fight, beast, beast.zone):
        return f"it takes a Test to reach {name} here, and trying now costs no Action"
    return f"once I am Close to {name}, an ally can Flank it"
