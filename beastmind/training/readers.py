"""How distillation reads fights with each kind of network."""

from typing import NamedTuple, Protocol

import numpy as np
import torch
from numpy.typing import NDArray

from beastmind.agents.candidate_policy import as_features
from beastmind.policies.scripts import in_character
from beastmind.rules.core import Features, Numbers
from beastmind.rules.fights import Fights
from beastmind.training.candidate_network import CandidateNetwork
from beastmind.training.network import SetNetwork, Trainable


class Reading(NamedTuple):
    features: Features
    logits: Features  # -inf where there is no choice
    actions: Numbers  # that the logits stand for
    values: Features  # from the mover's side
    is_greedy: Features  # by logit: 1 for `greedy`'s choice, if the network is told of it


class Reader(Protocol):
    """It is made anew after each update of the network."""

    def read(self, fights: Fights, roles: Numbers, is_learner: NDArray[np.bool_]) -> Reading: ...
    def values(self, fights: Fights, roles: Numbers) -> Features: ...


class SetReader:
    def __init__(self, network: SetNetwork, rows: int) -> None:
        self._network, self._rows = network, rows

    @torch.no_grad()
    def read(self, fights: Fights, roles: Numbers, is_learner: NDArray[np.bool_]) -> Reading:
        network, features = self._network, fights.observe(self._rows)
        encoding = network.encode(network.tensor(features))
        logits = network.logits(encoding).cpu().numpy()
        logits[in_character(fights, self._rows) == 0] = -np.inf
        values = network.values(encoding, network.tensor(roles)).cpu().numpy()
        actions = np.broadcast_to(np.arange(logits.shape[1]), logits.shape)
        return Reading(features, logits, actions, values, np.zeros_like(logits))

    @torch.no_grad()
    def values(self, fights: Fights, roles: Numbers) -> Features:
        network = self._network
        encoding = network.encode(network.tensor(fights.observe(self._rows)))
        return network.values(encoding, network.tensor(roles)).cpu().numpy()


class CandidateReader:
    def __init__(self, network: CandidateNetwork, rows: int) -> None:
        self._policy, self._rows = network.frozen(), rows

    def read(self, fights: Fights, roles: Numbers, is_learner: NDArray[np.bool_]) -> Reading:
        if not is_learner.any():  # the inputs are still needed
            is_learner = ~is_learner
        readings = self._policy.read(fights, roles, is_learner)
        readings.logits[~is_learner, 0] = 0
        features = as_features(readings.inputs, self._rows)
        is_greedy = readings.inputs["candidates"]["merits"]["is_greedy"]
        return Reading(features, readings.logits, readings.actions, readings.values, is_greedy)

    def values(self, fights: Fights, roles: Numbers) -> Features:
        return self._policy.read(fights, roles, with_choices=False).values


def reader_for(network: Trainable, rows: int) -> Reader:
    if isinstance(network, SetNetwork):
        return SetReader(network, rows)
    assert isinstance(network, CandidateNetwork)
    return CandidateReader(network, rows)
