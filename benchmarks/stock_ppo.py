"""A stock MaskablePPO as a baseline: its tuning, its five seeds, and their benchmark scores.

Each run has 1,000,000 steps against `greedy`, in the `-v0` environment with its defaults. A model
that is already in the folder is kept, so an interrupted run goes on.
"""

import argparse
import statistics
import time
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO

import beastmind
from beastmind.envs import Rewards, sb3_vec_env
from beastmind.rules.registry import SYSTEMS
from beastmind.training.export import export

STEPS, SEEDS, TUNING_SEED = 1_000_000, range(1, 6), 100
T_95 = 2.776  # Student's t for five seeds
MANUAL = {"n_steps": 16, "batch_size": 1024, "n_epochs": 2, "gamma": 1, "gae_lambda": 0.8}
MANUAL |= {"learning_rate": lambda left: 0.003 * left}
TRIED = {
    "manual": MANUAL,
    "slower": MANUAL | {"learning_rate": lambda left: 0.001 * left},
    "faster": MANUAL | {"learning_rate": lambda left: 0.008 * left},
    "entropy": MANUAL | {"ent_coef": 0.01},
    "more-updates": MANUAL | {"batch_size": 512, "n_epochs": 3},
    "wider": MANUAL | {"policy_kwargs": {"net_arch": [128, 128], "activation_fn": torch.nn.ReLU}},
}
BEST = "manual"


def trained(system, settings, seed, folder):
    path, game = folder / f"{system}-{settings}-{seed}.onnx", SYSTEMS[system].env_id
    if not path.exists():
        envs = sb3_vec_env(game, num_envs=512, rewards=Rewards(less_luck=1))
        envs.reset()  # compiles
        model, start = (
            MaskablePPO("MlpPolicy", envs, seed=seed, **TRIED[settings]),
            time.process_time(),
        )
        model.learn(STEPS)
        print(f"{path.name}: {STEPS / (time.process_time() - start):,.0f} samples/s", flush=True)
        export(model, game, path)
    return path


def tune(system, folder):
    """It is judged on other seeds than the benchmark's."""
    for settings in TRIED:
        agents = trained(system, settings, TUNING_SEED, folder), "greedy"
        played = beastmind.evaluate(agents, system, fights=6000, seed=TUNING_SEED, suite="standard")
        print(f"{settings}: {played.matches[0].a_wins:.1%}", flush=True)


def rate(system, models):
    """The mean over the seeds, with its 95% margin."""
    for scores in zip(*(beastmind.benchmark(one, system).scores for one in models), strict=True):
        if not scores[0].skipped:
            values = [score.value for score in scores]
            margin = T_95 * statistics.stdev(values) / len(values) ** 0.5
            print(f"{scores[0].task}: {statistics.mean(values):.4f} ±{margin:.4f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--tune", action="store_true", help="try each of the settings instead")
    parser.add_argument("--out", type=Path, default=Path("runs/stock-ppo"))
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    for system in options.system:
        if options.tune:
            tune(system, options.out)
        else:
            rate(system, [trained(system, BEST, seed, options.out) for seed in SEEDS])


if __name__ == "__main__":
    main()
