"""Other game environments, in steps a second with an observation and a mask for each.

They need `pip install pgx==2.6.0 jax==0.10.2 open-spiel==2.0.2 pygame-ce==2.5.9`.
"""

import os
import random

from timing import pettingzoo_steps, rate


def pgx_steps(name, batch, steps=32):
    """Random legal play inside one compiled loop, restarting from stored openings."""
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
    import jax
    import pgx

    game = pgx.make(name)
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


def openspiel_steps(name):
    import pyspiel

    game = pyspiel.load_game(name)

    def work():
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(
                    pyspiel.sample_action(state.chance_outcomes(), random.random())[0]
                )
            else:
                state.observation_tensor()
                state.legal_actions_mask()
                state.apply_action(random.choice(state.legal_actions()))
                steps += 1
        return steps

    return rate(work)


def connect_four_steps():
    from pettingzoo.classic import connect_four_v3

    return pettingzoo_steps(connect_four_v3.env())


PEERS = {
    "Pgx backgammon": lambda: pgx_steps("backgammon", 64),
    "Pgx 2048": lambda: pgx_steps("2048", 1024),
    "OpenSpiel backgammon": lambda: openspiel_steps("backgammon"),
    "PettingZoo connect four": connect_four_steps,
}


def measure_peers():
    rates = {}
    for name, measure in PEERS.items():
        try:
            rates[name] = measure()
        except ImportError:
            rates[name] = float("nan")
    return rates
