"""Arcana Beast's `Layout`, and placeholder names for generated fights."""

from beastmind.games.arcana_beast.actions import Aimed, Plain
from beastmind.games.arcana_beast.features.observe import General, Row
from beastmind.games.arcana_beast.features.observe_strength import Strength
from beastmind.games.arcana_beast.state import (
    MAX_SPECIALS,
    MAX_ZONES,
    STAGES,
    Condition,
    Effect,
    Feature,
    Item,
    Phase,
    RollKind,
    Trigger,
)
from beastmind.rules.core import Behavior
from beastmind.rules.layout import Block, Layout, member_names, name_product, numbered

SIDES = ["ours", "theirs"]
ZONES = numbered("zone", MAX_ZONES)
SPECIALS = [*numbered("special", MAX_SPECIALS), "zero_power"]
ATTACKS = ["melee", "ranged", *SPECIALS]
EFFECTS = member_names(effect for effect in Effect if effect != Effect.NONE)
STRENGTH = Block(
    Strength,
    {Strength.TRIGGERS: member_names(Trigger), Strength.BEHAVIOR: member_names(Behavior)[1:]},
)


LAYOUT = Layout(
    Block(
        General,
        {
            General.PHASE: member_names(Phase),
            General.BINDER_ATTACKS_LEFT: SIDES,
            General.ITEM_COUNTS: member_names(Item),
            General.ENVIRONMENT: name_product(SIDES, member_names(RollKind)),
            General.HERE: member_names(Feature),
            General.SPECIALS: name_product(SPECIALS, ["rank", "melee", "long", *EFFECTS]),
            General.ZONES: name_product(
                ZONES, [*member_names(Feature), "mover", "allies", "enemies"]
            ),
        },
    ),
    Block(
        Row,
        {
            Row.CONDITIONS_HELD: member_names(Condition),
            Row.CONDITIONS_RESISTED: member_names(Condition),
            Row.EFFECTS: EFFECTS,
            Row.ODDS: name_product(ATTACKS, ["hit", "damage", "knockout", "condition"]),
            Row.STRENGTH: [name.replace(".", "_") for name in STRENGTH.names()],
        },
    ),
    Block(
        Plain,
        {
            Plain.USE_ITEM: member_names(Item),
            Plain.REMOVE_CONDITION: member_names(Condition),
            Plain.EVOLVE: numbered("stage", STAGES),
            Plain.FLY: ZONES,
            Plain.REPOSITION: ZONES,
        },
    ),
    Block(Aimed, {Aimed.ATTACK: ATTACKS, Aimed.ATTACK_BINDER: ATTACKS}),
    version=1,
)
