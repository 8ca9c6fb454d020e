"""The observation: general features, then a row for each character, or zeros if it has left."""

from enum import auto

from beastmind.jit.bitsets import bit_count, has_bit
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core, versions
from beastmind.rules.core import Features, Side, Status, scaled
from beastmind.rules.layout import Positions, names_in, span
from beastmind.rules.slots import NOBODY
from ..combat.beats import awaits_turn, will_lunge
from ..combat.cast import beats_after_this, progress_to_win, turns_left
from ..combat.harm import clean_hit
from ..combat.legal import can_be_fought, can_invoke
from ..combat.night_roll import (
    SIDES,
    chance_to_finish,
    chance_to_lunge,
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
from ..state import FIGHT, ROLLED_INTENTS, Aimed, Character, Fight, Phase, Result, Role

INTENTS = names_in(Aimed)
FOR_PROGRESS = INTENTS[: Aimed.PARLEY + 1]


class General(Positions):
    PHASE = span(Phase)
    BEATS_LEFT = auto()
    LAST_BEAT = auto()
    BLOOD = auto()
    NO_BLOOD = auto()
    CORNERED = auto()
    EDGE_CAP = auto()
    PROGRESS_TO_WIN = auto()
    TURNS_LEFT = auto()
    PROGRESS_A_TURN = auto()  # that a win needs
    TOLL = auto()  # the reward that wounds, debts, reputation and blood have cost so far
    YET_TO_PRESS = auto()
    # While a reroll is decided.
    HELD_INTENT = span(INTENTS[:ROLLED_INTENTS])
    HELD_RESULT = span(Result)
    REROLL_ODDS = span(Result)
    REROLL_GAIN = auto()  # in mean progress
    # Since layout 2: see `home_made`.
    SURVIVE = auto()
    DEFEAT = auto()
    PROTECT = auto()
    TIMED = auto()  # an objective or a countdown sets the last beat
    EVENTS_TO_COME = auto()
    BEATS_TO_AN_EVENT = auto()
    PROGRESS_TO_COME = auto()  # that the reinforcements will take
    END = auto()


class Row(Positions):
    ALLY = auto()
    ENEMY = auto()
    MOVER = auto()
    TO_MOVE = auto()
    TIED_TO_MOVER = auto()  # one of the two presses the other
    HELD_TARGET = auto()

    # A wanderer.
    COMPOSURE = auto()
    NO_COMPOSURE = auto()
    FEELS_WOUNDS = auto()
    REELING = auto()
    GIFTED = auto()
    AIDED = auto()
    GUARDED = auto()
    BRACED = auto()
    PRESSED_ONCE = auto()
    OUTNUMBERED = auto()
    INCOMING = auto()  # composure that lunges would cost, as things stand
    BONUS = span(FOR_PROGRESS)  # modifier plus the edges on its sheet
    GUARD_MODIFIER = auto()

    # A creature.
    NEEDED = auto()  # progress
    NEEDS_ONE = auto()
    BOSS = auto()
    HIT = auto()
    RUNG = auto()
    STRIKE_RUNG = auto()
    IS_READ = auto()
    GRUDGE = auto()
    OFF_BALANCE = auto()
    OFF_BALANCE_NEXT = auto()
    LUNGE = auto()  # its chance to land, as things stand
    LUNGE_WOUNDS = auto()
    PRESSES_OUTNUMBERED = auto()

    # Exact odds of the wanderer's rolls against the creature, where one of them is the mover.
    PROGRESS = span(FOR_PROGRESS)  # the mean
    FINISH = span(FOR_PROGRESS)  # the chance of beating the creature
    CLEAN_HIT = span(INTENTS[: Aimed.READ + 1])  # the chance that the wanderer takes one
    EDGE_ROOM = auto()
    HIT_EMPTIES = auto()

    # Since layout 2.
    GUEST = auto()
    WARD = auto()
    PRIZE = auto()  # a boss, or one whom the party must defeat
    HAS_SEQUEL = auto()
    COUNTDOWN = auto()
    CONDITION_TURNS = auto()  # of the longest
    CONDITION_HARM = auto()  # still to come, less any healing
    ATTACK_EDGE = auto()
    DODGE_EDGE = auto()
    NO_ACTION = auto()
    NO_MOVE = auto()
    # A creature's clean hit takes the place of the Strike.
    INFLICTS = span(INTENTS[:ROLLED_INTENTS], ["composure", "turns", "edges"])
    END = auto()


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
    row[Row.PRESSED_ONCE] = bit_count(wanderer.pressed_by) == 1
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
        row[Row.PRESSES_OUTNUMBERED] = has_bit(prey.pressed_by, creature.slot) and outnumbered(prey)
        if will_lunge(fight, creature):
            row[Row.LUNGE] = chance_to_lunge(fight, creature, prey)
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
    row[Row.TIED_TO_MOVER] = has_bit(wanderer.pressed_by, creature.slot)


@implements(versions.observe_spaced, FIGHT)
def observe_spaced(fight: Fight, out: Features, first_row: int, row_size: int) -> bool:
    mover = fight.cast[fight.actor]
    observe_scene(fight, out)
    for slot in range(fight.count):
        who = fight.cast[slot]
        if who.status != Status.ACTIVE:
            continue
        row = out[first_row + slot * row_size :]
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
            incoming = first_row + who.target * row_size + Row.INCOMING
            out[incoming] = min(out[incoming] + clean_hit(fight, who) / 4, core.FEATURE_LIMIT)
    if fight.phase == Phase.REROLL:
        observe_held_roll(fight, mover, out)
        out[first_row + fight.held.target * row_size + Row.HELD_TARGET] = 1
    return True


@implements(core.observe, FIGHT)
def observe(fight: Fight, out: Features) -> None:
    observe_spaced(fight, out, General.END, Row.END)
