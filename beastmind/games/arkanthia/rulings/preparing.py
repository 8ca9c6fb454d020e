"""What a party runs out of in an evening, and what tuning may change on a foe."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from beastmind.jit.records import Records
from beastmind.rules.preparing import Aspect, Keys, Preparing, Supply, Tunable, hit_points, stat
from beastmind.rules.sheets.based_on import read_bestiary
from ..sheets.schema import CAST, WeaponSheet
from ..state import D20, POINT, Fight, Fighter
from ..text.names import ArkanthiaNames
from ..text.units import points
from .drafting import PLACES

D20_STEP = 0.4  # a point on a d20 is a small change, beside one foe more
MOST_DODGE = 14


def _skill(foe: Fighter, written: Any) -> Tunable:
    """Every weapon's skill moves with that of the best."""
    weapons = written if isinstance(written, list) else [written]
    skills = [int(weapon.skill) for weapon in foe.weapons[: len(weapons)]]

    def with_skill(weapon: Mapping[str, Any], skill: int) -> Keys:
        key = next(key for key in weapon if WeaponSheet.field_of(key) == "skill")
        return {**weapon, key: max(1, skill)}

    def keys(best: int) -> Keys:
        pairs = zip(weapons, skills, strict=True)
        changed = [with_skill(weapon, skill + best - max(skills)) for weapon, skill in pairs]
        return {"weapons": [*changed] if weapons is written else changed[0]}

    word = "weapon skill" if len(weapons) == 1 else "best weapon skill"
    return stat(Aspect.ATTACK, word, max(skills), (2, D20 - 1), size=D20_STEP)._replace(keys=keys)


class ArkanthiaPreparing(Preparing[ArkanthiaNames, Fighter]):
    def supplies(
        self, records: Records, members: Sequence[int], names: ArkanthiaNames
    ) -> list[Supply]:
        fighters = records["fighters"]
        supplies = [Supply("HP", np.maximum(fighters["hp"][:, members], 0).sum(axis=1) / POINT)]
        for slot in members:
            for which, full in enumerate(names.combatants[slot].ammo):
                if full > 0:
                    name = f"{names.of(slot)}'s {names.weapon(slot, which)} ammo"
                    left = fighters["weapons"]["ammo"][:, slot, which]
                    supplies.append(Supply("ammo", left, name))
        return supplies

    def tunables(self, fight: Fight, foe: Fighter, sheet: Mapping[str, Any]) -> list[Tunable]:
        skill = [_skill(foe, sheet["weapons"])] if sheet["weapons"] else []
        dodge = stat(Aspect.DEFENCE, "Dodge", foe.dodge, (0, MOST_DODGE), size=D20_STEP)
        return [hit_points(points(foe.max_hp)), *skill, dodge]

    def might(self, foe: Fighter) -> tuple[float, float]:
        power = max(float(weapon.power) for weapon in foe.weapons[: foe.weapon_count])
        return int(foe.hp) / (1 - int(foe.dodge) / D20), power / int(foe.initiative)

    def is_usual_foe(self, sheet: Mapping[str, Any]) -> bool:
        return sheet["name"] in read_bestiary(CAST, "foes")

    def scene(self, rng: random.Random) -> tuple[str, Keys]:
        return rng.choice(PLACES), {}


PREPARING = ArkanthiaPreparing()
