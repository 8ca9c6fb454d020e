"""A GM's rulings on a combatant's numbers, conditions and position."""

from beastmind.errors import InputError
from beastmind.formats.typed import Words
from beastmind.games.arcana_beast.combat.beasts import form_of, new_huddle, pair_of, uses_left
from beastmind.games.arcana_beast.combat.conditions import (
    gain_condition,
    remove_conditions,
    resists,
)
from beastmind.games.arcana_beast.combat.evolution import change_stage
from beastmind.games.arcana_beast.combat.movement import leave_position
from beastmind.games.arcana_beast.combat.positioning import zone_has
from beastmind.games.arcana_beast.rulings.interventions import Intervention, intervene
from beastmind.games.arcana_beast.sheets.schema import MAX_HP
from beastmind.games.arcana_beast.state import (
    BINDER,
    STAGES,
    Beast,
    Change,
    Condition,
    Feature,
    Phase,
)
from beastmind.games.arcana_beast.text.names import Names, features, title
from beastmind.jit.records import bit, by_word, holds
from beastmind.rules.core import Status
from beastmind.rules.rulings.carrying import keeping_damage
from beastmind.rules.rulings.common import (
    is_damage,
    remark_on_maximum,
    set_behavior,
)
from beastmind.rules.rulings.referee import Case, NotYetError

MOST_GRANTED = 7
BENEFITS = {
    "high ground": "high_ground",
    "cover": "cover",
    "obscured": "obscured",
    "defending": "defending",
}


def present(case: Case) -> dict[str, int]:
    beasts, names = case.fight.beasts[: case.fight.count], Names(case.names)
    return {names.of(b.slot): int(b.slot) for b in beasts if b.status != Status.WAITING}


def binders(case: Case) -> dict[str, int]:
    names = Names(case.names)
    paired = (slot for slot in present(case).values() if names.beast(slot)["binder"])
    return {names.of(slot + BINDER): slot + BINDER for slot in paired}


def named(case: Case, words: Words, keep: int = 0) -> tuple[Beast, str]:
    slot = words.one_of(present(case), "combatant", keep)
    return case.fight.beasts[slot], Names(case.names).of(slot)


def zones(case: Case) -> dict[str, int]:
    return {name: zone for zone, name in enumerate(case.names["zones"])}


def reinforcements(case: Case) -> set[int]:
    """Those whom a Critical Move has yet to bring."""
    effects = case.fight.critical_effects[: case.fight.critical_effect_count]
    brought = {int(effect.subject) for effect in effects if effect.change == Change.REINFORCE}
    return {slot for slot in brought if case.fight.beasts[slot].status == Status.WAITING}


def hp(case: Case, words: Words) -> None:
    """It also knows one who was removed before the fight began."""
    slots = sorted(set(range(case.fight.count)) - reinforcements(case))
    slot = words.one_of({Names(case.names).of(slot): slot for slot in slots}, "combatant", 1)
    _set_hp(case, words, case.fight.beasts[slot])


def _set_hp(case: Case, words: Words, beast: Beast) -> None:
    name, most, damage = Names(case.names).of(beast.slot), form_of(beast).max_hp, is_damage(words)
    typed = words.number(beast.hp, 0, MAX_HP)
    returns = typed > 0 and not damage and beast.status != Status.ACTIVE
    falls = typed == 0 and beast.status != Status.OUT
    if not case.begun and (falls or (returns and beast.status == Status.OUT)):
        raise NotYetError
    case.said.append(f"{name}: {beast.hp} HP becomes {min(typed, most)}.")
    remark_on_maximum(case, typed > most, most)
    beast.hp = min(typed, most)
    if falls:
        intervene(case.fight, case.tray, int(Intervention.KNOCK_OUT), int(beast.slot))
    elif returns:
        case.remark(beast.status == Status.OUT, "a knock-out lasts the fight")
        case.public.append(f"{name} is back in the fight.")
        beast.status = Status.ACTIVE
        if case.begun:
            intervene(case.fight, case.tray, int(Intervention.BRING_IN), int(beast.slot))


