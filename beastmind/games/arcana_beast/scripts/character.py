"""Each archetype's limits: whom it will target, where it will go and when it flees.

They hold whoever does the choosing, the archetype's own script or a trained network.
"""

from beastmind.games.arcana_beast.actions import Aimed, Plain
from beastmind.games.arcana_beast.combat.beasts import (
    allies_of,
    below_half_hp,
    damage_score,
    enemies_of,
    form_of,
)
from beastmind.games.arcana_beast.combat.combos import combo_links
from beastmind.games.arcana_beast.combat.conditions import has
from beastmind.games.arcana_beast.combat.knockout import RETREAT_DIFFICULTY
from beastmind.games.arcana_beast.combat.pools import agility_pool, pool_size
from beastmind.games.arcana_beast.combat.positioning import (
    close_enemies,
    cornered,
    in_huddle,
    in_zone,
)
from beastmind.games.arcana_beast.scripts.narrowing import (
    RETREATS,
    TRAVEL,
    attack_only,
    in_reach,
    keep_only,
    narrow,
    weakest,
)
from beastmind.games.arcana_beast.state import (
    ATTACKS,
    BINDER,
    Beast,
    Condition,
    Fight,
    Phase,
    Range,
)
from beastmind.jit.decorators import compiled
from beastmind.jit.records import NOBODY, bit, holds, members_of
from beastmind.policies.packs import leader_of, pack_of
from beastmind.rules.core import ActionBitset, Behavior, Status
from beastmind.rules.dice import pick

STAYING_PUT = bit(Plain.SKIP) | bit(Plain.DEFEND)
READYING = bit(Plain.TAKE_HIGH_GROUND) | bit(Plain.TAKE_COVER)


@compiled
def pack_is_broken(fight: Fight, beast: Beast, whole_side: bool) -> bool:
    """Its leader is gone, or from round 2 it has no packmate in its zone, nor one to follow."""
    pack = pack_of(fight.beasts, fight.count, beast.side, whole_side)
    leader = leader_of(fight.beasts, pack)
    mates = pack & ~bit(beast.slot)
    # A pack crosses the field one by one, and that strands neither its first nor its last.
    company = in_zone(fight, beast.zone) | beast.parted_from & allies_of(fight, beast)
    isolated = fight.round_number >= 2 and mates != 0 and not mates & company
    return isolated or fight.beasts[leader].status != Status.ACTIVE


@compiled
def flees(fight: Fight, beast: Beast, behavior: Behavior, whole_side: bool) -> bool:
    if behavior == Behavior.AGGRESSIVE:
        wants_to = 100 * beast.hp <= fight.house.aggressive_flees_at * form_of(beast).max_hp
    elif behavior == Behavior.DEFENSIVE:
        wants_to = beast.protects != NOBODY and fight.beasts[beast.protects].status == Status.FLED
    elif behavior == Behavior.SKITTISH:
        startles = pick(fight.policy_seed, -1 - beast.slot, 100) < fight.house.skittish_startles
        wants_to = below_half_hp(beast) or (beast.alarmed and startles)
    else:
        wants_to = behavior == Behavior.PACK and pack_is_broken(fight, beast, whole_side)
    # One who could never pass the Test fights on.
    return (
        wants_to and pool_size(agility_pool(fight, beast, fight.turn.direct)) >= RETREAT_DIFFICULTY
    )


@compiled
def biggest_threats(fight: Fight, beast: Beast, among: int) -> int:
    """Whoever has dealt it the most damage, then the nearest, then the highest Stage and Damage."""
    found, highest = 0, -1
    for slot in members_of(among):
        enemy = fight.beasts[slot]
        nearness = (enemy.zone == beast.zone) + (enemy.huddle == beast.huddle)
        threat = ((beast.damage_from[slot] * 3 + nearness) * 8 + enemy.stage) * 64
        threat += damage_score(enemy)
        if threat >= highest:
            found, highest = bit(slot) | (found if threat == highest else 0), threat
    return found


