"""The rising count: everyone has a turn at each multiple of their initiative.

The rulebook's count is `fight.clock`, while `fight.count` is the number of combatants.
`turns.advance_count` moves the count on to the turn that `next_up` picks.
"""

from beastmind.jit.decorators import compiled
from beastmind.rules.core import Side, Status
from beastmind.rules.dice import Tray, emit, pick, throw
from ..events import Happened, Purpose
from ..state import D20, Fight, Fighter
from .fighters import set_status

TIE_BREAKS = 1 << 20  # the range of the random number that separates equal rolls
TIE_RANKS = 64 * TIE_BREAKS  # room for every roll, and for a GM's rulings above and below them
SLOTS = 32  # room for every slot
NEVER = 1 << 62
AFTER_ANY_FIGHT = 900_000_000  # a count


@compiled
def multiple_after(clock: int, initiative: int) -> int:
    return (clock // initiative + 1) * initiative


@compiled
def has_turns(fighter: Fighter) -> bool:
    """Whether the fighter is in the fight, or will join it on a count."""
    return (fighter.status <= Status.ACTIVE) & (not fighter.on_cue)


@compiled
def schedule(fight: Fight, fighter: Fighter) -> None:
    """Set the fighter's next turn: the next multiple of its initiative, once it has joined."""
    fighter.next_turn = multiple_after(max(fight.clock, fighter.joins_at - 1), fighter.initiative)


@compiled
def bring_in(fight: Fight, fighter: Fighter) -> None:
    """Make a joining or woken fighter active. It acts at the next multiple of its initiative."""
    fighter.joins_at = 0
    set_status(fight, fighter, Status.ACTIVE)
    schedule(fight, fighter)


@compiled
def wait_for_cue(fight: Fight, fighter: Fighter) -> None:
    """Keep the fighter out until `bring_in`. The count never reaches its turn."""
    set_status(fight, fighter, Status.WAITING)
    fighter.on_cue, fighter.joins_at = True, AFTER_ANY_FIGHT


@compiled
def tie_order(fighter: Fighter) -> int:
    """On a shared count the lowest goes first: the party by highest roll, then foes as listed."""
    rank = (TIE_RANKS if fighter.side == Side.FOES else 0) + TIE_RANKS // 2
    return (rank - int(fighter.tie_roll)) * SLOTS + int(fighter.slot)


@compiled
def next_up(fight: Fight) -> int:
    """The slot of the fighter whose turn comes soonest, with ties broken by `tie_order`."""
    # The wait, the tie order and the slot are packed into one number, which `min` compares.
    soonest = NEVER
    for slot in range(fight.count):
        fighter = fight.fighters[slot]
        wait = fighter.next_turn - fight.clock
        rank = wait * (2 * TIE_RANKS * SLOTS) + tie_order(fighter)
        soonest = min(soonest, rank if fighter.status <= Status.ACTIVE else NEVER)
    return soonest % SLOTS


@compiled
def due_in_party(fighter: Fighter, clock: int) -> bool:
    """Guests roll for no order."""
    is_a_player = (fighter.side == Side.PARTY) & (not fighter.guest)
    return (fighter.next_turn == clock) & is_a_player & (fighter.status <= Status.ACTIVE)


@compiled
def roll_ties(fight: Fight, tray: Tray, clock: int) -> bool:
    """Party members due on the same count roll for their order, once a battle. True if any did."""
    due = 0
    for slot in range(fight.count):
        due += due_in_party(fight.fighters[slot], clock)
    if due < 2:
        return False
    rolled = False
    for slot in range(fight.count):
        fighter = fight.fighters[slot]
        if due_in_party(fighter, clock) and not fighter.tie_roll:
            throw(tray, Side.PARTY, slot, Purpose.INITIATIVE, 1, D20, 0)
            roll_off = pick(fight.policy_seed, -TIE_BREAKS - slot, TIE_BREAKS)
            fighter.tie_roll = tray.faces[0] * TIE_BREAKS + roll_off
            rolled = True
            emit(tray, Happened.TIE_ROLLED, slot)
    return rolled


@compiled
def begin_count(fight: Fight, tray: Tray) -> None:
    emit(tray, Happened.BEGAN, 0)
    for slot in range(fight.count):
        schedule(fight, fight.fighters[slot])
    for slot in range(fight.count):
        if fight.fighters[slot].side == Side.PARTY:
            roll_ties(fight, tray, fight.fighters[slot].next_turn)


@compiled
def round_length(fight: Fight) -> int:
    """One turn of the slowest combatant. Those who are yet to join count, so it does not vary."""
    slowest = 0
    for slot in range(fight.count):
        slowest = max(slowest, fight.fighters[slot].initiative)
    return slowest


@compiled
def admit_joiners(fight: Fight, tray: Tray) -> None:
    for slot in range(fight.count):
        fighter = fight.fighters[slot]
        if fighter.status == Status.WAITING and fighter.joins_at <= fight.clock:
            set_status(fight, fighter, Status.ACTIVE)
            emit(tray, Happened.AT, slot, fighter.joins_at)
            emit(tray, Happened.JOINED, slot)
