"""Driving a fight of any game with scripted dice, and running the real command."""

import json
import os
import subprocess
import sys

import numpy as np

from beastmind.rules.core import START, Suite
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray, recipe_for
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.table.recorded_fight import FightHistory, RecordedFight
from beastmind.table.server import state_of
from tests import offline

COMMAND = [sys.executable, offline.__file__]
FUZZ = int(os.environ.get("BEASTMIND_FUZZ", "1"))  # how many times the usual number of cases


class Scene:
    """A fight in which every die is handed in. A test must use up the rolls that it gives."""

    def __init__(self, encounter, seed=0):
        self.table = RecordedFight.begin(
            load_encounter(encounter), seed, {"manual": ["party", "foes"]}
        )

    @property
    def wanted(self):
        return self.table.roll

    def __getitem__(self, name):
        return next(sheet for sheet in self.table.combatants() if sheet.name == name)

    def offers(self, kind, target=None, **details):
        return [
            choice
            for choice in self.table.choices()
            if choice.kind == kind
            and target in (None, choice.target)
            and details.items() <= choice.details.items()
        ]

    def choose(self, kind, target=None, **details):
        found = self.offers(kind, target, **details)
        assert len(found) == 1, f"{found} among {[c.text for c in self.table.choices()]}"
        return self.table.act(found[0].id)

    def roll(self, *faces):
        return self.table.hand_in(faces)

    def told(self):
        return "\n".join(line for moment in self.table.history for line in moment.said)


def from_history(table, snapshots):
    """The same fight, with these snapshots as its history."""
    return RecordedFight(table.header, FightHistory(table.rules, snapshots))


def state(table):
    """What `serve` would reply."""
    return state_of(table).as_json()


def players_state(table):
    return state_of(table, for_players=True).as_json()


def built_in(rules):
    return sorted((rules.content / "encounters").glob("*.yaml"))


def fresh_fights(rules, count, seed, sizes=None, suite=Suite.VARIED, layout=None):
    """Generated fights that have begun, by default in the newest layout, and their tray."""
    tray = new_tray(seed)
    recipe = recipe_for(suite, *(sizes or rules.team_sizes))
    fights = Fights.set_up(rules.empty(), count, tray, recipe, layout or rules.layout)
    fights.records["capped"] = True
    fights.step(START, tray)
    return fights, tray


def random_actions(masks, random):
    return ((1 + random.random(masks.shape)) * masks).argmax(axis=-1)


def random_step(table, random):
    """One step of a live game, whatever it is waiting for."""
    if table.waiting == "roll":
        faces = random.integers(1, table.roll["sides"] + 1, table.roll["dice"])
        return table.hand_in(faces.tolist())
    return table.act(int(random.choice(np.flatnonzero(table.fights.legal(everything=True)[0]))))


def carried_into(encounter, table):
    """The encounter, with its party as this table leaves it."""
    case, judge = RulingContext.before(encounter), referee(table.rules.name)
    judge.carry_in(case, json.loads(json.dumps(judge.carried(table.record, table.names))))
    return case.amended(encounter)


def run(*args, typed="", cwd=None, **variables):
    return subprocess.run(
        [*COMMAND, *map(str, args)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        cwd=cwd,
        env=os.environ | variables,
        timeout=500,
    )


EXTRAS = {  # a built-in sheet for each side, on which everyone ties for initiative
    "arcana-beast": ({"based_on": "Mudpup"}, {"based_on": "Mudpup"}),
    "arkanthia": ({"based_on": "Footpad", "initiative": 5},) * 2,
    "blood-aria": ({"based_on": "Gen"}, {"role": "elite", "stars": 3}),
}


def crowd(rules, party, foes, **of_each_foe):
    """An encounter's data, for any game, from two lists of names."""
    hero, foe = EXTRAS[rules.name]
    return {
        "system": rules.name,
        "party": [hero | {"name": name} for name in party],
        "foes": [foe | {"name": name} | of_each_foe for name in foes],
    }
