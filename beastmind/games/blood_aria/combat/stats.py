"""From a sheet to the numbers of play: modifiers, composure, and what a creature takes to beat."""

from beastmind.jit.decorators import compiled
from beastmind.rules.core import Side
from ..state import MAX_STARS, ROLLED_INTENTS, Aimed, Character, HouseRules, Role, Rung, Stat, Style

BASE_COMPOSURE = 6
EASY = 7
RUNG_STEP = 3


@compiled
def modifier(score: int) -> int:
    return (score - 10) // 2


@compiled
def threshold_of(rung: int) -> int:
    return EASY + RUNG_STEP * rung


@compiled
def rung_of(threshold: int) -> int:
    return (threshold - EASY) // RUNG_STEP


@compiled
def better_stat(who: Character, one: int, other: int) -> int:
    return other if who.scores[other] > who.scores[one] else one


@compiled
def stat_for(who: Character, intent: int) -> int:
    if intent == Aimed.INVOKE:
        return better_stat(who, better_stat(who, Stat.INTELLIGENCE, Stat.WISDOM), Stat.CHARISMA)
    if intent == Aimed.PARLEY:
        return Stat.CHARISMA.value
    if intent == Aimed.MANEUVER:
        return better_stat(who, Stat.DEXTERITY, Stat.INTELLIGENCE)
    if intent == Aimed.READ:
        return Stat.WISDOM.value
    if intent == Aimed.GUARD:
        return Stat.CONSTITUTION.value
    return better_stat(who, Stat.STRENGTH, Stat.DEXTERITY)


@compiled
def set_modifiers(who: Character) -> None:
    for intent in range(ROLLED_INTENTS):
        who.modifiers[intent] = modifier(who.scores[stat_for(who, intent)])


@compiled
def full_composure(wanderer: Character) -> int:
    return max(1, BASE_COMPOSURE + modifier(wanderer.scores[Stat.CONSTITUTION]) + wanderer.level)


@compiled
def progress_needed(house: HouseRules, creature: Character) -> int:
    if creature.role == Role.MINION:
        return house.minion_progress
    if creature.role == Role.BOSS:
        return house.boss_base + creature.stars
    if not creature.hit_points:
        return house.elite_base + creature.stars
    by_hit_points = -(-creature.hit_points // house.hit_points_per_progress)
    return max(house.elite_least, min(by_hit_points, house.elite_most))


@compiled
def set_rungs(house: HouseRules, creature: Character) -> None:
    rung = rung_of(house.threshold_by_intensity[creature.intensity - 1])
    if creature.feared:
        rung = max(rung, Rung.HARD.value)
    if creature.stars == MAX_STARS:
        rung = Rung.BRUTAL.value
    creature.rung = rung
    if creature.style != Style.NONE:
        rung = max(rung, Rung.BRUTAL.value if creature.style == Style.BRUTE else Rung.HARD.value)
    for step in range(rung, Rung.BRUTAL):
        rung += creature.armor_class >= house.armor_class_steps[step]
    creature.strike_rung = rung


@compiled
def derive_stats(house: HouseRules, who: Character) -> None:
    """Work out everything that follows from the sheet."""
    set_modifiers(who)
    if who.side == Side.PARTY:
        who.max_composure = full_composure(who)
    else:
        who.max_composure = progress_needed(house, who)
        set_rungs(house, who)
    who.composure = who.max_composure
