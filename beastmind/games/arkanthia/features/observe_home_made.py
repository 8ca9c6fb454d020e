"""The features that layout 2 adds: objectives, events, conditions, effects and guests."""

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies.objectives import wins_on_time
from beastmind.rules import versions
from beastmind.rules.core import EventAction, Features, Goal, Side, Status, When, clipped, scaled
from beastmind.rules.objectives import at_place, has_objective, rounds_left
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import AIMED_VERBS, Aimed, is_attack
from ..combat.ground import centre_of, has_place, spot_of, to_place
from ..combat.harm import harm_done, harm_of, harm_to_come
from ..combat.movement import towards
from ..combat.threats import CUSHION, power_of
from ..combat.weapons import weapon_for
from ..combat.wounds import damage_to_fell
from ..state import FACE, FIGHT, METRE, Fells, Fight, Fighter, Roll
from .observe import General, Row, exposure
from .observe_position import USUAL_DURABILITY, output_of

USUAL_DAMAGE = 6


@compiled
def observe_objective(fight: Fight, mover: Fighter, out: Features) -> None:
    objective = fight.objective
    if objective.goal != Goal.NONE:
        out[General.GOAL + objective.goal - 1] = 1
    if objective.rounds:
        out[General.ROUNDS_LEFT] = scaled(rounds_left(fight), 5)
        out[General.WINS_ON_TIME] = 1 if wins_on_time(fight, mover.side) else -1
    out[General.TURNS_LEFT_IN_ROUND] = clipped((fight.round_ends - fight.clock) / mover.initiative)
    for slot in set_bits(objective.protect | objective.defeat):
        if fight.fighters[slot].status == Status.ACTIVE:
            row = out[General.END + slot * Row.END :]
            row[Row.WARD if has_bit(objective.protect, slot) else Row.TARGET] = 1


@compiled
def observe_place(fight: Fight, mover: Fighter, out: Features) -> None:
    there = at_place(fight)
    out[General.PLACE_RADIUS] = scaled(fight.place.radius, 4 * METRE)
    out[General.ALLIES_AT_PLACE] = scaled(bit_count(there & allies_of(fight, mover)), 2)
    out[General.ENEMIES_AT_PLACE] = scaled(bit_count(there & enemies_of(fight, mover)), 2)
    for pace in range(2 * (not fight.has_moved)):
        spot, _ = towards(spot_of(mover), centre_of(fight), mover.step if pace else mover.range)
        out[General.GETS_TO_PLACE + pace] = to_place(fight, spot) == 0
        exposed = exposure(fight, spot, out, General.END, Row.END)
        out[General.SAVED_TO_PLACE + pace] = out[General.EXPOSURE] - exposed
    for slot in set_bits(fight.teams[0].active | fight.teams[1].active):
        fighter, row = fight.fighters[slot], out[General.END + slot * Row.END :]
        row[Row.AT_PLACE] = has_bit(there, slot)
        row[Row.RUNS_TO_PLACE] = clipped(to_place(fight, spot_of(fighter)) / (2 * fighter.range))


@compiled
def observe_events(fight: Fight, out: Features) -> None:
    """Of the events that have yet to happen."""
    events, active = fight.events, fight.teams[0].active | fight.teams[1].active
    out[General.EVENTS] = scaled(bit_count(events.pending), 4)
    for event in set_bits(events.pending):
        trigger = events.triggers[event]
        if trigger.when == When.ROUND:
            soon = 1 / max(1, trigger.number - fight.round_number)
            out[General.EVENT_SOON] = max(out[General.EVENT_SOON], soon)
        elif When.BELOW_HALF_HP <= trigger.when <= When.ALLY_DOWN:
            for slot in set_bits(trigger.subjects & active):
                out[General.END + slot * Row.END + Row.SETS_OFF_EVENT] = 1
    for index in range(events.effect_count):
        effect = events.effects[index]
        is_due = has_bit(events.pending, effect.event) and effect.action == EventAction.DAMAGE
        for slot in set_bits(effect.subjects & active * is_due):
            at = General.END + slot * Row.END + Row.EVENT_DAMAGE
            out[at] = clipped(out[at] + effect.amount / USUAL_DAMAGE)
    output = lasts = 0.0
    for slot in range(fight.count):
        fighter = fight.fighters[slot]
        if fighter.on_cue and fighter.side == Side.FOES:
            output += output_of(fighter, power_of(fighter)) / 2
            lasts += (damage_to_fell(fight, fighter) + CUSHION) / (2 * USUAL_DURABILITY)
    out[General.REINFORCEMENTS], out[General.REINFORCEMENTS + 1] = clipped(output), clipped(lasts)


@compiled
def observe_conditions(fight: Fight, mover: Fighter, fighter: Fighter, row: Features) -> None:
    for which in set_bits(fighter.conditions):
        turns = scaled(fighter.turns_left[which], 3)
        row[Row.CONDITION_TURNS] = max(row[Row.CONDITION_TURNS], turns)
    row[Row.DAMAGE_TO_COME] = clipped(harm_to_come(fight, fighter).damage / USUAL_DAMAGE)
    row[Row.NO_MOVE], row[Row.NO_ACTION] = fighter.no_move, fighter.no_action
    row[Row.EXTRA_DODGE] = clipped(fighter.extra_skill[Roll.DODGE] * FACE * 4)
    row[Row.EXTRA_MEDICINE] = clipped(fighter.extra_skill[Roll.MEDICINE] * FACE)
    for which in range(fighter.weapon_count):
        weapon, damage, turns = fighter.weapons[which], 0.0, 0.0
        for condition in set_bits(weapon.inflicts):
            helps = fight.conditions[condition].helps
            harm = harm_of(fight, condition, fighter if helps else mover)
            damage, turns = damage + abs(harm.damage), turns + abs(harm.turns)
        damage += damage_to_fell(fight, mover) * (weapon.fells == Fells.UNCONSCIOUS)
        turns += weapon.fells == Fells.DOWN
        if weapon.ammo != 0:
            row[Row.EFFECT] = max(row[Row.EFFECT], clipped(damage / USUAL_DAMAGE))
            row[Row.EFFECT + 1] = max(row[Row.EFFECT + 1], clipped(turns))


@compiled
def observe_attacks(fight: Fight, mover: Fighter, out: Features) -> None:
    """What each attack that the mover can make is worth, with its effects."""
    for verb in range(AIMED_VERBS):
        if is_attack(verb):
            at = verb if verb <= Aimed.SHOOT else verb - Aimed.OTHER_WEAPON + 2
            for slot in set_bits(fight.targets[verb]):
                harm = harm_done(fight, mover, weapon_for(fight, verb, slot), fight.fighters[slot])
                out[General.END + slot * Row.END + Row.HARM + at] = clipped(harm / USUAL_DAMAGE)


@implements(versions.observe_newer, FIGHT)
def observe_newer(fight: Fight, out: Features) -> None:
    mover = fight.fighters[fight.actor]
    if has_objective(fight.objective):
        observe_objective(fight, mover, out)
    if has_place(fight):
        observe_place(fight, mover, out)
    if fight.events.pending:
        observe_events(fight, out)
    for slot in set_bits(fight.teams[0].active | fight.teams[1].active):
        fighter, row = fight.fighters[slot], out[General.END + slot * Row.END :]
        row[Row.GUEST] = fighter.guest
        if fight.has_effects:
            observe_conditions(fight, mover, fighter, row)
    if fight.has_effects:
        observe_attacks(fight, mover, out)
