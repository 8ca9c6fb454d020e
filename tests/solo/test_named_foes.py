"""Any foe, from a few words."""

import pytest

from beastmind import forecast
from beastmind.errors import InputError
from beastmind.rules.ruleset import ruleset
from beastmind.solo.named_foes import game_for, named_fight, read_foe
from beastmind.solo.partners import player_of
from tests.solo.support import Sitting
from tests.support import run

ARCANA = ruleset("arcana-beast")
arcana = pytest.mark.xdist_group("arcana-beast")


def fight_for(rules, *typed):
    return named_fight(player_of(rules, next(iter(rules.partners()))), typed, [], 1)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Bog Hag, tough, tactical", (None, "Bog Hag", False, "tough", {"behavior": "tactical"})),
        (" 2x  leeches ,MINOR,", (2, "Leech", False, "minor", {})),
        ("Ogre, Stage 2, frost", (None, "Ogre", False, None, {"stage": 2, "element": "frost"})),
        ("3 mudpups", (3, "Mudpup", True, None, {})),
        ("shellback, boss", (None, "Shellback", True, "boss", {})),
    ],
)
def test_a_foe_is_a_count_a_name_and_some_words(typed, read):
    assert read_foe(ARCANA, ARCANA.bestiary(), typed) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Hag, tuogh", 'Did you mean "tough"'),
        ("Hag, minor, boss", "one tier"),
        ("Hag, stage 9", "from 0 to 4"),
        ("Hag, stage n", "takes a number"),
        (", tough", "needs a short name"),
        ("x" * 500, "needs a short name"),
        ("24 Hags", "from 1 to 23"),
    ],
)
def test_a_slip_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_foe(ARCANA, ARCANA.bestiary(), typed)


def test_a_made_up_foe_is_fitted_to_its_tier(rules):
    wins = [
        forecast(fight_for(rules, f"Bog Hag, {tier}").encounter, "regular", fights=600).party_wins
        for tier in ("standard", "tough", "boss")
    ]
    assert wins == pytest.approx([0.875, 0.675, 0.425], abs=0.15)
    assert wins == sorted(wins, reverse=True)


@arcana
def test_a_bestiarys_sheet_is_taken_as_it_is_and_a_near_miss_is_pointed_out():
    assert fight_for(ARCANA, "2 Mudpup").draft["foes"] == [{"based_on": "Mudpup", "count": 2}]
    assert "The bestiary has Mudpup." in fight_for(ARCANA, "Mudpupp").remarks[0]
    assert game_for(["Wolf", "Bog Hag"], None, []).name == "arkanthia"
    assert game_for(["Bog Hag"], None, []) is ARCANA


def test_a_made_up_foe_is_kept_only_if_asked_and_is_then_in_the_bestiary(rules, home):
    sitting = Sitting(rules, {"kind": "named", "foes": ["<b>Hag</b>: #1, tough"]})
    hp = sitting.fight.as_at(0).combatants()[1].max_hp
    sitting.finish(win=True)
    assert not (home / "bestiary").exists()
    assert "in your bestiary now" in sitting.type("k")
    assert "already" in sitting.type("k")
    again = Sitting(rules, {"kind": "named", "foes": ["<b>hag</b>: #1"]})
    assert again.session.terms["drafted"] == []
    assert again.fight.as_at(0).combatants()[1].max_hp == hp


@arcana
def test_the_command_takes_a_partner_and_several_foes():
    foes = ["--foe", "Bog Hag, tough, tactical", "--foe", "2 Leech, minor"]
    shown = run("play", "--partner", "moss", *foes, "--seed", 1).stdout
    assert all(name in shown for name in ("> Moss", "Bog Hag (Stage 1, d6, Tactical)", "Leech 2"))
