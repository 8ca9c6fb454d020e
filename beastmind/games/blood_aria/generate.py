"""Random scenes: the standard suite for evaluation, and a more varied one for training.

Creatures are redrawn, one at a time, until the scene is about even for the party.
"""

from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core
from beastmind.rules.core import Recipe, Side, Suite, team_size
from beastmind.rules.dice import Tray, between, draw, one_in
from .combat.cast import enlist
from .combat.night_roll import NightRoll, mean_progress, odds_of
from .combat.stats import derive_stats, threshold_of
from .state import (
    FIGHT,
    MAX_INTENSITY,
    MAX_STARS,
    ROLLED_INTENTS,
    STATS,
    Aimed,
    Character,
    Fight,
    Role,
    Rung,
    Stat,
    Style,
)

# Fitted to play: a scene that needs this many rolls is even, with `greedy` on both sides.
ROLLS_A_WANDERER = 4.8
ROLLS_A_BLOOD = 0.8
SHARE_LEFT_FOR_A_BOSS = 0.78
PROGRESS_FROM_TACTICS = 0.15
STANDARD_BAND = 0.1
VARIED_BAND = 0.25
MOST_REDRAWS = 40


@compiled
def random_wanderer(fight: Fight, tray: Tray, wanderer: Character, rare: bool) -> None:
    wanderer.level = between(tray, 1, 8 if rare else 4)
    for stat in range(STATS):
        wanderer.scores[stat] = between(tray, 5, 19) if rare else between(tray, 8, 17)
    edges, for_strikes = draw(tray, 2 + rare), one_in(tray, 3)
    for intent in range(ROLLED_INTENTS):
        wanderer.edges[intent] = edges + (for_strikes and intent == Aimed.STRIKE)
    wanderer.gifted, wanderer.wound_count = one_in(tray, 2), one_in(tray, 6)
    derive_stats(fight.house, wanderer)
    if rare and one_in(tray, 4):
        wanderer.composure = between(tray, 0, wanderer.max_composure)


@compiled
def random_creature(fight: Fight, tray: Tray, creature: Character, boss: bool, rare: bool) -> None:
    creature.role = Role.BOSS if boss else Role.MINION if one_in(tray, 3) else Role.ELITE
    most_stars = 2 if creature.role == Role.MINION else MAX_STARS - 1
    creature.stars = between(tray, 1 + boss, most_stars + (rare and boss))
    creature.intensity = max(1, min(MAX_INTENSITY, creature.stars + between(tray, -1, 1 + rare)))
    style = draw(tray, 10)
    creature.style = Style.CASTER if style == 0 else Style.BRUTE if style == 1 else Style.NONE
    creature.feared, creature.has_grudge = one_in(tray, 10), boss and one_in(tray, 2)
    creature.armor_class = between(tray, 8, 16 + 2 * rare)
    creature.hit_points = between(tray, 11, 80)
    creature.scores[Stat.STRENGTH] = between(tray, 8, 17)
    creature.has_initiative, creature.initiative = True, between(tray, -1, 3)
    derive_stats(fight.house, creature)


@compiled
def rolls_to_beat(fight: Fight, creature: Character, strike: int, parley: int) -> float:
    """A rough estimate, for a party with these bonuses."""
    least = Rung.HARD * fight.cornered
    by_force = NightRoll(strike, 0, threshold_of(max(least, creature.strike_rung)))
    by_talk = NightRoll(parley, -1, threshold_of(max(least, creature.rung)))  # a debt is costly
    house = fight.house
    progress = max(
        mean_progress(house, odds_of(house, by_force)),
        mean_progress(house, odds_of(house, by_talk)),
    )
    return creature.composure / (progress + PROGRESS_FROM_TACTICS)


@compiled
def usual_bonus(fight: Fight, size: int, intent: int) -> int:
    total = 0
    for slot in range(size):
        wanderer = fight.cast[slot]
        total += wanderer.modifiers[intent] + wanderer.edges[intent] - wanderer.wound_count
    return (2 * total + size) // (2 * size)


@implements(core.generate, FIGHT)
def generate(fight: Fight, recipe: Recipe, tray: Tray) -> None:
    varied = recipe.suite == Suite.VARIED
    rare, boss = varied and one_in(tray, 4), one_in(tray, 4)
    fight.blood = between(tray, 0 if rare else 2, 4)
    fight.cornered, fight.extraordinary = one_in(tray, 12), rare and one_in(tray, 4)

    size = team_size(recipe, tray)
    for slot in range(size):
        random_wanderer(fight, tray, fight.cast[slot], rare)
        enlist(fight, slot)
    strike, parley = usual_bonus(fight, size, Aimed.STRIKE), usual_bonus(fight, size, Aimed.PARLEY)

    foes = team_size(recipe, tray) if varied else size
    needed = 0.0  # rolls, to win the scene
    to_beat = 1 if boss else foes  # a boss's followers need only be endured
    for index in range(foes):
        creature = fight.cast[size + index]
        creature.side = Side.FOES
        random_creature(fight, tray, creature, boss and index == 0, rare)
        enlist(fight, size + index)
        needed += rolls_to_beat(fight, creature, strike, parley) if index < to_beat else 0.0

    even = ROLLS_A_WANDERER * size + ROLLS_A_BLOOD * fight.blood
    even *= SHARE_LEFT_FOR_A_BOSS if boss else 1.0
    for redraw in range(MOST_REDRAWS):
        if abs(needed - even) <= even * (VARIED_BAND if varied else STANDARD_BAND):
            return
        creature = fight.cast[size + redraw % to_beat]
        needed -= rolls_to_beat(fight, creature, strike, parley)
        random_creature(fight, tray, creature, boss, rare)
        needed += rolls_to_beat(fight, creature, strike, parley)
