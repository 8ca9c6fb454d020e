"""The levels: sensible, in character, and the same in compiled code as in torch."""

import numpy as np
import pytest
import torch

from beastmind.agents.candidate_policy import as_features
from beastmind.agents.lookahead import branch
from beastmind.agents.matches import play_match, table_suite
from beastmind.agents.network import read_model
from beastmind.agents.playouts import HORIZON, Start, play_out
from beastmind.agents.roster import load_agent, searcher
from beastmind.agents.runtime import OnnxSession
from beastmind.agents.search import Search
from beastmind.games.arcana_beast.actions import Aimed, Plain, aimed
from beastmind.games.arcana_beast.state import Item
from beastmind.policies.race import race_in
from beastmind.policies.scripts import in_character
from beastmind.policies.sensible import sensible
from beastmind.rules.core import START, Behavior, Goal, Side, Suite
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.training.run import initial_network
from beastmind.training.settings import Settings
from tests.support import fresh_fights, random_actions
from tests.wasted_moves import count_wasted, share_of_signatures, table_fights

arcana = pytest.mark.xdist_group("arcana-beast")
LEAVE = Plain.REPOSITION + 1
STATS = {"stage": 1, "brawn": 3, "endurance": 3, "agility": 2, "spirit": 1, "technique": 1}


def duel(party=(), foe=(), **more):
    sheets = {"party": {"name": "Ash", **STATS, **dict(party)}}
    return load_encounter(sheets | {"foes": {"name": "Briar", **STATS, **dict(foe)}} | more)


def at_the_partys_action(encounter):
    fights = Fights.set_up(encounter, 1, tray := new_tray(1), layout=encounter.rules.layout)
    fights.step(START, tray)
    while fights.first.side != Side.PARTY or not fights.legal()[0, Plain.PASS]:
        fights.step(Plain.PASS if fights.legal()[0, Plain.PASS] else Plain.SKIP, tray)
    return fights


def must_survive(fights):
    fights.records["objective"]["goal"][fights.index] = Goal.SURVIVE
    fights.records["objective"]["rounds"][fights.index] = 4


def test_compiled_code_torch_and_the_onnx_graph_agree(rules):
    fights, tray = table_fights(rules, 40, 0)
    expert, network = (
        load_agent("expert", rules),
        initial_network(Settings(start_from="expert"), rules),
    )
    graph = OnnxSession(read_model(rules.model))
    for step in range(6):
        fights = fights[~fights.over]
        readings = expert.read(fights, step % 3)
        features, listed = (
            as_features(readings.inputs, fights.rows()).copy(),
            readings.logits > -np.inf,
        )
        with torch.no_grad():
            by_torch = [part.numpy() for part in network(torch.as_tensor(features))]
        for logits, values in (
            by_torch,
            graph.run(["logits", "prospects"], {"observation": features}),
        ):
            np.testing.assert_allclose(
                readings.logits[listed], logits[listed], atol=2e-3, rtol=1e-3
            )
            np.testing.assert_allclose(readings.values, values, atol=1e-3)
        assert np.isfinite(features).all()
        fights.step(expert.choose(fights), tray)


def test_expert_beats_greedy_in_fights_as_gms_write_them(rules):
    agents = load_agent("expert", rules), load_agent("greedy", rules)
    assert play_match(*agents, table_suite(rules), 600).interval[0] > 0.5


def level_named(name, rules):
    return (
        Search(load_agent("expert", rules), work=5000)
        if name == "master"
        else load_agent(name, rules)
    )


@pytest.mark.parametrize("level", ["novice", "regular", "expert", "master"])
def test_no_level_wastes_a_move(rules, level):
    turns, wasted = count_wasted(
        level_named(level, rules), rules, 10 if level == "master" else 30, 0
    )
    assert (turns > 100, wasted) == (True, {})


def test_the_watcher_does_see_wasted_moves(rules):
    quick = rules.name == "blood-aria"  # where `random` soon gives up
    assert len(count_wasted(load_agent("random", rules), rules, 80 if quick else 10, 0)[1]) >= 3


@arcana
@pytest.mark.parametrize("behavior", [Behavior.PACK, Behavior.TACTICAL])
def test_a_pack_flanks_and_a_tactical_foe_takes_position_at_every_level(behavior):
    rules = duel().rules
    usual = share_of_signatures(load_agent("behavior"), rules, behavior, 20, 0)
    for level in ("novice", "expert", "master"):
        assert (
            share_of_signatures(level_named(level, rules), rules, behavior, 20, 0) > usual / 2 > 0
        )


def at_the_partys_command(**sheet):
    binder = {
        "name": "Ren",
        "items": [{"name": "Salve", "effect": "heal"}, {"name": "Tonic", "effect": "cure"}],
    }
    encounter = duel({"binder": binder, "agility": 9, **sheet}, {"agility": 1})
    fights = Fights.set_up(encounter, 1, tray := new_tray(1), layout=encounter.rules.layout)
    fights.step(START, tray)
    assert fights.legal()[0, Plain.USE_ITEM + Item.HEAL]
    return fights


