"""How fast each side wears down the other, and Blood Aria's own features of the scene."""

from math import log, sqrt

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import inputs as shared
from beastmind.policies import race as racing
from beastmind.policies.inputs import saturating
from beastmind.policies.race import Race
from beastmind.rules.core import Side, clipped
from beastmind.rules.slots import NOBODY, first_of
from ..combat.beats import awaits_turn, will_lunge
from ..combat.cast import (
    beats_after_this,
    creatures,
    in_scene,
    prizes,
    progress_to_win,
    turns_left,
    wanderers,
)
from ..combat.conditions import cannot_act
from ..combat.harm import clean_hit
from ..combat.legal import can_be_fought
from ..combat.night_roll import (
    SIDES,
    chance_to_lunge,
    edge_room,
    feels_wounds,
    mean_progress,
    night_roll,
    odds_of,
    outnumbered,
    progress_of,
    result_of,
)
from ..scripts.heuristic_value import heuristic_value
from ..scripts.pressing import best_progress, incoming, one_of_each_kind
from ..state import FIGHT, Aimed, Character, Fight, Phase, Result, Roll
from .inputs import Inputs, Row

CUSHION = 3  # composure, for the hits that it takes to fell one who has none
LUNGES = 0.3  # the share of beats in which a creature is not answered


@implements(racing.rate_contenders, FIGHT)
def rate_contenders(fight: Fight, race: Race) -> None:
    party, foes = bit_count(wanderers(fight)), bit_count(creatures(fight))
    for slot in set_bits(in_scene(fight)):
        race.contenders[slot].wait = not awaits_turn(fight, fight.cast[slot])
    for slot in set_bits(wanderers(fight)):
        wanderer, own = fight.cast[slot], race.contenders[slot]
        for target in set_bits(creatures(fight)):
            creature, theirs = fight.cast[target], race.contenders[target]
            intent = Aimed.STRIKE if can_be_fought(creature) else Aimed.PARLEY
            odds = odds_of(fight.house, night_roll(fight, wanderer, intent, creature))
            share = (mean_progress(fight.house, odds) + 0.05) / (creature.composure + 0.3)
            own.rates[target], own.blows[target] = share, min(1.0, share) * (1 - own.wait)
            hit = clean_hit(fight, creature) / (
                wanderer.composure + CUSHION * (not wanderer.reeling) + 1
            )
            answers = (odds.clean_hit + odds.costly / 2) / SIDES * min(1.0, party / foes)
            theirs.rates[slot] = hit * (answers + max(LUNGES, 1 - party / foes) / 2)
            lunges = will_lunge(fight, creature) and creature.target == slot
            theirs.blows[slot] = min(1.0, hit) * (1.0 if lunges else 0.5 * (1 - theirs.wait))


@compiled
def describe_wanderer(fight: Fight, wanderer: Character, kinds: int, row: Row) -> None:
    row.is_wanderer, row.composure = 1, saturating(wanderer.composure / 6)
    row.at_the_brink, row.two_from_it = wanderer.composure == 0, wanderer.composure <= 2
    row.progress = best_progress(fight, wanderer, kinds, False)
    row.hindrance = 2 * (row.progress - best_progress(fight, wanderer, kinds, True))
    row.feels_wounds, row.reeling = feels_wounds(wanderer), wanderer.reeling
    row.gifted, row.aided = wanderer.gifted, wanderer.aided
    row.guarded = (wanderer.guardian != NOBODY) * (1 + wanderer.braced) / 2
    row.pressed_once, row.outnumbered = bit_count(wanderer.pressed_by) == 1, outnumbered(wanderer)
    row.incoming = saturating(2 * incoming(fight, wanderer) / (wanderer.composure + 1))
    row.edge_room = edge_room(fight, wanderer, Aimed.STRIKE, fight.cast[first_of(kinds)]) / 2


