"""The field: a map to scale, with each fighter's reach and range, and the coming turns."""

from dataclasses import replace

from beastmind.rules.core import Status
from beastmind.rules.text.field import Circle, Field, Map, Token, Turn, turns
from ..combat.count import multiple_after, tie_order
from ..combat.ground import has_place
from ..combat.weapons import is_missile
from ..state import METRE, Fight, Fighter
from .conditions import borne
from .names import ArkanthiaNames
from .units import on_count


def _reaches(fighter: Fighter) -> dict[str, float]:
    weapons = fighter.weapons[: fighter.weapon_count]
    missiles = [int(one.reach) for one in weapons if is_missile(one) and one.ammo]
    lengths = {"strikes": int(fighter.striking_distance), "runs": int(fighter.range)}
    lengths |= {"shoots": max(missiles)} if missiles else {}
    return {verb: length / METRE for verb, length in lengths.items()}


def _next_turn(fighter: Fighter) -> int:
    """One who is knocked down loses a turn."""
    count = int(fighter.next_turn)
    return int(multiple_after(count, fighter.initiative)) if fighter.down else count


def with_the_ground(names: ArkanthiaNames, fight: Fight, by_sides: Field) -> Field:
    everyone = fight.fighters[: fight.count]
    lying = [one for one in everyone if one.status in (Status.ACTIVE, Status.OUT)]
    active = [one for one in lying if one.status == Status.ACTIVE]
    edges, place = fight.field, fight.place
    west, south, east, north = (
        int(edge) / METRE for edge in (edges.west, edges.south, edges.east, edges.north)
    )
    areas = []
    if has_place(fight):
        areas.append(
            Circle(names.place, *(int(n) / METRE for n in (place.x, place.y, place.radius)))
        )
    ground = Map(
        "m",
        (west, south, east, north),
        {names.of(one.slot): (int(one.x) / METRE, int(one.y) / METRE) for one in lying},
        {names.of(one.slot): _reaches(one) for one in active},
        areas,
        "place {who} {x} {y}",
    )
    coming = sorted(
        active, key=lambda one: (one.slot != fight.actor, _next_turn(one), tie_order(one))
    )
    counts = [fight.clock if one.slot == fight.actor else _next_turn(one) for one in coming]
    order = [
        Turn(names.of(one.slot), f"{on_count(at)}") for one, at in zip(coming, counts, strict=True)
    ]
    tokens = {
        names.of(one.slot): Token(
            durations={name: turns(left) for name, left in borne(names, one).items()}
        )
        for one in everyone
    }
    return replace(
        by_sides, order=order, tokens=tokens, map=ground, ruling="place {who} near {other}"
    )
