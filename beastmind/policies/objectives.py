"""What an objective asks of each side. A game's scripts turn these answers into choices."""

from math import log

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import per_game
from beastmind.rules.core import Combatant, FightCore, Goal, Side
from beastmind.rules.objectives import at_place, has_objective, rounds_left
from beastmind.rules.teams import effective_hp

USUAL_ROUNDS = 6.0  # that a fight to the finish takes


@per_game
def key_members(fight: FightCore, side: int) -> int:
    """Those whose loss ends the fight: the party's wards, or the foes that it must defeat."""
    keys = fight.objective.protect if side == Side.PARTY else fight.objective.defeat
    return keys & fight.teams[side].active


@per_game
def key_targets(fight: FightCore, actor: Combatant) -> int:
    """The enemies whose fall helps most: those above, or those who keep the place from the foes."""
    keys = key_members(fight, 1 - actor.side)
    if not keys and fight.objective.goal == Goal.HOLD and actor.side == Side.FOES:
        return at_place(fight) & fight.teams[Side.PARTY].active
    return keys


@per_game
def is_key_member(fight: FightCore, actor: Combatant) -> bool:
    return has_bit(key_members(fight, actor.side), actor.slot)


@per_game
def wants_the_place(fight: FightCore, actor: Combatant) -> bool:
    """Whether the actor should be at the objective's place: to hold it, take it, or escape."""
    goal = fight.objective.goal
    return goal == Goal.HOLD or (goal == Goal.ESCAPE and actor.side == Side.PARTY)


@per_game
def wins_on_time(fight: FightCore, side: int) -> bool:
    """Whether this side wins if the rounds run out."""
    goal = fight.objective.goal
    party_does = goal == Goal.SURVIVE or goal == Goal.HOLD
    return fight.objective.rounds > 0 and party_does == (side == Side.PARTY)


@per_game
def _exposure(fight: FightCore, side: int) -> float:
    """The log of how much sooner the side loses through its key members than as a whole."""
    keys, whole, of_keys = key_members(fight, side), 1, 1
    for slot in set_bits(fight.teams[side].active):
        hp = effective_hp(fight, fight.combatants[slot])
        whole += hp
        of_keys += hp * has_bit(keys, slot)
    return log(whole / of_keys) if keys else 0.0


@per_game
def advantage_from_objective(fight: FightCore) -> float:
    """A rough term for the heuristic value. It is positive if the objective favours the party."""
    if not has_objective(fight.objective):
        return 0.0
    advantage = _exposure(fight, Side.FOES) - _exposure(fight, Side.PARTY)
    if fight.objective.rounds:
        haste = max(0.0, log(USUAL_ROUNDS / max(1, rounds_left(fight))))
        advantage += haste if wins_on_time(fight, Side.PARTY) else -haste
    party = fight.teams[Side.PARTY].active
    if fight.objective.goal == Goal.ESCAPE:
        advantage += 1 + bit_count(party & at_place(fight)) / max(1, bit_count(party))
    elif fight.objective.goal == Goal.HOLD and not party & at_place(fight):
        advantage -= 1.0 if at_place(fight) else 0.25
    return advantage
