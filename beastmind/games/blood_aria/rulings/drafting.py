"""Drafts for a tier: built-in creatures, made harder in small steps."""

import random
from typing import Any

from pydantic import JsonValue

from beastmind.errors import InputError
from beastmind.rules.core import MAX_COMBATANTS
from ..sheets.schema import Creature, Wanderer
from ..state import MAX_STARS

PLACES = ("under the viaduct", "on the temple steps", "at the ferry stage", "in the fish market")
WEAKEST: dict[str, dict[str, int]] = {
    "minion": {},
    "elite": {"hitPoints": 20},
    "boss": {"stars": 1},
}
# Each step is (key, increase, times, the range of strength in which it is taken). A rung of the
# threshold ladder is a big jump in difficulty, so the many small steps come between the rungs.
EARLY, MIDDLE, LATE = (0.0, 0.2), (0.3, 0.8), (0.9, 1.0)
BEFORE_THE_MIDDLE, AFTER_THE_MIDDLE = (0.2, 0.3), (0.8, 0.9)
STEPS = {
    "minion": [("intensity", 1, 2, MIDDLE), ("armorClass", 3, 1, MIDDLE)],
    "elite": [("intensity", 1, 2, EARLY), ("hitPoints", 10, 6, MIDDLE), ("intensity", 1, 2, LATE)],
    "boss": [("intensity", 1, 2, EARLY), ("stars", 1, 3, MIDDLE), ("intensity", 1, 2, LATE)],
}
JOINS = "joins"  # 1 once it is in the line-up
BORROWED = ("name", "role", "objective", "grudgeMoment", "abilityScores")


def _roles(tier: str, size: int) -> list[str]:
    """Minions fall fast, an elite anchors a real fight, and a boss is a set-piece."""
    if tier == "minor":
        return ["minion"] * (size + 1)
    if tier == "boss":
        return ["boss", *["elite"] * (size // 4), *["minion"] * (size - size // 4 - (size == 1))]
    elites = (size + 1) // 2 if tier == "standard" else max(1, size - 1)
    return ["elite"] * elites + ["minion"] * (size + 1 - elites)


def draft(
    party: list[Wanderer], tier: str, rng: random.Random, strength: float
) -> dict[str, JsonValue]:
    size = sum(wanderer.count for wanderer in party)
    if size >= MAX_COMBATANTS:
        raise InputError(f"a fight holds at most {MAX_COMBATANTS} combatants, foes included.")
    fightable = [one for one in Creature.built_in().values() if one["stars"] < MAX_STARS]
    foes: list[dict[str, Any]] = []
    raises = []
    for role in _roles(tier, size)[: MAX_COMBATANTS - size]:
        model = rng.choice([one for one in fightable if one["role"] == role])
        foe = {key: model[key] for key in BORROWED if key in model}
        foe |= {"abilityScores": dict(foe["abilityScores"])} if "abilityScores" in foe else {}
        # The first foe is always there. Of the rest, elites come early and minions later.
        foe |= {JOINS: int(not foes), "intensity": 1, "armorClass": 10, **WEAKEST[role]}
        # Some are Hard from early on, which a strong party needs.
        to_hard = BEFORE_THE_MIDDLE if rng.random() < 0.4 else AFTER_THE_MIDDLE
        steps = list(STEPS[role])
        steps.append(("intensity", 1, 1, AFTER_THE_MIDDLE if role == "minion" else to_hard))
        steps.append((JOINS, 1, int(bool(foes)), MIDDLE if role == "minion" else EARLY))
        if role == "boss" and rng.random() < (size - 2) / 6:  # a large party needs a Brutal boss
            steps = [(*step[:3], EARLY) if step[0] == "intensity" else step for step in steps]
        for key, step, times, (start, end) in steps:
            when = (start + (end - start) * (at + rng.random()) / times for at in range(times))
            raises += [(moment, len(foes), key, step) for moment in when]
        foes.append(foe | {"behavior": "aggressive" if role == "minion" else "tactical"})
    for _, which, key, step in sorted(raises)[: round(strength * len(raises))]:
        foes[which][key] += step
    foes = [foe for foe in foes if foe.pop(JOINS)]
    return {"name": f"{foes[0]['name']} {rng.choice(PLACES)}", "foes": [*foes]}
