"""Arkanthia's `Layout`, and placeholder names for generated fights."""

from typing import Any

from beastmind.games.arkanthia.actions import MAX_WEAPONS, Aimed, Plain
from beastmind.games.arkanthia.features.observe import General, Row
from beastmind.games.arkanthia.features.observe_position import Position
from beastmind.games.arkanthia.state import Fight
from beastmind.games.arkanthia.text.units import kind_in_words
from beastmind.rules.layout import Block, Layout, name_product, numbered


def generated_names(fight: Fight, names: dict[str, Any]) -> dict[str, Any]:
    fighters: list[dict[str, Any]] = [
        {
            "label": f"Fighter {slot}",
            "name": "Fighter",
            "notes": None,
            "attributes": {},
            "weapons": [kind_in_words(one.kind) for one in fighter.weapons[: fighter.weapon_count]],
        }
        for slot, fighter in enumerate(fight.fighters[: fight.count])
    ]
    return names | {"fighters": fighters}


LAYOUT = Layout(
    Block(General),
    Block(
        Row,
        {
            Row.SAVED: ["strike", "run_to", "stalk"],
            Row.ODDS: name_product(
                ["strike", "shoot"], ["hit", "damage", "knockout", "knock_down"]
            ),
            Row.STANDING: Block(Position).names(),
        },
    ),
    Block(Plain),
    Block(Aimed, {Aimed.OTHER_WEAPON: numbered("weapon", MAX_WEAPONS)}),
    version=1,
)
