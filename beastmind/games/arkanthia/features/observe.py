"""The observation: general features, then one row for each combatant, in the order listed.

A row is zero unless its combatant is conscious on the field, or lies there and can be woken.
Amounts are scaled, and clipped to ±4.
"""

from enum import auto

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core, versions
from beastmind.rules.core import Features, Side, Status, clipped, scaled
from beastmind.rules.layout import Positions, numbered, span
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import MAX_WEAPONS, Aimed
from ..combat.fighters import quiet_rounds
from ..combat.ground import Spot, closed_in, distance, spot_of, to_edge, within
from ..combat.medicine import can_be_woken
from ..combat.movement import aimed_move, backed_away
from ..combat.odds import attack_odds, fails_to_dodge
from ..combat.threats import can_strike, next_action, outreaches, turns_before
from ..combat.weapons import NO_WEAPON, best_missile, weapon_for
from ..combat.wounds import damage_to_fell
from ..state import ENDLESS, FACE, FIGHT, METRE, Fight, Fighter
from .observe_position import PER_POWER, Position, observe_alone, observe_enemies, observe_patient

OF_AN_ATTACK = ["hit", "damage", "knockout", "knock_down"]  # damage is a share of what fells it
PER_ATTACK = len(OF_AN_ATTACK)
SLIGHT = 0.2  # the weight of a threat that is unlikely to be carried out
FULL_QUIVER = 10


class General(Positions):
    ROUND = auto()
    QUIET_ROUNDS = auto()  # since the mover's side attacked
    ENEMYS_QUIET_ROUNDS = auto()
    IS_PARTY = auto()
    HAS_MOVED = auto()
    TO_EDGE = auto()
    EXPOSURE = auto()  # the MENACE of all who could step in and strike the mover where it stands
    SAVED_A_STEP_BACK = auto()  # how much less that would be
    # Since layout 2: see `observe_home_made`.
    GOAL = span(["survive", "hold", "defeat", "escape"])
    ROUNDS_LEFT = auto()
    WINS_ON_TIME = auto()  # 1 if the mover's side does, and -1 if it loses then
    TURNS_LEFT_IN_ROUND = auto()  # of the mover's
    PLACE_RADIUS = auto()
    ALLIES_AT_PLACE = auto()
    ENEMIES_AT_PLACE = auto()
    GETS_TO_PLACE = span(["run", "step"])
    SAVED_TO_PLACE = span(["run", "step"])  # the exposure that each would save
    EVENTS = auto()  # that have yet to happen
    EVENT_SOON = auto()  # 1 over the rounds until the next timed one
    REINFORCEMENTS = span(["output", "lasts"])
    END = auto()


class Row(Positions):
    ALLY = auto()
    ENEMY = auto()
    MOVER = auto()
    UNCONSCIOUS = auto()
    HP = auto()  # the damage that fells it
    DODGE = auto()
    DOWN = auto()
    STEADY = auto()
    WOKEN = auto()
    MEDICINE = auto()
    STRIKING_DISTANCE = auto()
    MELEE_POWER = auto()
    MISSILE_POWER = auto()
    MISSILE_REACH = auto()
    AMMO = auto()
    PACE = auto()  # its turns for each of the mover's
    DANGER_PER_HP = auto()  # its power and pace, for the damage that it takes to fell it
    NEXT_ACTION = auto()  # in the mover's turns from now
    DISTANCE = auto()
    # Of conscious enemies only.
    TURNS_FIRST = auto()  # before the mover's next
    BUSY = auto()  # it could strike another of the mover's side
    MENACE = auto()  # the power that it gains by reaching the mover, before the mover's next turn
    STRIKES_MOVER = auto()  # it could, where the mover stands
    OUTREACHES_MOVER = auto()
    A_RUN_AWAY = auto()  # after one run, the mover could strike it
    STALK = auto()  # how far that goes, as a share of Range; below 0, backwards
    STALK_KEEPS_ACTION = auto()
    SAVED = span(["strike", "run_to", "stalk"])  # the exposure that each would save
    ODDS = span(["strike", "shoot"], OF_AN_ATTACK)  # of the mover's attacks, where they can be made
    # Of anyone.
    STANDING = span(Position)  # the same whoever is to move
    # Since layout 2, of the conscious.
    GUEST = auto()
    WARD = auto()
    TARGET = auto()
    AT_PLACE = auto()
    RUNS_TO_PLACE = auto()
    SETS_OFF_EVENT = auto()  # by being hurt, or by falling
    EVENT_DAMAGE = auto()
    CONDITION_TURNS = auto()
    DAMAGE_TO_COME = auto()  # from its conditions, less their healing
    NO_MOVE = auto()
    NO_ACTION = auto()
    EXTRA_DODGE = auto()  # changes to its attacks are in their power
    EXTRA_MEDICINE = auto()
    EFFECT = span(["damage", "turns"])  # the most that its weapons' effects would cost the mover
    HARM = span(["strike", "shoot", *numbered("weapon", MAX_WEAPONS)])  # of the mover's attacks
    END = auto()


