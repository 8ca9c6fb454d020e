"""Attributes, movement, attacks, wounds and Medicine, each rule by its name."""

import icepool
import pytest

from beastmind.games.arkanthia.features.observe import General, Row
from tests.arkanthia.support import (
    BOW,
    DODGED,
    HIT,
    MISS,
    NOT_DODGED,
    SWORD,
    Skirmish,
    duel,
    person,
)

ARCHER = {"weapons": [BOW]}


def test_hp_range_dodge_and_initiative_follow_from_the_attributes():
    scene = duel(20, {"strength": 5, "dexterity": 8, "constitution": 3, "level": 3})
    assert scene["Ann"].max_hp == (5 / 2 + 3 / 4) * 3 + 10
    assert scene.now == (10 + 5 / 2 - 8 / 2, "Ann")
    scene.choose("move", "Bob", name="run")
    assert scene.at("Ann") == [(3 + 8) / 2, 0]
    scene = duel(foe={"dexterity": 7, "initiative": 11})
    scene.choose("attack")
    scene.roll(HIT)
    assert scene.wanted["target"] == 3


def test_an_attack_includes_a_step_of_half_of_range():
    assert not duel(3.01).offers("attack")
    scene = duel(3)
    scene.choose("attack")
    scene.roll(MISS)
    assert (scene.at("Ann"), scene.now) == ([2, 0], (10, "Bob"))


@pytest.mark.parametrize(("gap", "actor"), [(3, "Ann"), (3.01, "Bob")])
def test_moving_more_than_half_of_range_takes_the_turn(gap, actor):
    scene = duel(gap)
    scene.choose("move", "Bob", name="run")
    assert scene.now == (10, actor)


def test_a_move_and_the_step_of_an_action_share_half_of_range():
    foes = [person("Bob", 2.5), person("Cal", 3), person("Dee", -2)]
    scene = Skirmish([person("Ann")], foes)
    assert len(scene.offers("attack")) == 3
    scene.choose("move", "Bob", name="run")
    assert [choice.target for choice in scene.table.choices()] == [None, "Bob", "Cal"]


def test_distance_is_a_straight_line():
    scene = Skirmish([person("Ann", range=5)], [person("Bob", 6, 8)])
    assert scene["Bob"].tags == ["10 m"]
    scene.choose("move", "Bob", name="run")
    assert scene.at("Ann") == [3, 4]


@pytest.mark.parametrize("gap", [1, 6])
def test_a_stalker_stops_just_beyond_the_targets_strike(gap):
    scene = duel(gap)
    scene.choose("move", "Bob", name="stalk")
    assert scene.at("Ann") == [pytest.approx(gap - 3.1), 0]
    assert scene.now == (10, "Bob")
    assert not scene.offers("attack")


def test_the_longest_melee_weapon_says_what_is_safe_and_not_the_strongest():
    """Bob steps 2 m, and his weak whip reaches 3 m more."""
    whip = {"name": "whip", "kind": "one-handed", "skill": 5, "damage": "d4", "reach": 3}
    scene = duel(8, foe={"weapons": [SWORD, whip]})
    assert "Bob can strike there" in scene.offers("move", "Bob", name="run")[0].facts
    scene.choose("move", "Bob", name="stalk")
    assert (scene.at("Ann"), scene.now) == ([pytest.approx(8 - 5.1), 0], (10, "Bob"))
    assert not scene.offers("attack")


def test_backing_away_veers_along_an_edge_and_never_leaves_the_field():
    scene = duel(field={"x": [0, 9], "y": [-1, 9]})
    scene.choose("move", name="run back")
    assert (scene.at("Ann"), scene["Ann"].status) == ([0, 4], "active")


def test_leaving_the_field_is_fleeing():
    scene = duel(field={"x": [-6, 9], "y": [-9, 9]})
    scene.choose("retreat")
    assert (scene.at("Ann"), scene["Ann"].status) == ([-4, 0], "active")
    scene.choose("pass")
    scene.choose("retreat")
    assert (scene["Ann"].status, scene.table.winner) == ("fled", "foes")


@pytest.mark.parametrize(
    ("kind", "sides", "reach"),
    [("fist", 4, 1), ("thrown", 4, 8), ("bow", 6, 20), ("one-handed", 8, 1), ("two-handed", 12, 1)],
)
def test_each_weapon_has_its_die_and_reach(kind, sides, reach):
    hero = {"weapons": [{"kind": kind, "skill": 10}]}
    assert not duel(reach + 2.01, hero).offers("attack")
    scene = duel(reach + 2, hero)
    scene.choose("attack", weapon=kind)
    scene.roll(HIT)
    scene.roll(NOT_DODGED)
    assert (scene.wanted["dice"], scene.wanted["sides"]) == (1, sides)


