"""Legal actions in words, with the exact odds of each attack."""

from dataclasses import replace
from typing import Any

from pydantic import JsonValue

from beastmind.formats.matching import word
from beastmind.jit.bitsets import set_bits
from beastmind.rules.teams import enemies_of
from beastmind.rules.text.menus import Choice, listed, percent
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from ..combat.attacks import usual_amount
from ..combat.beasts import form_of, uses_left
from ..combat.commands import (
    ENCOURAGE_DIFFICULTY,
    STRATEGIZE_DIFFICULTY,
    spirit_pool,
    technique_pool,
)
from ..combat.conditions import NEGATIVE, resists
from ..combat.effects import affected, effects_of, inflicted, is_area, numbered_effects
from ..combat.knockout import RETREAT_DIFFICULTY, retreat_pool
from ..combat.odds import Odds, chance_to_pass
from ..combat.pools import Pool, pool_size, success_target
from ..combat.positioning import hindered
from ..combat.strikes import must_close, preview
from ..state import (
    ATTACKS,
    BINDER,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    ZERO_POWER,
    Beast,
    Effects,
    Fight,
    Item,
    Phase,
    Range,
    Targets,
)
from .effects import all_parts, other_parts
from .names import ArcanaNames, features, modifiers

NEARLY_CERTAIN = 1 - 1e-12  # any attack can miss, though the sum may round to 1
SKIPS = {
    Phase.COMMAND: "Give no Command",
    Phase.EVOLVE: "Do not evolve",
    Phase.MOVE: "Stay put",
    Phase.INTERCEPT: "Let the binder take the attack",
}
FIXED = {
    Plain.DIRECT: ("direct", "Direct", "+1 die on the Action"),
    Plain.CALL_BACK_DEVOLVE: ("call_back", "Call Back: devolve", "down one Stage"),
    Plain.STEP_AWAY: ("move", "Step away", "free move to Near"),
    Plain.TAKE_HIGH_GROUND: ("reposition", "Take the High Ground", "+1 die on attacks"),
    Plain.TAKE_COVER: ("reposition", "Take Cover", "+1 Dodge die against ranged attacks"),
    Plain.DEFEND: ("defend", "Defend", "Boost on Dodges"),
    Plain.PASS: ("pass", "Pass", "does nothing"),
    Plain.INTERCEPT: ("intercept", "Intercept", "costs the next Action"),
}
BENEFITS: dict[int, dict[str, str]] = {
    Plain.TAKE_HIGH_GROUND: {"benefit": "high ground"},
    Plain.TAKE_COVER: {"benefit": "cover"},
}
AIMED = {
    Aimed.JOIN: ("move", "Move Close to {}", "free move"),
    Aimed.CHARGE: ("reposition", "Reposition Close to {}", "takes the Action"),
    Aimed.FLANK: ("reposition", "Flank {}", "+1 die for both allies"),
    Aimed.ASSIST: ("assist", "Assist {}", "+1 die on its next roll"),
    Aimed.GUARD: ("guard", "Guard {}", "takes the attacks on them"),
    Aimed.GUARD_BINDER: ("guard", "Guard {}", "takes the attacks on them"),
    Aimed.HEALING_TOUCH: ("healing_touch", "Healing Touch on {}", "removes a condition"),
}


def dice_in_words(pool: Pool) -> str:
    return f"{pool_size(pool)}d{pool.sides} {success_target(pool)}+"


def _test(action: int, kind: str, text: str, pool: Pool, difficulty: int, **details: Any) -> Choice:
    chance = min(float(chance_to_pass(pool, difficulty)), NEARLY_CERTAIN)
    details["chance"] = chance
    facts = (f"works {percent(chance)}",)
    return Choice(action, kind, text, None, details, dice_in_words(pool), facts=facts)


