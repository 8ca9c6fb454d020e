"""The rules of Brawl. Numba compiles them, so they may use only numbers, tuples and records."""

from enum import IntEnum
from typing import Annotated

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import Int8, dtype_of
from beastmind.rules import core
from beastmind.rules.core import ActionBitset, FightCore, Side, SimpleCombatant, Status, Winner
from beastmind.rules.dice import Tray, between, emit, throw
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import enemies_of, remember_damage, set_status

ROUND_LIMIT = 30


class Plain(IntEnum):  # actions with no target
    DUCK = 0
    FLEE = 1


class Aimed(IntEnum):  # actions with a target
    JAB = 0
    HAYMAKER = 1


PLAIN_VERBS, AIMED_VERBS = len(Plain), len(Aimed)


class Happened(IntEnum):  # events, which game.py turns into text
    DUCKED = 0
    FLED = 1
    MISSED = 2
    HIT = 3
    FELL = 4


class Brawler(SimpleCombatant):  # adds to side, status, hp, max_hp and the other shared fields
    power: Int8
    ducking: bool  # both stances last until the brawler's next turn
    off_balance: bool


class Fight(FightCore):
    combatants: Annotated[list[Brawler], core.MAX_COMBATANTS]


FIGHT = dtype_of(Fight)


@compiled
def roll_needed(verb: int, target: Brawler) -> int:
    """The lowest face of a d6 that hits."""
    if target.off_balance:
        return 1
    return (2 if verb == Aimed.JAB else 4) + (2 if target.ducking else 0)


@compiled
def damage_of(verb: int, attacker: Brawler) -> int:
    return attacker.power * (1 if verb == Aimed.JAB else 2)


@compiled
def attack(fight: Fight, tray: Tray, attacker: Brawler, verb: int, target: Brawler) -> None:
    attacker.off_balance = verb == Aimed.HAYMAKER
    needed = roll_needed(verb, target)
    # Rolling with `throw` lets a player roll a real die instead.
    throw(tray, attacker.side, attacker.slot, purpose=0, dice=1, sides=6, target=needed)
    if tray.faces[0] < needed:
        emit(tray, Happened.MISSED, attacker.slot, target.slot)
        return
    damage = min(damage_of(verb, attacker), target.hp)
    target.hp -= damage
    remember_damage(target, attacker.slot, damage)  # the Aggressive archetype hits back
    emit(tray, Happened.HIT, attacker.slot, target.slot, damage)
    if target.hp == 0:
        set_status(fight, target, Status.OUT)
        emit(tray, Happened.FELL, target.slot)


@compiled
def next_turn(fight: Fight) -> None:
    """Brawlers act in the order listed."""
    while True:
        fight.actor = (fight.actor + 1) % fight.count
        fight.round_number += fight.actor == 0
        actor = fight.combatants[fight.actor]
        if actor.status == Status.ACTIVE:
            break
    fight.side = actor.side
    fight.turns += 1
    actor.ducking = actor.off_balance = False


@implements(core.legal, FIGHT)
def legal(fight: Fight, choices: ActionBitset) -> None:
    core.clear(choices)
    choices.plain = bit(Plain.DUCK) | bit(Plain.FLEE)
    enemies = enemies_of(fight, fight.combatants[fight.actor])
    choices.targets[Aimed.JAB] = choices.targets[Aimed.HAYMAKER] = enemies


@implements(core.step, FIGHT)
def step(fight: Fight, action: int, tray: Tray) -> None:
    actor = fight.combatants[fight.actor]
    if action == core.START:
        fight.actor = fight.count - 1  # so that the next turn is the first
    elif action == Plain.DUCK:
        actor.ducking = True
        emit(tray, Happened.DUCKED, actor.slot)
    elif action == Plain.FLEE:
        set_status(fight, actor, Status.FLED)
        emit(tray, Happened.FLED, actor.slot)
    elif action != core.SETTLE:  # SETTLE follows a GM's ruling, and is not a turn
        slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
        attack(fight, tray, actor, verb, fight.combatants[slot])
    fight.decisions += action != core.SETTLE

    if not fight.teams[Side.PARTY].active:
        core.declare_winner(fight, tray, Winner.FOES)
    elif not fight.teams[Side.FOES].active:
        core.declare_winner(fight, tray, Winner.PARTY)
    elif fight.capped and fight.round_number > ROUND_LIMIT:
        core.declare_winner(fight, tray, Winner.STANDOFF)
    elif action != core.SETTLE or actor.status != Status.ACTIVE:
        next_turn(fight)


@implements(core.generate, FIGHT)
def generate(fight: Fight, recipe: core.Recipe, tray: Tray) -> None:
    """Two teams of the same size, for `eval`, `train` and the environments."""
    size = core.team_size(recipe, tray)
    fight.count = 2 * size
    for slot in range(fight.count):
        brawler = fight.combatants[slot]
        brawler.slot = slot
        brawler.side = Side.PARTY if slot < size else Side.FOES
        brawler.protects = NOBODY
        brawler.power = between(tray, 2, 3)
        brawler.hp = brawler.max_hp = between(tray, 10, 14)
        set_status(fight, brawler, Status.ACTIVE)
