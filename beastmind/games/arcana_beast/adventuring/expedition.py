"""Generating an expedition from templates: three legs, a camp, and a guardian."""

import json
import random
from functools import cache
from typing import Any

from beastmind.formats.diffs import JsonObject
from beastmind.formats.documents import Document
from beastmind.rules.adventuring import Fitter
from beastmind.rules.fitting import Draft
from beastmind.rules.parties import as_json
from ..sheets.bestiary import wild_beasts
from ..sheets.schema import CONTENT
from ..state import STAGES

LEGS = ("obstacles", "meetings", "crossings")
# A fresh party's chance to win: at depth 1, the fall for each further depth, and the least.
AMBUSH, GUARDIAN = (0.93, 0.02, 0.82), (0.78, 0.04, 0.45)
DEPTHS_PER_STAGE = 3
GUARDIAN_HP_FACTOR = 1.5


@cache
def _templates() -> dict[str, Any]:
    return dict(Document.read(CONTENT / "expeditions.yaml").data)


def _aim(chances: tuple[float, float, float], depth: int) -> float:
    first, fall, floor = chances
    return max(floor, first - fall * (depth - 1))


def _fill_in(template: Any, **blanks: Any) -> Any:
    """Fill in a template. A whole value `$name` becomes that blank, and within text its words."""
    text = as_json(template)
    for name, value in blanks.items():
        text = text.replace(f'"${name}"', as_json(value))
        text = text.replace(f"${name}", as_json(str(value))[1:-1])
    return json.loads(text)


def _with_a_guardian(fight: Draft) -> Draft:
    """Give the first foe more HP and Critical Moves, so that it does not fall to one blow."""
    first, *others = fight["foes"]
    phases = _fill_in(_templates()["phases"], foe=first["name"], zone=fight["zones"][0]["name"])
    return fight | {
        "foes": [first | {"hp": round(GUARDIAN_HP_FACTOR * first["hp"])}, *others],
        "critical_moves": phases,
    }


def expedition(rng: random.Random, depth: int, fit: Fitter) -> JsonObject:
    templates, scenes = _templates(), {}
    region, prize = rng.choice(templates["regions"]), rng.choice(templates["prizes"])
    stage = min(STAGES - 1, 2 + (depth - 1) // DEPTHS_PER_STAGE)
    species = rng.choice(wild_beasts(max(1, stage - 1)))["name"]
    blanks = {"region": region["name"], "prize": prize["name"], "species": species}
    blanks |= {"stray": rng.choice(templates["strays"]), "stage": stage}
    blanks |= {"about": region["about"], "why": prize["why"]}
    for number, kind in enumerate(LEGS, 1):
        onward = f"leg {number + 1}" if number < len(LEGS) else "camp"
        fight = fit("standard", _aim(AMBUSH, depth), dict)
        blanks |= {"onward": onward, "trouble": f"trouble {number}"}
        scenes[f"leg {number}"] = _fill_in(rng.choice(templates[kind]), **blanks)
        foe = fight["foes"][0]["name"]
        scenes[f"trouble {number}"] = _fill_in(templates["trouble"], fight=fight, foe=foe, **blanks)
    fight = fit("tough", _aim(GUARDIAN, depth), _with_a_guardian)
    frame = _fill_in(templates["frame"], fight=fight, foe=fight["foes"][0]["name"], **blanks)
    start = {"start": frame.pop("start")}
    name = f"The {region['name']} (expedition {depth})"
    return {"name": name, "scenes": start | scenes | frame}