def describe(names: ArcanaNames, fight: Fight, action: int) -> Choice:
    beast = fight.beasts[fight.actor]
    if action < PLAIN_VERBS:
        return _plain(names, fight, beast, action)
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    if verb < Aimed.JOIN:
        return _attack(names, fight, action, verb % ATTACKS, slot + BINDER * (verb >= ATTACKS))
    if verb >= Aimed.USE_ITEM:
        return _home_made_item(names, fight, action, verb - Aimed.USE_ITEM, slot)
    kind, text, fact = AIMED[Aimed(verb)]
    facts = [fact]
    if verb == Aimed.HEALING_TOUCH and (form := form_of(beast)).touch:
        facts = all_parts(names, fight, form.touch, 0) + facts * bool(form.healing_touch)
    target = names.of(slot + BINDER * (verb == Aimed.GUARD_BINDER))
    details: dict[str, JsonValue] = {"benefit": "flank"} if verb == Aimed.FLANK else {}
    return Choice(action, kind, text.format(target), target, details, facts=tuple(facts))


def _others_reached(names: ArcanaNames, fight: Fight, effects: Effects, slot: int) -> list[str]:
    others = set_bits(affected(fight, fight.beasts[fight.actor], effects, slot))
    others = [other for other in others if other != slot]
    return [f"also {listed([names.of(other) for other in others])}"] if others else []


def _home_made_item(names: ArcanaNames, fight: Fight, action: int, which: int, slot: int) -> Choice:
    item = fight.beasts[fight.actor].binder.home_made_items[which]
    name, target = names.beast(fight.actor).home_made_items[which], names.of(slot)
    effects = numbered_effects(fight, item.effect)
    facts = all_parts(names, fight, item.effect, fight.house.item_healing)
    facts += [*_others_reached(names, fight, effects, slot), f"{item.count} left"]
    text = f"Use {name}" + f" on {target}" * int(effects.targets != Targets.SELF)
    return Choice(action, "use_item", text, target, {"name": name}, facts=tuple(facts))


def _plain(names: ArcanaNames, fight: Fight, beast: Beast, verb: int) -> Choice:
    if verb == Plain.SKIP:
        return Choice(verb, "skip", SKIPS[Phase(fight.phase)])
    if verb in FIXED:
        kind, text, fact = FIXED[Plain(verb)]
        return Choice(verb, kind, text, None, dict(BENEFITS.get(verb, {})), facts=(fact,))
    if verb in (Plain.RETREAT, Plain.CALL_BACK_RETREAT):
        called = verb == Plain.CALL_BACK_RETREAT
        kind, text = ("call_back", "Call Back: retreat") if called else ("retreat", "Retreat")
        return _test(verb, kind, text, retreat_pool(fight, beast, called), RETREAT_DIFFICULTY)
    if fight.phase == Phase.COMMAND:
        return _command(names, fight, beast, verb)
    if verb < Plain.EVOLVE:
        condition, patient = names.condition(verb - Plain.REMOVE_CONDITION), fight.turn.target
        details: dict[str, JsonValue] = {"condition": condition.lower()}
        return Choice(verb, "healing_touch", f"Remove {condition}", names.of(patient), details)
    if verb < Plain.STEP_AWAY:
        stage = verb - Plain.EVOLVE
        name = names.form(beast.slot, stage).name
        choice = Choice(verb, "evolve", f"Evolve into {name}", None, {"name": name, "stage": stage})
        return replace(choice, facts=(f"Stage {stage}",), free=True)
    flying = verb < Plain.REPOSITION
    zone = verb - (Plain.FLY if flying else Plain.REPOSITION)
    text = f"{'Move' if flying else 'Reposition'} to {names.zone(zone)}"
    if zone == beast.zone:
        text = "Reposition to Near"
    kind, facts = "move" if flying else "reposition", (features(fight.zones[zone]),)
    return Choice(verb, kind, text, None, {"zone": names.zone(zone)}, facts=facts)


def _command(names: ArcanaNames, fight: Fight, beast: Beast, verb: int) -> Choice:
    if verb == Plain.BOND_SURGE:
        last = ("knocks the binder out",) if beast.binder.stamina == 1 else ()
        facts = ("Boost on all rolls", "1 Stamina", *last)
        return Choice(verb, "bond_surge", "Bond Surge", facts=facts)
    if verb == Plain.STRATEGIZE:
        pool = technique_pool(fight, beast)
        return _test(verb, "strategize", "Strategize", pool, STRATEGIZE_DIFFICULTY)
    if Plain.USE_ITEM <= verb < Plain.REMOVE_CONDITION:
        item = Item(verb - Plain.USE_ITEM)
        name, facts = names.item(beast.slot, item), (word(item), f"{beast.binder.items[item]} left")
        return Choice(verb, "use_item", f"Use {name}", None, {"name": name}, facts=facts)
    text, details = "Encourage: +1 Dodge die", {}
    if verb != Plain.ENCOURAGE_DODGE:
        condition = names.condition(verb - Plain.REMOVE_CONDITION)
        text, details = f"Encourage: remove {condition}", {"condition": condition.lower()}
    pool = spirit_pool(fight, beast)
    return _test(verb, "encourage", text, pool, ENCOURAGE_DIFFICULTY, **details)


