"""`x` and `auto` in `beastmind play`."""

from beastmind.cli import play
from beastmind.rules.encounters import load_encounter
from beastmind.table.game import Table
from beastmind.table.turns import whose_turn
from tests.coaching import SETTINGS, played, quick_table


def test_auto_plays_to_the_end_and_rolls_the_players_own_dice(rules):
    assert played(quick_table(rules, manual=["party"]), "auto").waiting == "over"
    assert played(quick_table(rules), auto=True).waiting == "over"


def test_x_plays_one_turn_and_undo_takes_it_back(rules):
    table = played(quick_table(rules))
    turn, before = whose_turn(table), table.now
    played(table, "x")
    assert (table.waiting, table.side) == ("choice", "party")
    assert whose_turn(table) != turn
    assert played(table, "u").now is before


def test_a_fight_that_the_ai_cannot_finish_is_handed_back(monkeypatch, capsys):
    monkeypatch.setattr(play, "MOST_UNASKED", 3)
    apart = {
        "zones": [{"name": "Here"}, {"name": "There"}],
        "party": {"based_on": "Mudpup", "behavior": "none"},
        "foes": {"based_on": "Burrbit", "zone": "There"},
    }
    turtles = SETTINGS | {"level": "turtle", "ally": "turtle"}
    table = played(Table.begin(load_encounter(apart), 0, turtles), "auto")
    assert (table.waiting, table.fight.round_number) == ("choice", 5)
    assert "yours again" in capsys.readouterr().out
