"""The play that a winning chance assumes."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Numbers, Side
from beastmind.rules.fights import Fights
from beastmind.table.game import Table

STAND_IN = "expert"  # plays for a person, and in playouts for `master`, which is too slow


class AssumedPlay:
    """A Policy for both sides. The foes and any ally are the agents that this table really has."""

    def __init__(self, table: Table) -> None:
        self._table, settings = table, table.now.settings
        self._foes = self._playable(settings.get("level"))
        self._ally = self._playable(settings.get("ally"))
        self._person = self._playable(None)

    def _playable(self, agent: str | None) -> tuple[str, Policy]:
        rules = self._table.rules
        if agent and agent != "master":
            with suppress(InputError):  # a save may name a model that has since gone
                return agent, load_agent(agent, rules, self._table.fights.rows())
        return STAND_IN, load_agent(STAND_IN, rules)

    def choose(self, fights: Fights) -> Numbers:
        foes, first = fights.column("side") == Side.FOES, fights.column("actor") == 0
        turns: dict[str, Numbers] = {}
        policies = dict([self._foes, self._ally, self._person])
        for (name, _), theirs in (
            (self._foes, foes),
            (self._ally, ~foes & ~first),
            (self._person, ~foes & first),
        ):
            turns[name] = turns.get(name, False) | theirs  # one batch is faster than two
        actions = np.empty(len(fights), np.int64)
        for name, theirs in turns.items():
            if theirs.any():
                actions[theirs] = policies[name].choose(fights[theirs])
        return actions

    def __str__(self) -> str:
        foes, ally = Path(self._foes[0]).name, Path(self._ally[0]).name
        party = "the party" if ally == STAND_IN else f"you, {ally} your allies,"
        sides = "both sides" if foes == ally == STAND_IN else f"{party} and {foes} the foes"
        return f"Chances are from playouts in which {STAND_IN} plays {sides}."
