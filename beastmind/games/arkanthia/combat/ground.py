"""Spots and distances on the bounded field. No one blocks another's way."""

from math import sqrt
from typing import NamedTuple

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import enemies_of
from ..state import Battlefield, Fight, Fighter

FAR = 1 << 30


class Spot(NamedTuple):
    x: int
    y: int


@compiled
def spot_of(fighter: Fighter) -> Spot:
    return Spot(fighter.x, fighter.y)


@compiled
def has_place(fight: Fight) -> bool:
    return fight.place.radius > 0


@compiled
def centre_of(fight: Fight) -> Spot:
    return Spot(fight.place.x, fight.place.y)


@compiled
def squared(one: Spot, other: Spot) -> int:
    """The squared distance between two spots."""
    across, along = one.x - other.x, one.y - other.y
    return across * across + along * along


@compiled
def distance(one: Spot, other: Spot) -> int:
    return int(sqrt(squared(one, other)) + 0.5)


@compiled
def squared_limit(length: int) -> int:
    """The largest squared distance that rounds to this length."""
    return length * (length + 1)


@compiled
def within(one: Spot, other: Spot, length: int) -> bool:
    """The same as `distance(one, other) <= length`, without the root."""
    return squared(one, other) <= squared_limit(length)


@compiled
def at_distance(start: Spot, goal: Spot, gap: int) -> Spot:
    """The spot that is `gap` from the goal on the line to the start, and never farther."""
    length = sqrt(squared(start, goal))
    if length == 0:
        return Spot(goal.x + gap, goal.y)
    across, along = (start.x - goal.x) * gap / length, (start.y - goal.y) * gap / length
    return Spot(goal.x + int(across), goal.y + int(along))


@compiled
def closed_in(start: Spot, goal: Spot, reach: int) -> Spot:
    """Where a fighter at `start` ends up after closing to within `reach` of the goal."""
    return start if within(start, goal, reach) else at_distance(start, goal, reach)


@compiled
def on_field(field: Battlefield, spot: Spot) -> Spot:
    x, y = max(field.west, min(spot.x, field.east)), max(field.south, min(spot.y, field.north))
    return Spot(x, y)


@compiled
def to_edge(field: Battlefield, spot: Spot) -> int:
    return min(spot.x - field.west, field.east - spot.x, spot.y - field.south, field.north - spot.y)


@compiled
def to_place(fight: Fight, spot: Spot) -> int:
    """How far the spot is outside the objective's place."""
    return max(0, distance(spot, centre_of(fight)) - fight.place.radius)


@compiled
def nearest(fight: Fight, spot: Spot, among: int) -> int:
    """The slot of the fighter nearest to the spot, or NOBODY."""
    found, least = NOBODY, 0
    for slot in set_bits(among):
        gap = squared(spot, spot_of(fight.fighters[slot]))
        if found == NOBODY or gap < least:
            found, least = slot, gap
    return found


@compiled
def to_nearest(fight: Fight, spot: Spot, among: int) -> int:
    """The distance from the spot to the nearest of these fighters, or FAR if there are none."""
    least = FAR * FAR
    for slot in set_bits(among):
        least = min(least, squared(spot, spot_of(fight.fighters[slot])))
    return int(sqrt(least) + 0.5)


@compiled
def around(fight: Fight, spot: Spot, length: int, among: int) -> int:
    """The fighters who are within this length of the spot."""
    found = 0
    for slot in set_bits(among):
        found |= within(spot, spot_of(fight.fighters[slot]), length) << slot
    return found


@compiled
def engaged(fight: Fight, fighter: Fighter, spot: Spot) -> bool:
    """Whether the fighter would have an enemy in melee reach at this spot."""
    return around(fight, spot, fight.house.melee_reach, enemies_of(fight, fighter)) != 0


@compiled
def bound_field(fight: Fight, margin: int) -> None:
    """Put the edges this far beyond the outermost combatants, and the centre of any place."""
    field = fight.field
    field.west, field.east, field.south, field.north = FAR, -FAR, FAR, -FAR
    for slot in range(fight.count + has_place(fight)):
        x, y = spot_of(fight.fighters[slot]) if slot < fight.count else centre_of(fight)
        field.west, field.east = min(field.west, x - margin), max(field.east, x + margin)
        field.south, field.north = min(field.south, y - margin), max(field.north, y + margin)
