"""One agent for each combatant: each has its own actor, and a central critic reads `state()`.

    python examples/research/combatant_agents.py --fights 3000

The party learns by REINFORCE with that critic as its baseline. The foes choose at random.
"""

import argparse
from collections import deque

import torch
from torch import nn

from beastmind.envs import aec_env

ENCOUNTER = {"party": ["Ember", "Moss"], "foes": ["Zip", "Rime"]}
PARTY = ("combatant_0", "combatant_1")


def network(inputs, outputs):
    return nn.Sequential(nn.Linear(inputs, 64), nn.ReLU(), nn.Linear(64, outputs))


def fight(env, actors):
    """Returns the log-chance and the state of each of the party's choices, and its reward."""
    env.reset()
    logs, states, result = [], [], 0.0
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        result += reward * (agent == PARTY[0])  # each of a side gets the same
        if terminated or truncated:
            env.step(None)
        elif agent in actors:
            logits = actors[agent](torch.as_tensor(seen["observation"]))
            logits = logits.masked_fill(torch.as_tensor(seen["action_mask"]) == 0, -torch.inf)
            policy = torch.distributions.Categorical(logits=logits)
            action = policy.sample()
            logs.append(policy.log_prob(action))
            states.append(torch.as_tensor(env.state()))
            env.step(int(action))
        else:
            env.step(env.action_space(agent).sample(seen["action_mask"]))
    return logs, states, result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=3000)
    fights = parser.parse_args().fights
    torch.manual_seed(0)
    torch.set_num_threads(1)
    env = aec_env("arcana-beast", agents="combatants", encounter=ENCOUNTER, observation="players")
    env.reset(seed=0)
    inputs = env.observation_space(PARTY[0])["observation"].shape[0]
    actors = nn.ModuleDict({one: network(inputs, env.action_space(one).n) for one in PARTY})
    critic, recent = network(env.state_space.shape[0], 1), deque(maxlen=200)
    optimizer = torch.optim.Adam([*actors.parameters(), *critic.parameters()], 0.001)
    for number in range(1, fights + 1):
        logs, states, result = fight(env, actors)
        recent.append(result > 0)
        if logs:
            advantages = result - critic(torch.stack(states))[:, 0]
            loss = advantages.square() - torch.stack(logs) * advantages.detach()
            optimizer.zero_grad()
            loss.mean().backward()
            optimizer.step()
        if number % 200 == 0 or number == fights:
            print(f"After {number} fights, the party wins {sum(recent) / len(recent):.0%}.")


if __name__ == "__main__":
    main()
