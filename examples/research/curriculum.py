"""A curriculum: the foe gains HP whenever the learner wins most of its recent fights.

python examples/research/curriculum.py --stages 30
"""

import argparse

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor

from beastmind.envs import sb3_vec_env

STATS = ("brawn", "endurance", "agility", "spirit", "technique")
PASS_MARK = 0.6


class Curriculum:
    """The environment calls it for each new fight, with a generator that the seed fixes."""

    def __init__(self):
        self.hp = 3

    def __call__(self, rng):
        foe = {stat: int(rng.integers(1, 4)) for stat in STATS}
        return {"party": ["Ember"], "foes": [{"name": "Foe", "stage": 1, "hp": self.hp, **foe}]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stages", type=int, default=30)
    stages, curriculum = parser.parse_args().stages, Curriculum()
    torch.set_num_threads(1)
    envs = sb3_vec_env("beastmind/ArcanaBeast-v0", 64, encounter=curriculum, max_combatants=2)
    model = MaskablePPO(
        "MlpPolicy", VecMonitor(envs), n_steps=32, batch_size=256, learning_rate=0.001, seed=0
    )
    for _ in range(stages):
        model.learn(4096, reset_num_timesteps=False)
        wins = np.mean([episode["r"] > 0 for episode in model.ep_info_buffer])
        print(f"Against a foe with {curriculum.hp} HP, it wins {wins:.0%} in training.")
        if wins > PASS_MARK:
            curriculum.hp += 2


if __name__ == "__main__":
    main()
