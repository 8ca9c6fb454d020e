"""Listing the choices that the levels' network scores, with the merits of each."""

from math import inf, sqrt

from beastmind.jit.bitsets import nonzero_bits, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import stack_record
from beastmind.policies import inputs as shared
from beastmind.policies.inputs import ALWAYS, offer
from beastmind.policies.race import Race
from beastmind.rules.core import ActionBitset, Status, clipped
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, aimed, is_attack
from ..combat.ground import Spot, closed_in, distance, spot_of
from ..combat.movement import destination
from ..combat.odds import attack_odds
from ..combat.weapons import is_missile, weapon_for
from ..combat.wounds import damage_to_fell
from ..scripts.assessment import MEDICINE, Decision
from ..scripts.greedy import FOR_OBJECTIVES, SEARCH, TUNED, assess, score_action, score_move
from ..scripts.position_value import danger, opportunity
from ..state import FACE, FIGHT, Fight, Fighter
from .describe import describe_ground
from .inputs import Inputs, Kind, Merits


@compiled
def is_a_move(action: int) -> bool:
    verb = (action - PLAIN_VERBS) % AIMED_VERBS
    return action != Plain.PASS if action < PLAIN_VERBS else Aimed.RUN_TO <= verb <= Aimed.STALK


@compiled
def tool_for(fight: Fight, verb: int, slot: int) -> int:
    return MEDICINE if verb == Aimed.TEND else weapon_for(fight, verb, slot)


@compiled
def ends_at(fight: Fight, fighter: Fighter, action: int) -> Spot:
    if action == Plain.PASS:
        return spot_of(fighter)
    if is_a_move(action):
        return destination(fight, fighter, action)[0]
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    which = tool_for(fight, verb, slot)
    reach = fight.house.melee_reach if which == MEDICINE else fighter.weapons[which].reach
    return closed_in(spot_of(fighter), spot_of(fight.fighters[slot]), reach)


@compiled
def score_of(fight: Fight, fighter: Fighter, search: Decision, action: int) -> float:
    """`greedy`'s score, with nothing pruned."""
    search.score, search.nearby = -inf, inf
    if action == Plain.PASS:
        return search.here
    if is_a_move(action):
        move = search.moves[0]
        (move.x, move.y), move.length = destination(fight, fighter, action)
        move.action = action
        score_move(fight, fighter, search, move)
    else:
        slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
        which = tool_for(fight, verb, slot)
        score_action(fight, search, action, spot_of(fighter), which, fight.fighters[slot])
    return search.score


@compiled
def kind_of(fight: Fight, fighter: Fighter, verb: int, target: Fighter) -> int:
    if verb >= Aimed.OTHER_WEAPON:
        return Kind.STRIKE + is_missile(fighter.weapons[verb - Aimed.OTHER_WEAPON])
    if verb >= Aimed.RUN_TO and target.side == fighter.side:
        return Kind.TO_AN_ALLY + (target.status != Status.ACTIVE)
    return Kind.STRIKE + verb


@compiled
def describe_action(
    fight: Fight, race: Race, fighter: Fighter, verb: int, slot: int, merits: Merits
) -> None:
    if is_attack(verb):
        target = fight.fighters[slot]
        odds = attack_odds(fight, fighter, weapon_for(fight, verb, slot), target)
        merits.hit, merits.knockout, merits.knock_down = odds.hit, odds.knockout, odds.knock_down
        merits.damage = min(odds.damage / damage_to_fell(fight, target), odds.hit)
        merits.blow = sqrt(2 * merits.damage * race.contenders[slot].worth)
    else:
        merits.hit = fighter.medicine * FACE


@compiled
def unit_of(search: Decision) -> float:
    """What `greedy`'s scores are measured in: the best that an action could gain."""
    unit = search.influence.best_opportunity + 1e-9
    for index in range(search.influence.attractor_count):
        unit = max(unit, search.influence.attractors[index].gain)
    return unit


@implements(shared.list_candidates, FIGHT)
def list_candidates(
    fight: Fight, race: Race, choices: ActionBitset, greedy: int, inputs: Inputs
) -> None:
    fighter, search = fight.fighters[fight.actor], stack_record(SEARCH)
    assess(fight, TUNED[0], FOR_OBJECTIVES[0], search)
    unit, best = unit_of(search), -inf
    for verb in set_bits(choices.plain):
        offer(inputs, verb, verb, fight.actor, ALWAYS)
    for verb in set_bits(nonzero_bits(choices.targets)):
        for slot in set_bits(choices.targets[verb]):
            action, target = aimed(verb, slot), fight.fighters[slot]
            score = score_of(fight, fighter, search, action) / unit
            row = slot if target.status == Status.ACTIVE else fight.actor
            kind = kind_of(fight, fighter, verb, target)
            offer(inputs, action, kind, row, ALWAYS if action == greedy else score)
    for place in range(int(inputs.count)):
        candidate = inputs.candidates[place]
        if candidate.priority == ALWAYS:
            candidate.priority = score_of(fight, fighter, search, int(candidate.action)) / unit
        best = max(best, candidate.priority)
    for place in range(int(inputs.count)):
        candidate = inputs.candidates[place]
        action, merits = int(candidate.action), candidate.merits
        spot, behind = ends_at(fight, fighter, action), 2 * (best - candidate.priority)
        cost = danger(search.influence, spot, 0) / unit
        prospect = opportunity(search.influence, spot, 0) / unit
        merits.value, merits.danger, merits.opportunity = (
            1 / (1 + behind),
            clipped(sqrt(cost)),
            prospect,
        )
        merits.gain = clipped(candidate.priority + cost - prospect)
        length = distance(spot_of(fighter), spot)
        merits.length, merits.keeps_action = length / fighter.range, length <= fighter.step
        describe_ground(fight, race, inputs, fighter, spot, merits.ground)
        if action >= PLAIN_VERBS and not is_a_move(action):
            slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
            describe_action(fight, race, fighter, verb, slot, merits)
