"""What holds after every step of any game, when no GM steps in. `benchmarks/soak.py` asserts it."""

from typing import Any

from beastmind.jit.decorators import compiled, per_game
from beastmind.rules.core import Status, Winner


@per_game
def check_step(fight: Any, before: Any) -> None:
    """Assert the game's own invariants. `before` is the fight as it was a step ago."""
    raise NotImplementedError


@per_game
def check_progress(fight: Any, before: Any) -> None:
    assert fight.count == before.count, "the number of combatants is fixed"
    assert fight.decisions == before.decisions + 1, "a step is one decision"
    assert fight.round_number >= before.round_number, "time goes forwards"
    assert 0 <= fight.actor < fight.count, "the actor is one of the combatants"


@compiled
def check_standing(side_active: int, slot: int, now: Status, before: Status) -> None:
    assert (side_active >> slot & 1) == (now == Status.ACTIVE), "a side knows who is active"
    assert now != Status.WAITING or before == Status.WAITING, "no one goes back to waiting"
    assert now == Status.FLED or before != Status.FLED, "those who flee stay away"


@compiled
def check_winner(winner: Winner, party_is_left: bool, foes_are_left: bool) -> None:
    """For a game that is won by being the last side in it."""
    assert (winner == Winner.FOES) == (not party_is_left), "the foes win when the party is gone"
    assert (winner == Winner.PARTY) == (party_is_left and not foes_are_left), "and the reverse"