@compiled
def limit_aggressive(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    reach = in_reach(fight, beast, choices)
    quarry = biggest_threats(fight, beast, reach or enemies_of(fight, beast))
    attack_only(choices, quarry)
    narrow(choices, Aimed.JOIN, Aimed.CHARGE, 0 if reach else quarry)
    narrow(choices, Aimed.FLANK, Aimed.HEALING_TOUCH, 0)
    ways = bit(Plain.SKIP)
    for slot in range(fight.count if fight.phase == Phase.ACTION and not reach else 0):
        ways |= holds(quarry, slot) << (Plain.FLY + fight.beasts[slot].zone)
    choices.plain &= ways


@compiled
def ward_of(fight: Fight, beast: Beast) -> int:
    """The ally that it protects, while that one is in the fight."""
    protecting = beast.protects != NOBODY and holds(allies_of(fight, beast), beast.protects)
    return beast.protects if protecting else NOBODY


@compiled
def post_of(fight: Fight, beast: Beast) -> int:
    """The zone where a Defensive beast belongs."""
    if ward_of(fight, beast) != NOBODY:
        return fight.beasts[beast.protects].zone
    return beast.zone if beast.protects_zone == NOBODY else beast.protects_zone


@compiled
def limit_defensive(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    ward, post = ward_of(fight, beast), post_of(fight, beast)
    attack_only(choices, close_enemies(fight, beast) | allies_of(fight, beast))
    narrow(choices, Aimed.JOIN, Aimed.CHARGE, 0 if ward == NOBODY else bit(ward))
    choices.targets[Aimed.FLANK] = 0
    way_back = choices.plain & (bit(Plain.FLY + post) | bit(Plain.REPOSITION + post))
    if post != beast.zone and way_back:
        charge = choices.targets[Aimed.CHARGE]
        keep_only(choices, way_back)
        choices.targets[Aimed.CHARGE] = charge
    else:
        choices.plain &= STAYING_PUT | bit(Plain.TAKE_COVER)


@compiled
def exposed(fight: Fight, among: int) -> int:
    """Those who are Vulnerable or Cornered."""
    found = 0
    for slot in range(fight.count):
        enemy = fight.beasts[slot]
        if holds(among, slot) and (has(enemy, Condition.VULNERABLE) or cornered(fight, enemy)):
            found |= bit(slot)
    return found


@compiled
def combo_target(fight: Fight, beast: Beast, among: int) -> int:
    """As a set, the one among these on whom its attack would be a Combo."""
    target = fight.teams[beast.side].chain.target
    return among & bit(target) if 0 <= target < BINDER and combo_links(fight, beast, target) else 0


@compiled
def limit_tactical(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    reach = in_reach(fight, beast, choices)
    if reach:
        marks = (
            bit(weakest(fight, reach)) | exposed(fight, reach) | combo_target(fight, beast, reach)
        )
        attack_only(choices, marks | allies_of(fight, beast))


@compiled
def limit_skittish(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    enemies, threats = enemies_of(fight, beast), close_enemies(fight, beast)
    can_run = holds(choices.plain, Plain.STEP_AWAY)
    for which in range(ATTACKS):
        choices.targets[Aimed.ATTACK_BINDER + which] = 0
        if form_of(beast).attacks[which].range == Range.MELEE:  # only as hit-and-run
            choices.targets[Aimed.ATTACK + which] &= threats if can_run else 0
    safe = 0
    for slot in range(fight.count):
        safe |= (in_huddle(fight, fight.beasts[slot].huddle) & enemies == 0) << slot
    narrow(choices, Aimed.JOIN, Aimed.GUARD_BINDER, safe)
    choices.targets[Aimed.GUARD_BINDER] = 0
    if threats and can_run and fight.phase == Phase.MOVE:
        keep_only(choices, bit(Plain.STEP_AWAY))


@compiled
def pack_focus(fight: Fight, beast: Beast, among: int) -> int:
    """The side's latest target, or else the weakest."""
    latest = fight.teams[beast.side].chain.target
    return latest if 0 <= latest < BINDER and holds(among, latest) else weakest(fight, among)


@compiled
def limit_pack(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    near = in_zone(fight, beast.zone) & enemies_of(fight, beast)
    prey = near or in_reach(fight, beast, choices)
    if prey:
        focus = bit(pack_focus(fight, beast, prey))
        attack_only(choices, focus)
        choices.targets[Aimed.FLANK] &= focus
    if near:
        choices.plain &= ~TRAVEL
        choices.targets[Aimed.CHARGE] &= in_zone(fight, beast.zone)


@compiled
def seek_the_enemy(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    """With no one in reach it may ready itself, but not idle."""
    enemies, ways = enemies_of(fight, beast), READYING | bit(Plain.SKIP)
    if fight.phase == Phase.MOVE:
        # Stepping off High Ground or out of Cover, it could take them again every turn.
        ready = beast.high_ground or beast.cover
        if not ready or in_zone(fight, beast.zone) & enemies:
            return
    elif fight.phase != Phase.ACTION or in_reach(fight, beast, choices):
        return
    for slot in members_of(enemies):
        ways |= (bit(Plain.FLY) | bit(Plain.REPOSITION)) << fight.beasts[slot].zone
    charges = choices.targets[Aimed.CHARGE] & enemies
    keep_only(choices, ways)
    choices.targets[Aimed.CHARGE] = charges


@compiled
def limit(fight: Fight, behavior: Behavior, whole_side: bool, choices: ActionBitset) -> bool:
    """Narrow the choices to the archetype's. True if it is fleeing."""
    beast = fight.beasts[fight.actor]
    fleeing = flees(fight, beast, behavior, whole_side)
    if fleeing and fight.phase == Phase.MOVE:  # it could not get away, and goes no closer
        choices.targets[Aimed.JOIN], fleeing = 0, False
    if not fleeing:
        choices.plain &= ~RETREATS
    if fight.phase != Phase.ACTION and fight.phase != Phase.MOVE:
        return fleeing
    if behavior != Behavior.DEFENSIVE and not fleeing:
        seek_the_enemy(fight, beast, choices)
    if fleeing:
        keep_only(choices, RETREATS)
    elif behavior == Behavior.AGGRESSIVE:
        limit_aggressive(fight, beast, choices)
    elif behavior == Behavior.DEFENSIVE:
        limit_defensive(fight, beast, choices)
    elif behavior == Behavior.TACTICAL:
        limit_tactical(fight, beast, choices)
    elif behavior == Behavior.SKITTISH:
        limit_skittish(fight, beast, choices)
    else:
        limit_pack(fight, beast, choices)
    return fleeing
