"""A GM's rulings, and what carries between fights."""

import pytest

from beastmind.analysis.simulation import sheets_of, what_ifs
from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.table.players_view import players_log
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.typed_turns import read_turn
from tests.arkanthia.support import BOW, HIT, MISS, SWORD, Skirmish, duel, encounter, person
from tests.support import carried_into


def three():
    return Skirmish([person("Ann")], [person("Bob", 1), person("Cal", 2)])


def test_hp_goes_in_quarters_and_knocks_out_and_brings_round():
    scene = three()
    scene.table.rule("hp Bob -11.75")
    assert (scene["Bob"].hp, scene["Bob"].status) == (1.25, "out")
    assert "only Medicine wakes" in "".join(scene.table.rule("hp Bob 6"))
    assert scene.passes(4) == [(10, "Ann"), (10, "Bob"), (10, "Cal"), (20, "Ann")]
    with pytest.raises(InputError, match=r"steps of 0\.25"):
        scene.table.rule("hp Bob 6.1")


def test_a_new_initiative_neither_skips_nor_repeats_a_turn_on_this_count():
    scene = three()
    scene.table.rule("initiative Ann 5")
    scene.table.rule("initiative Bob 7")
    assert scene.passes(5) == [(10, "Ann"), (10, "Bob"), (10, "Cal"), (14, "Bob"), (15, "Ann")]


def test_turn_moves_one_turn_and_order_settles_ties():
    scene = three()
    scene.table.rule("turn Bob +2")
    scene.table.rule("order Cal first")
    assert [name for _, name in scene.passes(2)] == ["Ann", "Cal"]
    assert scene.passes(4) == [(12, "Bob"), (20, "Ann"), (20, "Cal"), (20, "Bob")]


def test_one_who_is_added_is_fresh_and_acts_at_its_next_multiple():
    scene = duel(foe={"initiative": 4, "weapons": [BOW], "current_hp": 5}, gap=9)
    scene.choose("attack")
    scene.roll(MISS)
    scene.table.rule("add bob -3 2")
    added = scene["Bob 2"]
    assert (added.hp, added.details["ammo"], scene.at("Bob 2")) == (13, {"bow": 10}, [-3, 2])
    assert scene.passes(4) == [(8, "Bob"), (10, "Ann"), (12, "Bob"), (12, "Bob 2")]


def test_one_of_the_cast_can_be_added_to_either_side():
    scene = duel(9)
    scene.table.rule("add wolf near ann")
    scene.table.rule("add ysolde party [-2, 0]")
    assert (scene["Wolf"].side, scene.at("Wolf")) == ("foes", [1, 0])
    assert (scene["Ysolde"].side, scene.at("Ysolde")) == ("party", [-2, 0])


def test_a_full_fight_gives_a_fallen_foes_place_to_a_new_one():
    scene = Skirmish([person("Ann")], [person("Bob", 5, count=23)])
    scene.table.rule("hp Bob 23 0")
    scene.table.rule("add Bob")
    assert scene["Bob 24"].status == "active"


@pytest.mark.parametrize("typed", ["2.5 -1", "[2.5, -1]", "2.5,-1"])
def test_place_changes_what_can_be_done_at_once(typed):
    scene = duel(9)
    scene.table.rule(f"place bob {typed}")
    assert scene.at("Bob") == [2.5, -1]
    assert scene.offers("attack")


def test_a_place_off_the_field_is_obeyed_with_a_remark():
    scene = duel()
    assert "off the field" in "".join(scene.table.rule("place ann -30 0"))
    scene.choose("retreat")
    assert scene["Ann"].status == "fled"


def test_down_costs_the_next_turn_and_can_be_lifted():
    scene = three()
    for ruling in ("condition Bob down", "condition Cal down", "condition Cal no down"):
        scene.table.rule(ruling)
    assert scene.passes(4) == [(10, "Ann"), (10, "Cal"), (20, "Ann"), (20, "Bob")]


def test_knocking_the_actor_down_costs_one_turn_and_not_two():
    scene = duel()
    scene.table.rule("condition Ann down")
    assert scene.passes(2) == [(10, "Bob"), (20, "Ann")]


def test_range_and_ammo():
    scene = duel(5, {"weapons": [BOW]})
    scene.table.rule("ammo ann 0")
    assert not scene.offers("attack")
    scene.table.rule("range ann +4")
    assert [choice.details["weapon"] for choice in scene.offers("attack")] == ["fist"]


def test_a_bonus_is_in_the_odds_and_lasts_one_roll():
    scene = duel()
    assert read_turn(scene.table, "a bob +4")[0] == "bonus Ann +4"
    scene.table.rule("bonus Ann +4")
    scene.table.rule("bonus Bob -2")
    assert scene.offers("attack")[0].odds["hit"] == pytest.approx(14 / 20)
    scene.choose("attack")
    scene.roll(14)
    scene.roll(1)
    scene.roll(1)
    scene.choose("pass")
    assert scene.offers("attack")[0].odds["hit"] == pytest.approx(10 / 20 * 18 / 20)


def test_a_joiner_can_be_brought_in_early_or_called_off():
    foes = [person("Bob", 9), person("Cal", 1, joins_at=50), person("Dee", 1, joins_at=15)]
    scene = Skirmish([person("Ann")], foes)
    scene.table.rule("join Cal")
    scene.table.rule("remove Dee")
    assert [name for _, name in scene.passes(6)] == ["Ann", "Bob", "Ann", "Bob", "Cal", "Ann"]


def test_the_what_ifs_count_those_who_join():
    late = load_encounter(encounter([person("Ann")], [person("Bob", 9, count=2, joins_at=15)]))
    fewer, more = (sheets_of(one, "foes") for one in what_ifs(late).values())
    assert [one.status for one in fewer] == ["active", "fled"]
    assert len(more) == 3


def test_players_see_a_foes_dice_but_not_its_skills_or_hp():
    scene = duel()
    scene.table.configure({"players_view": True})
    scene.choose("attack")
    for face in (HIT, 7, 2):
        scene.roll(face)
    assert players_log(scene.table)[-2:] == [
        "  Attack [10] against 10: a hit.  Dodge [7]: fails.",
        "  Damage d8 [2] = 2.",
    ]


@pytest.mark.parametrize(
    ("rest", "hp", "status", "arrows"),
    [(None, 0, "out", 4), ("short", 5, "active", 4), ("long", 20, "active", 10)],
)
def test_what_a_beaten_party_takes_to_the_next_fight(rest, hp, status, arrows):
    fight = load_encounter(encounter([person("Ann", hp=20, weapons=[BOW])], [person("Bob", 9)]))
    table = RecordedFight.begin(fight, 0, {"party": "test"})
    for ruling in filter(None, ["ammo Ann 4", "hp Ann 0", rest and f"rest {rest}"]):
        table.rule(ruling)
    assert table.winner == "foes"
    (ann,) = sheets_of(carried_into(fight, table), "party")
    assert (ann.hp, ann.status, ann.details["ammo"]) == (hp, status, {"bow": arrows})


@pytest.mark.parametrize(("line", "weapon"), [("shoot bob", "bow"), ("strike bob", "one-handed")])
def test_an_attack_can_be_typed_as_the_list_words_it(line, weapon):
    scene = duel(3, hero={"weapons": [SWORD, BOW]})
    assert read_turn(scene.table, line) == [scene.offers("attack", weapon=weapon)[0].id]
