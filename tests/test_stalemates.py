"""Fights that agents cannot finish: their forecast, and the autopilots that stop."""

import json
from collections import Counter

import pytest

import beastmind
from beastmind.analysis import stalemates, tuning
from beastmind.analysis.simulation import FightStats
from beastmind.errors import InputError
from beastmind.rules.core import Winner
from beastmind.rules.encounters import load_encounter
from beastmind.rules.ruleset import ruleset
from beastmind.table.recorded_fight import RecordedFight
from tests.coaching import SETTINGS, played
from tests.talking import talk

# A Defensive combatant attacks only those who come to it, and an unarmed Skittish one never comes.
STALLED = {
    "arcana-beast": {"party": ["Burrbit"], "foes": ["Wyrmling"]},
    "arkanthia": {
        "system": "arkanthia",
        "party": [{"based_on": "Footpad", "name": "Ann", "behavior": "skittish"}],
        "foes": [{"based_on": "Footpad", "name": "Bob", "behavior": "defensive"}],
    },
}
NAMED = {
    "arcana-beast": "Burrbit (Defensive) and Wyrmling (Defensive)",
    "arkanthia": "Ann (Skittish) and Bob (Defensive)",
}
ENDLESS = {
    "party": {"based_on": "Thornback", "hp": 999},
    "foes": {"based_on": "Thornback", "name": "Wall", "hp": 999},
}
REGULAR = SETTINGS | {"level": "regular"}


@pytest.fixture
def written(tmp_path):
    def write(data):
        (tmp_path / "fight.json").write_text(json.dumps(data))
        return tmp_path / "fight.json"

    return write


def said(capsys, *args, typed=()):
    talk(args, lambda _: typed)
    return capsys.readouterr().out


@pytest.mark.parametrize("system", STALLED)
def test_a_forecast_names_the_stalemate_and_its_cause_in_every_form(
    system, written, tmp_path, capsys
):
    command, page = ["balance", written(STALLED[system]), "--fights", 8], tmp_path / "page.html"
    text = said(capsys, *command, "--html", page)
    result = json.loads(said(capsys, *command, "--json"))
    assert (result["tier"], result["standoffs"]) == ("stalemate", 1)
    assert result["cause"].startswith(f"No one attacks. {NAMED[system]}")
    for shown in (text, page.read_text()):
        assert ("Stalemate." in shown, NAMED[system] in shown) == (True, True)
        assert "Overwhelming" not in shown


@pytest.mark.xdist_group("arcana-beast")
def test_blows_that_are_too_small_are_a_cause_and_a_fight_that_ends_has_none(written, capsys):
    slow, usual = (
        json.loads(said(capsys, "balance", fight, "--fights", 8, "--json"))
        for fight in (written(ENDLESS), "ford")
    )
    assert slow["cause"].startswith("Attacks do too little") and "999 HP" in slow["cause"]
    assert "recovers" not in slow["cause"]
    assert (usual["tier"] != "stalemate", usual["cause"]) == (True, None)


@pytest.mark.parametrize(
    ("wins", "losses", "standoffs", "tier"),
    [(40, 5, 55, "stalemate"), (75, 0, 25, "stalemate"), (76, 0, 24, "tough"),
     (0, 60, 40, "overwhelming"), (96, 0, 4, "minor")],
)  # fmt: skip
def test_a_stalemate_takes_a_quarter_of_stand_offs_and_no_more_losses(
    wins, losses, standoffs, tier
):
    winners = Counter({Winner.PARTY: wins, Winner.FOES: losses, Winner.STANDOFF: standoffs})
    assert FightStats(100, winners).tier == tier


def test_new_does_not_pass_a_stalemate_off_as_a_boss(monkeypatch, tmp_path):
    def stalled(encounter, party, foes, fights, *_):
        wins = round(0.42 * fights)
        return FightStats(fights, Counter({Winner.PARTY: wins, Winner.STANDOFF: fights - wins}))

    monkeypatch.setattr(tuning, "simulate", stalled)
    (tmp_path / "party.yaml").write_text("[Ember]")
    with pytest.raises(InputError, match="cannot build"):
        tuning.fit_encounter(ruleset("arcana-beast"), tmp_path / "party.yaml", "boss", 1)


