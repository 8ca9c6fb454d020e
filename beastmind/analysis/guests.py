"""Guests are on autopilot at the table, so in a simulation the foes' agent plays them too."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.chunks import is_slow
from beastmind.policies.layouts import choose_among, in_any_layout
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Numbers
from beastmind.rules.fights import Fights
from beastmind.rules.game import Encounter


def guest_to_move(fights: Fights) -> NDArray[np.bool_]:
    return np.asarray(fights.records["combatants"]["guest"][fights.index, fights.column("actor")])


@dataclass(frozen=True)
class _WithGuests:
    members: Policy
    guests: Policy
    layout_version = None

    @property
    def slow(self) -> bool:
        return is_slow(self.members) or is_slow(self.guests)

    def choose(self, fights: Fights) -> Numbers:
        guests, members = (in_any_layout(one).choose for one in (self.guests, self.members))
        return choose_among(fights, guest_to_move(fights), guests, members)


def with_guests(party: Policy, foes: Policy, encounters: Iterable[Encounter]) -> Policy:
    """The policy for the party's whole side."""
    any_guests = any(one.fight["combatants"]["guest"].any() for one in encounters)
    return _WithGuests(party, foes) if any_guests and party != foes else party
