"""The six Commands, binders as targets, and binders alone."""

import pytest

from tests.arcana_beast.builder import ALONE, MIRA, binder, fight, ground, special

ENCOURAGE = "Encourage: +1 Dodge die"
COMMANDS = {"direct", "encourage", "strategize", "call_back", "use_item", "bond_surge"}


def kinds(scene):
    return {choice.kind for choice in scene.table.choices()}


def stamina(scene, name="Ash"):
    return scene.detail(name, "binder")["stamina"]


def test_a_binder_gives_one_of_six_commands_a_turn():
    scene = fight(Ash=binder(items=["heal"]))
    assert kinds(scene) == COMMANDS | {"skip"}
    assert not kinds(scene.do("Direct")) & COMMANDS
    assert not kinds(scene.turn("Xen")) & COMMANDS


def test_direct_adds_a_die_to_this_turns_action():
    assert fight(Ash=MIRA).do("Direct").aim("Xen").pool == "5d6 4+"
    assert fight(Ash=MIRA).do("Direct").do("Retreat").pool == "3d6 4+"


def test_direct_is_wasted_on_an_action_that_does_not_roll():
    scene = fight(Ash=MIRA).do("Direct").do("Defend")
    assert scene.turn("Xen").miss("Ash")[:2] == ("4d6 4+", "2d6 3+")
    assert scene.turn("Ash").miss("Xen").attack == "4d6 4+"


@pytest.mark.parametrize(("successes", "left"), [(0, ["poisoned", "blinded"]), (1, ["blinded"])])
def test_encourage_removes_one_condition_on_one_spirit_success(successes, left):
    scene = fight(Ash=MIRA).afflict("Ash", "poisoned").afflict("Ash", "blinded")
    assert scene.do("Encourage: remove Poisoned").score(successes) == "3d6 4+"
    assert scene["Ash"].conditions == left


@pytest.mark.parametrize(("successes", "first"), [(0, "2d6 4+"), (1, "3d6 4+")])
def test_encourage_adds_a_die_to_the_first_dodge(successes, first):
    scene = fight("Ash Xen Yew", Ash=MIRA)
    scene.do(ENCOURAGE).score(successes)
    assert [scene.turn(foe).miss("Ash").dodge for foe in ("Xen", "Yew")] == [first, "2d6 4+"]


def test_an_unused_encourage_die_lapses_at_the_pairs_next_turn():
    scene = fight(Ash=MIRA)
    scene.do(ENCOURAGE).score(1)
    assert scene.turn("Ash").turn("Xen").miss("Ash").dodge == "2d6 4+"


def test_the_beasts_conditions_do_not_touch_the_binders_roll():
    scene = fight(Ash=MIRA).afflict("Ash", "dazed").afflict("Ash", "boosted")
    assert scene.do(ENCOURAGE).score(0) == "3d6 4+"
    assert scene.aim("Xen").pool == "3d6 3+"


@pytest.mark.parametrize(("successes", "dodge"), [(1, "3d6 4+"), (2, "2d6 4+")])
def test_strategize_ignores_cover_this_turn_on_two_technique_successes(successes, dodge):
    scene = fight("Xen Ash", Ash=MIRA, zones=ground("cover")).do("Take Cover").turn("Ash")
    assert scene.do("Strategize").score(successes) == "4d6 4+"
    assert scene.miss("Xen").dodge == dodge
    assert scene.turn("Ash").miss("Xen").dodge == "3d6 4+"


def test_strategize_puts_a_target_on_high_ground_below_an_attacker_who_has_it():
    scene = fight(Ash=MIRA, zones=ground("high ground")).do("Take the High Ground")
    scene.turn("Xen").do("Take the High Ground").turn("Ash").do("Strategize").score(2)
    assert scene.aim("Xen").pool == "5d6 4+"


@pytest.mark.parametrize(
    ("technique", "pools"), [(9, ("9d6 4+", "3d6 4+")), (1, ("1d6 5+", "2d6 4+"))]
)
def test_strategize_ignores_the_one_benefit_that_helps_most(technique, pools):
    # One die hits 1/3 x 1/4 of the time without the Cover, and 1/2 x 1/8 without the fog.
    ash = MIRA | {"technique": technique}
    scene = fight("Xen Ash", Ash=ash, zones=ground("cover", "obscured")).do("Take Cover")
    scene.turn("Ash").do("Strategize").score(2)
    assert scene.miss("Xen")[:2] == pools


