"""A head start: learning a script's choices, in the positions that the learner itself reaches."""

from collections.abc import Generator

import numpy as np
import torch

from beastmind.agents.rewards import Rewards
from beastmind.policies.scripts import Policy
from beastmind.training.league import League, LeagueEnv
from beastmind.training.network import SetNetwork, among_legal, sample
from beastmind.training.optimizer import Optimizer
from beastmind.training.settings import Settings

DOUBT = 0.1  # the share of belief spread over the other legal choices, for PPO to explore
CHUNK = 512


def imitate(
    network: SetNetwork,
    optimizer: Optimizer,
    league: League,
    settings: Settings,
    seed: int,
    teacher: Policy,
) -> Generator[None, None, None]:
    """Yields after each rollout is learned from."""
    env = LeagueEnv(league, settings, Rewards())
    env.seed(seed)
    env.reset()
    while True:
        for _ in range(settings.rollout):
            lessons = *env.batch.view, teacher.choose(env.batch.arena.fights.read_only())
            chunks, actions = [torch.split(network.tensor(part), CHUNK) for part in lessons], []
            for features, masks, taught in zip(*chunks, strict=True):
                log_chances = among_legal(network.logits(network.see(features)), masks)
                wanted = masks * (DOUBT / masks.sum(1, keepdim=True))
                wanted[torch.arange(len(taught)), taught] += 1 - DOUBT
                optimizer.zero_grad()
                torch.autograd.backward(-(wanted * log_chances).sum(1).mean())
                optimizer.step()
                actions.append(sample(log_chances.detach()).cpu().numpy())
            env.step(np.concatenate(actions))
        yield
