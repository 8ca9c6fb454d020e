"""The value of standing on a spot: the best opportunity from there, less the danger.

`greedy` values many spots for each decision, so it first builds an influence map. With a `slack`, a
function returns an upper bound for every spot within that distance.
"""

from typing import Annotated

from beastmind.jit.bitsets import has_bit
from beastmind.jit.decorators import compiled, inlined
from beastmind.jit.records import Int64, Record
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.teams import allies_of
from ..actions import MAX_WEAPONS
from ..combat.ground import Spot, distance, nearest, spot_of, squared, squared_limit, within
from ..combat.threats import power_between
from ..state import Fight, Fighter

ROUNDING = 5  # centimetres: more than a move and a step can gain by being rounded
ALL_WEAPONS = MAX_COMBATANTS * MAX_WEAPONS


class ThreatRing(Record):
    """The ring of ground around an enemy in which one weapon is its best attack."""

    x: Int64
    y: Int64
    inner: Int64  # both radii are squared
    outer: Int64
    damage: float


class Attractor(Record):
    """Something worth being near: an enemy to attack with one weapon, or a patient."""

    slot: Int64
    x: Int64
    y: Int64
    reach: Int64  # with a step
    gain: float
    pull: float  # the share of the gain that counts, which fades with each run needed
    ready: float  # a further share, if no run is needed


class ObjectiveField(Record):
    """What an objective adds to the value of a spot. It is never negative."""

    x: Int64  # the place
    y: Int64
    radius: Int64
    gap: Int64  # from the actor to the place
    progress: float  # for a whole run towards the place
    inside: float
    clear: float  # for being `clearance` or more from every enemy
    clearance: float
    enemies: Int64


class InfluenceMap(Record):
    run: float  # the actor's Range
    exposure: float  # the actor's chance of failing to Dodge
    own_value: float  # the cost of each point of damage to the actor
    caution: float
    best_opportunity: float  # an upper bound for the whole field
    has_objective: bool
    objective: ObjectiveField
    ring_count: Int64
    attractor_count: Int64
    rings: Annotated[list[ThreatRing], ALL_WEAPONS]
    attractors: Annotated[list[Attractor], ALL_WEAPONS]


@inlined
def outdone_within(enemy: Fighter, which: int) -> int:
    """The squared distance within which the enemy prefers another weapon, or -1."""
    limit, power = -1, enemy.weapons[which].power
    for other in range(enemy.weapon_count):
        rival = enemy.weapons[other]
        stronger = (rival.power > power) | ((rival.power == power) & (other < which))
        if stronger & (rival.ammo != 0):
            limit = max(limit, squared_limit(rival.reach + enemy.step))
    return limit


@inlined
def add_rings(
    influence: InfluenceMap,
    fight: Fight,
    fighter: Fighter,
    enemy: Fighter,
    turns: float,
    if_shared: float,
) -> None:
    """Add an enemy's threat. Damage that could go to an ally anyway is scaled by `if_shared`."""
    there, allies, elsewhere = spot_of(enemy), allies_of(fight, fighter), 0.0
    if allies:
        ally = fight.fighters[nearest(fight, there, allies)]
        elsewhere = power_between(enemy, there, spot_of(ally))
    for which in range(enemy.weapon_count):
        weapon, ring = enemy.weapons[which], influence.rings[influence.ring_count]
        reach, shared = weapon.reach + enemy.step, min(weapon.power, elsewhere)
        ring.x, ring.y = there
        ring.inner, ring.outer = outdone_within(enemy, which), squared_limit(reach)
        ring.damage = (weapon.power - shared + if_shared * shared) * turns
        could_enter = within(spot_of(fighter), there, reach + fighter.range + ROUNDING)
        influence.ring_count += could_enter & (weapon.ammo != 0) & (ring.inner < ring.outer)


@inlined
def add_attractor(
    influence: InfluenceMap, other: Fighter, reach: int, gain: float, pull: float, ready: float
) -> None:
    attractor = influence.attractors[influence.attractor_count]
    attractor.slot, attractor.x, attractor.y = other.slot, other.x, other.y
    attractor.reach, attractor.gain, attractor.pull, attractor.ready = reach, gain, pull, ready
    influence.attractor_count += 1
    influence.best_opportunity = max(influence.best_opportunity, gain * (pull + ready))


@inlined
def danger(influence: InfluenceMap, spot: Spot, slack: int) -> float:
    damage = 0.0
    for index in range(influence.ring_count):
        ring = influence.rings[index]
        enemy = Spot(ring.x, ring.y)
        gap = (distance(spot, enemy) + slack) ** 2 if slack else squared(spot, enemy)
        damage += ring.damage * ((ring.inner < gap) & (gap <= ring.outer))
    return influence.caution * (damage * influence.exposure * influence.own_value)


@compiled
def objective_value(influence: InfluenceMap, spot: Spot, slack: int) -> float:
    field = influence.objective
    gap = max(0, distance(spot, Spot(field.x, field.y)) - slack - field.radius)
    runs = max(-1.0, min((field.gap - gap) / influence.run, 1.0))
    room = field.clearance
    for index in range(influence.attractor_count if field.clear else 0):
        attractor = influence.attractors[index]
        if has_bit(field.enemies, attractor.slot):
            room = min(room, distance(spot, Spot(attractor.x, attractor.y)) + slack)
    at_the_place = field.progress * (1 + runs) + field.inside * (gap == 0)
    return at_the_place + field.clear * room / field.clearance


@inlined
def opportunity(influence: InfluenceMap, spot: Spot, slack: int) -> float:
    best = 0.0
    for index in range(influence.attractor_count):
        attractor = influence.attractors[index]
        gap = distance(spot, Spot(attractor.x, attractor.y)) - slack - attractor.reach
        runs = max(0, gap) / influence.run
        share = attractor.pull / (1 + runs) + attractor.ready * (runs == 0)
        best = max(best, attractor.gain * share)
    return best + objective_value(influence, spot, slack) if influence.has_objective else best


@inlined
def position_value(influence: InfluenceMap, spot: Spot, slack: int) -> float:
    return opportunity(influence, spot, slack) - danger(influence, spot, slack)
