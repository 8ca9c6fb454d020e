"""The free move, Reposition and difficult ground."""

from beastmind.jit.bitsets import bit, bit_count, has_bit
from beastmind.jit.decorators import compiled
from beastmind.rules.dice import Tray, emit
from beastmind.rules.slots import NOBODY, first_of
from beastmind.rules.teams import allies_of, enemies_of
from ..events import Happened, Purpose
from ..state import Beast, Fight
from .beasts import new_huddle, pair_of
from .pools import agility_pool, passes
from .positioning import cornered, hindered, huddle_of, in_huddle, in_zone


@compiled
def leave_position(fight: Fight, beast: Beast) -> None:
    """The benefits of a position last only until their holder moves."""
    beast.high_ground = beast.cover = beast.obscured = beast.cornered = False
    beast.flanked_by = 0
    for slot in range(fight.count):
        flanked = fight.beasts[slot]
        if flanked.flanked_by:
            others = flanked.flanked_by & ~bit(beast.slot)
            flanked.flanked_by = others if bit_count(others) >= 2 else 0


@compiled
def leave_zone(fight: Fight, beast: Beast) -> None:
    left = in_zone(fight, beast.zone)
    fight.turn.left_an_enemy |= left & enemies_of(fight, beast) != 0
    beast.parted_from |= left
    for slot in range(fight.count):
        fight.beasts[slot].parted_from |= has_bit(left, slot) << beast.slot


@compiled
def move(fight: Fight, tray: Tray, beast: Beast, zone: int, towards: int, is_action: bool) -> bool:
    """Go Close to `towards`, or stand alone if that is NOBODY. False if the terrain stops it."""
    if (towards != NOBODY or zone != beast.zone) and hindered(fight, beast, zone):
        pool = agility_pool(fight, beast, is_action and fight.turn.direct)
        difficulty = fight.house.terrain_difficulty
        if not passes(fight, tray, beast.slot, Purpose.TERRAIN, pool, difficulty):
            return False
    fight.turn.was_cornered |= cornered(fight, beast)
    if zone != beast.zone:
        leave_zone(fight, beast)
        beast.zone = zone
        beast.binder.huddle = new_huddle(fight)
        emit(tray, Happened.ENTERED, beast.slot, zone)
    leave_position(fight, beast)
    if towards == NOBODY:
        beast.huddle = new_huddle(fight)
    else:
        beast.huddle = huddle_of(fight, towards)
        emit(tray, Happened.CLOSED, beast.slot, towards)
    return True


@compiled
def get_close(fight: Fight, tray: Tray, beast: Beast, target: int, is_action: bool) -> bool:
    """Go Close to the target with the free move or a Reposition. False if that fails."""
    if beast.huddle == huddle_of(fight, target):
        return True
    if not is_action:
        fight.turn.moved = True
    return move(fight, tray, beast, pair_of(fight, target).zone, target, is_action)


@compiled
def take_flank(fight: Fight, beast: Beast, target: Beast) -> None:
    """Flank the target with an ally who is Close to it, preferring one who is not yet Flanking."""
    allies = in_huddle(fight, target.huddle) & allies_of(fight, beast)
    partner = first_of(allies & ~target.flanked_by or allies)
    target.flanked_by |= bit(beast.slot) | bit(partner)
