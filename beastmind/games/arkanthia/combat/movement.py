"""Movement competes with acting: a step leaves the action, and anything longer takes the turn."""

from math import sqrt

from beastmind.jit.decorators import compiled, inlined
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray, emit
from beastmind.rules.teams import enemies_of
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, is_to_place
from ..events import Happened
from ..state import Fight, Fighter
from .fighters import set_status
from .ground import (
    Spot,
    at_distance,
    centre_of,
    closed_in,
    distance,
    nearest,
    on_field,
    spot_of,
    to_edge,
    to_nearest,
    to_place,
    within,
)

CLEARANCE = 10  # how far beyond an enemy's strike a stalker stops
HALF_ROOT = sqrt(0.5)
# Straight away, then veering by 45 and 90 degrees, each as a cosine and a sine.
DIRECTIONS_BACK = (
    (1.0, 0.0),
    (HALF_ROOT, HALF_ROOT),
    (HALF_ROOT, -HALF_ROOT),
    (0.0, 1.0),
    (0.0, -1.0),
)


@compiled
def step_left(fight: Fight, fighter: Fighter) -> int:
    """How far the actor can still move and then act. If negative, it has no action left."""
    return fighter.step - fight.moved


@compiled
def backed_away(fight: Fight, fighter: Fighter, length: int) -> Spot:
    """Where backing away ends: the direction that leaves the most room, within the field."""
    start, enemies = spot_of(fighter), enemies_of(fight, fighter)
    threat = spot_of(fight.fighters[nearest(fight, start, enemies)])
    ahead = at_distance(threat, start, length)
    x, y = start.x - ahead.x, start.y - ahead.y
    best, most = start, -1
    for cosine, sine in DIRECTIONS_BACK:
        way = Spot(start.x + int(x * cosine - y * sine), start.y + int(x * sine + y * cosine))
        spot = on_field(fight.field, way)
        if most >= 0 and within(spot, threat, most):
            continue
        room = to_nearest(fight, spot, enemies)
        if room > most:
            best, most = spot, room
    return best


@compiled
def towards_edge(fight: Fight, fighter: Fighter) -> Spot:
    """Where a run towards the nearest edge ends."""
    field, (x, y) = fight.field, spot_of(fighter)
    edge = to_edge(field, Spot(x, y))
    length = min(edge, fighter.range)
    if edge == field.north - y:
        return Spot(x, y + length)
    if edge == y - field.south:
        return Spot(x, y - length)
    return Spot(x + length if edge == field.east - x else x - length, y)


@compiled
def travel(fighter: Fighter, verb: int, gap: int, wanted_gap: int) -> int:
    """How far an aimed move goes towards its target. It is negative when a stalker backs off."""
    most = fighter.step if verb == Aimed.STEP_TO else fighter.range
    return max(-most if verb == Aimed.STALK else 0, min(gap - wanted_gap, most))


@compiled
def aimed_move(fight: Fight, fighter: Fighter, verb: int, target: Fighter) -> tuple[Spot, int]:
    """Where an aimed move ends, and how far it travels."""
    start, goal, clear = spot_of(fighter), spot_of(target), target.striking_distance + CLEARANCE
    gap = distance(start, goal)
    length = travel(fighter, verb, gap, clear if verb == Aimed.STALK else fight.house.melee_reach)
    return on_field(fight.field, at_distance(start, goal, gap - length)), length


@compiled
def towards(start: Spot, goal: Spot, most: int) -> tuple[Spot, int]:
    """Where a move of at most this length towards the goal ends, and how far it travels."""
    gap = distance(start, goal)
    return at_distance(start, goal, max(0, gap - most)), min(gap, most)


@inlined
def destination(fight: Fight, fighter: Fighter, action: int) -> tuple[Spot, int]:
    """Where a move ends, and how much of Range it spends."""
    start = spot_of(fighter)
    if action == Plain.FLEE:
        spot = towards_edge(fight, fighter)
        return spot, distance(start, spot)
    if is_to_place(action):
        most = fighter.step if action == Plain.STEP_TO_PLACE else fighter.range
        return towards(start, centre_of(fight), most)
    if action < PLAIN_VERBS:
        most = fighter.step if action == Plain.STEP_BACK else fighter.range
        spot = backed_away(fight, fighter, most)
        return spot, min(most, distance(start, spot))
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    spot, length = aimed_move(fight, fighter, verb, fight.fighters[slot])
    return spot, length if length >= 0 else min(-length, distance(start, spot))


@compiled
def gap_after(fight: Fight, action: int, spot: Spot) -> int:
    """How far a move ends from its target, the place, the nearest enemy or the edge."""
    if action == Plain.FLEE:
        return to_edge(fight.field, spot)
    if is_to_place(action):
        return to_place(fight, spot)
    if action < PLAIN_VERBS:
        return to_nearest(fight, spot, fight.teams[1 - fight.side].active)
    return distance(spot, spot_of(fight.fighters[(action - PLAIN_VERBS) // AIMED_VERBS]))


@compiled
def move(fight: Fight, tray: Tray, fighter: Fighter, action: int) -> None:
    spot, length = destination(fight, fighter, action)
    fighter.only_moved, fighter.last_x, fighter.last_y = True, fighter.x, fighter.y
    fighter.x, fighter.y = spot
    fight.has_moved, fight.moved = True, length
    gap = gap_after(fight, action, spot)
    emit(tray, Happened.MOVED, fighter.slot, action, length, gap)
    if action == Plain.FLEE and gap == 0:
        set_status(fight, fighter, Status.FLED)
        emit(tray, Happened.FLED, fighter.slot)


@compiled
def close_in(tray: Tray, fighter: Fighter, target: Fighter, reach: int) -> None:
    """Take the step that comes with an action, if the target is not yet in reach."""
    length = distance(spot_of(fighter), spot_of(target)) - reach
    if length > 0:
        fighter.x, fighter.y = closed_in(spot_of(fighter), spot_of(target), reach)
        emit(tray, Happened.CLOSED, fighter.slot, length)
