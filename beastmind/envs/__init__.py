"""Gymnasium, its vector API, SB3, PettingZoo and OpenSpiel: thin adapters over one batched core."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from beastmind.agents.rewards import Rewards
from beastmind.envs.batch import Step
from beastmind.envs.recording import Trajectories, record
from beastmind.errors import InputError
from beastmind.rules.registry import DEFAULT_SYSTEM, SYSTEM_OF, env_options

if TYPE_CHECKING:
    from beastmind.envs.aec import FightAECEnv
    from beastmind.envs.openspiel import FightGame
    from beastmind.envs.sb3 import VecEnv

__all__ = ["Rewards", "Step", "Trajectories", "aec_env", "openspiel_game", "record", "sb3_vec_env"]


def sb3_vec_env(env_id: str, num_envs: int, **options: Any) -> "VecEnv":
    """A Stable-Baselines3 VecEnv, batched in the kernel. It takes `gym.make`'s options."""
    from beastmind.envs.sb3 import FightVecEnv, dummy_vec_env  # needs the `train` extra

    if env_id not in SYSTEM_OF:
        return dummy_vec_env(env_id, num_envs, **options)
    return FightVecEnv(num_envs, **env_options(env_id) | options)


def aec_env(system: str = DEFAULT_SYSTEM, **options: Any) -> "FightAECEnv":
    """A PettingZoo AEC environment, whose agents are "party" and "foes", or else "combatants".

    It takes `gym.make`'s options, except `opponent` and `side`. `layout=2` is as `-v1`.
    """
    from beastmind.envs.aec import FightAECEnv

    return FightAECEnv(system, **options)


def openspiel_game(system: str = DEFAULT_SYSTEM, **options: Any) -> "FightGame":
    """A `pyspiel.Game`. It takes `encounter`, `house_rules`, `max_combatants` and `layout`."""
    if not find_spec("pyspiel"):
        raise InputError('this needs OpenSpiel. In a clone: pip install ".[openspiel]"')
    from beastmind.envs.openspiel import game_of

    return game_of(system, **options)
