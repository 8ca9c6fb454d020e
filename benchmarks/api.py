"""The Python API and the environments' slower options, in ms a call, with 2 and 12 a side."""

import argparse
import time

import gymnasium
import numpy as np
from browser import encounter

import beastmind
from beastmind.envs import openspiel_game
from beastmind.rules.core import START
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.registry import SYSTEMS

SIZES, SECONDS = (2, 12), 0.4


def ms(work):
    work()
    calls, start = 0, time.process_time()
    while time.process_time() - start < SECONDS:
        work()
        calls += 1
    return 1000 * (time.process_time() - start) / calls


def a_turn(data):
    sessions = [beastmind.start(data, seed=0)]

    def work():
        if sessions[0].over:
            sessions[0] = beastmind.start(data, seed=0)
        sessions[0].act(sessions[0].suggest("expert"))

    return work


def playouts(data):
    fights = Fights.set_up(beastmind.load_encounter(data), 1, tray := new_tray(0))
    fights.step(START, tray)
    return lambda: beastmind.playouts(fights, 100)


def stepping(data, **options):
    env = gymnasium.make(SYSTEMS[data["system"]].env_ids[-1], encounter=data, **options)
    masks = [env.reset(seed=0)[1]["action_mask"]]

    def work():
        *_, over, _, info = env.step(env.action_space.sample(masks[0]))
        masks[0] = (env.reset()[1] if over else info)["action_mask"]
        if env.render_mode:
            env.render()

    return work


def resetting(data, **options):
    return gymnasium.make(SYSTEMS[data["system"]].env_ids[-1], **options).reset


def openspiel(data):
    game, random = openspiel_game(data["system"], encounter=data), np.random.default_rng(0)
    states = [game.new_initial_state()]

    def work():
        if states[0].is_terminal():
            states[0] = game.new_initial_state()
        legal = states[0].legal_actions()
        states[0].apply_action(legal[random.integers(len(legal))])

    return work


CALLS = {
    "`load_encounter`": lambda data: lambda: beastmind.load_encounter(data),
    "`start`": lambda data: lambda: beastmind.start(data),
    "`suggest` and `act`": a_turn,
    "100 `playouts` of `greedy`": playouts,
    "A reset, with a function as `encounter`": lambda data: resetting(
        data, encounter=lambda _: data
    ),
    "A reset in the table suite": lambda data: resetting(
        data, suite="table", team_size=len(data["party"])
    ),
    "A step with `text`": lambda data: stepping(data, observation="text"),
    "A step with `rgb_array`": lambda data: stepping(data, render_mode="rgb_array"),
    "An OpenSpiel node": openspiel,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    systems = parser.parse_args().system
    print(f"| | {' | '.join(systems)} |")
    for title, call in CALLS.items():
        cells = (
            "; ".join(f"{ms(call(encounter(system, size))):.3g}" for size in SIZES)
            for system in systems
        )
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
