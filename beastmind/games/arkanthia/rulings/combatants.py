"""A GM's rulings on one combatant."""

import re

from beastmind.errors import InputError
from beastmind.formats.typed import Words
from beastmind.games.arkanthia.combat.count import TIE_BREAKS, bring_in, schedule
from beastmind.games.arkanthia.combat.fighters import derive_reach, set_status
from beastmind.games.arkanthia.combat.ground import Spot, at_distance, on_field, spot_of
from beastmind.games.arkanthia.combat.weapons import is_missile
from beastmind.games.arkanthia.combat.wounds import least_conscious_hp
from beastmind.games.arkanthia.sheets.schema import (
    INITIATIVES,
    MAX_AMMO,
    MAX_HP,
    MAX_METRES,
    read_amount,
)
from beastmind.games.arkanthia.state import COUNT, D20, METRE, POINT, Fighter
from beastmind.games.arkanthia.text.names import Names
from beastmind.games.arkanthia.text.status import fighters_of
from beastmind.games.arkanthia.text.units import metres, number, on_count, points
from beastmind.rules.core import Behavior, Side, Status
from beastmind.rules.rulings.carrying import keeping_damage
from beastmind.rules.rulings.common import (
    is_damage,
    remark_on_maximum,
    set_behavior,
)
from beastmind.rules.rulings.referee import Case, NotYetError

CONDITIONS = ("down", "unconscious")
LAST_COUNT = 1_000_000


def everyone(case: Case) -> dict[str, int]:
    return {Names(case.names).of(slot): slot for slot in range(case.fight.count)}


def named(case: Case, words: Words, keep: int = 0) -> tuple[Fighter, str]:
    slot = words.one_of(everyone(case), "combatant", keep)
    case.subject = slot if case.subject is None else case.subject
    return case.fight.fighters[slot], Names(case.names).of(slot)


def _amount(words: Words, current: int, unit: int, low: float, high: float) -> int:
    return read_amount(words.amount(current / unit, low, high), "it", unit, low, high)


def _set_conscious(case: Case, fighter: Fighter, name: str, conscious: bool) -> None:
    if conscious and fighter.status == Status.OUT:
        due = fighter.next_turn == case.fight.clock  # as when a slip is put right at once
        bring_in(case.fight, fighter)
        fighter.next_turn = case.fight.clock if due else fighter.next_turn
        case.public.append(f"{name} comes round.")
    elif not conscious and (fighter.status, fighter.side) == (Status.WAITING, Side.FOES):
        set_status(case.fight, fighter, Status.FLED)  # or its body would lie on the field
        case.said.append(f"{name} will not join.")
    elif not conscious and fighter.status in (Status.ACTIVE, Status.WAITING):
        set_status(case.fight, fighter, Status.OUT)
        case.public.append(f"{name} falls unconscious.")


def hp(case: Case, words: Words) -> None:
    fighter, name = named(case, words, 1)
    was, damage = int(fighter.hp), is_damage(words)
    typed = _amount(words, fighter.hp, POINT, 0, MAX_HP)
    value = fighter.hp = min(typed, int(fighter.max_hp))
    case.said.append(f"{name}: {points(was)} HP becomes {points(value)}.")
    remark_on_maximum(case, typed > value, points(value))
    enough = value >= least_conscious_hp(case.fight, fighter)
    if fighter.status == Status.FLED and enough and not damage:
        bring_in(case.fight, fighter)
        case.public.append(f"{name} is back in the fight at {where(fighter)}.")
    elif typed > was or not enough:  # more damage must not wake one who fell to a single blow
        case.remark(enough and fighter.status == Status.OUT, "only Medicine wakes")
        _set_conscious(case, fighter, name, enough)


def max_hp(case: Case, words: Words) -> None:
    fighter, name = named(case, words, 1)
    was = int(fighter.max_hp)
    most = fighter.max_hp = _amount(words, was, POINT, 1, MAX_HP)
    if fighter.status == Status.OUT:
        fighter.hp = min(fighter.hp, most)
    else:
        least = int(least_conscious_hp(case.fight, fighter))
        fighter.hp = keeping_damage(fighter.hp, was, most, least)
    case.said.append(f"{name} has {points(fighter.hp)}/{points(most)} HP.")


def condition(case: Case, words: Words) -> None:
    fighter, name = named(case, words, 1)
    lifted = words.negated()
    if words.one_of({one: one for one in CONDITIONS}, "condition") == "unconscious":
        if fighter.status == Status.FLED or (fighter.status == Status.OUT) != lifted:
            cause = "not unconscious" if lifted else "out of the fight already"
            raise InputError(f"{name} is {cause}.")
        if lifted:
            fighter.hp = max(fighter.hp, least_conscious_hp(case.fight, fighter))
        _set_conscious(case, fighter, name, lifted)
        return
    if fighter.status != Status.ACTIVE:
        raise InputError(f"{name} is not in the fight.")
    case.remark(fighter.steady and not lifted, "no one loses two turns running")
    fighter.down = not lifted
    if fighter.down and case.fight.in_turn and fighter.slot == case.fight.actor:
        # The turn that it loses is the one that it has not yet taken.
        fighter.next_turn = fighter.next_turn if case.fight.has_moved else case.fight.clock
    case.public.append(f"{name} {'is on their feet' if lifted else 'is knocked down'}.")


