"""What the exact solver needs for Blood Aria's duels: see `policies.duels`."""

from beastmind.errors import InputError
from beastmind.jit.decorators import implements
from beastmind.jit.records import clear_record, dtype_of
from beastmind.policies import duels
from beastmind.rules.dice import Request, Tray
from ..state import FIGHT, MAX_WOUNDS, Character, Fight, Phase


def as_a_duel(fight: Fight) -> duels.Duel:
    if fight.count != 2 or fight.has_extras:
        raise InputError("only a duel without conditions, events or an objective can be solved.")
    size = FIGHT.fields["cast"][1] + 2 * dtype_of(Character).itemsize  # type: ignore[index]
    return duels.Duel(size, int(fight.house.beat_limit))


@implements(duels.canonicalize, FIGHT)
def canonicalize(fight: Fight) -> None:
    """Only the winner counts here, and not what the scene has cost."""
    fight.turns = 0
    clear_record(fight.costs)
    if fight.phase != Phase.REROLL:
        clear_record(fight.held)
    for slot in range(2):
        who = fight.cast[slot]
        who.harm_from[1 - slot] = who.met = who.debts = who.reputation = 0
        for wound in range(MAX_WOUNDS):
            who.wounds[wound] = 0


@implements(duels.supply_roll, FIGHT)
def supply_roll(fight: Fight, request: Request, kind: int, tray: Tray) -> float:
    """Each face of the one die is a kind."""
    if kind == request.sides:
        return -1.0
    tray.handed[tray.handed_count] = kind + 1
    tray.handed_count += 1
    return 1 / request.sides
