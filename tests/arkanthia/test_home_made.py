"""Random home-made files, played by every script under the invariants."""

import random
from collections import Counter

import numpy as np

from beastmind.policies.scripts import Script, Scripted, in_character
from beastmind.rules.core import START
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.invariants import check_invariants
from beastmind.table.recorded_fight import RecordedFight
from tests.arkanthia.home_made import random_encounter
from tests.support import FUZZ, random_step


def home_made(count):
    return [load_encounter(random_encounter(random.Random(seed))) for seed in range(count)]


def test_every_script_plays_them_to_the_end_under_the_invariants():
    encounters, tray, endings = home_made(60 * FUZZ), new_tray(0), Counter()
    rules = encounters[0].rules
    for number, script in enumerate(Script):
        fights = Fights.allocate(rules, len(encounters))
        fights.records[:] = np.concatenate([one.fight for one in encounters])
        fights.records["capped"], fights.records["policy_seed"] = True, number
        fights.records["prose_holds"] = number % 2
        playing, actions = fights, START
        while len(playing):
            before = playing.copy()
            playing.step(actions, tray)
            check_invariants(rules, playing, before)
            playing = playing[~playing.over]
            if len(playing):
                assert in_character(playing).any(axis=1).all()
                assert (playing.legal().sum(axis=1) > 1).all()
                assert np.abs(playing.observe()).max() <= 4
                actions = Scripted(script).choose(playing)
        rules.check_ranges(fights)
        goals = fights.records["objective"]["goal"].tolist()
        endings.update(zip(goals, fights.column("winner").tolist(), strict=True))
    assert all(endings[goal, winner] for goal in range(5) for winner in (1, 2))


def test_they_can_be_told_and_every_refusal_has_words():
    lots = np.random.default_rng(0)
    for seed, encounter in enumerate(home_made(12 * FUZZ)):
        table = RecordedFight.begin(encounter, seed, {"players_view": True})
        for step in range(30):
            if table.waiting == "over":
                break
            if step % 10 == 0:
                legal = {choice.id for choice in table.choices()}
                assert not legal & {one.id for one in table.narrator.refusals(table.fights)}
                assert table.menu().entries and table.combatants()
            random_step(table, lots)
