"""Many fights as a Stable-Baselines3 VecEnv."""

from functools import partial
from typing import Any

import gymnasium
import numpy as np
from stable_baselines3.common.vec_env import DummyVecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from beastmind.envs.adapter import METADATA, Adapter, EnvState, Info, next_encounter
from beastmind.envs.batch import Flags
from beastmind.rules.core import Features

__all__ = ["FightVecEnv", "VecEnv", "dummy_vec_env"]


def dummy_vec_env(env_id: str, num_envs: int, **options: Any) -> VecEnv:
    """For an environment that has no batch, such as an adventure."""
    return DummyVecEnv([partial(gymnasium.make, env_id, **options)] * num_envs)


class FightVecEnv(Adapter, VecEnv):
    def __init__(self, num_envs: int, system: str, **options: Any) -> None:
        Adapter.__init__(self, num_envs, system, **options)
        VecEnv.__init__(self, num_envs, self.batch.observation_space, self.batch.action_space)
        self.metadata = METADATA.copy()  # type: ignore[assignment]

    def reset(self) -> Features:
        given = self._options
        self._reset_options()
        encounters = [next_encounter(options) for options in given]
        self.batch.seed(self._seeds)
        self._reset_seeds()
        self.batch.reset()
        for row, encounter in enumerate(encounters):
            if encounter is not None:
                self.batch.restart(np.array([row]), self.batch.source.load(encounter))
        self.reset_infos = self._infos(slice(None))
        self._render_if_human()
        return self.batch.view.features

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        result = self.batch.step(self._actions)
        # Nearly all infos are alike, so the few that differ are corrected below.
        features, infos = self.batch.view.features, self._infos(slice(None), stepped=True)
        for row in result.illegal.nonzero()[0].tolist():
            infos[row]["illegal_action"] = True
        ended = result.terminated | result.truncated
        finished = ended.nonzero()[0]
        if len(finished):
            endings = (
                features[finished],
                result.won[finished].tolist(),
                result.terminated[finished].tolist(),
            )
            self.batch.restart(finished)
            for row, opening, seen, won, over in zip(
                finished.tolist(), self._infos(finished), *endings, strict=True
            ):
                infos[row].update(terminal_observation=seen, is_success=won)
                infos[row]["TimeLimit.truncated"] = not over
                self.reset_infos[row] = opening
        self._render_if_human()
        return features, result.rewards.astype(np.float32), ended, infos

    def _infos(self, rows: Any, stepped: bool = False) -> list[Info]:
        usual = {"illegal_action": False, "is_success": False}
        usual |= {"TimeLimit.truncated": False} if stepped else {}
        infos = [dict(usual, action_mask=mask) for mask in self.batch.view.masks[rows].copy()]
        if self.batch.both_sides:
            for key, values in self.batch.for_both_sides().items():
                for info, value in zip(infos, values[rows], strict=True):
                    info[key] = value
        return infos

    def get_images(self) -> list[Any]:
        return self._frames(range(self.num_envs))

    def action_masks(self) -> Flags:
        return self.batch.action_masks()

    def env_method(
        self, method_name: str, *_: Any, indices: VecEnvIndices = None, **__: Any
    ) -> list[Any]:
        rows = self._get_indices(indices)
        if method_name == "render":
            return self._frames(rows)
        if method_name != "action_masks":
            raise AttributeError(f"the fights in a batch have no method {method_name}")
        masks = self.action_masks()
        return list(masks if indices is None else masks[list(rows)])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(list(self._get_indices(indices)))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError("the fights in a batch share their settings, fixed when it is made")

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        pass

    def _after_set_state(self, state: EnvState) -> Features:
        return self.batch.view.features
