"""The printed tactics of the five behaviours, and the other scripts' promises."""

import numpy as np
import pytest

from beastmind.agents.roster import load_agent
from beastmind.games.arcana_beast.actions import Plain
from beastmind.policies.questions import ROUNDS_BEFORE_GIVING_UP
from beastmind.policies.scripts import in_character
from beastmind.rules.core import START
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.ruleset import ruleset
from tests.arcana_beast.builder import FAR, MIRA, encounter, fight, ground, quality, special
from tests.support import fresh_fights, random_actions

AGGRESSIVE, DEFENSIVE, TACTICAL, SKITTISH, PACK = (
    {"behavior": name} for name in ("aggressive", "defensive", "tactical", "skittish", "pack")
)
WARDEN = DEFENSIVE | {"protects": "Yew"}
BRUISER = {"brawn": 4, "technique": 1}
HUNTERS = ["aggressive", "tactical", "skittish", "pack"]


def plays(scene, name="Xen"):
    return scene.turn(name).played_by()


def shoots(target):
    return f"Attack {target} from range"


def test_aggressive_always_uses_attack_or_special_attack():
    xen = AGGRESSIVE | special(rank=2) | quality("Healing Touch") | {"spirit": 1, "hp": 99}
    scene = fight("Xen Yew Ash", Xen=xen, zones=ground("high ground")).afflict("Xen", "poisoned")
    assert [plays(scene), plays(scene)] == [["Use Trick on Ash"], [shoots("Ash")]]


def test_aggressive_targets_whoever_dealt_it_the_most_damage():
    scene = fight("Ash Birch Xen", Xen=AGGRESSIVE | {"hp": 99}, Ash={"stage": 2})
    scene.hit("Xen", "melee")
    scene.turn("Birch").hit("Xen", successes=4)
    assert plays(scene) == [shoots("Birch")], "9 damage against 6"
    scene.turn("Ash").hit("Xen")
    assert plays(scene) == [shoots("Ash")]


@pytest.mark.parametrize(("hp", "deed"), [(5, shoots("Ash")), (4, "Retreat")])
def test_aggressive_never_retreats_unless_at_very_low_hp(hp, deed):
    assert plays(fight(Xen=AGGRESSIVE | {"current_hp": hp})) == [deed]


def test_aggressive_ignores_weaker_targets_to_focus_on_the_biggest_threat():
    scene = fight("Xen Ash Birch", Xen=AGGRESSIVE, Ash={"current_hp": 1}, Birch={"stage": 3})
    assert plays(scene) == [shoots("Birch")]


def test_aggressive_prefers_the_nearest_to_the_highest_stage():
    scene = fight("Birch Xen Ash", Xen=AGGRESSIVE, Ash={"stage": 3}).do("Move Close to Xen")
    assert plays(scene) == [shoots("Birch")]


def test_defensive_uses_defend_and_guard_frequently():
    scene = fight("Xen Zed Yew Ash", Xen=WARDEN, Zed=DEFENSIVE)
    assert [plays(scene), plays(scene)] == [["Move Close to Yew", "Guard Yew"], ["Guard Yew"]]
    assert [plays(scene, "Zed"), plays(scene, "Zed")] == [["Defend"]] * 2


def test_defensive_only_attacks_when_an_enemy_is_close():
    scene = fight("Ash Xen Birch", Xen=DEFENSIVE | special(), Ash={"current_hp": 1})
    scene.hit("Xen")
    assert plays(scene) == ["Defend"]
    assert plays(scene.turn("Birch").do("Move Close to Xen")) == ["Use Trick on Birch"]


def test_defensive_stays_near_whatever_it_is_protecting():
    scene = fight("Yew Xen Ash", Xen=WARDEN, zones=ground()).do("Reposition to There")
    assert plays(scene) == ["Reposition Close to Yew"]
    scene = fight(Xen=DEFENSIVE | {"protects": "There"}, zones=ground())
    assert [plays(scene), plays(scene)] == [["Reposition to There"], ["Defend"]]


