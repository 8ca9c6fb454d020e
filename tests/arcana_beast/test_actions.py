"""Defend, Assist, Guard, Pass, Retreat, Special Attacks and Zero Powers."""

import pytest

from tests.arcana_beast.builder import MIRA, evolves, fight, quality, special, zero_power

EFFECTS = {
    "block-break": "vulnerable",
    "misdirect": "disoriented",
    "stunning strike": "stunned",
    "sap": "weakened",
    "poison": "poisoned",
    "daze": "dazed",
    "slow": "slowed",
    "blind": "blinded",
}


def test_a_turn_has_one_action():
    scene = fight()
    scene.miss("Xen")
    assert {choice.kind for choice in scene.menu().values()} == {"move", "skip"}


def test_pass_does_nothing():
    scene = fight()
    before = scene.table.combatants()
    assert scene.do("Pass").table.combatants() == before
    assert not scene.offers("attack")


def test_defend_boosts_every_dodge_until_the_next_turn():
    scene = fight("Ash Xen Yew").do("Defend")
    dodges = [scene.turn(foe).miss("Ash").dodge for foe in ("Xen", "Yew", "Xen")]
    assert dodges == ["2d6 3+", "2d6 3+", "2d6 4+"]


@pytest.mark.parametrize("kind", ["assist", "guard"])
def test_assist_and_guard_need_a_close_ally(kind):
    scene = fight("Ash Birch Xen")
    assert not scene.offers(kind)
    assert [choice.target for choice in scene.do("Move Close to Birch").offers(kind)] == ["Birch"]


def test_assist_adds_a_die_to_the_next_roll():
    scene = fight("Birch Ash Xen").do("Move Close to Ash").do("Assist Ash")
    assert scene.miss("Xen").attack == "5d6 4+"
    assert scene.turn("Xen").miss("Ash").dodge == "2d6 4+"


def test_assist_goes_to_a_roll_of_any_kind():
    scene = fight("Birch Xen Ash").do("Move Close to Ash").do("Assist Ash")
    assert scene.miss("Ash").dodge == "3d6 4+"
    assert scene.turn("Ash").miss("Xen").attack == "4d6 4+"


def test_assist_lapses_when_the_helpers_next_turn_starts():
    scene = fight("Birch Ash Xen").do("Move Close to Ash").do("Assist Ash")
    assert scene.turn("Birch").turn("Ash").miss("Xen").attack == "4d6 4+"


def test_assist_lapses_when_the_helper_leaves():
    scene = fight("Birch Ash Xen").do("Move Close to Ash").do("Assist Ash")
    scene.table.rule("remove birch")
    assert scene.miss("Xen").attack == "4d6 4+"


def guarded(order="Birch Xen Ash", **sheets):
    return fight(order, **sheets).do("Move Close to Ash").do("Guard Ash")


def defender(scene, target="Ash"):
    scene.aim(target).score(0)
    who = scene.wanted["who"]
    scene.score(0)
    return who


def test_guard_takes_every_attack_until_its_next_turn():
    scene = guarded("Birch Xen Yew Ash")
    assert [defender(scene.turn(foe)) for foe in ("Xen", "Yew", "Xen")] == ["Birch", "Birch", "Ash"]


def test_a_guarded_attack_is_worked_out_against_the_guard():
    birch = {"stage": 2, "agility": 3, "element": "fire"}
    scene = guarded(Birch=birch, Xen={"element": "water"} | special("slow"))
    assert scene.hit("Ash", "special") == ("4d6 3+", "3d8 4+", 5)
    assert (scene["Ash"].hp, scene["Ash"].conditions) == (20, [])
    assert scene["Birch"].conditions == ["slowed"]


def test_guard_redirects_once_and_never_in_a_chain():
    scene = guarded("Birch Cedar Xen Ash").do("Move Close to Ash").do("Guard Birch")
    assert defender(scene) == "Birch"


def test_the_latest_guard_wins():
    for first, second in (("Birch", "Cedar"), ("Cedar", "Birch")):
        scene = guarded(f"{first} {second} Xen Ash").do("Move Close to Ash").do("Guard Ash")
        assert defender(scene) == second


def test_a_guard_must_still_be_close():
    assert defender(guarded("Birch Ash Xen").do("Step away").turn("Xen")) == "Ash"


@pytest.mark.parametrize("condition", ["stunned", "incapacitated"])
def test_a_guard_must_be_able_to_act(condition):
    assert defender(guarded().afflict("Birch", condition)) == "Ash"


@pytest.mark.parametrize(("successes", "status"), [(1, "active"), (2, "fled")])
def test_retreat_is_an_agility_test_of_difficulty_two_that_costs_the_action(successes, status):
    scene = fight("Ash Xen Birch").do("Retreat")
    assert scene.score(successes) == "2d6 4+"
    assert scene["Ash"].status == status
    assert not (scene.actor == "Ash" and scene.offers("attack"))
    assert bool(scene.turn("Xen").attacks("Ash")) == (status == "active")


def test_the_pair_retreats_together_unharmed():
    scene = fight("Ash Xen Birch", Ash=MIRA).do("Retreat")
    scene.score(2)
    assert scene.detail("Ash", "binder")["status"] == "fled"
    assert (scene.detail("Ash", "harm"), scene.gauge) == (0, 0)


def test_specials_share_their_uses_and_a_miss_spends_one():
    two = [{"name": name, "rank": 1, "range": "ranged"} for name in ("Spit", "Spark")]
    scene = fight(Ash={"specials": two})
    for name in ("Spit", "Spark"):
        scene.do(f"Use {name} on Xen").exchange(0)
        scene.turn("Ash")
    assert not scene.offers("special")


