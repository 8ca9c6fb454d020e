"""Each archetype's limits: whom it will target, where it will go and when it flees.

They hold whoever does the choosing, the archetype's own script or a trained network.
"""

from beastmind.games.arkanthia.actions import Aimed, Plain
from beastmind.games.arkanthia.combat.fighters import allies_of, enemies_of
from beastmind.games.arkanthia.combat.ground import distance, engaged, spot_of, to_nearest, within
from beastmind.games.arkanthia.combat.threats import power_between
from beastmind.games.arkanthia.combat.weapons import NO_WEAPON, best_missile
from beastmind.games.arkanthia.scripts.narrowing import (
    BACKING_AWAY,
    approach_only,
    attack_only,
    in_reach,
    keep_only,
    weakest,
)
from beastmind.games.arkanthia.state import WHOLE, Fight, Fighter
from beastmind.jit.decorators import compiled
from beastmind.jit.records import NOBODY, bit, holds, members_of
from beastmind.policies.packs import leader_of, pack_of
from beastmind.rules.core import ActionBitset, Behavior, Status
from beastmind.rules.dice import pick


@compiled
def pack_is_broken(fight: Fight, fighter: Fighter, whole_side: bool) -> bool:
    """Its leader is gone, or from round 2 it has no packmate near."""
    pack = pack_of(fight.fighters, fight.count, fighter.side, whole_side)
    leader = leader_of(fight.fighters, pack)
    mates = pack & ~bit(fighter.slot)
    gap = to_nearest(fight, spot_of(fighter), mates & allies_of(fight, fighter))
    isolated = fight.round_number >= 2 and mates != 0 and gap > fight.house.pack_distance
    return isolated or fight.fighters[leader].status != Status.ACTIVE


@compiled
def is_startled(fight: Fight, fighter: Fighter) -> bool:
    """It has one chance, for the whole fight, of not standing up to a higher level."""
    for slot in range(fight.count):
        other = fight.fighters[slot]
        faced = other.side != fighter.side and other.status != Status.WAITING
        if faced and other.level > fighter.level:
            return pick(fight.policy_seed, -1 - fighter.slot, WHOLE) < fight.house.skittish_startles
    return False


@compiled
def flees(fight: Fight, fighter: Fighter, behavior: Behavior, whole_side: bool) -> bool:
    if behavior == Behavior.AGGRESSIVE:
        return fighter.hp * WHOLE <= fighter.max_hp * fight.house.aggressive_flees_at
    if behavior == Behavior.DEFENSIVE:
        ward = fighter.protects
        return ward != NOBODY and fight.fighters[ward].status == Status.FLED
    if behavior == Behavior.SKITTISH:
        return 2 * fighter.hp < fighter.max_hp or is_startled(fight, fighter)
    return behavior == Behavior.PACK and pack_is_broken(fight, fighter, whole_side)


@compiled
def biggest_threats(fight: Fight, fighter: Fighter, among: int) -> int:
    """Whoever has dealt it the most damage, then the nearest, then the highest level."""
    found, highest = 0, (-1, 0, 0)
    for slot in members_of(among):
        enemy = fight.fighters[slot]
        gap = max(fight.house.melee_reach, distance(spot_of(fighter), spot_of(enemy)))
        threat = (fighter.damage_from[slot], -gap, enemy.level)
        if threat >= highest:
            found, highest = bit(slot) | (found if threat == highest else 0), threat
    return found


