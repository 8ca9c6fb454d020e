"""What the levels' network reads: the fight as a whole, each candidate choice, each combatant.

The features are shares, chances and ratios, so that they carry over to any sheet. A game extends
these records with features of its own, and supplies `describe_own` and `list_candidates`.
"""

from collections.abc import Sequence
from math import log, sqrt
from typing import Annotated, Any

from beastmind.jit.bitsets import bit_count, has_bit, nonzero_bits, set_bits
from beastmind.jit.decorators import compiled, per_game
from beastmind.jit.records import Float32, Record, clear_record
from beastmind.policies.narrowing import aimed_action
from beastmind.policies.objectives import key_members, wins_on_time
from beastmind.policies.race import Race, run_race
from beastmind.policies.sensible import greedy_among
from beastmind.rules.core import (
    MAX_COMBATANTS,
    ActionBitset,
    Behavior,
    FightCore,
    Goal,
    Side,
    clipped,
    max_hp,
)
from beastmind.rules.objectives import at_place, has_objective, rounds_left

MAX_CANDIDATES = 16
MAX_KINDS = 32
ALWAYS = 1e6  # the priority of a candidate that must be listed


class General(Record):
    """Ours is the mover's side. Spans of time are logs of rounds."""

    lead: Float32  # the log of the ratio of staying powers
    sure_lead: Float32  # weighted by how many attacks are left to even out the luck
    ours_last: Float32
    theirs_last: Float32
    our_blows: Float32  # the worth of everyone's next blow
    their_blows: Float32
    first_blows: Float32  # ours less theirs, with the sooner counting for more
    allies: Float32
    enemies: Float32
    round_number: Float32
    is_party: Float32
    survive: Float32
    hold: Float32
    defeat: Float32
    escape: Float32
    our_keys: Float32  # how much sooner the side loses through its key members
    their_keys: Float32
    wins_on_time: Float32  # -1 if it loses then
    last_rounds: Float32  # 1 over the rounds left, with the same sign
    outlasts: Float32  # how the side that wins on time lasts against the clock, likewise
    sure_outlasts: Float32
    ours_at_place: Float32
    theirs_at_place: Float32


class Row(Record):
    ally: Float32  # these two are its weight in its side's pooled encoding
    enemy: Float32
    mover: Float32
    hp_share: Float32
    frailty: Float32  # 1 if it falls at once, and 0 if never
    share: Float32
    worth: Float32
    priority: Float32  # its worth for the time that it takes to knock out
    wait: Float32
    blow: Float32
    menace: Float32
    movers_blow: Float32  # the share of its HP
    blow_on_mover: Float32
    is_key: Float32
    at_place: Float32
    has_behavior: Float32


class Merits(Record):
    """A candidate's features."""

    is_greedy: Float32
    value: Float32  # by `greedy`'s scores, with the best at about 1


class Candidate(Record):
    """A game declares `merits` again. All fields are floats, so that torch can read them too."""

    action: Float32
    kind: Float32  # 1 more than the game's number for it, and 0 in an empty place
    target: Float32  # the mover, if it has none
    priority: Float32
    merits: Merits


class Inputs(Record):
    """A game declares the last three fields again, in this order."""

    role: Float32  # whose value is wanted: see `agents.candidate_network.Role`
    count: Float32  # of candidates
    general: General
    candidates: Annotated[Sequence[Candidate], MAX_CANDIDATES]
    rows: Annotated[Sequence[Row], MAX_COMBATANTS]


@compiled
def saturating(amount: float) -> float:
    """From 0 towards 1. It is a half at 1."""
    return amount / (1 + amount)


@per_game
def near_the_limit(fight: FightCore, race: Race, round_limit: int) -> float:
    """Near 1 if the fight is likely to be stopped as a stand-off."""
    needed = min(race.sides[0].lasts, race.sides[1].lasts)
    return saturating((1.5 * needed / max(1, round_limit - fight.round_number)) ** 2)


@per_game
def offer(inputs: Inputs, action: int, kind: int, target: int, priority: float) -> None:
    """List a candidate. If the list is full, it replaces the one of least priority."""
    place = int(inputs.count)
    if place < MAX_CANDIDATES:
        inputs.count += 1
    else:
        place = 0
        for other in range(MAX_CANDIDATES):
            if inputs.candidates[other].priority < inputs.candidates[place].priority:
                place = other
        if inputs.candidates[place].priority >= priority:
            return
    candidate = inputs.candidates[place]
    candidate.action, candidate.kind = action, kind + 1
    candidate.target, candidate.priority = target, priority


@per_game
def describe_own(fight: Any, race: Race, inputs: Any) -> None:
    """Write the game's own features in `general` and `rows`."""


