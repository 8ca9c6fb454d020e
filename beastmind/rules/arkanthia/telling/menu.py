"""A player's turn as one choice, under keys that never change their meaning.

1 to 4 are the ways to take on the main target. The nth foe listed is also 10n + 1 to 10n + 4.
"""

from dataclasses import replace

import numpy as np

from beastmind.rules.arkanthia.actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, aimed
from beastmind.rules.arkanthia.combat.fighters import enemies_of
from beastmind.rules.arkanthia.combat.ground import distance, spot_of
from beastmind.rules.arkanthia.combat.weapons import NO_WEAPON, best_missile
from beastmind.rules.arkanthia.state import Fight
from beastmind.rules.arkanthia.telling.describe import describe
from beastmind.rules.arkanthia.telling.names import Names
from beastmind.rules.arkanthia.telling.previews import preview_move
from beastmind.rules.arkanthia.telling.standing import fighters_of
from beastmind.rules.arkanthia.telling.units import about
from beastmind.rules.core import Status
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.records import holds, members_of
from beastmind.rules.words import Choice, Entry, Menu, numbered

FULLY_SHOWN = 3  # foes; past that, only the best way to take on each is listed
SINGLES = {"5": Plain.STEP_BACK, "6": Plain.RUN_BACK, "10": Plain.FLEE, "p": Plain.PASS}


def _briefly(names: Names, fight: Fight, action: int) -> Choice:
    """Short enough for 80 columns. The field above the menu has the other facts."""
    choice = describe(names, fight, action)
    if choice.kind == "move" and choice.target:
        *_, gap, strikers = preview_move(fight, action)
        where = f"{about(gap)} off, {'exposed' if strikers else 'safe'}"
        return replace(
            choice, text=f"{choice.text.replace('towards', 'to', 1)} ({where})", facts=()
        )
    if choice.odds:
        downs = (fact.removeprefix("knock-") for fact in choice.facts if "knock-down" in fact)
        return replace(choice, facts=tuple(downs))
    return choice


def _choices(names: Names, fights: Fights) -> dict[int, Choice]:
    actions = np.flatnonzero(fights.legal(everything=True)[0]).tolist()
    return {action: _briefly(names, fights.first, action) for action in actions}


def _entry(choice: Choice, key: str = "") -> Entry:
    return Entry(key, choice.text, (choice.id,), choice)


def _shots_a_step_back(names: Names, fights: Fights) -> dict[int, Entry]:
    """By target."""
    fight: Fight = fights.first
    if fight.has_moved or best_missile(fight.fighters[fight.actor]) == NO_WEAPON:
        return {}
    ahead = fights.copy()
    ahead.step(Plain.STEP_BACK, new_tray(0))
    shots = {}
    if ahead.first.turns == fight.turns:
        for slot in members_of(ahead.first.targets[Aimed.SHOOT]):
            shot = _briefly(names, ahead.first, aimed(Aimed.SHOOT, slot))
            if shot.text.startswith("Shoot"):  # not one that steps in again
                label = f"Step back, s{shot.text[1:]}"
                shots[slot] = Entry("", label, (Plain.STEP_BACK, shot.id), shot)
    return shots


def _ways(slot: int, choices: dict[int, Choice], back: dict[int, Entry]) -> dict[int, Entry]:
    """Strike or else run at it, shoot, step back and shoot, or stalk."""
    verbs = {1: (Aimed.STRIKE, Aimed.RUN_TO), 2: (Aimed.SHOOT,), 4: (Aimed.STALK,)}
    ways = {3: back[slot]} if slot in back else {}
    for number, options in verbs.items():
        if found := [aimed(verb, slot) for verb in options if aimed(verb, slot) in choices]:
            ways[number] = _entry(choices[found[0]])
    return dict(sorted(ways.items()))


def _damage(entry: Entry) -> float:
    return entry.choice.odds["damage"] if entry.choice and entry.choice.odds else 0


def _against_foes(names: Names, fights: Fights, choices: dict[int, Choice]) -> list[Entry]:
    fight: Fight = fights.first
    fighter = fight.fighters[fight.actor]
    enemies = members_of(enemies_of(fight, fighter))
    if not enemies:
        return []
    back = _shots_a_step_back(names, fights)
    reach = fight.targets[Aimed.STRIKE] or fight.targets[Aimed.SHOOT]

    def rank(slot: int) -> tuple[bool, bool, int]:
        latest = holds(reach, slot) and slot == fight.teams[fighter.side].target
        gap = distance(spot_of(fighter), spot_of(fight.fighters[slot]))
        return not holds(reach, slot), not latest, gap

    main = min(enemies, key=rank)
    entries = [replace(way, key=str(n)) for n, way in _ways(main, choices, back).items()]
    foes = [one for one in fighters_of(fight) if one.side != fighter.side]
    for place, foe in enumerate(foes, 1):
        ways = _ways(int(foe.slot), choices, back) if foe.status == Status.ACTIVE else {}
        for number, way in ways.items():
            best = way is max(ways.values(), key=_damage)
            worth_a_line = best or (len(enemies) <= FULLY_SHOWN and number < 3 and _damage(way) > 0)
            shown = bool(foe.slot != main and worth_a_line)
            entries.append(replace(way, key=f"{place}{number}", shown=shown))
    return entries


def turn_menu(names: Names, fights: Fights) -> Menu:
    choices = _choices(names, fights)
    entries = _against_foes(names, fights, choices)
    by_verb = [((a - PLAIN_VERBS) % AIMED_VERBS, one) for a, one in choices.items() if one.target]
    tending = [_entry(one) for verb, one in by_verb if verb == Aimed.TEND]
    entries += [replace(one, key="t" + str(n) * (n > 1)) for n, one in enumerate(tending, 1)]
    if not any(entry.key == "1" for entry in entries):
        fallback = next((one for one in entries if _damage(one) or one.key == "t"), None)
        entries.insert(0, replace(fallback or _entry(choices[Plain.PASS]), key="1", shown=True))
        entries = [replace(one, shown=False) if one is fallback else one for one in entries]
    entries += [
        replace(_entry(choices[verb], key), choice=None)
        for key, verb in SINGLES.items()
        if verb in choices
    ]
    groups = {
        ("m", "other moves"): [one for _, one in by_verb if one.kind == "move"],
        ("w", "other weapons"): [one for verb, one in by_verb if verb >= Aimed.OTHER_WEAPON],
    }
    for (key, label), group in groups.items():
        if group:
            entries.append(Entry(key, label, submenu=numbered([_entry(one) for one in group])))
    return Menu("The action is still to take." if fights.first.has_moved else "", entries)
