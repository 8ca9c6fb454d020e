"""The example game with a second layout, whose new features and verbs are not all last.

Its layout 1 is Brawl's own, so Brawl says what layout 1 must give. A brawler of GIANT power has
the new verbs, and in even rounds has no others.
"""

from enum import IntEnum

from brawl import game as brawl
from brawl import rules

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import implements
from beastmind.jit.records import dtype_of
from beastmind.policies import questions
from beastmind.rules import core, versions
from beastmind.rules.core import ActionBitset, Features, Recipe
from beastmind.rules.dice import Tray
from beastmind.rules.layout import Layout
from beastmind.rules.teams import enemies_of

GIANT = 5
General = IntEnum("General", "CROWD ROUND", start=0)
Row = IntEnum("Row", "ALLY ENEMY ACTOR GIANT HP POWER DUCKING OFF_BALANCE", start=0)
Plain = IntEnum("Plain", "DUCK ROAR FLEE", start=0)
Aimed = IntEnum("Aimed", "STOMP JAB HAYMAKER", start=0)
VERBS = questions.Verbs(attack=0b111, defend=bit(Plain.DUCK), flee=bit(Plain.FLEE))


class Fight(rules.Fight):
    pass


FIGHT = dtype_of(Fight)


@implements(core.generate, FIGHT)
def generate(fight: Fight, recipe: Recipe, tray: Tray) -> None:
    rules.generate(fight, recipe, tray)


@implements(core.legal, FIGHT)
def legal(fight: Fight, choices: ActionBitset) -> None:
    core.clear(choices)
    actor = fight.combatants[fight.actor]
    enemies = enemies_of(fight, actor)
    if actor.power >= GIANT:
        choices.plain, choices.targets[Aimed.STOMP] = bit(Plain.ROAR), enemies
    if actor.power < GIANT or fight.round_number % 2:
        choices.plain |= bit(Plain.DUCK) | bit(Plain.FLEE)
        choices.targets[Aimed.JAB] = choices.targets[Aimed.HAYMAKER] = enemies


@implements(core.step, FIGHT)
def step(fight: Fight, action: int, tray: Tray) -> None:
    """To the rules, a roar is a duck and a stomp is a jab."""
    if action >= 3:
        slot, verb = divmod(action - 3, 3)
        action = 2 + 2 * slot + max(0, verb - 1)
    elif action > 0:
        action -= 1
    rules.step(fight, action, tray)


@implements(core.observe, FIGHT)
def observe(fight: Fight, out: Features) -> None:
    out[General.ROUND] = core.scaled(fight.round_number, 10)
    for slot in range(fight.count):
        brawler, row = fight.combatants[slot], out[2 + 8 * slot :]
        if brawler.status == core.Status.ACTIVE:
            core.observe_identity(row, brawler, fight.combatants[fight.actor])
            row[Row.HP], row[Row.POWER] = core.scaled(brawler.hp, 10), core.scaled(brawler.power, 3)
            row[Row.DUCKING], row[Row.OFF_BALANCE] = brawler.ducking, brawler.off_balance


@implements(versions.observe_newer, FIGHT)
def observe_newer(fight: Fight, out: Features) -> None:
    out[General.CROWD] = fight.count / 8
    for slot in range(fight.count):
        out[2 + 8 * slot + Row.GIANT] = fight.combatants[slot].power >= GIANT


@implements(questions.verbs, FIGHT)
def verbs(fight: Fight) -> questions.Verbs:
    return VERBS


class Builder(brawl.BrawlBuilder):
    fight_type = Fight


class Rumble(brawl.Brawl):
    name = "rumble"
    layout = Layout(General, Row, Plain, Aimed, version=2)
    builder = Builder


GAME = Rumble()
