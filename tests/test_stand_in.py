"""A level hands a fight that its network cannot see whole to a script, or to playouts."""

import numpy as np
import pytest

from beastmind.agents.lookahead import branch
from beastmind.agents.network import Network
from beastmind.agents.playouts import HORIZON, Start, play_out
from beastmind.agents.roster import LEVELS, load_agent, searcher, stand_in_note
from beastmind.agents.scripted_playouts import gains
from beastmind.games.arcana_beast.actions import Aimed, Plain, aimed
from beastmind.policies.scripts import in_character
from beastmind.rules.core import START, Goal, Side, Suite
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from tests.support import fresh_fights, random_actions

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


def test_the_network_plays_only_those_fights_of_a_batch_that_it_can_see(rules):
    fights, tray = fresh_fights(rules, 200, 0, (2, 3), Suite.STANDARD)
    fights.records["combatants"]["behavior"] = 0
    must_survive(fights[::2])
    agents = load_agent("expert", rules), load_agent("greedy", rules), Network(rules.model, rules)
    disagreements = 0
    for _ in range(4):
        fights = fights[~fights.over]
        expert, greedy, network = (agent.choose(fights) for agent in agents)
        unseen = fights.index % 2 == 0
        np.testing.assert_array_equal(expert, np.where(unseen, greedy, network))
        disagreements += np.bincount(unseen[greedy != network], minlength=2)
        fights.step(expert, tray)
    assert min(disagreements) > 10


@pytest.mark.parametrize("level", ["novice", "expert"])
def test_a_level_stays_in_character_without_its_network(rules, level):
    fights, tray = fresh_fights(rules, 100, 1, (1, 3))
    fights.records["combatants"]["behavior"] = 1 + np.arange(100)[:, None] % 5
    must_survive(fights[::2])
    fights.records["events"]["count"][1::2] = 1  # one that has happened, so there is no duty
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
        ours, theirs = (branch(one, actions, seeds, 1, 2, keep=True) for one in (fights, littered))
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


@arcana
def test_the_note_says_who_plays():
    plain, timed = duel(), duel(objective={"survive": 3})
    draining = duel({"specials": [{"name": "Sip", "rank": 1, "range": "melee", "effect": "drain"}]})
    assert stand_in_note(plain, *LEVELS) == stand_in_note(timed, "greedy", "mine.onnx") == ""
    for encounter in (timed, draining):
        script, playouts = (stand_in_note(encounter, level) for level in ("Expert", "master"))
        assert ("a script" in script, "playouts" in script) == (True, False)
        assert ("a script" in playouts, "playouts" in playouts) == (False, True)


def holding(rounds):
    """Neither can fell the other, so the party wins if it stays, and loses if it leaves."""
    giant, objective = {"hp": 999, "brawn": 1}, {"hold": "Bridge", "rounds": rounds}
    return at_the_partys_action(duel(giant, giant, zones=["Bridge", "Bank"], objective=objective))


@arcana
def test_playouts_find_that_leaving_throws_away_a_won_fight():
    means, _ = gains(holding(2), [(aimed(0, 1),), (LEAVE,), (Plain.DEFEND,)], 50_000)
    assert means == pytest.approx([0, -2, 0], abs=0.05)


@arcana
def test_playouts_reach_the_last_round_of_a_long_objective():
    fights = holding(HORIZON + 5)
    (results,) = play_out([Start(fights)], load_agent("expert"), Side.PARTY, 0.01)
    assert results.wins.mean() == 1
    assert gains(fights, [(Plain.DEFEND,), (LEAVE,)], 1).means[1] < -1
