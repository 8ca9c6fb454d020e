"""Range checks for stored fights: the bounds that the compiled rules rely on."""

import numpy as np

from beastmind.rules.ranges import LARGE, Fields
from .actions import MAX_WEAPONS
from .state import DAMAGE_DICE, MAX_DAMAGE_DICE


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

    fields.within("fighters.weapon_count", 1, MAX_WEAPONS, fields.present)
    carried = np.arange(MAX_WEAPONS) < fields["fighters.weapon_count"][..., None]
    for weapons, where in (("fighters.weapons", carried), ("house.weapons", True)):
        fields.within(f"{weapons}.dice", 1, MAX_DAMAGE_DICE, where)
        fields.within(f"{weapons}.bonus", -fields[f"{weapons}.dice"], LARGE, where)
        fields.require(f"{weapons}.sides", np.isin(fields[f"{weapons}.sides"], DAMAGE_DICE), where)
        fields.within(f"{weapons}.power", 0, LARGE)
