"""Each archetype's limits: whom it will go for, what it will not do, and when it leaves.

They hold whoever does the choosing, the archetype's own script or a trained network.
"""

from beastmind.games.blood_aria.combat.cast import allies_of, enemies_of, has_had_turn, weakest
from beastmind.games.blood_aria.state import Aimed, Character, Fight, Phase, Plain, Role
from beastmind.jit.decorators import compiled
from beastmind.jit.records import NOBODY, bit, holds, members_of
from beastmind.policies.packs import leader_of, pack_of
from beastmind.rules.core import ActionBitset, Behavior, Side, Status, clear
from beastmind.rules.dice import pick

LEAVING = bit(Plain.WITHDRAW) | bit(Plain.YIELD) | bit(Plain.FLEE)


@compiled
def pack_is_broken(fight: Fight, who: Character, whole_side: bool) -> bool:
    """Its leader is gone, or all of its packmates are."""
    pack = pack_of(fight.cast, fight.count, who.side, whole_side)
    isolated = pack != bit(who.slot) and not pack & allies_of(fight, who)
    return isolated or fight.cast[leader_of(fight.cast, pack)].status != Status.ACTIVE


@compiled
def is_startled(fight: Fight, who: Character) -> bool:
    """One chance in a scene, taken when the first of its side falls."""
    for slot in range(fight.count):
        if fight.cast[slot].side == who.side and fight.cast[slot].status == Status.OUT:
            return pick(fight.policy_seed, -1 - who.slot, 100) < fight.house.skittish_startles
    return False


@compiled
def leaves(fight: Fight, who: Character, behavior: Behavior, whole_side: bool) -> bool:
    if behavior == Behavior.AGGRESSIVE:
        spent = 100 * who.composure <= fight.house.aggressive_flees_at * who.max_composure
        return spent and who.role != Role.BOSS
    if behavior == Behavior.DEFENSIVE:
        return who.protects != NOBODY and fight.cast[who.protects].status == Status.FLED
    if behavior == Behavior.SKITTISH:
        return 2 * who.composure < who.max_composure or is_startled(fight, who)
    return behavior == Behavior.PACK and pack_is_broken(fight, who, whole_side)


@compiled
def worst_offenders(fight: Fight, who: Character, among: int) -> int:
    """Those who have cost it the most composure."""
    found, most = 0, -1
    for slot in members_of(among):
        if who.harm_from[slot] >= most:
            found = bit(slot) | (found if who.harm_from[slot] == most else 0)
            most = who.harm_from[slot]
    return found


@compiled
def ward_of(fight: Fight, who: Character) -> int:
    guards_another = who.protects != NOBODY and fight.cast[who.protects].status == Status.ACTIVE
    return who.protects if guards_another else who.slot


@compiled
def intruders(fight: Fight, who: Character) -> int:
    """The enemies that press it or its ward, or have rolled against either."""
    ward = fight.cast[ward_of(fight, who)]
    return (who.pressed_by | who.met | ward.pressed_by | ward.met) & enemies_of(fight, who)


@compiled
def openings(fight: Fight, among: int) -> int:
    """The weakest, a boss, and whoever is off balance or already pressed."""
    found = bit(weakest(fight, among))
    for slot in range(fight.count):
        other = fight.cast[slot]
        if other.role == Role.BOSS or other.off_balance or other.pressed_by:
            found |= bit(slot)
    return found & among


@compiled
def pack_focus(fight: Fight, who: Character, whole_side: bool) -> int:
    """Whom the leader, or else any packmate, has gone for in this beat. It may be no one."""
    pack, focus = pack_of(fight.cast, fight.count, who.side, whole_side), 0
    leader = leader_of(fight.cast, pack)
    for slot in range(fight.count):
        mate = fight.cast[slot]
        if holds(pack, slot) and has_had_turn(fight, mate) and mate.target != NOBODY:
            still_there = bit(mate.target) & enemies_of(fight, who)
            if still_there and (slot == leader or not focus):
                focus = still_there
    return focus


@compiled
def go_only_for(choices: ActionBitset, targets: int) -> None:
    for verb in range(Aimed.READ + 1):
        choices.targets[verb] &= targets
    choices.targets[Aimed.PRESS] &= targets


@compiled
def limit(fight: Fight, behavior: Behavior, whole_side: bool, choices: ActionBitset) -> None:
    """With `whole_side`, every ally counts as having this behaviour too."""
    who = fight.cast[fight.actor]
    if fight.phase != Phase.PRESS and fight.phase != Phase.INTENT:
        return
    if leaves(fight, who, behavior, whole_side):
        clear(choices)
        choices.plain = bit(Plain.FLEE if who.side == Side.FOES else Plain.WITHDRAW)
        return
    choices.plain &= ~LEAVING
    enemies = enemies_of(fight, who)
    if behavior == Behavior.AGGRESSIVE:
        fought = choices.targets[Aimed.STRIKE]
        go_only_for(choices, worst_offenders(fight, who, fought or enemies))
        for verb in range(Aimed.PARLEY if fought else Aimed.MANEUVER, Aimed.AID + 1):
            choices.targets[verb] = 0
    elif behavior == Behavior.DEFENSIVE:
        can_wait = choices.targets[Aimed.GUARD] != 0
        go_only_for(choices, intruders(fight, who) or (0 if can_wait else enemies))
    elif behavior == Behavior.TACTICAL:
        go_only_for(choices, openings(fight, enemies))
    elif behavior == Behavior.SKITTISH:
        choices.targets[Aimed.GUARD] = 0
    elif behavior == Behavior.PACK:
        go_only_for(choices, pack_focus(fight, who, whole_side) or enemies)
