"""The policy that plays both sides in the playouts behind a winning chance."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from beastmind.agents.chunks import is_slow
from beastmind.agents.roster import load_agent, load_stored_agent
from beastmind.analysis.guests import guest_to_move
from beastmind.errors import InputError
from beastmind.policies.layouts import in_any_layout
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Numbers, Side
from beastmind.rules.fights import Fights
from beastmind.rules.live.fight import LiveFight

STAND_IN = "expert"  # plays for a person, and in playouts for `master`, which is too slow


class PlayoutPolicy:
    """The NPCs and any ally are played by this fight's own agents, and the player by STAND_IN."""

    layout_version = None

    def __init__(self, fight: LiveFight) -> None:
        self._agents: dict[str, Policy] = {STAND_IN: load_agent(STAND_IN, fight.rules)}
        self._foes = self._load(fight.settings.get("level"), fight)
        self._ally = self._load(fight.settings.get("ally"), fight)

    def _load(self, name: str | None, fight: LiveFight) -> str:
        """Returns the name of the agent that will really play."""
        if name:
            with suppress(InputError):  # a save may name a model that has since been deleted
                policy = load_stored_agent(name, fight.rules, fight.fights.rows())
                if not is_slow(policy):
                    self._agents[name] = in_any_layout(policy)
                    return name
        return STAND_IN

    def choose(self, fights: Fights) -> Numbers:
        npcs = (fights.column("side") == Side.FOES) | guest_to_move(fights)
        first = fights.column("actor") == 0
        rows = {name: np.zeros(len(fights), bool) for name in self._agents}
        rows[self._foes] |= npcs
        rows[self._ally] |= ~npcs & ~first
        rows[STAND_IN] |= ~npcs & first
        actions = np.empty(len(fights), np.int64)
        for name, own in rows.items():
            if own.any():
                actions[own] = self._agents[name].choose(fights[own])
        return actions

    def __str__(self) -> str:
        foes, ally = Path(self._foes).name, Path(self._ally).name
        party = "the party" if ally == STAND_IN else f"you, {ally} your allies,"
        sides = "both sides" if foes == ally == STAND_IN else f"{party} and {foes} the foes"
        return f"Chances are from playouts in which {STAND_IN} plays {sides}."
