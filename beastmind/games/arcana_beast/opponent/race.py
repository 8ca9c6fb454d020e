"""How fast each beast wears down each enemy. Exact odds for every pair would be too slow."""

from math import sqrt
from typing import Annotated, Any

import numpy as np

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements, inlined
from beastmind.jit.records import Float32, Int32, Record, dtype_of, stack_record
from beastmind.policies import race as racing
from beastmind.policies.race import Race
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import enemies_of
from ..combat.arsenal import SPECIALS, attacks_ready
from ..combat.beasts import damage_score, form_of, has_binder, uses_left
from ..combat.combos import combo_links
from ..combat.conditions import has
from ..combat.damage import CRITICAL_SIXES
from ..combat.pools import NORMAL_TARGET, beast_pool, pool_size, stage_die, success_target
from ..combat.positioning import close_enemies, flanking, guard_of, obscured, zone_has
from ..combat.strikes import dodge_pool, elemental_matchup, stage_difference
from ..state import (
    CONDITIONS,
    FIGHT,
    ZERO_POWER,
    Beast,
    Condition,
    Feature,
    Fight,
    Item,
    Phase,
    RollKind,
)

HALF, ONE = np.float32(0.5), np.float32(1)  # single precision has faster roots
USES_THAT_LAST = 4.0  # with this many, a Special counts for every turn of the fight
LOSES_ACTION = 1 << Condition.STUNNED | 1 << Condition.INCAPACITATED


class Roller(Record):
    """One beast's rolls, on average."""

    dice: Float32
    boosts: Float32
    critical: Float32  # the chance of one
    dodges: Float32  # successes
    dodge_variance: Float32


class Summary(Record):
    usual: Roller
    next: Roller  # on its next turn, and until then
    face: Float32  # the chance of one face of its die
    hp: Float32  # with what it can heal
    bleeds: Float32  # the share of that which it loses a round. Regeneration is negative
    acts: Float32  # the Actions that it can expect on its next turn
    reaches_far: bool
    guard: Int32


class Summaries(Record):
    beasts: Annotated[list[Summary], MAX_COMBATANTS]


SUMMARIES = dtype_of(Summaries)


@inlined
def chance_above_zero(mean: Any, deviation: Any) -> Any:
    """Near enough the normal distribution's."""
    score = mean / deviation
    score *= np.float32(0.8) + np.float32(0.12) * score * score
    return HALF + HALF * score / np.float32(sqrt(ONE + score * score))


@inlined
def set_attack(roller: Roller, dice: float, boosts: float, sides: int) -> None:
    six = (sides - 5) / sides
    deviation = np.float32(sqrt(dice * six * (1 - six) + 0.01))
    roller.dice, roller.boosts = dice, boosts
    roller.critical = chance_above_zero(np.float32(dice * six + 0.5 - CRITICAL_SIXES), deviation)


@inlined
def set_dodge(roller: Roller, dice: int, target: int, sides: int) -> None:
    success = (sides + 1 - target) / sides
    roller.dodges, roller.dodge_variance = dice * success, dice * success * (1 - success)


@compiled
def has_acted(fight: Fight, beast: Beast) -> bool:
    """Whether it is the beast's turn, and too late for an attack."""
    return beast.slot == fight.turn.beast and (fight.turn.acted or fight.phase >= Phase.MOVE)


@compiled
def summarize_next_turn(fight: Fight, beast: Beast, dice: int, kind: int, own: Summary) -> None:
    form, is_up, is_done = form_of(beast), beast.slot == fight.turn.beast, has_acted(fight, beast)
    ready, arsenal = attacks_ready(fight, beast) & form.arsenal.damaging, form.arsenal
    dice = max(dice, arsenal.special_dice * (ready & SPECIALS != 0))
    dice = max(dice, arsenal.zero_power_dice * has_bit(ready, ZERO_POWER))
    pool = beast_pool(fight, beast, kind, dice, next_roll=True)  # type: ignore[arg-type]
    conditions = beast.conditions & ~(beast.expiring * is_done)
    is_commanded = is_up and not is_done and fight.phase != Phase.COMMAND
    direct = fight.turn.direct if is_commanded else has_binder(beast)
    boosts = pool.net - (beast.surging and not is_commanded)
    boosts -= has_bit(conditions, Condition.DISORIENTED) + has_bit(conditions, Condition.BLINDED)
    set_attack(own.next, max(1, dice + pool.extra + direct), boosts, pool.sides)
    dodge = dodge_pool(fight, beast.slot, True, False)
    set_dodge(own.next, pool_size(dodge), success_target(dodge), dodge.sides)
    own.acts = 1 + form.extra_actions - fight.turn.extra_actions * (is_up and not is_done)
    own.acts *= 0.5 if has_bit(conditions, Condition.WEAKENED) else 1.0
    if conditions & (LOSES_ACTION | fight.no_action) or beast.owes_action:
        can_be_roused = has_binder(beast) and not has_bit(conditions, Condition.STUNNED)
        own.acts *= 0.6 * (can_be_roused and not is_commanded)
    flies = form.mobile and not close_enemies(fight, beast)
    own.reaches_far = flies or ready & arsenal.long_range != 0


