"""A player's turn as one choice, under keys that never change their meaning.

1 to 7 are the beast's attacks on its main target. The nth foe listed is also 10n + 1 to 10n + 7.
In a submenu too, the tens are a combatant's place on its side.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from beastmind.jit.bitsets import set_bits
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.teams import enemies_of
from beastmind.rules.text.keys import Keys, entries_for, keys_by_place, place_on_side, with_submenus
from beastmind.rules.text.menus import Choice, Entry, Menu, entry_for
from beastmind.rules.text.narrator import legal_actions
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, aimed
from ..combat.beasts import form_of
from ..combat.effects import effects_of
from ..combat.legal import has_action
from ..scripts.first_key import main_target, way_back_to_action
from ..state import (
    ATTACKS,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    HOME_MADE_ITEMS,
    STAGES,
    Beast,
    Condition,
    Fight,
    Phase,
)
from .describe import describe
from .names import ArcanaNames

FULLY_SHOWN = 3  # foes; past that, only the best attack on each is listed
LABELS = {"9": "Reposition", "m": "move", "a": "aid an ally", "b": "attack a binder"}
SINGLES: Keys = {"8": Plain.DEFEND, "10": Plain.RETREAT, "p": Plain.PASS}
COMMAND_ORDER = [
    *(Plain.DIRECT, Plain.BOND_SURGE, Plain.ENCOURAGE_DODGE, Plain.STRATEGIZE, Plain.SKIP),
    *(Plain.CALL_BACK_DEVOLVE, Plain.CALL_BACK_RETREAT),
    *range(Plain.USE_ITEM, Plain.REMOVE_CONDITION),
    *range(Plain.REMOVE_CONDITION + Condition.VULNERABLE, Plain.EVOLVE),
]
COMMANDS: Keys = {str(number): action for number, action in enumerate(COMMAND_ORDER, 1)}
FORMS: Keys = {f"e{stage}": Plain.EVOLVE + stage for stage in range(1, STAGES)}
EACH_ATTACK = {str(which + 1): which for which in range(ATTACKS)}


def _is_at_a_binder(action: int) -> bool:
    verb = (action - PLAIN_VERBS) % AIMED_VERBS
    at_binder = Aimed.ATTACK_BINDER <= verb < Aimed.JOIN or verb == Aimed.GUARD_BINDER
    return action >= PLAIN_VERBS and at_binder


def _choices(names: ArcanaNames, fights: Fights) -> dict[int, Choice]:
    """An agent's choices, and the effects in prose that only a person can use."""
    for_agents = legal_actions(fights, everything=False)
    actions = [
        one for one in legal_actions(fights) if one in for_agents or not _is_at_a_binder(one)
    ]
    return {action: describe(names, fights.first, action) for action in actions}


def _after(fights: Fights, action: int) -> Fights:
    """A copy of the fight after an action that rolls no dice."""
    ahead = fights.copy()
    ahead.step(action, new_tray(0))
    return ahead


def _submenus(fight: Fight) -> dict[str, Keys]:
    beast = fight.beasts[fight.actor]

    def foes(verbs: dict[str, int]) -> Keys:
        return keys_by_place(fight, 1 - beast.side, verbs, aimed)

    def allies(verbs: dict[str, int]) -> Keys:
        return keys_by_place(fight, beast.side, verbs, aimed)

    def zones(verb: Plain) -> Keys:
        return {str(4 + at): verb + at for at in range(fight.zone_count) if at != beast.zone}

    ground = {"2": Plain.TAKE_HIGH_GROUND, "3": Plain.TAKE_COVER}
    aid = [Aimed.ASSIST, Aimed.GUARD, Aimed.GUARD_BINDER, Aimed.HEALING_TOUCH]
    return {
        "9": {"1": Plain.REPOSITION + int(beast.zone), **ground, **zones(Plain.REPOSITION)}
        | foes({"1": Aimed.CHARGE, "2": Aimed.FLANK})
        | allies({"3": Aimed.CHARGE}),
        "m": {"1": int(Plain.STEP_AWAY), **zones(Plain.FLY)}
        | foes({"1": Aimed.JOIN})
        | allies({"3": Aimed.JOIN}),
        "a": allies({str(n): v for n, v in enumerate([*aid, *range(FIRST_SPECIAL, ATTACKS)], 1)}),
        "b": foes({key: Aimed.ATTACK_BINDER + which for key, which in EACH_ATTACK.items()}),
    }


