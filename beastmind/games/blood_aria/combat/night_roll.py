"""The Night Roll: d10 + modifier + edge against a threshold, read by its margin.

The roll, the odds that are shown and the observation all come from `night_roll`. `result_of` reads
the margin, `intents.resolve` applies the result, and `harm.take_hit` turns a hit into a wound.
"""

from enum import IntEnum
from typing import NamedTuple

from beastmind.jit.bitsets import bit_count, set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.dice import Tray, emit, throw
from beastmind.rules.guests import run_by
from beastmind.rules.slots import NOBODY
from ..events import Happened
from ..state import Aimed, Character, Fight, HouseRules, Result, Roll, Rung
from .cast import creatures
from .stats import threshold_of

SIDES = 10
EDGE_CAP = 2
WOUND_PENALTY = 1


class Advantage(IntEnum):
    """The edges that arise during a scene, on top of those on a sheet."""

    AID = 0
    READ = 1
    GRUDGE = 2
    GIFT = 3


class NightRoll(NamedTuple):
    modifier: int
    edge: int
    threshold: int


class Odds(NamedTuple):
    """How many of the ten faces give each result."""

    clean_hit: int
    costly: int
    success: int
    decisive: int


@compiled
def advantages(wanderer: Character, intent: int, creature: Character) -> int:
    """The set of advantages on a roll. A grudge helps a Parley, or any roll after a Read."""
    grudge = creature.has_grudge and (creature.is_read or intent == Aimed.PARLEY)
    return (
        wanderer.aided << Advantage.AID
        | creature.is_read << Advantage.READ
        | grudge << Advantage.GRUDGE
        | (intent == Aimed.INVOKE) << Advantage.GIFT
    )


@compiled
def edge_cap(fight: Fight) -> int:
    return fight.house.extraordinary_edge if fight.extraordinary else EDGE_CAP


@compiled
def feels_wounds(wanderer: Character) -> bool:
    return (wanderer.wound_count > 0) & (not wanderer.ignores_wounds)


@compiled
def edge_room(fight: Fight, wanderer: Character, intent: int, creature: Character) -> int:
    """How many more advantages would fit under the cap on edge."""
    stacked = wanderer.edges[intent] + bit_count(advantages(wanderer, intent, creature))
    return max(0, edge_cap(fight) - stacked)


@compiled
def condition_edge(roller: Character, roll: int, other: Character, room: int) -> int:
    """The edges that conditions give must fit under the cap, and those they take come off after.

    What hinders the other one's dodge helps a Strike, an Invoke or a lunge.
    """
    dodges = roll <= Roll.INVOKE or roll == Roll.LUNGE
    gained = roller.boosts[roll] + dodges * other.setbacks[Roll.DODGE]
    return min(gained, room) - roller.setbacks[roll] - dodges * other.boosts[Roll.DODGE]


@compiled
def edge(fight: Fight, wanderer: Character, intent: int, creature: Character) -> int:
    room = edge_room(fight, wanderer, intent, creature)
    total = edge_cap(fight) - room - WOUND_PENALTY * feels_wounds(wanderer)
    if fight.condition_count:
        total += condition_edge(wanderer, intent, creature, room)
    return total


@compiled
def outnumbered(wanderer: Character) -> bool:
    """Whether two or more creatures press the wanderer."""
    return wanderer.pressed_by & (wanderer.pressed_by - 1) != 0


@compiled
def threshold(fight: Fight, intent: int, creature: Character, is_outnumbered: bool) -> int:
    rung = creature.strike_rung if intent == Aimed.STRIKE else creature.rung
    if is_outnumbered or fight.cornered:
        rung = max(rung, Rung.HARD.value)
    return threshold_of(max(0, rung - creature.off_balance))


@compiled
def as_ruled(who: Character, modifier: int, edge: int, threshold: int) -> NightRoll:
    """Apply the GM's rulings to a roll. An edge that the GM grants ignores the cap."""
    return NightRoll(modifier, edge + int(who.granted_edge), int(who.ruled_threshold) or threshold)