def test_every_weapon_in_reach_is_offered_once_and_agents_take_the_strongest():
    scene = duel(hero={"weapons": [SWORD, {"kind": "two-handed", "skill": 10}]})
    offered = {choice.details["weapon"]: choice.id for choice in scene.offers("attack")}
    allowed = scene.table.fights.legal()[0]
    assert len(scene.offers("attack")) == 2
    assert [name for name in offered if allowed[offered[name]]] == ["two-handed"]
    scene.hit("Bob", 3, weapon="one-handed")
    assert "Damage d8 [3]" in scene.told()


def test_no_shooting_with_an_enemy_in_melee_reach():
    scene = Skirmish([person("Ann", **ARCHER)], [person("Bob", 1), person("Cal", 9)])
    assert [choice.details["weapon"] for choice in scene.offers("attack")] == ["fist"]
    scene.choose("move", name="step back")
    assert len(scene.offers("attack", weapon="bow")) == 2


def test_a_bow_has_ten_arrows():
    scene = duel(9, ARCHER)
    for _ in range(10):
        scene.choose("attack", weapon="bow")
        scene.roll(MISS)
        scene.choose("pass")
    assert not scene.offers("attack")


@pytest.mark.parametrize(
    ("skill", "face", "hits"), [(10, 10, 1), (10, 11, 0), (25, 19, 1), (25, 20, 0)]
)
def test_an_attack_hits_at_or_under_the_skill_and_a_twenty_misses(skill, face, hits):
    scene = duel(hero={"weapons": [SWORD | {"skill": skill}]})
    scene.choose("attack")
    scene.roll(face)
    assert scene.table.waiting == ("roll" if hits else "choice")


@pytest.mark.parametrize("face", [HIT, 1])
def test_a_dodge_avoids_any_hit(face):
    scene = duel()
    scene.choose("attack")
    scene.roll(face)
    scene.roll(DODGED)
    assert (scene.table.waiting, scene["Bob"].hp) == ("choice", 13)


def test_a_natural_one_doubles_the_dice_but_not_the_bonus():
    scene = duel(hero={"weapons": [SWORD | {"damage": "2d4+1"}]})
    scene.choose("attack")
    scene.roll(1)
    scene.roll(NOT_DODGED)
    assert "  Damage 4d4+1 [1 2 1 3] +1 = 8.  Bob 5/13." in scene.roll(1, 2, 1, 3)


@pytest.mark.parametrize(
    ("hp", "damage", "down"), [(12, 4, 1), (12.25, 4, 0), (13, 5, 1), (13, 4, 0)]
)
def test_a_third_of_maximum_hp_knocks_down_and_suspends_one_turn(hp, damage, down):
    scene = duel(hero={"initiative": 9}, foe={"hp": hp})
    scene.hit("Bob", damage)
    turns = [(10, "Bob"), (18, "Ann"), (20, "Bob")][down:]
    assert scene.passes(len(turns)) == turns


def test_there_is_no_dodge_while_down():
    scene = duel(hero={"initiative": 4})
    scene.hit("Bob", 5)
    assert scene["Bob"].conditions == ["down"]
    scene.choose("attack")
    scene.roll(HIT)
    assert scene.wanted["purpose"] == "damage"


def test_no_one_loses_two_turns_running():
    scene = duel(foe={"hp": 24}, hero={"weapons": [SWORD | {"damage": "d12"}]})
    scene.hit("Bob", 8)
    scene.hit("Bob", 8)
    assert scene.passes(1) == [(20, "Bob")]
    scene.table.rule("hp Bob 24")
    scene.hit("Bob", 8)
    assert scene.now == (40, "Ann")


@pytest.mark.parametrize(
    ("foe", "damage", "status"),
    [
        ({"hp": 8}, 6, "out"),
        ({"hp": 8.25}, 6, "active"),
        ({"hp": 20, "current_hp": 5}, 3, "active"),
        ({"hp": 20, "current_hp": 4.75}, 3, "out"),
    ],
)
def test_unconscious_after_a_hit_of_three_quarters_or_below_a_tenth(foe, damage, status):
    scene = duel(foe=foe)
    scene.hit("Bob", damage)
    assert (scene["Bob"].status, scene.table.winner) == (
        status,
        "party" if status == "out" else None,
    )


