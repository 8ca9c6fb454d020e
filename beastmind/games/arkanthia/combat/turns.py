"""Taking a turn, and advancing the count to the next one."""

from beastmind.jit.bitsets import bit, has_bit
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core
from beastmind.rules.core import SETTLE, START, Goal, Side, Status, Winner, declare_winner
from beastmind.rules.dice import Tray, emit
from beastmind.rules.encounter_events import fire_events
from beastmind.rules.objectives import objective_ends_fight, objective_ends_round
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, is_attack
from ..events import Happened
from ..state import FIGHT, Fight, Fighter
from .attacks import attack
from .conditions import tick_conditions
from .count import (
    admit_joiners,
    begin_count,
    has_turns,
    multiple_after,
    next_up,
    roll_ties,
    round_length,
    schedule,
)
from .legal import find_targets
from .medicine import tend
from .movement import move
from .weapons import weapon_for


@compiled
def is_up(fighter: Fighter) -> bool:
    return fighter.status == Status.ACTIVE and not fighter.down


@compiled
def combat_ends(fight: Fight, tray: Tray) -> bool:
    """A side loses when it has no one on their feet, and no one to join on a later count."""
    if fight.events.pending and fight.winner == Winner.NONE:
        fire_events(fight, tray)
        fight.in_turn &= is_up(fight.fighters[fight.actor])
    objective_ends_fight(fight, tray)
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
def next_round(fight: Fight, tray: Tray) -> bool:
    """End a round and begin the next. False if that ends the fight, or may set off an event."""
    if fight.objective.goal != Goal.NONE or fight.events.pending:
        fight.clock = fight.round_ends  # so a reinforcement's next multiple is in the new round
        admit_joiners(fight, tray)
        if objective_ends_round(fight, tray):
            return False
    if fight.capped and fight.round_number >= fight.house.round_limit:
        declare_winner(fight, tray, Winner.STANDOFF)
        return False
    fight.round_ends = multiple_after(fight.round_ends, round_length(fight))
    fight.round_number += 1
    return not fight.events.pending


@compiled
def end_turn(fight: Fight, tray: Tray) -> None:
    """For an actor who has conditions."""
    fighter = fight.fighters[fight.actor]
    if fight.in_turn and not fight.has_moved:
        emit(tray, Happened.AT, fighter.slot, fight.clock)
        emit(tray, Happened.HELPLESS, fighter.slot, not fighter.no_action)
    fight.in_turn = fight.must_tick = False
    tick_conditions(fight, tray, fighter)


@compiled
def advance_count(fight: Fight, tray: Tray) -> None:
    """Start the next turn. A fighter who is knocked down loses that turn."""
    fighter = fight.fighters[next_up(fight)]
    count = fighter.next_turn
    fight.in_turn = fight.must_tick = False
    while count > fight.round_ends:
        if not next_round(fight, tray):
            return
    fight.clock = count
    admit_joiners(fight, tray)
    if fighter.side == Side.PARTY and roll_ties(fight, tray, count):
        fighter = fight.fighters[next_up(fight)]
    schedule(fight, fighter)
    fight.turns += 1
    fight.actor, fight.side = fighter.slot, fighter.side
    fight.in_turn, fight.must_tick = not fighter.down, True
    fight.has_moved, fight.moved = False, 0
    if fighter.down:
        emit(tray, Happened.AT, fighter.slot, count)
        emit(tray, Happened.SUSPENDED, fighter.slot)
    fighter.steady, fighter.down = fighter.down, False


@compiled
def choose(fight: Fight, tray: Tray, fighter: Fighter, action: int) -> bool:
    """Carry out a choice. True if the turn goes on, as it may after a move."""
    emit(tray, Happened.AT, fighter.slot, fight.clock)
    fighter.only_moved = fight.has_moved and action == Plain.PASS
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
        fight.in_turn &= is_up(fighter)
    else:
        fight.in_turn = choose(fight, tray, fighter, action)
    while not combat_ends(fight, tray) and not (fight.in_turn and find_targets(fight)):
        if fight.fighters[fight.actor].conditions and fight.must_tick:
            end_turn(fight, tray)
        else:
            advance_count(fight, tray)