def _commands(fight: Fight) -> Keys:
    """A home-made item's key is `i`, its target's place and its number. `ia` is for allies."""
    side, keys = fight.beasts[fight.actor].side, dict(COMMANDS)
    for which in range(HOME_MADE_ITEMS if fight.effect_count else 0):
        for slot in range(fight.count):
            prefix = "ia" if fight.beasts[slot].side == side else "i"
            keys[f"{prefix}{place_on_side(fight, slot)}{which + 1}"] = aimed(
                Aimed.USE_ITEM + which, slot
            )
    return keys


def _support(fight: Fight, choices: dict[int, Choice]) -> Iterator[tuple[str, Choice, bool]]:
    """A home-made Special that is no attack has its own key too, aimed at the most hurt ally."""
    beast = fight.beasts[fight.actor]
    for which in range(FIRST_SPECIAL, ATTACKS):
        attack = form_of(beast).attacks[which]
        if attack.effect >= FIRST_HOME_MADE and not effects_of(fight, attack).hostile:
            others = [
                one for one in fight.beasts[: fight.count] if aimed(which, one.slot) in choices
            ]
            if others:
                hurt = min(
                    others, key=lambda one: (one.hp / form_of(one).max_hp, one.slot != beast.slot)
                )
                yield str(which + 1), choices[aimed(which, hurt.slot)], True


def _meanings(fight: Fight) -> Keys:
    beast = fight.beasts[fight.actor]
    keys = keys_by_place(fight, 1 - beast.side, EACH_ATTACK, aimed)
    keys |= {key: aimed(which, main_target(fight)) for key, which in EACH_ATTACK.items()}
    keys |= SINGLES | FORMS | {"e": Plain.EVOLVE + int(beast.top_stage)}
    return with_submenus(keys, _submenus(fight) | {"c": _commands(fight)})


def turn_menu(names: ArcanaNames, fights: Fights) -> Menu:
    return replace(_menu(names, fights), meanings=_meanings(fights.first))


def _menu(names: ArcanaNames, fights: Fights) -> Menu:
    fight: Fight = fights.first
    choices, actor = _choices(names, fights), names.of(fight.actor)
    if fight.phase == Phase.INTERCEPT:
        attacker, binder = names.of(fight.turn.beast), names.of(fight.turn.target)
        yes, no = entry_for("y", choices[Plain.INTERCEPT]), entry_for("n", choices[Plain.SKIP])
        entries = [yes, no, replace(yes, key="1", shown=False)]
        return Menu(f"{attacker} is attacking {binder}. Intercept?", entries)
    if fight.phase == Phase.HEALING_TOUCH:
        cures = entries_for({f"c{key}": one for key, one in COMMANDS.items()}, choices)
        return Menu("Which condition?", [*cures, replace(cures[0], key="1", shown=False)])
    if fight.phase == Phase.MOVE:
        stay = Entry("1", "Stay put", (Plain.SKIP,))
        moves = Entry("m", "move", submenu=entries_for(_submenus(fight)["m"], choices))
        return Menu(f"{actor} has only its free move left.", [stay, moves], Plain.SKIP)
    if has_action(fight, fight.beasts[fight.actor]):
        return _whole_turn(names, fights)
    if fight.phase == Phase.EVOLVE:
        return Menu("", [entry_for("1", choices[Plain.SKIP]), *_forms(choices, ())])
    cure = way_back_to_action(fight, fight.beasts[fight.actor])
    best = entry_for("1", choices.get(cure, choices[Plain.ENCOURAGE_DODGE]))
    others = Entry("c", "other Commands", submenu=entries_for(_commands(fight), choices))
    return Menu(f"{actor} has no Action as things stand. Command:", [best, others])


