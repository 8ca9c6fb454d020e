"""What the exact solver needs for Arkanthia's duels: see `policies.duels`."""

from beastmind.errors import InputError
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import dtype_of
from beastmind.policies import duels
from beastmind.rules.dice import Request, Tray
from beastmind.rules.objectives import has_objective
from ..combat.count import round_length
from ..events import Purpose
from ..state import D20, FIGHT, Fight, Fighter


def as_a_duel(fight: Fight) -> duels.Duel:
    if (
        fight.count != 2
        or fight.has_effects
        or fight.events.count
        or has_objective(fight.objective)
    ):
        raise InputError("only a duel without effects, events or an objective can be solved.")
    if any(round_length(fight) % fight.fighters[slot].initiative for slot in range(2)):
        raise InputError("a duel can be solved only if one initiative is a multiple of the other.")
    size = FIGHT.fields["fighters"][1] + 2 * dtype_of(Fighter).itemsize  # type: ignore[index]
    return duels.Duel(size, int(fight.house.round_limit))


@implements(duels.canonicalize, FIGHT)
def canonicalize(fight: Fight) -> None:
    """Every round has the same counts, so it is moved back to the first."""
    earlier = fight.round_ends - round_length(fight)
    fight.clock -= earlier
    fight.round_ends -= earlier
    fight.round_number, fight.turns = 1, 0
    for slot in range(2):
        fighter, team = fight.fighters[slot], fight.teams[slot]
        fighter.next_turn -= earlier
        fighter.only_moved, fighter.last_x, fighter.last_y = False, 0, 0
        fighter.damage_from[1 - slot] = team.target = team.attacked_in = 0


@compiled
def choose(count: int, some: int) -> float:
    ways = 1.0
    for at in range(some):
        ways *= (count - at) / (at + 1)
    return ways


@compiled
def chance_of_total(dice: int, sides: int, above_least: int) -> float:
    """By inclusion and exclusion of the dice that would have to show more than they can."""
    ways = 0.0
    for over in range(above_least // sides + 1):
        left = above_least - over * sides
        ways += (1 - over % 2 * 2) * choose(dice, over) * choose(left + dice - 1, dice - 1)
    return ways / float(sides) ** dice


@implements(duels.supply_roll, FIGHT)
def supply_roll(fight: Fight, request: Request, kind: int, tray: Tray) -> float:
    """Damage differs by its total. A d20 is a failure, a success or, for an attack, a critical."""
    if request.purpose == Purpose.DAMAGE:
        if kind > request.dice * (request.sides - 1):
            return -1.0
        for die in range(request.dice):
            extra = max(0, min(request.sides - 1, kind - die * (request.sides - 1)))
            tray.handed[tray.handed_count + die] = 1 + extra
        tray.handed_count += request.dice
        return chance_of_total(request.dice, request.sides, kind)
    if kind > 2:
        return -1.0
    criticals = min(request.target, fight.house.critical * (request.purpose == Purpose.ATTACK))
    below = 0 if kind == 0 else criticals if kind == 1 else request.target
    highest = criticals if kind == 0 else request.target if kind == 1 else D20
    tray.handed[tray.handed_count] = highest
    tray.handed_count += 1
    return (highest - below) / D20
