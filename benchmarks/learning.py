"""What training can do on a set budget: exploit a frozen level, or beat `greedy` from nothing."""

import argparse
import tempfile
from functools import partial
from pathlib import Path

from beastmind.agents.matches import play_match, standard_suite
from beastmind.agents.roster import load_agent
from beastmind.rules.ruleset import ruleset
from beastmind.training.run import train
from beastmind.training.settings import Settings

RULES = ruleset("arcana-beast")
FIGHTS, SEED = 10_000, 2027


def judge(title, model, rival, steps, minutes):
    agents = load_agent(model, RULES), load_agent(rival, RULES)
    match = play_match(*agents, standard_suite(RULES), FIGHTS, SEED)
    interval = "{:.1%} to {:.1%}".format(*match.interval)
    print(
        f"{title}, {steps:,} steps in {minutes:.1f} minutes,"
        f" at {steps / minutes / 60:,.0f} samples/s:"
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


def ours(folder, minutes, threads, **more):
    steps = train(Settings(minutes=minutes, threads=threads, **more), folder)
    judge("`beastmind train`", folder / "model.onnx", "greedy", steps, minutes)


RUNS = {  # each with its minutes
    "scratch": (ours, 1.5),
    "observation": (partial(ours, network="observation"), 1.5),
    "exploit-expert": (lambda *how: exploit("expert", *how), 10),
    "exploit-veteran": (lambda *how: exploit("veteran", *how), 10),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=RUNS, default=RUNS)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    for name in options.only:
        run, budget = RUNS[name]
        with tempfile.TemporaryDirectory() as folder:
            run(Path(folder), budget, options.threads)


if __name__ == "__main__":
    main()
