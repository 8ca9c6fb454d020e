"""Drafts for the table suite. `policies.table_suite` asks for them, and evens them out."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import copy_record
from beastmind.policies import table_suite
from beastmind.policies.table_suite import Brief
from beastmind.rules.core import FightKind, Goal, Side
from beastmind.rules.dice import Tray, between, draw, one_in
from .combat.cast import enlist
from .combat.stats import derive_stats
from .generate import random_creature, random_wanderer
from .state import FIGHT, MAX_INTENSITY, Aimed, Character, Fight, Role, Roll

OWN_CONDITIONS = 4


@compiled
def write_conditions(fight: Fight, tray: Tray) -> None:
    """Bleeding, dread, an opening and a daze."""
    bleeding, dread, opening = fight.conditions[0], fight.conditions[1], fight.conditions[2]
    for own in range(OWN_CONDITIONS):
        fight.conditions[own].turns = between(tray, 1, 2)
    bleeding.damage, dread.edge[Roll.STRIKE], dread.edge[Roll.LUNGE] = 1, -1, -1
    opening.edge[Roll.DODGE] = -1
    fight.conditions[3].turns, fight.no_action, fight.once = 1, bit(3), bit(3)
    fight.condition_count = OWN_CONDITIONS


@compiled
def add_wanderer(fight: Fight, tray: Tray, brief: Brief, is_hurt: bool) -> Character:
    wanderer = fight.cast[fight.count]
    random_wanderer(fight, tray, wanderer, not one_in(tray, 3))
    wanderer.gifted |= brief.full_packs
    if brief.giants:
        wanderer.level += between(tray, 4, 8)
        for stat in range(len(wanderer.scores)):
            wanderer.scores[stat] += between(tray, 1, 5)
    derive_stats(fight.house, wanderer)
    if is_hurt and not one_in(tray, 3):
        wanderer.composure = between(tray, wanderer.composure // 3, wanderer.composure)
        wanderer.wound_count = draw(tray, 2)
    if brief.home_made and one_in(tray, 2):
        wanderer.inflicts[draw(tray, Aimed.READ + 1)] = bit(draw(tray, OWN_CONDITIONS))
    enlist(fight, fight.count)
    return wanderer


@compiled
def add_creature(fight: Fight, tray: Tray, brief: Brief, number: int) -> None:
    creature, is_boss = fight.cast[fight.count], brief.boss and not number
    if brief.swarm and number and not one_in(tray, 4):
        copy_record(creature, fight.cast[fight.count - 1])
    else:
        creature.side = Side.FOES
        random_creature(fight, tray, creature, is_boss, one_in(tray, 3))
        if brief.swarm or (brief.boss and number):
            creature.role, creature.stars = Role.MINION, 1
            creature.intensity, creature.armor_class = between(tray, 1, 2), between(tray, 8, 13)
        creature.intensity = min(MAX_INTENSITY, creature.intensity + 2 * brief.giants)
        derive_stats(fight.house, creature)
        if is_boss:
            creature.composure = creature.max_composure = (
                creature.composure * (2 + brief.party) // 4
            )
        if brief.home_made and one_in(tray, 2):
            creature.inflicts[Roll.LUNGE] = bit(draw(tray, OWN_CONDITIONS))
    enlist(fight, fight.count)


@implements(table_suite.draft, FIGHT)
def draft(fight: Fight, brief: Brief, tray: Tray) -> None:
    fight.blood = fight.house.most_blood if brief.full_packs else between(tray, 0, 4)
    fight.cornered, fight.extraordinary = one_in(tray, 12), one_in(tray, 10)
    if brief.home_made:
        write_conditions(fight, tray)
    is_hurt, objective, kind = one_in(tray, 3), fight.objective, brief.objective
    for _ in range(brief.party):
        add_wanderer(fight, tray, brief, is_hurt)
    if kind == FightKind.PROTECT and (brief.party == 1 or one_in(tray, 2)):
        add_wanderer(fight, tray, brief, False).guest = True
    first_foe = fight.count
    for number in range(brief.foes):
        add_creature(fight, tray, brief, number)
    if kind == FightKind.SURVIVE:
        objective.goal, objective.rounds = Goal.SURVIVE, between(tray, 3, 7)
    elif kind == FightKind.DEFEAT:
        objective.goal, objective.defeat = Goal.DEFEAT, bit(first_foe)
        objective.rounds = between(tray, 2, 4) * one_in(tray, 2)
    elif kind == FightKind.PROTECT:
        objective.protect = bit(first_foe - 1)
