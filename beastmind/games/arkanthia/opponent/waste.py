"""Which choices the levels never take, and which ones an archetype is known for."""

from typing import Annotated

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import Int64, Record, dtype_of, stack_record
from beastmind.policies import sensible
from beastmind.policies.narrowing import narrow
from beastmind.rules.core import MAX_COMBATANTS, ActionBitset, Behavior
from beastmind.rules.teams import enemies_of
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, aimed, is_attack, is_to_place
from ..combat.ground import Spot, around, engaged, spot_of, within
from ..combat.medicine import is_patient
from ..combat.movement import destination
from ..combat.weapons import NO_WEAPON, best_missile
from ..scripts.limits import BACK_AWAY, GO_TO, TO_PLACE
from ..state import FIGHT, METRE, Fight, Fighter
from .candidates import ends_at

NOWHERE = METRE // 4  # moves that end this near each other are the same move
BACK_AGAIN = METRE


class Destinations(Record):
    count: Int64
    x: Annotated[list[Int64], 3 * MAX_COMBATANTS + PLAIN_VERBS]
    y: Annotated[list[Int64], 3 * MAX_COMBATANTS + PLAIN_VERBS]


DESTINATIONS = dtype_of(Destinations)


@implements(sensible.is_signature, FIGHT)
def is_signature(fight: Fight, fighter: Fighter, action: int) -> bool:
    """A Tactical fighter steps back to shoot, and waits just outside the enemy's strike."""
    stalks = action >= PLAIN_VERBS and (action - PLAIN_VERBS) % AIMED_VERBS == Aimed.STALK
    if fighter.behavior != Behavior.TACTICAL or not (stalks or action == Plain.STEP_BACK):
        return False
    return not goes_nowhere(fighter, destination(fight, fighter, action)[0])


@compiled
def goes_nowhere(fighter: Fighter, spot: Spot) -> bool:
    """It ends where the fighter is, or where its last turn began if that turn was only a move."""
    last = Spot(fighter.last_x, fighter.last_y)
    goes_back = fighter.only_moved and within(spot, last, BACK_AGAIN)
    return goes_back or within(spot, spot_of(fighter), NOWHERE)


@compiled
def goes_to_a_patient(fight: Fight, action: int) -> bool:
    target = fight.fighters[max(0, action - PLAIN_VERBS) // AIMED_VERBS]
    return action >= PLAIN_VERBS and is_patient(fight.fighters[fight.actor], target)


@compiled
def is_wasted_move(fight: Fight, fighter: Fighter, action: int, seen: Destinations) -> bool:
    spot, length = destination(fight, fighter, action)
    if goes_nowhere(fighter, spot) and not (is_to_place(action) and spot != spot_of(fighter)):
        return True
    shoots = best_missile(fighter) != NO_WEAPON
    reach = fighter.striking_distance - length  # what is left of it
    in_reach = around(fight, spot, max(0, reach), fight.targets[Aimed.STRIKE])
    strikes_anyway = length <= fighter.step and in_reach != 0
    if strikes_anyway and not (shoots or is_to_place(action) or goes_to_a_patient(fight, action)):
        return True  # the strike alone is simpler
    is_shy = fighter.behavior == Behavior.SKITTISH and shoots
    if is_shy and action >= PLAIN_VERBS and engaged(fight, fighter, spot):
        return True
    for index in range(seen.count):
        if within(spot, Spot(seen.x[index], seen.y[index]), NOWHERE):
            return True
    seen.x[seen.count], seen.y[seen.count] = spot
    seen.count += 1
    return False


@compiled
def drop_wasted_moves(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    seen = stack_record(DESTINATIONS)
    seen.count = 0
    narrow(choices, GO_TO, ~choices.targets[Aimed.STRIKE])  # a strike takes its own step
    for action in set_bits(choices.plain & (TO_PLACE | BACK_AWAY)):
        choices.plain &= ~(is_wasted_move(fight, fighter, action, seen) << action)
    enemies = enemies_of(fight, fighter) + 0
    for among in (enemies, ~enemies):
        for verb in (Aimed.STALK.value, Aimed.RUN_TO.value, Aimed.STEP_TO.value):
            for slot in set_bits(choices.targets[verb] & among):
                wasted = is_wasted_move(fight, fighter, aimed(verb, slot), seen)
                choices.targets[verb] &= ~(wasted << slot)


@implements(sensible.drop_wasted, FIGHT)
def drop_wasted(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    if not fight.has_moved:
        drop_wasted_moves(fight, fighter, choices)
    if fighter.behavior == Behavior.NONE:
        choices.plain &= ~bit(Plain.FLEE)  # an open fight is never given up
    start = Spot(fighter.last_x, fighter.last_y)
    for slot in set_bits(choices.targets[Aimed.STRIKE] * fight.has_moved):
        goes_back = within(ends_at(fight, fighter, aimed(Aimed.STRIKE, slot)), start, NOWHERE)
        choices.targets[Aimed.STRIKE] &= ~((goes_back and fight.moved > NOWHERE) << slot)
    for verb in range(AIMED_VERBS):
        for slot in set_bits(choices.targets[verb] * is_attack(verb)):
            spot = ends_at(fight, fighter, aimed(verb, slot))
            if spot == spot_of(fighter):  # so the attack costs nothing
                choices.plain &= ~bit(Plain.PASS)