@compiled
def observe_sheet(fight: Fight, mover: Fighter, fighter: Fighter, row: Features) -> None:
    hp, pace = damage_to_fell(fight, fighter), mover.initiative / fighter.initiative
    row[Row.DODGE] = fighter.dodge * FACE * 4
    row[Row.MEDICINE] = fighter.medicine * FACE
    row[Row.STRIKING_DISTANCE] = scaled(fighter.striking_distance, 4 * METRE)
    row[Row.MELEE_POWER] = clipped(fighter.melee_power * PER_POWER)
    row[Row.PACE] = clipped(pace)
    which, power = best_missile(fighter), fighter.melee_power
    if which != NO_WEAPON:
        missile = fighter.weapons[which]
        power = max(power, missile.power)
        row[Row.MISSILE_POWER] = clipped(missile.power * PER_POWER)
        row[Row.MISSILE_REACH] = scaled(missile.reach, 20 * METRE)
        ammo = FULL_QUIVER if missile.ammo == ENDLESS else missile.ammo
        row[Row.AMMO] = scaled(ammo, FULL_QUIVER)
    if fighter.status == Status.OUT:
        row[Row.UNCONSCIOUS] = 1
        observe_patient(fight, fighter, power, row[Row.STANDING :])
        return
    observe_alone(fight, fighter, power, hp, row[Row.STANDING :])
    row[Row.HP] = scaled(hp, 12)
    row[Row.DOWN], row[Row.STEADY], row[Row.WOKEN] = fighter.down, fighter.steady, fighter.woken
    row[Row.DANGER_PER_HP] = clipped(4 * power * pace * fails_to_dodge(fighter) / (hp + 2))
    row[Row.NEXT_ACTION] = clipped((next_action(fighter) - fight.clock) / mover.initiative)


@compiled
def observe_menace(fight: Fight, mover: Fighter, enemy: Fighter, row: Features) -> None:
    turns, busy = turns_before(enemy, mover), False
    for slot in set_bits(allies_of(fight, mover)):
        busy |= can_strike(enemy, spot_of(fight.fighters[slot]))
    gain = max(SLIGHT, row[Row.MELEE_POWER] - row[Row.MISSILE_POWER])
    row[Row.TURNS_FIRST], row[Row.BUSY] = turns, busy
    row[Row.MENACE] = clipped(gain * max(SLIGHT, turns) * (SLIGHT if busy else 1.0))
    row[Row.STRIKES_MOVER] = can_strike(enemy, spot_of(mover))
    row[Row.OUTREACHES_MOVER] = outreaches(enemy, mover)


@compiled
def exposure(fight: Fight, spot: Spot, out: Features, first_row: int, row_size: int) -> float:
    total = 0.0
    for slot in set_bits(fight.teams[1 - fight.side].active):
        menace = out[first_row + slot * row_size + Row.MENACE]
        total += menace * can_strike(fight.fighters[slot], spot)
    return clipped(total)


