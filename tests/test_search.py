import numpy as np
import pytest

from beastmind.agents.lookahead import branch, utility
from beastmind.agents.rewards import Costs
from beastmind.agents.roster import load_agent, searcher
from beastmind.agents.solver import Solution
from beastmind.errors import InputError
from beastmind.games.arcana_beast.actions import Plain, aimed
from beastmind.policies.scripts import in_character
from beastmind.rules.core import START, Winner
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from tests.support import fresh_fights

ARCANA = pytest.mark.xdist_group("arcana-beast")
FRAIL = {"stage": 0, "brawn": 1, "endurance": 1, "agility": 1, "spirit": 1, "technique": 1, "hp": 1}

LASH = {"name": "Lash", "rank": 2, "range": "melee", "effect": "stunning strike"}
RIVALS = (
    {"hp": 4, "specials": [LASH], "binder": {"name": "Ren", "stamina": 1}},
    {"hp": 5, "brawn": 2, "zero_power": LASH | {"effect": "poison", "trigger": "gauge 2"}},
)


def duel(count=1, ours=None, theirs=None, **more):
    """Begun `count` times, with the dice of Initiative falling as they may."""
    sheets = {
        "party": [{"name": "Ash", **FRAIL, **(ours or {})}],
        "foes": [{"name": "Briar", **FRAIL, **(theirs or {})}],
    }
    tray = new_tray(1)
    encounter = load_encounter({"system": "arcana-beast"} | sheets | more)
    fights = Fights.set_up(encounter, count, tray, layout=encounter.rules.layout)
    fights.records["capped"] = True
    fights.step(START, tray)
    return fights, tray


@pytest.fixture(scope="module")
def solution():
    return Solution(duel(40, *RIVALS)[0])


@ARCANA
def test_the_solver_agrees_with_a_duel_worked_by_hand():
    # One die against one hits a quarter of the time, and any hit ends it. Whoever is to attack has
    # an edge e = 1/4 - 3/4 e, or 1/7. Defending makes the hit 1/6 and gives up an attack.
    fights, _ = duel(8)
    equities = Solution(fights).equities(fights[fights.column("side") == 0])[0]
    assert equities[aimed(0, 1)] == pytest.approx(1 / 7, abs=1e-5)
    assert equities[Plain.PASS] == pytest.approx(-1 / 7, abs=1e-5)
    assert equities[Plain.DEFEND] == pytest.approx(-1 / 6 + 5 / 6 / 7, abs=1e-5)
    assert equities[Plain.DIRECT] == -np.inf


@ARCANA
def test_perfect_play_with_real_dice_earns_what_the_solver_says_and_no_script_earns_more(solution):
    def result(party):
        fights, tray = duel(6000, *RIVALS)
        everyone, sign = fights, 1 - 2 * fights.column("side")
        promised = (solution.equities(fights).max(axis=1) * sign).mean()
        while len(fights := fights[~fights.over]):
            own = fights.column("side") == 0
            fights.step(np.where(own, party.choose(fights), solution.choose(fights)), tray)
        winners = everyone.column("winner")
        return np.mean(winners == Winner.PARTY) - np.mean(winners == Winner.FOES) - promised

    margin = 3 / 6000**0.5
    assert abs(result(solution)) < margin
    assert result(load_agent("greedy", duel()[0].rules)) < margin
    assert result(load_agent("random", duel()[0].rules)) < -margin


@ARCANA
def test_master_gives_away_less_than_expert_in_the_same_positions(solution):
    """Telling them apart by wins would take a thousand fights."""
    (fights, tray), lost = duel(20, *RIVALS), {"expert": 0.0, "master": 0.0}
    while len(fights := fights[~fights.over]):
        equities = solution.equities(fights)
        for level in lost:
            chosen = load_agent(level, fights.rules).choose(fights)
            lost[level] += (equities.max(axis=1) - equities[np.arange(len(fights)), chosen]).sum()
        fights.step(solution.choose(fights), tray)
    assert lost["master"] < lost["expert"]


@ARCANA
def test_the_solver_refuses_what_it_cannot_do():
    with pytest.raises(InputError, match="one zone"):
        Solution(duel(zones=[{"name": "Bank"}, {"name": "Ford"}])[0])
    with pytest.raises(InputError, match="over 50 positions"):
        Solution(duel(1, {"hp": 9}, {"hp": 9})[0], 50)
    with pytest.raises(InputError, match="not one of the duel"):
        Solution(duel()[0]).choose(duel(1, {"hp": 2})[0])


@ARCANA
def test_branches_average_to_the_true_odds():
    fights, _ = duel(8)
    fights = fights[fights.column("side") == 0][[0] * 2000]
    branches = branch(fights, np.full(2000, aimed(0, 1)), np.arange(2000), 3, 4)
    outcomes = branches.outcomes
    assert outcomes["weight"].sum() == pytest.approx(2000)
    won = outcomes["weight"] @ (outcomes["winner"] == Winner.PARTY) / 2000
    assert won == pytest.approx(1 / 4, abs=0.015)
    assert abs(outcomes["weight"] @ outcomes["control_variate"] / 2000) < 0.015


@ARCANA
def test_a_stand_off_is_as_bad_as_a_loss_and_stamina_is_not_free():
    fights, _ = duel(8, {"binder": {"name": "Ren", "stamina": 3}})
    fights = fights[fights.column("side") == 0][[0, 0]].copy()
    actions = np.array([Plain.DIRECT, Plain.BOND_SURGE])
    paid = branch(fights, actions, np.zeros(2, int), 1, 1).step_values(Costs(), np.zeros(2))
    assert paid.tolist() == [[0, 0, 0], [0, pytest.approx(Costs.per_wear), 0]]

    fights, tray = duel()
    while not (fights.first.round_number == 30 and fights.first.turns == 60):
        fights.step(Plain.PASS if fights.legal()[0, Plain.PASS] else Plain.SKIP, tray)
    fights.step(Plain.PASS, tray)
    last = branch(fights, np.array([Plain.SKIP]), np.zeros(1, int), 1, 1)
    values = last.step_values(Costs(), np.zeros(1)).repeat(2, axis=0)
    assert utility(values, np.arange(2)).tolist() == [-1, -1]


@ARCANA
@pytest.mark.all_playouts
def test_the_search_sees_that_a_near_certain_knockout_wins():
    fights, _ = duel(8, {"brawn": 12}, {"brawn": 6})
    fights = fights[fights.column("side") == 0][0]
    lines = [[Plain.PASS], [aimed(0, 1)]]
    best, other = searcher(fights.rules).appraise(fights, lines)
    assert best.line == (aimed(0, 1),)
    assert 0.98 < best.wins < 1  # 12 dice against 1 miss 7 times in 4,096
    assert other.behind > 0.5 > 5 * other.behind_error > 0


def test_master_changes_nothing_keeps_in_character_and_repeats_itself(rules):
    fights, _ = fresh_fights(rules, 6, 3)
    before, master = fights.records.tobytes(), load_agent("master", rules)
    actions = master.choose(fights)
    assert fights.records.tobytes() == before
    assert in_character(fights)[np.arange(6), actions].all()
    assert master.choose(fights[::-1].copy()).tolist() == actions.tolist()[::-1]
    options = master.appraise(fights[0])
    assert [option.behind for option in options] == sorted(option.behind for option in options)
    assert all(0 < option.wins < 1 and option.error > 0 for option in options)
    assert master.appraise(fights[0].copy()) == options
