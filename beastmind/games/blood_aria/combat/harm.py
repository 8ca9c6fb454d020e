"""Composure, wounds, and progress against a creature."""

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Side, Status
from beastmind.rules.dice import Tray, emit, pick
from beastmind.rules.slots import NOBODY
from ..events import Happened
from ..state import MAX_WOUNDS, Character, Fight, Roll
from .cast import blood_for, leave, release
from .conditions import cannot_act, land_effects, lose

MOST_REMEMBERED = 100
WOUND_SALT = -100


@compiled
def clean_hit(fight: Fight, creature: Character) -> int:
    """The composure that this creature's clean hit takes."""
    return fight.house.hit_by_intensity[creature.intensity - 1]


@compiled
def halve_up(amount: int) -> int:
    return (amount + 1) // 2


@compiled
def is_down(fight: Fight, wanderer: Character) -> bool:
    """Whether the wanderer must pay blood this beat or fall. No one strikes at one who is down."""
    return wanderer.reeling and wanderer.paid_beat < fight.round_number


@compiled
def lose_composure(who: Character, amount: int, cause: Character) -> int:
    lost = min(amount, who.composure)
    who.composure -= lost
    who.harm_from[cause.slot] = min(who.harm_from[cause.slot] + lost, MOST_REMEMBERED)
    return lost


@compiled
def fall(fight: Fight, tray: Tray, wanderer: Character) -> None:
    emit(tray, Happened.FELL, wanderer.slot)
    leave(fight, wanderer, Status.OUT)


@compiled
def fresh_wound(fight: Fight, wanderer: Character, first: int) -> int:
    """The first wound name from `first` on that the wanderer does not have yet, if any."""
    for later in range(fight.wound_names):
        name, taken = (first + later) % int(fight.wound_names), False
        for written in range(wanderer.wound_count):
            taken |= wanderer.wounds[written] == name
        if not taken:
            return name
    return first


@compiled
def write_wound(fight: Fight, wanderer: Character, name: int) -> None:
    fight.costs.wounds += not wanderer.guest
    if wanderer.wound_count < MAX_WOUNDS:
        wanderer.wounds[wanderer.wound_count] = name
        wanderer.wound_count += 1


@compiled
def wound(fight: Fight, tray: Tray, wanderer: Character, reeling: bool) -> None:
    """Write a new wound on the sheet. A `reeling` wanderer must pay blood for each beat."""
    first = pick(fight.policy_seed, WOUND_SALT - wanderer.slot, fight.wound_names)
    name = fresh_wound(fight, wanderer, first)
    write_wound(fight, wanderer, name)
    emit(tray, Happened.WOUNDED, wanderer.slot, name, reeling)
    wanderer.reeling |= reeling


@compiled
def wound_at_no_composure(fight: Fight, tray: Tray, wanderer: Character) -> None:
    wound(fight, tray, wanderer, reeling=True)
    if is_down(fight, wanderer):
        release(fight, wanderer)
        if blood_for(fight, wanderer) == 0:
            fall(fight, tray, wanderer)


@compiled
def take_hit(fight: Fight, tray: Tray, target: Character, creature: Character, clean: bool) -> None:
    """Composure absorbs a clean hit, or half of one. At zero composure, a clean hit wounds."""
    if cannot_act(fight, creature):
        return
    amount = clean_hit(fight, creature) if clean else halve_up(clean_hit(fight, creature))
    victim = target
    if target.guardian != NOBODY:
        victim, target.guardian = fight.cast[target.guardian], NOBODY
        emit(tray, Happened.GUARDED, victim.slot, target.slot)
        if target.braced:
            amount, clean = halve_up(amount), False
    if clean and victim.composure == 0:
        wound_at_no_composure(fight, tray, victim)
    else:
        lost = lose_composure(victim, amount, creature)
        emit(tray, Happened.HIT, victim.slot, lost, victim.composure, creature.slot)
    if clean and (creature.inflicts[Roll.LUNGE] or creature.has_prose):
        land_effects(fight, tray, creature, Roll.LUNGE, victim, creature)


@compiled
def _wear_down(fight: Fight, who: Character, amount: int) -> int:
    """Lose composure to no one's blow. That can beat a creature."""
    lost = min(amount, who.composure)
    who.composure -= lost
    if who.composure == 0 and who.side == Side.FOES:
        leave(fight, who, Status.OUT)
    return lost


@compiled
def take_damage(fight: Fight, tray: Tray, who: Character, amount: int) -> None:
    """An event's damage is a clean hit to a wanderer, and progress against a creature."""
    if who.composure == 0:
        wound_at_no_composure(fight, tray, who)
    else:
        lost = _wear_down(fight, who, amount)
        emit(tray, Happened.DAMAGED, who.slot, lost, who.composure)


@compiled
def end_turn(fight: Fight, tray: Tray, who: Character) -> None:
    """Its conditions hurt, heal and run out. They never wound, nor heal one who is reeling."""
    for index in set_bits(who.conditions):
        condition = fight.conditions[index]
        if not has_bit(who.new_conditions, index):
            lost = _wear_down(fight, who, condition.damage)
            if lost:
                emit(tray, Happened.CONDITION_HURTS, who.slot, index, lost, who.composure)
            if who.status != Status.ACTIVE:
                return
            gained = min(condition.heal, who.max_composure - who.composure)
            if gained and not who.reeling:
                who.composure += gained
                emit(tray, Happened.CONDITION_HEALS, who.slot, index, gained, who.composure)
        who.turns_left[index] -= 1
        if who.turns_left[index] <= 0:
            lose(fight, who, index)
            emit(tray, Happened.EXPIRED, who.slot, index)
    who.new_conditions = 0


@compiled
def make_progress(
    fight: Fight, tray: Tray, wanderer: Character, creature: Character, amount: int
) -> None:
    made = lose_composure(creature, amount, wanderer)
    emit(tray, Happened.PROGRESS, creature.slot, made, creature.composure, fight.held.intent)
    if creature.composure == 0:
        leave(fight, creature, Status.OUT)
