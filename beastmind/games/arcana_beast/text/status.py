"""Each combatant as it stands, in words."""

from beastmind.games.arcana_beast.combat.beasts import damage_score, form_of, uses_left
from beastmind.games.arcana_beast.combat.pools import stage_die
from beastmind.games.arcana_beast.combat.positioning import cornered, guard_of, in_huddle, obscured
from beastmind.games.arcana_beast.sheets.schema import STATS, TRIGGER_WORDS
from beastmind.games.arcana_beast.state import (
    ATTACKS,
    FIRST_SPECIAL,
    ZERO_POWER,
    Beast,
    Condition,
    Effect,
    Fight,
    Item,
    Range,
    When,
)
from beastmind.games.arcana_beast.text.names import Names, title
from beastmind.jit.records import NOBODY, bit, members_of, word
from beastmind.rules.core import Behavior, Side, Status
from beastmind.rules.text.menus import Sheet


def distance(one: Beast, other: Beast) -> str:
    if one.huddle == other.huddle:
        return "Close"
    return "Near" if one.zone == other.zone else "Far"


def trigger_in_words(when: When) -> str:
    return TRIGGER_WORDS[when.trigger].replace("N", str(when.number))


def _position(names: Names, fight: Fight, beast: Beast) -> list[str]:
    guard = guard_of(fight, beast.slot)
    holding = {
        "High Ground": beast.high_ground,
        "Cover": beast.cover,
        "Obscured": obscured(fight, beast),
        "Cornered": cornered(fight, beast),
        "Flanked": beast.flanked_by,
        "Defending": beast.defending,
        "Encouraged": beast.encouraged,
        "Assisted": beast.assists,
        "No Action next turn": beast.owes_action,
    }
    guarded = [] if guard == NOBODY else [f"Guarded by {names.of(guard)}"]
    return [name for name, held in holding.items() if held] + guarded


def _about(names: Names, beast: Beast) -> list[str]:
    form, words = form_of(beast), names.form(beast.slot, beast.stage)
    kind = ["Binder" if beast.lone_binder else f"Stage {beast.stage}", f"d{stage_die(beast.stage)}"]
    kind += [names.element(form.element)] if form.element else []
    kind += [title(Behavior(beast.behavior))] if beast.behavior else []
    stats = ", ".join(f"{stat.title()} {getattr(form, stat)}" for stat in STATS)
    lines = [f"{words['name']} ({', '.join(kind)})", f"{stats}; Damage {damage_score(beast)}"]
    if words["qualities"]:
        lines.append(f"Qualities: {', '.join(words['qualities'])}")
    for which in range(FIRST_SPECIAL, ATTACKS):
        attack = form.attacks[which]
        if attack.range != Range.NONE:
            parts = [f"rank {attack.rank}", word(Range(attack.range))]
            parts += [word(Effect(attack.effect))] if attack.effect != Effect.NONE else []
            parts += [f"Zero Power, trigger: {trigger_in_words(form.zero_power)}"] * (
                which == ZERO_POWER
            )
            lines.append(f"{words['attacks'][which]}: {', '.join(parts)}")
    if beast.top_is_evolution and beast.stage < beast.top_stage and not beast.top_stage_left:
        top = names.form(beast.slot, beast.top_stage)["name"]
        lines.append(f"Evolves into {top}, trigger: {trigger_in_words(beast.top_trigger)}")
    if binder := names.beast(beast.slot)["binder"]:
        items = [names.item(beast.slot, item) for item in Item if beast.binder.items[item]]
        flaw = names.beast(beast.slot)["flaw"]
        lines.append("; ".join([f"Binder: {binder}", *items, *([f"flaw: {flaw}"] if flaw else [])]))
    return lines + ([words["notes"]] if words["notes"] else [])


def standing(names: Names, fight: Fight, beast: Beast) -> Sheet:
    form, actor, binder = form_of(beast), fight.beasts[fight.actor], beast.binder
    conditions = members_of(beast.conditions | bit(Condition.BOOSTED) * bool(beast.surging))
    active = beast.status == Status.ACTIVE
    position = _position(names, fight, beast) if active else []
    close = members_of(int(in_huddle(fight, beast.huddle)) & ~bit(beast.slot)) if active else []
    details = {
        "stage": int(beast.stage),
        "form": names.form(beast.slot, beast.stage)["name"],
        "element": names.element(form.element).lower() if form.element else None,
        "behavior": word(Behavior(beast.behavior)) if beast.behavior else None,
        "special_uses": int(uses_left(beast)),
        "harm": int(beast.harm),
        "zone": names.zone(beast.zone),
        "close_to": [names.of(slot) for slot in close],
        "position": [tag.lower() for tag in position],
        "binder": None,
    }
    tags = [distance(actor, beast)] if beast.slot != actor.slot else []
    tags += [names.zone(beast.zone)] if fight.zone_count > 1 and tags in ([], ["Far"]) else []
    numbers = [f"Specials {uses_left(beast)}"] if form.attacks[FIRST_SPECIAL].range else []
    if binder.status != Status.WAITING:
        numbers.append(f"Stamina {binder.stamina}")
        details["binder"] = {
            "name": names.beast(beast.slot)["binder"],
            "stamina": int(binder.stamina),
            "max_stamina": int(binder.form.max_hp),
            "harm": int(binder.harm),
            "status": word(Status(binder.status if binder.status == Status.OUT else beast.status)),
        }
    return Sheet(
        names.of(beast.slot),
        word(Side(beast.side)),
        word(Status(beast.status)),
        int(beast.hp),
        int(form.max_hp),
        [word(Condition(condition)) for condition in conditions],
        details,
        tags + numbers + position,
        _about(names, beast),
        (*tags, *position),
        word(Behavior(beast.behavior)) if beast.behavior else "",
    )
