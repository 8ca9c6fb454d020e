"""The party's HP, Stamina, Harm and items between fights, as `resting.carried` keeps them."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from beastmind.games.arcana_beast.adventuring.exploration import Character, characters_of
from beastmind.games.arcana_beast.adventuring.sheets import lore
from beastmind.games.arcana_beast.state import BINDER, Item
from beastmind.games.arcana_beast.text.names import ArcanaNames
from beastmind.jit.records import word
from beastmind.rules import adventuring
from beastmind.rules.parties import Party

MOST_ITEMS = 9  # of a kind, beyond those on the sheet
REMEMBERED = ("rested", "breather", "companions", "friends")  # by an autopilot that looks ahead
STAMINA_WEIGHT, HARM_WEIGHT = 0.25, 0.04  # in vigour


@lru_cache(maxsize=64)
def _house(overrides: str) -> dict[str, int]:
    return dict(lore()["house_rules"]) | dict(json.loads(overrides))


def house(party: Party, rule: str) -> int:
    return _house(party.house_rules)[rule]


@lru_cache(maxsize=256)
def _characters(system: str, roster: str, every_fight: str) -> tuple[Character, ...]:
    party = Party(system, roster, every_fight=every_fight)
    camp = adventuring.guide(system).camp(party)
    beasts = camp.fight[0].beasts[: len(party.members)]
    names = cast(ArcanaNames, camp.names)
    return tuple(one for beast in beasts for one in characters_of(names, beast))


def characters(party: Party) -> tuple[Character, ...]:
    return _characters(party.system, party.roster, party.every_fight) if party.members else ()


def pair(party: Party, member: str) -> list[Character]:
    return [one for one in characters(party) if one.member == member]


def _own(party: Party, character: Character) -> dict[str, Any]:
    own = party.standing.get(character.member, {})
    return own.get("binder", {}) if character.who >= BINDER else own


def _with(party: Party, character: Character, **changes: Any) -> Party:
    own = _own(party, character) | changes
    if character.who >= BINDER:
        own = party.standing.get(character.member, {}) | {"binder": own}
    return replace(party, standing=party.standing | {character.member: own})


def points(party: Party, character: Character) -> int:
    """HP or Stamina."""
    own = _own(party, character)
    return int(min(own.get("hp", character.most), character.most - own.get("stamina_lost", 0)))


def unit(character: Character) -> str:
    return "Stamina" if character.is_binder else "HP"


def harm(party: Party, character: Character) -> int:
    return int(_own(party, character).get("harm", 0))


def with_points(party: Party, character: Character, value: int) -> Party:
    if character.who >= BINDER:
        return _with(party, character, stamina_lost=character.most - value)
    return _with(party, character, hp=value)


def adjust(party: Party, character: Character, change: int) -> Party:
    """Only a fight knocks anyone out."""
    now = points(party, character)
    return with_points(party, character, max(min(now, 1), min(now + change, character.most)))


def with_harm(party: Party, character: Character, value: int) -> Party:
    return _with(party, character, harm=max(0, min(value, 99)))


def able(party: Party) -> list[Character]:
    return [one for one in characters(party) if points(party, one) > 0]


def give(party: Party, items: list[Item], member: str | None = None) -> tuple[Party, list[str]]:
    """To that pair's binder, or the first. An item that is found counts as one fewer used."""
    for binder in characters(party) if items else ():
        if binder.who >= BINDER and member in (None, binder.member):
            used = dict(_own(party, binder).get("items_used", {}))
            for item in items:
                used[word(item)] = max(-MOST_ITEMS, used.get(word(item), 0) - 1)
            names = " and a ".join(lore()["items"][word(item)]["name"] for item in items)
            return _with(party, binder, items_used=used), [f"{binder.name} gains a {names}."]
    return party, []


def retire(party: Party) -> tuple[Party, list[str]]:
    """Enough Harm on either of a pair takes both out of the adventure."""
    limit = house(party, "retiring_harm")
    spent = [one for one in characters(party) if harm(party, one) >= limit]
    if not spent:
        return party, []
    for one in spent:  # by the next adventure they can just about travel
        party = with_harm(party, one, limit - 1)
    sheets, leaving = party.sheets, dict.fromkeys(one.member for one in spent)
    away = party.notes.get("away", {}) | {member: sheets.pop(member) for member in leaving}
    said = [f"With {limit} Harm, {member} is out of this adventure." for member in leaving]
    return party.with_sheets(sheets).noting(away=away), said


def standing(party: Party) -> list[str]:
    def state(one: Character) -> str:
        hurt = f", {harm(party, one)} Harm" if harm(party, one) else ""
        return f"{one.name} {points(party, one)}/{one.most} {unit(one)}{hurt}"

    return ["; ".join(map(state, pair(party, member))) for member in party.members]


def vigour(party: Party) -> float:
    everyone = characters(party)
    weights = [STAMINA_WEIGHT if one.who >= BINDER else 1 for one in everyone]
    shares = [points(party, one) / one.most - HARM_WEIGHT * harm(party, one) for one in everyone]
    return max(0, sum(w * share for w, share in zip(weights, shares, strict=True)) / sum(weights))


def typical(party: Party, vigour: float) -> Party:
    kept = {key: party.notes[key] for key in REMEMBERED if party.notes.get(key) is not None}
    party = replace(party, standing={}, notes=kept)
    for one in characters(party):
        party = with_points(party, one, max(1, round(vigour * one.most)))
    return party
