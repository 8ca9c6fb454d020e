"""Foes in the shapes that Encounter Building gives for each tier."""

import random
from statistics import mean
from typing import Any

from pydantic import JsonValue

from beastmind.rules.core import MAX_COMBATANTS
from ..combat.beasts import hp_by_stage
from ..sheets.bestiary import places, wild_beasts
from ..sheets.build import ArcanaBuilder, built_in_settings
from ..sheets.schema import BeastSheet
from ..state import STAGES

USUAL_PARTY = 3
# Each shape lists its foes' Stages, counted from the party's.
SHAPES = {
    "minor": [(0,), (0, -1), (-1, -1), (0, 0)],
    "standard": [(0, 0), (0, 0, 0), (1,)],
    "tough": [(0, 0, 0), (0, 0, 0, 0), (1,), (1, 1)],
    "boss": [(2,), (1, 0, 0)],
}
BEHAVIORS = {
    "minor": ["aggressive", "skittish"],
    "standard": ["aggressive", "pack", "tactical"],
    "tough": ["tactical"],
    "boss": ["tactical"],
}
BOSS_QUALITIES = [
    {"name": "Dread Presence", "rank": 1, "applies_to": "initiative"},
    {"name": "Old Scars", "rank": 1, "applies_to": "melee"},
]


def _stages(party: list[BeastSheet], tier: str, rng: random.Random) -> list[int]:
    """The shapes are for three pairs. A smaller party meets fewer, and a larger one more."""
    size = sum(entry.count for entry in party)
    level = round(mean(entry.stage or 0 for entry in party for _ in range(entry.count)))
    shape = list(rng.choice(SHAPES[tier]))
    wanted = max(1, min(round(len(shape) * size / USUAL_PARTY), MAX_COMBATANTS - size))
    shape += [0 if tier == "boss" else shape[-1]] * wanted
    return [max(0, min(STAGES - 1, level + above)) for above in shape[:wanted]]


def draft(
    party: list[BeastSheet], tier: str, rng: random.Random, strength: float
) -> dict[str, JsonValue]:
    house = ArcanaBuilder().fight.house
    stages, place = _stages(party, tier, rng), rng.choice(places())
    behaviors = rng.sample(BEHAVIORS[tier], len(BEHAVIORS[tier]))
    foes: dict[str, dict[str, Any]] = {}
    for number, stage in enumerate(stages):
        able = [b for b in wild_beasts(stage) if "specials" in b or tier in ("minor", "standard")]
        sheet = rng.choice([b for b in able if b["name"] not in foes] or able)
        if sheet["name"] in foes:
            foes[sheet["name"]]["count"] = foes[sheet["name"]].get("count", 1) + 1
            continue
        foe = foes[sheet["name"]] = {key: sheet[key] for key in sheet if key != "evolutions"}
        foe["behavior"] = behaviors[number % len(behaviors)]
        if tier == "boss" and number == 0:
            foe["qualities"] = [*foe.get("qualities", []), *BOSS_QUALITIES]
        # Each stat rises at its own random strength. HP rise smoothly in between.
        for stat in ("brawn", "technique", "agility"):
            span = 2 if stat == "agility" else 5
            step = int(span * (strength - 0.5) + rng.random() + 10) - 10
            foe[stat] = max(1, foe[stat] + (min(step, 0) if tier == "minor" else step))
        usual = hp_by_stage(house, stage, foe["endurance"])
        foe["hp"] = max(3, round(usual * 2 ** (2.6 * (strength - 0.5))))

    first = next(iter(foes))
    data: dict[str, Any] = {
        "name": f"{first} {place['where']}",
        "zones": place["zones"],
        "foes": list(foes.values()),
    }
    if tier == "boss":
        data["critical_moves"] = {
            3: {"obscure": place["zones"][0]["name"]},
            6: {"element": {first: rng.choice(list(built_in_settings().elements or ()))}},
            9: {"behavior": {first: "none"}, "text": f"{first} holds nothing back."},
        }
    return data
