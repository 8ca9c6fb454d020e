"""Self-play: one network moves both sides, and learns by REINFORCE from who won.

    python examples/research/self_play.py --rounds 200

It starts from nothing, so it is judged against `random`.
"""

import argparse

import gymnasium as gym
import numpy as np
import torch
from torch import nn

import beastmind

GAME, FIGHTS = "beastmind/ArcanaBeast-v0", 256


def policy_of(network, observations, masks):
    logits = network(torch.as_tensor(observations))
    illegal = torch.as_tensor(masks) == 0
    return torch.distributions.Categorical(logits=logits.masked_fill(illegal, -torch.inf))


def play_and_learn(envs, network, optimizer):
    """One whole fight in each environment, and one update."""
    observations, info = envs.reset()
    playing, results, moves = np.ones(FIGHTS, bool), np.zeros((FIGHTS, 2)), []
    while len(rows := playing.nonzero()[0]):
        policy = policy_of(network, observations[rows], info["action_mask"][rows])
        chosen, actions = policy.sample(), info["action_mask"].argmax(axis=1)
        actions[rows] = chosen.numpy()
        moves.append((policy.log_prob(chosen), rows, info["side"][rows]))
        observations, _, ended, _, info = envs.step(actions)
        results[rows] += info["rewards"][rows]  # the party's, then the foes'
        playing &= ~ended
    gain = sum((log @ torch.tensor(results[rows, sides]).float()) for log, rows, sides in moves)
    optimizer.zero_grad()
    (-gain / FIGHTS).backward()
    optimizer.step()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    rounds = parser.parse_args().rounds
    torch.manual_seed(0)
    torch.set_num_threads(1)
    envs = gym.make_vec(GAME, FIGHTS, opponent="self", team_size=1)
    envs.reset(seed=0)
    inputs, outputs = envs.single_observation_space.shape[0], envs.single_action_space.n
    network = nn.Sequential(nn.Linear(inputs, 64), nn.ReLU(), nn.Linear(64, outputs))
    optimizer = torch.optim.Adam(network.parameters(), 0.003)
    for _ in range(rounds):
        play_and_learn(envs, network, optimizer)

    @torch.no_grad()
    def learner(observations, masks):
        return policy_of(network, observations, masks).mode.numpy()

    learner.rows = 2  # as many as it was trained with
    match = beastmind.evaluate([learner, "random"], team_sizes=[1]).matches[0]
    print("Against random: {:.1%} ({:.1%} to {:.1%})".format(match.a_wins, *match.interval))


if __name__ == "__main__":
    main()