def test_call_back_devolves_one_stage_without_a_roll_and_keeps_the_action():
    scene = fight(Ash=MIRA | {"stage": 3}).do("Call Back: devolve")
    assert (scene.detail("Ash", "stage"), scene.aim("Xen").pool) == (2, "5d8 4+")
    assert "Call Back: devolve" not in fight(Ash=MIRA | {"stage": 0}).menu()


@pytest.mark.parametrize(("successes", "status"), [(1, "active"), (2, "fled")])
def test_call_back_retreats_at_once_with_boost_and_spends_the_action(successes, status):
    scene = fight(Ash=MIRA).do("Call Back: retreat")
    assert scene.score(successes) == "2d6 3+"
    assert scene["Ash"].status == status
    assert not scene.offers("attack")


def test_call_back_needs_a_vessel():
    assert not fight(Ash=binder(vessel=False)).offers("call_back")


@pytest.mark.parametrize(("before", "after"), [(10, 15), (18, 20)])
def test_a_healing_item_restores_five_hp_and_is_used_up(before, after):
    scene = fight(Ash=binder(items=["heal"]) | {"current_hp": before}).do("Use heal")
    assert scene["Ash"].hp == after
    assert not scene.turn("Ash").offers("use_item")


def test_a_cure_item_removes_every_negative_condition():
    scene = fight(Ash=binder(items=["cure"]))
    for condition in ("poisoned", "slowed", "boosted"):
        scene.afflict("Ash", condition)
    assert scene.do("Use cure")["Ash"].conditions == ["boosted"]


def test_a_smoke_item_obscures_the_beast_until_its_next_turn():
    scene = fight(Ash=binder(items=["smoke"])).do("Use smoke")
    assert [scene.turn("Xen").miss("Ash").attack for _ in range(2)] == ["4d6 5+", "4d6 4+"]


def test_a_refresh_item_gives_back_a_spent_use_and_no_more():
    scene = fight(Ash=binder(items=[{"name": "refresh", "count": 2}]) | special())
    scene.do("Use refresh").miss("Xen", "special")
    assert scene.detail("Ash", "special_uses") == 1
    assert scene.turn("Ash").do("Use refresh").detail("Ash", "special_uses") == 2


def test_a_refresh_item_gives_back_only_one_of_two_spent_uses():
    scene = fight(Ash=binder(items="refresh") | special())
    for _ in range(2):
        scene.turn("Ash").miss("Xen", "special")
    assert scene.turn("Ash").do("Use refresh").detail("Ash", "special_uses") == 1


@pytest.mark.parametrize(("order", "pool"), [("Xen Yew Ash", "5d6 4+"), ("Xen Ash Yew", "4d6 4+")])
def test_a_pairs_turn_resets_a_combo_on_its_binder(order, pool):
    scene, pools = fight(order, Ash=MIRA, binder_attacks=2), []
    for name in ("Xen", "Yew"):
        scene.turn(name).aim("Mira").do("Let the binder take the attack")
        pools.append(scene.exchange(0).attack)
    assert pools == ["4d6 4+", pool]


def test_bond_surge_costs_one_stamina_and_boosts_all_rolls_until_the_next_turn():
    scene = fight(Ash=MIRA).do("Bond Surge")
    assert (stamina(scene), scene["Ash"].conditions) == (3, ["boosted"])
    assert scene.miss("Xen").attack == "4d6 3+"
    assert scene.turn("Xen").miss("Ash").dodge == "2d6 3+"
    assert scene.turn("Ash").miss("Xen").attack == "4d6 4+"


def test_bond_surge_at_one_stamina_knocks_the_binder_out_and_the_beast_fights_on():
    scene = fight(Ash=binder(stamina=1)).do("Bond Surge")
    mira = scene.detail("Ash", "binder")
    assert (mira["status"], mira["harm"], scene.gauge) == ("out", 1, 1)
    assert scene.miss("Xen").attack == "4d6 3+"
    assert not scene.turn("Xen").attacks("Mira")
    assert not kinds(scene.turn("Ash")) & COMMANDS


