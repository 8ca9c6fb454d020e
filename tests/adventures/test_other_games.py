"""What Blood Aria and Arkanthia carry from scene to scene."""

import pytest

from beastmind.adventures.autopilot import Autopilot
from beastmind.adventures.catalog import built_in_adventures
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.running import AdventureRun, own_party
from beastmind.adventures.transitions import return_home
from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.rules.ruleset import ruleset
from tests.adventures.support import Walk, written

GEN = {"system": "blood-aria", "party": ["Gen"]}  # Strength 16; 6 + 3 + 3 composure
SCENE = {"do": "Fight", "fight": {"foes": ["Gutter Whelp"]}}
blood_aria = pytest.mark.xdist_group("blood-aria")


@blood_aria
def test_wounds_debts_reputation_and_blood_carry_and_composure_returns():
    marks = {"do": "Suffer", "wound": "a bad knee", "debts": 2, "reputation": -1, "blood": -1}
    walk = Walk(written(marks, SCENE, SCENE, **GEN)).take(1).take(2)
    fight = walk.fight()
    fight.cast[0].composure, fight.blood = 0, fight.blood - 1
    fight = walk.end_fight().take(3).fight()
    gen = fight.cast[0]
    assert (gen.composure, gen.wound_count, gen.debts, gen.reputation, fight.blood) == (
        12,
        1,
        2,
        -1,
        1,
    )
    fight = Walk(written(SCENE, **GEN), return_home(walk.state.party)).take(1).fight()
    assert (fight.cast[0].wound_count, fight.cast[0].debts, fight.blood) == (1, 2, 3)


@blood_aria
@pytest.mark.parametrize(
    ("source", "marks"), [("feeding", (-1, 0, 12)), ("oath", (0, 1, 12)), ("cutting", (0, 0, 10))]
)
def test_blood_is_refilled_at_a_price_once_an_adventure(source, marks):
    refill = {"do": "Refill", "blood": -2, "refill": source}
    fight = Walk(written(refill, refill, SCENE, **GEN)).take(1).take(2).take(3).fight()
    gen = fight.cast[0]
    assert ((gen.reputation, gen.debts, gen.max_composure), fight.blood) == (marks, 4 - 2)


@blood_aria
def test_a_night_roll_is_read_by_its_margin_and_a_wound_costs_edge():
    roll = {"do": "Heave", "test": {"stat": "strength", "threshold": "hard", "edge": 2}}
    roll |= {"success": "won", "costly": {"debts": 1}, "failure": "lost"}
    data = written(roll, {"do": "Trip", "wound": "a limp"}, **GEN)
    assert Walk(data).options[1].roll.chances == {"success": 0.3, "costly": 0.3, "failure": 0.4}
    assert [Walk(data).take(1, face).state.ending for face in (8, 7, 4)] == [
        "victory",
        None,
        "defeat",
    ]
    assert Walk(data).take(2).options[1].chance == 0.2


@pytest.mark.xdist_group("arkanthia")
def test_arkanthia_carries_hp_and_arrows_until_a_long_rest():
    fight = {"do": "Fight", "fight": {"foes": ["Wolf"]}}
    top = {"system": "arkanthia", "party": ["Corvin"]}
    walk = Walk(written(fight | {"hp": -2}, fight, fight | {"rest": "long"}, **top)).take(1)
    corvin = walk.fight().fighters[0]
    corvin.weapons[0].ammo, hurt, most = 4, corvin.hp, corvin.max_hp
    corvin = walk.end_fight().take(2).fight().fighters[0]
    assert (corvin.hp, corvin.weapons[0].ammo) == (hurt, 4) and hurt == most - 2 * 4  # in quarters
    corvin = walk.end_fight().take(3).fight().fighters[0]
    assert (corvin.hp, corvin.weapons[0].ammo) == (most, 10)
    with pytest.raises(InputError, match='no key "test"'):
        load_adventure(written({"do": "Try", "test": {"stat": "strength"}}, **top))


@pytest.mark.parametrize("system", ["arkanthia", "blood-aria"])
def test_each_example_can_be_won_and_lost(system):
    (path,) = built_in_adventures(system).values()
    adventure, agent = load_adventure(path), load_agent("behavior", ruleset(system))
    pilot, party = Autopilot(adventure), own_party(adventure)
    assert {
        AdventureRun(adventure, party, agent, agent, seed).finish(pilot) for seed in range(30)
    } == {
        True,
        False,
    }
