"""How fast each fighter wears down each enemy, and Arkanthia's own features of each."""

from math import log

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import inputs as shared
from beastmind.policies import race as racing
from beastmind.policies.inputs import near_the_limit, saturating
from beastmind.policies.objectives import wins_on_time
from beastmind.policies.race import Race
from beastmind.rules.core import Goal, clipped
from beastmind.rules.objectives import rounds_left
from beastmind.rules.teams import allies_of, enemies_of
from ..combat.count import round_length
from ..combat.fighters import quiet_rounds
from ..combat.ground import (
    FAR,
    Spot,
    distance,
    has_place,
    spot_of,
    to_edge,
    to_nearest,
    to_place,
    within,
)
from ..combat.harm import harm_to_come
from ..combat.medicine import can_be_woken
from ..combat.movement import step_left
from ..combat.odds import attack_odds
from ..combat.threats import next_action, power_of, speed_of, turns_before
from ..combat.weapons import NO_WEAPON, best_missile, has_effect
from ..combat.wounds import damage_to_fell
from ..features.observe_position import shooting_distance
from ..state import ENDLESS, FACE, FIGHT, Fight, Fighter
from .inputs import Ground, Inputs, Row

KNOCK_DOWN = 0.25  # of a knockout


@compiled
def share_taken(fight: Fight, fighter: Fighter, which: int, target: Fighter) -> float:
    odds, hp = attack_odds(fight, fighter, which, target), damage_to_fell(fight, target)
    each = odds.damage / max(odds.hit, FACE)
    share = max(odds.knockout, odds.hit * min(1.0, each / (hp + each / 2)))
    return share + KNOCK_DOWN * odds.knock_down * (1 - share)


@compiled
def best_weapon(fighter: Fighter, gap: int) -> int:
    """The most powerful one that reaches this far, or NO_WEAPON."""
    found, most = NO_WEAPON, -1.0
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        if weapon.ammo != 0 and weapon.reach >= gap and weapon.power > most:
            found, most = which, weapon.power
    return found


@implements(racing.rate_contenders, FIGHT)
def rate_contenders(fight: Fight, race: Race) -> None:
    length = round_length(fight)
    for slot in set_bits(fight.teams[0].active | fight.teams[1].active):
        fighter, own = fight.fighters[slot], race.contenders[slot]
        is_up, best = slot == fight.actor, max(0, best_weapon(fighter, 0))
        step = step_left(fight, fighter) if is_up else fighter.step
        own.wait = min(3.0, (next_action(fighter) - fight.clock) / length) * (not is_up)
        for target in set_bits(enemies_of(fight, fighter)):
            enemy = fight.fighters[target]
            share = blow = share_taken(fight, fighter, best, enemy)
            which = best_weapon(fighter, distance(spot_of(fighter), spot_of(enemy)) - step)
            if which != best:
                blow = 0.0 if which == NO_WEAPON else share_taken(fight, fighter, which, enemy)
            own.rates[target] = share * length / fighter.initiative
            own.blows[target] = blow * (0.3 if fighter.down or fighter.no_action else 1.0)


@compiled
def missile_lead(fighter: Fighter) -> float:
    which = best_missile(fighter)
    power = 0.0 if which == NO_WEAPON else fighter.weapons[which].power
    return (power - fighter.melee_power) / (power + fighter.melee_power + 0.01)


@compiled
def describe_ground(
    fight: Fight, race: Race, inputs: Inputs, fighter: Fighter, spot: Spot, out: Ground
) -> None:
    """Every row's `missile_lead` must have been written."""
    nearest, margin, shoots = FAR, 9.0, shooting_distance(fighter)
    for slot in set_bits(enemies_of(fight, fighter)):
        enemy, share = fight.fighters[slot], race.contenders[slot].share
        gap, turns = distance(spot, spot_of(enemy)), turns_before(enemy, fighter)
        outside, lead = gap - enemy.striking_distance, inputs.rows[slot].missile_lead
        strikes = outside <= 0 and not enemy.down
        nearest, margin = min(nearest, gap), min(margin, outside / enemy.range)
        out.struck += share * strikes
        out.struck_first += share * strikes * turns * min(1.0, 1 - lead)
        out.run_down += share * (turns > 1 and 0 < outside <= enemy.range)
        out.shot_at += share * (lead > -1 and gap <= shooting_distance(enemy))
        out.pins += share * max(0.0, 1 + lead) * (gap <= fight.house.melee_reach)
        if gap <= fighter.striking_distance and not (strikes and turns):
            out.strikes_first = 1
    out.engaged, out.margin = nearest <= fight.house.melee_reach, margin / (0.5 + abs(margin))
    out.nearest = saturating(nearest / (2 * fighter.range))
    out.could_strike, out.could_shoot = nearest <= fighter.striking_distance, nearest <= shoots
    to_ally = FAR
    for slot in set_bits(allies_of(fight, fighter)):
        ally = fight.fighters[slot]
        gap = distance(spot, spot_of(ally))
        to_ally = min(to_ally, gap)
        out.backed += race.contenders[slot].share * (gap <= ally.striking_distance)
    out.to_ally = saturating(to_ally / fighter.range)
    out.to_edge = saturating(max(0, to_edge(fight.field, spot)) / fighter.range)
    if has_place(fight):
        runs = to_place(fight, spot) / fighter.range
        out.to_place = saturating(runs / 2) + 0.3 * (runs > 0)