@compiled
def limit_aggressive(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    reach = in_reach(choices)
    quarry = biggest_threats(fight, fighter, reach or enemies_of(fight, fighter))
    attack_only(choices, quarry)
    choices.targets[Aimed.RUN_TO] &= 0 if reach else quarry
    choices.targets[Aimed.STEP_TO] = choices.targets[Aimed.STALK] = choices.targets[Aimed.TEND] = 0
    choices.plain = 0 if reach or choices.targets[Aimed.RUN_TO] else bit(Plain.PASS)


@compiled
def ward_of(fight: Fight, fighter: Fighter) -> int:
    """The ally that it protects, while that one is on the field; or else itself."""
    if fighter.protects != NOBODY:
        status = fight.fighters[fighter.protects].status
        if status == Status.ACTIVE or status == Status.OUT:
            return fighter.protects
    return fighter.slot


@compiled
def limit_defensive(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    """It attacks only those who could attack it or its ward, and goes only to its ward."""
    spot, ward = spot_of(fighter), fight.fighters[ward_of(fight, fighter)]
    threats = 0
    for slot in range(fight.count):
        enemy = fight.fighters[slot]
        if holds(in_reach(choices), slot) and (
            power_between(enemy, spot_of(enemy), spot)
            or power_between(enemy, spot_of(enemy), spot_of(ward))
        ):
            threats |= bit(slot)
    attack_only(choices, threats)
    approach_only(choices, bit(ward.slot))
    choices.targets[Aimed.STALK] = 0
    choices.plain = bit(Plain.PASS)
    strayed = not within(spot, spot_of(ward), fight.house.melee_reach + fighter.step)
    if strayed and choices.targets[Aimed.RUN_TO]:
        keep_only(choices, 0)
        choices.targets[Aimed.RUN_TO] = bit(ward.slot)


@compiled
def off_guard(fight: Fight, among: int, or_engaged: bool) -> int:
    """Those who are down, or else busy in melee."""
    found = 0
    for slot in range(fight.count):
        enemy = fight.fighters[slot]
        if holds(among, slot) and (
            enemy.down or (or_engaged and engaged(fight, enemy, spot_of(enemy)))
        ):
            found |= bit(slot)
    return found


@compiled
def limit_tactical(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    """It attacks the weakest in reach, one who is down, or its side's latest target."""
    reach, latest = in_reach(choices), fight.teams[fighter.side].target
    if reach:
        marks = bit(weakest(fight, reach)) | off_guard(fight, reach, False)
        attack_only(choices, marks if latest == NOBODY else marks | bit(latest))


@compiled
def limit_skittish(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    """With something to shoot it never closes to melee; without, it runs only at the unwary."""
    enemies = enemies_of(fight, fighter)
    if best_missile(fighter) == NO_WEAPON:
        approach_only(choices, ~enemies | off_guard(fight, enemies, True))
        return
    approach_only(choices, ~enemies)
    if not engaged(fight, fighter, spot_of(fighter)):
        choices.targets[Aimed.STRIKE] = 0
    elif not fight.has_moved:
        keep_only(choices, BACKING_AWAY)


@compiled
def pack_focus(fight: Fight, fighter: Fighter, among: int) -> int:
    """The side's latest target, or else the weakest."""
    latest = fight.teams[fighter.side].target
    return latest if latest != NOBODY and holds(among, latest) else weakest(fight, among)


@compiled
def limit_pack(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    enemies = enemies_of(fight, fighter)
    if enemies:
        prey = bit(pack_focus(fight, fighter, in_reach(choices) or enemies))
        attack_only(choices, prey)
        approach_only(choices, prey | ~enemies)
        choices.targets[Aimed.STALK] &= prey
        choices.plain &= ~bit(Plain.RUN_BACK)


@compiled
def limit(fight: Fight, behavior: Behavior, whole_side: bool, choices: ActionBitset) -> None:
    """Narrow the choices to the archetype's."""
    fighter = fight.fighters[fight.actor]
    choices.plain &= ~bit(Plain.FLEE)
    if flees(fight, fighter, behavior, whole_side):
        keep_only(choices, bit(Plain.PASS) if fight.has_moved else bit(Plain.FLEE))
    elif behavior == Behavior.AGGRESSIVE:
        limit_aggressive(fight, fighter, choices)
    elif behavior == Behavior.DEFENSIVE:
        limit_defensive(fight, fighter, choices)
    elif behavior == Behavior.TACTICAL:
        limit_tactical(fight, fighter, choices)
    elif behavior == Behavior.SKITTISH:
        limit_skittish(fight, fighter, choices)
    else:
        limit_pack(fight, fighter, choices)
