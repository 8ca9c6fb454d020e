"""Drafting a scene for a tier: a line-up from our own creatures, made harder in small steps."""

import random
from typing import Any

from beastmind.errors import InputError
from beastmind.rules.blood_aria.bestiary import bestiary
from beastmind.rules.blood_aria.sheets import Wanderer
from beastmind.rules.blood_aria.state import MAX_INTENSITY, MAX_STARS
from beastmind.rules.core import MAX_COMBATANTS

PLACES = ("under the viaduct", "on the temple steps", "at the ferry stage", "in the fish market")
# What can be raised, from what, by how much, and how often.
STEPS = {
    "minion": {"intensity": (1, 1, 3), "armorClass": (10, 3, 1)},
    "elite": {
        "intensity": (1, 1, MAX_INTENSITY - 1),
        "hitPoints": (20, 10, 6),
        "armorClass": (10, 3, 2),
    },
    "boss": {
        "intensity": (2, 1, MAX_INTENSITY - 2),
        "stars": (1, 1, MAX_STARS - 2),
        "armorClass": (10, 3, 2),
    },
}
BORROWED = ("name", "role", "objective", "grudgeMoment", "abilityScores")


def _roles(tier: str, size: int) -> list[str]:
    """Minions fall fast, an elite anchors a real fight, and a boss is a set-piece."""
    if tier == "minor":
        return ["minion"] * (size + 1)
    if tier == "boss":
        return ["boss", *["elite"] * (size // 4), *["minion"] * (size - size // 4)]
    elites = (size + 1) // 2 if tier == "standard" else max(1, size - 1)
    return ["elite"] * elites + ["minion"] * (size + 1 - elites)


def draft(party: list[Wanderer], tier: str, lots: random.Random, strength: float) -> dict[str, Any]:
    size = sum(wanderer.count for wanderer in party)
    if size >= MAX_COMBATANTS:
        raise InputError(f"a fight holds at most {MAX_COMBATANTS} combatants, foes included.")
    fightable = [one for one in bestiary()["creature"].values() if one["stars"] < MAX_STARS]
    foes: list[dict[str, Any]] = []
    raises = []
    for role in _roles(tier, size)[: MAX_COMBATANTS - size]:
        model = lots.choice([one for one in fightable if one["role"] == role])
        foe = {key: model[key] for key in BORROWED if key in model}
        foe |= {"abilityScores": dict(foe["abilityScores"])} if "abilityScores" in foe else {}
        for key, (least, step, times) in STEPS[role].items():
            foe[key] = least
            # Each number's raises are spread evenly, so that the creature stays in proportion.
            raises += [((at + lots.random()) / times, len(foes), key, step) for at in range(times)]
        foes.append(foe | {"behavior": "aggressive" if role == "minion" else "tactical"})
    for _, which, key, step in sorted(raises)[: round(strength * len(raises))]:
        foes[which][key] += step
    return {"name": f"{foes[0]['name']} {lots.choice(PLACES)}", "foes": foes}
