"""How an objective changes `greedy`'s scores: whom it is worth hitting, and where to stand.

`benchmarks/arkanthia_objectives.py` measures the result, and fits the weights.
"""

from beastmind.jit.bitsets import bit, bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.jit.records import Record
from beastmind.policies.objectives import is_key_member, key_members, key_targets, wins_on_time
from beastmind.rules.core import Goal, Side
from beastmind.rules.objectives import at_place, rounds_left
from beastmind.rules.teams import allies_of, enemies_of
from ..combat.ground import spot_of, to_place
from ..combat.threats import menaces, turns_before
from ..state import Fight, Fighter
from .assessment import ACTIONS, MEDICINE, Decision, Weights, threat
from .heuristic_value import clears_the_way
from .position_value import add_rings, position_value

TINY = 1e-9


class ObjectiveWeights(Record):
    """A spot's values are in the worth of the actor's best attack."""

    key_target: float = 1.5  # the share of its side's threat that a ward or a target stands for
    holder: float = 1.06  # likewise, for those who keep the place from the foes
    leading_runner: float = 3.66  # more for an enemy who is at the place that it escapes to
    menace: float = 0.0887  # more for an enemy who could attack a ward or a target
    own_life: float = 4.29  # as `key_target`, when the actor is the one
    key_clear: float = 0.728  # for a ward or a target, of keeping away from the enemy
    clearance: float = 47.3  # runs
    horizon: float = 23.4  # the rounds left from which time counts in full
    stalling_caution: float = 4.65
    stalling_approach: float = 0.175
    stalling_clear: float = 0.309
    hurried_caution: float = 0.126
    hurried_approach: float = 1.5
    hold_alone: float = 33.3  # being at the place, when no ally is
    hold_together: float = 0.58
    take_empty: float = 0.351  # for a foe, when no one is there
    take_held: float = 0.0299
    escape: float = 9.16
    intercept: float = 0.19  # for a foe, being where the party escapes to
    inside: float = 0.449  # being at the place, beside a run's progress towards it
    stakes: float = 1.73  # points of damage to the actor that are added to the unit


@compiled
def threat_of(fight: Fight, members: int, weights: Weights) -> float:
    total = 0.0
    for slot in set_bits(members):
        total += threat(fight.fighters[slot], weights)
    return total


@compiled
def stands_for(fight: Fight, key: Fighter, keys: int, weights: Weights) -> float:
    """The threat of the rest of its side that goes with a key member, over its own.

    The party loses with any one ward, but it must beat every target, and be driven off a place.
    """
    is_a_ward = has_bit(fight.objective.protect, key.slot)
    rest = fight.teams[key.side].active & ~(bit(key.slot) if is_a_ward else keys)
    share = threat_of(fight, rest, weights) / (1 if is_a_ward else bit_count(keys))
    return share / (threat(key, weights) + TINY)


@compiled
def importance(
    fight: Fight, fighter: Fighter, enemy: Fighter, weights: Weights, aims: ObjectiveWeights
) -> float:
    """How many times its usual worth an enemy has."""
    keys, factor = key_targets(fight, fighter), 1.0
    if has_bit(keys, enemy.slot):
        share = aims.key_target if key_members(fight, enemy.side) else aims.holder
        factor += share * stands_for(fight, enemy, keys, weights)
    if fight.objective.goal == Goal.ESCAPE and enemy.side == Side.PARTY:
        factor += aims.leading_runner / (1 + to_place(fight, spot_of(enemy)) / enemy.range)
    return factor + aims.menace * menaces(fight, enemy, key_members(fight, fighter.side))


@compiled
def pull_of_the_place(fight: Fight, fighter: Fighter, aims: ObjectiveWeights) -> float:
    if fight.objective.goal == Goal.ESCAPE:
        return (
            aims.escape * (not clears_the_way(fight))
            if fighter.side == Side.PARTY
            else aims.intercept
        )
    if fight.objective.goal != Goal.HOLD:
        return 0.0
    others = at_place(fight) & ~bit(fighter.slot)
    if fighter.side == Side.PARTY:
        return aims.hold_together if others & allies_of(fight, fighter) else aims.hold_alone
    return aims.take_held if others else aims.take_empty


@compiled
def guard_own_life(
    fight: Fight, fighter: Fighter, weights: Weights, aims: ObjectiveWeights, search: Decision
) -> float:
    """For a key member, whom the enemy prefer to its allies. Returns how much it should hide."""
    influence, keys = search.influence, key_members(fight, fighter.side)
    others = stands_for(fight, fighter, keys, weights)
    influence.own_value *= 1 + aims.own_life * others
    influence.ring_count = 0
    for slot in set_bits(enemies_of(fight, fighter)):
        enemy = fight.fighters[slot]
        turns = max(turns_before(enemy, fighter), weights.later_danger)
        add_rings(influence, fight, fighter, enemy, turns, 1.0)
    return aims.key_clear * others / (1 + others)


@compiled
def assess_objective(
    fight: Fight, fighter: Fighter, weights: Weights, aims: ObjectiveWeights, search: Decision
) -> None:
    """Amend what `assess_field` has worked out."""
    influence, field = search.influence, search.influence.objective
    clear, approach = 0.0, 1.0
    if is_key_member(fight, fighter):
        clear = guard_own_life(fight, fighter, weights, aims, search)
    is_chasing = fight.objective.goal == Goal.ESCAPE and fighter.side == Side.FOES
    if fight.objective.rounds and not is_chasing:
        urgency = min(1.0, aims.horizon / max(1, rounds_left(fight)))
        if wins_on_time(fight, fighter.side):
            influence.caution = weights.caution * aims.stalling_caution**urgency
            approach = aims.stalling_approach**urgency
            clear += aims.stalling_clear * urgency
        else:
            influence.caution *= aims.hurried_caution**urgency
            approach = aims.hurried_approach**urgency

    field.enemies, best_gain = enemies_of(fight, fighter), 0.0
    influence.best_opportunity = 0.0
    for slot in set_bits(field.enemies):
        factor = importance(fight, fighter, fight.fighters[slot], weights, aims)
        values = search.target_values[slot]
        for which in range(MEDICINE):
            values.gains[which] *= factor
        for verb in range(ACTIONS):
            values.best[verb] *= factor
        for index in range(influence.attractor_count):
            if influence.attractors[index].slot == slot:
                influence.attractors[index].gain *= factor
    for index in range(influence.attractor_count):
        attractor = influence.attractors[index]
        attractor.pull *= approach
        most = attractor.gain * (attractor.pull + attractor.ready)
        influence.best_opportunity = max(influence.best_opportunity, most)
        best_gain = max(best_gain, attractor.gain)

    unit = best_gain + aims.stakes * influence.own_value + TINY
    field.x, field.y, field.radius = fight.place.x, fight.place.y, fight.place.radius
    field.gap = to_place(fight, spot_of(fighter))
    field.progress = unit * pull_of_the_place(fight, fighter, aims)
    field.inside = field.progress * aims.inside
    field.clear, field.clearance = unit * clear, aims.clearance * fighter.range
    influence.best_opportunity += 2 * field.progress + field.inside + field.clear
    influence.has_objective = True
    search.here = position_value(influence, spot_of(fighter), 0)
