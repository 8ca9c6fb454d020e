import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from beastmind.agents.roster import load_agent
from beastmind.envs import Rewards, aec_env
from beastmind.errors import InputError
from tests.test_envs import GIANT, GNAT

# Its advice: agents with numbers in their names, a plain Box, and no observation of zeros.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def play_out(env, agent, seed):
    """Each side's total reward, and the info that it ended with."""
    env.reset(seed=seed)
    fights = env.batch.arena.fights
    policy, totals, infos = load_agent(agent, fights.rules), {"party": 0, "foes": 0}, {}
    for side in env.agent_iter():
        seen, reward, over, _, infos[side] = env.last()
        totals[side] += reward
        if not over:
            assert side == ["party", "foes"][fights.first.side]
            np.testing.assert_array_equal(seen["observation"], fights.observe(env.batch.rows)[0])
            np.testing.assert_array_equal(seen["action_mask"], fights.legal(env.batch.rows)[0])
        env.step(None if over else policy.choose(fights)[0])
    return totals, infos


def test_pettingzoos_own_tests(rules):
    api_test(aec_env(rules.name, team_size=2), num_cycles=300)
    seed_test(lambda: aec_env(rules.name, team_size=2), num_cycles=50)
    render_test(lambda render_mode: aec_env(rules.name, team_size=2, render_mode=render_mode))


def test_each_side_gets_its_own_view_mask_and_reward(rules):
    env, winners = aec_env(rules.name, team_size=2), set()
    for seed in range(12):
        totals, infos = play_out(env, "greedy", seed)
        winner = env.batch.arena.fights.first.winner
        winners.add(winner)
        for number, side in enumerate(totals, 1):
            assert infos[side]["is_success"] == (winner == number)
        if winner < 3:
            assert max(totals, key=totals.get) == list(totals)[winner - 1]
    assert winners >= {1, 2}


@pytest.mark.parametrize(("strong", "weak"), [("party", "foes"), ("foes", "party")])
def test_a_forced_win_from_each_seat(strong, weak):
    totals, _ = play_out(aec_env(encounter={strong: [GIANT], weak: [GNAT]}), "greedy", 0)
    assert totals == {strong: 1, weak: -1}


def test_a_standoff_costs_both_sides_every_round():
    apart = {"zones": ["A", "B"], "party": [GNAT], "foes": [GNAT | {"zone": "B"}]}
    totals, _ = play_out(aec_env(encounter=apart, rewards=Rewards(per_round=-0.01)), "turtle", 0)
    expected = pytest.approx(-1 - 0.01 * sum(range(2, 31)))
    assert totals == {"party": expected, "foes": expected}


def test_a_reward_function_is_asked_for_each_side():
    def at_the_end(step):
        return step.after.over * (10 + step.sides) + step.rewards

    env = aec_env(encounter={"party": [GIANT], "foes": [GNAT]}, reward_function=at_the_end)
    assert play_out(env, "greedy", 0)[0] == {"party": 11, "foes": 10}


def test_the_side_that_waits_has_nothing_to_choose_and_is_not_blamed():
    env = aec_env(team_size=2)
    env.reset(seed=0)
    mover = env.agent_selection
    (other,) = set(env.agents) - {mover}
    assert not env.observe(other)["action_mask"].any()
    env.step(env.observe(mover)["action_mask"].argmin())
    assert (env.infos[mover]["illegal_action"], env.infos[other]["illegal_action"]) == (True, False)


def test_misuse_is_refused():
    with pytest.raises(InputError, match="no opponent"):
        aec_env(opponent="greedy")
    with pytest.raises(InputError, match="call reset"):
        aec_env().step(0)