def _attack(names: ArcanaNames, fight: Fight, action: int, which: int, declared: int) -> Choice:
    beast = fight.beasts[fight.actor]
    attack, target = form_of(beast).attacks[which], names.of(declared)
    name = names.attack(beast.slot, beast.stage, which)
    closing = must_close(fight, beast, attack, declared)
    details: dict[str, JsonValue] = {"range": word(Range(attack.range))}
    kind, text = "attack", f"attack {target}{' from range' if which else ''}"
    facts, effects, usual = [], effects_of(fight, attack), usual_amount(beast, attack)
    if which >= FIRST_SPECIAL:
        kind, text = "zero_power" if which == ZERO_POWER else "special", f"use {name} on {target}"
        text = f"use {name}" if effects.targets == Targets.SELF else text
        details["name"] = name
        facts.append("once a fight" if which == ZERO_POWER else f"{uses_left(beast)} left")
    text = f"Close in and {text}" if closing else text[0].upper() + text[1:]
    if not effects.hostile:
        is_printed = attack.effect < FIRST_HOME_MADE
        facts += (
            ["makes it Boosted"] if is_printed else all_parts(names, fight, attack.effect, usual)
        )
        facts += _others_reached(names, fight, effects, declared)
        return Choice(action, kind, text, target, details, facts=tuple(facts))

    strike, odds = preview(fight, which, declared, declared)
    facts += other_parts(names, fight, attack.effect, usual)
    facts += [f"becomes {names.condition(one)}" for one in set_bits(effects.conditions & ~NEGATIVE)]
    if effects.overcharge:
        facts.append("costs the next Action")
    if is_area(effects):
        others = set_bits(affected(fight, beast, effects, declared) & ~(1 << declared))
        each = {names.of(one): _chances(preview(fight, which, declared, one)[1]) for one in others}
        details["also"] = [{"target": name, **odds} for name, odds in each.items()]
        allies = [names.of(one) for one in others if fight.beasts[one].side == beast.side]
        foes = [name for name in each if name not in allies]
        facts += [f"also {listed(foes)}"] * bool(foes)
        facts += [f"also its own side: {listed(allies)}"] * bool(allies)
    if strike.target != declared:
        facts.append(f"Guarded by {names.of(strike.target)}")
    if strike.target < BINDER:
        struck = fight.beasts[strike.target]
        landing = int(inflicted(effects)) & ~int(resists(struck))
        facts += [names.condition(condition) for condition in set_bits(landing)]
        facts += [f"armor {strike.armor}"] * bool(strike.armor)
        facts += [f"its shield: {struck.shield}"] * bool(struck.shield)
        rest = set(set_bits(enemies_of(fight, beast))) - {strike.target}
        if rest and all(struck.hp < fight.beasts[other].hp for other in rest):
            facts.append("lowest HP")
    if closing and hindered(fight, beast, beast.zone):
        facts.append("difficult ground")
    facts += [part for part in _modifiers(names, strike.attack) if part != "+1 Direct"]
    facts += [f"its Dodge: {part}" for part in _modifiers(names, strike.dodge)]
    dice = dice_in_words(strike.attack)
    return Choice(action, kind, text, target, details, dice, _chances(odds), tuple(facts))


def _modifiers(names: ArcanaNames, pool: Pool) -> list[str]:
    return modifiers(pool.dice_reasons, pool.mode_reasons, names.conditions)


def _chances(odds: Odds) -> dict[str, float]:
    return {
        "hit": min(odds.hit, NEARLY_CERTAIN),
        "damage": odds.damage,
        "knockout": min(odds.knockout, NEARLY_CERTAIN),
    }


def distance(one: Beast, other: Beast) -> str:
    if one.huddle == other.huddle:
        return "Close"
    return "Near" if one.zone == other.zone else "Far"
