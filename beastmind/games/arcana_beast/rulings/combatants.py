"""Arcana Beast's own rulings: on a beast's numbers, conditions and position, and on the Gauge."""

from beastmind.errors import InputError
from beastmind.formats.typed import Words
from beastmind.games.arcana_beast.combat.beasts import form_of, new_huddle, pair_of, uses_left
from beastmind.games.arcana_beast.combat.conditions import (
    gain_condition,
    remove_conditions,
    resists,
)
from beastmind.games.arcana_beast.combat.critical_moves import THRESHOLDS
from beastmind.games.arcana_beast.combat.evolution import change_stage
from beastmind.games.arcana_beast.combat.movement import leave_position
from beastmind.games.arcana_beast.combat.positioning import zone_has
from beastmind.games.arcana_beast.events import Happened
from beastmind.games.arcana_beast.rulings.interventions import Intervention, intervene
from beastmind.games.arcana_beast.state import BINDER, STAGES, Beast, Condition, Feature, Phase
from beastmind.games.arcana_beast.text.names import ArcanaNames, features, title
from beastmind.jit.records import bit, by_word, holds
from beastmind.rules.dice import emit
from beastmind.rules.rulings.context import RulingContext

MOST_GRANTED = 7
BENEFITS = {
    "high ground": "high_ground",
    "cover": "cover",
    "obscured": "obscured",
    "defending": "defending",
}


Context = RulingContext[ArcanaNames, Beast]


def beasts_and_binders(ctx: Context) -> dict[str, int]:
    beasts = ctx.present()
    binders = (slot + BINDER for slot in beasts.values() if ctx.names.beast(slot).binder)
    return beasts | {ctx.names.of(who): who for who in binders}


def zones(ctx: Context) -> dict[str, int]:
    return {name: zone for zone, name in enumerate(ctx.names.zones)}


def uses(ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words, 1)
    value, most = words.number(uses_left(beast), 0, 100), int(form_of(beast).special_uses)
    beast.uses_spent = most - value
    ctx.said.append(f"{name} has {value} Special Uses.")
    ctx.remark(value > most, f"its most is {most}")


def harm(ctx: Context, words: Words) -> None:
    who = words.one_of(beasts_and_binders(ctx), "combatant", 1)
    bearer = pair_of(ctx.fight, who).binder if who >= BINDER else pair_of(ctx.fight, who)
    bearer.harm = words.number(bearer.harm, 0, 99)
    ctx.said.append(f"{ctx.names.of(who)} has {bearer.harm} Harm.")


def condition(ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words, 1)
    lifted = words.negated()
    which = words.one_of(by_word(Condition), "condition")
    if lifted:
        ctx.said += [] if holds(beast.conditions, which) else [f"{name} is not {title(which)}."]
        beast.surging &= which != Condition.BOOSTED
        remove_conditions(ctx.tray, beast, bit(which))
        return
    if which == Condition.POISONED:
        poisoner = ctx.fight.beasts[ctx.fight.actor]
        beast.poison = words.number(0, 0, 100) if words else max(1, form_of(poisoner).brawn)
        beast.poisoned_by = bit(int(poisoner.slot)) if poisoner.side != beast.side else 0
        ctx.said.append(f"The Poison deals {beast.poison} a turn.")
    ctx.remark(holds(resists(beast), which), f"{name} cannot be {title(which)} now")
    gain_condition(ctx.tray, beast, which)


def cure(ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words)
    ended = bit(words.one_of(by_word(Condition), "condition")) if words else -1
    ctx.said.append(f"{name} is cured.")
    remove_conditions(ctx.tray, beast, ended)


def place(ctx: Context, words: Words) -> None:
    fight, names = ctx.fight, ctx.names
    beast, name = ctx.named(words, 1)
    close, near = words.takes("close"), words.takes("near")
    words.takes("to")
    zone, huddle, where = int(beast.zone), new_huddle(fight), "Near everyone in"
    if close or (near and words):
        other, other_name = ctx.named(words)
        zone = int(other.zone)
        huddle, where = (other.huddle, f"Close to {other_name} in") if close else (huddle, where)
    elif not near:
        zone = words.one_of(zones(ctx), "zone")
    leave_position(fight, beast)
    beast.zone, beast.huddle, beast.binder.huddle = zone, huddle, new_huddle(fight)
    ctx.public.append(f"{name} is now {where} {names.zone(zone)}.")


