"""What training can do in a set time: exploit a frozen level, or beat `greedy` from nothing."""

import argparse
import tempfile
import time
from pathlib import Path

from sb3_contrib import MaskablePPO

from beastmind.agents.matches import play_match, standard_suite
from beastmind.agents.roster import load_agent
from beastmind.envs import sb3_vec_env
from beastmind.rules.ruleset import ruleset
from beastmind.systems import SYSTEMS
from beastmind.training.export import export
from beastmind.training.run import train
from beastmind.training.settings import Settings

RULES = ruleset("arcana-beast")
FIGHTS, SEED = 10_000, 2027


def judge(title, model, rival, steps, minutes):
    agents = load_agent(model, RULES), load_agent(rival, RULES)
    match = play_match(*agents, standard_suite(RULES), FIGHTS, SEED)
    interval = "{:.1%} to {:.1%}".format(*match.interval)
    print(
        f"{title}, {minutes:g} minutes at {steps / minutes / 60:,.0f} samples/s:"
        f" {match.a_wins:.1%} ({interval}) against {rival}, {match.standoffs:.1%} stand-offs",
        flush=True,
    )


def exploit(level, folder, minutes, threads):
    """It starts as a copy of the expert, which is the most dangerous start that there is."""
    settings = Settings(
        minutes=minutes, threads=threads, start_from="expert", imitation=0, opponents=[level],
        batch=4096, rollout=24, learning_rate=0.001, entropy=0.01, round_cost=0, wear_cost=0,
    )  # fmt: skip
    judge("An exploiter", folder / "model.onnx", level, train(settings, folder), minutes)


def ours(folder, minutes, threads):
    steps = train(Settings(minutes=minutes, threads=threads), folder)
    judge("`beastmind train`", folder / "model.onnx", "greedy", steps, minutes)


def stock(folder, minutes, _):
    """Every setting at its default, on 8 environments."""
    env = sb3_vec_env(SYSTEMS[RULES.name].env_id, 8, opponent="greedy")
    model = MaskablePPO("MlpPolicy", env, seed=0)
    env.reset()  # compiles
    deadline = time.monotonic() + 60 * minutes
    model.learn(10**9, callback=lambda *_: time.monotonic() < deadline)
    export(model, RULES, folder / "model.onnx")
    judge("Stock MaskablePPO", folder / "model.onnx", "greedy", model.num_timesteps, minutes)


RUNS = {
    "scratch": (ours, 3),
    "stock": (stock, 3),
    "exploit-expert": (lambda *how: exploit("expert", *how), 10),
    "exploit-veteran": (lambda *how: exploit("veteran", *how), 10),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=RUNS, default=RUNS)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    for name in options.only:
        run, minutes = RUNS[name]
        with tempfile.TemporaryDirectory() as folder:
            run(Path(folder), minutes, options.threads)


if __name__ == "__main__":
    main()
