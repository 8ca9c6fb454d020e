"""One fight as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from beastmind.envs.adapter import METADATA, Adapter, EnvState, Info, check_reset_options
from beastmind.envs.batch import Flags
from beastmind.errors import InputError
from beastmind.rules.core import Features


class FightEnv(Adapter, gymnasium.Env[Features, np.int64]):
    metadata = METADATA.copy()

    def __init__(self, system: str, **options: Any) -> None:
        super().__init__(1, system, max_episode_steps=None, **options)  # `gym.make` adds a wrapper
        self.observation_space = self.batch.observation_space
        self.action_space = self.batch.action_space
        self._over = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Features, Info]:
        check_reset_options(options)
        super().reset(seed=seed)
        self.batch.seed([seed])
        self.batch.reset()
        self._render_if_human()
        return self._after_set_state()

    def step(self, action: np.int64) -> tuple[Features, float, bool, bool, Info]:
        if self._over:
            raise InputError("the fight is over: call reset().")
        self.batch.step_in_place(action)
        reward, self._over, illegal, won = self.batch.episodes.item()[:4]
        features, masks = self.batch.view
        self._render_if_human()
        info = {"action_mask": masks[0].copy(), "illegal_action": illegal, "is_success": won}
        return features[0], reward, self._over, False, info

    def render(self) -> Any:
        return self._frames([0])[0]

    def action_masks(self) -> Flags:
        return self.batch.action_masks()[0]  # type: ignore[no-any-return]

    def _after_set_state(self, state: EnvState | None = None) -> tuple[Features, Info]:
        self._over = self.batch.episodes["terminated"].item()
        return self.batch.view.features[0], {"action_mask": self.batch.view.masks[0].copy()}
