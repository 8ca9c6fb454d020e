"""The Critical Gauge and Critical Moves."""

import re

import pytest

from tests.arcana_beast.builder import FAR, MIRA, evolves, fight, ground, sheet, weather


def filled(points, order="Ash Xen", **keys):
    """Ash's first attack rolls this many sixes, and misses."""
    xen = {"agility": 12} | keys.pop("Xen", {})
    scene = fight(order, Ash={"technique": 12}, Xen=xen, **keys)
    scene.turn("Ash").hit("Xen", successes=points, sixes=points, dodged=points)
    return scene


def moved(move, **keys):
    return filled(3, critical_moves={3: move}, **keys).next_round()


def moves_made(scene):
    return re.findall(r"^(\w+) Critical Move\.", scene.told(), re.MULTILINE)


def test_the_gauge_starts_at_zero_whatever_initiative_rolled():
    scene = fight(environment=weather("setback", 2))  # so that every success was a six
    assert "[6 6 " in scene.told()
    assert scene.gauge == 0


def test_every_party_die_of_six_or_more_adds_a_point_and_no_foes_does():
    scene = fight(Ash=MIRA | {"stage": 2})
    scene.do("Strategize").roll(6, 5, 1, 1)
    assert scene.gauge == 1
    scene.aim("Xen").roll(8, 6, 5, 1, 1)
    scene.roll(6, 6)
    assert scene.gauge == 3
    scene.turn("Xen").aim("Ash").roll(6, 6, 1)
    scene.roll(7, 4)
    assert scene.gauge == 4


def test_below_three_nothing_happens():
    assert moves_made(filled(2).next_round()) == []


def test_a_critical_move_waits_for_the_rounds_end_and_fires_once():
    scene = filled(5).turn("Xen")
    assert moves_made(scene) == []
    assert moves_made(scene.next_round()) == ["Minor"]
    assert moves_made(scene.next_round()) == ["Minor"]


def test_thresholds_reached_together_queue_one_a_round():
    scene = filled(12)
    assert [len(moves_made(scene.next_round())) for _ in range(4)] == [1, 2, 3, 3]
    assert moves_made(scene) == ["Minor", "Major", "Climactic"]


def test_each_threshold_makes_its_own_move():
    moves = {3: {"text": "Rain."}, 6: {"text": "Hail."}, 9: {"text": "Snow."}}
    told = filled(8, critical_moves=moves).next_round().next_round().next_round().told()
    assert "Minor Critical Move. Rain." in told
    assert "Major Critical Move. Hail." in told
    assert "Snow." not in told


def test_a_move_can_obscure_a_zone_which_keeps_its_features():
    scene = moved({"obscure": "Here"}, zones=ground("cover"))
    assert "Take Cover" in scene.menu()
    assert scene.aim("Xen").pool == "12d6 5+"


def test_a_move_can_change_the_terrain_and_take_away_what_it_offered():
    moves = {3: {"terrain": {"Here": ["difficult"]}}}
    scene = filled(3, critical_moves=moves, zones=ground("high ground"))
    scene.turn("Xen").do("Take the High Ground").next_round()
    assert scene.turn("Xen").miss("Ash").attack == "4d6 4+"
    assert scene.do("Move Close to Ash").wanted["purpose"] == "terrain"


@pytest.mark.parametrize(("features", "covered"), [(["cover"], True), (["difficult"], False)])
def test_cover_lasts_through_a_move_only_if_the_ground_still_offers_it(features, covered):
    scene = filled(3, critical_moves={3: {"terrain": {"Here": features}}}, zones=ground("cover"))
    scene.turn("Xen").do("Take Cover").next_round()
    assert scene.turn("Ash").miss("Xen").dodge == f"{12 + covered}d6 4+"


def test_a_move_can_change_the_environment():
    scene = moved({"environment": weather("boost", applies_to="dodge", side="foes")})
    assert scene.miss("Xen")[:2] == ("12d6 4+", "12d6 3+")


def test_reinforcements_roll_on_arrival_and_act_from_the_next_round():
    scene = moved({"reinforce": sheet("Yew", agility=3, **FAR)}, zones=ground(), surprised="foes")
    assert (scene.wanted["who"], scene.score(3)) == ("Yew", "3d6 4+")
    assert (scene.round, scene.actor, scene.detail("Yew", "zone")) == (2, "Yew", "There")
    assert scene.do("Pass").actor == "Ash"


def test_a_reinforcement_can_be_a_fresh_copy_of_a_foe():
    scene = filled(3, critical_moves={3: {"reinforce": "Xen"}}).afflict("Xen", "poisoned")
    scene.next_round().score(0)
    assert [one.hp for one in scene.table.combatants() if one.side == "foes"] == [17, 20]


def test_reinforcements_yet_to_come_do_not_keep_a_fight_open():
    scene = fight(Xen={"hp": 1}, critical_moves={3: {"reinforce": "Xen"}})
    scene.hit("Xen", successes=3, sixes=3)
    assert (scene.table.winner, len(scene.table.combatants())) == ("party", 2)


def test_a_move_can_evolve_an_enemy_without_its_trigger():
    scene = moved({"evolve": "Xen"}, Xen=evolves(trigger="gm"))
    assert (scene.detail("Xen", "stage"), scene["Xen"].hp, scene["Xen"].max_hp) == (2, 20, 30)


def test_a_move_can_change_an_enemys_element():
    scene = moved({"element": {"Xen": "water"}}, order="Ash Xen Birch", Birch={"element": "fire"})
    assert scene.turn("Birch").aim("Xen").pool == "4d6 5+"


def test_a_move_can_change_an_enemys_behavior():
    scene = moved({"behavior": {"Xen": "defensive"}}, Xen={"behavior": "aggressive"})
    assert scene.turn("Xen").played_by() == ["Defend"]


def test_a_move_does_nothing_to_an_enemy_who_is_out():
    moves = {3: {"evolve": "Xen"}}
    scene = fight("Ash Xen Yew", Xen=evolves(heals=9) | {"hp": 1}, critical_moves=moves)
    scene.hit("Xen", successes=3, sixes=3)
    assert moves_made(scene.next_round()) == ["Minor"]
    assert (scene.detail("Xen", "stage"), scene["Xen"].hp) == (1, 0)
