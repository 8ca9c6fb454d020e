"""Gymnasium, its vector API and SB3's VecEnv: thin adapters over one batched core."""

from typing import TYPE_CHECKING, Any

from beastmind.envs.batch import Rewards

if TYPE_CHECKING:
    from beastmind.envs.sb3 import FightVecEnv

__all__ = ["Rewards", "sb3_vec_env"]


def sb3_vec_env(env_id: str, num_envs: int, **options: Any) -> "FightVecEnv":
    """A Stable-Baselines3 VecEnv, batched in the kernel. It takes `gym.make`'s options."""
    import gymnasium

    from beastmind.envs.sb3 import FightVecEnv  # needs the `train` extra

    return FightVecEnv(num_envs, **gymnasium.spec(env_id).kwargs | options)