def benefit(ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words, 1)
    lifted = words.negated()
    which = words.one_of({name: name for name in BENEFITS}, "benefit")
    setattr(beast, BENEFITS[which], not lifted)
    beast.in_smoke &= not (lifted and which == "obscured")
    ctx.public.append(f"{name} {'loses' if lifted else 'gains'}: {which.title()}.")
    feature = by_word(Feature).get(which) if which != "obscured" else None
    lacking = not lifted and feature is not None and not zone_has(ctx.fight, beast.zone, feature)
    ctx.remark(lacking, f"its zone offers no {which.title()}")


def flank(ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words, 1)
    target, target_name = ctx.named(words)
    if beast.side == target.side:
        raise InputError(f"{name} and {target_name} are on the same side.")
    target.flanked_by |= bit(beast.slot)
    ctx.public.append(f"{name} flanks {target_name}.")
    ctx.remark(beast.huddle != target.huddle, "it must be Close")


def terrain(ctx: Context, words: Words) -> None:
    zone = words.one_of(zones(ctx), "zone", 1) if ctx.fight.zone_count > 1 else 0
    lifted, feature = words.negated(), bit(words.one_of(by_word(Feature), "feature"))
    now = ctx.fight.zones[zone] = ctx.fight.zones[zone] & ~feature | feature * (not lifted)
    ctx.public.append(f"{ctx.names.zone(zone)} now has: {features(now)}.")


def dice(ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words, 1)
    beast.granted_dice = words.number(beast.granted_dice, -MOST_GRANTED, MOST_GRANTED)
    ctx.said.append(f"{name}'s next pool is at {beast.granted_dice:+}.")


def shift_mode(boosts: int, ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words)
    beast.granted_boosts = max(-MOST_GRANTED, min(MOST_GRANTED, beast.granted_boosts + boosts))
    ctx.said.append(f"{name}'s next roll has a {'Boost' if boosts > 0 else 'Setback'}.")


def trigger(ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words)
    beast.triggered = not words.takes("off")
    ctx.said.append(f"{name}'s triggers {'hold' if beast.triggered else 'follow its sheet'}.")
    if beast.triggered:
        ctx.remark(beast.zero_power_spent, "its Zero Power is spent")
        ctx.remark(beast.top_stage_left, "it cannot regain its top Stage")
        beast.zero_power_spent = beast.top_stage_left = False
        fight = ctx.fight
        if fight.turn.beast == beast.slot and fight.phase == Phase.ACTION:
            fight.phase = Phase.EVOLVE  # so that it can still evolve this turn


def stage(ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words, 1)
    value = words.number(beast.stage, 0, STAGES - 1)
    if value > beast.top_stage:
        raise InputError(f"{name}'s sheet has no form above Stage {beast.top_stage}.")
    if value == beast.stage:
        raise InputError(f"{name} is at Stage {value} already.")
    change_stage(ctx.tray, beast, value)


def element(ctx: Context, words: Words) -> None:
    beast, name = ctx.named(words, 1)
    value = words.one_of({name: n for n, name in enumerate(ctx.names.elements)}, "element")
    for form in beast.forms:
        form.element = value
    ctx.public.append(f"{name}'s element is now {ctx.names.element(value)}.")


def gauge(ctx: Context, words: Words) -> None:
    fight, before = ctx.fight, int(ctx.fight.gauge)
    fight.gauge = words.number(before, 0, 9999)
    emit(ctx.tray, Happened.GAUGE, 0, fight.gauge, before)


def critical(ctx: Context, _: Words) -> None:
    fight = ctx.fight
    ctx.require_begun()
    if fight.thresholds_fired == len(THRESHOLDS):
        raise InputError("all three Critical Moves have been made.")
    real, threshold = int(fight.gauge), THRESHOLDS[fight.thresholds_fired]
    ctx.remark(real < threshold, f"it waits for Gauge {threshold}")
    fight.gauge = max(real, threshold)
    intervene(fight, ctx.tray, int(Intervention.CRITICAL_MOVE), 0)
    fight.gauge = real
