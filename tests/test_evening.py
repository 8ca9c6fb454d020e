"""`balance` over several fights in a row."""

import json
import re
from dataclasses import asdict
from math import sqrt

import pytest

import beastmind
from beastmind.analysis.evening import forecast_evening
from beastmind.errors import InputError
from beastmind.rules.rulings.referee import referee
from beastmind.table.gm_setup import begin_gm
from tests.talking import talk

ELITE = {"name": "Oni", "role": "elite", "stars": 3, "intensity": 4, "hitPoints": 40}
EVENINGS = {  # in each, the first fight leaves the party clearly worse off for the second
    "arcana-beast": (["Ember", "Moss"], [{"based_on": "Thornback", "count": 2, "brawn": 4}]),
    "arkanthia": (["Hedda", "Corvin"], [{"based_on": "Wolf", "count": 2}]),
    "blood-aria": (["Gen"], [ELITE]),
}


@pytest.fixture
def written(tmp_path):
    def write(name, system, **keys):
        party, foes = EVENINGS[system]
        data = {"system": system, "name": name, "party": party, "foes": foes} | keys
        (tmp_path / f"{name}.json").write_text(json.dumps(data))
        return str(tmp_path / f"{name}.json")

    return write


def said(capsys, *args):
    talk(["balance", *args, "--party", "greedy", "--foes", "greedy"], lambda _: ())
    return capsys.readouterr().out


def greedy_evening(files, rest=None, fights=600):
    return forecast_evening(files, rest, "greedy", "greedy", fights)


def at_the_table(file, seed, rest, fresh):
    """The party's HP as a `gm` session begins, and whether they win it on autopilot."""
    session = begin_gm(file, "greedy", "auto", seed, fresh=fresh)
    began = session.fight.as_at(0).combatants()
    session.apply_rulings(["auto party act", "auto foes act"])
    session.advance()
    won = session.fight.winner == "party"
    if won:
        session.answer("x" if rest == "none" else f"rest {rest}")
    session.close()
    return sum(sheet.hp for sheet in began if sheet.side == "party"), won


def evenings_at_the_table(files, rest, count, folder, monkeypatch):
    """For each evening that reaches the last fight: the HP on arriving, and whether it is won."""
    for evening in range(count):
        monkeypatch.setenv("BEASTMIND_HOME", str(folder / str(evening)))
        for at, file in enumerate(files):
            hp, won = at_the_table(file, len(files) * evening + at, rest, fresh=False)
            if at == len(files) - 1:
                yield hp, won
            if not won:
                break


