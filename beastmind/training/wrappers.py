"""Detects a wrapper that a model was trained with, but that its exported file would lack."""

import copy
from collections.abc import Iterator
from itertools import product
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces, wrappers
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.on_policy_algorithm import OnPolicyAlgorithm
from stable_baselines3.common.vec_env import (
    DummyVecEnv,
    SubprocVecEnv,
    VecEnv,
    VecEnvWrapper,
    VecMonitor,
    VecVideoRecorder,
)

from beastmind.envs.adapter import Adapter
from beastmind.envs.sb3 import FightVecEnv
from beastmind.envs.single import FightEnv
from beastmind.errors import InputError
from beastmind.rules.core import FEATURE_LIMIT, MAX_COMBATANTS
from beastmind.rules.game import Game
from beastmind.rules.layout import Layout
from beastmind.rules.observations import Observation, layouts_with

# These leave observations and actions alone, and a copy of one could write to its files.
RECORDERS = (Monitor, VecMonitor, VecVideoRecorder, wrappers.RecordVideo)
TRIAL_STEPS = 8


def _refuse(culprit: str) -> InputError:
    return InputError(
        f"cannot export this model: {culprit} changes its observations or actions, and the file"
        " would play without it. Of such wrappers, only SB3's VecNormalize goes into the file."
    )


def _layers(layer: Any) -> Iterator[Any]:
    """From the outermost wrapper to the environment."""
    yield layer
    if isinstance(layer, DummyVecEnv):
        yield from _layers(layer.envs[0])
    elif isinstance(layer, VecEnvWrapper):
        yield from _layers(layer.venv)
    elif isinstance(layer, gymnasium.Wrapper):
        yield from _layers(layer.env)


def _changes_observations(wrapper: Any, system: str, layout: Layout, rows: int) -> bool:
    """Wrap new fights in a copy of the wrapper, and compare its observations with theirs."""
    options: dict[str, Any] = {
        "team_size": (1, rows // 2),
        "max_combatants": rows,
        "layout": layout,
    }
    inner: FightEnv | FightVecEnv
    tried: VecEnv
    if isinstance(wrapper, VecEnvWrapper):
        inner = FightVecEnv(wrapper.num_envs, system, **options)
        tried = object.__new__(type(wrapper))  # SB3's wrappers cannot be copied whole
        own = copy.deepcopy(dict(vars(wrapper), class_attributes=None), {id(wrapper.venv): inner})
        vars(tried).update(own, class_attributes=wrapper.class_attributes)
    else:
        inner = FightEnv(system, **options)
        tried = DummyVecEnv([lambda: copy.deepcopy(wrapper, {id(wrapper.env): inner})])
    tried.seed(0)
    observed = tried.reset()
    for _ in range(TRIAL_STEPS):
        if not np.array_equal(np.asarray(observed), inner.batch.arena.fights.observe(rows)):
            return True
        observed = tried.step(inner.batch.action_masks().argmax(axis=1))[0]
    return False


def observation_of(model: BaseAlgorithm) -> Observation:
    """The option that the model's environment was made with, as far as can be told."""
    *_, env = _layers(model.get_env())
    observation: Observation = env.batch.observation if isinstance(env, Adapter) else "full"
    return observation


def check_wrappers(model: BaseAlgorithm, rules: Game, observation: Observation) -> None:
    *outer, env = _layers(model.get_env())
    kinds = gymnasium.ObservationWrapper, gymnasium.ActionWrapper
    # Wrappers in other processes cannot be tried, so they are judged by their class.
    if isinstance(env, SubprocVecEnv) and any(any(env.env_is_wrapped(kind)) for kind in kinds):
        raise _refuse(f"a wrapper in {env.env_method('__str__', indices=0)[0]}")
    sizes = product(layouts_with(rules, observation), range(2, MAX_COMBATANTS + 1))
    shapes = {((one.features(rows),), one.actions(rows)): (one, rows) for one, rows in sizes}
    shape = env and (env.observation_space.shape, getattr(env.action_space, "n", None))
    if shape not in shapes:
        return
    for layer in reversed(outer):
        if layer is model.get_vec_normalize_env() or isinstance(layer, (DummyVecEnv, *RECORDERS)):
            continue
        name = type(layer).__name__
        if isinstance(layer, gymnasium.ActionWrapper) or layer.action_space != env.action_space:
            raise _refuse(name)
        try:
            changes = _changes_observations(layer, rules.name, *shapes[shape])
        except Exception as error:  # the wrapper is the user's own code
            raise InputError(
                f"cannot tell whether {name} changes observations, since a copy of it fails:"
                f" {error}. If it does not, save the model, load it with no env, and export that."
            ) from error
        if changes:
            raise _refuse(name)


def check_missing_wrappers(model: BaseAlgorithm) -> None:
    """A model that was loaded without its wrappers still shows signs of the usual ones."""
    observed = model.observation_space
    if (
        isinstance(observed, spaces.Box)
        and (observed.high != FEATURE_LIMIT).any()
        and not model.get_env()
    ):
        raise _refuse("a wrapper such as NormalizeObservation")
    normalized = isinstance(model, OnPolicyAlgorithm) and model._last_original_obs is not None
    if normalized and not model.get_vec_normalize_env():
        raise InputError("this model was trained behind VecNormalize. Load it with that env.")