def test_defensive_retreats_if_the_thing_it_protects_is_safe():
    scene = fight("Yew Xen Ash", Xen=WARDEN).do("Retreat")
    scene.score(2)
    assert plays(scene) == ["Retreat"]


def test_defensive_stays_when_its_ward_has_fallen():
    scene = fight("Ash Xen Yew", Xen=WARDEN, Yew={"hp": 1})
    scene.hit("Yew")
    assert plays(scene) == ["Defend"]


@pytest.mark.parametrize(
    ("feature", "deed"), [("high ground", "Take the High Ground"), ("cover", "Take Cover")]
)
def test_tactical_repositions_to_gain_advantages_before_attacking(feature, deed):
    scene = fight(Xen=TACTICAL, zones=ground(feature))
    assert [plays(scene), plays(scene)] == [[deed], [shoots("Ash")]]


def test_tactical_takes_an_advantage_first_however_late_it_starts():
    scene = fight(Xen=TACTICAL, zones=ground("high ground")).afflict("Xen", "stunned")
    assert [plays(scene), plays(scene)] == [["Take the High Ground"], [shoots("Ash")]]


def test_tactical_presses_on_once_it_has_drawn_blood():
    scene = fight("Xen Ash", Xen=TACTICAL, zones=ground("high ground"))
    scene.hit("Ash")
    assert plays(scene) == [shoots("Ash")]


def test_tactical_uses_special_attacks_with_status_effects_early():
    tricks = special("sap", rank=0)["specials"] + special(rank=5, name="Blast")["specials"]
    scene = fight(Xen=TACTICAL | {"specials": tricks})
    assert plays(scene) == ["Use Trick on Ash"]
    assert plays(scene.afflict("Ash", "weakened")) == ["Use Blast on Ash"]


def test_tactical_targets_the_weakest_or_most_vulnerable_enemy():
    scene = fight("Xen Ash Birch", Xen=TACTICAL, Birch={"current_hp": 12})
    assert plays(scene) == [shoots("Birch")]
    assert plays(scene.turn("Xen").afflict("Ash", "vulnerable")) == [shoots("Ash")]


def test_tactical_coordinates_with_allies_for_combos_and_flanking():
    def after_yews(attack):
        scene = fight("Yew Xen Ash Birch", Xen=TACTICAL, Ash={"current_hp": 12})
        scene.miss("Birch", attack)
        return plays(scene)

    assert after_yews("ranged") == [shoots("Birch")]
    assert after_yews("melee") == ["Flank Birch"]


def test_skittish_stays_at_near_or_far_when_possible():
    scene = fight(Xen=SKITTISH | BRUISER | FAR, zones=ground())
    assert [plays(scene), plays(scene)] == [["Reposition to Here"], [shoots("Ash")]]
    assert scene.detail("Xen", "close_to") == []


def test_skittish_uses_ranged_attacks_and_hit_and_run():
    scene = fight(Xen=SKITTISH | BRUISER)
    assert plays(scene) == [shoots("Ash")]
    assert plays(scene.turn("Ash").do("Move Close to Xen")) == ["Attack Ash", "Step away"]


@pytest.mark.parametrize(("hp", "deed"), [(10, shoots("Ash")), (9, "Retreat")])
def test_skittish_retreats_when_damaged_below_half_hp(hp, deed):
    assert plays(fight(Xen=SKITTISH | {"current_hp": hp})) == [deed]


@pytest.mark.parametrize(
    ("scare", "share"), [({"surprised": "foes"}, 0.5), ({"Ash": {"stage": 2}}, 0.5), ({}, 0)]
)
def test_skittish_is_easily_startled_by_surprise_or_a_higher_stage(scare, share):
    tray, met = new_tray(1), load_encounter(encounter(Xen=SKITTISH | {"agility": 30}, **scare))
    fights = Fights.set_up(met, 600, tray, layout=met.rules.layout)
    fights.step(START, tray)
    chosen = load_agent("behavior", met.rules).choose(fights[fights.column("side") == 1])
    assert np.mean(chosen == Plain.RETREAT) == pytest.approx(share, rel=0.15)


