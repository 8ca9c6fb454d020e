"""A player's turn as one choice, under keys that never change their meaning.

1 to 7 are the beast's attacks on its main target. The nth foe listed is also 10n + 1 to 10n + 7.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from beastmind.rules.arcana_beast.actions import Aimed, Plain, aimed
from beastmind.rules.arcana_beast.combat.beasts import enemies_of
from beastmind.rules.arcana_beast.combat.legal import has_action
from beastmind.rules.arcana_beast.state import ATTACKS, Beast, Condition, Fight, Phase
from beastmind.rules.arcana_beast.telling.describe import describe
from beastmind.rules.arcana_beast.telling.names import Names
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.records import members_of
from beastmind.rules.words import Choice, Entry, Menu, numbered

FULLY_SHOWN = 3  # foes; past that, only the best attack on each is listed
GROUPS = {
    "9": ("Reposition", ("reposition",)),
    "m": ("move", ("move",)),
    "a": ("aid an ally", ("assist", "guard", "healing_touch", "special", "zero_power")),
}
SINGLES = {"8": Plain.DEFEND, "10": Plain.RETREAT, "p": Plain.PASS}


def _choices(names: Names, fights: Fights) -> dict[int, Choice]:
    actions = np.flatnonzero(fights.legal()[0]).tolist()
    return {action: describe(names, fights.first, action) for action in actions}


def _entry(key: str, choice: Choice, lead: tuple[int, ...] = ()) -> Entry:
    return Entry(key, choice.text, (*lead, choice.id), choice)


def _listing(choices: dict[int, Choice]) -> tuple[Entry, ...]:
    """Skipping comes last."""
    return numbered(
        [_entry("", choices[action]) for action in sorted(choices, key=lambda a: a == Plain.SKIP)]
    )


def turn_menu(names: Names, fights: Fights) -> Menu:
    fight: Fight = fights.first
    choices, actor = _choices(names, fights), names.of(fight.actor)
    if fight.phase == Phase.INTERCEPT:
        heading = f"{names.of(fight.turn.beast)} is attacking {names.of(fight.turn.target)}."
        return Menu(heading, list(_listing(choices)))
    if fight.phase == Phase.HEALING_TOUCH:
        return Menu("Which condition?", list(_listing(choices)))
    if fight.phase == Phase.MOVE:
        stay = Entry("1", "Stay put", (Plain.SKIP,))
        moves = Entry("m", "move", submenu=_listing(choices)[:-1])
        return Menu(f"{actor} has only its free move left.", [stay, moves], Plain.SKIP)

    # Look ahead through the Command and Evolve steps, which roll no dice.
    ahead, lead, extras, heading = fights.copy(), list[int](), [], ""
    can_act = has_action(fight, fight.beasts[fight.actor])
    if fight.phase == Phase.COMMAND:
        if not can_act:
            return Menu(
                f"{actor} has no Action as things stand. Command:", _without_action(choices)
            )
        heading = "Command: Direct (c to change)"
        extras.append(Entry("c", "command", submenu=_commands(choices)))
        lead.append(Plain.DIRECT)
        ahead.step(Plain.DIRECT, new_tray(0))
    if ahead.first.phase == Phase.EVOLVE:
        forms = _choices(names, ahead)
        if not can_act:
            return Menu("", list(_listing(forms)))
        top = forms[max(forms)]
        extras.insert(0, Entry("e", f"{top.text} (free)", (*lead, top.id), top))
        extras += [
            Entry(f"e{form.details['stage']}", form.text, (*lead, form.id), form)
            for form in forms.values()
            if form.id not in (Plain.SKIP, top.id)
        ]
        lead.append(Plain.SKIP)
        ahead.step(Plain.SKIP, new_tray(0))
    entries = _actions(names, ahead, tuple(lead))
    for entry in entries:
        if entry.shown and entry.choice and entry.choice.odds and len(entry.key) == 2:
            tens, target = entry.key[0], entry.choice.target
            heading = f"{heading}   {tens}1, {tens}2... are attacks on {target}".strip()
            break
    return Menu(heading, entries + extras)


def _commands(choices: dict[int, Choice]) -> tuple[Entry, ...]:
    """Those that any binder has keep their numbers."""
    always = [Plain.DIRECT, Plain.BOND_SURGE, Plain.ENCOURAGE_DODGE, Plain.STRATEGIZE, Plain.SKIP]
    always += [Plain.CALL_BACK_DEVOLVE, Plain.CALL_BACK_RETREAT]
    order = [*always, *(action for action in choices if action not in always)]
    return tuple(
        _entry(str(n), choices[action]) for n, action in enumerate(order, 1) if action in choices
    )


def _without_action(choices: dict[int, Choice]) -> list[Entry]:
    cure = Plain.REMOVE_CONDITION + Condition.INCAPACITATED
    best = choices.get(cure, choices[Plain.ENCOURAGE_DODGE])
    return [_entry("1", best), Entry("c", "other Commands", submenu=_commands(choices))]


def _actions(names: Names, fights: Fights, lead: tuple[int, ...]) -> list[Entry]:
    choices = _choices(names, fights)

    def entry(key: str, choice: Choice) -> Entry:
        # Direct is wasted on an Action that rolls nothing.
        wasted = lead[:1] == (Plain.DIRECT,) and not (
            choice.odds or choice.kind in ("retreat", "move")
        )
        return _entry(key, choice, (Plain.ENCOURAGE_DODGE, *lead[1:]) if wasted else lead)

    attacks = [
        replace(entry(key, choice), shown=shown, **_in_brief(choice))
        for key, choice, shown in _attacks(fights.first, choices)
    ]
    others = [replace(entry(key, choices[verb]), choice=None) for key, verb in SINGLES.items()]
    for key, (label, kinds) in GROUPS.items():
        if group := [
            entry("", one) for one in choices.values() if one.kind in kinds and not one.odds
        ]:
            others.append(Entry(key, label, submenu=numbered(group)))
    listed = {attack.plan[-1] for attack in attacks}
    if on_binders := [
        entry("", one) for one in choices.values() if one.odds and one.id not in listed
    ]:
        others.append(Entry("b", "attack a binder", submenu=numbered(on_binders)))
    return attacks + sorted(others, key=lambda one: (not one.key.isdigit(), len(one.key), one.key))


def _in_brief(choice: Choice) -> dict[str, Any]:
    """To fit on one line. The sum behind the dice is told when they are rolled."""
    if not choice.odds:
        return {"choice": replace(choice, facts=()) if choice.kind == "reposition" else choice}
    name = choice.details.get("name") or choice.details["range"].title()
    facts = tuple(fact for fact in choice.facts if not re.match("[+-]|its Dodge|lowest", fact))
    return {"label": f"{name} on {choice.target}", "choice": replace(choice, facts=facts)}


def _ways_to_attack(foe: Beast, choices: dict[int, Choice]) -> dict[int, Choice]:
    """Where melee or a ranged attack cannot reach, 1 and 2 are the way to get there."""
    ways = {which + 1: [aimed(which, foe.slot)] for which in range(ATTACKS)}
    ways[1] += [aimed(Aimed.CHARGE, foe.slot), *ways[2], Plain.DEFEND]
    ways[2] += [Plain.FLY + int(foe.zone), Plain.REPOSITION + int(foe.zone)]
    open_ways = {number: [way for way in ways[number] if way in choices] for number in ways}
    return {number: choices[found[0]] for number, found in open_ways.items() if found}


def _attacks(fight: Fight, choices: dict[int, Choice]) -> Iterator[tuple[str, Choice, bool]]:
    """Each with its key, and whether it is worth a line."""
    beast = fight.beasts[fight.actor]
    foes = [slot for slot in range(fight.count) if fight.beasts[slot].side != beast.side]
    on = {
        slot: _ways_to_attack(fight.beasts[slot], choices)
        for slot in members_of(enemies_of(fight, beast))
    }
    latest = fight.teams[beast.side].chain.target
    main = min(on, key=lambda slot: (fight.beasts[slot].zone != beast.zone, slot != latest))
    for number, choice in on[main].items():
        yield str(number), choice, True
    for slot, attacks in on.items():
        best = max(attacks.values(), key=lambda one: one.odds["damage"] if one.odds else 0)
        for number, choice in attacks.items():
            worth_a_line = choice is best or (len(on) <= FULLY_SHOWN and bool(choice.odds))
            yield f"{foes.index(slot) + 1}{number}", choice, slot != main and worth_a_line
