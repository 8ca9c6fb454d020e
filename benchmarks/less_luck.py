"""The variance of an episode's return with `less_luck=1`, as a share of that without it."""

import argparse

import gymnasium as gym
import numpy as np

from beastmind.agents.roster import load_agent
from beastmind.envs import Rewards
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

CASES = [("greedy", 1), ("greedy", 3), ("greedy", None), ("expert", None), ("random", None)]


def returns(system, agent, team_size, less_luck, episodes):
    """The same seed gives the same fights, since `less_luck` changes only the rewards."""
    rewards, policy = Rewards(less_luck=less_luck), load_agent(agent, ruleset(system))
    envs = gym.make_vec(SYSTEMS[system].env_id, episodes, team_size=team_size, rewards=rewards)
    envs.reset(seed=0)
    totals, playing = np.zeros(episodes), np.ones(episodes, bool)
    while playing.any():
        actions = envs.action_masks().argmax(axis=1)
        actions[playing] = policy.choose(envs.batch.arena.fights[playing])
        _, paid, over, _, _ = envs.step(actions)
        totals += paid * playing
        playing &= ~over
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=4000)
    episodes = parser.parse_args().episodes
    resamples = np.random.default_rng(0).integers(episodes, size=(400, episodes))
    for agent, team_size in CASES:
        cells = []
        for system in SYSTEMS:
            plain, less = (returns(system, agent, team_size, share, episodes) for share in (0, 1))
            ratios = less[resamples].var(axis=1) / plain[resamples].var(axis=1)
            cells.append(f"{less.var() / plain.var():.2f} ±{1.96 * ratios.std():.2f}")
        print(f"| `{agent}` | {team_size or 'Default'} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
