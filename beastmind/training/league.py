"""The opponents: scripts, past snapshots and the network itself, favouring those it loses to."""

import copy
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from beastmind.agents.network import best_allowed
from beastmind.agents.roster import load_agent
from beastmind.policies.scripts import Policy, in_character
from beastmind.rules.core import Numbers
from beastmind.rules.fights import Fights
from beastmind.rules.ruleset import Ruleset
from beastmind.training.network import SetNetwork
from beastmind.training.settings import PAST, SELF

SNAPSHOTS = 3  # the latest are kept
SNAPSHOTS_A_RUN = 12
MEMORY = 2000  # fights against one opponent, after which old results have mostly faded
LEAST_FAVOUR = 0.05  # so that what has been learned against the weak is not forgotten


class Playing:
    """A torch network as an opponent."""

    def __init__(self, network: SetNetwork) -> None:
        self.network = network

    def choose(self, fights: Fights) -> Numbers:
        with torch.no_grad():
            logits = self.network(self.network.tensor(fights.observe()))[0].cpu().numpy()
        return best_allowed(logits, in_character(fights))


class League:
    def __init__(self, opponents: list[str], rules: Ruleset, network: SetNetwork) -> None:
        self.kinds = list(dict.fromkeys(opponents))
        self.names = [name for name in self.kinds for _ in range(self._places(name))]
        self._network, self._taken = network, 0
        self._snapshots = [copy.deepcopy(network) for _ in range(self.names.count(PAST))]
        waiting = iter(self._snapshots)
        self.members: list[Policy] = [
            Playing(network if name == SELF else next(waiting))
            if name in (SELF, PAST)
            else load_agent(name, rules)
            for name in self.names
        ]
        self._asked = np.array([opponents.count(name) / self._places(name) for name in self.names])
        self._won, self._played = np.full(len(self.names), 0.5), np.ones(len(self.names))

    @staticmethod
    def _places(name: str) -> int:
        return SNAPSHOTS if name == PAST else 1

    @property
    def weights(self) -> NDArray[np.float64]:
        weights = self._asked * (1 - self._won / self._played + LEAST_FAVOUR)
        return np.asarray(weights / weights.sum())

    def record(self, members: Numbers, won: NDArray[np.bool_]) -> None:
        played = np.bincount(members, minlength=len(self.names))
        fading = np.exp(-played / MEMORY)
        self._played = self._played * fading + played
        self._won = self._won * fading + np.bincount(members, won, len(self.names))

    @property
    def share_won(self) -> float:
        """Lately, of the fights that it is given."""
        return float(self.weights @ (self._won / self._played))

    def shares_won(self) -> dict[str, float]:
        """Lately, against each kind of opponent."""
        names = np.array(self.names)
        return {
            kind: float(self._won[names == kind].sum() / self._played[names == kind].sum())
            for kind in self.kinds
        }

    def keep_up(self, done: float) -> None:
        """Replace the oldest snapshot, if one is due at this share of the run."""
        if self._snapshots and done * SNAPSHOTS_A_RUN >= self._taken + 1:
            place = self._taken % SNAPSHOTS
            self._snapshots[place].load_state_dict(self._network.state_dict())
            member = self.names.index(PAST) + place
            self._won[member], self._played[member] = 0.5, 1
            self._taken += 1

    def state_dict(self) -> dict[str, Any]:
        return {
            "won": self._won.tolist(),
            "played": self._played.tolist(),
            "taken": self._taken,
            "snapshots": [snapshot.state_dict() for snapshot in self._snapshots],
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._won, self._played = np.array(state["won"]), np.array(state["played"])
        self._taken = state["taken"]
        for snapshot, weights in zip(self._snapshots, state["snapshots"], strict=True):
            snapshot.load_state_dict(weights)
