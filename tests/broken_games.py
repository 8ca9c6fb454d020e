"""Prints what `check_game` says about copies of the example game, each with one fault.

The faults in the rules are switched on by a field of the fight, so they share one compile.
"""

import json
from dataclasses import replace
from enum import IntEnum

from brawl import game as brawl
from brawl import rules

from beastmind.jit.decorators import implements
from beastmind.jit.records import Int8, dtype_of
from beastmind.policies import questions
from beastmind.rules import core
from beastmind.rules.core import ActionBitset, Features, Recipe, Winner
from beastmind.rules.dice import Tray, draw
from beastmind.rules.layout import Layout
from beastmind.testing import ConformanceError, check_game

Fault = IntEnum(
    "Fault",
    "NONE BIG_TEAMS NO_CHOICE ENDLESS NOT_FINITE WRONG_SIDE LOGGING_MATTERS CHEATS HIDDEN_DIE",
    start=0,
)


class Fight(rules.Fight):
    fault: Int8


FIGHT = dtype_of(Fight)


@implements(core.generate, FIGHT)
def generate(fight: Fight, recipe: Recipe, tray: Tray) -> None:
    rules.generate(fight, recipe, tray)
    fight.count += fight.fault == Fault.BIG_TEAMS


@implements(core.legal, FIGHT)
def legal(fight: Fight, choices: ActionBitset) -> None:
    rules.legal(fight, choices)
    if fight.fault == Fault.NO_CHOICE and fight.round_number == 2:
        core.clear(choices)


@implements(core.step, FIGHT)
def step(fight: Fight, action: int, tray: Tray) -> None:
    if fight.fault == Fault.ENDLESS and action != core.START:
        fight.decisions += 1
        return
    rules.step(fight, action, tray)
    if fight.fault == Fault.WRONG_SIDE:
        fight.side = 0
    elif fight.fault == Fault.LOGGING_MATTERS:
        fight.turns += tray.logging
    elif fight.fault == Fault.HIDDEN_DIE and fight.winner == Winner.NONE:
        fight.combatants[fight.actor].max_hp += draw(tray, 2)


@implements(core.observe, FIGHT)
def observe(fight: Fight, out: Features) -> None:
    brawl.observe(fight, out)
    if fight.fault == Fault.NOT_FINITE:
        out[0] /= 0


@implements(questions.greedy_action, FIGHT)
def greedy_action(fight: Fight, choices: ActionBitset) -> int:
    attack_on_the_first = rules.PLAIN_VERBS  # even if that is an ally
    return attack_on_the_first if fight.fault == Fault.CHEATS else core.first_choice(choices)


class Builder(brawl.BrawlBuilder):
    fight_type = Fight


class Broken(brawl.Brawl):
    builder = Builder

    def __init__(self, name, fault=Fault.NONE, **parts):
        vars(self).update(name=name, fault=fault, **parts)

    def empty(self):
        return self.with_fault(super().empty())

    def read(self, document):
        return self.with_fault(super().read(document))

    def with_fault(self, encounter):
        encounter.fight["fault"] = self.fault
        return encounter


class Keyless(brawl.BrawlNarrator):
    def menu(self, fights):
        menu = super().menu(fights)
        return replace(menu, entries=menu.entries[1:])


def verdict(game):
    try:
        check_game(game)
    except ConformanceError as error:
        return str(error)
    return "passes"


if __name__ == "__main__":
    layout = brawl.GAME.layout
    short_row = IntEnum("Row", "ALLY ENEMY ACTOR HP", start=0)
    games = [Broken(fault.name.lower(), fault) for fault in Fault] + [
        Broken("short_rows", layout=Layout(layout.general, short_row, layout.plain, layout.aimed)),
        Broken("no_key", narrator=Keyless),
        Broken("wrong_files", encounter_files=brawl.GAME.encounter_files),
    ]
    print(json.dumps({game.name: verdict(game) for game in games}))
