"""One fight as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from beastmind.envs.batch import Batch, Flags
from beastmind.errors import InputError
from beastmind.rules.core import Features


class FightEnv(gymnasium.Env[Features, np.int64]):
    def __init__(self, system: str, render_mode: None = None, **options: Any) -> None:
        self.batch = Batch(1, system, **options)
        self.observation_space = self.batch.observation_space
        self.action_space = self.batch.action_space
        self._over = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        super().reset(seed=seed)
        self.batch.seed([seed])
        self.batch.reset()
        self._over = False
        return self.batch.view.features[0], {"action_mask": self.batch.view.masks[0]}

    def step(self, action: np.int64) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        if self._over:
            raise InputError("the fight is over: call reset().")
        outcome = self.batch.step(action)
        self._over = bool(outcome.over[0])
        info = {
            "action_mask": self.batch.view.masks[0],
            "illegal_action": bool(outcome.illegal[0]),
            "is_success": bool(outcome.won[0]),
        }
        return self.batch.view.features[0], float(outcome.rewards[0]), self._over, False, info

    def action_masks(self) -> Flags:
        return self.batch.view.masks[0].astype(bool)  # type: ignore[no-any-return]
