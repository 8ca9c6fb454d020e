"""Blood Aria's `FeatureNames`."""

from typing import Any

from beastmind.games.blood_aria.features.observe import General, Row
from beastmind.games.blood_aria.state import ROLLED_INTENTS, Aimed, Fight, Phase, Plain, Result
from beastmind.rules.core import Side
from beastmind.rules.feature_names import Block, FeatureNames, each

INTENTS = each(Aimed)
FOR_PROGRESS = INTENTS[: Aimed.PARLEY + 1]


def stand_ins(fight: Fight, names: dict[str, Any]) -> dict[str, Any]:
    wanderer = {"name": "Wanderer", "edges": [], "gifts": [], "inventory": []}
    creature = {"name": "Creature", "objective": None, "grudge": None}
    cast: list[dict[str, Any]] = []
    for slot, who in enumerate(fight.cast[: fight.count]):
        sheet = wanderer if who.side == Side.PARTY else creature
        cast.append({"label": f"{sheet['name']} {slot}", "notes": None, "kept": {}, **sheet})
    return names | {"cast": cast}


FEATURE_NAMES = FeatureNames(
    Block(
        General,
        {
            General.PHASE: each(Phase),
            General.HELD_INTENT: INTENTS[:ROLLED_INTENTS],
            General.HELD_RESULT: each(Result),
            General.REROLL_ODDS: each(Result),
        },
    ),
    Block(
        Row,
        {
            Row.BONUS: FOR_PROGRESS,
            Row.PROGRESS: FOR_PROGRESS,
            Row.FINISH: FOR_PROGRESS,
            Row.CLEAN_HIT: INTENTS[: Aimed.READ + 1],
        },
    ),
    Block(Plain),
    Block(Aimed),
    stand_ins,
)
