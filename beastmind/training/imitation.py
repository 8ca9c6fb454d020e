"""A head start: learning a script's choices, in the positions that the learner itself reaches."""

from collections.abc import Iterator

import numpy as np
import torch

from beastmind.envs.batch import Batch
from beastmind.policies.scripts import Policy
from beastmind.training.league import League
from beastmind.training.network import SetPolicy

DOUBT = 0.1  # the share of belief spread over the other legal choices, for PPO to explore
CHUNK = 512


def imitate(policy: SetPolicy, teacher: Policy, batch: Batch, league: League) -> Iterator[int]:
    """Yields the number of decisions learned from, for as long as it is asked to."""
    while True:
        features, masks = (torch.as_tensor(part, device=policy.device) for part in batch.view)
        taught = torch.as_tensor(teacher.choose(batch.arena.fights), device=policy.device)
        actions = []
        for rows in torch.split(torch.arange(batch.size), CHUNK):
            log_chances, _ = policy.log_chances(features[rows], masks[rows])
            wanted = masks[rows] * (DOUBT / masks[rows].sum(1, keepdim=True))
            wanted[torch.arange(len(rows)), taught[rows]] += 1 - DOUBT
            policy.optimizer.zero_grad()
            torch.autograd.backward(-(wanted * log_chances).sum(1).mean())
            policy.optimizer.step()
            actions.append(policy.sample(log_chances.detach()).cpu().numpy())
        outcome = batch.step(np.concatenate(actions))
        over = np.flatnonzero(outcome.over)
        league.record(batch.opponents[over], outcome.won[over])
        batch.restart(over)
        yield batch.size
