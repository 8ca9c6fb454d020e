"""Evolution, Knockout, the End of Combat and Catching Your Breath."""

import pytest

from beastmind.errors import InputError
from beastmind.games.arcana_beast.actions import Plain
from beastmind.games.arcana_beast.state import Phase
from beastmind.rules.core import START, Winner
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.table.recorded_fight import RecordedFight
from tests.arcana_beast.builder import ALONE, MIRA, encounter, evolves, fight, quality, special

EVOLVE = "Evolve into Grown"
LINE = {
    "evolutions": [
        {"name": "Middling", "stage": 2, "heals": 4},
        {"name": "Grown", "stage": 3, "trigger": "round 2"},
    ]
}


def forms_open(scene):
    return [choice.details["stage"] for choice in scene.offers("evolve")]


def test_evolving_is_immediate_and_takes_no_action():
    scene = fight(Ash=evolves(brawn=5)).do(EVOLVE)
    assert scene.hit("Xen", "melee") == ("6d8 4+", "2d6 4+", 5 + 2 + 1)


def test_evolving_raises_maximum_hp_only():
    ash = fight(Ash=evolves() | {"current_hp": 12}).do(EVOLVE)["Ash"]
    assert (ash.hp, ash.max_hp) == (12, 30)


def test_evolving_refills_no_special_uses():
    scene = fight(Ash=evolves(spirit=3) | special())
    scene.miss("Xen", "special")
    assert scene.turn("Ash").do(EVOLVE).detail("Ash", "special_uses") == 3 - 1


def test_lower_stages_are_free_and_the_top_stage_needs_its_trigger():
    scene = fight(Ash=LINE)
    assert forms_open(scene) == [2]
    assert forms_open(scene.next_round()) == [2, 3]


def test_a_beast_evolves_once_a_turn_and_may_skip_stages():
    assert not forms_open(fight(Ash=LINE).next_round().do("Evolve into Middling"))
    assert fight(Ash=LINE).next_round().do(EVOLVE).detail("Ash", "stage") == 3


def test_the_top_stage_once_left_cannot_be_regained():
    scene = fight(Ash=LINE | MIRA).next_round().do(EVOLVE)
    scene.next_round().do("Call Back: devolve").next_round().do("Call Back: devolve")
    assert forms_open(scene) == [2]


def test_a_gift_heals_once_an_encounter():
    scene = fight(Ash=LINE | MIRA | {"current_hp": 10}).do("Evolve into Middling")
    assert scene["Ash"].hp == 14
    scene.next_round().do("Call Back: devolve").do("Evolve into Middling")
    assert scene["Ash"].hp == 14


def test_a_gift_heals_no_further_than_the_new_maximum():
    assert fight(Ash=evolves(heals=25)).do(EVOLVE)["Ash"].hp == 30


def test_devolving_clamps_hp_and_an_unlisted_form_has_the_nearest_stats():
    scene = fight(Ash=MIRA | {"stage": 2, "brawn": 6}).do("Call Back: devolve")
    assert (scene["Ash"].hp, scene["Ash"].max_hp) == (20, 20)
    assert scene.hit("Xen", "melee") == ("6d6 4+", "2d6 4+", 6 + 1 + 1)


def felled(**ash):
    scene = fight("Xen Ash Birch", Ash={"current_hp": 1} | ash)
    scene.hit("Ash")
    return scene


def test_a_party_knockout_gives_a_harm_and_a_gauge_point():
    scene = felled(stage=0)
    assert (scene["Ash"].status, scene["Ash"].hp, scene.wanted) == ("out", 0, None)
    assert (scene.detail("Ash", "harm"), scene.gauge) == (1, 1)


def test_a_foes_knockout_gives_no_harm_no_gauge_and_no_test():
    scene = fight("Ash Xen Yew", Xen={"stage": 2, "current_hp": 5})
    scene.hit("Xen")
    assert (scene["Xen"].status, scene.detail("Xen", "stage"), scene.wanted) == ("out", 2, None)
    assert (scene.detail("Xen", "harm"), scene.gauge) == (0, 0)


@pytest.mark.parametrize(
    ("stage", "successes", "pool", "after"),
    [
        (1, 2, "5d6 4+", 1),
        (1, 1, "5d6 4+", 0),
        (2, 3, "5d8 4+", 1),
        (2, 2, "5d8 4+", 0),
        (4, 5, "5d12 4+", 1),
    ],
)
def test_devolution_from_zero_hp(stage, successes, pool, after):
    scene = felled(stage=stage)
    assert (scene.wanted["purpose"], scene.score(successes)) == ("endurance", pool)
    assert (scene.detail("Ash", "stage"), scene["Ash"].status, scene["Ash"].hp) == (after, "out", 0)


