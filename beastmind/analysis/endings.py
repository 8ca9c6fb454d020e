"""How finished fights ended, by their objective."""

from collections import Counter
from enum import StrEnum

import numpy as np

from beastmind.jit.records import Records
from beastmind.rules.core import Goal, Side, Status, Winner


class Ending(StrEnum):
    """The party wins by the first two."""

    OBJECTIVE_MET = "objective_met"
    FOES_BEATEN = "foes_beaten"
    PARTY_BEATEN = "party_beaten"
    WARD_LOST = "ward_lost"
    PLACE_LOST = "place_lost"
    OUT_OF_TIME = "out_of_time"
    STANDOFF = "standoff"


def endings(records: Records) -> Counter[str]:
    """A game may have objectives and time limits of its own, so this goes by who is left."""
    rows = int(records["count"].max(initial=0))
    status, side, guest = (
        records["combatants"][key][:, :rows] for key in ("status", "side", "guest")
    )
    active = status == Status.ACTIVE
    party = (active & (side == Side.PARTY) & ~guest).any(axis=1)
    foes = (active & (side == Side.FOES)).any(axis=1)
    objective, winner = records["objective"], records["winner"]
    wards = objective["protect"][:, None] >> np.arange(rows) & 1 == 1
    lost = winner == Winner.FOES
    cases = {
        Ending.OBJECTIVE_MET: (winner == Winner.PARTY) & foes,
        Ending.FOES_BEATEN: winner == Winner.PARTY,
        Ending.WARD_LOST: lost & (wards & (status == Status.OUT)).any(axis=1),
        Ending.PLACE_LOST: lost & party & (objective["goal"] == Goal.HOLD),
        Ending.OUT_OF_TIME: lost & party,
        Ending.PARTY_BEATEN: lost,
    }
    names = [ending.value for ending in cases]
    return Counter(np.select(list(cases.values()), names, Ending.STANDOFF.value).tolist())
