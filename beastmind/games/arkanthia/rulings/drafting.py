"""Foes for a tier, by house rules: the rulebook has no encounter building."""

import random
from math import inf
from statistics import mean
from typing import Any

from pydantic import JsonValue

from beastmind.jit.records import blank
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.sheets.based_on import read_bestiary
from beastmind.rules.sheets.schema import MAX_HP
from ..combat.fighters import derive
from ..sheets.build import ArkanthiaBuilder
from ..sheets.schema import CAST, MAX_METRES, FighterSheet
from ..state import D20, METRE, POINT, Fighter

PLACES = ("on the moor", "at the crossroads", "by the old mill", "in the quarry", "on the shore")
FOES_PER_HERO = {"minor": 0.6, "standard": 1.0, "tough": 1.3, "boss": 0.7}
BOSS_LEVELS = 4  # above the party's


def _foes(highest_level: float = inf) -> list[dict[str, Any]]:
    sheets = read_bestiary(CAST, "foes").values()
    return [sheet for sheet in sheets if sheet.get("level", 1) <= highest_level]


def _scaled(
    sheet: dict[str, Any], level: int, rng: random.Random, strength: float
) -> dict[str, JsonValue]:
    """Each weapon's skill rises at its own random strength. HP rise smoothly in between."""
    usual = blank(Fighter)
    usual.level = level
    attributes = (sheet[name] for name in ("strength", "dexterity", "constitution"))
    derive(ArkanthiaBuilder().fight.house, usual, *attributes)
    weapons: list[JsonValue] = []
    for weapon in sheet["weapons"]:
        skill = round(weapon["skill"] + 12 * (strength - 0.5) + rng.random() - 0.5)
        weapons.append(dict(weapon) | {"skill": max(2, min(skill, D20 - 1))})
    hp = round(int(usual.max_hp) / POINT * 2 ** (3.2 * (strength - 0.5)))
    return dict(sheet) | {"level": level, "hp": max(3, min(hp, MAX_HP)), "weapons": weapons}


def draft(
    party: list[FighterSheet], tier: str, rng: random.Random, strength: float
) -> dict[str, JsonValue]:
    """Up to three kinds of foe. A boss leads a smaller band."""
    size = sum(member.count for member in party)
    level = round(mean(member.level for member in party for _ in range(member.count)))
    number = max(1, min(round(size * FOES_PER_HERO[tier]), MAX_COMBATANTS - size))
    lesser = _foes(level + 1)
    bold = [sheet for sheet in lesser if sheet["behavior"] in ("aggressive", "tactical")]
    first = rng.choice(bold)
    if tier == "boss":
        first = rng.choice([s for s in _foes() if s["weapons"][0]["kind"] == "two-handed"])
    kinds = [first, *rng.sample([sheet for sheet in lesser if sheet is not first], 2)][:number]

    spots = [member.position or (0, 0) for member in party]
    front, middle = max(x for x, _ in spots) // METRE, round(mean(y for _, y in spots) / METRE)
    band: list[JsonValue] = []
    for place, sheet in enumerate(kinds):
        leads = tier == "boss" and place == 0
        foe = _scaled(sheet, min(100, level + BOSS_LEVELS * leads), rng, strength)
        count = len(range(place, number, len(kinds)))
        if tier == "boss":
            count = 1 if leads else len(range(place - 1, number - 1, len(kinds) - 1))
        foe |= {"count": count} if count > 1 else {}
        foe |= {"leader": True} if leads and any(s["behavior"] == "pack" for s in kinds) else {}
        foe |= {"protects": first["name"]} if sheet["behavior"] == "defensive" else {}
        spot = (front + rng.randint(7, 13), middle + rng.randint(-4, 4))
        band.append(foe | {"position": [max(-MAX_METRES, min(p, MAX_METRES)) for p in spot]})
    return {"name": f"{first['name']} {rng.choice(PLACES)}", "foes": band}
