"""An encounter's `objective`: surviving, holding a place, defeating, escaping and protecting.

A game calls `objective_ends_fight` after anything that may knock out or move someone, before it
looks for a side with no one left. It calls `objective_ends_round` as each round ends.
"""

from enum import IntEnum

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import compiled, per_game
from beastmind.rules.core import FightCore, Goal, Objective, Side, Status, Winner, declare_winner
from beastmind.rules.dice import OBJECTIVE, Tray, emit


class Result(IntEnum):
    MET = 0
    FAILED = 1
    WARD_LOST = 2


@per_game
def at_place(fight: FightCore) -> int:
    """The active combatants at the place to hold or escape to. A game with places supplies it."""
    return 0


@compiled
def has_objective(objective: Objective) -> bool:
    return (objective.goal != Goal.NONE) | (objective.protect != 0)


@per_game
def rounds_left(fight: FightCore) -> int:
    """Of a timed objective, counting this one."""
    return fight.objective.rounds - max(1, fight.round_number) + 1


@per_game
def _decide(fight: FightCore, tray: Tray, result: Result) -> bool:
    emit(tray, OBJECTIVE, 0, result)
    declare_winner(fight, tray, Winner.PARTY if result == Result.MET else Winner.FOES)
    return True


@per_game
def _is_defeated(fight: FightCore, targets: int) -> bool:
    """A foe that has fled, surrendered or changed sides is as beaten as one that is out."""
    for slot in set_bits(targets):
        foe = fight.combatants[slot]
        if foe.side == Side.FOES and (foe.status == Status.ACTIVE or foe.status == Status.WAITING):
            return False
    return True


@per_game
def _decided_by_who_is_left(fight: FightCore, tray: Tray) -> bool:
    objective, party = fight.objective, fight.teams[Side.PARTY].active
    for slot in set_bits(objective.protect):
        ward = fight.combatants[slot]
        if ward.status == Status.OUT and ward.side == Side.PARTY:
            return _decide(fight, tray, Result.WARD_LOST)
    defeated = objective.goal == Goal.DEFEAT and _is_defeated(fight, objective.defeat)
    escaped = objective.goal == Goal.ESCAPE and not party & ~at_place(fight)
    return party != 0 and (defeated or escaped) and _decide(fight, tray, Result.MET)


@per_game
def objective_ends_fight(fight: FightCore, tray: Tray) -> bool:
    """Declare the winner if a ward is out, the target is defeated, or the party has escaped."""
    undecided = has_objective(fight.objective) and fight.winner == Winner.NONE
    return undecided and _decided_by_who_is_left(fight, tray)


@per_game
def objective_ends_round(fight: FightCore, tray: Tray) -> bool:
    """Declare the winner if the place is lost, or the rounds have run out."""
    objective = fight.objective
    if objective.goal == Goal.NONE or fight.round_number == 0:
        return False
    if objective.goal == Goal.HOLD:
        there = at_place(fight)
        if there and not there & fight.teams[Side.PARTY].active:
            return _decide(fight, tray, Result.FAILED)
    if not objective.rounds or fight.round_number < objective.rounds:
        return False
    outlasted = objective.goal == Goal.SURVIVE or objective.goal == Goal.HOLD
    is_met = outlasted and fight.teams[Side.PARTY].active != 0
    return _decide(fight, tray, Result.MET if is_met else Result.FAILED)
