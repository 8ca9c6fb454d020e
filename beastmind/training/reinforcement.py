"""MaskablePPO on two cores: one plays the next rollout while the other learns from the last."""

import copy
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer
from stable_baselines3.common.callbacks import ConvertCallback
from stable_baselines3.common.logger import Logger

from beastmind.agents.rewards import Rewards
from beastmind.agents.workers import cores
from beastmind.training.export import as_onnx
from beastmind.training.league import League, LeagueEnv
from beastmind.training.network import SetNetwork, SetPolicy
from beastmind.training.optimizer import Optimizer
from beastmind.training.settings import Settings


class Buffer(MaskableRolloutBuffer):
    """Without two of SB3's copies of every observation."""

    @staticmethod
    def swap_and_flatten(arr: Any) -> Any:
        return arr.reshape(arr.shape[0] * arr.shape[1], -1)  # they are shuffled anyway

    def to_torch(self, array: Any, copy: bool = False) -> torch.Tensor:
        return super().to_torch(array, copy)

    def get(self, batch_size: int | None = None) -> Any:
        """A last batch of one is left out, since its advantage cannot be normalized."""
        return (batch for batch in super().get(batch_size) if len(batch.actions) > 1)


def reinforce(
    network: SetNetwork,
    optimizer: Optimizer,
    league: League,
    settings: Settings,
    seed: int,
    done: Callable[[], float],
    logger: Logger,
) -> Generator[None, None, None]:
    """Yields after each rollout is learned from, with both cores at rest.

    The player is a copy of the learner, one rollout behind it. Nothing else passes between the
    two, so a run does not depend on which is faster.
    """
    rewards = Rewards(
        per_round=-settings.round_cost, per_wear=-settings.wear_cost, less_luck=settings.less_luck
    )
    env = LeagueEnv(league, settings, rewards)
    learner, player = (
        MaskablePPO(
            SetPolicy,
            env,
            learning_rate=lambda _: optimizer.rate,
            n_steps=settings.rollout,
            batch_size=settings.batch,
            n_epochs=settings.epochs,
            gamma=1.0,
            gae_lambda=settings.gae_lambda,
            clip_range=settings.clip,
            rollout_buffer_class=Buffer,
            policy_kwargs={"network": own},
            seed=seed,
            device=settings.device,
        )
        for own in (network, copy.deepcopy(network))
    )
    learner.policy.optimizer = optimizer
    learner.set_logger(logger)
    player.set_logger(logger)
    player.learn(0)  # starts the fights
    always = ConvertCallback(None)
    always.init_callback(player)

    def play() -> None:
        player.collect_rollouts(env, always, player.rollout_buffer, settings.rollout)

    as_onnx(network)  # the first time changes torch's global state, so not beside another thread
    play()
    # Each thread has its own number of torch's, and both must fit the cores.
    threads = max(1, min(settings.threads, cores() // 2))
    with ThreadPoolExecutor(2, initializer=torch.set_num_threads, initargs=(threads,)) as pool:
        while True:
            played = player.rollout_buffer
            learner.rollout_buffer, player.rollout_buffer = played, learner.rollout_buffer
            learner.ent_coef = settings.entropy * (1 - done())
            player.policy.load_state_dict(learner.policy.state_dict())
            for job in [pool.submit(play), pool.submit(learner.train)]:
                job.result()
            yield
