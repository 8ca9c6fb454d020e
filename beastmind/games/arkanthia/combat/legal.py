"""The legal choices. Targets are worked out once for each decision and stored in the fight."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core
from beastmind.rules.core import ActionBitset, Status, Winner
from beastmind.rules.teams import enemies_of
from ..actions import AIMED_VERBS, MAX_WEAPONS, Aimed, Plain
from ..state import FIGHT, Fight, Fighter
from .ground import centre_of, distance, has_place, spot_of
from .medicine import can_tend
from .movement import CLEARANCE, step_left, travel
from .weapons import has_effect, is_missile, outranks, reached


@compiled
def may_move(fight: Fight) -> bool:
    return not (fight.has_moved | fight.fighters[fight.actor].no_move)


@compiled
def offer_attacks(fight: Fight, fighter: Fighter, step: int) -> None:
    enemies = enemies_of(fight, fighter)
    for which in range(fighter.weapon_count):
        targets = reached(fight, fighter, which, spot_of(fighter), step, enemies)
        fight.targets[Aimed.STRIKE + int(is_missile(fighter.weapons[which]))] |= targets
        fight.best_for[which] = targets
        for other in range(which):
            lesser = other if outranks(fighter, which, other) else which
            if lesser == other or outranks(fighter, other, which):
                both = fight.best_for[which] & fight.best_for[other]
                fight.best_for[lesser] &= ~both
                fight.targets[Aimed.OTHER_WEAPON + lesser] |= both


@compiled
def offer_moves(fight: Fight, fighter: Fighter) -> None:
    """Offer moves towards each enemy and ally, leaving out moves that go nowhere or repeat."""
    enemies, runs, steps, stalks = enemies_of(fight, fighter), 0, 0, 0
    for slot in range(fight.count):
        other = fight.fighters[slot]
        there = (other.status == Status.ACTIVE) | (
            (other.status == Status.OUT) & (other.side == fighter.side)
        )
        gap = distance(spot_of(fighter), spot_of(other))
        run = travel(fighter, Aimed.RUN_TO, gap, fight.house.melee_reach) * there
        stalk = travel(fighter, Aimed.STALK, gap, other.striking_distance + CLEARANCE)
        runs |= (run > 0) << slot
        steps |= (run > fighter.step) << slot
        stalks |= (abs(stalk) >= CLEARANCE) << slot
    fight.targets[Aimed.RUN_TO], fight.targets[Aimed.STALK] = runs, stalks & enemies
    fight.targets[Aimed.STEP_TO] = steps * (fighter.step > 0)


@compiled
def find_targets(fight: Fight) -> bool:
    """Store the targets of each verb. False if the actor has nothing left to do."""
    fighter = fight.fighters[fight.actor]
    step = step_left(fight, fighter)
    if step < 0:
        return False
    for verb in range(AIMED_VERBS):
        fight.targets[verb] = 0
    if not fighter.no_action:
        offer_attacks(fight, fighter, step)
        for slot in range(fight.count if fighter.medicine else 0):
            if can_tend(fight, fighter, spot_of(fighter), step, fight.fighters[slot]):
                fight.targets[Aimed.TEND] |= bit(slot)
    if may_move(fight):
        offer_moves(fight, fighter)
    actions = fight.targets[Aimed.STRIKE] | fight.targets[Aimed.SHOOT] | fight.targets[Aimed.TEND]
    return may_move(fight) or actions != 0


@compiled
def moves_to_place(fight: Fight, fighter: Fighter) -> int:
    gap = distance(spot_of(fighter), centre_of(fight))
    steps = gap > fighter.step > 0
    return (gap > 0) * bit(Plain.RUN_TO_PLACE) | steps * bit(Plain.STEP_TO_PLACE)


@implements(core.legal, FIGHT)
def legal(fight: Fight, choices: ActionBitset) -> None:
    core.clear(choices)
    if fight.winner != Winner.NONE or not fight.in_turn:
        return
    choices.plain = bit(Plain.PASS)
    if may_move(fight):
        choices.plain |= bit(Plain.FLEE)
        if has_place(fight):
            choices.plain |= moves_to_place(fight, fight.fighters[fight.actor])
        if fight.teams[1 - fight.side].active:
            choices.plain |= bit(Plain.STEP_BACK) | bit(Plain.RUN_BACK)
    for verb in range(AIMED_VERBS):
        choices.targets[verb] = fight.targets[verb]


@implements(core.restrict, FIGHT)
def restrict(fight: Fight, choices: ActionBitset) -> None:
    """An agent uses the most powerful weapon that reaches, or else one with an `effect`."""
    if fight.has_effects:
        for which in range(MAX_WEAPONS):
            weapon = fight.fighters[fight.actor].weapons[which]
            choices.targets[Aimed.OTHER_WEAPON + which] *= has_effect(weapon)
        return
    for verb in range(Aimed.OTHER_WEAPON.value, AIMED_VERBS):
        choices.targets[verb] = 0