def max_hp(case: Case, words: Words) -> None:
    """A beast's other forms change by as much."""
    who = words.one_of(present(case) | binders(case), "combatant", 1)
    beast, name = pair_of(case.fight, who), Names(case.names).of(who)
    forms = [beast.binder.form] if who >= BINDER else beast.forms[: beast.top_stage + 1]
    was = int((beast.binder.form if who >= BINDER else form_of(beast)).max_hp)
    most = words.number(was, 1, MAX_HP)
    for form in forms:
        form.max_hp = max(1, min(MAX_HP, int(form.max_hp) + most - was))
    if who >= BINDER:
        beast.binder.stamina = keeping_damage(beast.binder.stamina, was, most)
        case.said.append(f"{name} has {beast.binder.stamina}/{most} Stamina.")
    else:
        beast.hp = keeping_damage(beast.hp, was, most)
        case.said.append(f"{name} has {beast.hp}/{most} HP.")


def stamina(case: Case, words: Words) -> None:
    who = words.one_of(present(case) | binders(case), "binder", 1)
    beast, names = pair_of(case.fight, who), Names(case.names)
    if beast.lone_binder:
        _set_hp(case, words, beast)
        return
    binder = beast.binder
    if binder.status == Status.WAITING:
        raise InputError(f"{names.of(who)} has no binder.")
    typed = words.number(binder.stamina, 0, MAX_HP)
    value = min(typed, binder.form.max_hp)
    case.said.append(f"{names.of(beast.slot + BINDER)}: {binder.stamina} Stamina becomes {value}.")
    remark_on_maximum(case, typed > value, value)
    if value:
        binder.stamina, binder.status = value, Status.ACTIVE
    elif binder.status == Status.ACTIVE:
        intervene(case.fight, case.tray, int(Intervention.KNOCK_OUT), int(beast.slot) + BINDER)


def uses(case: Case, words: Words) -> None:
    beast, name = named(case, words, 1)
    value, most = words.number(uses_left(beast), 0, 100), int(form_of(beast).special_uses)
    beast.uses_spent = most - value
    case.said.append(f"{name} has {value} Special Uses.")
    case.remark(value > most, f"its most is {most}")


def harm(case: Case, words: Words) -> None:
    who = words.one_of(present(case) | binders(case), "combatant", 1)
    bearer = pair_of(case.fight, who).binder if who >= BINDER else pair_of(case.fight, who)
    bearer.harm = words.number(bearer.harm, 0, 99)
    case.said.append(f"{Names(case.names).of(who)} has {bearer.harm} Harm.")


def condition(case: Case, words: Words) -> None:
    beast, name = named(case, words, 1)
    lifted = words.negated()
    which = words.one_of(by_word(Condition), "condition")
    if lifted:
        case.said += [] if holds(beast.conditions, which) else [f"{name} is not {title(which)}."]
        beast.surging &= which != Condition.BOOSTED
        remove_conditions(case.tray, beast, bit(which))
        return
    if which == Condition.POISONED:
        poisoner = case.fight.beasts[case.fight.actor]
        beast.poison = words.number(0, 0, 100) if words else max(1, form_of(poisoner).brawn)
        beast.poisoned_by = bit(int(poisoner.slot)) if poisoner.side != beast.side else 0
        case.said.append(f"The Poison deals {beast.poison} a turn.")
    case.remark(holds(resists(beast), which), f"{name} cannot be {title(which)} now")
    gain_condition(case.tray, beast, which)


def cure(case: Case, words: Words) -> None:
    beast, name = named(case, words)
    ended = bit(words.one_of(by_word(Condition), "condition")) if words else -1
    case.said.append(f"{name} is cured.")
    remove_conditions(case.tray, beast, ended)


