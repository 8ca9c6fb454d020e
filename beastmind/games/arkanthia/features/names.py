"""Arkanthia's `Layout`, and placeholder names for generated fights."""

from beastmind.games.arkanthia.actions import MAX_WEAPONS, Aimed, Plain
from beastmind.games.arkanthia.features.observe import General, Row
from beastmind.games.arkanthia.features.observe_position import Position
from beastmind.rules.layout import Block, Layout, name_product, numbered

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