def threatened(order="Xen Ash", **sheets):
    return fight(order, **{"Ash": binder(stamina=10)} | sheets)


def test_a_binder_dodges_on_agility_loses_stamina_and_takes_no_conditions():
    scene = threatened(Xen={"stage": 3} | special("poison")).aim("Mira", "special")
    scene.do("Let the binder take the attack")
    assert scene.exchange(1) == ("5d10 4+", "1d6 4+", 0), "no Stage difference"
    assert (stamina(scene), scene["Ash"].conditions) == (10 - (3 + 3 + 1), [])


def test_a_binder_stands_near_their_beast():
    scene = threatened().do("Move Close to Ash")
    assert not scene.attacks("Mira", "melee")
    assert scene.attacks("Mira", "ranged")


def test_intercept_is_the_defenders_choice_before_any_dice():
    scene = threatened().aim("Mira")
    assert (scene.actor, scene.table.side, scene.wanted) == ("Ash", "party", None)
    assert kinds(scene) == {"intercept", "skip"}


def test_an_intercepting_beast_takes_the_attack_and_dodges_as_normal():
    scene = threatened(Xen={"stage": 2}).aim("Mira", "melee").do("Intercept")
    assert scene.exchange(1) == ("4d8 4+", "2d6 4+", 6)
    assert (stamina(scene), scene.detail("Ash", "close_to")) == (10, ["Xen"])


def test_intercept_costs_the_next_action_but_not_the_command_or_the_move():
    scene = threatened().aim("Mira").do("Intercept")
    scene.exchange(0)
    assert kinds(scene.turn("Ash").do("Direct")) == {"move", "skip"}
    assert scene.turn("Ash").attacks("Xen")


def test_no_intercept_while_owing_an_action():
    scene = threatened("Xen Yew Ash").aim("Mira").do("Intercept")
    scene.exchange(0)
    assert scene.turn("Yew").aim("Mira").wanted["purpose"] == "attack"


@pytest.mark.parametrize("condition", ["stunned", "incapacitated"])
def test_no_intercept_while_unable_to_act(condition):
    assert threatened().afflict("Ash", condition).aim("Mira").wanted["purpose"] == "attack"


def test_guard_comes_before_intercept():
    scene = threatened("Birch Xen Ash").do("Guard Mira").aim("Mira")
    scene.exchange(1)
    assert (scene["Birch"].hp, stamina(scene)) == (15, 10)
    assert scene.turn("Ash").attacks("Xen")


def test_a_binder_whose_beast_is_out_is_out_of_the_fight():
    scene = threatened("Xen Ash Birch", Ash=MIRA | {"stage": 0, "hp": 1})
    scene.hit("Ash")
    assert not scene.turn("Xen").attacks("Mira")
    assert scene.detail("Ash", "binder")["status"] == "out"


@pytest.mark.parametrize("allowed", [0, 1, 2])
def test_agents_attack_binders_only_as_often_as_the_encounter_allows(allowed):
    scene = threatened(binder_attacks=allowed)
    for made in range(3):
        (choice,) = scene.turn("Xen").attacks("Mira")
        assert scene.table.fights.legal()[0, choice.id] == (made < allowed)
        scene.act(choice.id).do("Let the binder take the attack").exchange(0)


def test_a_lone_binder_fights_on_d6_with_brawn_for_damage_and_no_stage_difference():
    scene = fight(Ash=ALONE, Xen={"stage": 2})
    assert not kinds(scene) & (COMMANDS | {"special"})
    assert scene.hit("Xen") == ("3d6 4+", "2d8 4+", 2 + 1)
    assert scene.turn("Xen").miss("Ash")[:2] == ("4d8 4+", "2d6 4+")


def test_a_lone_binder_has_stamina_for_hp_and_takes_no_conditions():
    scene = fight("Xen Ash", Ash=ALONE, Xen=special("poison"))
    scene.hit("Ash", "special")
    assert (scene["Ash"].hp, scene["Ash"].conditions, scene.table.winner) == (1, [], None)
    scene.turn("Xen").hit("Ash")
    assert (scene.detail("Ash", "harm"), scene.gauge, scene.table.winner) == (1, 1, "foes")
