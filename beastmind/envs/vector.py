"""Many fights as a Gymnasium vector environment, in any of its autoreset modes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from beastmind.envs.adapter import METADATA, Adapter, EnvState, Info, next_encounter
from beastmind.envs.batch import Flags, StepResult
from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.rules.core import Features

MODES = [mode.value for mode in AutoresetMode]


def _masked_info(among: Flags, **values: Any) -> Info:
    """In a vector's info, each key comes with a `_key` mask of the environments that have it."""
    return values | {f"_{key}": among.copy() for key in values}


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
        encounter = next_encounter(options, "reset_mask")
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
        self.batch.reset(None if chosen.all() else chosen.nonzero()[0], encounter)
        self._render_if_human()
        return self._reset_result(chosen)

    def step(self, actions: Any) -> tuple[Features, Any, Flags, Flags, Info]:
        if self.autoreset_mode is AutoresetMode.DISABLED and self.batch.ended().any():
            raise InputError('a fight is over: call reset(options={"reset_mask": ...}).')
        result = self.batch.step(actions)
        features, illegal, won = self.batch.view.features, result.illegal, result.won
        info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (ended := self.batch.ended()).any():
            info = self._final_info(ended, result)
            illegal, won = illegal & ~ended, won & ~ended
            self.batch.restart(ended.nonzero()[0])
        info |= self._info(self._all, illegal, won)
        self._render_if_human()
        return features, result.rewards, result.terminated, result.truncated, info

    def render(self) -> Any:
        return tuple(self._frames(range(self.num_envs)))

    def action_masks(self) -> Flags:
        return self.batch.action_masks()

    def _info(self, among: Flags, illegal: Flags, won: Flags) -> Info:
        info = {  # `_masked_info` written out, since a small batch would feel the call
            "action_mask": self.batch.view.masks.copy(),
            "_action_mask": among.copy(),
            "illegal_action": illegal,
            "_illegal_action": among.copy(),
            "is_success": won,
            "_is_success": among.copy(),
        }
        if self.batch.both_sides:
            info |= _masked_info(among, **self.batch.for_both_sides())
        return info

    def _final_info(self, ended: Flags, result: StepResult) -> Info:
        seen = np.full(self.num_envs, None, object)
        for row in ended.nonzero()[0].tolist():
            seen[row] = self.batch.view.features[row].copy()
        last_info = self._info(ended, result.illegal.copy(), result.won.copy())
        for values in last_info.values():
            values[~ended] = 0
        return _masked_info(ended, final_obs=seen, final_info=last_info)

    def _after_set_state(self, state: EnvState) -> tuple[Features, Info]:
        return self._reset_result(self._all)

    def _reset_result(self, among: Flags) -> tuple[Features, Info]:
        return self.batch.view.features, self._info(among, ~self._all, ~self._all)
