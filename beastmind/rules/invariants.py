"""Invariants that hold after every step of any game, unless a GM has made a ruling."""

from typing import Any

from beastmind.jit.bitsets import has_bit
from beastmind.jit.decorators import compiled, per_game, per_game_kernel
from beastmind.jit.records import Records
from beastmind.rules.core import FightCore, Numbers, Status, Winner
from beastmind.rules.fights import Fights
from beastmind.rules.game import Game


@per_game
def check_step(fight: Any, before: Any) -> None:
    """Assert the game's own invariants, if it has any. `before` is the fight a step earlier."""


@per_game
def check_shared(fight: FightCore, before: FightCore) -> None:
    assert fight.count == before.count, "the number of combatants is fixed"
    assert fight.decisions == before.decisions + 1, "a step adds one to `decisions`"
    assert fight.round_number >= before.round_number, "`round_number` never falls"
    for slot in range(fight.count):
        now, was = fight.combatants[slot], before.combatants[slot]
        assert now.slot == slot, "a combatant's `slot` is its index"
        listed = has_bit(fight.teams[now.side].active, slot)
        assert listed == (now.status == Status.ACTIVE), "a team's `active` lists who is active"
        assert now.status != Status.WAITING or was.status == Status.WAITING, "no one waits again"
        assert now.status == Status.FLED or was.status != Status.FLED, "those who flee stay away"
    assert 0 <= fight.actor < fight.count, "the actor is one of the combatants"
    if fight.winner == Winner.NONE:
        actor = fight.combatants[fight.actor]
        assert actor.status == Status.ACTIVE, "the actor is in the fight"
        assert actor.side == fight.side, "`side` is the actor's side"


@compiled
def check_winner(winner: Winner, party_is_left: bool, foes_are_left: bool) -> None:
    """For a game that is won by the last side standing."""
    assert (winner == Winner.FOES) == (not party_is_left), "the foes win when the party is gone"
    assert (winner == Winner.PARTY) == (party_is_left and not foes_are_left), "and the reverse"


@per_game_kernel
def _check(records: Records, index: Numbers, before: Records) -> None:
    for row in range(len(index)):
        check_shared(records[index[row]], before[row])
        check_step(records[index[row]], before[row])


def check_invariants(game: Game, fights: Fights, before: Fights) -> None:
    """Raise AssertionError if a step broke an invariant. `before` is a `copy()` from before it."""
    game.load_invariants()
    _check(fights.kernel_input, fights.index, before.records)
