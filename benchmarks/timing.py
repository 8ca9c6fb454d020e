"""How our environments and the peers' are all timed."""

import statistics
import time

import numba
import numpy as np

from beastmind.rules.dice import pick

WINDOW = 0.4  # seconds


def rate(work):
    """The median over three windows. `work` returns how much it did."""
    work()
    rates = []
    for _ in range(3):
        done, start = 0, time.perf_counter()
        while time.perf_counter() - start < WINDOW:
            done += work()
        rates.append(done / (time.perf_counter() - start))
    return statistics.median(rates)


@numba.njit
def any_legal(masks):
    """Uniform among the legal actions. As for Pgx: count them, and take the one of a drawn rank."""
    actions, seed = np.empty(len(masks), np.int64), np.random.randint(2**62)
    for row in range(len(masks)):
        mask, count, action = masks[row], np.int16(0), np.uint64(0)
        for place in range(len(mask)):
            count = np.int16(count + mask[place])
        rank = pick(seed, row, count) - mask[0]
        while rank >= 0:
            action += np.uint64(1)
            rank -= mask[action]
        actions[row] = action
    return actions


def pettingzoo_steps(env):
    """The library's own loop. The steps that only take a finished agent off do not count."""
    env.reset(seed=0)

    def work():
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            over = terminated or truncated
            env.step(None if over else any_legal(seen["action_mask"][None])[0])
            steps += not over
        return steps

    return rate(work)
