"""Turns a Stable-Baselines3 model into a plain module, from observations to action scores."""

import copy
from itertools import product
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.vec_env import VecNormalize
from stable_baselines3.dqn.policies import DQNPolicy
from torch import Tensor, nn

from beastmind.errors import InputError
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.game import Game
from beastmind.rules.layout import Layout
from beastmind.rules.observations import Observation, layouts_with

TRIALS = 64


class Actor(nn.Module):
    def __init__(self, policy: ActorCriticPolicy | MaskableActorCriticPolicy) -> None:
        super().__init__()
        self.features, self.hidden = policy.pi_features_extractor, policy.mlp_extractor
        self.scores = policy.action_net

    def forward(self, observation: Tensor) -> Any:
        return self.scores(self.hidden.forward_actor(self.features(observation)))


class Normalize(nn.Module):
    """`VecNormalize`, with its statistics as they stand."""

    def __init__(self, wrapper: VecNormalize) -> None:
        super().__init__()
        inputs: Any = wrapper.obs_rms
        self.mean = nn.Buffer(torch.tensor(inputs.mean).float())
        self.spread = nn.Buffer(torch.tensor(np.sqrt(inputs.var + wrapper.epsilon)).float())
        self.limit = wrapper.clip_obs

    def forward(self, observation: Tensor) -> Tensor:
        return ((observation - self.mean) / self.spread).clamp(-self.limit, self.limit)


def layout_and_rows(
    model: BaseAlgorithm, rules: Game, observation: Observation
) -> tuple[Layout, int]:
    """The layout that its spaces are in, and how many combatants they have room for."""
    inputs, actions = model.observation_space, model.action_space
    layouts = layouts_with(rules, observation)
    if isinstance(inputs, spaces.Box) and isinstance(actions, spaces.Discrete):
        for layout, rows in product(layouts, range(2, MAX_COMBATANTS + 1)):
            if (inputs.shape, actions.n) == ((layout.features(rows),), layout.actions(rows)):
                return layout, rows
    sizes = ", or ".join(
        f"{layout.general_features} + {layout.row_features}n features"
        f" and {layout.plain_verbs} + {layout.aimed_verbs}n actions"
        for layout in layouts
    )
    raise InputError(
        f"this model does not play {rules.name}: it takes {inputs.shape or inputs} and gives"
        f" {actions}, but n rows have {sizes}. If it was trained with an `observation`,"
        " give export that too."
    )


def scorer(model: BaseAlgorithm) -> nn.Module:
    """A copy on the CPU of the part that chooses: logits, or a DQN's Q-values."""
    policy, kind = model.policy, type(model.policy).__name__
    if isinstance(policy, RecurrentActorCriticPolicy):
        raise InputError(f"cannot export a {kind}: an agent keeps no memory between choices.")
    if not isinstance(policy, ActorCriticPolicy | MaskableActorCriticPolicy | DQNPolicy):
        raise InputError(f"cannot export a {kind}: only actor-critic and DQN policies.")
    own = policy.q_net if isinstance(policy, DQNPolicy) else Actor(policy)
    scores = copy.deepcopy(own).cpu().eval()

    # A subclass may choose by other means, and the export would then play differently.
    trial = np.random.default_rng(0).random((TRIALS, *(model.observation_space.shape or ())), "f")
    with torch.no_grad():
        ours = scores(torch.as_tensor(trial)).numpy()
    theirs, _ = policy.predict(trial, deterministic=True)
    if not np.allclose(ours[np.arange(TRIALS), theirs], ours.max(axis=1), atol=1e-4):
        raise InputError(f"cannot export a {kind}: it does not choose by its networks' scores.")
    wrapper = model.get_vec_normalize_env()
    return nn.Sequential(Normalize(wrapper), scores) if wrapper and wrapper.norm_obs else scores
