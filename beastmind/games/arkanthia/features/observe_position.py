"""The features of a row that describe a fighter's position. They do not depend on the actor.

The rest of a row is measured from the actor. With that alone, the value head could not see what a
move had gained once the turn had passed.
"""

from enum import auto

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Features, clipped, scaled
from beastmind.rules.layout import Positions
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import allies_of, enemies_of
from ..combat.ground import distance, spot_of, to_edge
from ..combat.odds import fails_to_dodge
from ..combat.threats import CUSHION, next_action, outreaches
from ..combat.weapons import NO_WEAPON, best_missile
from ..state import COUNT, FACE, METRE, Fight, Fighter

USUAL_TURN = 10 * COUNT
USUAL_DURABILITY = 20  # the damage that must be aimed at a typical fighter to fell it
PER_POWER = 1 / 3


class Position(Positions):
    OUTPUT = auto()  # its mean damage over a usual turn's counts
    MELEE_OUTPUT = auto()
    LASTS = auto()  # the damage that must be aimed at it to fell it
    WAIT = auto()  # until it acts
    SPEED = auto()
    TO_EDGE = auto()
    NEAREST = auto()  # enemy
    ENGAGED = auto()
    COULD_STRIKE = auto()
    COULD_SHOOT = auto()
    FIRST_STRIKE = auto()  # how long until then, if it ran at the nearest
    PREY = auto()  # the most output that its next attack could be expected to take off the field
    BESET = auto()  # the melee output of those who could strike it
    BESET_FIRST = auto()  # the share of it that they could fell before it acts
    UNDER_FIRE = auto()  # the output of those who could only shoot it
    MARGIN = auto()  # how far it is outside the nearest strike
    OUTREACHES = auto()  # the nearest
    OUTRUNS = auto()
    RUN_AND_STRIKE = auto()  # it could do both before the nearest acts
    RESCUE = auto()  # if it is unconscious: its output, by how likely and soon Medicine is
    END = auto()


@compiled
def wait_of(fight: Fight, fighter: Fighter) -> int:
    return 0 if fighter.slot == fight.actor else next_action(fighter) - fight.clock


@compiled
def runs_over(fighter: Fighter, length: int) -> int:
    return (max(0, length) + fighter.range - 1) // fighter.range


@compiled
def output_of(fighter: Fighter, power: float) -> float:
    return clipped(power * (PER_POWER * USUAL_TURN) / fighter.initiative)


@compiled
def shooting_distance(fighter: Fighter) -> int:
    which = best_missile(fighter)
    return -1 if which == NO_WEAPON else fighter.weapons[which].reach + fighter.step


@compiled
def observe_alone(fight: Fight, fighter: Fighter, power: float, hp: int, out: Features) -> None:
    out[Position.OUTPUT] = output_of(fighter, power)
    out[Position.MELEE_OUTPUT] = output_of(fighter, fighter.melee_power)
    lands = max(FACE, fails_to_dodge(fighter))
    out[Position.LASTS] = clipped((hp + CUSHION) / (USUAL_DURABILITY * lands))
    out[Position.WAIT] = scaled(wait_of(fight, fighter), USUAL_TURN)
    out[Position.SPEED] = clipped(2 * fighter.range / fighter.initiative)
    out[Position.TO_EDGE] = scaled(to_edge(fight.field, spot_of(fighter)), 8 * METRE)


@compiled
def observe_attacker(
    fight: Fight, fighter: Fighter, enemy: Fighter, gap: int, own: Features, theirs: Features
) -> None:
    """Write to both rows what the fighter could do to this enemy on its next turn."""
    strikes = gap <= fighter.striking_distance
    shoots = fight.house.melee_reach < gap + fighter.step and gap <= shooting_distance(fighter)
    power = fighter.melee_power * strikes
    if shoots:
        power = max(power, fighter.weapons[best_missile(fighter)].power)
        own[Position.COULD_SHOOT] = 1
    share = power / (USUAL_DURABILITY * theirs[Position.LASTS])
    own[Position.PREY] = max(own[Position.PREY], clipped(5 * share * theirs[Position.OUTPUT]))
    if strikes:
        own[Position.COULD_STRIKE] = 1
        theirs[Position.BESET] = clipped(theirs[Position.BESET] + own[Position.MELEE_OUTPUT] / 2)
        if wait_of(fight, fighter) < wait_of(fight, enemy) + (fighter.side < enemy.side):
            theirs[Position.BESET_FIRST] = clipped(theirs[Position.BESET_FIRST] + 3 * share)
    elif shoots:
        under_fire = theirs[Position.UNDER_FIRE] + own[Position.OUTPUT] / 2
        theirs[Position.UNDER_FIRE] = clipped(under_fire)


@compiled
def observe_nearest(
    fight: Fight, fighter: Fighter, enemy: Fighter, gap: int, out: Features
) -> None:
    runs = runs_over(fighter, gap - fighter.striking_distance)
    until = wait_of(fight, fighter) + runs * fighter.initiative
    out[Position.NEAREST] = scaled(gap, 8 * METRE)
    out[Position.ENGAGED] = gap <= fight.house.melee_reach
    out[Position.FIRST_STRIKE] = scaled(until, 2 * USUAL_TURN)
    out[Position.OUTREACHES] = outreaches(fighter, enemy)
    ours, theirs = fighter.range * enemy.initiative, enemy.range * fighter.initiative
    out[Position.OUTRUNS] = 2 * (ours - theirs) / (ours + theirs)
    first = until < wait_of(fight, enemy) + (fighter.side < enemy.side)
    out[Position.RUN_AND_STRIKE] = runs > 0 and first


@compiled
def observe_enemies(fight: Fight, fighter: Fighter, rows: Features, width: int) -> None:
    """`rows` starts at the first row's Position. Call `observe_alone` for every row first."""
    own = rows[fighter.slot * width :]
    nearest, least = NOBODY, 0
    margin = 4 * METRE
    for slot in set_bits(enemies_of(fight, fighter)):
        enemy = fight.fighters[slot]
        gap = distance(spot_of(fighter), spot_of(enemy))
        observe_attacker(fight, fighter, enemy, gap, own, rows[slot * width :])
        margin = min(margin, gap - enemy.striking_distance)
        if nearest == NOBODY or gap < least:
            nearest, least = slot, gap
    if nearest != NOBODY:
        own[Position.MARGIN] = scaled(margin, 4 * METRE)
        observe_nearest(fight, fighter, fight.fighters[nearest], least, own)


@compiled
def observe_patient(fight: Fight, patient: Fighter, power: float, out: Features) -> None:
    best = 0.0
    for slot in set_bits(allies_of(fight, patient)):
        medic = fight.fighters[slot]
        gap = distance(spot_of(medic), spot_of(patient)) - fight.house.melee_reach - medic.step
        best = max(best, medic.medicine * FACE / (1 + runs_over(medic, gap)))
    out[Position.RESCUE] = clipped(2 * best * output_of(patient, power))
