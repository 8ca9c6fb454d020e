"""Many fights as a Stable-Baselines3 VecEnv."""

from typing import Any

import numpy as np
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from beastmind.envs.batch import Batch, Flags
from beastmind.rules.core import Features


class FightVecEnv(VecEnv):
    render_mode = None

    def __init__(self, num_envs: int, system: str, **options: Any) -> None:
        self.batch, self.num_envs = Batch(num_envs, system, **options), num_envs
        super().__init__(num_envs, self.batch.observation_space, self.batch.action_space)

    def reset(self) -> Features:
        self.batch.seed(self._seeds)
        self._reset_seeds()
        self.batch.reset()
        self.reset_infos = [{"action_mask": mask} for mask in self.batch.view.masks]
        return self.batch.view.features

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        outcome = self.batch.step(self._actions)
        features, masks = self.batch.view
        infos: list[dict[str, Any]] = [
            {
                "action_mask": mask,
                "illegal_action": illegal,
                "is_success": won,
                "TimeLimit.truncated": False,
            }
            for mask, illegal, won in zip(
                masks.copy(), outcome.illegal.tolist(), outcome.won.tolist(), strict=True
            )
        ]
        finished = np.flatnonzero(outcome.over)
        for row in finished:
            infos[row]["terminal_observation"] = features[row].copy()
            self.reset_infos[row] = {"action_mask": masks[row]}
        self.batch.restart(finished)
        return features, outcome.rewards.astype(np.float32), outcome.over, infos

    def action_masks(self) -> Flags:
        return self.batch.view.masks.astype(bool)

    def env_method(
        self, method_name: str, *_: Any, indices: VecEnvIndices = None, **__: Any
    ) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the fights in a batch have no method {method_name}")
        return list(self.action_masks()[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError("the fights in a batch share their settings, fixed when it is made")

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        pass
