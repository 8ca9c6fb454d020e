"""The scripts with home-made effects and objectives, and random home-made fights played live."""

import json
import random

import pytest

import beastmind
from beastmind.rules.encounters import load_encounter
from beastmind.rules.invariants import check_invariants
from beastmind.rules.text.narrator import legal_actions
from beastmind.table.server import Server
from tests.arcana_beast.builder import FAR, binder, encounter, fight, ground, quality, special
from tests.arcana_beast.home_made import random_encounter

SCRIPTS = ["greedy", "aggressive", "defensive", "tactical", "skittish", "pack"]
DYING = {"current_hp": 2}
WEAK = {"brawn": 1, "technique": 1}
ZONES = {"zones": ground()}


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_healer_heals_an_ally_who_is_about_to_fall_and_no_one_who_is_whole(script):
    healer = special("heal 10") | WEAK
    assert "Use Trick on Birch" in fight("Ash Birch Xen", Ash=healer, Birch=DYING).played_by(script)
    assert not any("Trick" in one for one in fight("Ash Birch Xen", Ash=healer).played_by(script))


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_weak_summoner_summons_and_a_shield_is_not_raised_twice(script):
    assert "Use Trick" in fight(Ash=special("summon Xen") | WEAK).played_by(script)
    scene = fight(Ash=special("shield 10", "self") | WEAK)
    assert "Use Trick" in scene.played_by(script)
    assert "Use Trick" not in scene.turn("Ash").played_by(script)


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_flask_finishes_the_foe_that_it_can(script):
    flask = binder(items=[{"name": "Flask", "effect": "4 damage"}])
    assert fight("Ash Xen Yew", Ash=flask, Yew=DYING).played_by(script)[0] == "Use Flask on Yew"


@pytest.mark.parametrize("script", ["greedy", "aggressive", "tactical", "skittish", "pack"])
def test_a_blast_is_used_on_a_crowd_of_foes_and_not_on_a_crowd_of_friends(script):
    blast = special(targets="all in zone")
    assert any("Trick" in one for one in fight("Ash Xen Yew Zed", Ash=blast).played_by(script))
    among_friends = fight("Ash Birch Cedar Xen", Ash=blast).played_by(script)
    assert not any("Trick" in one for one in among_friends)


def test_greedy_prefers_the_foe_without_armor():
    assert "Attack Yew from range" in fight("Ash Xen Yew", Xen=quality(effect="armor 5")).played_by(
        "greedy"
    )


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("objective", [{"escape": "There"}, {"hold": "There", "rounds": 3}])
def test_the_party_heads_for_the_place(script, objective):
    assert "Reposition to There" in fight(objective=objective, **ZONES).played_by(script)


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_party_is_not_drawn_off_the_place_and_the_foes_come_to_take_it(script):
    scene = fight(Xen=FAR, objective={"hold": "Here", "rounds": 3}, **ZONES)
    assert scene.played_by(script) == ["Defend"]
    assert "Reposition to Here" in scene.played_by(script)


@pytest.mark.parametrize("script", ["greedy", "aggressive", "tactical", "skittish", "pack"])
def test_each_side_goes_for_the_one_that_decides_the_fight(script):
    tough = {"hp": 30}
    party = fight("Ash Xen Yew", Yew=tough, objective={"defeat": "Yew"}).played_by(script)
    foes = fight("Xen Ash Birch", Birch=tough, objective={"protect": "Birch"}).played_by(script)
    assert "Yew" in party[0]
    assert "Birch" in foes[0]


@pytest.mark.parametrize(
    ("effect", "reach", "guards"),
    [(None, "long", True), (None, "ranged", False), ("area", "long", False)],
)
def test_a_frail_ward_is_guarded_from_the_attacks_that_a_guard_can_draw(effect, reach, guards):
    keys = {
        "Birch": {"hp": 8},
        "Xen": FAR | special(effect, reach),
        "objective": {"protect": "Birch"},
    }
    assert ("Guard Birch" in fight("Ash Birch Xen", **keys, **ZONES).played_by("greedy")) == guards


def test_an_outmatched_party_plays_for_time_and_a_stronger_one_fights():
    keys = {"objective": {"survive": 3}, **ZONES}
    assert fight(Xen={"hp": 99, "brawn": 9}, **keys).played_by("greedy") == ["Reposition to There"]
    assert fight(Xen=WEAK, **keys).played_by("greedy") == ["Attack Xen from range"]


@pytest.mark.parametrize("seed", range(12))
def test_a_random_home_made_fight_can_be_played_told_and_explained(seed):
    rng = random.Random(seed)
    met = load_encounter(random_encounter(rng))
    live = beastmind.start(met, seed=seed).fight
    for _ in range(40):
        if live.waiting != "choice":
            break
        legal, before = legal_actions(live.fights), live.fights.copy()
        assert [choice.id for choice in live.choices()] == legal
        assert {one.id for one in live.narrator.refusals(live.fights)}.isdisjoint(legal)
        assert live.menu().entries
        assert all(view.about for view in live.combatants())
        live.act(rng.choice(legal))
        check_invariants(met.rules, live.fights, before)


def test_pass_ends_the_turn_of_someone_who_has_no_action():
    frozen = {"Frozen": {"no_action": True}}
    server, met = Server(), encounter(Ash={"agility": 30}, conditions=frozen)
    requests = [
        {"op": "start", "encounter": met, "seed": 1, "save": False},
        {"op": "command", "text": "condition ash frozen"},
        {"op": "turn", "text": "pass"},
    ]
    replies = [server.reply(json.dumps(one).encode()) for one in requests]
    assert [one.get("actor") for one in replies] == ["Ash", "Ash", "Xen"]