@compiled
def describe_creature(fight: Fight, race: Race, creature: Character, row: Row) -> None:
    row.composure = saturating(creature.composure / 4)
    row.at_the_brink, row.two_from_it = creature.composure == 1, creature.composure == 2
    each = creature.composure / race.contenders[creature.slot].lasts / bit_count(wanderers(fight))
    row.progress, row.hit = clipped(each), saturating(clean_hit(fight, creature) / 3)
    row.rung, row.strike_rung = creature.rung / 2, creature.strike_rung / 2
    row.is_read, row.grudge = creature.is_read, creature.has_grudge
    row.off_balance, row.off_balance_next = creature.off_balance, creature.off_balance_next
    if creature.target != NOBODY:
        prey = fight.cast[creature.target]
        row.presses_outnumbered = has_bit(prey.pressed_by, creature.slot) and outnumbered(prey)
        if will_lunge(fight, creature):
            row.lunges = chance_to_lunge(fight, creature, prey)
            row.lunge_wounds = prey.composure == 0


@compiled
def describe_held_roll(fight: Fight, inputs: Inputs) -> int:
    """Returns the progress that it makes if it stands."""
    held, row = fight.held, inputs.rows[fight.held.target]
    result, needed = result_of(fight.house, held.margin), fight.cast[held.target].composure
    progress = min(needed, progress_of(fight.house, result)) * (held.intent <= Aimed.PARLEY)
    row.held_progress, row.held_finishes = progress / 2, progress > 0 and progress >= needed
    if Aimed.PARLEY < held.intent < Aimed.GUARD and result > Result.CLEAN_HIT:
        row.is_read = max(row.is_read, held.intent == Aimed.READ)
        row.off_balance_next = max(row.off_balance_next, held.intent == Aimed.MANEUVER)
    row.lunges = row.lunge_wounds = 0
    inputs.rows[fight.actor].held_hit = max(0, Result.SUCCESS - result) / 2
    return progress * (not prizes(fight) or has_bit(prizes(fight), held.target))


@implements(shared.describe_own, FIGHT)
def describe_own(fight: Fight, race: Race, inputs: Inputs) -> None:
    general, targets, pace = inputs.general, prizes(fight), 0.0
    kinds = one_of_each_kind(fight, targets or creatures(fight))
    for slot in set_bits(in_scene(fight)):
        who, row = fight.cast[slot], inputs.rows[slot]
        row.to_move = awaits_turn(fight, who)
        if who.side == Side.PARTY:
            describe_wanderer(fight, who, kinds, row)
            pace += row.progress / bit_count(wanderers(fight))
            general.yet_to_roll += row.to_move / bit_count(wanderers(fight))
        else:
            describe_creature(fight, race, who, row)
            row.prize = has_bit(targets, slot)
            general.yet_to_press += row.to_move / bit_count(creatures(fight))
        if fight.condition_count:
            row.afflicted, row.cannot_act = (
                who.conditions & ~fight.helpful != 0,
                cannot_act(fight, who),
            )
            for roll in range(Roll.LUNGE + 1):
                row.inflicts = max(row.inflicts, who.inflicts[roll] != 0)
    needed, turns, sign = progress_to_win(fight), turns_left(fight), 1 - 2 * fight.side
    if fight.phase == Phase.REROLL:
        needed -= describe_held_roll(fight, inputs)
    slack = sign * log((turns * (pace + 0.1) + fight.blood / 3 + 0.3) / (needed + 0.3))
    general.slack, general.sure_slack = clipped(slack), clipped(slack * sqrt(needed + 1) / 2)
    general.presses, general.rerolls = fight.phase == Phase.PRESS, fight.phase == Phase.REROLL
    general.beats_left = saturating(beats_after_this(fight) / 2)
    general.last_beat, general.cornered = beats_after_this(fight) == 0, fight.cornered
    general.blood, general.no_blood = saturating(fight.blood / 3), fight.blood == 0
    general.guess, general.needed = sign * heuristic_value(fight), saturating(needed / 4)
    general.turns_left = saturating(turns / 8)
    general.odd_creatures = bit_count(creatures(fight)) % 2