@compiled
def night_roll(fight: Fight, wanderer: Character, intent: int, creature: Character) -> NightRoll:
    return as_ruled(
        wanderer,
        wanderer.modifiers[intent],
        edge(fight, wanderer, intent, creature),
        threshold(fight, intent, creature, outnumbered(wanderer)),
    )


@compiled
def creature_roll(fight: Fight, creature: Character, prey: Character) -> NightRoll:
    modifier, edge = creature.modifiers[Aimed.STRIKE], 0
    if fight.condition_count:
        edge = condition_edge(creature, Roll.LUNGE, prey, edge_cap(fight))
    return as_ruled(creature, modifier, edge, fight.house.creature_threshold)


@compiled
def chance_to_lunge(fight: Fight, creature: Character, prey: Character) -> float:
    """The chance that a lunge lands."""
    return chance_it_works(odds_of(fight.house, creature_roll(fight, creature, prey)))


@compiled
def opponent(fight: Fight, intent: int, target: int) -> int:
    """The creature that sets the threshold. For a Guard, the deadliest that presses the ally."""
    if intent != Aimed.GUARD:
        return target
    among, found = fight.cast[target].pressed_by or creatures(fight), NOBODY
    for slot in set_bits(among):
        if found == NOBODY or fight.cast[slot].intensity > fight.cast[found].intensity:
            found = slot
    return found


@compiled
def roll_for(fight: Fight, wanderer: Character, intent: int, target: int) -> NightRoll:
    return night_roll(fight, wanderer, intent, fight.cast[opponent(fight, intent, target)])


@compiled
def result_of(house: HouseRules, margin: int) -> int:
    """The `Result` of a margin. Each of these three steps that it reaches is one better."""
    return int(margin > house.clean_hit_margin) + (margin >= 0) + (margin >= house.decisive_margin)


@compiled
def progress_of(house: HouseRules, result: int) -> int:
    return house.decisive_progress if result == Result.DECISIVE else int(result > Result.CLEAN_HIT)


@compiled
def faces_reaching(roll: NightRoll, margin: int) -> int:
    least = roll.threshold + margin - roll.modifier - roll.edge
    return max(0, min(SIDES, SIDES + 1 - least))


@compiled
def odds_of(house: HouseRules, roll: NightRoll) -> Odds:
    works = faces_reaching(roll, house.clean_hit_margin + 1)
    succeeds, decides = faces_reaching(roll, 0), faces_reaching(roll, house.decisive_margin)
    return Odds(SIDES - works, works - succeeds, succeeds - decides, decides)


@compiled
def chance_it_works(odds: Odds) -> float:
    return (SIDES - odds.clean_hit) / SIDES


@compiled
def mean_progress(house: HouseRules, odds: Odds) -> float:
    return (odds.costly + odds.success + odds.decisive * house.decisive_progress) / SIDES


@compiled
def chance_to_finish(house: HouseRules, odds: Odds, creature: Character) -> float:
    if creature.composure <= 1:
        return chance_it_works(odds)
    return odds.decisive / SIDES if creature.composure <= house.decisive_progress else 0.0


@compiled
def use_up_next_roll(who: Character) -> None:
    """End the effects that last only for the next roll."""
    who.aided = False
    who.granted_edge = who.ruled_threshold = 0


@compiled
def make_roll(tray: Tray, who: Character, purpose: int, roll: NightRoll) -> int:
    """Roll the d10 and return the margin."""
    bonus = roll.modifier + roll.edge
    throw(tray, run_by(who), who.slot, purpose, 1, SIDES, roll.threshold, bonus)
    emit(tray, Happened.ROLLED, who.slot, roll.modifier, roll.edge, roll.threshold)
    return int(tray.faces[0]) + bonus - roll.threshold
