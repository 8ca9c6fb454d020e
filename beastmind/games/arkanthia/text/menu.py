"""A player's turn as one choice, under keys that never change their meaning.

1 to 4 are the ways to take on the main target. The nth foe listed is also 10n + 1 to 10n + 4.
In a submenu too, the tens are a combatant's place on its side.
"""

from dataclasses import replace

from beastmind.jit.bitsets import set_bits
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import enemies_of
from beastmind.rules.text.keys import Keys, entries_for, keys_by_place, place_on_side, with_submenus
from beastmind.rules.text.menus import Choice, Entry, Menu, entry_for
from beastmind.rules.text.narrator import legal_actions
from ..actions import MAX_WEAPONS, Aimed, Plain, aimed
from ..combat.ground import has_place
from ..combat.weapons import NO_WEAPON, best_missile
from ..scripts.first_key import main_target
from ..state import Fight
from .describe import describe
from .names import ArkanthiaNames
from .previews import preview_move
from .units import about

FULLY_SHOWN = 3  # foes; past that, only the best way to take on each is listed
LABELS = {"m": "other moves", "w": "other weapons"}
APPROACHES: Keys = {"1": Aimed.STRIKE, "2": Aimed.SHOOT, "3": Aimed.SHOOT, "4": Aimed.STALK}
TO_THE_PLACE: Keys = {"7": Plain.RUN_TO_PLACE, "8": Plain.STEP_TO_PLACE}
SINGLES: Keys = {"5": Plain.STEP_BACK, "6": Plain.RUN_BACK, "10": Plain.FLEE, "p": Plain.PASS}


def _briefly(names: ArkanthiaNames, fight: Fight, action: int) -> Choice:
    """Describe an action within 80 columns. The field above the menu shows the other facts."""
    choice = describe(names, fight, action)
    if choice.kind == "move" and choice.target:
        *_, gap, strikers = preview_move(fight, action)
        where = f"{about(gap)} off, {'exposed' if strikers else 'safe'}"
        text = choice.text.replace("towards", "to", 1)
        return replace(choice, text=f"{text} ({where})", open_text=choice.text, facts=())
    if choice.odds:
        downs = (fact.removeprefix("knock-") for fact in choice.facts if fact.endswith("%"))
        return replace(choice, facts=tuple(downs))
    return choice


def _shots_a_step_back(names: ArkanthiaNames, fights: Fights) -> dict[int, Entry]:
    """For each target, the entry that steps back and then shoots it."""
    fight: Fight = fights.first
    may_step = Plain.STEP_BACK in legal_actions(fights)
    if not may_step or best_missile(fight.fighters[fight.actor]) == NO_WEAPON:
        return {}
    ahead = fights.copy()
    ahead.step(Plain.STEP_BACK, new_tray(0))
    shots = {}
    if ahead.first.turns == fight.turns:
        for slot in set_bits(ahead.first.targets[Aimed.SHOOT]):
            shot = _briefly(names, ahead.first, aimed(Aimed.SHOOT, slot))
            if shot.text.startswith("Shoot"):  # not a shot that steps in again
                label = f"Step back, s{shot.text[1:]}"
                shots[slot] = Entry("", label, (Plain.STEP_BACK, shot.id), shot)
    return shots


def _approaches(slot: int, choices: dict[int, Choice], back: dict[int, Entry]) -> dict[int, Entry]:
    """By key: 1 strikes or runs at the foe, 2 shoots, 3 steps back and shoots, 4 stalks."""
    verbs = {1: (Aimed.STRIKE, Aimed.RUN_TO), 2: (Aimed.SHOOT,), 4: (Aimed.STALK,)}
    ways = {3: back[slot]} if slot in back else {}
    for number, options in verbs.items():
        if found := [aimed(verb, slot) for verb in options if aimed(verb, slot) in choices]:
            ways[number] = entry_for("", choices[found[0]])
    return dict(sorted(ways.items()))


def _damage(entry: Entry) -> float:
    return entry.choice.damage if entry.choice else 0


def _against_foes(names: ArkanthiaNames, fights: Fights, choices: dict[int, Choice]) -> list[Entry]:
    fight: Fight = fights.first
    fighter = fight.fighters[fight.actor]
    if (main := main_target(fight)) == NOBODY:
        return []
    enemies, back = set_bits(enemies_of(fight, fighter)), _shots_a_step_back(names, fights)
    entries = [replace(way, key=str(n)) for n, way in _approaches(main, choices, back).items()]
    for slot in enemies:
        ways = _approaches(slot, choices, back)
        for number, way in ways.items():
            best = way is max(ways.values(), key=_damage)
            worth_a_line = best or (len(enemies) <= FULLY_SHOWN and number < 3 and _damage(way) > 0)
            key = f"{place_on_side(fight, slot)}{number}"
            entries.append(replace(way, key=key, shown=slot != main and worth_a_line))
    return entries


def _submenus(fight: Fight) -> dict[str, Keys]:
    moves: dict[str, int] = {"1": Aimed.RUN_TO, "2": Aimed.STEP_TO, "3": Aimed.STALK}
    weapons = {str(which + 1): Aimed.OTHER_WEAPON + which for which in range(MAX_WEAPONS)}
    return {
        "m": keys_by_place(fight, 1 - fight.side, moves, aimed)
        | keys_by_place(fight, fight.side, {"4": Aimed.RUN_TO, "5": Aimed.STEP_TO}, aimed),
        "w": keys_by_place(fight, 1 - fight.side, weapons, aimed),
    }


def turn_menu(names: ArkanthiaNames, fights: Fights) -> Menu:
    fight: Fight = fights.first
    choices = {action: _briefly(names, fight, action) for action in legal_actions(fights)}
    patients = keys_by_place(fight, fight.side, {"": Aimed.TEND}, aimed)
    tending = entries_for({f"t{key}": one for key, one in patients.items()}, choices)
    entries = [*_against_foes(names, fights, choices), *tending]
    if not any(entry.key == "1" for entry in entries):
        fallback = next((one for one in entries if _damage(one) or one in tending), None)
        first = fallback or entry_for("", choices[Plain.PASS])
        entries.insert(0, replace(first, key="1", shown=True))
        entries = [replace(one, shown=False) if one is fallback else one for one in entries]
    entries += entries_for(TO_THE_PLACE, choices)
    entries += [replace(one, choice=None) for one in entries_for(SINGLES, choices)]
    if tending:  # `t` only lists the patients, since the first of them changes
        entries.append(Entry("t", "", submenu=entries_for(patients, choices), shown=False))
    submenus = _submenus(fight)
    for key, keys in submenus.items():
        if group := entries_for(keys, choices):
            entries.append(Entry(key, LABELS[key], submenu=group))
    keys = keys_by_place(fight, 1 - fight.side, APPROACHES, aimed) | SINGLES
    keys |= TO_THE_PLACE if has_place(fight) else {}
    if (main := main_target(fight)) != NOBODY:
        keys |= {key: aimed(verb, main) for key, verb in APPROACHES.items()}
    heading = "The action is still to take." if fight.has_moved else ""
    return Menu(heading, entries, meanings=with_submenus(keys, submenus | {"t": patients}))