@compiled
def summarize(fight: Fight, beast: Beast, own: Summary) -> None:
    form, sides, team = form_of(beast), stage_die(beast.stage), fight.teams[beast.side]
    melee, ranged = form.brawn + form.ranks.melee, form.technique + form.ranks.ranged
    dice, kind = max(melee, ranged), RollKind.MELEE.value + (ranged >= melee)
    special = max(0, form.arsenal.special_dice - dice) * min(1, uses_left(beast) / USES_THAT_LAST)
    set_attack(own.usual, dice + special + has_binder(beast), team.environment[kind], sides)
    boosts = max(-2, min(team.environment[RollKind.DODGE], 2))
    set_dodge(own.usual, form.agility + form.ranks.dodge, NORMAL_TARGET - boosts, sides)
    summarize_next_turn(fight, beast, dice, kind, own)
    salves = beast.binder.items[Item.HEAL] * has_binder(beast)
    own.face, own.hp = 1 / sides, beast.hp + beast.shield + salves * fight.house.item_healing / 2
    bleeds = float(beast.poison * has(beast, Condition.POISONED) - form.regenerate)
    for condition in set_bits(beast.conditions >> CONDITIONS):
        bleeds += (fight.conditions[condition].damage - fight.conditions[condition].heal) / 2
    own.bleeds = bleeds / own.hp
    own.guard = guard_of(fight, beast.slot) if beast.guards else NOBODY


@inlined
def share_taken(
    attack: Roller, dodge: Roller, dice: int, boosts: int, face: float, damage: int, hp: float
) -> float:
    """The mean share of the target's HP that one attack takes. `damage` is after armor."""
    boosted = max(np.float32(-2), min(attack.boosts + np.float32(boosts), np.float32(2)))
    success = ONE - (np.float32(NORMAL_TARGET - 1) - boosted) * np.float32(face)
    successes = max(ONE, attack.dice + np.float32(dice)) * success
    deviation = np.float32(sqrt(successes * (ONE - success) + dodge.dodge_variance))
    lead = successes - dodge.dodges - HALF
    hit = chance_above_zero(lead, deviation)
    margin = max(ONE, lead + HALF + np.float32(1.6) * deviation * (ONE - hit))
    each = max(np.float32(0.2), margin + np.float32(damage) * (ONE + attack.critical))
    return hit * min(ONE, each / (np.float32(hp) + HALF * each))  # type: ignore[no-any-return]


@compiled
def rate_attacker(fight: Fight, beast: Beast, summaries: Summaries, race: Race) -> None:
    own, contender, form = summaries.beasts[beast.slot], race.contenders[beast.slot], form_of(beast)
    enemies = enemies_of(fight, beast)
    for slot in set_bits(enemies):
        enemy, theirs = fight.beasts[slot], summaries.beasts[slot]
        dice = stage_difference(beast, enemy) + flanking(beast, enemy)
        dice += beast.high_ground and not enemy.high_ground
        matchup = elemental_matchup(fight, form.element, form_of(enemy).element)
        damage = damage_score(beast) - form_of(enemy).armor
        boosts = matchup - zone_has(fight, enemy.zone, Feature.OBSCURED)
        rate = share_taken(own.usual, theirs.usual, dice, boosts, own.face, damage, theirs.hp)
        rate *= 1 + form.extra_actions
        bleeding = theirs.bleeds / bit_count(fight.teams[beast.side].active)
        contender.rates[slot] = max(rate / 4, rate + bleeding)
        blow = 0.0
        if (own.reaches_far or enemy.zone == beast.zone) and theirs.guard == NOBODY and own.acts:
            dice += combo_links(fight, beast, slot) > 0
            boosts, hp = matchup - obscured(fight, enemy), float(enemy.hp + enemy.shield)
            blow = own.acts * share_taken(own.next, theirs.next, dice, boosts, own.face, damage, hp)
        contender.blows[slot] = min(blow, 1.0)
    ahead = beast.place - fight.beasts[fight.turn.beast].place
    contender.wait = ahead / fight.count + (ahead < 0 or has_acted(fight, beast))


@implements(racing.rate_contenders, FIGHT)
def rate_contenders(fight: Fight, race: Race) -> None:
    summaries, everyone = stack_record(SUMMARIES), fight.teams[0].active | fight.teams[1].active
    for slot in set_bits(everyone):
        summarize(fight, fight.beasts[slot], summaries.beasts[slot])
    for slot in set_bits(everyone):
        rate_attacker(fight, fight.beasts[slot], summaries, race)
