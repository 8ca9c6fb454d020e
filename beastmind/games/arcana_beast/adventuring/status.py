"""Reading and changing the party's HP, Stamina, Harm and items between fights.

They are kept in `Party.status`, in the form that `resting.carried` writes.
"""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from beastmind.formats.matching import word
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.parties import Notes, Party
from ..state import BINDER, Item
from ..text.names import ArcanaNames
from .exploration import Adventurer, adventurers_of
from .schema import tables

MAX_ITEMS = 9  # of each kind, beyond those on the sheet


class ArcanaNotes(Notes, total=False):
    breather: bool  # an encounter has ended, so a Short Rest is allowed
    scouted: bool  # the next Exploration Test has Boost
    reconnected: list[str]  # the pairs whose next social roll has Boost
    met: dict[str, bool]  # by NPC: whether the latest meeting went well
    practice: dict[str, int]  # successes towards the next rank, by "adventurer: ability"
    friends: list[str]  # befriended beasts who travel with the party
    home: list[str]  # befriended beasts who have gone home


def notes(party: Party) -> ArcanaNotes:
    return cast(ArcanaNotes, party.notes)


@lru_cache(maxsize=64)
def _house_rules(overrides: str) -> dict[str, int]:
    return dict(tables()["house_rules"]) | dict(json.loads(overrides))


def house_rule(party: Party, rule: str) -> int:
    return _house_rules(party.house_rules)[rule]


@lru_cache(maxsize=256)
def _adventurers(system: str, roster: str, every_fight: str) -> tuple[Adventurer, ...]:
    party = Party(system, roster, every_fight=every_fight)
    encounter = adventure_rules(system).party_encounter(party)
    beasts = encounter.fight[0].beasts[: len(party.members)]
    names = cast(ArcanaNames, encounter.names)
    return tuple(one for beast in beasts for one in adventurers_of(names, beast))


def adventurers(party: Party) -> tuple[Adventurer, ...]:
    """Every beast and binder in the party."""
    return _adventurers(party.system, party.roster, party.every_fight) if party.members else ()


def pair(party: Party, member: str) -> list[Adventurer]:
    """A member's beast and binder, or whichever of them there is."""
    return [one for one in adventurers(party) if one.member == member]


def _status_of(party: Party, adventurer: Adventurer) -> dict[str, Any]:
    own = party.status.get(adventurer.member, {})
    return own.get("binder", {}) if adventurer.who >= BINDER else own


def _changed(party: Party, adventurer: Adventurer, **changes: object) -> Party:
    own = _status_of(party, adventurer) | changes
    if adventurer.who >= BINDER:
        own = party.status.get(adventurer.member, {}) | {"binder": own}
    return replace(party, status=party.status | {adventurer.member: own})


def points(party: Party, adventurer: Adventurer) -> int:
    """A beast's HP, or a binder's Stamina."""
    own, most = _status_of(party, adventurer), adventurer.max_points
    return int(min(own.get("hp", most), most - own.get("stamina_lost", 0)))


def with_points(party: Party, adventurer: Adventurer, value: int) -> Party:
    if adventurer.who >= BINDER:
        return _changed(party, adventurer, stamina_lost=adventurer.max_points - value)
    return _changed(party, adventurer, hp=value)


def adjust(party: Party, adventurer: Adventurer, change: int) -> Party:
    """Add or take HP or Stamina. It stops at 1, since only a fight knocks anyone out."""
    now = points(party, adventurer)
    value = max(min(now, 1), min(now + change, adventurer.max_points))
    return with_points(party, adventurer, value)


def harm(party: Party, adventurer: Adventurer) -> int:
    return int(_status_of(party, adventurer).get("harm", 0))


def with_harm(party: Party, adventurer: Adventurer, value: int) -> Party:
    return _changed(party, adventurer, harm=max(0, min(value, 99)))


def give(party: Party, items: list[Item], member: str | None = None) -> tuple[Party, list[str]]:
    """Give items to that member's binder, or to the first. Each is stored as one fewer used."""
    for binder in adventurers(party) if items else ():
        if binder.who >= BINDER and member in (None, binder.member):
            used = dict(_status_of(party, binder).get("items_used", {}))
            for item in items:
                used[word(item)] = max(-MAX_ITEMS, used.get(word(item), 0) - 1)
            names = " and a ".join(tables()["items"][word(item)]["name"] for item in items)
            return _changed(party, binder, items_used=used), [f"{binder.name} gains a {names}."]
    return party, []