@arcana
def test_a_salve_is_for_the_hurt_and_a_cure_for_the_afflicted():
    items = [Plain.USE_ITEM + Item.HEAL, Plain.USE_ITEM + Item.CURE]
    fights = at_the_partys_command()
    assert sensible(fights)[0, items].tolist() == [0, 0]
    fights.first.beasts[0].hp = 2
    assert sensible(fights)[0, items].tolist() == [1, 0]


@arcana
def test_the_race_follows_the_square_law():
    """Two like beasts fell one in half the time. As they fall one by one, they deal it 3 to 1."""
    encounter = duel({"count": 2})
    fights = Fights.set_up(encounter, 1, tray := new_tray(1), layout=encounter.rules.layout)
    fights.step(START, tray)
    race = race_in(fights)
    assert race.contenders[2].lasts == pytest.approx(race.contenders[0].lasts / 2, rel=0.05)
    assert race.sides[0].staying_power / race.sides[1].staying_power == pytest.approx(3, rel=0.05)


@pytest.mark.parametrize("level", ["novice", "expert"])
def test_a_level_stays_in_character(rules, level):
    fights, tray = fresh_fights(rules, 100, 1, (1, 3))
    fights.records["combatants"]["behavior"] = 1 + np.arange(100)[:, None] % 5
    must_survive(fights[::2])
    random, own_choices = np.random.default_rng(0), 0
    while len(fights := fights[~fights.over]):
        chosen = load_agent(level, rules).choose(fights)
        assert in_character(fights)[np.arange(len(fights)), chosen].all()
        own_choices += np.sum(chosen != load_agent("behavior", rules).choose(fights))
        strays = random.random(len(fights)) < 0.2
        fights.step(np.where(strays, random_actions(fights.legal(), random), chosen), tray)
    assert own_choices


def test_master_answers_each_fight_of_a_mixed_batch_as_it_would_alone(rules):
    fights, _ = fresh_fights(rules, 4, 2, (2, 2), Suite.STANDARD)
    must_survive(fights[::2])
    master = load_agent("master", rules)
    alone = [searcher(rules).rank(fights[row].copy())[0].line[0] for row in range(4)]
    assert master.choose(fights).tolist() == alone


def test_no_step_depends_on_the_unused_slots_that_a_search_does_not_copy(rules):
    fights, tray = fresh_fights(rules, 50, 3, (3, 3))
    random = np.random.default_rng(0)
    while len(fights := fights[~fights.over]):
        actions, seeds = random_actions(fights.legal(), random), np.arange(len(fights))
        littered, combatants = fights.copy(), fights.records.dtype.fields["combatants"]
        size = combatants[0].base.itemsize
        unused = slice(combatants[1] + 6 * size, combatants[1] + 24 * size)
        littered.records.view(np.uint8).reshape(len(fights), -1)[:, unused] = 0x55
        ours, theirs = (branch(one, actions, seeds, 1, 2) for one in (fights, littered))
        np.testing.assert_array_equal(ours.fights.observe(), theirs.fights.observe())
        whole = fights.copy()
        whole.step(actions, tray), littered.step(actions, new_tray(0))
        no_dice = ~ours.outcomes["rolled"] & ~ours.fights.over
        for one in (ours.fights, littered):
            np.testing.assert_array_equal(one.observe(6)[no_dice], whole.observe(6)[no_dice])
        fights.step(actions, tray)


@arcana
def test_a_guard_with_no_one_to_attack_goes_to_its_ward():
    foes = [
        {"name": "Queen", "zone": "Dais", **STATS},
        {"name": "Guard", "zone": "Dais", "behavior": "defensive", "protects": "Queen", **STATS},
    ]
    encounter = duel(zones=["Hall", "Dais"], foes=foes, objective={"defeat": "Queen"})
    fights = Fights.set_up(encounter, 1, tray := new_tray(0), layout=encounter.rules.layout)
    fights.step(START, tray)
    while fights.first.actor != 2:
        fights.step(Plain.PASS if fights.legal()[0, Plain.PASS] else Plain.SKIP, tray)
    assert load_agent("greedy").choose(fights)[0] == Plain.DEFEND
    assert load_agent("expert").choose(fights)[0] == aimed(Aimed.JOIN, 1)


def holding(rounds):
    """Neither can fell the other, so the party wins if it stays, and loses if it leaves."""
    giant, objective = {"hp": 999, "brawn": 1}, {"hold": "Bridge", "rounds": rounds}
    return at_the_partys_action(duel(giant, giant, zones=["Bridge", "Bank"], objective=objective))


@arcana
def test_playouts_find_that_leaving_throws_away_a_won_fight():
    lines = [(aimed(0, 1),), (LEAVE,), (Plain.DEFEND,)]
    behind = dict(Search(load_agent("greedy")).rank(holding(2), lines))
    assert [behind[line] for line in lines] == pytest.approx([0, 1, 0], abs=0.1)
    assert searcher(duel().rules).rank(holding(2), lines)[-1].line == (LEAVE,)


@arcana
def test_playouts_reach_the_last_round_of_a_long_objective():
    fights = holding(HORIZON + 5)
    (results,) = play_out([Start(fights)], load_agent("expert"), Side.PARTY, 0.01)
    assert results.wins.mean() == 1
    ranked = Search(load_agent("greedy"), work=1).rank(fights, [(Plain.DEFEND,), (LEAVE,)])
    assert (ranked[1].line, ranked[1].behind > 0.2) == ((LEAVE,), True)
