"""The observation: general features, then a row for each character, or zeros if it has left."""

from enum import IntEnum

from beastmind.games.blood_aria.combat.beats import awaits_turn, will_lunge
from beastmind.games.blood_aria.combat.cast import beats_after_this, progress_to_win, turns_left
from beastmind.games.blood_aria.combat.harm import clean_hit
from beastmind.games.blood_aria.combat.legal import can_be_fought, can_invoke
from beastmind.games.blood_aria.combat.night_roll import (
    SIDES,
    chance_it_works,
    chance_to_finish,
    creature_roll,
    edge_cap,
    edge_room,
    feels_wounds,
    mean_progress,
    night_roll,
    odds_of,
    outnumbered,
    progress_of,
    result_of,
    roll_for,
)
from beastmind.games.blood_aria.state import FIGHT, Aimed, Character, Fight, Phase, Result, Role
from beastmind.jit.decorators import compiled, supplies
from beastmind.jit.records import NOBODY, holds, size_of
from beastmind.rules import core
from beastmind.rules.core import Features, Side, Status, scaled


class General(IntEnum):
    PHASE = 0  # one for each
    BEATS_LEFT = 4
    LAST_BEAT = 5
    BLOOD = 6
    NO_BLOOD = 7
    CORNERED = 8
    EDGE_CAP = 9
    PROGRESS_TO_WIN = 10
    TURNS_LEFT = 11
    PROGRESS_A_TURN = 12  # that a win needs
    TOLL = 13
    YET_TO_PRESS = 14
    # While a reroll is decided.
    HELD_INTENT = 15  # one for each that is rolled
    HELD_RESULT = 21  # one for each
    REROLL_ODDS = 25  # of each result
    REROLL_GAIN = 29  # in mean progress
    END = 30


class Row(IntEnum):
    ALLY = 0
    ENEMY = 1
    MOVER = 2
    TO_MOVE = 3
    TIED_TO_MOVER = 4  # one of the two presses the other
    HELD_TARGET = 5

    # A wanderer.
    COMPOSURE = 6
    NO_COMPOSURE = 7
    FEELS_WOUNDS = 8
    REELING = 9
    GIFTED = 10
    AIDED = 11
    GUARDED = 12
    BRACED = 13
    PRESSED_ONCE = 14
    OUTNUMBERED = 15
    INCOMING = 16  # composure that lunges would cost, as things stand
    BONUS = 17  # on Strike, Invoke and Parley, from its sheet
    GUARD_MODIFIER = 20

    # A creature.
    NEEDED = 21
    NEEDS_ONE = 22
    BOSS = 23
    HIT = 24
    RUNG = 25
    STRIKE_RUNG = 26
    IS_READ = 27
    GRUDGE = 28
    OFF_BALANCE = 29
    OFF_BALANCE_NEXT = 30
    LUNGE = 31  # its chance to land, as things stand
    LUNGE_WOUNDS = 32
    PRESSES_OUTNUMBERED = 33

    # Exact odds of the wanderer's rolls against the creature, where one of them is the mover.
    PROGRESS = 34  # the mean, for Strike, Invoke and Parley
    FINISH = 37  # likewise
    CLEAN_HIT = 40  # for those three, Maneuver and Read
    EDGE_ROOM = 45
    HIT_EMPTIES = 46
    END = 47


@compiled
def observe_scene(fight: Fight, out: Features) -> None:
    needed, turns = progress_to_win(fight), turns_left(fight)
    out[General.PHASE + fight.phase] = 1
    out[General.BEATS_LEFT] = scaled(beats_after_this(fight), 3)
    out[General.LAST_BEAT] = beats_after_this(fight) == 0
    out[General.BLOOD] = scaled(fight.blood, 2)
    out[General.NO_BLOOD] = fight.blood == 0
    out[General.CORNERED] = fight.cornered
    out[General.EDGE_CAP] = scaled(edge_cap(fight) - 2, 1)
    out[General.PROGRESS_TO_WIN] = scaled(needed, 6)
    out[General.TURNS_LEFT] = scaled(turns, 12)
    out[General.PROGRESS_A_TURN] = scaled(needed, turns + 1)
    out[General.TOLL] = min(core.harm_cost(fight, Side.PARTY), core.FEATURE_LIMIT)


@compiled
def observe_held_roll(fight: Fight, mover: Character, out: Features) -> None:
    held, house = fight.held, fight.house
    result = result_of(house, held.margin)
    odds = odds_of(house, roll_for(fight, mover, held.intent, held.target))
    out[General.HELD_INTENT + held.intent] = out[General.HELD_RESULT + result] = 1
    for each in range(Result.DECISIVE + 1):
        out[General.REROLL_ODDS + each] = odds[each] * (2 / SIDES)
    if held.intent <= Aimed.PARLEY:
        gain = mean_progress(house, odds) - progress_of(house, result)
        out[General.REROLL_GAIN] = gain * 2 / house.decisive_progress


