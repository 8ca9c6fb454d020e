"""What a party runs out of in an evening, and what tuning may change on a foe."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from beastmind.jit.records import Records
from beastmind.rules.preparing import Aspect, Keys, Preparing, Supply, Tunable, hit_points, stat
from ..sheets.bestiary import places
from ..sheets.schema import MAX_STAT
from ..state import MAX_ACTIONS, Beast, Fight
from ..text.names import ArcanaNames

MOST_STEPS = 6  # that a stat may rise
ACTION_STEP = 1.5  # one Action more a turn, beside one foe more


def _supplies(beasts: Records, slot: int, names: ArcanaNames) -> Iterator[Supply]:
    own, binders = names.beast(slot), beasts["binder"]
    uses = beasts["forms"]["special_uses"][np.arange(len(beasts)), beasts["stage"]]
    has_specials = any(any(form.attacks) for form in own.forms if form)
    yield Supply("HP", beasts["hp"])
    if has_specials:
        left = np.maximum(uses - beasts["uses_spent"], 0)
        yield Supply("Special Uses", left, f"{own.label}'s Special Uses")
    if own.binder:
        yield Supply("Stamina", binders["stamina"], f"{own.binder}'s Stamina")
        for item, stocked in enumerate(own.stocked):
            if stocked:
                name = f"{own.binder}'s {names.item(slot, item)}"
                yield Supply("items", binders["items"][:, item], name)
        for item, name in enumerate(own.home_made_items):
            left = binders["home_made_items"]["count"][:, item]
            yield Supply("items", left, f"{own.binder}'s {name}")
    yield Supply("Harm", beasts["harm"] + binders["harm"])


def _stat(aspect: Aspect, word: str, now: int) -> Tunable:
    return stat(aspect, word, now, (1, min(int(now) + MOST_STEPS, MAX_STAT)))


class ArcanaPreparing(Preparing[ArcanaNames, Beast]):
    def supplies(
        self, records: Records, members: Sequence[int], names: ArcanaNames
    ) -> list[Supply]:
        beasts = records["beasts"]
        return [one for slot in members for one in _supplies(beasts[:, slot], slot, names)]

    def tunables(self, fight: Fight, foe: Beast, sheet: Mapping[str, Any]) -> list[Tunable]:
        if foe.lone_binder:
            return []
        form = foe.forms[foe.stage]
        attack = max(("Brawn", form.brawn), ("Technique", form.technique), key=lambda one: one[1])
        actions = stat(Aspect.ACTIONS, "actions", 1 + form.extra_actions, (1, MAX_ACTIONS))
        return [
            *[actions._replace(size=ACTION_STEP)] * bool(form.extra_actions),  # only for a boss
            hit_points(int(form.max_hp)),
            _stat(Aspect.ATTACK, *attack),
            _stat(Aspect.DEFENCE, "Agility", form.agility),
        ]

    def might(self, foe: Beast) -> tuple[float, float]:
        form = foe.forms[foe.stage]
        dice = int(max(form.brawn, form.technique)) + max(int(one.rank) for one in form.attacks) / 2
        threat = (dice + int(foe.stage)) ** 1.5 * (1 + int(form.extra_actions))
        return int(foe.hp) * (1 + int(form.agility) / 4), threat

    def is_usual_foe(self, sheet: Mapping[str, Any]) -> bool:
        return "binder" not in sheet

    def scene(self, rng: random.Random) -> tuple[str, Keys]:
        place = rng.choice(places())
        return place["where"], {"zones": place["zones"]}


PREPARING = ArcanaPreparing()
