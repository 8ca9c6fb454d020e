"""Every interface of every game at three sizes, beside the peers in the same run. Needs Linux.

The encounters are generated afresh, so none has been tuned to. Then come training, the coach,
long undo histories, long adventures and whole commands.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import commands
import gymnasium
import numpy as np
from peers import measure_peers
from timing import any_legal, pettingzoo_steps, rate

from beastmind.agents.matches import play_match
from beastmind.agents.roster import load_agent
from beastmind.envs import aec_env, sb3_vec_env
from beastmind.rules.core import START, Suite
from beastmind.rules.fights import Fights, new_tray, recipe_for
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

SIZES = (1, 3, 12)
BATCH = 128  # our best size, as the peers have theirs


def make_vec(system, size, batch=BATCH, opponent="random", **options):
    env = gymnasium.make_vec(system.env_id, batch, opponent=opponent, team_size=size, **options)
    info = env.reset(seed=0)[1]

    def work():
        nonlocal info
        *_, ended, _, info = env.step(any_legal(info["action_mask"]))
        return batch - np.count_nonzero(ended)  # each ending leads to a step that only resets

    return rate(work)


def sb3(system, size):
    env = sb3_vec_env(system.env_id, BATCH, opponent="random", team_size=size)
    env.reset()
    return rate(lambda: len(env.step(any_legal(env.action_masks()))[1]))


def gym_make(system, size):
    env = gymnasium.make(system.env_id, opponent="random", team_size=size)
    env.reset(seed=0)

    def work():
        info, over, steps = env.reset()[1], False, 0
        while not over:
            *_, over, _, info = env.step(any_legal(info["action_mask"][None])[0])
            steps += 1
        return steps

    return rate(work)


def pettingzoo(system, size):
    return pettingzoo_steps(aec_env(system.name, team_size=size))


def fights_of(name, count):
    def measure(system, size):
        rules = ruleset(system.name)
        agent = load_agent(name, rules)
        source = rules.empty(), recipe_for(Suite.STANDARD, size, size)
        return rate(lambda: play_match(agent, agent, [source], count // size**2).fights)

    return measure


def master(system, size):
    """Milliseconds for each of its first 100 or so decisions against itself."""
    rules, tray, times = ruleset(system.name), new_tray(0), []
    agent = load_agent("master", rules)
    while len(times) < 100:
        fights = Fights.set_up(rules.empty(), 1, tray, recipe_for(Suite.STANDARD, size, size))
        fights.step(START, tray)
        while not fights.over[0] and len(times) <= 100:
            start = time.perf_counter()
            action = agent.choose(fights)
            times.append(time.perf_counter() - start)
            fights.step(action, tray)
    return 1000 * np.array(times)


ROWS = {
    "`make_vec` steps": (make_vec, "Pgx backgammon"),
    "The same, 1,024 at once": (partial(make_vec, batch=1024), "Pgx backgammon"),
    "4,096 at once": (partial(make_vec, batch=4096), "Pgx backgammon"),
    "128 at once, `raw`": (partial(make_vec, observation="raw"), "Pgx 2048"),
    "128 at once, against `expert`": (partial(make_vec, opponent="expert"), None),
    "SB3 `VecEnv` steps": (sb3, "Pgx backgammon"),
    "`gym.make` steps": (gym_make, "OpenSpiel backgammon"),
    "PettingZoo steps": (pettingzoo, "PettingZoo connect four"),
    "`tactical` fights": (fights_of("tactical", 40_000), None),
    "`greedy` fights": (fights_of("greedy", 40_000), None),
    "`expert` fights": (fights_of("expert", 1500), None),
}


@contextmanager
def one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


def rounded(number):
    return f"{float(f'{number:.3g}'):,.0f}"


def time_game(system, peers):
    print(f"\n| {system.name}, a second | 1v1 | 3v3 | 12v12 | 3v3 against the peer |")
    print("|---|---|---|---|---|")
    with one_core():
        for title, (measure, peer) in ROWS.items():
            rates = [measure(system, size) for size in SIZES]
            ratio = f"{rates[1] / peers[peer]:.2f}x {peer}" if peer else ""
            print(f"| {title} | {' | '.join(map(rounded, rates))} | {ratio} |", flush=True)
        master(system, 1)  # compiles
        times = (master(system, size) for size in SIZES)
        cells = " | ".join(f"{each.mean():.0f}, at most {each.max():.0f}" for each in times)
        print(f"| `master`, ms a decision | {cells} | |")
    print(f"\n3v3 on {len(os.sched_getaffinity(0))} cores, against one:")
    for title, measure in (
        ("`greedy` fights", fights_of("greedy", 60_000 * 9)),
        *((f"`make_vec`, {count}", partial(make_vec, batch=count)) for count in (1024, 4096)),
    ):
        print(f"{title}: {measure(system, 3) / one_core()(measure)(system, 3):.2f}x", flush=True)


def training(system):
    """Samples a second with every setting at its default, over half a minute."""
    from beastmind.training.run import train
    from beastmind.training.settings import Settings

    with tempfile.TemporaryDirectory() as folder:
        train(Settings(system=system, minutes=0.5), Path(folder))
        first, *_, last = json.loads((Path(folder) / "curve.json").read_bytes())
    return (last["steps"] - first["steps"]) / (last["seconds"] - first["seconds"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--only-simulation", action="store_true")
    options = parser.parse_args()
    with one_core():
        peers = measure_peers()
    for name, steps in peers.items():
        print(f"{name}: {rounded(steps)} steps/s")
    for name in options.system:
        time_game(SYSTEMS[name], peers)
    if options.only_simulation:
        return
    for name in options.system:
        print(f"\n`train --system {name}`: {rounded(training(name))} samples/s", flush=True)
    for script in ("history.py", "long_adventures.py"):
        subprocess.run([sys.executable, Path(__file__).with_name(script)], check=True)
    commands.main(options.system)


if __name__ == "__main__":
    main()
