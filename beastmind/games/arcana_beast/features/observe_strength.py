"""The features of a row that estimate a beast's strength. They do not depend on the actor.

The exact odds in a row are only for the actor's attacks. With those alone, the value head's
estimate would jump from turn to turn.
"""

from enum import auto
from typing import Any, NamedTuple

import numpy as np

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import inlined
from beastmind.rules.core import FEATURE_LIMIT, Behavior, Features
from beastmind.rules.layout import Positions, names_in, span
from beastmind.rules.teams import enemies_of
from ..combat.arsenal import SPECIALS, attacks_left
from ..combat.beasts import damage_score, form_of, has_binder
from ..combat.pools import NORMAL_TARGET, stage_die
from ..combat.strikes import elemental_matchup
from ..state import STAGES, ZERO_POWER, Beast, Fight, Trigger

HALF, LIMIT = np.float32(0.5), np.float32(FEATURE_LIMIT)  # single precision has faster roots
FAILURE = np.array([(NORMAL_TARGET - 1) / stage_die(stage) for stage in range(STAGES)])


class Strength(Positions):
    BLOW = auto()  # the root of its rough damage a turn, against the average enemy
    SPECIAL_BLOW = auto()  # likewise with its best Special, while it has a Use
    ZERO_POWER_BLOW = auto()  # until it is spent
    LASTS = auto()  # the root of how many of the average enemy's hits it can take
    MATCHUPS = auto()  # of its element against the enemies', on average
    LONG_RANGE = auto()  # it has an attack left that reaches a Far target
    GUARDING = auto()
    TRIGGERS = span(Trigger)  # that its evolution and its Zero Power go by
    BEHAVIOR = span(names_in(Behavior)[1:])
    END = auto()


class TeamAverage(NamedTuple):
    """The means over one side's active beasts."""

    stage: float
    dodge: float  # successes
    damage: float
    guards: int  # the set of those who are guarding
    share: float  # 1 / the number of beasts


@inlined
def halved_root(amount: np.float32) -> Any:
    return min(np.sqrt(amount) * HALF, LIMIT)


@inlined
def average_of(fight: Fight, side: int) -> TeamAverage:
    members = fight.teams[side].active
    share = 1 / max(1, bit_count(members))
    stage = damage = guards = 0
    dodge = 0.0
    for slot in set_bits(members):
        beast = fight.beasts[slot]
        form = form_of(beast)
        stage += beast.stage
        dodge += (form.agility + form.ranks.dodge) * (1 - FAILURE[beast.stage])
        damage += damage_score(beast)
        guards |= beast.guards
    return TeamAverage(stage * share, dodge * share, damage * share, guards, share)


@inlined
def rough_damage(beast: Beast, dice: float, success: float, dodge: float) -> Any:
    successes, dodged = np.float32(max(1.0, dice) * success), np.float32(dodge)
    lead = successes - (dodged + HALF)
    spread = np.sqrt(lead * lead + HALF * (successes + dodged))
    margin = HALF * (lead + spread)  # a smooth max(0, lead). Over `spread`, it is the chance to hit
    return halved_root(margin * (np.float32(damage_score(beast)) + HALF) / spread + margin)


@inlined
def observe_strength(
    fight: Fight, beast: Beast, ours: TeamAverage, theirs: TeamAverage, out: Features
) -> None:
    form, balance = form_of(beast), 0
    for slot in set_bits(enemies_of(fight, beast)):
        balance += elemental_matchup(fight, form.element, form_of(fight.beasts[slot]).element)
    matchups = balance * theirs.share
    out[Strength.MATCHUPS] = matchups
    out[Strength.LASTS] = halved_root(np.float32(beast.hp) / np.float32(theirs.damage + 2))
    out[Strength.GUARDING] = has_bit(ours.guards, beast.slot)

    success = 1 - FAILURE[beast.stage] * (1 - matchups * (1 / (NORMAL_TARGET - 1)))
    extra = has_binder(beast) + max(-2.0, min(2.0, beast.stage - theirs.stage))
    melee, ranged = form.brawn + form.ranks.melee, form.technique + form.ranks.ranged
    out[Strength.BLOW] = rough_damage(beast, max(melee, ranged) + extra, success, theirs.dodge)
    arsenal, left = form.arsenal, attacks_left(beast)
    damaging = left & arsenal.damaging
    if damaging & SPECIALS and arsenal.special_dice:
        dice = arsenal.special_dice + extra
        out[Strength.SPECIAL_BLOW] = rough_damage(beast, dice, success, theirs.dodge)
    if has_bit(damaging, ZERO_POWER):
        dice = arsenal.zero_power_dice + extra
        out[Strength.ZERO_POWER_BLOW] = rough_damage(beast, dice, success, theirs.dodge)
    out[Strength.LONG_RANGE] = damaging & arsenal.long_range != 0
    can_rise = (beast.top_stage > beast.stage) & (not beast.top_stage_left)
    first, second = form.zero_power.trigger, beast.top_trigger.trigger
    triggers = has_bit(left, ZERO_POWER) << first | can_rise << second
    out[Strength.TRIGGERS + first] = has_bit(triggers, first)
    out[Strength.TRIGGERS + second] = has_bit(triggers, second)
    if beast.behavior != Behavior.NONE:
        out[Strength.BEHAVIOR + beast.behavior - 1] = 1
