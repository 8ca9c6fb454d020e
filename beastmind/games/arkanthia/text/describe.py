"""Legal actions in words, with the exact odds of each attack."""

from dataclasses import replace

from pydantic import JsonValue

from beastmind.jit.bitsets import set_bits
from beastmind.rules.teams import enemies_of
from beastmind.rules.text.menus import Choice, percent
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, is_attack, is_to_place
from ..combat.attacks import medicine_of, skill_now
from ..combat.conditions import can_have
from ..combat.odds import Odds
from ..combat.weapons import dice_of, is_missile
from ..state import D20, ENDLESS, METRE, Fight, Fighter, Weapon
from .names import ArkanthiaNames
from .previews import preview_attack, preview_move
from .units import about, dice_in_words, number

MOVES = {
    Aimed.RUN_TO: ("run", "Run towards {}"),
    Aimed.STEP_TO: ("step", "Step towards {}"),
    Aimed.STALK: ("stalk", "Stalk {}"),
}
DIRECTIONS_BACK = {Plain.STEP_BACK: "step back", Plain.RUN_BACK: "run back"}
TO_THE_PLACE = {Plain.RUN_TO_PLACE: "run", Plain.STEP_TO_PLACE: "step"}


def describe(names: ArkanthiaNames, fight: Fight, action: int) -> Choice:
    action, fighter = int(action), fight.fighters[fight.actor]
    if action == Plain.PASS:
        return Choice(action, "pass", "Pass")
    if action == Plain.FLEE:
        left = preview_move(fight, action)[2]
        fact = f"ends {about(left)} from the edge" if left else "leaves the field"
        return Choice(action, "retreat", "Flee", None, {"name": "flee"}, facts=(fact,))
    if is_to_place(action):
        return _move_to_place(names, fight, action)
    if action < PLAIN_VERBS:
        name = DIRECTIONS_BACK[Plain(action)]
        return _move(names, fight, action, name, name.capitalize(), None)
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    if is_attack(verb):
        return _attack(names, fight, action, verb, slot)
    if verb == Aimed.TEND:
        chance, patient = skill_now(fighter, medicine_of(fighter)) / D20, names.of(slot)
        text, facts = f"Tend {patient}", (f"wakes them {percent(chance)}",)
        details: dict[str, JsonValue] = {"name": "tend", "chance": chance}
        return Choice(action, "medicine", text, patient, details, facts=facts)
    name, text = MOVES[Aimed(verb)]
    return _move(names, fight, action, name, text.format(names.of(slot)), names.of(slot))


def _strikers(names: ArkanthiaNames, strikers: list[int]) -> str:
    if not strikers:
        return "safe from melee"
    who = names.of(strikers[0]) if len(strikers) == 1 else f"{len(strikers)} enemies"
    return f"{who} can strike there"


def _move(
    names: ArkanthiaNames, fight: Fight, action: int, name: str, text: str, target: str | None
) -> Choice:
    spot, length, gap, strikers = preview_move(fight, action)
    details: dict[str, JsonValue] = {
        "name": name,
        "metres": number(length, METRE),
        "to": [number(part, METRE) for part in spot],
        "keeps_action": bool(length <= fight.fighters[fight.actor].step),
    }
    facts = (f"ends {about(gap)} away", _strikers(names, set_bits(strikers)))
    return Choice(action, "move", text, target, details, facts=facts)


def place_words(names: ArkanthiaNames, action: int) -> dict[str, str]:
    """The details by which a typed line names a move to the place: `run bridge`, `run place`."""
    return {"name": TO_THE_PLACE[Plain(action)], "place": names.place, "towards": "place"}


def _move_to_place(names: ArkanthiaNames, fight: Fight, action: int) -> Choice:
    name, gap = TO_THE_PLACE[Plain(action)], preview_move(fight, action)[2]
    move = _move(names, fight, action, name, f"{name.title()} to {names.place}", None)
    facts = (f"ends {about(gap)} short" if gap else "gets there", *move.facts[1:])
    return replace(move, details={**move.details, **place_words(names, action)}, facts=facts)


def _inflicted(
    names: ArkanthiaNames, fight: Fight, weapon: Weapon, target: Fighter, odds: Odds
) -> dict[str, float]:
    """The chance of each condition. One who falls unconscious bears none."""
    chances = {}
    for which in set_bits(weapon.inflicts):
        helps = fight.conditions[which].helps
        if can_have(fight, fight.fighters[fight.actor] if helps else target, which):
            chance = odds.hit if helps else max(0.0, round(odds.hit - odds.knockout, 12))
            chances[names.conditions_in_use[which]] = chance
    return chances


def _attack(names: ArkanthiaNames, fight: Fight, action: int, verb: int, slot: int) -> Choice:
    fighter, target = fight.fighters[fight.actor], fight.fighters[slot]
    which, odds, steps = preview_attack(fight, verb, slot)
    weapon, name = fighter.weapons[which], names.weapon(fighter.slot, which)
    verb_word, reach = ("shoot", "ranged") if is_missile(weapon) else ("strike", "melee")
    lead = f"Step in, {verb_word}" if steps else verb_word.title()
    facts = [f"knock-down {percent(odds.knock_down)}"] if odds.knock_down else []
    inflicted = _inflicted(names, fight, weapon, target, odds)
    facts += [f"{condition} {percent(chance)}" for condition, chance in inflicted.items() if chance]
    facts += ["no Dodge"] if target.down else []
    facts += [] if weapon.ammo == ENDLESS else [f"{weapon.ammo} left"]
    others = set(set_bits(enemies_of(fight, fighter))) - {slot}
    if others and all(target.hp < fight.fighters[other].hp for other in others):
        facts.append("lowest HP")
    foe = names.of(slot)
    details: dict[str, JsonValue] = {"range": reach, "weapon": name, "deed": verb_word}
    details |= {"inflicts": dict(inflicted)} if inflicted else {}
    dice = dice_in_words(dice_of(weapon), weapon.sides, weapon.bonus)
    chances = {"hit": odds.hit, "damage": odds.damage, "knockout": odds.knockout}
    text = f"{lead} {foe} ({name})"
    return Choice(action, "attack", text, foe, details, dice, chances, tuple(facts))
