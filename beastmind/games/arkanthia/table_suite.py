"""Drafts for the table suite. `policies.table_suite` asks for them, and evens them out."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import copy_record
from beastmind.policies import table_suite
from beastmind.policies.table_suite import Brief, scaled_hp
from beastmind.rules.core import FightKind, Goal, Side
from beastmind.rules.dice import Tray, between, draw, one_in
from .combat.fighters import enlist
from .combat.ground import bound_field
from .combat.weapons import add_weapon, best_missile, rate_weapon
from .generate import random_fighter
from .state import FIGHT, METRE, POINT, Fells, Fight, Fighter, Kind, Roll

MOST_HP = 400 * POINT
OWN_CONDITIONS = 4


@compiled
def write_conditions(fight: Fight, tray: Tray) -> None:
    """Bleeding, a snare, a weakness and a daze."""
    bleeding, snare = fight.conditions[0], fight.conditions[1]
    weakness, daze = fight.conditions[2], fight.conditions[3]
    for own in range(OWN_CONDITIONS):
        fight.conditions[own].turns = between(tray, 1, 3)
    bleeding.damage, snare.no_move = between(tray, 1, 2), True
    weakness.skill[Roll.STRIKE] = weakness.skill[Roll.SHOOT] = -between(tray, 2, 5)
    daze.no_action, daze.turns, daze.once = True, 1, True


@compiled
def give_effect(fight: Fight, tray: Tray, fighter: Fighter) -> None:
    weapon = fighter.weapons[draw(tray, fighter.weapon_count)]
    if one_in(tray, 6):
        weapon.fells = Fells.DOWN
    else:
        weapon.inflicts = bit(draw(tray, OWN_CONDITIONS))
    fight.has_effects = True


@compiled
def fill_pack(fight: Fight, tray: Tray, fighter: Fighter) -> None:
    """Something to shoot or throw, a second melee weapon, and Medicine."""
    if best_missile(fighter) < 0:
        kind = Kind.THROWN if one_in(tray, 2) else Kind.BOW
        add_weapon(fight.house, fighter, kind, between(tray, 8, 15)).ammo = between(tray, 2, 12)
    add_weapon(fight.house, fighter, Kind.ONE_HANDED, between(tray, 8, 14)).reach += METRE
    fighter.medicine = between(tray, 8, 16)


@compiled
def enlarge(fight: Fight, fighter: Fighter, bulk: int, dice: int) -> None:
    fighter.max_hp = fighter.hp = min(fighter.max_hp * bulk, MOST_HP)
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        weapon.dice = min(weapon.dice + dice, 4)
        rate_weapon(fight.house, weapon)


@compiled
def write_fighter(fight: Fight, tray: Tray, brief: Brief, level: int, equipped: bool) -> Fighter:
    """In the next free slot."""
    fighter = fight.fighters[fight.count]
    random_fighter(fight, tray, fighter, level, one_in(tray, 2))
    fighter.hp = fighter.max_hp
    if brief.full_packs and equipped:
        fill_pack(fight, tray, fighter)
    if brief.giants:
        enlarge(fight, fighter, between(tray, 2, 5), between(tray, 1, 2))
    if brief.home_made and one_in(tray, 2):
        give_effect(fight, tray, fighter)
    return fighter


@compiled
def line_up(fight: Fight, tray: Tray, side: Side, front: int) -> None:
    fighter = fight.fighters[fight.count]
    fighter.x = (front + between(tray, 0, 5) * METRE) * (2 * side - 1)
    fighter.y = between(tray, -5, 5) * METRE
    enlist(fight, fight.count, side)


@compiled
def add_foes(fight: Fight, tray: Tray, brief: Brief, level: int, front: int) -> None:
    for number in range(brief.foes):
        if brief.swarm and number and not one_in(tray, 5):
            copy_record(fight.fighters[fight.count], fight.fighters[fight.count - 1])
        elif brief.boss and not number:
            boss = write_fighter(fight, tray, brief, level + 2, True)
            enlarge(fight, boss, 1 + brief.party * brief.party // 4, brief.party // 2)
            boss.medicine = 0
        elif brief.boss or brief.swarm:
            minion = write_fighter(fight, tray, brief, 1, False)
            minion.max_hp = minion.hp = minion.max_hp * (2 + level) // 6
            minion.medicine = 0
        else:
            write_fighter(fight, tray, brief, level + 2 * (brief.party - brief.foes), True)
        line_up(fight, tray, Side.FOES, front)


@compiled
def set_objective(fight: Fight, tray: Tray, brief: Brief, front: int, first_foe: int) -> None:
    objective, place, kind = fight.objective, fight.place, brief.objective
    if kind == FightKind.SURVIVE or kind == FightKind.HOLD:
        objective.goal = Goal.SURVIVE if kind == FightKind.SURVIVE else Goal.HOLD
        objective.rounds = between(tray, 5, 12)
    elif kind == FightKind.DEFEAT:
        objective.goal, objective.defeat = Goal.DEFEAT, bit(first_foe)
        objective.rounds = between(tray, 8, 16) * one_in(tray, 2)
    elif kind == FightKind.ESCAPE:
        objective.goal, objective.rounds = Goal.ESCAPE, between(tray, 10, 18) * one_in(tray, 2)
    elif kind == FightKind.PROTECT:
        objective.protect = bit(first_foe - 1)
    if kind == FightKind.HOLD or kind == FightKind.ESCAPE:
        place.x = -front if kind == FightKind.HOLD else front + between(tray, 8, 20) * METRE
        place.y, place.radius = between(tray, -3, 3) * METRE, between(tray, 2, 4) * METRE


@implements(table_suite.draft, FIGHT)
def draft(fight: Fight, brief: Brief, tray: Tray) -> None:
    level, front = between(tray, 1, 4), between(tray, 4, 30) * METRE // 2
    if brief.home_made:
        write_conditions(fight, tray)
    is_hurt = one_in(tray, 3)
    for _ in range(brief.party):
        fighter = write_fighter(fight, tray, brief, level, True)
        if is_hurt and not one_in(tray, 3):
            fighter.hp = between(tray, fighter.hp // 2, fighter.hp)
        line_up(fight, tray, Side.PARTY, front)
    if brief.objective == FightKind.PROTECT and (brief.party == 1 or one_in(tray, 2)):
        write_fighter(fight, tray, brief, level, False).guest = True
        line_up(fight, tray, Side.PARTY, front + 3 * METRE)
    first_foe = fight.count
    is_outmatched = brief.objective == FightKind.SURVIVE or brief.objective == FightKind.ESCAPE
    add_foes(fight, tray, brief, level + 2 * is_outmatched, front)
    set_objective(fight, tray, brief, front, first_foe)
    bound_field(fight, between(tray, 2, 12) * METRE)


@implements(table_suite.has_places, FIGHT)
def has_places(fight: Fight) -> bool:
    return True


@implements(table_suite.scale_foes, FIGHT)
def scale_foes(fight: Fight, factor: float) -> None:
    for slot in range(fight.count):
        foe = fight.fighters[slot]
        if foe.side == Side.FOES:
            whole = scaled_hp(foe.max_hp // POINT, factor, slot)
            foe.max_hp = foe.hp = min(max(2, whole) * POINT, MOST_HP)