def read_spot(case: Case, words: Words, start: Spot) -> Spot:
    """`3 -2`, or `near NAME`. The field grows to hold it."""
    if words.takes("near"):
        goal = spot_of(named(case, words)[0])
        return on_field(case.fight.field, at_distance(start, goal, case.fight.house.melee_reach))
    if len(words.left) != 2:
        raise words.misuse()
    x, y = (read_amount(part, "a position", METRE, -MAX_METRES, MAX_METRES) for part in words.left)
    words.rest()
    field = case.fight.field
    case.remark(on_field(field, Spot(x, y)) != (x, y), "that is off the field, which now grows")
    field.west, field.east = min(field.west, x), max(field.east, x)
    field.south, field.north = min(field.south, y), max(field.north, y)
    return Spot(x, y)


def without_brackets(words: Words) -> None:
    """A position may be typed as in a file: [3, -2]."""
    tidy = re.sub(r"\[? *([-+\d.]+) *, *([-+\d.]+) *\]?$", r" \1 \2", " ".join(words.left))
    words.left = tidy.split()


def where(fighter: Fighter) -> str:
    return f"[{number(fighter.x, METRE)}, {number(fighter.y, METRE)}]"


def place(case: Case, words: Words) -> None:
    without_brackets(words)
    fighter, name = named(case, words, 2)
    fighter.x, fighter.y = read_spot(case, words, spot_of(fighter))
    case.public.append(f"{name} is now at {where(fighter)}.")


def initiative(case: Case, words: Words) -> None:
    """A turn that is due on this very count is kept, so none is skipped."""
    fighter, name = named(case, words, 1)
    fighter.initiative = _amount(words, fighter.initiative, COUNT, *INITIATIVES)
    if fighter.next_turn != case.fight.clock or not case.begun:
        schedule(case.fight, fighter)
    case.said.append(
        f"{name} has initiative {on_count(fighter.initiative)}."
        f" Next turn: count {on_count(fighter.next_turn)}."
    )


def turn(case: Case, words: Words) -> None:
    fighter, name = named(case, words, 1)
    if not case.begun:
        raise NotYetError
    if fighter.status != Status.ACTIVE:
        raise InputError(f"{name} is not in the fight.")
    fighter.next_turn = max(
        case.fight.clock, _amount(words, fighter.next_turn, COUNT, 0, LAST_COUNT)
    )
    case.public.append(f"{name}'s next turn is on {on_count(fighter.next_turn)}.")


def order(case: Case, words: Words) -> None:
    fighter, name = named(case, words, 1)
    end = words.one_of({"first": "first", "last": "last"}, "place")
    rolls = [int(one.tie_roll) for one in fighters_of(case.fight)]
    fighter.tie_roll = (
        max(*rolls, (D20 + 1) * TIE_BREAKS) + 1 if end == "first" else min(*rolls, 0) - 1
    )
    case.public.append(f"{name} goes {end} of its side on a shared count.")


def movement(case: Case, words: Words) -> None:
    fighter, name = named(case, words, 1)
    fighter.range = _amount(words, fighter.range, METRE, 0.1, MAX_METRES)
    derive_reach(case.fight.house, fighter)
    case.said.append(f"{name}'s Range is {metres(fighter.range)}.")


def ammo(case: Case, words: Words) -> None:
    fighter, name = named(case, words, 1)
    missiles = {
        Names(case.names).weapon(fighter.slot, which): which
        for which in range(fighter.weapon_count)
        if is_missile(fighter.weapons[which])
    }
    if not missiles:
        raise InputError(f"{name} has nothing to shoot or throw.")
    which = words.one_of(missiles, "weapon", 1) if len(words.left) > 1 else min(missiles.values())
    weapon = fighter.weapons[which]
    weapon.ammo = words.number(max(0, weapon.ammo), 0, MAX_AMMO)
    case.said.append(
        f"{name}'s {Names(case.names).weapon(fighter.slot, which)}: {weapon.ammo} left."
    )


def bonus(case: Case, words: Words) -> None:
    fighter, name = named(case, words, 1)
    fighter.granted = words.number(fighter.granted, -D20, D20)
    case.said.append(f"{name}'s next attack, Dodge or Medicine has {fighter.granted:+} skill.")


def behavior(case: Case, words: Words) -> None:
    set_behavior(case, words, *named(case, words, 1))


def protect(case: Case, words: Words) -> None:
    (fighter, name), (ward, ward_name) = named(case, words, 1), named(case, words)
    if ward.side != fighter.side:
        raise InputError(f"{name} and {ward_name} are not on the same side.")
    fighter.protects, fighter.behavior = ward.slot, Behavior.DEFENSIVE
    case.said.append(f"{name} is now Defensive, and protects {ward_name}.")
