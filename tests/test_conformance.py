"""What must hold in every game."""

import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beastmind.agents.arena import Arena
from beastmind.agents.matches import play_fights, play_match, standard_suite
from beastmind.agents.roster import LEVELS, SCRIPTS, load_agent
from beastmind.analysis.planning import plan_turn
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.policies.scripts import in_character
from beastmind.rules.core import FEATURE_LIMIT, MAX_COMBATANTS, START, Suite, Winner
from beastmind.rules.dice import DIE
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray, streams
from beastmind.table.fight_saves import FightSave
from beastmind.table.protocol import state
from beastmind.table.recorded_fight import RecordedFight
from tests.support import built_in, fresh_fights, from_history, random_actions, random_step

SEEDS = st.integers(0, 2**32)
BOTH_SIDES = {"manual": ["party", "foes"]}


@given(seed=SEEDS, largest=st.sampled_from([1, 3, 6, MAX_COMBATANTS // 2]))
def test_random_fights_always_offer_a_choice_and_end(rules, seed, largest):
    fights, tray = fresh_fights(rules, 12, seed, (1, largest))
    random = np.random.default_rng(seed)
    for _ in range(20_000):
        if not len(fights := fights[~fights.over]):
            return
        masks, features = fights.legal(), fights.observe()
        assert (fights.legal(everything=True) >= masks).all()
        assert masks.any(axis=1).all()
        assert (fights.legal(everything=True).sum(axis=1) > 1).all(), "asked with only one choice"
        assert (np.abs(features) <= FEATURE_LIMIT).all()
        rows = features[:, rules.layout.general_features :].reshape(len(fights), fights.rows(), -1)
        assert (rows[np.arange(len(fights)), fights.column("actor"), :3] == [1, 0, 1]).all()
        assert (rows[..., 2].sum(axis=1) == 1).all()
        fights.step(random_actions(masks, random), tray)
    pytest.fail("a fight did not end")


@pytest.mark.parametrize("script", SCRIPTS)
def test_scripts_make_only_legal_choices(rules, script):
    fights, tray = fresh_fights(rules, 300, 1, (1, 6))
    policy, random = load_agent(script, rules), np.random.default_rng(1)
    while len(fights := fights[~fights.over]):
        masks, chosen = fights.legal(), policy.choose(fights)
        assert masks[np.arange(len(fights)), chosen].all()
        # Random moves lead to positions that the script would never reach alone.
        fights.step(
            np.where(random.random(len(fights)) < 0.3, random_actions(masks, random), chosen), tray
        )


@given(seed=SEEDS)
def test_logging_changes_nothing(rules, seed):
    (quiet, quiet_tray), (logged, tray) = (fresh_fights(rules, 1, seed) for _ in range(2))
    tray.logging, random = True, np.random.default_rng(seed)
    while not quiet.over[0]:
        actions = random_actions(quiet.legal(), random)
        quiet.step(actions, quiet_tray)
        logged.step(actions, tray)
        assert logged.records.tobytes() == quiet.records.tobytes()
    assert tray.event_count > 0 == quiet_tray.event_count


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


def test_sheets_keep_every_agent_in_character(rules):
    """A behaviour's own script never leaves the limits that a network is held to."""
    script, random = load_agent("behavior", rules), np.random.default_rng(0)
    for path in built_in(rules):
        encounter = load_encounter(path)
        tray = new_tray(3)
        fights = Fights.set_up(encounter, 60, tray)
        fights.records["capped"] = True
        fights.step(START, tray)
        while len(fights := fights[~fights.over]):
            limits = in_character(fights)
            assert (limits <= fights.legal()).all()
            assert limits[np.arange(len(fights)), script.choose(fights)].all()
            fights.step(random_actions(limits, random), tray)


@pytest.mark.parametrize("settings", [{}, BOTH_SIDES], ids=["auto", "manual"])
def test_every_step_can_be_told_undone_and_resumed(rules, settings):
    random = np.random.default_rng(4)
    for path in built_in(rules):
        table = RecordedFight.begin(load_encounter(path), 4, settings, FightSave.create("test"))
        for _ in range(120):
            if table.waiting == "over":
                break
            before = table.now, json.dumps(state(table, []))
            assert len({choice.id for choice in table.choices()}) == len(table.choices())
            assert len({rules.action_name(c.id) for c in table.choices()}) == len(table.choices())
            rewound = random.bit_generator.state
            said = random_step(table, random)
            after = table.now
            table.undo()
            assert (table.now, json.dumps(state(table, []))) == before
            random.bit_generator.state = rewound
            assert (random_step(table, random), table.now) == (said, after)
        table.save.close()
        assert RecordedFight.resume(FightSave(table.save.path)).history == table.history


def test_handed_in_dice_tell_the_same_story(rules):
    """Faces that the stream rolled, typed in by hand, give the same fight."""
    random = np.random.default_rng(6)
    for path in built_in(rules):
        auto = RecordedFight.begin(load_encounter(path), 6, {})
        for _ in range(80):
            if auto.waiting == "over":
                break
            manual = from_history(auto, [replace(auto.now, settings=BOTH_SIDES)])
            action = int(random.choice([choice.id for choice in auto.choices()]))
            tray = new_tray()
            tray.stream, tray.logging = auto.now.stream, True
            auto.fights.copy().step(action, tray)
            rolled = [int(e.value) for e in tray.events[: tray.event_count] if e.kind == DIE]
            told = auto.act(action)
            said = manual.act(action)
            while manual.waiting == "roll":
                dice = manual.roll["dice"]
                said += manual.hand_in(rolled[:dice])
                del rolled[:dice]
            assert (said, rolled) == (told, [])
            assert manual.combatants() == auto.combatants()


def test_every_menu_entry_can_be_played(rules):
    random, opponent = np.random.default_rng(7), load_agent("behavior", rules)
    encounters = [load_encounter(path) for path in built_in(rules)]
    encounters += [rules.quick_fight(name, seed) for seed, name in enumerate(rules.partners())]
    for encounter in encounters:
        table = RecordedFight.begin(encounter, 7, {})
        for _ in range(40):
            if table.waiting == "over":
                break
            if table.side == "foes":
                table.act(table.suggest(opponent).id)
                continue
            entries = table.narrator.menu(table.fights).entries
            keys = [entry.key for entry in entries]
            assert len(set(keys)) == len(keys)
            assert "1" in keys, "1 is always something sensible to do"
            assert not {"u", "q", "l", "h", "?"} & set(keys)
            entry = entries[random.integers(len(entries))]
            while entry.submenu:
                entry = entry.submenu[random.integers(len(entry.submenu))]
            assert entry.plan
            for action in entry.plan:
                table.act(action)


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
