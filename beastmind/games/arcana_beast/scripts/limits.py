"""Arcana Beast's answers on the archetypes' limits: whom to target, where to go, when to flee.

The rules of Aggressive, Defensive, Tactical, Skittish and Pack are in `policies.archetypes`.
"""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import keep_only, narrow, targets_of
from beastmind.policies.objectives import key_targets
from beastmind.policies.questions import Morale, Verbs, focus_of, ward_of
from beastmind.rules.core import ActionBitset
from beastmind.rules.objectives import has_objective
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import Aimed, Plain
from ..combat.beasts import damage_score, form_of
from ..combat.combos import combo_links
from ..combat.conditions import has, immobile
from ..combat.knockout import RETREAT_DIFFICULTY
from ..combat.pools import agility_pool, pool_size
from ..combat.positioning import close_enemies, cornered, in_huddle, in_zone, near_enemies
from ..state import ATTACKS, BINDER, FIGHT, MAX_ZONES, Beast, Condition, Fight, Phase, Range

ATTACK_BEAST = (bit(ATTACKS) - 1) << Aimed.ATTACK
ATTACK_BINDER = (bit(ATTACKS) - 1) << Aimed.ATTACK_BINDER
GET_CLOSE = bit(Aimed.JOIN) | bit(Aimed.CHARGE)
ANY_ZONE = bit(MAX_ZONES) - 1
TRAVEL = ANY_ZONE << Plain.FLY | ANY_ZONE << Plain.REPOSITION
VERBS = Verbs(
    attack=ATTACK_BEAST | ATTACK_BINDER,
    approach=GET_CLOSE,
    defend=bit(Plain.DEFEND),
    flee=bit(Plain.RETREAT) | bit(Plain.CALL_BACK_RETREAT),
    avoid=bit(Plain.PASS),  # Defend is never worse
)


@implements(questions.verbs, FIGHT)
def verbs(fight: Fight) -> Verbs:
    return VERBS


@implements(questions.is_main_decision, FIGHT)
def is_main_decision(fight: Fight) -> bool:
    return fight.phase == Phase.ACTION or fight.phase == Phase.MOVE


@implements(questions.in_reach, FIGHT)
def in_reach(fight: Fight, beast: Beast, choices: ActionBitset) -> int:
    """A binder in reach does not count. Nor does anyone else, if an objective's target is."""
    reach = targets_of(choices, ATTACK_BEAST) & enemies_of(fight, beast)
    return (reach & key_targets(fight, beast) or reach) if has_objective(fight.objective) else reach


