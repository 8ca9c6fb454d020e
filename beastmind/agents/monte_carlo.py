"""`playouts`: playing copies of fights to the end, for a search of the user's own."""

from functools import cache

import numpy as np

from beastmind.agents.arena import Arena
from beastmind.agents.lookahead import FINAL_EQUITY
from beastmind.agents.roster import Agent, load_agent
from beastmind.errors import InputError
from beastmind.jit.records import as_blocks
from beastmind.policies.layouts import choose_among, in_any_layout
from beastmind.rules.core import POLICY_SEED_LIMIT, Features, Side, Suite
from beastmind.rules.fights import Fights, recipe_for, streams
from beastmind.rules.game import Encounter
from beastmind.rules.ruleset import ruleset

AT_ONCE = 512
PLAYOUT_SEEDS = 4  # keeps these dice apart from any environment's or match's


@cache
def _empty(system: str) -> Encounter:
    return ruleset(system).empty()


def playouts(
    fights: Fights,
    count: int,
    party: Agent = "greedy",
    foes: Agent | None = None,
    seed: int | None = None,
) -> Features:
    """The party's result in `count` playouts of each fight: 1, -1, or 0 for a stand-off.

    The fights are left as they are. Playouts in the same column share their dice, as common random
    numbers. By default, the party's agent plays the foes too.
    """
    if count < 1:
        raise InputError(f"count must be 1 or more, not {count}.")
    if not fights.column("decisions").all():
        raise InputError("a fight has not begun. Step it with START first.")
    agents = (party, party if foes is None else foes)
    policies = [load_agent(agent, fights.rules, fights.rows()) for agent in agents]
    winners = fights.column("winner").repeat(count)
    waiting, dice = np.flatnonzero(winners == 0), streams(seed, count, PLAYOUT_SEEDS)
    arena = Arena(_empty(fights.rules.name), recipe_for(Suite.FIXED), min(len(waiting), AT_ONCE))
    arena.seats["players"] = players = np.array([arena.player(one) for one in policies])
    first, second = (in_any_layout(policy).choose for policy in policies)
    for start in range(0, len(waiting), AT_ONCE):
        now = waiting[start : start + AT_ONCE]
        copies, seats = arena.fights[: len(now)], arena.seats[: len(now)]
        records = arena.fights.records[: len(now)]
        as_blocks(records)[:] = as_blocks(fights.records)[fights.index[now // count]]
        seats["stream"], seats["to_move"] = dice[now % count], players[records["side"]]
        records["capped"], records["policy_seed"] = True, seats["stream"] % POLICY_SEED_LIMIT
        actions = choose_among(copies.read_only(), records["side"] == Side.PARTY, first, second)
        arena.advance(copies.index, np.array(actions, np.int64))
        if seats["illegal"].any():
            raise InputError("a policy chose an action that is not legal.")
        winners[now] = seats["winner"]
    results: Features = FINAL_EQUITY[winners].reshape(len(fights), count)
    return results
