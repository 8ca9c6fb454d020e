"""The league of opponents: scripts, past snapshots and the network itself.

Opponents are drawn by prioritised fictitious self-play, which favours those that beat the learner.
"""

import copy
from collections.abc import Sequence
from functools import partial
from typing import TypedDict

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn

from beastmind.agents.candidate_network import Role
from beastmind.agents.network import best_actions
from beastmind.agents.rewards import Rewards
from beastmind.agents.roster import SCRIPTS, load_agent
from beastmind.agents.runtime import OnnxSession
from beastmind.envs.sb3 import FightVecEnv
from beastmind.policies.layouts import Chooser
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Features, Mask, Numbers
from beastmind.rules.fights import Fights
from beastmind.rules.game import Game
from beastmind.training.candidate_network import CandidateNetwork
from beastmind.training.export import as_onnx
from beastmind.training.network import Trainable
from beastmind.training.settings import PAST, SELF, Settings

SNAPSHOTS = 3  # the latest are kept
SNAPSHOTS_PER_RUN = 12
MEMORY = 2000  # fights against one opponent, after which old results have mostly faded
MIN_WEIGHT = 0.05  # so that what has been learned against the weak is not forgotten


Weights = dict[str, torch.Tensor]


class LeagueState(TypedDict):
    won: list[float]
    played: list[float]
    taken: int
    snapshots: list[Weights]


class FrozenNetwork:
    """A frozen copy of the network, played without torch, which is slow on small batches."""

    layout_version = None

    def __init__(self, network: Trainable) -> None:
        self.network = copy.deepcopy(network)
        self.load(network.state_dict())

    def load(self, weights: Weights) -> None:
        self.network.load_state_dict(weights)
        self._chooser: Chooser | None = None  # made on first use, since that is slow

    def choose(self, fights: Fights) -> Numbers:
        if isinstance(self.network, CandidateNetwork):
            self._chooser = self._chooser or self.network.frozen().choose
        elif not self._chooser:
            session = OnnxSession(as_onnx(self.network).SerializeToString())
            self._chooser = partial(self._run, session)
        return self._chooser(fights)

    def _run(self, session: OnnxSession, fights: Fights) -> Numbers:
        rows, layout = fights.rows(), self.network.layout
        observation = fights.in_layout(layout).observe(rows)
        logits = session.run(["logits"], {"observation": observation})[0]
        return best_actions(fights, layout, logits, rows)


def _first_role(name: str, kinds: list[str], network: Trainable) -> int:
    if not isinstance(network, CandidateNetwork):
        return 0 if name == SELF else 1 + 2 * kinds.index(name)
    if name not in SCRIPTS:
        return Role.SELF_PLAY
    return Role.AGAINST_GREEDY if name == "greedy" else Role.AGAINST_A_SCRIPT


class League:
    """`kinds` are the distinct opponents in the settings. `past` has several `members`.

    `names`, `members`, `weights` and `roles` have an entry for each member. Values depend on the
    opponent, so the value head is given a role: one for the learner's move, and one for its own.
    """

    def __init__(self, opponents: list[str], rules: Game, network: Trainable) -> None:
        self._network, self._taken, self.layout = network, 0, network.layout
        self._self = FrozenNetwork(network)
        self._past = [FrozenNetwork(network) for _ in range(SNAPSHOTS) if PAST in opponents]
        own: dict[str, Sequence[Policy]] = {SELF: [self._self], PAST: self._past}
        self.kinds = list(dict.fromkeys(opponents))
        self.names: list[str] = []
        self.members: list[Policy] = []
        for name in self.kinds:
            members = own.get(name) or [load_agent(name, rules)]
            self.members += members
            self.names += [name] * len(members)
        first = np.array([_first_role(name, self.kinds, network) for name in self.names])
        self.roles = np.stack([first, first + (first > 0)], axis=1)
        listed = [opponents.count(name) / self.names.count(name) for name in self.names]
        self._priors = np.array(listed)
        self._won, self._played = np.full(len(self.names), 0.5), np.ones(len(self.names))

    @property
    def weights(self) -> NDArray[np.float64]:
        """The probability that a new fight is against each member."""
        weights = self._priors * (1 - self._won / self._played + MIN_WEIGHT)
        return np.asarray(weights / weights.sum())

    def record(self, members: Numbers, won: NDArray[np.bool_]) -> None:
        """Count finished fights: which member each was against, and whether the learner won."""
        played = np.bincount(members, minlength=len(self.names))
        fading = np.exp(-played / MEMORY)
        self._played = self._played * fading + played
        self._won = self._won * fading + np.bincount(members, won, len(self.names))

    @property
    def share_won(self) -> float:
        """The learner's recent win rate, weighted as opponents are drawn."""
        return float(self.weights @ (self._won / self._played))

    def shares_won(self) -> dict[str, float]:
        """The learner's recent win rate against each kind of opponent."""
        names = np.array(self.names)
        return {
            kind: float(self._won[names == kind].sum() / self._played[names == kind].sum())
            for kind in self.kinds
        }

    def update_snapshots(self, done: float) -> None:
        """Renew `self`, and the oldest snapshot if one is due at this share of the run."""
        weights = self._network.state_dict()
        self._self.load(weights)
        if self._past and done * SNAPSHOTS_PER_RUN >= self._taken + 1:
            place = self._taken % SNAPSHOTS
            self._past[place].load(weights)
            member = self.names.index(PAST) + place
            self._won[member], self._played[member] = 0.5, 1
            self._taken += 1

    def state_dict(self) -> LeagueState:
        return {
            "won": self._won.tolist(),
            "played": self._played.tolist(),
            "taken": self._taken,
            "snapshots": [snapshot.network.state_dict() for snapshot in self._past],
        }

    def load_state_dict(self, state: LeagueState) -> None:
        """The network must have been loaded first."""
        self._won, self._played = np.array(state["won"]), np.array(state["played"])
        self._taken = state["taken"]
        self._self.load(self._network.state_dict())
        for snapshot, weights in zip(self._past, state["snapshots"], strict=True):
            snapshot.load(weights)


class LeagueEnv(FightVecEnv):
    """Fights against the league. `episodes.autoreset` draws each opponent by its weight."""

    def __init__(self, league: League, settings: Settings, rewards: Rewards) -> None:
        super().__init__(
            settings.envs,
            settings.system,
            opponent=league.members,
            rewards=rewards,
            layout=league.layout,
            side="both",
            **settings.fights,
        )
        self._league = league
        self.batch.set_opponent_weights(league.weights)

    def step_wait(self) -> VecEnvStepReturn:
        opponents = self.batch.opponents  # the step replaces the fights that end
        features, rewards, over, infos = super().step_wait()
        ended = over.nonzero()[0]
        won = np.array([infos[row]["is_success"] for row in ended], bool)
        self._league.record(opponents[ended], won)
        self.batch.set_opponent_weights(self._league.weights)
        return features, rewards, over, infos

    def labelled_by(self, teacher: Policy) -> tuple[Features, Mask, Numbers]:
        return *self.batch.view, teacher.choose(self.batch.arena.fights.read_only())
