"""Gymnasium, its vector API, SB3's VecEnv and PettingZoo: thin adapters over one batched core."""

from typing import TYPE_CHECKING, Any

from beastmind.agents.rewards import Rewards
from beastmind.envs.batch import Step
from beastmind.envs.recording import Trajectories, record
from beastmind.rules.registry import DEFAULT_SYSTEM, SYSTEM_OF, env_options

if TYPE_CHECKING:
    from beastmind.envs.aec import FightAECEnv
    from beastmind.envs.sb3 import VecEnv

__all__ = ["Rewards", "Step", "Trajectories", "aec_env", "record", "sb3_vec_env"]


def sb3_vec_env(env_id: str, num_envs: int, **options: Any) -> "VecEnv":
    """A Stable-Baselines3 VecEnv, batched in the kernel. It takes `gym.make`'s options."""
    from beastmind.envs.sb3 import FightVecEnv, dummy_vec_env  # needs the `train` extra

    if env_id not in SYSTEM_OF:
        return dummy_vec_env(env_id, num_envs, **options)
    return FightVecEnv(num_envs, **env_options(env_id) | options)


def aec_env(system: str = DEFAULT_SYSTEM, **options: Any) -> "FightAECEnv":
    """A PettingZoo AEC environment, whose agents are "party" and "foes".

    It takes `gym.make`'s options, except `opponent` and `side`. `layout=2` is as `-v1`.
    """
    from beastmind.envs.aec import FightAECEnv

    return FightAECEnv(system, **options)
