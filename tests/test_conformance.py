"""What must hold in every built-in game: `check_game`, and what it does not ask of a plug-in."""

import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from beastmind.agents.arena import Arena
from beastmind.agents.matches import play_fights, play_match, standard_suite
from beastmind.agents.roster import LEVELS, load_agent
from beastmind.analysis.planning import plan_turn
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.core import Suite, Winner
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import streams
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from beastmind.testing import check_game
from tests.support import built_in, fresh_fights, from_history, random_step, state

BOTH_SIDES = {"manual": ["party", "foes"]}


def test_the_game_conforms(rules):
    check_game(rules)


def test_future_dice_change_no_plan(rules):
    """A plan is tried out on a copy of the table, which must roll other dice than the game's."""

    def played_on(table):
        while table.waiting != "over" and len(table.history) < 30:
            table.act(table.suggest(policy).id)
        return table.log()

    policy = load_agent("tactical", rules)
    table = RecordedFight.begin(load_encounter(built_in(rules)[0]), 5, {})
    tables = [from_history(table, [replace(table.now, stream=n)]) for n in (1, 10**9)]
    assert played_on(tables[0].fork()) == played_on(tables[1].fork())
    assert plan_turn(tables[0], policy, 3) == plan_turn(tables[1], policy, 3)
    assert played_on(tables[0]) != played_on(tables[1])


def test_an_illegal_action_is_refused_and_changes_nothing(rules):
    fights, tray = fresh_fights(rules, 4, 2)
    fights = fights[~fights.over]
    before, actions = fights.records.tobytes(), fights.legal().argmax(axis=1)
    for wrong in (fights.legal(everything=True)[-1].argmin(), -1, 10**9):
        with pytest.raises(InputError, match="not a legal choice"):
            fights.step([*actions[:-1], wrong], tray)
    assert fights.records.tobytes() == before


@pytest.mark.parametrize("settings", [{}, BOTH_SIDES], ids=["auto", "manual"])
def test_every_step_can_be_told_undone_and_resumed(rules, settings):
    random = np.random.default_rng(4)
    for path in built_in(rules):
        table = RecordedFight.begin(load_encounter(path), 4, settings, FightSave.create("test"))
        for _ in range(120):
            if table.waiting == "over":
                break
            before = table.now, json.dumps(state(table))
            assert len({choice.id for choice in table.choices()}) == len(table.choices())
            assert len({rules.action_name(c.id) for c in table.choices()}) == len(table.choices())
            rewound = random.bit_generator.state
            said = random_step(table, random)
            after = table.now
            table.undo()
            assert (table.now, json.dumps(state(table))) == before
            random.bit_generator.state = rewound
            assert (random_step(table, random), table.now) == (said, after)
        table.save.close()
        assert RecordedFight.resume(FightSave(table.save.path)).history == table.history


def test_the_standard_suite_is_fair_to_both_agents(rules):
    """Which is named first makes no difference, and neither seat has the fight sewn up."""
    greedy, tactical, suite = (
        load_agent("greedy", rules),
        load_agent("tactical", rules),
        standard_suite(rules),
    )
    first, second = (
        play_match(*two, suite, 400) for two in ((greedy, tactical), (tactical, greedy))
    )
    assert (first.a_wins, first.b_wins) == (second.b_wins, second.a_wins)
    for source in suite:
        winners = play_fights(Arena(*source, 2000), [(greedy, greedy)], streams(0, 2000))
        assert min((winners == side).mean() for side in (Winner.PARTY, Winner.FOES)) > 0.35


@pytest.mark.parametrize(
    "rival", ["aggressive", "defensive", "tactical", "skittish", "pack", "random"]
)
def test_greedy_beats_every_archetype(rules, rival):
    a, b = load_agent("greedy", rules), load_agent(rival, rules)
    assert play_match(a, b, standard_suite(rules), 4000, seed=11).interval[0] > 0.5


def test_the_shipped_expert_beats_greedy(rules):
    a, b = load_agent("expert", rules), load_agent("greedy", rules)
    assert play_match(a, b, standard_suite(rules), 4000, seed=12).interval[0] > 0.5


def test_generated_encounters_differ_and_a_seed_fixes_them(rules):
    one, same, other = (
        fresh_fights(rules, 30, seed, suite=Suite.STANDARD)[0] for seed in (1, 1, 2)
    )
    assert one.records.tobytes() == same.records.tobytes() != other.records.tobytes()
    assert len(np.unique(one[~one.over].observe(), axis=0)) == np.sum(~one.over)


def test_the_glossary_is_words_and_their_meanings(rules):
    glossary = Document.read(rules.content / "glossary.yaml").data
    assert len(glossary) >= 10
    assert all(isinstance(text, str) and text.endswith(".") for text in glossary.values())


def test_each_level_beats_the_one_below(rules):
    agents = [load_agent(name, rules) for name in ("random", *LEVELS[:-1])]  # master is too slow
    for worse, better in pairwise(agents):
        match = play_match(better, worse, standard_suite(rules), 1600, seed=13)
        assert match.interval[0] > match.b_wins
