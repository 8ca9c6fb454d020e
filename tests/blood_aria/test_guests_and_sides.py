"""Guests, and changing sides. A Rat is threshold 10, hits for 3 and takes 5 progress."""

import pytest

from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.rulings.referee import referee
from tests.blood_aria.scenes import Night, creature, encounter, wanderer
from tests.blood_aria.test_objectives import BOSS, IMP, PAIR, pass_beats


def test_a_guest_spends_no_blood_costs_the_party_nothing_and_carries_nothing_over():
    nun = wanderer("Nun", composure=0, gifts="Foxfire")
    night = Night(allies=[nun], blood=3).press("Nun").hold("aid", "Nun")
    assert "invoke" not in night.kinds
    night.hold("strike", "Rat", 1)
    assert (night["Nun"].status, night.blood, night.table.record.costs.wounds) == ("out", 3, 0)
    assert "Nun" not in referee("blood-aria").carried(night.table.record, night.table.names)
    assert night.table.header.not_simulated == ['Nun\'s "Foxfire"']


def test_the_wound_for_running_out_of_beats_is_not_a_guests():
    night = pass_beats(Night(allies=[wanderer("Nun", composure=1)]), 20)
    assert [len(night[name].details["wounds"]) for name in ("Ai", "Nun")] == [1, 0]


@pytest.mark.parametrize(
    "written", ["Night Rat", creature("Night Rat", stats={"dex": 16, "con": 12})]
)
def test_a_creature_among_the_allies_is_a_wanderer_whose_level_is_its_stars(written):
    night = Night(allies=[written], foes=[IMP]).press().hold("aid", "Night Rat")
    assert (night["Night Rat"].max_hp, night.asked("strike", "Imp")[0]) == (6 + 1 + 3, 3 + 1)


def test_a_bad_ally_gets_its_cause():
    with pytest.raises(InputError, match='"stats" is missing'):
        load_encounter(encounter(allies=[{"name": "Nun", "role": "healer"}]))


def test_changing_sides_keeps_the_share_of_the_bar_and_changing_back_the_sheet():
    party = [wanderer(level=4, gifts="Foxfire", composure=5), wanderer("Bo")]
    night = Night(party, blood=1).press()
    night.rule("side ai")
    assert (night["Ai"].side, night["Ai"].hp, night["Ai"].max_hp) == ("foes", 3, 2 + 3)
    night.table.names.from_stored(night.table.names.to_stored())
    night.rule("side ai")
    assert (night["Ai"].hp, night["Ai"].max_hp, "invoke" in night.kinds) == (5, 10, True)


def test_a_creature_that_changes_sides_brings_its_effect_and_presses_no_more():
    night = Night(
        PAIR, [creature(effect="Hexed"), creature("Imp")], conditions={"Hexed": {"damage": 1}}
    )
    night.press().rule("side rat")
    assert night.asked("strike", "Imp")[1] == 10, "Ai is no longer outnumbered"
    night.hold("read", "Imp", 10).hold("read", "Imp", 10).press()
    assert night.hold("aid", "Bo").hold("aid", "Ai").hold("strike", "Imp", 9)["Imp"].conditions == [
        "read",
        "Hexed",
    ]


def test_add_puts_a_creature_on_either_side():
    night = Night()
    night.rule("add 2 ash hound party")
    hounds = [(one.side, one.max_hp) for one in night.table.combatants() if "Hound" in one.name]
    assert hounds == [("party", 6 + 0 + 2)] * 2


def test_a_bosss_surrender_wins_the_scene():
    night = Night(foes=[BOSS, IMP])
    night.rule("surrender abbot")
    assert night.table.winner == "party"


def test_a_creature_that_changes_sides_on_its_turn_waits_for_the_others_to_press():
    night = Night(foes=[creature(), IMP])
    night.rule("side rat")
    assert (night.table.actor, night.press().table.actor) == ("Imp", "Ai")
