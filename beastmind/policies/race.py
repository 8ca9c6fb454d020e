"""The race between the two sides to knock each other out, by Lanchester's square law.

Everything here is a share, or a number of rounds, so it means the same on any sheet. A game says
how fast each combatant wears down each enemy, and the rest follows from that.
"""

from typing import Annotated, cast

import numpy as np

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Float32, Int32, Record, Records, dtype_of
from beastmind.policies import questions
from beastmind.policies.objectives import key_members
from beastmind.rules.core import MAX_COMBATANTS, FightCore, Side
from beastmind.rules.fights import Fights
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import effective_hp

SLOWEST = 1 / 60  # a rate, so that no one lasts for ever
LEAST_SHARE = 0.02  # of a side's damage, so that no one is worth nothing


class Contender(Record):
    """A game fills in the first three fields. Both lists are by the enemy's slot."""

    rates: Annotated[list[Float32], MAX_COMBATANTS]  # the share of its HP left taken in a round
    blows: Annotated[list[Float32], MAX_COMBATANTS]  # and on the next turn, as things stand
    wait: Float32  # rounds until that turn
    lasts: Float32  # rounds, if every enemy attacks it
    share: Float32  # of its side's damage
    worth: Float32  # the share of its side's staying power that falls with it
    prey: Int32  # the enemy on whom its next blow is worth most, or NOBODY
    blow: Float32  # that worth
    menace: Float32  # the sum of the blows for which it is the prey


class Runner(Record):
    """One side."""

    lasts: Float32  # rounds, against the enemy at full strength
    staying_power: Float32  # rounds of its full damage that it deals in that time
    holds_out: Float32  # `lasts`, or less if it loses with its key members


class Race(Record):
    contenders: Annotated[list[Contender], MAX_COMBATANTS]
    sides: Annotated[list[Runner], len(Side)]


RACE = dtype_of(Race)


@per_game
def rate_contenders(fight: FightCore, race: Race) -> None:
    """Fill in `rates`, `blows` and `wait` for all who are active. By default, by mean damage."""
    for side in range(2):
        for slot in set_bits(fight.teams[side].active):
            own = race.contenders[slot]
            own.wait = 0.5 * (slot != fight.actor)
            for target in set_bits(fight.teams[1 - side].active):
                enemy = fight.combatants[target]
                damage = questions.expected_damage(fight, fight.combatants[slot], 0, enemy)
                own.rates[target] = own.blows[target] = damage / (1 + effective_hp(fight, enemy))


@per_game
def _wear_down(fight: FightCore, race: Race, side: int) -> None:
    """How long this side's members last, and each enemy's share in that."""
    members, enemies, total = fight.teams[side].active, fight.teams[1 - side].active, 0.0
    for slot in set_bits(members):
        rate = SLOWEST
        for enemy in set_bits(enemies):
            rate += race.contenders[enemy].rates[slot]
        race.contenders[slot].lasts, race.contenders[slot].menace = 1 / rate, 0.0
        total += 1 / rate
    race.sides[side].lasts = total + SLOWEST
    for enemy in set_bits(enemies):
        share = 0.0
        for slot in set_bits(members):
            lasts = race.contenders[slot].lasts
            share += race.contenders[enemy].rates[slot] * lasts * lasts
        race.contenders[enemy].share = share / (total + SLOWEST) + LEAST_SHARE / bit_count(enemies)


@per_game
def _weigh(fight: FightCore, race: Race, side: int) -> None:
    """The enemy is taken to knock the members out in the order that suits it best."""
    members, keys, runner = fight.teams[side].active, key_members(fight, side), race.sides[side]
    power = SLOWEST
    for slot in set_bits(members):
        own, shared = race.contenders[slot], 0.0
        for other in set_bits(members):
            ally = race.contenders[other]
            shared += min(own.share * ally.lasts, ally.share * own.lasts)
        own.worth = shared
        power += (shared + own.share * own.lasts) / 2
    runner.staying_power, runner.holds_out = power, runner.lasts
    of_keys = 0.0
    for slot in set_bits(members):
        own = race.contenders[slot]
        own.worth /= power
        if has_bit(keys, slot) and side == Side.PARTY:  # it loses with any one ward
            own.worth, runner.holds_out = 1.0, min(runner.holds_out, own.lasts)
        elif has_bit(keys, slot):
            of_keys += own.lasts
            own.worth, runner.holds_out = max(own.worth, 1 / bit_count(keys)), of_keys


@per_game
def run_race(fight: FightCore, race: Race) -> None:
    rate_contenders(fight, race)
    for side in range(2):
        _wear_down(fight, race, side)
    for side in range(2):
        _weigh(fight, race, side)
    for side in range(2):
        for slot in set_bits(fight.teams[side].active):
            own, prey, most = race.contenders[slot], NOBODY, 0.0
            for enemy in set_bits(fight.teams[1 - side].active):
                blow = own.blows[enemy] * race.contenders[enemy].worth
                if blow > most:
                    prey, most = enemy, blow
            own.prey, own.blow = prey, most
            if prey != NOBODY:
                race.contenders[prey].menace += most


@per_game_kernel
def _run(records: Records, at: int, races: Records) -> None:
    run_race(records[at], races[0])


def race_in(fights: Fights) -> Race:
    """Of the first fight."""
    fights.rules.load_scripts()
    races = np.zeros(1, RACE)
    _run(fights.kernel_input, int(fights.index[0]), races)
    return cast(Race, races[0])
