"""Many fights as a Gymnasium vector environment, with next-step autoreset."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from beastmind.envs.batch import Batch, Flags
from beastmind.errors import InputError
from beastmind.rules.core import Features


class FightVectorEnv(VectorEnv[Features, Any, Any]):
    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int, system: str, render_mode: None = None, **options: Any
    ) -> None:
        self.batch, self.num_envs = Batch(num_envs, system, **options), num_envs
        self.single_observation_space = self.batch.observation_space
        self.single_action_space = self.batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._over = np.zeros(num_envs, bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Features, dict[str, Any]]:
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        if seed is not None and len(seed) != self.num_envs:
            raise InputError(f"give one seed, or one for each of the {self.num_envs} environments.")
        chosen = (options or {}).get("reset_mask", np.ones(self.num_envs, bool))
        if seed is not None:
            self.batch.seed(
                [own if wanted else None for own, wanted in zip(seed, chosen, strict=True)]
            )
        self.batch.reset(np.flatnonzero(chosen))
        self._over = self._over & ~chosen
        return self.batch.view.features, {
            "action_mask": self.batch.view.masks,
            "_action_mask": chosen,
        }

    def step(self, actions: Any) -> tuple[Features, Any, Flags, Flags, dict[str, Any]]:
        played = ~self._over
        outcome = self.batch.step(actions, idle=self._over)
        self._over = outcome.over.copy()
        info = {
            "action_mask": self.batch.view.masks,
            "_action_mask": np.ones(self.num_envs, bool),
            "illegal_action": outcome.illegal,
            "_illegal_action": played,
            "is_success": outcome.won,
            "_is_success": played,
        }
        return self.batch.view.features, outcome.rewards, outcome.over, np.zeros_like(played), info

    def action_masks(self) -> Flags:
        return self.batch.view.masks.astype(bool)