def test_skittish_has_one_chance_to_be_startled_and_not_one_a_turn():
    for seed in range(4):
        scene = fight(Xen=SKITTISH, Ash={"stage": 2}, seed=seed)
        assert plays(scene) == plays(scene) == plays(scene)


def pack(order="Xen Yew Zed Ash", **keys):
    sheets = {name: PACK | keys.pop(name, {}) for name in ("Xen", "Yew", "Zed")}
    return fight(order, **sheets, **keys)


def test_pack_always_tries_to_flank_with_at_least_one_ally():
    scene = pack()
    assert plays(scene) == [shoots("Ash"), "Move Close to Ash"]
    assert [plays(scene, "Yew"), plays(scene, "Zed")[0]] == [["Flank Ash"], shoots("Ash")]


def test_pack_focuses_fire_on_a_single_target_to_build_combos():
    scene = pack("Xen Yew Zed Ash Birch", Ash={"current_hp": 1})
    scene.miss("Birch")
    assert plays(scene, "Yew")[0] == shoots("Birch")
    assert "Yew, Attack 5d6 4+ (4 base, +1 Combo)" in scene.told()
    assert plays(scene, "Zed") == ["Flank Birch"]


def test_pack_individuals_retreat_when_isolated_from_the_pack():
    def stray():
        return pack("Zed Xen Yew Ash", Zed=FAR, zones=ground())

    assert plays(stray(), "Zed") == ["Reposition Close to Ash"], "not in round 1"
    scene = stray().next_round()
    assert [plays(scene, "Zed"), plays(scene)[0]] == [["Retreat"], shoots("Ash")]


def test_the_last_to_follow_its_pack_is_not_isolated():
    scene = pack(Ash=FAR, zones=ground()).next_round()
    crossings = [plays(scene, name) for name in ("Xen", "Yew", "Zed")]
    assert crossings == [["Reposition Close to Ash"]] * 3


def test_the_first_to_fly_ahead_is_isolated_only_if_no_one_follows():
    scene = pack(Xen=quality("Flight"), Ash=FAR, zones=ground()).next_round()
    assert plays(scene)[-1] == shoots("Ash")
    assert plays(scene) == ["Retreat"]


def test_one_that_lets_its_pack_go_is_isolated_on_its_turn_after():
    scene = pack(Ash=FAR, zones=ground()).next_round()
    plays(scene, "Xen"), plays(scene, "Yew")
    assert plays(scene.next_round(), "Zed") == ["Retreat"]


def test_a_pack_beast_that_never_had_packmates_is_not_isolated():
    assert plays(fight(Xen=PACK).next_round())[0] == shoots("Ash")


@pytest.mark.parametrize(
    ("marked", "felled", "flees"),
    [({}, "Xen", True), ({}, "Yew", False), ({"leader": True}, "Yew", True)],
)
def test_the_pack_flees_if_the_leader_is_defeated(marked, felled, flees):
    scene = pack("Ash Xen Yew Zed", Xen={"hp": 1}, Yew={"hp": 1} | marked)
    scene.hit(felled)
    assert (plays(scene, "Zed")[0] == "Retreat") == flees


def test_a_pack_beast_that_fails_to_retreat_does_not_run_at_the_enemy():
    scene = pack("Ash Xen Yew Zed", Xen={"hp": 1})
    scene.hit("Xen")
    assert plays(scene, "Zed") == ["Retreat"]


def test_one_who_could_never_pass_the_retreat_test_fights_on():
    assert plays(fight(Xen=SKITTISH | {"current_hp": 1, "agility": 1})) == [shoots("Ash")]


def test_a_binder_calls_a_fleeing_beast_back():
    assert plays(fight(Xen=SKITTISH | MIRA | {"current_hp": 1})) == ["Call Back: retreat"]


@pytest.mark.parametrize("script", HUNTERS)
def test_a_behavior_goes_after_a_far_target(script):
    scene = fight("Xen Ash", Ash=FAR, zones=ground())
    scene.played_by(script)
    assert scene.turn("Xen").played_by(script)[0] == shoots("Ash")


