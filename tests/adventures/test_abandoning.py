"""Giving an adventure up, undoing, and looking at a campaign: nothing is earned or lost."""

import json
from contextlib import closing
from functools import partial

import pytest

from beastmind.adventures import transitions
from beastmind.adventures.catalog import built_in_adventures
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.running import partner_alone
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave, campaign_path
from tests.adventures import support
from tests.adventures.support import RAT, saved, written
from tests.talking import talk

pytestmark = pytest.mark.xdist_group("arcana-beast")
FIGHT = {"do": "Fight", "fight": {"foes": [RAT | {"hp": 1}]}}
BRAWL = {"do": "Brawl", "fight": {"foes": [RAT | {"hp": 500, "brawn": 3, "technique": 3}]}}
HURT = {"do": "Fall", "hp": -5}


@pytest.fixture
def play(monkeypatch, capsys):
    return partial(support.play, monkeypatch, capsys)


@pytest.fixture
def tale(tmp_path):
    (tmp_path / "tale.json").write_text(json.dumps(written(FIGHT, BRAWL, HURT)))
    return tmp_path / "tale.json"


def stored(home):
    return {path: path.read_bytes() for path in home.rglob("*.jsonl")}


@pytest.mark.parametrize(("lead", "waiting"), [([], "choice"), (["2"], "fight")])
@pytest.mark.parametrize("answer", ["", "n"])
def test_it_asks_first_and_no_is_the_default(play, tale, lead, waiting, answer):
    assert "Abandon this adventure? [y/N]" in play(tale, [*lead, "abandon", answer], "Saga")
    assert saved("Saga").waiting == waiting


@pytest.mark.parametrize(("lead", "waiting"), [(["3"], "choice"), (["2", "p"], "fight")])
def test_it_can_be_undone_after_quitting_and_after_setting_out_again(play, tale, lead, waiting):
    play(tale, lead, "Saga")
    before = saved("Saga")
    assert "tale: abandoned." in play(None, ["abandon", "y", "q"], "Saga")
    play(None, ["u"], "Saga")
    assert (saved("Saga").state, saved("Saga").waiting) == (before.state, waiting)
    play(None, ["abandon", "y", "n", "lantern"], "Saga")
    assert len(saved("Saga").logs) == 2
    play(None, ["u", "u"], "Saga")
    assert (saved("Saga").state, len(saved("Saga").logs)) == (before.state, 1)


def test_it_earns_no_downtime_and_no_rest(play, tale):
    play(tale, ["3", "abandon", "y"], "Saga")
    output = play(tale, ["abandon", "y"], "Saga") + play(tale, [], "Saga")
    assert [one.kind for one in saved("Saga").logs] == ["adventure"] * 3
    assert output.count("Ash 9/14 HP") == 2 and "Stay a while" not in output


def test_the_wounds_of_an_unfinished_fight_are_kept(play, tale):
    play(tale, ["2", "c2", "p"], "Saga")  # a Bond Surge costs 1 Stamina, which no breather restores
    play(None, ["abandon", "y"], "Saga")
    assert "Bo 5/6 Stamina" in play(tale, [], "Saga")


@pytest.mark.xdist_group("blood-aria")
def test_it_earns_no_fresh_blood_but_the_next_ending_does():
    adventure = load_adventure(built_in_adventures("blood-aria")["ferry-debt"])
    state = transitions.start_adventure(adventure, partner_alone("blood-aria", "Gen")).state
    full, state.party.status[""]["blood"] = state.party.status[""]["blood"], 0
    again = transitions.start_adventure(
        adventure, transitions.abandon(adventure, state, None).state.party
    ).state
    after = transitions.start_adventure(adventure, again.party).state
    assert [one.party.status[""]["blood"] for one in (again, after)] == [0, full] != [0, 0]


@pytest.mark.parametrize("typed", [["1", "auto", "u", "10"], ["auto", "u"]])
def test_a_finished_fight_that_is_undone_stays_on_record(play, tmp_path, typed):
    data = written(FIGHT | {"go": "won"})
    del data["scenes"]["first"]["choices"][1]
    (tmp_path / "tale.json").write_text(json.dumps(data))
    assert "Undone" in play(tmp_path / "tale.json", typed, "Saga")
    winners = {}
    for path in campaign_path("Saga").parent.glob("fight-*.jsonl"):
        with closing(FightSave(path)) as save:
            winners[RecordedFight.resume(save).winner] = path
    talk(["review", winners["party"]], lambda _: [])


@pytest.mark.parametrize("typed", [[], ["2"], ["4"], ["abandon", "y"], ["4", "n"], ["4", "n", "3"]])
def test_looking_at_a_campaign_writes_nothing(play, tale, home, typed):
    play(tale, typed, "Saga")
    before = stored(home)
    play(None, ["?"], "Saga")
    play(None, ["y"])
    assert "Saga" in play(None, ["n", "an adv"])
    talk(["review", "Saga"], lambda _: [])
    assert stored(home) == before
