"""Dice pools. Each keeps the reasons for its size and mode, so that its sum can be shown."""

from enum import IntEnum
from typing import NamedTuple

from beastmind.jit.bitsets import bit, bit_count, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.rules.dice import MAX_DICE, Tray, emit, throw
from beastmind.rules.guests import run_by
from ..events import Happened, Purpose
from ..state import BINDER, CONDITIONS, Beast, Condition, Fight, RollKind
from .beasts import form_of, is_pc, pair_of
from .conditions import has, remove_conditions

NORMAL_TARGET = 4
BINDER_DIE = 6
COUNTED = 64  # flags a made-up face, when a player typed counts of successes and sixes


class Dice(IntEnum):
    """Reasons for more or fewer dice. Each is the bit at which its signed digit starts."""

    DIRECT = 0
    ASSIST = 3
    COMBO = 9
    HIGH_GROUND = 11
    FLANKING = 13
    STAGE = 15
    OVERCHARGE = 18
    COVER = 23
    ENCOURAGE = 25
    DAZED = 27
    GM = 29
    CONDITIONS = 35  # the home-made ones
    END = 44  # from here, the set of home-made conditions that bear on the roll


class Mode(IntEnum):
    """Reasons for a Boost or a Setback, numbered likewise."""

    ELEMENT = 0
    BOOSTED = 3
    DEFEND = 6
    CALL_BACK = 9
    SURPRISED = 12
    OBSCURED = 15
    CORNERED = 18
    DISORIENTED = 21
    VULNERABLE = 24
    BLINDED = 27
    ENVIRONMENT = 30
    GM = 38
    CONDITIONS = 44
    END = 50


class Pool(NamedTuple):
    base: int
    sides: int
    extra: int
    net: int  # Boosts less Setbacks
    dice_reasons: int  # one signed digit for each reason
    mode_reasons: int


class PoolResult(NamedTuple):
    successes: int
    sixes: int  # faces of 6 or more


@compiled
def add_dice(pool: Pool, reason: Dice, dice: int) -> Pool:
    reasons = pool.dice_reasons + (dice << reason)
    return Pool(pool.base, pool.sides, pool.extra + dice, pool.net, reasons, pool.mode_reasons)


@compiled
def boost(pool: Pool, reason: Mode, boosts: int) -> Pool:
    reasons = pool.mode_reasons + (boosts << reason)
    return Pool(pool.base, pool.sides, pool.extra, pool.net + boosts, pool.dice_reasons, reasons)


@compiled
def setback(pool: Pool, reason: Mode, applies: bool) -> Pool:
    return boost(pool, reason, -1 if applies else 0)


@compiled
def roll_mode(pool: Pool) -> int:
    """From Double Setback, -2, to Double Boost, 2."""
    return max(-2, min(2, pool.net))


@compiled
def success_target(pool: Pool) -> int:
    return NORMAL_TARGET - roll_mode(pool)


@compiled
def pool_size(pool: Pool) -> int:
    """Boosts and Setbacks past the second each add or remove a die."""
    return max(1, min(MAX_DICE, pool.base + pool.extra + pool.net - roll_mode(pool)))


@compiled
def stage_die(stage: int) -> int:
    return max(6, 4 + 2 * stage)


@compiled
def binder_pool(fight: Fight, beast: Beast, kind: RollKind, base: int) -> Pool:
    pool = add_dice(Pool(base, BINDER_DIE, 0, 0, 0, 0), Dice.GM, beast.binder.granted_dice)
    pool = boost(pool, Mode.GM, beast.binder.granted_boosts)
    return boost(pool, Mode.ENVIRONMENT, fight.teams[beast.side].environment[kind])


@compiled
def _from_conditions(fight: Fight, kind: RollKind, home_made: int) -> tuple[int, int, int]:
    """The dice and Boosts that home-made conditions give, and the set of those that give any."""
    dice = boosts = bearing = 0
    for own in set_bits(home_made):
        rule = fight.conditions[own]
        dice += rule.dice[kind]
        boosts += rule.boosts[kind]
        bearing |= (rule.dice[kind] != 0 or rule.boosts[kind] != 0) << own
    return dice, boosts, bearing


@inlined
def beast_pool(fight: Fight, beast: Beast, kind: RollKind, base: int, next_roll: bool) -> Pool:
    """The pool that every roll of a beast starts from. `next_roll` adds one-roll effects."""
    pool = Pool(base, stage_die(beast.stage), 0, 0, 0, 0)
    pool = boost(pool, Mode.ENVIRONMENT, fight.teams[beast.side].environment[kind])
    pool = boost(pool, Mode.BOOSTED, beast.surging | has(beast, Condition.BOOSTED))
    if beast.conditions >> CONDITIONS:
        dice, boosts, bearing = _from_conditions(fight, kind, beast.conditions >> CONDITIONS)
        pool = Pool(base, pool.sides, 0, pool.net, bearing << Dice.END, pool.mode_reasons)
        pool = boost(add_dice(pool, Dice.CONDITIONS, dice), Mode.CONDITIONS, boosts)
    if next_roll:
        pool = boost(add_dice(pool, Dice.GM, beast.granted_dice), Mode.GM, beast.granted_boosts)
        pool = add_dice(pool, Dice.ASSIST, bit_count(beast.assists))
        pool = add_dice(pool, Dice.DAZED, -1 if has(beast, Condition.DAZED) else 0)
    return pool


@compiled
def agility_pool(fight: Fight, beast: Beast, directed: bool) -> Pool:
    form = form_of(beast)
    pool = beast_pool(fight, beast, RollKind.TESTS, form.agility + form.ranks.agility, True)
    return add_dice(pool, Dice.DIRECT, directed)


@compiled
def use_up_next_roll(fight: Fight, tray: Tray, who: int) -> None:
    """End the effects that last only for a beast's or a binder's next roll."""
    beast = pair_of(fight, who)
    if who >= BINDER:
        beast.binder.granted_dice = beast.binder.granted_boosts = 0
    else:
        beast.assists = beast.granted_dice = beast.granted_boosts = 0
        remove_conditions(tray, beast, bit(Condition.DAZED))


@compiled
def raise_gauge(fight: Fight, tray: Tray, points: int) -> None:
    """The Critical Gauge rises for each party die of 6 or more, and for each party Knockout."""
    if points:
        fight.gauge += points
        emit(tray, Happened.GAUGE, 0, fight.gauge, fight.gauge - points)


@compiled
def roll(fight: Fight, tray: Tray, who: int, purpose: Purpose, pool: Pool) -> PoolResult:
    beast = pair_of(fight, who)
    dice, target = pool_size(pool), success_target(pool)
    emit(tray, Happened.POOL, who, pool.base, pool.dice_reasons, pool.mode_reasons)
    throw(tray, run_by(beast), who, purpose, dice, pool.sides, target)
    successes = sixes = 0
    for die in range(dice):
        face = tray.faces[die] & ~COUNTED
        successes += face >= target
        sixes += face >= 6
    emit(tray, Happened.ROLLED, who, purpose, successes, pool.sides * 8 + target)
    use_up_next_roll(fight, tray, who)
    if is_pc(beast) and purpose != Purpose.INITIATIVE:
        raise_gauge(fight, tray, sixes)
    return PoolResult(successes, sixes)


@compiled
def passes(
    fight: Fight, tray: Tray, who: int, purpose: Purpose, pool: Pool, difficulty: int
) -> bool:
    """Roll a Test against a Difficulty. True if it is passed."""
    passed = roll(fight, tray, who, purpose, pool).successes >= difficulty
    emit(tray, Happened.TESTED, who, difficulty, passed)
    return passed