@per_game
def list_candidates(
    fight: Any, race: Race, choices: ActionBitset, greedy: int, inputs: Any
) -> None:
    """`offer` these choices, or the best of them with `greedy` among them, and write their merits.

    By default, each verb is a kind, and there are no merits.
    """
    for verb in set_bits(choices.plain):
        offer(inputs, verb, min(verb, MAX_KINDS // 2 - 1), fight.actor, ALWAYS * (verb == greedy))
    for verb in set_bits(nonzero_bits(choices.targets)):
        for slot in set_bits(choices.targets[verb]):
            action, target = aimed_action(choices, verb, slot), race.contenders[slot]
            is_active = has_bit(fight.teams[0].active | fight.teams[1].active, slot)
            priority = ALWAYS if action == greedy else is_active and target.worth / target.lasts
            kind = min(MAX_KINDS // 2 + verb, MAX_KINDS - 1)
            offer(inputs, action, kind, slot if is_active else fight.actor, priority)


@per_game
def _describe_objective(fight: FightCore, race: Race, general: General) -> None:
    goal, ours, theirs = fight.objective.goal, race.sides[fight.side], race.sides[1 - fight.side]
    general.survive, general.hold = goal == Goal.SURVIVE, goal == Goal.HOLD
    general.defeat, general.escape = goal == Goal.DEFEAT, goal == Goal.ESCAPE
    general.our_keys = clipped(log(ours.lasts / ours.holds_out))
    general.their_keys = clipped(log(theirs.lasts / theirs.holds_out))
    if fight.objective.rounds:
        sign, left = 1 if wins_on_time(fight, fight.side) else -1, max(1, rounds_left(fight))
        outlasts = sign * log((ours if sign > 0 else theirs).holds_out / left)
        general.wins_on_time, general.last_rounds = sign, sign / left
        general.outlasts = clipped(outlasts)
        general.sure_outlasts = clipped(outlasts * sqrt(left) / 2)
    there, allies = at_place(fight), fight.teams[fight.side].active
    general.ours_at_place = bit_count(there & allies) / max(1, bit_count(allies))
    general.theirs_at_place = saturating(2.0 * bit_count(there & ~allies))


@per_game
def _describe_side(fight: FightCore, race: Race, side: int, inputs: Inputs) -> None:
    members, is_ours, general = fight.teams[side].active, side == fight.side, inputs.general
    keys, there, mover = key_members(fight, side), 0, race.contenders[fight.actor]
    if has_objective(fight.objective):
        there = at_place(fight)
    runner, most, blows = race.sides[side], 1e-9, 0.0
    for slot in set_bits(members):
        most = max(most, race.contenders[slot].worth / race.contenders[slot].lasts)
    for slot in set_bits(members):
        own, who, row = race.contenders[slot], fight.combatants[slot], inputs.rows[slot]
        weight = (own.share + own.lasts / runner.lasts + 1 / bit_count(members)) / 3
        row.ally, row.enemy, row.mover = (
            weight * is_ours,
            weight * (not is_ours),
            slot == fight.actor,
        )
        row.hp_share, row.frailty = who.hp / max(1, max_hp(fight, who)), 1 / (1 + own.lasts)
        row.share, row.worth, row.priority = own.share, own.worth, own.worth / own.lasts / most
        row.wait, row.blow, row.menace = own.wait, sqrt(2 * own.blow), sqrt(2 * own.menace)
        if not is_ours:
            row.movers_blow, row.blow_on_mover = mover.blows[slot], own.blows[fight.actor]
        row.is_key, row.at_place = has_bit(keys, slot), has_bit(there, slot)
        row.has_behavior = who.behavior != Behavior.NONE
        blows += own.blow
        general.first_blows += (2 if is_ours else -2) * own.blow / (1 + own.wait)
    if is_ours:
        general.our_blows = clipped(2 * blows)
    else:
        general.their_blows = clipped(2 * blows)


@per_game
def describe_fight(fight: FightCore, race: Race, inputs: Inputs) -> None:
    """Run the race, and write all but the candidates."""
    clear_record(inputs)
    run_race(fight, race)
    general, ours, theirs = inputs.general, race.sides[fight.side], race.sides[1 - fight.side]
    allies = bit_count(fight.teams[fight.side].active)
    enemies = bit_count(fight.teams[1 - fight.side].active)
    lead = log(ours.staying_power / theirs.staying_power)
    attacks = min(ours.lasts, theirs.lasts) * allies * enemies / (allies + enemies)
    general.lead, general.sure_lead = clipped(lead), clipped(lead * sqrt(attacks + 0.5) / 2)
    general.ours_last, general.theirs_last = log(ours.lasts + 0.5) - 1, log(theirs.lasts + 0.5) - 1
    general.allies, general.enemies = 1 - 1 / allies, 1 - 1 / max(1, enemies)
    general.round_number = min(fight.round_number / 15, 2.0)
    general.is_party = fight.side == Side.PARTY
    if has_objective(fight.objective):
        _describe_objective(fight, race, general)
    for side in range(2):
        _describe_side(fight, race, side, inputs)
    general.first_blows = clipped(general.first_blows)
    describe_own(fight, race, inputs)


@per_game
def describe_candidates(
    fight: FightCore, race: Race, choices: ActionBitset, inputs: Inputs
) -> None:
    """After `describe_fight`."""
    greedy = greedy_among(fight, choices)
    list_candidates(fight, race, choices, greedy, inputs)
    for place in range(int(inputs.count)):
        inputs.candidates[place].merits.is_greedy = inputs.candidates[place].action == greedy