@implements(questions.seek_the_enemy, FIGHT)
def seek_the_enemy(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    """With no one in reach, a beast must head for an enemy or take High Ground or Cover."""
    enemies = enemies_of(fight, beast)
    if fight.phase == Phase.MOVE:
        # If it could step off High Ground or out of Cover, it could take them again every turn.
        in_position = beast.high_ground or beast.cover
        if not in_position or near_enemies(fight, beast):
            return
    elif fight.phase != Phase.ACTION or in_reach(fight, beast, choices):
        return
    allowed = bit(Plain.TAKE_HIGH_GROUND) | bit(Plain.TAKE_COVER) | bit(Plain.SKIP)
    allowed |= immobile(fight, beast) << Plain.DEFEND
    for slot in set_bits(enemies):
        allowed |= (bit(Plain.FLY) | bit(Plain.REPOSITION)) << fight.beasts[slot].zone
    keep_only(choices, allowed, bit(Aimed.CHARGE))
    choices.targets[Aimed.CHARGE] &= enemies


@implements(questions.morale, FIGHT)
def morale(fight: Fight, beast: Beast) -> Morale:
    return Morale(fight.house.aggressive_flees_at, fight.house.skittish_startles, 100)


@implements(questions.has_cause_to_startle, FIGHT)
def has_cause_to_startle(fight: Fight, beast: Beast) -> bool:
    """A Skittish beast was surprised, or has begun a turn facing a Stage advantage."""
    return beast.alarmed


@implements(questions.is_isolated, FIGHT)
def is_isolated(fight: Fight, beast: Beast, packmates: int) -> bool:
    """From round 2, a Pack beast has no packmate in its zone, nor one that it just parted from."""
    # A pack crosses the field one by one, which must not isolate its first or its last.
    company = in_zone(fight, beast.zone) | beast.parted_from & allies_of(fight, beast)
    return fight.round_number >= 2 and not packmates & company


@implements(questions.flee, FIGHT)
def flee(fight: Fight, beast: Beast, choices: ActionBitset) -> bool:
    """A beast that could never pass the Retreat Test fights on."""
    if pool_size(agility_pool(fight, beast, fight.turn.direct)) < RETREAT_DIFFICULTY:
        return False
    if fight.phase == Phase.MOVE:  # its Retreat failed, so it at least goes no closer
        choices.targets[Aimed.JOIN] = 0
        return False
    if fight.phase == Phase.ACTION:
        keep_only(choices, VERBS.flee, 0)
    return True


@implements(questions.threat_rank, FIGHT)
def threat_rank(fight: Fight, beast: Beast, enemy: Beast) -> int:
    """The nearest, then the highest Stage, then the highest Damage."""
    nearness = (enemy.zone == beast.zone) + (enemy.huddle == beast.huddle)
    return (nearness * 8 + enemy.stage) * 64 + damage_score(enemy)


@implements(questions.close_in, FIGHT)
def close_in(fight: Fight, beast: Beast, choices: ActionBitset, targets: int) -> None:
    allowed = bit(Plain.SKIP) | immobile(fight, beast) << Plain.DEFEND
    if fight.phase == Phase.ACTION:
        for slot in set_bits(targets):
            allowed |= bit(Plain.FLY + fight.beasts[slot].zone)
    keep_only(choices, allowed, GET_CLOSE)
    narrow(choices, GET_CLOSE, targets)


@implements(questions.intruders, FIGHT)
def intruders(fight: Fight, beast: Beast, choices: ActionBitset) -> int:
    return close_enemies(fight, beast)


@compiled
def post_of(fight: Fight, beast: Beast) -> int:
    """The zone where a Defensive beast belongs."""
    ward = ward_of(fight, beast)
    guards_a_zone = ward == beast.slot and beast.protects_zone != NOBODY
    return beast.protects_zone if guards_a_zone else fight.beasts[ward].zone


@implements(questions.stay_with_ward, FIGHT)
def stay_with_ward(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    narrow(choices, GET_CLOSE, bit(ward_of(fight, beast)))
    choices.targets[Aimed.FLANK] = 0
    post = post_of(fight, beast)
    ways_back = choices.plain & (bit(Plain.FLY + post) | bit(Plain.REPOSITION + post))
    if post != beast.zone and ways_back:
        keep_only(choices, ways_back, bit(Aimed.CHARGE))
    else:
        choices.plain &= bit(Plain.SKIP) | bit(Plain.DEFEND) | bit(Plain.TAKE_COVER)


@compiled
def exposed(fight: Fight, among: int) -> int:
    """The beasts that are Vulnerable or Cornered."""
    found = 0
    for slot in set_bits(among):
        enemy = fight.beasts[slot]
        if has(enemy, Condition.VULNERABLE) or cornered(fight, enemy):
            found |= bit(slot)
    return found


@implements(questions.latest_target, FIGHT)
def latest_target(fight: Fight, side: int) -> int:
    target = fight.teams[side].chain.target
    return target if target < BINDER else NOBODY


@compiled
def combo_target(fight: Fight, beast: Beast, among: int) -> int:
    """The enemy on whom the beast's attack would be a Combo, as a set of one or none."""
    target = latest_target(fight, beast.side)
    return among & bit(target) if target != NOBODY and combo_links(fight, beast, target) else 0


@implements(questions.vulnerable, FIGHT)
def vulnerable(fight: Fight, beast: Beast, among: int) -> int:
    return exposed(fight, among) | combo_target(fight, beast, among)


@implements(questions.keep_safe, FIGHT)
def keep_safe(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    """A Skittish beast uses melee only as hit-and-run, and never goes Close to an enemy."""
    enemies, threats = enemies_of(fight, beast), close_enemies(fight, beast)
    can_run = has_bit(choices.plain, Plain.STEP_AWAY)
    if threats and can_run and fight.phase == Phase.MOVE:
        keep_only(choices, bit(Plain.STEP_AWAY), 0)
        return
    for which in range(ATTACKS):
        choices.targets[Aimed.ATTACK_BINDER + which] = 0
        if form_of(beast).attacks[which].range == Range.MELEE:
            choices.targets[Aimed.ATTACK + which] &= threats if can_run else 0
    safe = 0
    for slot in range(fight.count):
        safe |= (in_huddle(fight, fight.beasts[slot].huddle) & enemies == 0) << slot
    narrow(choices, GET_CLOSE | bit(Aimed.FLANK) | bit(Aimed.ASSIST) | bit(Aimed.GUARD), safe)
    choices.targets[Aimed.GUARD_BINDER] = 0


@implements(questions.prey, FIGHT)
def prey(fight: Fight, beast: Beast, choices: ActionBitset, whole_side: bool) -> int:
    """A pack prefers an enemy in its own zone, where it can Flank."""
    reach = in_reach(fight, beast, choices)
    among = reach & key_targets(fight, beast) or near_enemies(fight, beast) or reach
    return bit(focus_of(fight, beast, among)) if among else 0


@implements(questions.hold_position, FIGHT)
def stay_in_zone(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    choices.plain &= ~TRAVEL
    choices.targets[Aimed.CHARGE] &= in_zone(fight, beast.zone)


@implements(questions.chase, FIGHT)
def chase(fight: Fight, beast: Beast, choices: ActionBitset, targets: int) -> None:
    choices.targets[Aimed.FLANK] &= targets
    if near_enemies(fight, beast):
        stay_in_zone(fight, beast, choices)