@compiled
def observe_options(
    fight: Fight, mover: Fighter, enemy: Fighter, out: Features, first_row: int, row_size: int
) -> None:
    """The odds of each attack on this enemy, and the exposure that each approach saves."""
    row = out[first_row + enemy.slot * row_size :]
    spot, goal, exposed = spot_of(mover), spot_of(enemy), out[General.EXPOSURE]
    for verb in range(Aimed.SHOOT + 1):
        if has_bit(fight.targets[verb], enemy.slot):
            which = weapon_for(fight, verb, enemy.slot)
            odds, at = attack_odds(fight, mover, which, enemy), Row.ODDS + verb * PER_ATTACK
            row[at] = odds.hit
            row[at + 1] = clipped(odds.damage / damage_to_fell(fight, enemy))
            row[at + 2] = odds.knockout
            row[at + 3] = odds.knock_down
            if verb == Aimed.STRIKE:
                there = closed_in(spot, goal, mover.weapons[which].reach)
                row[Row.SAVED] = exposed - exposure(fight, there, out, first_row, row_size)
    if not fight.has_moved:
        there, _ = aimed_move(fight, mover, Aimed.RUN_TO, enemy)
        row[Row.A_RUN_AWAY] = within(there, goal, mover.striking_distance)
        row[Row.SAVED + 1] = exposed - exposure(fight, there, out, first_row, row_size)
        there, length = aimed_move(fight, mover, Aimed.STALK, enemy)
        row[Row.STALK] = length / mover.range
        row[Row.STALK_KEEPS_ACTION] = abs(length) <= mover.step
        row[Row.SAVED + 2] = exposed - exposure(fight, there, out, first_row, row_size)


@implements(versions.observe_spaced, FIGHT)
def observe_spaced(fight: Fight, out: Features, first_row: int, row_size: int) -> bool:
    mover = fight.fighters[fight.actor]
    spot, enemies = spot_of(mover), enemies_of(fight, mover)
    out[General.ROUND] = scaled(fight.round_number, 10)
    out[General.QUIET_ROUNDS] = scaled(quiet_rounds(fight, mover.side), 3)
    out[General.ENEMYS_QUIET_ROUNDS] = scaled(quiet_rounds(fight, 1 - mover.side), 3)
    out[General.IS_PARTY] = mover.side == Side.PARTY
    out[General.HAS_MOVED] = fight.has_moved
    out[General.TO_EDGE] = scaled(to_edge(fight.field, spot), 8 * METRE)
    for slot in range(fight.count):
        fighter = fight.fighters[slot]
        if fighter.status == Status.ACTIVE or can_be_woken(fighter):
            row = out[first_row + slot * row_size :]
            core.observe_identity(row, fighter, mover)
            row[Row.DISTANCE] = scaled(distance(spot, spot_of(fighter)), 8 * METRE)
            observe_sheet(fight, mover, fighter, row)
            if has_bit(enemies, slot):
                observe_menace(fight, mover, fighter, row)
    for slot in set_bits(fight.teams[0].active | fight.teams[1].active):
        observe_enemies(fight, fight.fighters[slot], out[first_row + Row.STANDING :], row_size)

    exposed = out[General.EXPOSURE] = exposure(fight, spot, out, first_row, row_size)
    if exposed and not fight.has_moved:
        back = backed_away(fight, mover, mover.step)
        out[General.SAVED_A_STEP_BACK] = exposed - exposure(fight, back, out, first_row, row_size)
    for slot in set_bits(enemies):
        observe_options(fight, mover, fight.fighters[slot], out, first_row, row_size)
    return True


@implements(core.observe, FIGHT)
def observe(fight: Fight, out: Features) -> None:
    observe_spaced(fight, out, General.END, Row.END)