@compiled
def describe_sheet(fight: Fight, mover: Fighter, fighter: Fighter, length: int, row: Row) -> None:
    row.down, row.steady, row.can_be_woken = fighter.down, fighter.steady, not fighter.woken
    row.medicine, row.dodge = fighter.medicine * FACE, 3 * min(fighter.dodge, 20) * FACE
    row.missile_lead, which = missile_lead(fighter), best_missile(fighter)
    if which != NO_WEAPON:
        missile = fighter.weapons[which]
        row.missile_reach = saturating(missile.reach / (3 * mover.range))
        row.ammo = 1 if missile.ammo == ENDLESS else saturating(missile.ammo / 3)
    row.pace = saturating(length / fighter.initiative - 1)
    ours, theirs = speed_of(mover), speed_of(fighter)
    row.speed = 2 * (theirs - ours) / (theirs + ours)
    lead = fighter.striking_distance - mover.striking_distance
    row.reach = lead / (abs(lead) + mover.range / 16)
    row.distance = saturating(distance(spot_of(mover), spot_of(fighter)) / (2 * mover.range))
    row.turns_first = turns_before(fighter, mover) / 2
    if fight.has_effects:
        row.held = fighter.no_move / 2 + fighter.no_action
        to_come = max(0.0, harm_to_come(fight, fighter).damage)
        row.afflicted = saturating(2 * to_come / damage_to_fell(fight, fighter))
        for weapon in range(fighter.weapon_count):
            row.has_effects = max(row.has_effects, has_effect(fighter.weapons[weapon]))


@compiled
def rescues(fight: Fight, side: int) -> float:
    members, standing, fallen = fight.teams[side].active, 0.01, 0.0
    for slot in range(fight.count):
        fighter = fight.fighters[slot]
        if fighter.side == side and can_be_woken(fighter):
            chance = 0.0
            for other in set_bits(members):
                medic = fight.fighters[other]
                is_near = within(spot_of(medic), spot_of(fighter), medic.striking_distance)
                chance = max(chance, medic.medicine * FACE * (1.0 if is_near else 0.5))
            fallen += chance * power_of(fighter) / fighter.initiative
    for slot in set_bits(members * (fallen > 0)):
        standing += power_of(fight.fighters[slot]) / fight.fighters[slot].initiative
    return saturating(2 * fallen / standing)


@compiled
def lateness(fight: Fight, race: Race, length: int) -> float:
    """The log of the rounds that the side in a hurry needs to win, over those that are left."""
    side = 1 if wins_on_time(fight, 0) else 0
    escapes, needed = fight.objective.goal == Goal.ESCAPE, 0.0
    for slot in set_bits(fight.teams[side].active):
        fighter = fight.fighters[slot]
        spot, pace = spot_of(fighter), speed_of(fighter) * length
        if escapes:
            needed = max(needed, to_place(fight, spot) / pace)
        elif enemies_of(fight, fighter):
            reach = max(fighter.striking_distance, shooting_distance(fighter))
            gap = max(0, to_nearest(fight, spot, enemies_of(fight, fighter)) - reach)
            needed += race.contenders[slot].share * gap / pace
    needed += race.sides[1 - side].holds_out * (not escapes)
    left = rounds_left(fight) - 1 + (fight.round_ends - fight.clock) / length
    return clipped(2 * log((needed + 0.3) / (max(0.0, left) + 0.3)))


@implements(shared.describe_own, FIGHT)
def describe_own(fight: Fight, race: Race, inputs: Inputs) -> None:
    mover, general, length = fight.fighters[fight.actor], inputs.general, round_length(fight)
    everyone = fight.teams[0].active | fight.teams[1].active
    general.has_moved, general.round_left = (
        fight.has_moved,
        (fight.round_ends - fight.clock) / length,
    )
    general.near_the_limit = near_the_limit(fight, race, fight.house.round_limit)
    if fight.objective.rounds:
        general.in_time = (1 if wins_on_time(fight, fight.side) else -1) * lateness(
            fight, race, length
        )
    general.our_quiet_rounds = saturating(quiet_rounds(fight, mover.side) / 4)
    general.their_quiet_rounds = saturating(quiet_rounds(fight, 1 - mover.side) / 4)
    general.our_rescues = rescues(fight, mover.side)
    general.their_rescues = rescues(fight, 1 - mover.side)
    for slot in set_bits(everyone):
        describe_sheet(fight, mover, fight.fighters[slot], length, inputs.rows[slot])
    for slot in set_bits(everyone):
        fighter, row = fight.fighters[slot], inputs.rows[slot]
        describe_ground(fight, race, inputs, fighter, spot_of(fighter), row.ground)
        idle = (not row.ground.could_shoot) * row.ground.nearest * race.contenders[slot].share
        general.approach += idle * (-2 if fighter.side == mover.side else 2)
