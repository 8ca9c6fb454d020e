"""Arcana Beast's `FeatureNames`."""

from typing import Any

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
    Fight,
    Item,
    Phase,
    RollKind,
    Trigger,
)
from beastmind.rules.core import Behavior, Status
from beastmind.rules.feature_names import Block, FeatureNames, counted, crossed, each

SIDES = ["ours", "theirs"]
ZONES = counted("zone", MAX_ZONES)
SPECIALS = [*counted("special", MAX_SPECIALS), "zero_power"]
ATTACKS = ["melee", "ranged", *SPECIALS]
EFFECTS = each(effect for effect in Effect if effect != Effect.NONE)
STRENGTH = Block(
    Strength, {Strength.TRIGGERS: each(Trigger), Strength.BEHAVIOR: each(Behavior)[1:]}
)


def stand_ins(fight: Fight, names: dict[str, Any]) -> dict[str, Any]:
    attacks = [attack.replace("_", " ").title() for attack in ATTACKS]
    beasts = [
        {
            "label": f"Beast {slot}",
            "binder": None if beast.binder.status == Status.WAITING else f"Binder {slot}",
            "items": {item: item.title() for item in each(Item)},
            "flaw": None,
            "forms": [
                {"name": f"Form {stage}", "attacks": attacks, "notes": None, "qualities": []}
                for stage in range(STAGES)
            ],
        }
        for slot, beast in enumerate(fight.beasts[: fight.count])
    ]
    zones = [f"Zone {zone}" for zone in range(fight.zone_count)]
    return names | {"beasts": beasts, "zones": zones, "factors": {"0": []}}


FEATURE_NAMES = FeatureNames(
    Block(
        General,
        {
            General.PHASE: each(Phase),
            General.BINDER_ATTACKS_LEFT: SIDES,
            General.ITEM_COUNTS: each(Item),
            General.ENVIRONMENT: crossed(SIDES, each(RollKind)),
            General.HERE: each(Feature),
            General.SPECIALS: crossed(SPECIALS, ["rank", "melee", "long", *EFFECTS]),
            General.ZONES: crossed(ZONES, [*each(Feature), "mover", "allies", "enemies"]),
        },
    ),
    Block(
        Row,
        {
            Row.CONDITIONS_HELD: each(Condition),
            Row.CONDITIONS_RESISTED: each(Condition),
            Row.EFFECTS: EFFECTS,
            Row.ODDS: crossed(ATTACKS, ["hit", "damage", "knockout", "condition"]),
            Row.STRENGTH: [name.replace(".", "_") for name in STRENGTH.names()],
        },
    ),
    Block(
        Plain,
        {
            Plain.USE_ITEM: each(Item),
            Plain.REMOVE_CONDITION: each(Condition),
            Plain.EVOLVE: counted("stage", STAGES),
            Plain.FLY: ZONES,
            Plain.REPOSITION: ZONES,
        },
    ),
    Block(Aimed, {Aimed.ATTACK: ATTACKS, Aimed.ATTACK_BINDER: ATTACKS}),
    stand_ins,
)
