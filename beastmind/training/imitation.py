"""Imitation of a script, as in DAgger: the script labels the positions that the learner reaches."""

from collections.abc import Generator

import numpy as np
import torch

from beastmind.agents.rewards import Rewards
from beastmind.policies.scripts import Policy
from beastmind.training.candidate_env import league_env
from beastmind.training.league import League
from beastmind.training.network import Trainable, masked_log_softmax, sample
from beastmind.training.optimizer import Optimizer
from beastmind.training.settings import Settings

LABEL_SMOOTHING = 0.1  # spread over all legal actions, so that PPO can still explore
CHUNK = 512


def imitate(
    network: Trainable,
    optimizer: Optimizer,
    league: League,
    settings: Settings,
    seed: int,
    teacher: Policy,
) -> Generator[None, None, None]:
    """Yields after each rollout."""
    env = league_env(network, league, settings, Rewards())
    env.seed(seed)
    env.reset()
    while True:
        for _ in range(settings.rollout):
            labelled = env.labelled_by(teacher)
            chunks, actions = [torch.split(network.tensor(part), CHUNK) for part in labelled], []
            for features, masks, taught in zip(*chunks, strict=True):
                log_probs = masked_log_softmax(network.logits(network.encode(features)), masks)
                wanted = masks * (LABEL_SMOOTHING / masks.sum(1, keepdim=True))
                wanted[torch.arange(len(taught)), taught] += 1 - LABEL_SMOOTHING
                optimizer.zero_grad()
                torch.autograd.backward(-(wanted * log_probs).sum(1).mean())
                optimizer.step()
                actions.append(sample(log_probs.detach()).cpu().numpy())
            env.step(np.concatenate(actions))
        yield
