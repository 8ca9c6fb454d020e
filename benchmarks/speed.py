"""The environments and scripts on one core, beside Pgx backgammon in the same run.

The peer needs `pip install pgx==2.6.0 jax==0.10.2`. Pinning to a core needs Linux.
"""

import os
import statistics
import time
from importlib.util import find_spec

import gymnasium
import numba
import numpy as np

from beastmind.agents.matches import play_match
from beastmind.agents.roster import load_agent
from beastmind.rules.core import Suite
from beastmind.rules.dice import pick
from beastmind.rules.fights import recipe_for
from beastmind.rules.ruleset import ruleset
from beastmind.systems import SYSTEMS

WINDOW = 0.7  # seconds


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
    """Uniform among the legal actions, by drawing until one is."""
    actions, seed = np.empty(len(masks), np.int64), np.random.randint(2**62)
    for row in range(len(masks)):
        while True:
            seed += 1
            actions[row] = pick(0, seed, masks.shape[1])
            if masks[row, actions[row]]:
                break
    return actions


def batched(env_id, team_size):
    env = gymnasium.make_vec(
        env_id, 1024 if team_size < 12 else 256, opponent="random", team_size=team_size
    )
    info = env.reset(seed=0)[1]

    def work():
        nonlocal info
        info = env.step(any_legal(info["action_mask"]))[-1]
        return info["_illegal_action"].sum()  # a step that only resets does not count

    return rate(work)


def single(env_id):
    env = gymnasium.make(env_id, opponent="random", team_size=3)
    env.reset(seed=0)

    def work():
        info, over, steps = env.reset()[1], False, 0
        while not over:
            *_, over, _, info = env.step(any_legal(info["action_mask"][None])[0])
            steps += 1
        return steps

    return rate(work)


def scripted(system, script):
    rules = ruleset(system)
    agent, source = load_agent(script, rules), (rules.empty(), recipe_for(Suite.STANDARD, 3, 3))
    return rate(lambda: play_match(agent, agent, [source], 20_000).fights)


def pgx_backgammon(batch=64, steps=32):
    """Random legal play inside one compiled loop, restarting from stored openings."""
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
    import jax
    import pgx

    game = pgx.make("backgammon")
    openings = jax.vmap(game.init)(jax.random.split(jax.random.key(0), batch))

    def move(state, opening, key):
        choosing, rolling = jax.random.split(key)
        counts = state.legal_action_mask.cumsum()
        state = game.step(
            state, (counts > jax.random.uniform(choosing) * counts[-1]).argmax(), rolling
        )
        return jax.tree.map(
            lambda new, old: jax.numpy.where(state.terminated, new, old), opening, state
        )

    @jax.jit
    def play(states, seed):
        keys = jax.random.split(jax.random.key(seed), (steps, batch))
        return jax.lax.scan(
            lambda now, key: (jax.vmap(move)(now, openings, key), None), states, keys
        )[0]

    states, seed = openings, 0

    def work():
        nonlocal states, seed
        states, seed = jax.block_until_ready(play(states, seed)), seed + 1
        return batch * steps

    return rate(work)


def main():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    peer = pgx_backgammon() if find_spec("pgx") else float("nan")
    print(f"Pgx backgammon: {peer:,.0f} steps/s")
    for system in SYSTEMS.values():
        print(system.name)
        for size in (1, 3, 12):
            ours = batched(system.env_id, size)
            print(f"  make_vec {size}v{size}: {ours:,.0f} steps/s, {ours / peer:.1f}x the peer")
        print(f"  gym.make 3v3: {single(system.env_id):,.0f} steps/s")
        for script in ("greedy", "tactical"):
            print(f"  {script} 3v3: {scripted(system.name, script):,.0f} fights/s", flush=True)


if __name__ == "__main__":
    main()