@pytest.mark.parametrize("system", STALLED)
def test_the_gms_autopilot_stops_early_and_looking_does_not_restart_it(system, written, capsys):
    command = ["gm", written(STALLED[system]), "--dice", "auto", "--seed", 1]
    table = talk(command, lambda _: ["auto party act", "auto foes act", "look"]).table
    output = capsys.readouterr().out
    assert table.record.round_number <= 6
    assert output.count(f"The autopilot stops. Stalemate. No one attacks. {NAMED[system]}") == 1


@pytest.mark.parametrize("system", STALLED)
def test_auto_hands_a_stalemate_back(system, capsys):
    table = played(RecordedFight.begin(load_encounter(STALLED[system]), 0, REGULAR), "auto")
    assert (table.waiting, table.record.round_number <= 6) == ("choice", True)
    assert NAMED[system] in capsys.readouterr().out


@pytest.mark.xdist_group("arcana-beast")
def test_an_ally_who_is_left_alone_in_a_stalemate_hands_it_back(capsys):
    fight = load_encounter({"party": ["Mudpup", "Burrbit"], "foes": ["Wyrmling"]})
    table = RecordedFight.begin(fight, 0, REGULAR | {"ally": "regular"})
    table.rule("remove Mudpup")
    assert (played(table).actor, table.record.round_number <= 6) == ("Burrbit", True)
    assert "yours again" in capsys.readouterr().out


@pytest.mark.xdist_group("arkanthia")
def test_a_long_approach_is_no_stalemate(capsys):
    sheet = {"based_on": "Footpad", "behavior": "aggressive"}
    far = {"party": [sheet | {"position": [0, 0]}], "foes": [sheet | {"position": [200, 0]}]}
    table = played(
        RecordedFight.begin(load_encounter({"system": "arkanthia"} | far), 0, REGULAR), "auto"
    )
    assert (table.waiting, table.record.round_number > 6) == ("over", True)


@pytest.mark.xdist_group("arcana-beast")
def test_a_fight_that_only_drags_is_handed_back_too(monkeypatch, capsys):
    monkeypatch.setattr(stalemates, "MOST_UNASKED", 1)
    table = played(RecordedFight.begin(load_encounter(ENDLESS), 0, REGULAR), "auto")
    assert (table.waiting, table.record.round_number) == ("choice", 3)
    assert "Attacks do too little" in capsys.readouterr().out


@pytest.mark.xdist_group("arcana-beast")
def test_auto_in_an_adventure_ends_with_the_fight_that_it_hands_back(written, capsys):
    scenes = {
        "road": {
            "choices": [
                {"do": "Fight", "fight": {"foes": ["Wyrmling"]}, "failure": "inn", "go": "inn"}
            ]
        },
        "inn": {"text": "An inn.", "choices": [{"do": do, "go": "home"} for do in ("Eat", "Go")]},
        "home": {"text": "Home.", "ending": "victory"},
    }
    adventure = written({"name": "Walk", "party": ["Burrbit"], "scenes": scenes})
    output = said(capsys, "play", adventure, "--seed", 1, typed=["auto", *["10"] * 8])
    assert "Stalemate. No one attacks." in output
    assert ("An inn." in output, "Home." in output) == (True, False)


@pytest.mark.xdist_group("arcana-beast")
def test_a_foe_that_regenerates_faster_than_it_is_hurt_is_the_cause():
    troll = {
        "based_on": "Mudpup",
        "hp": 99,
        "qualities": {"name": "Knit", "effect": "regenerate 50"},
    }
    ember = {"based_on": "Ember", "hp": 999}
    cause = beastmind.forecast({"party": ember, "foes": troll}, fights=8).cause
    assert cause.endswith("Mudpup recovers faster than that.")
