"""One fight as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from beastmind.envs.adapter import METADATA, Adapter, State, check_reset_options
from beastmind.envs.batch import Batch, Flags
from beastmind.errors import InputError
from beastmind.rules.core import Features


class FightEnv(Adapter, gymnasium.Env[Features, np.int64]):
    metadata = METADATA.copy()

    def __init__(self, system: str, render_mode: str | None = None, **options: Any) -> None:
        self._wrap(Batch(1, system, **options), render_mode)
        self.observation_space = self.batch.observation_space
        self.action_space = self.batch.action_space
        self._over = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        check_reset_options(options)
        super().reset(seed=seed)
        self.batch.seed([seed])
        self.batch.reset()
        self._show()
        return self._resume()

    def step(self, action: np.int64) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        if self._over:
            raise InputError("the fight is over: call reset().")
        self.batch.play(action)
        reward, self._over, illegal, won = self.batch.accounts.item()[:4]
        features, masks = self.batch.view
        self._show()
        info = {"action_mask": masks[0].copy(), "illegal_action": illegal, "is_success": won}
        return features[0], reward, self._over, False, info

    def render(self) -> Any:
        return self._frames([0])[0]

    def action_masks(self) -> Flags:
        return self.batch.allowed()[0]  # type: ignore[no-any-return]

    def _resume(self, state: State | None = None) -> tuple[Features, dict[str, Any]]:
        self._over = self.batch.accounts["over"].item()
        return self.batch.view.features[0], {"action_mask": self.batch.view.masks[0].copy()}
