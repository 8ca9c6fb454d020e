"""What a game supplies so that the solver can solve its duels exactly."""

from typing import Any, NamedTuple

from beastmind.jit.decorators import per_game
from beastmind.rules.dice import Request, Tray
from beastmind.rules.fights import Fights
from beastmind.rules.ruleset import ruleset


class Duel(NamedTuple):
    size: int  # the bytes of the fight's record that are in use
    rounds: int  # after which it is a stand-off


@per_game
def canonicalize(fight: Any) -> None:
    """Clear the fields that cannot affect the rest of a duel, so that equal states match."""
    raise NotImplementedError


@per_game
def supply_roll(fight: Any, request: Request, kind: int, tray: Tray) -> float:
    """Put a roll of this kind in the tray, and return its chance, or -1 past the last kind.

    Kinds count from 0. Rolls that the rules treat alike are one kind.
    """
    raise NotImplementedError


def as_a_duel(fights: Fights) -> Duel:
    """Describe the fight as a duel, or raise InputError if it cannot be solved."""
    return Duel(*ruleset(fights.rules.name).as_a_duel(fights.first))
