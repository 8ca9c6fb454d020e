"""Many fights as a Gymnasium vector environment, in any of its autoreset modes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from beastmind.envs.adapter import METADATA, Adapter, State
from beastmind.envs.batch import Batch, Flags, Outcome
from beastmind.errors import InputError, known
from beastmind.rules.core import Features, Mask

MODES = [mode.value for mode in AutoresetMode]


def _entries(among: Flags, **values: Any) -> dict[str, Any]:
    """Gymnasium pairs each key of a vector's info with the environments that have it."""
    return values | {f"_{key}": among.copy() for key in values}


def _verdicts(among: Flags, outcome: Outcome) -> dict[str, Any]:
    return _entries(among, illegal_action=outcome.illegal & among, is_success=outcome.won & among)


class FightVectorEnv(Adapter, VectorEnv[Features, Any, Any]):
    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        system: str,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self._wrap(Batch(num_envs, system, **options), render_mode)
        if not isinstance(autoreset_mode, AutoresetMode):
            autoreset_mode = AutoresetMode(known(autoreset_mode, MODES, "autoreset mode"))
        self.num_envs, self.autoreset_mode = num_envs, autoreset_mode
        self.metadata = self.metadata | {"autoreset_mode": autoreset_mode}
        self.single_observation_space = self.batch.observation_space
        self.single_action_space = self.batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        unlimited = max_episode_steps is None or max_episode_steps == -1  # as in `gym.make`
        self._most_steps = np.iinfo(np.int32).max if unlimited else max_episode_steps or 0
        if self._most_steps < 1:
            raise InputError("max_episode_steps must be 1 or more.")
        self._all = np.ones(num_envs, bool)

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
        chosen = np.asarray((options or {}).get("reset_mask", self._all))
        if chosen.shape != self._all.shape or chosen.dtype != bool:
            raise InputError(f"reset_mask must be {self.num_envs} booleans.")
        if seed is not None:
            self.batch.seed(
                [own if wanted else None for own, wanted in zip(seed, chosen, strict=True)]
            )
        self.batch.reset(None if chosen.all() else chosen.nonzero()[0])
        self._show()
        return self.batch.view.features, _entries(chosen, action_mask=self.batch.view.masks)

    def step(self, actions: Any) -> tuple[Features, Any, Flags, Flags, dict[str, Any]]:
        resetting = self.batch.accounts["over"] | self._truncated()
        if self.autoreset_mode == AutoresetMode.DISABLED and resetting.any():
            raise InputError('a fight is over: call reset(options={"reset_mask": ...}).')
        outcome, truncated = self.batch.step(actions, idle=resetting), self._truncated()
        features, masks = self.batch.view
        info = _entries(self._all, action_mask=masks)
        if self.autoreset_mode == AutoresetMode.SAME_STEP:
            resetting = outcome.over | truncated
            if resetting.any():
                info |= self._last_looks(resetting, outcome)
                self.batch.restart(resetting.nonzero()[0])
        self._show()
        return (
            features,
            outcome.rewards,
            outcome.over,
            truncated,
            info | _verdicts(~resetting, outcome),
        )

    def render(self) -> Any:
        return tuple(self._frames(range(self.num_envs)))

    def action_masks(self) -> Flags:
        return self.batch.allowed()

    def _truncated(self) -> Flags:
        return self.batch.accounts["steps"] >= self._most_steps

    def _last_looks(self, ended: Flags, outcome: Outcome) -> dict[str, Any]:
        features, masks = self.batch.view
        seen = np.full(self.num_envs, None, object)
        for row in ended.nonzero()[0].tolist():
            seen[row] = features[row].copy()
        last_masks: Mask = np.zeros_like(masks)
        last_masks[ended] = masks[ended]
        last_info = _entries(ended, action_mask=last_masks) | _verdicts(ended, outcome)
        return _entries(ended, final_obs=seen, final_info=last_info)

    def _resume(self, state: State) -> tuple[Features, dict[str, Any]]:
        return self.batch.view.features, _entries(self._all, action_mask=self.batch.view.masks)
