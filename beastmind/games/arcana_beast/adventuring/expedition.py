"""Drawing an expedition: three legs from our stock of scenes, a camp, and a guardian."""

import json
import random
from functools import cache
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.arcana_beast.sheets.bestiary import wild_beasts
from beastmind.games.arcana_beast.sheets.schema import CONTENT
from beastmind.games.arcana_beast.state import STAGES
from beastmind.rules.adventuring import Fitter
from beastmind.rules.parties import as_json

LEGS = ("obstacles", "meetings", "crossings")
# The chance that the party, when whole, wins a fight: at depth 1, its fall a depth, and its floor.
AMBUSH, GUARDIAN = (0.93, 0.02, 0.82), (0.78, 0.04, 0.45)
DEPTHS_A_STAGE = 3
BULK = 1.5


@cache
def _stock() -> dict[str, Any]:
    return dict(Document.read(CONTENT / "expeditions.yaml").data)


def _aim(chances: tuple[float, float, float], depth: int) -> float:
    first, fall, floor = chances
    return max(floor, first - fall * (depth - 1))


def _filled(template: Any, **blanks: Any) -> Any:
    """A value that is just `$name` becomes the blank itself, and one within text its words."""
    text = as_json(template)
    for name, value in blanks.items():
        text = text.replace(f'"${name}"', as_json(value))
        text = text.replace(f"${name}", as_json(str(value))[1:-1])
    return json.loads(text)


def _with_a_guardian(fight: dict[str, Any]) -> dict[str, Any]:
    """A foe of a boss's Stage, weakened to suit one pair, falls to one blow. This one lasts."""
    first, *others = fight["foes"]
    phases = _filled(_stock()["phases"], foe=first["name"], zone=fight["zones"][0]["name"])
    return fight | {
        "foes": [first | {"hp": round(BULK * first["hp"])}, *others],
        "critical_moves": phases,
    }


def expedition(lots: random.Random, depth: int, fit: Fitter) -> dict[str, Any]:
    stock, scenes = _stock(), {}
    region, prize = lots.choice(stock["regions"]), lots.choice(stock["prizes"])
    stage = min(STAGES - 1, 2 + (depth - 1) // DEPTHS_A_STAGE)
    species = lots.choice(wild_beasts(max(1, stage - 1)))["name"]
    blanks = {"region": region["name"], "prize": prize["name"], "species": species}
    blanks |= {"stray": lots.choice(stock["strays"]), "stage": stage}
    blanks |= {"about": region["about"], "why": prize["why"]}
    for number, kind in enumerate(LEGS, 1):
        onward = f"leg {number + 1}" if number < len(LEGS) else "camp"
        fight = fit("standard", _aim(AMBUSH, depth), dict)
        blanks |= {"onward": onward, "trouble": f"trouble {number}"}
        scenes[f"leg {number}"] = _filled(lots.choice(stock[kind]), **blanks)
        scenes[f"trouble {number}"] = _filled(
            stock["trouble"], fight=fight, foe=fight["foes"][0]["name"], **blanks
        )
    fight = fit("tough", _aim(GUARDIAN, depth), _with_a_guardian)
    frame = _filled(stock["frame"], fight=fight, foe=fight["foes"][0]["name"], **blanks)
    start = {"start": frame.pop("start")}
    name = f"The {region['name']} (expedition {depth})"
    return {"name": name, "scenes": start | scenes | frame}
