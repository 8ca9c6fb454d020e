"""What it is worth to stand on a spot: the best thing to do from there, less the danger.

`greedy` asks this of many spots for each decision, so it first draws the field as a chart. With a
`slack`, the answer is the best that any spot within that length could have.
"""

from typing import Annotated

from beastmind.games.arkanthia.actions import MAX_WEAPONS
from beastmind.games.arkanthia.combat.fighters import allies_of
from beastmind.games.arkanthia.combat.ground import (
    Spot,
    distance,
    nearest,
    spot_of,
    squared,
    squared_limit,
    within,
)
from beastmind.games.arkanthia.combat.threats import power_between
from beastmind.games.arkanthia.state import Fight, Fighter
from beastmind.jit.decorators import inlined
from beastmind.jit.records import Int64, Record
from beastmind.rules.core import MAX_COMBATANTS

ROUNDING = 5  # centimetres: more than a move and a step can gain by being rounded
ALL_WEAPONS = MAX_COMBATANTS * MAX_WEAPONS


class Ring(Record):
    """The ground around an enemy on which one weapon is its best attack."""

    x: Int64
    y: Int64
    inner: Int64  # both radii are squared
    outer: Int64
    damage: float


class Lure(Record):
    """An enemy to attack with one weapon, or a patient."""

    x: Int64
    y: Int64
    reach: Int64  # with a step
    stakes: float
    pull: float  # the share of them that it promises, which fades with each run still to make
    ready: float  # more, if there is none


class Chart(Record):
    run: float  # the actor's Range
    exposure: float  # its chance of failing to Dodge
    own_worth: float  # per damage
    caution: float
    best_prospects: float  # anywhere
    ring_count: Int64
    lure_count: Int64
    rings: Annotated[list[Ring], ALL_WEAPONS]
    lures: Annotated[list[Lure], ALL_WEAPONS]


@inlined
def outdone_within(enemy: Fighter, which: int) -> int:
    """The squared distance up to which it would rather use another weapon, or -1."""
    limit, power = -1, enemy.weapons[which].power
    for other in range(enemy.weapon_count):
        rival = enemy.weapons[other]
        stronger = (rival.power > power) | ((rival.power == power) & (other < which))
        if stronger & (rival.ammo != 0):
            limit = max(limit, squared_limit(rival.reach + enemy.step))
    return limit


@inlined
def add_rings(
    chart: Chart, fight: Fight, fighter: Fighter, enemy: Fighter, turns: float, if_shared: float
) -> None:
    """Power that the enemy could bring against an ally anyway counts for only `if_shared`."""
    there, allies, elsewhere = spot_of(enemy), allies_of(fight, fighter), 0.0
    if allies:
        ally = fight.fighters[nearest(fight, there, allies)]
        elsewhere = power_between(enemy, there, spot_of(ally))
    for which in range(enemy.weapon_count):
        weapon, ring = enemy.weapons[which], chart.rings[chart.ring_count]
        reach, shared = weapon.reach + enemy.step, min(weapon.power, elsewhere)
        ring.x, ring.y = there
        ring.inner, ring.outer = outdone_within(enemy, which), squared_limit(reach)
        ring.damage = (weapon.power - shared + if_shared * shared) * turns
        could_enter = within(spot_of(fighter), there, reach + fighter.range + ROUNDING)
        chart.ring_count += could_enter & (weapon.ammo != 0) & (ring.inner < ring.outer)


@inlined
def add_lure(
    chart: Chart, spot: Spot, reach: int, stakes: float, pull: float, ready: float
) -> None:
    lure = chart.lures[chart.lure_count]
    lure.x, lure.y = spot
    lure.reach, lure.stakes, lure.pull, lure.ready = reach, stakes, pull, ready
    chart.lure_count += 1
    chart.best_prospects = max(chart.best_prospects, stakes * (pull + ready))


@inlined
def danger(chart: Chart, spot: Spot, slack: int) -> float:
    damage = 0.0
    for index in range(chart.ring_count):
        ring = chart.rings[index]
        enemy = Spot(ring.x, ring.y)
        gap = (distance(spot, enemy) + slack) ** 2 if slack else squared(spot, enemy)
        damage += ring.damage * ((ring.inner < gap) & (gap <= ring.outer))
    return chart.caution * (damage * chart.exposure * chart.own_worth)


@inlined
def prospects(chart: Chart, spot: Spot, slack: int) -> float:
    best = 0.0
    for index in range(chart.lure_count):
        lure = chart.lures[index]
        runs = max(0, distance(spot, Spot(lure.x, lure.y)) - slack - lure.reach) / chart.run
        best = max(best, lure.stakes * (lure.pull / (1 + runs) + lure.ready * (runs == 0)))
    return best


@inlined
def standing(chart: Chart, spot: Spot, slack: int) -> float:
    return prospects(chart, spot, slack) - danger(chart, spot, slack)
