"""Rests, and what the party takes from one fight to the next. All of this is house rules."""

from typing import Any

from beastmind.formats.typed import Words
from beastmind.games.arkanthia.combat.count import bring_in
from beastmind.games.arkanthia.combat.fighters import set_status
from beastmind.games.arkanthia.combat.wounds import least_conscious_hp
from beastmind.games.arkanthia.state import ENDLESS, POINT, Fight, Fighter
from beastmind.games.arkanthia.text.names import Names
from beastmind.games.arkanthia.text.status import fighters_of
from beastmind.games.arkanthia.text.units import points
from beastmind.rules.core import Side, Status, Winner
from beastmind.rules.rulings.carrying import keeping_damage
from beastmind.rules.rulings.referee import Case

RESTS = {"short": "Bring the fallen round", "long": "Rest until healed, and restock"}


def party(fight: Fight) -> list[Fighter]:
    return [fighter for fighter in fighters_of(fight) if fighter.side == Side.PARTY]


def _ammo_used(names: Names, fighter: Fighter) -> dict[str, int]:
    stocked = names.sheet(fighter.slot)["ammo"]
    return {
        names.weapon(fighter.slot, which): full - int(weapon.ammo)
        for which, (weapon, full) in enumerate(zip(fighter.weapons, stocked, strict=False))
        if full != ENDLESS and weapon.ammo != full
    }


def condition(names: Names, fighter: Fighter) -> str:
    parts = [f"{points(fighter.hp)}/{points(fighter.max_hp)} HP"]
    parts += [f"{name} {used} used" for name, used in _ammo_used(names, fighter).items()]
    return f"{names.of(fighter.slot)}: {', '.join(parts)}"


def rest(case: Case, words: Words) -> None:
    kind, fight = words.one_of({kind: kind for kind in RESTS}, "kind of rest"), case.fight
    names, over = Names(case.names), fight.winner != Winner.NONE
    case.remark(case.begun and not over, "no one rests in a fight")
    case.recover()
    case.public.append(f"The party takes a {kind} rest.")
    for fighter in party(fight):
        fighter.woken = False
        if kind == "long":
            fighter.hp = fighter.max_hp
            for weapon, full in zip(
                fighter.weapons, names.sheet(fighter.slot)["ammo"], strict=False
            ):
                weapon.ammo = full
        if fighter.status == Status.OUT and not over:  # waking them would reopen a lost fight
            bring_in(fight, fighter)
        case.public.append(f"  {condition(names, fighter)}.")
    case.names["rested"] = bool(over)


def carried(fight: Fight, names: Names) -> dict[str, dict[str, Any]]:
    """With no rest the scene goes on: the unconscious stay so, and Medicine stays used."""
    return {
        names.of(fighter.slot): {
            "hp": None if fighter.hp == fighter.max_hp else points(fighter.hp),
            "max_hp": points(fighter.max_hp),
            "ammo_used": _ammo_used(names, fighter),
            "unconscious": bool(fighter.hp < least_conscious_hp(fight, fighter))
            or bool(fighter.status == Status.OUT and not names.data.get("rested")),
            "woken": bool(fighter.woken),
        }
        for fighter in party(fight)
    }


def carry_in(case: Case, carried: dict[str, dict[str, Any]]) -> None:
    fight, names = case.fight, Names(case.names)
    for fighter in party(fight):
        own, fresh = carried.get(names.of(fighter.slot)), condition(names, fighter)
        if own is None:
            continue
        if own["hp"] is not None:
            left, most = round(own["hp"] * POINT), int(fighter.max_hp)
            was = round(own["max_hp"] * POINT) if "max_hp" in own else None
            least = min(left, 1) if own["unconscious"] else int(least_conscious_hp(fight, fighter))
            fighter.hp = keeping_damage(left, was, most, least)
        for which, weapon in enumerate(fighter.weapons[: fighter.weapon_count]):
            if weapon.ammo != ENDLESS:
                used = own["ammo_used"].get(names.weapon(fighter.slot, which), 0)
                weapon.ammo = max(0, weapon.ammo - used)
        fighter.woken = own["woken"]
        out = own["unconscious"] or fighter.hp < least_conscious_hp(fight, fighter)
        if out:
            set_status(fight, fighter, Status.OUT)
        elif fighter.status == Status.OUT:
            bring_in(fight, fighter)
        if out or condition(names, fighter) != fresh:
            case.said.append(f"{condition(names, fighter)}{', unconscious' if out else ''}.")