@pytest.mark.parametrize("script", [*HUNTERS, "greedy"])
def test_a_behavior_flies_to_a_far_target_or_uses_a_long_special(script):
    flier = fight("Xen Ash", Ash=FAR, Xen=quality("Flight"), zones=ground())
    assert flier.played_by(script) == ["Move to There", shoots("Ash")]
    sniper = fight("Xen Ash", Ash=FAR, Xen=special(reach="long"), zones=ground())
    assert sniper.played_by(script) == ["Use Trick on Ash"]


@pytest.mark.parametrize("script", ["defensive", "greedy", "turtle"])
def test_a_script_that_waits_for_a_far_target_prepares(script):
    assert fight("Xen Ash", Ash=FAR, zones=ground()).played_by(script) == ["Defend"]


def old_foe(order, script):
    """Ash is Close to Xen, has hurt it, is the weakest, and was its latest target."""
    scene = fight(order, Ash={"current_hp": 9})
    scene.hit("Xen", "melee")
    assert scene.turn("Xen").played_by(script)[0] == shoots("Ash")
    return scene


@pytest.mark.parametrize("script", [*HUNTERS, "defensive", "greedy"])
def test_a_behavior_turns_to_another_when_its_target_is_gone(script):
    scene = old_foe("Ash Birch Xen", script).turn("Ash").do("Retreat")
    scene.score(2)
    scene.turn("Birch").do("Move Close to Xen")
    assert scene.turn("Xen").played_by(script)[0] == shoots("Birch")


@pytest.mark.parametrize("script", [*HUNTERS, "defensive", "greedy"])
def test_a_behavior_still_attacks_when_its_target_is_guarded(script):
    scene = old_foe("Ash Birch Xen", script).turn("Birch").do("Move Close to Ash").do("Guard Ash")
    scene.turn("Xen").played_by(script)
    assert "Birch, Dodge" in scene.told()


def test_turtle_never_leaves_its_zone_and_otherwise_fights():
    rules = ruleset("arcana-beast")
    (everything, tray), random = fresh_fights(rules, 300, 3), np.random.default_rng(3)
    turtle, fights, beasts = load_agent("turtle", rules), everything, everything.records["beasts"]
    start, party = beasts["zone"].copy(), beasts["side"] == 0
    while len(fights := fights[~fights.over]):
        at_random = random_actions(fights.legal(), random)
        fights.step(np.where(fights.column("side") == 0, turtle.choose(fights), at_random), tray)
        assert (beasts["zone"] == start)[party].all()
    assert (beasts["zone"] != start).any()
    assert np.mean(everything.column("winner") == 1) > 0.75


@pytest.mark.parametrize("behavior", HUNTERS)
def test_no_agent_may_idle_in_character_with_its_target_far(behavior):
    table = fight("Xen Ash", zones=ground(), Xen=FAR | {"behavior": behavior}).table
    allowed = table.describe(np.flatnonzero(in_character(table.fights)[0]).tolist())
    assert {choice.text for choice in allowed} <= {"Reposition to Here", "Reposition Close to Ash"}
    assert allowed


@pytest.mark.parametrize("behavior", [*HUNTERS, None])
def test_no_agent_may_put_off_going_by_taking_the_same_ground_again(behavior):
    sheet = FAR | ({"behavior": behavior} if behavior else {})
    scene = fight("Xen Yew Ash", zones=ground(there=["high ground", "cover"]), Xen=sheet, Yew=FAR)
    while not behavior and scene.round <= ROUNDS_BEFORE_GIVING_UP:
        scene.next_round()
    start = scene.round
    while scene.table.record.beasts[scene.table.record.actor].zone == 1:
        assert scene.round <= start + 2, "one turn each for the High Ground and the Cover"
        allowed = scene.table.describe(np.flatnonzero(in_character(scene.table.fights)[0]).tolist())
        # It dawdles as long as it may: it readies itself, and then moves off if it can.
        scene.act(min(allowed, key=lambda one: ("Reposition" in one.text, one.kind == "skip")).id)
        if scene.actor != "Xen":
            scene.turn("Xen")
