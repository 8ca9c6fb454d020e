"""Many fights as a Gymnasium vector environment, in any of its autoreset modes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from beastmind.envs.adapter import METADATA, Adapter, EnvState, Info, check_reset_options
from beastmind.envs.batch import Flags, StepResult
from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.rules.core import Features, Mask

MODES = [mode.value for mode in AutoresetMode]


def _masked_info(among: Flags, **values: Any) -> Info:
    """In a vector's info, each key comes with a `_key` mask of the environments that have it."""
    return values | {f"_{key}": among.copy() for key in values}


def _step_info(among: Flags, illegal: Flags, won: Flags) -> Info:
    """`_masked_info` written out, since calling it costs a small batch 1% of its step."""
    marks = {"_illegal_action": among.copy(), "_is_success": among.copy()}
    return {"illegal_action": illegal, "is_success": won, **marks}


class FightVectorEnv(Adapter, VectorEnv[Features, Any, Any]):
    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        system: str,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        super().__init__(num_envs, system, **options)
        if not isinstance(autoreset_mode, AutoresetMode):
            autoreset_mode = AutoresetMode(match_option(autoreset_mode, MODES, "autoreset mode"))
        self.num_envs, self.autoreset_mode = num_envs, autoreset_mode
        self.metadata = self.metadata | {"autoreset_mode": autoreset_mode}
        self.single_observation_space = self.batch.observation_space
        self.single_action_space = self.batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._all = np.ones(num_envs, bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Info | None = None,
    ) -> tuple[Features, Info]:
        check_reset_options(options, "reset_mask")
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
        self._render_if_human()
        return self._reset_result(chosen)

    def step(self, actions: Any) -> tuple[Features, Any, Flags, Flags, Info]:
        if self.autoreset_mode is AutoresetMode.DISABLED and self.batch.ended().any():
            raise InputError('a fight is over: call reset(options={"reset_mask": ...}).')
        result = self.batch.step(actions)
        features, masks = self.batch.view
        info = {"_action_mask": self._all.copy()}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            ended = self.batch.ended()
            info |= _step_info(~ended, result.illegal & ~ended, result.won & ~ended)
            if ended.any():
                info |= self._final_info(ended, result)
                self.batch.restart(ended.nonzero()[0])
        else:
            info |= _step_info(result.played, result.illegal, result.won)
        info["action_mask"] = masks.copy()
        self._render_if_human()
        return features, result.rewards, result.terminated, result.truncated, info

    def render(self) -> Any:
        return tuple(self._frames(range(self.num_envs)))

    def action_masks(self) -> Flags:
        return self.batch.action_masks()

    def _final_info(self, ended: Flags, result: StepResult) -> Info:
        features, masks = self.batch.view
        seen = np.full(self.num_envs, None, object)
        for row in ended.nonzero()[0].tolist():
            seen[row] = features[row].copy()
        last_masks: Mask = np.zeros_like(masks)
        last_masks[ended] = masks[ended]
        last_info = _masked_info(ended, action_mask=last_masks)
        last_info |= _step_info(ended, result.illegal & ended, result.won)
        return _masked_info(ended, final_obs=seen, final_info=last_info)

    def _after_set_state(self, state: EnvState) -> tuple[Features, Info]:
        return self._reset_result(self._all)

    def _reset_result(self, among: Flags) -> tuple[Features, Info]:
        features, masks = self.batch.view
        return features, _masked_info(among, action_mask=masks.copy())
