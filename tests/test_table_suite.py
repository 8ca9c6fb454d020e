"""The table suite holds what the manual says that it holds."""

import json

import gymnasium as gym
import numpy as np
import pytest

import beastmind
from beastmind.agents.arena import Arena
from beastmind.agents.matches import TABLE_KINDS, play_fights, table_suite
from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.rules.core import START, FightKind, Goal, Side, Status, Suite, Winner
from beastmind.rules.fights import Fights, new_tray, recipe_for, streams
from beastmind.rules.registry import SYSTEMS
from beastmind.views.standings import as_json


def drawn(rules, kind, count, seed=0):
    arena = Arena(*table_suite(rules, [kind])[0], count)
    arena.table.renew(np.arange(count), streams(seed, count))
    return arena.starts


def members(records, side):
    cast = records["combatants"]
    return (cast["side"] == side) & (cast["status"] == Status.ACTIVE) & ~cast["guest"]


def test_greedy_wins_a_quarter_to_three_quarters_of_nearly_every_fight(rules):
    records, greedy = drawn(rules, FightKind.ANY, 60), load_agent("greedy", rules)
    arena, shares = Arena(rules.empty(), recipe_for(Suite.FIXED), 300), []
    for number in range(len(records)):
        arena.starts = records[number : number + 1]
        winners = play_fights(arena, [(greedy, greedy)], streams(number, 300))
        shares.append(np.mean(winners == Winner.PARTY))
    assert np.mean(np.abs(np.array(shares) - 0.5) <= 0.25) > 0.9


def test_each_kind_is_what_its_name_says(rules):
    boss, swarm, goals = (
        drawn(rules, kind, 40) for kind in (FightKind.BOSS, FightKind.SWARM, FightKind.OBJECTIVE)
    )
    assert {*members(swarm, Side.PARTY).sum(axis=1), *members(boss, Side.PARTY).sum(axis=1)} == {
        *range(1, 7)
    }
    assert np.median(members(boss, Side.FOES).sum(axis=1)) == 1
    assert (
        members(swarm, Side.FOES).sum(axis=1) >= members(swarm, Side.PARTY).sum(axis=1) + 2
    ).all()
    assert ((goals["objective"]["goal"] != Goal.NONE) | (goals["objective"]["protect"] != 0)).all()
    assert not boss["objective"]["goal"].any()


def test_the_fights_are_ones_that_the_rules_accept_and_a_seed_fixes_them(rules):
    records = drawn(rules, FightKind.ANY, 80)
    assert drawn(rules, FightKind.ANY, 5).tobytes() == records[:5].tobytes()
    assert drawn(rules, FightKind.ANY, 5, seed=1).tobytes() != records[:5].tobytes()
    fights = Fights(rules, records, np.arange(80))
    fights.step(START, new_tray(0))
    rules.check_ranges(fights)


def test_eval_plays_the_table_suite_unless_told_otherwise():
    def split(**options):
        result = json.loads(
            as_json(beastmind.evaluate(["greedy", "greedy"], fights=120, **options))
        )
        (match,) = result["matches"]
        assert match["a_wins"] == match["b_wins"]  # each pair is one fight, from both seats
        assert sum(part["fights"] for part in match["by_team_size"]) == 120
        kinds = [part["kind"] for part in match.get("by_kind", [])]
        return result["suite"], [part["team_size"] for part in match["by_team_size"]], len(kinds)

    assert split() == ("table", [1, 2, 3, 4, 5, 6], len(TABLE_KINDS))
    assert split(team_sizes=[2]) == ("standard", [2], 0)
    assert split(team_sizes=[2], suite="Table") == ("table", [2], len(TABLE_KINDS))
    assert split(suite="varied") == ("varied", [1, 2, 3, 4], 0)
    with pytest.raises(InputError, match="--encounter or --suite"):
        beastmind.evaluate(["greedy", "pack"], encounters=["ford"], suite="table")
    with pytest.raises(InputError, match="table"):
        beastmind.evaluate(["greedy", "pack"], suite="tabel")


def test_a_party_of_twelve_meets_no_more_foes_than_there_is_room_for(rules):
    envs = gym.make_vec(SYSTEMS[rules.name].env_ids[-1], 24, suite="table", team_size=12)
    envs.reset(seed=0)
    counts = envs.batch.arena.fights.column("count")
    assert 22 <= counts.max() <= envs.batch.rows == 23
