"""Invariants that hold after every step of any game, unless a GM has made a ruling."""

from typing import Any

from beastmind.jit.bitsets import has_bit
from beastmind.jit.decorators import compiled, per_game, per_game_kernel
from beastmind.jit.records import Records
from beastmind.rules.core import FightCore, Goal, Numbers, Side, Status, Winner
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
    """For a fight that is won by the last side standing."""
    assert (winner == Winner.FOES) == (not party_is_left), "the foes win when the party is gone"
    assert (winner == Winner.PARTY) == (party_is_left and not foes_are_left), "and the reverse"


@per_game
def check_objective(fight: FightCore) -> None:
    """As `check_winner`, for a fight that may have an objective."""
    goal, last = fight.objective.goal, fight.objective.rounds
    party, foes = fight.teams[Side.PARTY].active, fight.teams[Side.FOES].active
    if goal == Goal.NONE and not fight.objective.protect:
        check_winner(fight.winner, party != 0, foes != 0)
        return
    assert fight.winner != Winner.NONE or (party != 0 and foes != 0), "a side with no one loses"
    assert not last or fight.round_number <= last, "the fight ends with its last round"
    ward_is_out = target_is_left = False
    for slot in range(fight.count):
        status = fight.combatants[slot].status
        ward_is_out |= has_bit(fight.objective.protect, slot) and status == Status.OUT
        target_is_left |= has_bit(fight.objective.defeat, slot) and status <= Status.ACTIVE
    assert not ward_is_out or fight.winner == Winner.FOES, "the party loses with its ward"
    if goal == Goal.DEFEAT and party and not ward_is_out:
        assert target_is_left or fight.winner == Winner.PARTY, "beating the target wins"
    if fight.winner == Winner.PARTY and foes:
        assert party != 0 and goal != Goal.NONE, "only a goal wins while foes are left"
        assert goal != Goal.DEFEAT or not target_is_left, "the target must be beaten"
        on_time = fight.round_number == last
        assert on_time or goal == Goal.DEFEAT or goal == Goal.ESCAPE, "the rounds must pass"


@per_game_kernel
def _check(records: Records, index: Numbers, before: Records) -> None:
    for row in range(len(index)):
        check_shared(records[index[row]], before[row])
        check_step(records[index[row]], before[row])


def check_invariants(game: Game, fights: Fights, before: Fights) -> None:
    """Raise AssertionError if a step broke an invariant. `before` is a `copy()` from before it."""
    game.load_invariants()
    _check(fights.kernel_input, fights.index, before.records)
