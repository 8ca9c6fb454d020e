"""MaskablePPO on two cores: an actor plays the next rollout while the learner trains."""

import copy
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer
from stable_baselines3.common.callbacks import ConvertCallback
from stable_baselines3.common.logger import Logger

from beastmind.agents.workers import cores
from beastmind.training.candidate_env import league_env
from beastmind.training.export import as_onnx
from beastmind.training.league import League
from beastmind.training.network import SetNetwork, SetPolicy, Trainable
from beastmind.training.optimizer import Optimizer
from beastmind.training.settings import Settings


class Buffer(MaskableRolloutBuffer):
    """Skips two copies that SB3 makes of every observation."""

    @staticmethod
    def swap_and_flatten(arr: Any) -> Any:
        return arr.reshape(arr.shape[0] * arr.shape[1], -1)  # they are shuffled anyway

    def to_torch(self, array: Any, copy: bool = False) -> torch.Tensor:
        return super().to_torch(array, copy)

    def get(self, batch_size: int | None = None) -> Any:
        """A last batch of one is left out, since its advantage cannot be normalized."""
        return (batch for batch in super().get(batch_size) if len(batch.actions) > 1)


def run_ppo(
    network: Trainable,
    optimizer: Optimizer,
    league: League,
    settings: Settings,
    seed: int,
    done: Callable[[], float],
    logger: Logger,
) -> Generator[None, None, None]:
    """Yields after each update, while both threads are idle.

    The actor is a copy of the learner, one rollout behind it. Nothing else passes between the
    two, so a run does not depend on which is faster.
    """
    rewards = replace(settings.costs.penalties, win=1, loss=-1, less_luck=settings.less_luck)
    env = league_env(network, league, settings, rewards)
    learner, actor = (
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
    actor.set_logger(logger)
    actor.learn(0)  # starts the fights
    always = ConvertCallback(None)
    always.init_callback(actor)

    def play() -> None:
        actor.collect_rollouts(env, always, actor.rollout_buffer, settings.rollout)

    if isinstance(network, SetNetwork):  # its snapshots are exported, on the actor's thread
        as_onnx(network)  # the first export changes torch's global state, so it must run alone
    play()
    # Each of the two has its own pool of torch threads, and both pools must fit the cores.
    threads = max(1, min(settings.threads, cores() // 2))
    with ThreadPoolExecutor(2, initializer=torch.set_num_threads, initargs=(threads,)) as pool:
        while True:
            played = actor.rollout_buffer
            learner.rollout_buffer, actor.rollout_buffer = played, learner.rollout_buffer
            learner.ent_coef = settings.entropy * (1 - done())
            actor.policy.load_state_dict(learner.policy.state_dict())
            for job in [pool.submit(play), pool.submit(learner.train)]:
                job.result()
            yield
