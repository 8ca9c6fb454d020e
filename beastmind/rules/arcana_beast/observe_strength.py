"""The part of a row that tells how strong a beast is, and which is the same whoever is to move.

The exact odds in a row are the mover's alone. Without these too, a network's idea of who is
winning jumps about from turn to turn.
"""

from enum import IntEnum
from math import sqrt
from typing import NamedTuple

from beastmind.rules.arcana_beast.beasts import damage_score, form_of, has_binder, uses_left
from beastmind.rules.arcana_beast.pools import NORMAL_TARGET, stage_die
from beastmind.rules.arcana_beast.state import (
    ATTACKS,
    FIRST_SPECIAL,
    ZERO_POWER,
    Beast,
    Effect,
    Fight,
    Range,
    Trigger,
)
from beastmind.rules.arcana_beast.strikes import elemental_matchup
from beastmind.rules.compiling import inlined
from beastmind.rules.core import FEATURE_LIMIT, Behavior, Features
from beastmind.rules.records import first_of, holds, size_of


class Strength(IntEnum):
    BLOW = 0  # the root of its rough damage a turn, against the average enemy
    SPECIAL_BLOW = 1  # likewise with its best Special, while it has a Use
    ZERO_POWER_BLOW = 2  # until it is spent
    LASTS = 3  # the root of how many of the average enemy's hits it can take
    MATCHUPS = 4  # of its element against the enemies', on average
    LONG_RANGE = 5  # it has an attack left that reaches a Far target
    GUARDING = 6
    TRIGGERS = 7  # that its evolution and its Zero Power go by
    BEHAVIOR = TRIGGERS + len(Trigger)  # one for each archetype
    END = BEHAVIOR + len(Behavior) - 1


class Average(NamedTuple):
    """Of a side's beasts."""

    stage: float
    dodge: float  # successes
    damage: float
    guards: int  # a set


@inlined
def failure(stage: int) -> float:
    return (NORMAL_TARGET - 1) / stage_die(stage)


@inlined
def average_of(fight: Fight, side: int) -> Average:
    members = fight.teams[side].active
    share, stage, dodge, damage, guards = 1 / max(1, size_of(members)), 0, 0.0, 0, 0
    while members:
        beast = fight.beasts[first_of(members)]
        form = form_of(beast)
        stage += beast.stage
        dodge += (form.agility + form.ranks.dodge) * (1 - failure(beast.stage))
        damage += damage_score(beast)
        guards |= beast.guards
        members &= members - 1
    return Average(stage * share, dodge * share, damage * share, guards)


@inlined
def rough_blow(beast: Beast, dice: float, success: float, dodge: float) -> float:
    successes = max(1.0, dice) * success
    lead = successes - dodge - 0.5
    spread = sqrt(lead * lead + 0.5 * (successes + dodge))
    damage = (1 + lead / spread) / 2 * (damage_score(beast) + 0.5) + (lead + spread) / 2
    return min(sqrt(damage) / 2, FEATURE_LIMIT)


@inlined
def observe_strength(
    fight: Fight, beast: Beast, ours: Average, theirs: Average, out: Features
) -> None:
    form, enemies, matchups = form_of(beast), fight.teams[1 - beast.side].active, 0.0
    share = 1 / max(1, size_of(enemies))
    while enemies:
        enemy = form_of(fight.beasts[first_of(enemies)])
        matchups += share * elemental_matchup(fight, form.element, enemy.element)
        enemies &= enemies - 1
    out[Strength.MATCHUPS] = matchups
    out[Strength.LASTS] = min(sqrt(beast.hp / (theirs.damage + 2)) / 2, FEATURE_LIMIT)
    out[Strength.GUARDING] = holds(ours.guards, beast.slot)

    success = 1 - failure(beast.stage) * (1 - matchups / (NORMAL_TARGET - 1))
    extra = has_binder(beast) + max(-2.0, min(2.0, beast.stage - theirs.stage))
    melee, ranged = form.brawn + form.ranks.melee, form.technique + form.ranks.ranged
    out[Strength.BLOW] = rough_blow(beast, max(melee, ranged) + extra, success, theirs.dodge)
    special = 0
    for which in range(FIRST_SPECIAL if uses_left(beast) else ZERO_POWER, ATTACKS):
        attack = form.attacks[which]
        if attack.range == Range.NONE or (which == ZERO_POWER and beast.zero_power_spent):
            continue
        if which == ZERO_POWER:
            out[Strength.TRIGGERS + form.zero_power.trigger] = 1
        if attack.effect != Effect.POWER_TRANSFER:
            dice = (melee if attack.range == Range.MELEE else ranged) + attack.rank
            dice += fight.house.overcharge_dice * (attack.effect == Effect.OVERCHARGE) // 2
            if attack.range == Range.LONG:
                out[Strength.LONG_RANGE] = 1
            if which == ZERO_POWER:
                out[Strength.ZERO_POWER_BLOW] = rough_blow(
                    beast, dice + extra, success, theirs.dodge
                )
            else:
                special = max(special, dice)
    if special:
        out[Strength.SPECIAL_BLOW] = rough_blow(beast, special + extra, success, theirs.dodge)
    if beast.top_stage > beast.stage and not beast.top_stage_left:
        out[Strength.TRIGGERS + beast.top_trigger.trigger] = 1
    if beast.behavior != Behavior.NONE:
        out[Strength.BEHAVIOR + beast.behavior - 1] = 1