def test_medicine_wakes_each_character_once_and_may_be_tried_again():
    party = [
        person("Ann", medicine=12, initiative=3),
        person("Cy", -3, hp=20, current_hp=0, initiative=7),
    ]
    scene = Skirmish(party, [person("Bob", -4, initiative=8)])
    scene.choose("medicine", "Cy")
    scene.roll(13)
    assert (scene["Cy"].status, scene.at("Ann")) == ("out", [-2, 0])
    scene.choose("medicine", "Cy")
    scene.roll(12)
    assert (scene["Cy"].hp, scene.passes(1)) == (5, [(7, "Cy")])
    scene.hit("Cy", 4)
    assert (scene["Cy"].status, scene.now) == ("out", (9, "Ann"))
    assert not scene.offers("medicine")


@pytest.mark.parametrize(("medicine", "gap"), [(0, 1), (12, 3.01)])
def test_medicine_needs_the_skill_and_a_patient_in_reach(medicine, gap):
    party = [person("Ann", medicine=medicine), person("Cy", gap, current_hp=0)]
    assert not Skirmish(party, [person("Bob", 9)]).offers("medicine")


def test_a_medic_wakes_no_enemy():
    foes = [person("Bob", 9), person("Cal", 1, current_hp=0)]
    assert not Skirmish([person("Ann", medicine=12)], foes).offers("medicine")


@pytest.mark.parametrize("damage", ["d4", "d12", "2d6+3", "3d4-3", "6d20"])
@pytest.mark.parametrize(
    ("skill", "dodge", "hp", "most"), [(14, 3, 13, 13), (22, 0, 6.25, 30), (1, 9, 90, 99)]
)
def test_odds_equal_icepools(damage, skill, dodge, hp, most):
    number, rest = damage.split("d")
    sides, bonus = int(rest.replace("-", "+").split("+")[0]), int(rest.lstrip("0123456789") or 0)
    dice = int(number or 1) @ icepool.d(sides)

    def dealt(attack, evasion):
        if attack > skill or attack == 20 or evasion <= dodge:
            return -1
        return (2 @ dice if attack == 1 else dice) + bonus

    result = icepool.map(dealt, icepool.d20, icepool.d20)
    out = result.map(lambda hit: hit >= 0 and (4 * hit >= 3 * most or 10 * (hp - hit) < most))
    weapon = SWORD | {"skill": skill, "damage": damage}
    scene = duel(hero={"weapons": [weapon]}, foe={"dodge": dodge, "hp": most, "current_hp": hp})
    assert scene.offers("attack")[0].odds == pytest.approx(
        {
            "hit": float((result >= 0).probability(True)),
            "damage": float(result.map({-1: 0}).mean()),
            "knockout": float(out.probability(True)),
        },
        abs=1e-12,
    )


def test_the_observation_holds_the_odds_that_are_shown():
    scene = duel()
    row = scene.table.fights.observe()[0][General.END + Row.END :]
    # 12 damage fells 13 HP. 5 knocks down, and 10, which takes doubled dice, knocks out.
    knockout = 0.9 * 1 / 20 * 28 / 64
    heavy = 0.9 * (9 / 20 * 4 / 8 + 1 / 20 * 58 / 64)
    expected = [0.45, 0.9 * 11 / 20 * 4.5 / 12, knockout, heavy - knockout, 0, 0, 0, 0]
    assert row[Row.ODDS : Row.STANDING] == pytest.approx(expected)
    assert scene.offers("attack")[0].odds["knockout"] == pytest.approx(knockout)


def test_the_menu_keeps_its_keys_and_an_archer_steps_back_and_shoots_in_one_choice():
    def menu(gap):
        table = duel(gap, {"weapons": [BOW, SWORD]}).table
        return {entry.key: entry for entry in table.narrator.menu(table.fights).entries}

    near, far = menu(1), menu(9)
    assert (near["1"].label, far["1"].label) == (
        "Strike Bob (one-handed)",
        "Run to Bob (5 m off, safe)",
    )
    assert ("2" in near, far["2"].label) == (False, "Shoot Bob (bow)")
    assert (near["3"].label, len(near["3"].plan)) == ("Step back, shoot Bob (bow)", 2)
    assert near["10"].label == far["10"].label == "Flee"
