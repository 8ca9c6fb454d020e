"""Close, Near and Far, and the benefits of a position.

A huddle is a group of combatants who are Close to each other. The rest of their zone is Near, and
any other zone is Far.
"""

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.rules.core import Status
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import enemies_of
from ..state import BINDER, Beast, Condition, Feature, Fight
from .beasts import form_of, pair_of
from .conditions import able_to_act, has, immobile


@inlined
def in_huddle(fight: Fight, huddle: int) -> int:
    members = 0
    for slot in range(fight.count):
        members |= (fight.beasts[slot].huddle == huddle) << slot
    return members & (fight.teams[0].active | fight.teams[1].active)


@inlined
def in_zone(fight: Fight, zone: int) -> int:
    members = 0
    for slot in range(fight.count):
        members |= (fight.beasts[slot].zone == zone) << slot
    return members & (fight.teams[0].active | fight.teams[1].active)


@compiled
def huddle_of(fight: Fight, who: int) -> int:
    return pair_of(fight, who).binder.huddle if who >= BINDER else fight.beasts[who].huddle


@inlined
def near_enemies(fight: Fight, beast: Beast) -> int:
    """The enemies in the beast's zone, Close or not."""
    return in_zone(fight, beast.zone) & enemies_of(fight, beast)


@inlined
def close_enemies(fight: Fight, beast: Beast) -> int:
    close = 0
    for slot in set_bits(enemies_of(fight, beast)):
        close |= (fight.beasts[slot].huddle == beast.huddle) << slot
    return close


@compiled
def zone_has(fight: Fight, zone: int, feature: Feature) -> bool:
    return has_bit(fight.zones[zone], feature)


@inlined
def cornered(fight: Fight, beast: Beast, arriving: int = 0) -> bool:
    """Cornered: in a dead end with two or more enemies Close, counting `arriving` more.

    A GM may also declare it.
    """
    if beast.cornered or not zone_has(fight, beast.zone, Feature.DEAD_END):
        return beast.cornered
    return bit_count(close_enemies(fight, beast)) + arriving >= 2


@compiled
def obscured(fight: Fight, beast: Beast) -> bool:
    return beast.in_smoke | beast.obscured | zone_has(fight, beast.zone, Feature.OBSCURED)


@compiled
def flanking(attacker: Beast, target: Beast) -> bool:
    return has_bit(target.flanked_by, attacker.slot)


@compiled
def has_free_move(fight: Fight, beast: Beast) -> bool:
    return not (fight.turn.moved | has(beast, Condition.SLOWED) | immobile(fight, beast))


@compiled
def hindered(fight: Fight, beast: Beast, zone: int) -> bool:
    """Whether the beast needs an Agility Test to enter this zone or to go Close in it."""
    return zone_has(fight, zone, Feature.DIFFICULT) & (not form_of(beast).mobile)


@compiled
def may_leave_zone(fight: Fight, beast: Beast) -> bool:
    """A beast cannot leave enemies behind on two turns in a row. That takes a Retreat."""
    running = beast.left_an_enemy and not fight.house.may_keep_leaving_zones
    return not (running and near_enemies(fight, beast))


@inlined
def guard_of(fight: Fight, who: int) -> int:
    """The latest beast to Guard `who` that is still Close and able to act, or NOBODY."""
    guards = pair_of(fight, who).binder.guards if who >= BINDER else fight.beasts[who].guards
    latest, since = NOBODY, -1
    for slot in set_bits(guards):
        guard = fight.beasts[slot]
        on_duty = guard.status == Status.ACTIVE and able_to_act(fight, guard)
        if on_duty and guard.huddle == huddle_of(fight, who) and guard.guarding_since > since:
            latest, since = slot, guard.guarding_since
    return latest
