"""What a party runs out of in an evening, and what tuning may change on a creature."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from beastmind.jit.records import Records
from beastmind.rules.preparing import Aspect, Keys, Preparing, Supply, Tunable, stat
from ..state import MAX_INTENSITY, MAX_STARS, Character, Fight, HouseRules, Role, Rung
from ..text.names import BloodAriaNames
from .drafting import PLACES

PROGRESS_STEP = 0.7  # one progress more, beside one creature more


def _progress(house: HouseRules, foe: Character) -> list[Tunable]:
    """An elite's progress comes from its hit points, or like a boss's from its stars."""
    if foe.role == Role.ELITE and foe.hit_points:
        each, bounds = int(house.hit_points_per_progress), (house.elite_least, house.elite_most)
        steps = stat(Aspect.HP, "hitPoints", foe.max_composure, bounds, "hitPoints", PROGRESS_STEP)
        easier, harder = ([each * int(n) for n in way] for way in (steps.easier, steps.harder))
        return [steps._replace(now=int(foe.hit_points), easier=easier, harder=harder)]
    if foe.role == Role.MINION or foe.stars == MAX_STARS:
        return []
    stars = stat(Aspect.HP, "stars", foe.stars, (1, MAX_STARS - 1), size=PROGRESS_STEP)
    return [stars._replace(keys=lambda n: {"stars": n, "intensity": int(foe.intensity)})]


def _armor(house: HouseRules, foe: Character) -> Tunable:
    """Only the values that put a Strike on another rung."""
    least = [int(step) for step in house.armor_class_steps]
    below = [least[rung] - 1 for rung in range(foe.strike_rung - 1, foe.rung - 1, -1)]
    easier = [value for value in below if value < foe.armor_class]
    now, harder = int(foe.armor_class) or 10, least[foe.strike_rung : Rung.BRUTAL]
    return Tunable(Aspect.DEFENCE, "armorClass", now, easier, harder, lambda n: {"armorClass": n})


class BloodAriaPreparing(Preparing[BloodAriaNames, Character]):
    def supplies(
        self, records: Records, members: Sequence[int], names: BloodAriaNames
    ) -> list[Supply]:
        totals = {"composure": "composure", "wounds": "wound_count", "debts": "debts"}
        cast = records["cast"]
        own = [Supply(kind, cast[key][:, members].sum(axis=1)) for kind, key in totals.items()]
        return [*own, Supply("blood", records["blood"], "Blood")]

    def tunables(self, fight: Fight, foe: Character, sheet: Mapping[str, Any]) -> list[Tunable]:
        """Stars and intensity are written together, as each follows the other if it is left out."""
        intensity = stat(Aspect.ATTACK, "intensity", foe.intensity, (1, MAX_INTENSITY))
        intensity = intensity._replace(keys=lambda n: {"intensity": n, "stars": int(foe.stars)})
        armor = [_armor(fight.house, foe)] if foe.stars < MAX_STARS else []
        return [*_progress(fight.house, foe), intensity, *armor]

    def might(self, foe: Character) -> tuple[float, float]:
        hardness = 1.4 ** ((int(foe.rung) + int(foe.strike_rung)) / 2)
        return int(foe.max_composure) * hardness, (2 + int(foe.intensity)) * hardness

    def is_usual_foe(self, sheet: Mapping[str, Any]) -> bool:
        return bool(sheet["stars"] < MAX_STARS)

    def scene(self, rng: random.Random) -> tuple[str, Keys]:
        return rng.choice(PLACES), {}


PREPARING = BloodAriaPreparing()
