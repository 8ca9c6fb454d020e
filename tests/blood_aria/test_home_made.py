"""Random home-made encounters, played by every script under the invariants."""

import random

import numpy as np

from beastmind.policies.scripts import Script, Scripted, in_character
from beastmind.rules.core import START
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.invariants import check_invariants
from beastmind.table.recorded_fight import RecordedFight
from tests.blood_aria.home_made import random_encounter
from tests.support import FUZZ, players_state, random_step, state


def test_every_script_plays_them_under_the_invariants():
    rng, tray = random.Random(1), new_tray(1)
    encounters = [load_encounter(random_encounter(rng)) for _ in range(100 * FUZZ)]
    rules = encounters[0].rules
    starts = np.concatenate([Fights.set_up(one, 3, tray).records for one in encounters])
    for script in Script:
        fights = Fights.allocate(rules, len(starts))
        fights.records[:] = starts
        fights.step(START, tray)
        while len(playing := fights[~fights.over]):
            before, actions = playing.copy(), Scripted(script).choose(playing)
            assert (in_character(playing) <= playing.legal()).all()
            assert np.isfinite(playing.observe()).all()
            playing.step(actions, tray)
            check_invariants(rules, playing, before)
        rules.check_ranges(fights)


def test_every_step_can_be_told_and_shown():
    rng, dice = random.Random(2), np.random.default_rng(2)
    for seed in range(15 * FUZZ):
        encounter = load_encounter(random_encounter(rng))
        table = RecordedFight.begin(encounter, seed, {"players_view": True})
        while table.waiting != "over":
            state(table), players_state(table), table.menu(), table.narrator.refusals(table.fights)
            table.narrator.objective(table.record)
            random_step(table, dice)
        endings = ("party wins", "foes win", "decline the fight")
        assert sum(" ".join(table.log()).count(ending) for ending in endings) == 1
