"""The table suite: fights as GMs write them, with the foes scaled until the result is in doubt.

A game drafts a fight to a `Brief`. `greedy` then plays both sides of it again and again, while a
staircase moves the foes' HP down after each of their wins, and up after each loss.
"""

from math import exp, log
from typing import Any, NamedTuple

from beastmind.jit.decorators import compiled, per_game
from beastmind.jit.records import copy_record, dtype_of, stack_record
from beastmind.policies.scripts import Script, scripted_action
from beastmind.rules import core
from beastmind.rules.core import START, ActionBitset, FightKind, Recipe, Side, Suite, Winner
from beastmind.rules.dice import Tray, between, one_in
from beastmind.rules.fights import copy_fight

PARTY_SIZES = (1, 6)
MOST_FOES = 10  # with any that are summoned
MOST_GUESTS = 1
WIDEST_SCALE = log(3.0)  # a draft whose HP must change by more than this factor is redrawn
FIRST_STEP, LEAST_STEP = 0.5, 0.04  # in the log of the scale
SETTLING = 3  # reversals of the staircase, before its levels are averaged
MOST_DRAFTS = 200
RECIPE = dtype_of(Recipe)


class Brief(NamedTuple):
    """What a game is asked to draft."""

    party: int  # its size
    foes: int
    boss: bool  # the first foe is one
    swarm: bool  # the foes are many, weak and alike
    full_packs: bool
    giants: bool
    home_made: bool
    objective: int  # a `FightKind` from SURVIVE on, or ANY for none


@per_game
def has_places(fight: Any) -> bool:
    """Whether the game has places to hold or to escape to."""
    return False


@per_game
def draft(fight: Any, brief: Brief, tray: Tray) -> None:
    """Fill in the empty encounter. By default, as for the varied suite."""
    recipe = stack_record(RECIPE)
    recipe.suite, recipe.smallest, recipe.largest = Suite.VARIED, brief.party, brief.party
    core.generate(fight, recipe, tray)


@per_game
def scale_foes(fight: Any, factor: float) -> None:
    """Multiply the foes' HP."""
    for slot in range(fight.count):
        foe = fight.combatants[slot]
        if foe.side == Side.FOES:
            foe.hp, foe.max_hp = (
                scaled_hp(foe.hp, factor, slot),
                scaled_hp(foe.max_hp, factor, slot),
            )


@compiled
def scaled_hp(hp: int, factor: float, slot: int) -> int:
    """Each slot rounds at another point, so that like foes do not all gain a point at once."""
    return max(1, int(hp * factor + (0.5 + 0.382 * slot) % 1))


@per_game
def _brief_for(fight: Any, recipe: Recipe, tray: Tray) -> Brief:
    kind = recipe.kind or between(tray, FightKind.BAND, FightKind.OBJECTIVE)
    if kind == FightKind.OBJECTIVE:
        last = FightKind.ESCAPE if has_places(fight) else FightKind.PROTECT
        kind = between(tray, FightKind.SURVIVE, last)
    foes = kind if kind <= FightKind.SWARM else between(tray, FightKind.BAND, FightKind.SWARM)
    if foes == FightKind.SWARM and kind == FightKind.GIANTS:
        foes = FightKind.BAND
    party, home_made = core.team_size(recipe, tray), one_in(tray, 3)
    if foes == FightKind.SWARM:
        count = between(tray, min(party + 2, MOST_FOES - 2), min(2 * party + 2, MOST_FOES))
    elif foes == FightKind.BOSS:
        count = 1 + (kind == FightKind.DEFEAT or one_in(tray, 4)) * between(tray, 1, 2)
    else:
        count = min(max(2, party + between(tray, -1, 1)), MOST_FOES)
    return Brief(
        party,
        count,
        foes == FightKind.BOSS,
        foes == FightKind.SWARM,
        kind == FightKind.FULL_PACKS,
        kind == FightKind.GIANTS,
        home_made,
        kind if kind > FightKind.OBJECTIVE else FightKind.ANY,
    )


@per_game
def _greedy_against_itself(fight: Any, choices: ActionBitset, tray: Tray) -> int:
    fight.capped, action = True, START
    while True:
        core.step(fight, action, tray)
        if fight.winner != Winner.NONE:
            return int(fight.winner)
        action = scripted_action(fight, Script.GREEDY, choices)


@per_game
def _even_scale(fight: Any, spare: Any, trials: int, choices: ActionBitset, tray: Tray) -> float:
    """The factor on the foes' HP at which the sides are even, or 0 if there is none."""
    level = total = 0.0
    reversals = counted = wins = standoffs = last = 0
    while counted < trials:
        copy_fight(spare, fight)
        scale_foes(spare, exp(level))
        winner = _greedy_against_itself(spare, choices, tray)
        way = 1 if winner == Winner.PARTY else -1
        standoffs += winner == Winner.STANDOFF
        reversals, last = reversals + (way == -last), way
        if reversals >= SETTLING:
            total, counted, wins = total + level, counted + 1, wins + (way > 0)
        level += way * max(LEAST_STEP, FIRST_STEP / (1 + reversals))
        if abs(level) > WIDEST_SCALE + FIRST_STEP or standoffs > 1:
            return 0.0
    is_even = abs(total / trials) <= WIDEST_SCALE and abs(wins / trials - 0.5) <= 0.8 / trials**0.5
    return exp(total / trials) if is_even else 0.0


@per_game
def draw_table_fight(
    fight: Any,
    empty: Any,
    spare: Any,
    recipe: Recipe,
    trials: int,
    choices: ActionBitset,
    tray: Tray,
) -> None:
    """With 40 `trials`, nearly every fight is won by each side at least a quarter of the time."""
    for _ in range(MOST_DRAFTS):
        copy_record(fight, empty)
        draft(fight, _brief_for(fight, recipe, tray), tray)
        factor = _even_scale(fight, spare, trials, choices, tray)
        if factor:
            scale_foes(fight, factor)
            return