def _whole_turn(names: ArcanaNames, fights: Fights, form: Choice | None = None) -> Menu:
    """One menu for a whole turn, found by looking ahead through the Command and Evolve steps.

    The rules put the Command first. So a form that is picked before the Command only leads to
    the menu for that `form`, and the beast evolves once the Command is known.
    """
    ahead, lead, extras, heading = fights, list[int](), list[Entry](), ""
    if fights.first.phase == Phase.COMMAND:
        heading, then = "Command: Direct (c to change)", (form.id,) if form else ()
        commands = entries_for(_commands(fights.first), _choices(names, fights))
        commands = tuple(replace(one, plan=one.plan + then) for one in commands)
        extras.append(Entry("c", "command", submenu=commands))
        lead.append(Plain.DIRECT)
        ahead = _after(ahead, Plain.DIRECT)
    if ahead.first.phase == Phase.EVOLVE:
        forms = [] if form else _forms(_choices(names, ahead), tuple(lead))
        if lead:
            forms = [replace(one, then=_whole_turn(names, fights, one.choice)) for one in forms]
        extras[:0] = forms
        lead.append(form.id if form else Plain.SKIP)
        ahead = _after(ahead, lead[-1])
    entries = _actions(names, ahead, tuple(lead))
    for entry in entries:
        if entry.shown and entry.choice and entry.choice.odds and len(entry.key) == 2:
            tens, target = entry.key[0], entry.choice.target
            heading = f"{heading}   {tens}1, {tens}2... are attacks on {target}".strip()
            break
    if form:
        heading = f"Evolving into {form.details['name']}. {heading}"
    meanings, toggle = _meanings(ahead.first) if form else {}, "c" * (lead[:1] == [Plain.DIRECT])
    return Menu(heading, entries + extras, meanings=meanings, toggle=toggle)


def _forms(choices: dict[int, Choice], lead: tuple[int, ...]) -> list[Entry]:
    *lower, top = entries_for(FORMS, choices, lambda key, form: entry_for(key, form, lead))
    return [replace(top, key="e", label=f"{top.label} (free)"), *lower, replace(top, shown=False)]


def _actions(names: ArcanaNames, fights: Fights, lead: tuple[int, ...]) -> list[Entry]:
    choices = _choices(names, fights)

    def entry(key: str, choice: Choice) -> Entry:
        # Direct is wasted on an Action that rolls nothing.
        may_roll = choice.odds or choice.kind in ("retreat", "move")
        wasted = lead[:1] == (Plain.DIRECT,) and not may_roll
        return entry_for(key, choice, (Plain.ENCOURAGE_DODGE, *lead[1:]) if wasted else lead)

    listed = [*_attacks(fights.first, choices), *_support(fights.first, choices)]
    listed.sort(key=lambda one: (len(one[0]) > 1, one[0] if len(one[0]) == 1 else ""))
    attacks = [replace(_in_brief(entry(key, one), one), shown=shown) for key, one, shown in listed]
    others = [replace(one, choice=None) for one in entries_for(SINGLES, choices, entry)]
    for key, keys in _submenus(fights.first).items():
        if group := entries_for(keys, choices, entry):
            others.append(Entry(key, LABELS[key], submenu=group))
    return attacks + sorted(others, key=lambda one: (not one.key.isdigit(), len(one.key), one.key))


def _in_brief(entry: Entry, choice: Choice) -> Entry:
    """Shorten an attack to fit on one line. Its dice modifiers are shown when it is rolled."""
    if not choice.odds:
        is_move = choice.kind == "reposition"
        return replace(entry, choice=replace(choice, facts=())) if is_move else entry
    name = choice.details.get("name") or str(choice.details["range"]).title()
    facts = tuple(fact for fact in choice.facts if not re.match("[+-]|its Dodge|lowest", fact))
    return replace(entry, label=f"{name} on {choice.target}", choice=replace(choice, facts=facts))


def _ways_to_attack(foe: Beast, choices: dict[int, Choice]) -> dict[int, Choice]:
    """Where melee or a ranged attack cannot reach, 1 and 2 are the way to get there."""
    ways = {which + 1: [aimed(which, foe.slot)] for which in range(ATTACKS)}
    ways[1] += [aimed(Aimed.CHARGE, foe.slot)]
    ways[2] += [Plain.FLY + int(foe.zone), Plain.REPOSITION + int(foe.zone)]
    open_ways = {number: [way for way in ways[number] if way in choices] for number in ways}
    return {number: choices[found[0]] for number, found in open_ways.items() if found}


def _attacks(fight: Fight, choices: dict[int, Choice]) -> Iterator[tuple[str, Choice, bool]]:
    """Each attack with its key, and whether the menu shows it."""
    beast, main = fight.beasts[fight.actor], main_target(fight)
    on = {
        slot: _ways_to_attack(fight.beasts[slot], choices)
        for slot in set_bits(enemies_of(fight, beast))
    }
    for number, choice in ({1: on[main].get(2, choices[Plain.DEFEND])} | on[main]).items():
        yield str(number), choice, True
    for slot, attacks in on.items():
        best = max(attacks.values(), key=lambda one: one.damage, default=None)
        for number, choice in attacks.items():
            worth_a_line = choice is best or (len(on) <= FULLY_SHOWN and bool(choice.odds))
            yield f"{place_on_side(fight, slot)}{number}", choice, slot != main and worth_a_line
