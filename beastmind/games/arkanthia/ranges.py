"""Range checks for stored fights: the bounds that the compiled rules rely on."""

import numpy as np

from beastmind.rules.core import Status
from beastmind.rules.ranges import LARGE, Fields
from .actions import MAX_WEAPONS
from .state import DAMAGE_DICE, MAX_CONDITIONS, MAX_DAMAGE_DICE


def check(fields: Fields) -> None:
    fields.combatant_or_nobody("teams.target")
    fields.sets_of_combatants("targets", "best_for")
    fields.within("clock", 0, LARGE)
    fields.within("round_ends", 0, LARGE)
    for amount in ("initiative", "max_hp", "range"):
        fields.within(f"fighters.{amount}", 1, LARGE, fields.present)
    for amount in ("hp", "next_turn", "joins_at", "step"):
        fields.within(f"fighters.{amount}", 0, LARGE)
    for axis in ("x", "y"):
        fields.within(f"fighters.{axis}", -LARGE, LARGE)
        fields.within(f"place.{axis}", -LARGE, LARGE)
    fields.within("place.radius", 0, LARGE)
    waits = fields["fighters.status"] == Status.WAITING
    fields.require("fighters.on_cue", waits | ~fields["fighters.on_cue"])

    for conditions in ("fighters.conditions", "fighters.fresh", "fighters.weapons.inflicts"):
        fields.within(conditions, 0, (1 << MAX_CONDITIONS) - 1)
    for amount in (
        "conditions.damage",
        "conditions.heal",
        "conditions.turns",
        "fighters.turns_left",
    ):
        fields.within(amount, 0, LARGE)

    fields.within("fighters.weapon_count", 1, MAX_WEAPONS, fields.present)
    carried = np.arange(MAX_WEAPONS) < fields["fighters.weapon_count"][..., None]
    for weapons, where in (("fighters.weapons", carried), ("house.weapons", True)):
        fields.within(f"{weapons}.dice", 1, MAX_DAMAGE_DICE, where)
        dice = fields[f"{weapons}.dice"]
        fields.within(f"{weapons}.extra_dice", 1 - dice, MAX_DAMAGE_DICE - dice, where)
        fields.within(f"{weapons}.bonus", -dice, LARGE, where)
        fields.require(f"{weapons}.sides", np.isin(fields[f"{weapons}.sides"], DAMAGE_DICE), where)
        fields.within(f"{weapons}.power", 0, LARGE)
