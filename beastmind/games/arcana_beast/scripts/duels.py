"""What the exact solver needs for Arcana Beast's duels: see `policies.duels`."""

from beastmind.errors import InputError
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import dtype_of
from beastmind.policies import duels
from beastmind.rules.core import Side
from beastmind.rules.dice import Request, Tray
from beastmind.rules.objectives import has_objective
from beastmind.rules.slots import NOBODY
from ..combat.conditions import ONCE_PER_ENCOUNTER, has
from ..combat.damage import CRITICAL_SIXES
from ..combat.effects import is_home_made
from ..events import Purpose
from ..state import FIGHT, STAGES, ZERO_POWER, Beast, Condition, Fight, Phase, Range, Trigger


def as_a_duel(fight: Fight) -> duels.Duel:
    if fight.count != 2 or fight.zone_count != 1:
        raise InputError("only a duel in one zone can be solved.")
    if fight.critical_effect_count or fight.binder_attacks:
        raise InputError("a duel with Critical Moves or attacks on binders cannot be solved.")
    if is_home_made(fight) or fight.events.count or has_objective(fight.objective):
        raise InputError("a duel with home-made effects, events or an objective cannot be solved.")
    size = FIGHT.fields["beasts"][1] + 2 * dtype_of(Beast).itemsize  # type: ignore[index]
    return duels.Duel(size, int(fight.house.round_limit))


@compiled
def highest_pending(fight: Fight, trigger: Trigger) -> int:
    """The highest Gauge or round that an evolution or Zero Power is still waiting for."""
    highest = 0
    for slot in range(2):
        beast = fight.beasts[slot]
        if beast.top_trigger.trigger == trigger and not beast.top_stage_left:
            highest = max(highest, beast.top_trigger.number)
        for stage in range(0 if beast.zero_power_spent else STAGES):
            form = beast.forms[stage]
            if form.zero_power.trigger == trigger and form.attacks[ZERO_POWER].range != Range.NONE:
                highest = max(highest, form.zero_power.number)
    return highest


@implements(duels.canonicalize, FIGHT)
def canonicalize(fight: Fight) -> None:
    close = fight.beasts[0].huddle == fight.beasts[1].huddle
    now = min(fight.round_number, max(1, highest_pending(fight, Trigger.ROUND)))
    for slot in range(2):
        beast, combo = fight.beasts[slot], fight.teams[slot].chain
        beast.last_round = now - (beast.last_round < fight.round_number)
        beast.huddle, beast.binder.huddle = 1 if close else 1 + slot, 3 + slot
        beast.initiative, beast.alarmed = 1, False
        beast.harm = beast.binder.harm = beast.damage_from[1 - slot] = beast.poisoned_by = 0
        beast.suffered &= ONCE_PER_ENCOUNTER
        beast.expiring &= beast.conditions
        beast.immune &= ~beast.suffered
        beast.immunity_expiring &= beast.immune
        beast.poison *= has(beast, Condition.POISONED)
        combo.target, combo.links, combo.attacker, combo.hit = NOBODY, 0, 0, False
    turn = fight.turn
    turn.attack, turn.attacked = 0, False
    turn.target *= fight.phase == Phase.HEALING_TOUCH
    if turn.acted:
        turn.direct = turn.insight = False
    fight.round_number, fight.huddles = now, 4
    fight.gauge = min(fight.gauge, highest_pending(fight, Trigger.GAUGE))
    fight.thresholds_fired = fight.turns = 0


@compiled
def binomial(hits: int, tries: int, chance: float) -> float:
    ways = 1.0
    for hit in range(hits):
        ways *= (tries - hit) / (hit + 1)
    return ways * chance**hits * (1 - chance) ** (tries - hits)


@implements(duels.supply_roll, FIGHT)
def supply_roll(fight: Fight, request: Request, kind: int, tray: Tray) -> float:
    """Rolls differ by their successes, and by their sixes up to the most that matter."""
    counted = CRITICAL_SIXES if request.purpose == Purpose.ATTACK else 0
    if request.side == Side.PARTY:
        counted = max(counted, highest_pending(fight, Trigger.GAUGE) - fight.gauge)
    successes, sixes = divmod(kind, counted + 1)
    if successes > request.dice:
        return -1.0
    winning_faces = request.sides - request.target + 1
    chance = 0.0
    for rolled in range(sixes, (successes if sixes == counted else min(sixes, successes)) + 1):
        chance += binomial(rolled, successes, (request.sides - 5) / winning_faces)
    for die in range(request.dice):
        face = 6 if die < sixes else request.target if die < successes else 1
        tray.handed[tray.handed_count + die] = face
    tray.handed_count += request.dice
    return chance * binomial(successes, request.dice, winning_faces / request.sides)
