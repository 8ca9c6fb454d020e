"""From a sheet to the numbers of play: modifiers, composure, and what a creature takes to beat."""

from beastmind.rules.blood_aria.state import (
    MAX_STARS,
    ROLLED_INTENTS,
    Aimed,
    Combatant,
    Fight,
    HouseRules,
    Role,
    Rung,
    Stat,
    Style,
)
from beastmind.rules.compiling import compiled
from beastmind.rules.core import Side, Status
from beastmind.rules.records import NOBODY, bit, members_of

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
def better(who: Combatant, one: int, other: int) -> int:
    return other if who.scores[other] > who.scores[one] else one


@compiled
def stat_for(who: Combatant, intent: int) -> int:
    if intent == Aimed.INVOKE:
        return better(who, better(who, Stat.INTELLIGENCE, Stat.WISDOM), Stat.CHARISMA)
    if intent == Aimed.PARLEY:
        return Stat.CHARISMA.value
    if intent == Aimed.MANEUVER:
        return better(who, Stat.DEXTERITY, Stat.INTELLIGENCE)
    if intent == Aimed.READ:
        return Stat.WISDOM.value
    if intent == Aimed.GUARD:
        return Stat.CONSTITUTION.value
    return better(who, Stat.STRENGTH, Stat.DEXTERITY)


@compiled
def set_modifiers(who: Combatant) -> None:
    for intent in range(ROLLED_INTENTS):
        who.modifiers[intent] = modifier(who.scores[stat_for(who, intent)])


@compiled
def full_composure(wanderer: Combatant) -> int:
    return max(1, BASE_COMPOSURE + modifier(wanderer.scores[Stat.CONSTITUTION]) + wanderer.level)


@compiled
def progress_needed(house: HouseRules, creature: Combatant) -> int:
    if creature.role == Role.MINION:
        return house.minion_progress
    if creature.role == Role.BOSS:
        return house.boss_base + creature.stars
    if not creature.hit_points:
        return house.elite_base + creature.stars
    by_hit_points = -(-creature.hit_points // house.hit_points_per_progress)
    return max(house.elite_least, min(by_hit_points, house.elite_most))


@compiled
def set_rungs(house: HouseRules, creature: Combatant) -> None:
    rung = (house.threshold_by_intensity[creature.intensity - 1] - EASY) // RUNG_STEP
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
def size_up(house: HouseRules, who: Combatant) -> None:
    """Work out all that follows from the sheet."""
    set_modifiers(who)
    if who.side == Side.PARTY:
        who.max_composure = full_composure(who)
    else:
        who.max_composure = progress_needed(house, who)
        set_rungs(house, who)
    who.composure = who.max_composure


@compiled
def enlist(fight: Fight, slot: int) -> None:
    """Bring in the combatant whose sheet is in this slot."""
    who = fight.cast[slot]
    who.slot = who.place = slot
    who.guardian = who.protects = who.target = NOBODY
    who.status = Status.ACTIVE
    fight.active[who.side] |= bit(who.slot)
    fight.count = max(fight.count, slot + 1)


@compiled
def release(fight: Fight, who: Combatant) -> None:
    """End its press or its guard."""
    for slot in range(fight.count):
        other = fight.cast[slot]
        other.pressed_by &= ~bit(who.slot)
        if other.guardian == who.slot:
            other.guardian = NOBODY


@compiled
def leave(fight: Fight, who: Combatant, status: Status) -> None:
    who.status = status
    fight.active[who.side] &= ~bit(who.slot)
    who.pressed_by, who.guardian = 0, NOBODY
    release(fight, who)


@compiled
def wanderers(fight: Fight) -> int:
    return fight.active[Side.PARTY]


@compiled
def creatures(fight: Fight) -> int:
    return fight.active[Side.FOES]


@compiled
def allies_of(fight: Fight, who: Combatant) -> int:
    return fight.active[who.side] & ~bit(who.slot)


@compiled
def enemies_of(fight: Fight, who: Combatant) -> int:
    return fight.active[1 - who.side]


@compiled
def weakest(fight: Fight, among: int) -> int:
    """Whoever has the least composure, the first listed of equals, or NOBODY."""
    found = NOBODY
    for slot in members_of(among):
        if found == NOBODY or fight.cast[slot].composure < fight.cast[found].composure:
            found = slot
    return found


@compiled
def has_had_turn(fight: Fight, who: Combatant) -> bool:
    return who.last_beat >= fight.round_number


@compiled
def beats_after_this(fight: Fight) -> int:
    return max(0, fight.house.beat_limit - fight.round_number)


@compiled
def turns_left(fight: Fight) -> int:
    """The intents that the party can still hold, if no one falls."""
    turns = 0
    for slot in members_of(wanderers(fight)):
        turns += beats_after_this(fight) + (not has_had_turn(fight, fight.cast[slot]))
    return turns


@compiled
def progress_to_win(fight: Fight) -> int:
    """By the shorter way: a boss's objective, or beating every creature."""
    total, least = 0, 1 << 20
    for slot in members_of(creatures(fight)):
        creature = fight.cast[slot]
        total += creature.composure
        if creature.role == Role.BOSS:
            least = min(least, creature.composure)
    return min(total, least)
