"""Arkanthia's answers on the archetypes' limits: whom to target, where to go and when to flee.

The rules of Aggressive, Defensive, Tactical, Skittish and Pack are in `policies.archetypes`.
"""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import keep_only, narrow
from beastmind.policies.questions import Morale, Verbs, in_reach
from beastmind.rules.core import ActionBitset, Status
from beastmind.rules.objectives import has_objective
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import MAX_WEAPONS, Aimed, Plain
from ..combat.ground import distance, engaged, spot_of, to_nearest, within
from ..combat.legal import may_move
from ..combat.threats import power_between
from ..combat.weapons import NO_WEAPON, best_missile, is_missile
from ..state import FIGHT, WHOLE, Fight, Fighter

BACK_AWAY = bit(Plain.STEP_BACK) | bit(Plain.RUN_BACK)
TO_PLACE = bit(Plain.RUN_TO_PLACE) | bit(Plain.STEP_TO_PLACE)
OTHER_WEAPONS = (bit(MAX_WEAPONS) - 1) << Aimed.OTHER_WEAPON
GO_TO = bit(Aimed.RUN_TO) | bit(Aimed.STEP_TO)
VERBS = Verbs(
    attack=bit(Aimed.STRIKE) | bit(Aimed.SHOOT),
    approach=GO_TO | bit(Aimed.STALK),
    defend=bit(Plain.PASS),
    flee=bit(Plain.FLEE),
)
WITH_EFFECTS = VERBS._replace(attack=VERBS.attack | OTHER_WEAPONS)  # see `legal.restrict`


@implements(questions.verbs, FIGHT)
def verbs(fight: Fight) -> Verbs:
    return WITH_EFFECTS if fight.has_effects else VERBS


@implements(questions.morale, FIGHT)
def morale(fight: Fight, fighter: Fighter) -> Morale:
    return Morale(fight.house.aggressive_flees_at, fight.house.skittish_startles, WHOLE)


@implements(questions.has_cause_to_startle, FIGHT)
def has_cause_to_startle(fight: Fight, fighter: Fighter) -> bool:
    """A Skittish fighter has faced an enemy of a higher level."""
    for slot in range(fight.count):
        other = fight.fighters[slot]
        faced = other.side != fighter.side and other.status != Status.WAITING
        if faced and other.level > fighter.level:
            return True
    return False


@implements(questions.is_isolated, FIGHT)
def is_isolated(fight: Fight, fighter: Fighter, packmates: int) -> bool:
    """From round 2, a Pack fighter has no packmate within the pack distance.

    An objective may scatter a pack, and that does not break it.
    """
    if has_objective(fight.objective):
        return False
    gap = to_nearest(fight, spot_of(fighter), packmates & allies_of(fight, fighter))
    return fight.round_number >= 2 and gap > fight.house.pack_distance


@implements(questions.threat_rank, FIGHT)
def threat_rank(fight: Fight, fighter: Fighter, enemy: Fighter) -> int:
    """The nearest, then the highest level."""
    gap = max(fight.house.melee_reach, distance(spot_of(fighter), spot_of(enemy)))
    return enemy.level - (gap << 16)


@implements(questions.close_in, FIGHT)
def close_in(fight: Fight, fighter: Fighter, choices: ActionBitset, targets: int) -> None:
    can_run = choices.targets[Aimed.RUN_TO] & targets
    keep_only(choices, 0 if can_run else bit(Plain.PASS), bit(Aimed.RUN_TO))
    choices.targets[Aimed.RUN_TO] = can_run


@implements(questions.ward_of, FIGHT)
def ward_of(fight: Fight, fighter: Fighter) -> int:
    """A ward who falls unconscious is still protected."""
    if fighter.protects != NOBODY:
        status = fight.fighters[fighter.protects].status
        if status == Status.ACTIVE or status == Status.OUT:
            return fighter.protects
    return fighter.slot


@implements(questions.intruders, FIGHT)
def intruders(fight: Fight, fighter: Fighter, choices: ActionBitset) -> int:
    """The enemies in reach who could attack the fighter or its ward."""
    here, at_ward = spot_of(fighter), spot_of(fight.fighters[ward_of(fight, fighter)])
    found = 0
    for slot in set_bits(in_reach(fight, fighter, choices)):
        enemy = fight.fighters[slot]
        there = spot_of(enemy)
        if power_between(enemy, there, here) or power_between(enemy, there, at_ward):
            found |= bit(slot)
    return found


@implements(questions.stay_with_ward, FIGHT)
def stay_with_ward(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    ward = fight.fighters[ward_of(fight, fighter)]
    narrow(choices, VERBS.approach, bit(ward.slot))
    choices.plain = bit(Plain.PASS)
    strayed = not within(spot_of(fighter), spot_of(ward), fight.house.melee_reach + fighter.step)
    if strayed and choices.targets[Aimed.RUN_TO]:
        keep_only(choices, 0, bit(Aimed.RUN_TO))


@compiled
def off_guard(fight: Fight, among: int) -> int:
    """The fighters who are knocked down or busy in melee."""
    found = 0
    for slot in set_bits(among):
        enemy = fight.fighters[slot]
        if enemy.down or engaged(fight, enemy, spot_of(enemy)):
            found |= bit(slot)
    return found


@implements(questions.latest_target, FIGHT)
def latest_target(fight: Fight, side: int) -> int:
    return fight.teams[side].target


@implements(questions.vulnerable, FIGHT)
def vulnerable(fight: Fight, fighter: Fighter, among: int) -> int:
    """The enemies who are knocked down, and the side's latest target."""
    found = 0
    for slot in set_bits(among):
        if fight.fighters[slot].down or slot == latest_target(fight, fighter.side):
            found |= bit(slot)
    return found


@implements(questions.keep_safe, FIGHT)
def keep_safe(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    """Skittish: with a missile weapon, stay out of melee. Without, approach only `off_guard`."""
    enemies = enemies_of(fight, fighter)
    if best_missile(fighter) == NO_WEAPON:
        narrow(choices, GO_TO, ~enemies | off_guard(fight, enemies))
        return
    narrow(choices, GO_TO, ~enemies)
    if not engaged(fight, fighter, spot_of(fighter)):
        choices.targets[Aimed.STRIKE] = 0
        for which in range(fighter.weapon_count * fight.has_effects):
            choices.targets[Aimed.OTHER_WEAPON + which] *= is_missile(fighter.weapons[which])
    elif may_move(fight):
        keep_only(choices, BACK_AWAY, 0)


@implements(questions.chase, FIGHT)
def chase(fight: Fight, fighter: Fighter, choices: ActionBitset, targets: int) -> None:
    narrow(choices, VERBS.approach, targets | ~enemies_of(fight, fighter))
    choices.plain &= ~bit(Plain.RUN_BACK)
