"""Blood Aria's `Layout`, and placeholder names for generated fights."""

from typing import Any

from beastmind.games.blood_aria.features.observe import General, Row
from beastmind.games.blood_aria.state import ROLLED_INTENTS, Aimed, Fight, Phase, Plain, Result
from beastmind.rules.core import Side
from beastmind.rules.layout import Block, Layout, member_names

INTENTS = member_names(Aimed)
FOR_PROGRESS = INTENTS[: Aimed.PARLEY + 1]


def generated_names(fight: Fight, names: dict[str, Any]) -> dict[str, Any]:
    wanderer = {"name": "Wanderer", "edges": [], "gifts": [], "inventory": []}
    creature = {"name": "Creature", "objective": None, "grudge": None}
    cast: list[dict[str, Any]] = []
    for slot, who in enumerate(fight.cast[: fight.count]):
        sheet = wanderer if who.side == Side.PARTY else creature
        cast.append({"label": f"{sheet['name']} {slot}", "notes": None, "kept": {}, **sheet})
    return names | {"cast": cast}


LAYOUT = Layout(
    Block(
        General,
        {
            General.PHASE: member_names(Phase),
            General.HELD_INTENT: INTENTS[:ROLLED_INTENTS],
            General.HELD_RESULT: member_names(Result),
            General.REROLL_ODDS: member_names(Result),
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
    version=1,
)
