"""A wanderer or a creature as it stands."""

from typing import Any

from beastmind.games.blood_aria.combat.harm import clean_hit
from beastmind.games.blood_aria.combat.legal import can_be_fought
from beastmind.games.blood_aria.combat.night_roll import feels_wounds, outnumbered
from beastmind.games.blood_aria.combat.stats import modifier, threshold_of
from beastmind.games.blood_aria.state import (
    ROLLED_INTENTS,
    Aimed,
    Character,
    Fight,
    Role,
    Stat,
    Style,
)
from beastmind.games.blood_aria.text.names import Names, counted, sentence
from beastmind.jit.records import NOBODY, holds, word
from beastmind.rules.core import Behavior, Side, Status
from beastmind.rules.text.menus import Sheet

LONGEST_SHOWN = 200  # characters of a field that we only keep


def standing(names: Names, fight: Fight, who: Character) -> Sheet:
    is_creature = who.side == Side.FOES
    states, details, tags, about = (_creature if is_creature else _wanderer)(names, fight, who)
    sheet = names.sheet(who.slot)
    extras = ({"notes": sheet["notes"]} if sheet["notes"] else {}) | sheet["kept"]
    for key, text in extras.items():
        about.append(f"{key}: {text[:LONGEST_SHOWN]}{'...' * (len(text) > LONGEST_SHOWN)}")
    active = who.status == Status.ACTIVE
    return Sheet(
        names.of(who.slot),
        word(Side(who.side)),
        word(Status(who.status)),
        int(who.composure),
        int(who.max_composure),
        [state for state, is_so in states.items() if is_so and active],
        {"composure": int(who.composure), "wounds": names.wounds(who)} | details,
        tags,
        about,
        tuple(tag for tag in tags if tag.startswith("presses ")),
        word(Behavior(who.behavior)) if who.behavior else "",
    )


Parts = tuple[dict[str, Any], dict[str, Any], list[str], list[str]]


def _edge(edge: dict[str, Any]) -> str:
    only = ", ".join(word(Aimed(intent)) for intent in edge["intents"])
    return str(edge["name"]) + ("" if len(edge["intents"]) == ROLLED_INTENTS else f" ({only})")


def _wanderer(names: Names, fight: Fight, who: Character) -> Parts:
    sheet, wounds = names.sheet(who.slot), names.wounds(who)
    states = {
        "wounded": feels_wounds(who),
        "reeling": who.reeling,
        "outnumbered": outnumbered(who),
        "aided": who.aided,
        "guarded": who.guardian != NOBODY,
    }
    tags = [*wounds, *[counted(who.debts, "debt")] * bool(who.debts)]
    tags += [f"reputation {who.reputation:+}"] * bool(who.reputation)
    stats = (f"{word(s)[:3].title()} {who.scores[s]} ({modifier(who.scores[s]):+})" for s in Stat)
    about = [f"{names.of(who.slot)}: level {who.level}. {', '.join(stats)}."]
    lists = {
        "Edges": [_edge(edge) for edge in sheet["edges"]],
        "Gifts": sheet["gifts"],
        "Inventory": sheet["inventory"],
        "Wounds": wounds,
    }
    about += [f"{title}: {sentence(', '.join(items))}" for title, items in lists.items() if items]
    return states, {"debts": int(who.debts), "reputation": int(who.reputation)}, tags, about


def _creature(names: Names, fight: Fight, who: Character) -> Parts:
    sheet, role = names.sheet(who.slot), word(Role(who.role))
    states = {"read": who.is_read, "off balance": who.off_balance}
    tags = [role]
    if who.target != NOBODY and holds(fight.cast[who.target].pressed_by, who.slot):
        tags.append(f"presses {names.of(who.target)}")
    traits = [f"{who.stars}-star {role}", *["feared"] * bool(who.feared)]
    traits += [word(Style(who.style))] * bool(who.style)
    traits += [word(Behavior(who.behavior))] * bool(who.behavior)
    first = f"{names.of(who.slot)}: {', '.join(traits)}."
    if not can_be_fought(who):
        first += " It cannot be fought, only faced or declined."
    if sheet["objective"]:
        first += f" Objective: {sentence(sheet['objective'])}"
    strike = f", or {threshold_of(who.strike_rung)} to Strike" * bool(who.strike_rung != who.rung)
    about = [
        first,
        f"Intensity {who.intensity}: threshold {threshold_of(who.rung)}{strike}. It takes"
        f" {who.max_composure} progress. Its clean hit costs {clean_hit(fight, who)} composure.",
        *([f"Grudge: {sentence(sheet['grudge'])}"] if sheet["grudge"] else []),
    ]
    details = {"role": role, "stars": int(who.stars), "intensity": int(who.intensity)}
    return states, details, tags, about
