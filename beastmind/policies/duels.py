"""What a game supplies for its duels to be solved exactly."""

from typing import Any, NamedTuple

from beastmind.jit.decorators import per_game
from beastmind.rules.dice import Request, Tray
from beastmind.rules.fights import Fights
from beastmind.rules.ruleset import ruleset


class Duel(NamedTuple):
    size: int  # the bytes of the fight's record that are in use
    rounds: int  # after which it is a stand-off


@per_game
def forget(fight: Any) -> None:
    """Wipe what has no bearing on the rest of a duel, so that like positions are equal."""
    raise NotImplementedError


@per_game
def hand_in(fight: Any, request: Request, kind: int, tray: Tray) -> float:
    """Hand in one of each kind of roll that the rules tell apart, counting from 0.

    The result is the chance of that kind, or -1 past the last.
    """
    raise NotImplementedError


def as_a_duel(fights: Fights) -> Duel:
    return Duel(*ruleset(fights.rules.name).as_a_duel(fights.first))
