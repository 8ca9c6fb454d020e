"""Forecasts of fights with objectives, guests and triggers in prose."""

import json

import pytest

import beastmind
from beastmind.analysis.decisions import decisions_of
from beastmind.analysis.simulation import what_ifs
from beastmind.analysis.stalemates import StalemateWatch
from beastmind.rules.core import Side
from beastmind.rules.encounters import load_encounter
from beastmind.table.recorded_fight import RecordedFight
from tests.talking import talk

pytestmark = pytest.mark.xdist_group("arcana-beast")

WALL = {"based_on": "Thornback", "name": "Wall", "hp": 999}
GIANT = {"based_on": "Thornback", "name": "Giant", "hp": 999, "brawn": 30, "agility": 30}
HERO = GIANT | {"name": "Hero"}
STALLED = {"party": ["Burrbit"], "foes": ["Wyrmling"]}  # both wait to be attacked
ZONES = {"zones": ["Road", "Gate"]}


def greedy(data, fights=40):
    return beastmind.forecast(data, "greedy", "greedy", fights)


@pytest.mark.parametrize(
    ("data", "ending", "wins"),
    [
        ({"party": [HERO], "foes": [WALL], "objective": {"survive": 2}}, "objective_met", 1),
        ({"party": [HERO], "foes": ["Mudpup"], "objective": {"survive": 30}}, "foes_beaten", 1),
        ({"party": ["Mudpup"], "foes": [GIANT], "objective": {"survive": 30}}, "party_beaten", 0),
        ({"party": [HERO], "foes": [WALL], "objective": {"defeat": "Wall", "rounds": 1}},
         "out_of_time", 0),
        ({"party": [WALL], "allies": ["Mudpup"], "foes": [GIANT],
          "objective": {"protect": "Mudpup"}}, "ward_lost", 0),
        ({"party": [HERO], "foes": [WALL], "objective": {"escape": "Gate"}} | ZONES,
         "objective_met", 1),
    ],
)  # fmt: skip
def test_fights_are_won_and_end_by_the_objective(data, ending, wins):
    result = greedy(data)
    assert result.endings[ending] > 0.9
    assert result.party_wins == pytest.approx(wins, abs=0.1)


def test_a_bosss_countdown_is_an_objective_that_runs_out_of_time():
    boss = {"based_on": "The Tallyman", "countdown": 1}
    result = greedy({"system": "blood-aria", "party": "Gen", "foes": [boss]})
    assert ("Burn the page" in result.objective, result.endings["out_of_time"] > 0.9) == (
        True,
        True,
    )


def test_a_party_that_stays_away_loses_the_place():
    class Idle:
        def choose(self, fights):
            return fights.legal().argmax(axis=1)

    data = {"party": [HERO], "foes": [WALL | {"zone": "Gate"}]} | ZONES
    result = beastmind.forecast(
        data | {"objective": {"hold": "Gate", "rounds": 3}}, Idle(), "greedy", 9
    )
    assert result.endings == {"place_lost": 1}


def test_a_timed_objective_is_no_stalemate():
    timed = STALLED | {"objective": {"survive": 45}}
    assert beastmind.forecast(STALLED, "behavior", "behavior", 4).tier == "stalemate"
    result = beastmind.forecast(timed, "behavior", "behavior", 4)
    assert (result.tier, result.objective) == ("minor", "Objective: survive for 45 rounds.")
    table, agent = (
        RecordedFight.begin(load_encounter(timed), 0, {}),
        beastmind.load_agent("behavior"),
    )
    watch = StalemateWatch(table, lambda _: agent)
    while table.round < 5:
        assert watch.reason_to_stop() is None
        table.act(table.suggest(agent).id)


def test_the_what_ifs_leave_a_named_foe_and_a_copy_shares_its_kinds_fate():
    pups = {"based_on": "Mudpup", "count": 2}
    data = {"party": ["Ember"], "foes": [pups, "Thornback"], "objective": {"defeat": "Mudpup"}}
    assert list(what_ifs(load_encounter(data))) == ["One Thornback fewer", "One Thornback more"]
    only = what_ifs(load_encounter(data | {"foes": [pups]}))
    assert list(only) == ["One Mudpup more"]
    assert only["One Mudpup more"].fight[0].objective.defeat == 0b1110


def test_the_what_ifs_are_of_those_who_start_the_fight():
    events = [{"when": "round 2", "reinforce": {"name": "Wolf", "count": 3}}]
    data = {"system": "arkanthia", "party": "Hedda", "foes": ["Footpad"] * 2, "events": events}
    assert list(what_ifs(load_encounter(data))) == ["One Footpad fewer", "One Footpad more"]


def test_guests_neither_drop_nor_spend_and_the_foes_agent_plays_them():
    class Noting:
        def __init__(self):
            self.actors = set()

        def choose(self, fights):
            self.actors.update(fights.column("actor").tolist())
            return beastmind.load_agent("greedy").choose(fights)

    party, foes = Noting(), Noting()
    guest = {"based_on": "Ember", "hp": 1}
    events = [{"when": "round 2", "damage": {"Ember": 9}}]
    data = {"party": [HERO | {"specials": []}], "allies": [guest], "foes": [WALL], "events": events}
    result = beastmind.forecast(data | {"objective": {"survive": 2}}, party, foes, 20)
    assert (result.drops, result.someone_drops) == ({"Hero": 0}, 0)
    assert (result.spent["Harm"], result.spent["Stamina"]) == (0, 0)
    assert (party.actors, 1 in foes.actors) == ({0}, True)


def test_a_review_leaves_out_what_was_chosen_for_a_guest():
    data = {"party": ["Ember"], "allies": ["Moss"], "foes": [WALL]}
    table, agent = RecordedFight.begin(load_encounter(data), 0, {}), beastmind.load_agent("greedy")
    while table.round < 3:
        table.act(table.suggest(agent).id, by_agent=table.record.side == Side.FOES)
    assert {one.fight.actor for one in decisions_of(table)} == {"Ember"}


def test_a_trigger_in_prose_gives_both_ends_unless_another_stands_in(tmp_path, capsys):
    event = {"when": "the <moon> rises", "reinforce": GIANT}
    data = {"party": ["Ember"], "foes": [{"based_on": "Mudpup", "hp": 12}], "events": [event]}
    (file := tmp_path / "a.json").write_text(json.dumps(data))
    result, page = greedy(data), tmp_path / "page.html"
    assert result.party_wins == result.plays[0].party_wins > 0.9
    assert (result.from_the_start[0].party_wins, result.assumed_triggers) == (0, [])
    options = "--party", "greedy", "--foes", "greedy", "--fights", 40, "--html", page
    for files in ([file], [file, file]):
        talk(["balance", *files, *options], lambda _: ())
        text = capsys.readouterr().out
        assert ("the <moon> rises" in text, "the &lt;moon&gt; rises" in page.read_text()) == (
            True,
            True,
        )
        assert all(
            "never hold" in one and "from the start" in one for one in (text, page.read_text())
        )
    assumed = greedy(data | {"events": [event | {"forecast_as": "round 1"}]})
    assert (assumed.party_wins, assumed.from_the_start, assumed.open_triggers) == (0, [], [])
    assert "round 1" in assumed.assumed_triggers[0]