def test_the_figures_are_those_of_evenings_at_a_gms_table(rules, written, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    files = [written(name, rules.name) for name in ("one", "two")]
    hps, wins = zip(*evenings_at_the_table(files, "none", 14, tmp_path, monkeypatch), strict=True)
    second = greedy_evening(files, "none").encounters[1]
    hp, mean = next(iter(second.arrives_with.values())), sum(hps) / len(hps)
    error = sqrt(sum((one - mean) ** 2 for one in hps) / (len(hps) - 1) / len(hps))
    assert abs(hp.mean - mean) < 3 * error < hp.fresh - mean
    assert abs(sum(wins) / len(wins) - second.arriving.party_wins) < 3 * sqrt(0.25 / len(wins))
    assert second.arriving.interval[1] < second.fresh.interval[0]


def test_fresh_is_the_single_forecast_and_the_evening_is_the_product(rules, written):
    files = [written(name, rules.name) for name in ("one", "two", "three")]
    evening = greedy_evening(files, fights=200)
    alone = beastmind.forecast(files[0], "greedy", "greedy", 200).party_wins
    reached = 1
    for fight in evening.encounters:
        assert fight.fresh.party_wins == alone
        assert fight.reached.share == pytest.approx(reached)
        reached *= fight.arriving.party_wins
    assert evening.party_wins == pytest.approx(reached)
    assert evening.interval[0] < evening.party_wins < evening.interval[1]
    usual = next(iter(referee(rules.name).rests))
    assert [fight.rest for fight in evening.encounters] == [None, usual, usual]


@pytest.mark.xdist_group("arkanthia")
def test_arrows_run_out_and_only_a_long_rest_restocks(written):
    bow = {"name": "bow", "kind": "bow", "skill": 19, "ammo": 1}
    archer = {"based_on": "Corvin", "hp": 500, "weapons": [bow], "position": [-10, 0]}
    files = [written(name, "arkanthia", party=[archer], foes=["Footpad"]) for name in "abc"]
    first, second, third = greedy_evening(files, ["short", "long"], 40).encounters
    assert first.runs_out["Corvin's bow ammo"].share == 1
    assert [fight.arrives_with["ammo"].mean for fight in (first, second, third)] == [1, 0, 1]
    assert second.arrives_with["HP"].mean < third.arrives_with["HP"].mean == 500


@pytest.mark.xdist_group("arcana-beast")
def test_a_fight_that_no_evening_reaches_has_only_its_fresh_chance(written, tmp_path, capsys):
    doom = {"based_on": "Thornback", "hp": 999, "brawn": 30, "count": 4}
    files = written("doom", "arcana-beast", foes=[doom]), written("after", "arcana-beast")
    text = said(capsys, *files, "--fights", 20, "--html", tmp_path / "page.html")
    assert re.search(r"2 after +\d+% \+/-\d+, \w+ +- +<1%", text)
    assert "not reached" in (tmp_path / "page.html").read_text()


@pytest.mark.xdist_group("arcana-beast")
def test_text_json_and_page_agree_and_names_stay_text(written, tmp_path, capsys):
    party = [{"based_on": "Ember", "name": "<b>Em"}, "Moss"]
    files = [written(name, "arcana-beast", party=party) for name in ("one", "two")]
    result, page = greedy_evening(files, "none", 100), tmp_path / "page.html"
    options = *files, "--rest", "None", "--fights", 100
    assert json.loads(said(capsys, *options, "--json")) == json.loads(json.dumps(asdict(result)))
    for shown in (said(capsys, *options, "--html", page), page.read_text()):
        assert f"wins every fight in {result.party_wins:.0%}" in shown
        assert "does not win ends the evening" in shown
        assert "Special Uses" in shown
    assert ("&lt;b&gt;Em" in page.read_text(), "<b>Em" in page.read_text()) == (True, False)


@pytest.mark.xdist_group("arcana-beast")
def test_a_stored_party_opens_the_evening_only_when_asked(written, capsys):
    files = [written(name, "arcana-beast") for name in ("one", "two")]
    talk(["gm", files[0]], lambda _: ["hp ember 3", "end", "x"])
    capsys.readouterr()
    fresh, worn = (
        json.loads(said(capsys, *files, "--fights", 8, "--json", *flag))["encounters"][0]
        for flag in ([], ["--carried"])
    )
    assert fresh["arrives_with"]["HP"]["mean"] - worn["arrives_with"]["HP"]["mean"] == 14 - 3
    assert fresh["fresh"] == worn["fresh"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["ford", "bandits"], "one game, but ford is for Arcana Beast, and bandits for Arkanthia"),
        (["ford", "pair"], r"one party, but ford has Ember, Moss and Zip, and \S+ has Ember and"),
        (["foundry", "foundry", "--rest", "long"], 'no rest called "long". .* scene, adventure'),
        (["ford", "ford", "--rest", "long", "--rest", "none"], "2 rests do not fit between 2"),
        (["ford", "--rest", "long"], "name two or more"),
        (["ford"] * 13, "2 to 12 encounters"),
        (["ford", "minor", "--tune", "boss"], "one encounter at a time"),
    ],
)
def test_what_makes_no_evening_is_refused(args, message, written, capsys):
    with pytest.raises(InputError, match=message):
        said(capsys, *(written(one, "arcana-beast") if one == "pair" else one for one in args))