def test_an_endurance_quality_helps_against_devolution():
    assert felled(**quality(rank=2, applies_to="endurance")).pool == "7d6 4+"


@pytest.mark.parametrize(("order", "winner"), [("Ash Xen", "foes"), ("Xen Ash", "party")])
def test_a_side_whose_last_beast_retreats_loses(order, winner):
    scene = fight(order).do("Retreat")
    scene.score(2)
    assert (scene.table.winner, scene.table.choices()) == (winner, [])


def test_combat_ends_at_the_last_blow_before_poison_ticks():
    scene = fight(Ash={"current_hp": 1}, Xen={"hp": 5}).afflict("Ash", "poisoned")
    scene.hit("Xen", "melee")
    assert (scene.table.winner, scene["Ash"].hp) == ("party", 1)


@pytest.mark.parametrize(
    ("capped", "winner", "last_round"), [(True, Winner.STANDOFF, 30), (False, Winner.NONE, 40)]
)
def test_only_a_simulated_fight_is_a_stand_off_after_round_30(capped, winner, last_round):
    tray = new_tray(0)
    met = load_encounter(encounter(Xen={"current_hp": 1}))
    fights = Fights.set_up(met, 1, tray, layout=met.rules.layout)
    fights.records["capped"] = capped
    fights.step(START, tray)
    while not fights.over[0] and fights.first.round_number < 40:
        fights.step(Plain.PASS if fights.first.phase == Phase.ACTION else Plain.SKIP, tray)
    assert (fights.first.winner, fights.first.round_number) == (winner, last_round)
    assert fights.first.turns >= 2 * 30


def test_a_table_has_no_cap_on_rounds():
    assert fight(house_rules={"round_limit": 1}).next_round().next_round().round == 3


def test_a_fight_holds_24_beasts_reinforcements_included():
    dozens = encounter(Ash={"count": 12}, Xen={"count": 12})
    table, actors = RecordedFight.begin(load_encounter(dozens), 1, {}), []
    while table.record.round_number == 1:
        actors.append(table.actor)
        table.act(Plain.PASS)
        table.act(Plain.SKIP)
    assert len(actors) == len(set(actors)) == 24
    with pytest.raises(InputError, match="at most 24"):
        load_encounter(dozens | {"critical_moves": {3: {"reinforce": "Xen"}}})


def won(scene, how="ranged"):
    scene.hit("Xen", how, sixes=1)
    scene.table.recover()
    return scene


@pytest.mark.parametrize(("before", "after"), [(3, 3 + 1 + 5), (18, 20)])
def test_catching_your_breath_restores_one_plus_endurance_hp(before, after):
    assert won(fight(Ash={"current_hp": before}, Xen={"hp": 1}))["Ash"].hp == after


def test_catching_your_breath_restores_uses_ends_conditions_and_resets_the_gauge():
    scene = won(fight(Ash=special(), Xen={"hp": 1}).afflict("Ash", "poisoned"), "special")
    assert (scene.detail("Ash", "special_uses"), scene["Ash"].conditions) == (2, [])
    assert (scene.gauge, scene["Xen"].hp) == (0, 0)


def test_catching_your_breath_restores_no_stamina():
    scene = fight("Xen Ash Birch", Ash=MIRA, Birch=ALONE, Xen={"hp": 1})
    scene.hit("Birch")
    won(scene.turn("Ash").do("Bond Surge"))
    assert (scene.detail("Ash", "binder")["stamina"], scene["Birch"].hp) == (3, 1)


def test_the_knocked_out_catch_their_breath_and_keep_their_harm():
    scene = fight("Xen Ash Birch", Ash={"stage": 0, "current_hp": 1}, Xen={"hp": 1})
    scene.hit("Ash")
    won(scene.turn("Birch"))
    assert (scene["Ash"].hp, scene.detail("Ash", "harm")) == (6, 1)


@pytest.mark.parametrize(
    ("ash", "form", "stage"),
    [(LINE, "Grown", 2), (LINE, "Middling", 2), ({"stage": 0} | evolves(1), "Grown", 1)],
)
def test_after_the_fight_only_a_top_stage_of_two_or_more_drops_one(ash, form, stage):
    scene = fight(Ash=ash, Xen={"hp": 1}).next_round().do(f"Evolve into {form}")
    assert won(scene).detail("Ash", "stage") == stage


def test_a_beast_without_a_higher_form_keeps_its_stage_after_the_fight():
    assert won(fight(Ash={"stage": 3}, Xen={"hp": 1})).detail("Ash", "stage") == 3


def test_catching_your_breath_comes_after_the_fight_and_once():
    scene = fight(Xen={"hp": 1})
    with pytest.raises(InputError, match="waiting for a choice"):
        scene.table.recover()
    with pytest.raises(InputError, match="already recovered"):
        won(scene).table.recover()
