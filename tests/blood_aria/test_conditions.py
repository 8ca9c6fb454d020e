"""A file's own conditions. A Rat is threshold 10, hits for 3 and takes 5 progress."""

import pytest

from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from tests.blood_aria.scenes import Night, creature, encounter, wanderer
from tests.blood_aria.test_objectives import PAIR, pass_beats

BURNING = {"Burning": {"damage": 2, "turns": 2}}


def under(parts, bearer, party=None, foes=None):
    night = Night(party, foes, conditions={"Hexed": parts})
    night.rule(f"condition {bearer} hexed")
    return night


@pytest.mark.parametrize(("face", "conditions"), [(6, ["Burning"]), (7, [])])
def test_only_a_creatures_clean_hit_inflicts(face, conditions):
    night = Night(foes=[creature(effect="burning")], conditions=BURNING)
    assert night.press().hold("strike", "Rat", face)["Ai"].conditions == conditions


def test_damage_comes_with_each_of_the_next_turns_and_never_wounds():
    night = Night(foes=[creature(effect="Burning")], conditions=BURNING)
    night.press().hold("strike", "Rat", 1)
    left = [night["Ai"].hp] + [pass_beats(night, 1)["Ai"].hp for _ in range(3)]
    assert (left, night["Ai"].details["wounds"], night["Ai"].conditions) == ([4, 2, 0, 0], [], [])


def test_renewing_a_condition_skips_no_damage_and_adds_no_turns():
    night = Night([wanderer(max_composure=30)], [creature(effect="Burning")], conditions=BURNING)
    night.press().hold("strike", "Rat", 1).press().hold("strike", "Rat", 1)
    assert pass_beats(night, 3)["Ai"].hp == 30 - 2 * 3 - 3 * 2


def test_damage_on_the_last_beat_can_still_win():
    night = Night(
        [wanderer(effect="Burning")],
        [creature(progress=3)],
        conditions=BURNING,
        house_rules={"beat_limit": 2},
    )
    night.press().hold("strike", "Rat", 10)
    assert (pass_beats(night, 1).table.winner, night["Ai"].details["wounds"]) == ("party", [])


@pytest.mark.parametrize(
    ("parts", "bearer", "edges", "strike", "read"),
    [
        ({"setback": "attack"}, "ai", 0, -1, 0),
        ({"boost": "all"}, "ai", 0, 1, 1),
        ({"boost": "all"}, "ai", 2, 2, 2),  # the cap
        ({"setback": "read"}, "ai", 3, 2, 1),  # after the cap
        ({"dice": {"all": -2, "read": 1}}, "ai", 0, -2, 1),
        ({"setback": "dodge"}, "rat", 0, 1, 0),
        ({"boost": "dodge"}, "rat", 0, -1, 0),
    ],
)
def test_parts_become_edges_in_the_roll_and_in_its_odds(parts, bearer, edges, strike, read):
    night = under(parts, bearer, [wanderer(edges=[*"abc"[:edges]])]).press()
    assert (night.asked("strike")[0], night.asked("read")[0]) == (strike, read)
    works = sum(face + strike - 10 > -4 for face in range(1, 11)) / 10
    assert night.offers("strike")[0].odds["hit"] == works


@pytest.mark.parametrize(
    ("parts", "bearer", "bonus"),
    [({"setback": "attack"}, "rat", -1), ({"setback": "dodge"}, "ai", 1)],
)
def test_a_lunge_takes_edges_too(parts, bearer, bonus):
    night = under(parts, bearer, PAIR)
    assert f"{70 + 10 * bonus}% to take 3 composure if unanswered" in night.offers("press")[0].facts
    night.press().hold("aid", "Bo").hold("aid", "Ai")
    assert night.wanted["bonus"] == bonus


def test_one_who_cannot_act_loses_exactly_its_turns():
    night = under({"no_action": True}, "ai", PAIR).press()
    assert night.table.actor == "Bo"
    assert night.hold("read", "Rat", 10).press().table.actor == "Ai"


def test_a_creature_that_cannot_act_presses_no_one_and_deals_no_hit():
    night = under({"no_action": True}, "rat").hold("strike", "Rat", 1)
    assert (night["Ai"].hp, night.beat, night.table.actor) == (7, 2, "Rat")


def test_one_who_cannot_move_neither_maneuvers_nor_leaves():
    assert under({"no_move": True}, "rat", PAIR).kinds == {"press"}
    assert under({"no_move": True}, "rat").table.actor == "Ai"  # it could only press her
    assert not {"maneuver", "withdraw"} & under({"no_move": True}, "ai").press().kinds


def test_once_means_once():
    night = Night([wanderer(effect="Hexed")], conditions={"Hexed": {"damage": 1, "once": True}})
    for _ in range(3):
        night.press().hold("strike", "Rat", 10)
    assert night["Rat"].hp == 5 - 3 - 1


def test_a_helpful_condition_goes_to_its_user_or_to_the_one_guarded():
    charm = {"name": "Charm", "applies_to": ["guard", "read"], "effect": "Blessed"}
    party = [wanderer(edges=charm), wanderer("Bo"), wanderer("Cho", edges=charm)]
    night = Night(party, conditions={"Blessed": {"heal": 1}}).press()
    night.hold("guard", "Bo", 10).hold("aid", "Ai").hold("read", "Rat", 10)
    blessed = [one.name for one in night.table.combatants() if "Blessed" in one.conditions]
    assert blessed == ["Cho"], "Bo's turn has come and gone"
    assert "Bo is now Blessed" in night.told()


def test_prose_is_listed_and_read_out_and_a_near_miss_is_an_error():
    scene = encounter(foes=[creature(effect=["steals a name", "Burning"])], conditions=BURNING)
    assert load_encounter(scene).not_simulated == ['Rat\'s "steals a name"']
    night = Night(foes=scene["foes"], conditions=BURNING).press().hold("strike", "Rat", 1)
    assert "Rat's effect: steals a name." in night.told()
    with pytest.raises(InputError, match=r'foes.0.effect: .* Did you mean "Burning"'):
        load_encounter(encounter(foes=[creature(effect="burnnig")], conditions=BURNING))


def test_an_exported_effect_that_is_not_text_is_kept():
    scene = load_encounter(encounter(foes=[creature(effect=[{"id": 3}])]))
    assert scene.not_simulated == ['Rat\'s "effect"']


def test_a_scene_uses_fifteen_of_any_number_of_conditions():
    many = {f"Hex {letter}": {"damage": 1} for letter in "abcdefghijklmnopq"}
    night = Night(foes=[creature(effect=[*many][2:])], conditions=many)
    night.rule("condition ai hex q 2")
    assert night["Ai"].conditions == ["Hex q"]
    with pytest.raises(InputError, match="at most 15"):
        night.rule("condition ai hex a")


@pytest.mark.parametrize("script", ["greedy", "aggressive"])
def test_a_script_pays_blood_for_a_gift_only_if_its_condition_is_worth_it(script):
    def choice(gift):
        party = [wanderer(strength=16, gifts=gift)]
        night = Night(party, [creature(progress=8)], conditions=BURNING, blood=3).press()
        return night.table.suggest(load_agent(script, night.table.rules)).kind

    assert choice({"name": "Foxfire", "effect": "Burning"}) == "invoke" != choice("Foxfire")