@compiled
def observe_wanderer(wanderer: Character, row: Features) -> None:
    row[Row.COMPOSURE] = scaled(wanderer.composure, 6)
    row[Row.NO_COMPOSURE] = wanderer.composure == 0
    row[Row.FEELS_WOUNDS] = feels_wounds(wanderer)
    row[Row.REELING] = wanderer.reeling
    row[Row.GIFTED] = wanderer.gifted
    row[Row.AIDED] = wanderer.aided
    row[Row.GUARDED] = wanderer.guardian != NOBODY
    row[Row.BRACED] = wanderer.guardian != NOBODY and wanderer.braced
    row[Row.PRESSED_ONCE] = size_of(wanderer.pressed_by) == 1
    row[Row.OUTNUMBERED] = outnumbered(wanderer)
    for intent in range(Aimed.PARLEY + 1):
        row[Row.BONUS + intent] = scaled(wanderer.modifiers[intent] + wanderer.edges[intent], 4)
    row[Row.GUARD_MODIFIER] = scaled(wanderer.modifiers[Aimed.GUARD], 4)


@compiled
def observe_creature(fight: Fight, creature: Character, row: Features) -> None:
    row[Row.NEEDED] = scaled(creature.composure, 4)
    row[Row.NEEDS_ONE] = creature.composure == 1
    row[Row.BOSS] = creature.role == Role.BOSS
    row[Row.HIT] = scaled(clean_hit(fight, creature), 3)
    row[Row.RUNG] = scaled(creature.rung, 2)
    row[Row.STRIKE_RUNG] = scaled(creature.strike_rung, 2)
    row[Row.IS_READ] = creature.is_read
    row[Row.GRUDGE] = creature.has_grudge
    row[Row.OFF_BALANCE] = creature.off_balance
    row[Row.OFF_BALANCE_NEXT] = creature.off_balance_next
    if creature.target != NOBODY:
        prey = fight.cast[creature.target]
        row[Row.PRESSES_OUTNUMBERED] = holds(prey.pressed_by, creature.slot) and outnumbered(prey)
        if will_lunge(fight, creature):
            row[Row.LUNGE] = chance_it_works(odds_of(fight.house, creature_roll(fight, creature)))
            row[Row.LUNGE_WOUNDS] = prey.composure == 0


@compiled
def observe_odds(fight: Fight, wanderer: Character, creature: Character, row: Features) -> None:
    house = fight.house
    for intent in range(Aimed.READ + 1):
        if (intent <= Aimed.INVOKE and not can_be_fought(creature)) or (
            intent == Aimed.INVOKE and not can_invoke(fight, wanderer)
        ):
            continue
        odds = odds_of(house, night_roll(fight, wanderer, intent, creature))
        row[Row.CLEAN_HIT + intent] = odds.clean_hit * (2 / SIDES)
        if intent <= Aimed.PARLEY:
            row[Row.PROGRESS + intent] = min(2 * mean_progress(house, odds), core.FEATURE_LIMIT)
            row[Row.FINISH + intent] = chance_to_finish(house, odds, creature)
    row[Row.EDGE_ROOM] = scaled(edge_room(fight, wanderer, Aimed.STRIKE, creature), 2)
    row[Row.HIT_EMPTIES] = clean_hit(fight, creature) >= wanderer.composure
    row[Row.TIED_TO_MOVER] = holds(wanderer.pressed_by, creature.slot)


@supplies(core.observe, FIGHT)
def observe(fight: Fight, out: Features) -> None:
    mover = fight.cast[fight.actor]
    observe_scene(fight, out)
    for slot in range(fight.count):
        who = fight.cast[slot]
        if who.status != Status.ACTIVE:
            continue
        row = out[General.END + slot * Row.END :]
        core.observe_identity(row, who, mover)
        row[Row.TO_MOVE] = awaits_turn(fight, who)
        if who.side == Side.PARTY:
            observe_wanderer(who, row)
            if mover.side == Side.FOES:
                observe_odds(fight, who, mover, row)
            continue
        observe_creature(fight, who, row)
        if mover.side == Side.PARTY:
            observe_odds(fight, mover, who, row)
        elif slot != fight.actor and awaits_turn(fight, who):
            out[General.YET_TO_PRESS] = min(out[General.YET_TO_PRESS] + 0.5, 2)
        if will_lunge(fight, who):
            incoming = General.END + who.target * Row.END + Row.INCOMING
            out[incoming] = min(out[incoming] + clean_hit(fight, who) / 4, core.FEATURE_LIMIT)
    if fight.phase == Phase.REROLL:
        observe_held_roll(fight, mover, out)
        out[General.END + fight.held.target * Row.END + Row.HELD_TARGET] = 1
