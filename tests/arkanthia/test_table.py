"""Guests, and the rulings for moves, blows, tests and a sheet's numbers."""

import pytest

from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.live.rulings import apply_ruling
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.table.recorded_fight import RecordedFight
from tests.arkanthia.support import Skirmish, duel, encounter, person


def test_a_guest_goes_after_the_players_and_before_the_foes_and_carries_nothing_over():
    file = encounter([person("Ann")], [person("Bob", 1)], allies=[person("Cat"), person("Dan")])
    table = RecordedFight.begin(load_encounter(file), 0, {"manual": ["party"]})
    order = []
    for _ in range(4):
        order.append(table.actor)
        table.act(
            next(one.id for one in table.choices() if one.kind in ("attack", "pass"))
            if table.actor == "Cat"
            else 0
        )
    assert order == ["Ann", "Cat", "Dan", "Bob"]
    table.rule("test cat 10")
    assert table.roll is None, "the players roll nothing for a guest"
    assert list(referee("arkanthia").carried(table.record, table.names)) == ["Ann"]


def test_walk_spends_the_move_and_stops_at_the_range():
    scene = duel(3)
    scene.table.rule("walk 2 0")
    assert {choice.kind for choice in scene.table.choices()} == {"attack", "pass"}
    scene.table.rule("walk [2, 9]")
    assert (scene.at("Ann"), scene.now) == ([2, 2], (10, "Bob"))
    assert "Ann moves 2 m to [2, 2], 7 m short." in scene.told()


def test_distance_is_to_one_or_to_everything():
    scene = Skirmish([person("Ann")], [person("Bob", 3, 4)], objective={"escape": [-8, 0, 2]})
    assert scene.table.rule("distance ann bob") == ["Ann, at [0, 0], is 5 m from Bob."]
    assert scene.table.rule("distance ann")[0].endswith("6 m from the place, 10 m from the edge.")
    scene.table.rule("place ann place")
    assert scene.table.winner == "party"


def test_a_hit_knocks_down_or_out_where_hp_would_not():
    scene = Skirmish([person("Ann")], [person("Bob", 5), person("Cat", 5)])
    scene.table.rule("hit bob 5")
    scene.table.rule("hit cat 2d6+1")
    scene.roll(4, 5)
    assert (scene["Bob"].hp, scene["Bob"].conditions) == (8, ["down"])
    assert (scene["Cat"].hp, scene["Cat"].status) == (3, "out")


def test_a_test_counts_conditions_and_the_bonus():
    scene = duel(conditions={"Drunk": {"setback": "tests"}})
    for ruling in ("condition ann drunk for 2 turns", "bonus ann +1", "test ann 12"):
        scene.table.rule(ruling)
    assert scene.roll(11) == ["  Test [11] against 10: fails."]


def test_a_joiner_can_be_put_off_to_another_count():
    scene = Skirmish([person("Ann")], [person("Bob", 5), person("Cat", 5, joins_at=15)])
    scene.table.rule("join cat at +15")
    assert scene.passes(7)[-3:] == [(30, "Ann"), (30, "Bob"), (30, "Cat")]


def test_an_attribute_changes_what_follows_from_it_but_not_what_is_stated():
    scene = duel(3.5, {"initiative": 7})
    assert not scene.offers("attack")
    scene.table.rule("set ann dexterity 8")
    scene.table.rule("set ann strength +4")
    scene.table.rule("set ann one-handed skill 15")
    scene.table.rule("set ann sides 12")
    (attack,) = scene.offers("attack")
    assert (attack.dice, attack.odds["hit"]) == ("d12", pytest.approx(0.75 * 0.9))
    assert (scene["Ann"].max_hp, scene["Ann"].details["initiative"]) == (15, 7)
    assert scene.table.record.fighters[0].dodge == 4
    with pytest.raises(InputError, match="no d7"):
        scene.table.rule("set ann sides 7")


def test_a_group_shares_its_first_members_counts():
    rats = [person("Rat", 9, initiative=initiative) for initiative in (12, 15)]
    scene = Skirmish([person("Ann", initiative=11)], rats)
    scene.table.rule("group rats")
    assert scene.passes(4) == [(11, "Ann"), (12, "Rat 1"), (12, "Rat 2"), (22, "Ann")]


def test_a_turncoat_fights_for_the_party_and_a_surrender_meets_the_objective():
    foes = [person("Bob", 1), person("Cat", 2), person("Dan", 9)]
    scene = Skirmish([person("Ann")], foes, objective={"defeat": "Cat"})
    scene.table.rule("side bob")
    scene.passes(1)
    assert scene.plan() == ("attack", "Cat")
    scene.table.rule("surrender cat")
    assert scene.table.winner == "party"


def test_an_absent_member_is_not_shown_or_stored_until_they_join():
    judge = referee("arkanthia")
    before = load_encounter(encounter([person("Ann"), person("Cat")], [person("Bob", 5)]))
    apply_ruling(ctx := RulingContext.before(before), "remove cat")
    table = RecordedFight.begin(ctx.amended(before), 0, {})
    assert [one.name for one in table.combatants()] == ["Ann", "Bob"]
    assert list(judge.carried(table.record, table.names)) == ["Ann"]
    table.rule("join cat")
    assert list(judge.carried(table.record, table.names)) == ["Ann", "Cat"]
