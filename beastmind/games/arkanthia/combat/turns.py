"""Taking a turn, and advancing the count to the next one."""

from beastmind.jit.bitsets import bit, has_bit
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core
from beastmind.rules.core import SETTLE, START, Side, Status, Winner, declare_winner
from beastmind.rules.dice import Tray, emit
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, is_attack
from ..events import Happened
from ..state import FIGHT, Fight, Fighter
from .attacks import attack
from .count import (
    admit_joiners,
    begin_count,
    has_turns,
    next_up,
    roll_ties,
    schedule,
    update_round_number,
)
from .legal import find_targets
from .medicine import tend
from .movement import move
from .weapons import weapon_for


@compiled
def combat_ends(fight: Fight, tray: Tray) -> bool:
    """A side loses when it has no one on their feet, and no one yet to join."""
    if fight.winner == Winner.NONE and not (fight.teams[0].active and fight.teams[1].active):
        sides = 0
        for slot in range(fight.count):
            if has_turns(fight.fighters[slot]):
                sides |= bit(fight.fighters[slot].side)
        if not has_bit(sides, Side.PARTY):
            declare_winner(fight, tray, Winner.FOES)
        elif not has_bit(sides, Side.FOES):
            declare_winner(fight, tray, Winner.PARTY)
    return fight.winner != Winner.NONE


@compiled
def advance_count(fight: Fight, tray: Tray) -> None:
    """Start the next turn. A fighter who is knocked down loses that turn."""
    fighter = fight.fighters[next_up(fight)]
    count = fighter.next_turn
    update_round_number(fight, count)
    if fight.capped and fight.round_number > fight.house.round_limit:
        fight.round_number = fight.house.round_limit
        declare_winner(fight, tray, Winner.STANDOFF)
        return
    fight.clock = count
    admit_joiners(fight, tray)
    if fighter.side == Side.PARTY and roll_ties(fight, tray, count):
        fighter = fight.fighters[next_up(fight)]
    schedule(fight, fighter)
    fight.turns += 1
    fight.actor, fight.side = fighter.slot, fighter.side
    fight.in_turn = not fighter.down
    fight.has_moved, fight.moved = False, 0
    if fighter.down:
        emit(tray, Happened.AT, fighter.slot, count)
        emit(tray, Happened.SUSPENDED, fighter.slot)
    fighter.steady, fighter.down = fighter.down, False


@compiled
def choose(fight: Fight, tray: Tray, fighter: Fighter, action: int) -> bool:
    """Carry out a choice. True if the turn goes on, as it may after a move."""
    emit(tray, Happened.AT, fighter.slot, fight.clock)
    if action == Plain.PASS:
        emit(tray, Happened.PASSED, fighter.slot, fight.has_moved)
        return False
    if action >= PLAIN_VERBS:
        slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
        target = fight.fighters[slot]
        if is_attack(verb):
            attack(fight, tray, fighter, weapon_for(fight, verb, slot), target)
            return False
        if verb == Aimed.TEND:
            tend(fight, tray, fighter, target)
            return False
    move(fight, tray, fighter, action)
    return action != Plain.FLEE


@implements(core.step, FIGHT)
def step(fight: Fight, action: int, tray: Tray) -> None:
    fight.decisions += action != SETTLE
    fighter = fight.fighters[fight.actor]
    if action == START:
        begin_count(fight, tray)
    elif action == SETTLE:
        fight.in_turn &= fighter.status == Status.ACTIVE and not fighter.down
    else:
        fight.in_turn = choose(fight, tray, fighter, action)
    while not combat_ends(fight, tray) and not (fight.in_turn and find_targets(fight)):
        advance_count(fight, tray)