def test_a_melee_special_needs_close():
    scene = fight("Ash Xen Yew", Ash=special(reach="melee")).do("Move Close to Yew")
    assert [choice.target for choice in scene.offers("special")] == ["Yew"]


@pytest.mark.parametrize(("effect", "condition"), EFFECTS.items())
def test_a_special_effect_needs_a_hit(effect, condition):
    scene = fight(Ash=special(effect))
    scene.miss("Xen", "special")
    assert scene["Xen"].conditions == []
    assert scene.turn("Ash").hit("Xen", "special") == ("5d6 4+", "2d6 4+", 5)
    assert scene["Xen"].conditions == [condition]


def test_an_effect_lands_after_damage_so_not_on_the_fallen():
    scene = fight("Ash Xen Yew", Ash=special("poison"), Xen={"hp": 5})
    scene.hit("Xen", "special")
    assert (scene["Xen"].status, scene["Xen"].conditions) == ("out", [])


@pytest.mark.parametrize("successes", [0, 1])
def test_overcharge_adds_three_dice_and_costs_the_next_action(successes):
    scene = fight(Ash=special("overcharge"))
    assert scene.hit("Xen", "special", successes).attack == f"{4 + 1 + 3}d6 4+"
    assert (scene["Ash"].conditions, scene["Xen"].conditions) == (["incapacitated"], [])
    assert not scene.turn("Ash").offers("attack")
    assert scene.do("Stay put").turn("Ash").offers("attack")


def test_power_transfer_boosts_an_ally_in_place_of_attacking():
    scene = fight("Birch Ash Xen", Birch=special("power transfer"))
    assert [choice.target for choice in scene.offers("special")] == ["Ash"]
    scene.aim("Ash", "special")
    assert (scene.wanted, scene.detail("Birch", "special_uses")) == (None, 1)
    assert scene.turn("Ash").miss("Xen").attack == "4d6 3+"


def test_healing_touch_is_an_action_that_removes_a_condition_from_a_close_ally():
    scene = fight("Ash Birch Xen", Ash=quality("Healing Touch")).afflict("Birch", "poisoned")
    assert not scene.offers("healing_touch")
    scene.do("Move Close to Birch").do("Healing Touch on Birch")
    assert (scene["Birch"].conditions, scene.actor) == ([], "Birch")


def test_healing_touch_removes_only_the_chosen_condition_and_works_on_oneself():
    scene = fight(Ash=quality("Healing Touch")).afflict("Ash", "poisoned").afflict("Ash", "blinded")
    scene.do("Healing Touch on Ash").do("Remove Poisoned")
    assert scene["Ash"].conditions == ["blinded"]


@pytest.mark.parametrize(
    ("how", "sixes", "conditions"),
    [("ranged", 3, ["weakened"]), ("ranged", 2, []), ("special", 3, [])],
)
def test_a_qualitys_effect_lands_with_a_critical_ordinary_attack(how, sixes, conditions):
    scene = fight(Ash=quality(effect="sap") | special())
    scene.hit("Xen", how, successes=3, sixes=sixes)
    assert scene["Xen"].conditions == conditions


def test_a_zero_power_is_a_special_that_costs_no_use_once_an_encounter():
    scene = fight(Ash=zero_power("always", effect="slow") | evolves())
    assert scene.hit("Xen", "zero_power") == ("7d6 4+", "2d6 4+", 5)
    assert (scene["Xen"].conditions, scene.detail("Ash", "special_uses")) == (["slowed"], 2)
    assert not scene.turn("Ash").do("Evolve into Grown").attacks("Xen", "zero_power")


def test_a_zero_power_needs_no_uses_left():
    assert fight(Ash=zero_power("always") | {"special_uses": 0}).attacks("Xen", "zero_power")


@pytest.mark.parametrize(("hp", "holds"), [(10, False), (9, True)])
def test_trigger_below_half_hp(hp, holds):
    scene = fight(Ash=zero_power("below half hp") | {"current_hp": hp})
    assert bool(scene.attacks("Xen", "zero_power")) == holds


def test_trigger_ally_down_counts_neither_a_foe_nor_an_ally_who_fled():
    frail = {"stage": 0, "hp": 1}
    scene = fight("Cedar Ash Xen Yew Birch", Ash=zero_power("ally down"), Birch=frail, Yew=frail)
    scene.do("Retreat").score(2)
    scene.turn("Ash").hit("Yew")
    assert not scene.turn("Ash").attacks("Xen", "zero_power")
    scene.turn("Xen").hit("Birch")
    assert scene.turn("Ash").attacks("Xen", "zero_power")


def test_trigger_binder_hurt():
    ash = zero_power("binder hurt")
    assert not fight(Ash=ash).attacks("Xen", "zero_power")
    assert not fight(Ash=ash | MIRA).attacks("Xen", "zero_power")
    assert fight(Ash=ash | MIRA).do("Bond Surge").attacks("Xen", "zero_power")


@pytest.mark.parametrize(("sixes", "holds"), [(1, False), (2, True)])
def test_trigger_gauge(sixes, holds):
    scene = fight(Ash=zero_power("gauge 2"))
    scene.hit("Xen", successes=2, sixes=sixes)
    assert bool(scene.turn("Ash").attacks("Xen", "zero_power")) == holds


@pytest.mark.parametrize(("trigger", "first_round"), [("round 3", 3), ("gm", 5)])
def test_trigger_round_holds_from_that_round_and_gm_never_of_itself(trigger, first_round):
    scene = fight(Ash=zero_power(trigger))
    for number in range(1, 5):
        assert bool(scene.attacks("Xen", "zero_power")) == (number >= first_round)
        scene.next_round()