def place(case: Case, words: Words) -> None:
    fight, names = case.fight, Names(case.names)
    beast, name = named(case, words, 1)
    close, near = words.takes("close"), words.takes("near")
    words.takes("to")
    zone, huddle, where = int(beast.zone), new_huddle(fight), "Near everyone in"
    if close or (near and words):
        other, other_name = named(case, words)
        zone = int(other.zone)
        huddle, where = (other.huddle, f"Close to {other_name} in") if close else (huddle, where)
    elif not near:
        zone = words.one_of(zones(case), "zone")
    leave_position(fight, beast)
    beast.zone, beast.huddle, beast.binder.huddle = zone, huddle, new_huddle(fight)
    case.public.append(f"{name} is now {where} {names.zone(zone)}.")


def benefit(case: Case, words: Words) -> None:
    beast, name = named(case, words, 1)
    lifted = words.negated()
    which = words.one_of({name: name for name in BENEFITS}, "benefit")
    setattr(beast, BENEFITS[which], not lifted)
    beast.in_smoke &= not (lifted and which == "obscured")
    case.public.append(f"{name} {'loses' if lifted else 'gains'}: {which.title()}.")
    feature = by_word(Feature).get(which) if which != "obscured" else None
    lacking = not lifted and feature is not None and not zone_has(case.fight, beast.zone, feature)
    case.remark(lacking, f"its zone offers no {which.title()}")


def flank(case: Case, words: Words) -> None:
    (beast, name), (target, target_name) = named(case, words, 1), named(case, words)
    if beast.side == target.side:
        raise InputError(f"{name} and {target_name} are on the same side.")
    target.flanked_by |= bit(beast.slot)
    case.public.append(f"{name} flanks {target_name}.")
    case.remark(beast.huddle != target.huddle, "it must be Close")


def terrain(case: Case, words: Words) -> None:
    zone = words.one_of(zones(case), "zone", 1) if case.fight.zone_count > 1 else 0
    lifted, feature = words.negated(), bit(words.one_of(by_word(Feature), "feature"))
    now = case.fight.zones[zone] = case.fight.zones[zone] & ~feature | feature * (not lifted)
    case.public.append(f"{Names(case.names).zone(zone)} now has: {features(now)}.")


def dice(case: Case, words: Words) -> None:
    beast, name = named(case, words, 1)
    beast.granted_dice = words.number(beast.granted_dice, -MOST_GRANTED, MOST_GRANTED)
    case.said.append(f"{name}'s next pool is at {beast.granted_dice:+}.")


def shift_mode(boosts: int, case: Case, words: Words) -> None:
    beast, name = named(case, words)
    beast.granted_boosts = max(-MOST_GRANTED, min(MOST_GRANTED, beast.granted_boosts + boosts))
    case.said.append(f"{name}'s next roll has a {'Boost' if boosts > 0 else 'Setback'}.")


def trigger(case: Case, words: Words) -> None:
    beast, name = named(case, words)
    beast.triggered = not words.takes("off")
    case.said.append(f"{name}'s triggers {'hold' if beast.triggered else 'follow its sheet'}.")
    if beast.triggered:
        case.remark(beast.zero_power_spent, "its Zero Power is spent")
        case.remark(beast.top_stage_left, "it cannot regain its top Stage")
        beast.zero_power_spent = beast.top_stage_left = False
        fight = case.fight
        if fight.turn.beast == beast.slot and fight.phase == Phase.ACTION:
            fight.phase = Phase.EVOLVE  # so that it can still evolve this turn


def stage(case: Case, words: Words) -> None:
    beast, name = named(case, words, 1)
    value = words.number(beast.stage, 0, STAGES - 1)
    if value > beast.top_stage:
        raise InputError(f"{name}'s sheet has no form above Stage {beast.top_stage}.")
    if value == beast.stage:
        raise InputError(f"{name} is at Stage {value} already.")
    change_stage(case.tray, beast, value)


def element(case: Case, words: Words) -> None:
    beast, name = named(case, words, 1)
    value = words.one_of({name: n for n, name in enumerate(case.names["elements"])}, "element")
    for form in beast.forms:
        form.element = value
    case.public.append(f"{name}'s element is now {Names(case.names).element(value)}.")


def behavior(case: Case, words: Words) -> None:
    set_behavior(case, words, *named(case, words, 1))
