"""`x` and `auto` in `beastmind play`."""

from tests.coaching import played, quick_table


def test_auto_plays_to_the_end_and_rolls_the_players_own_dice(rules):
    assert played(quick_table(rules, manual=["party"]), "auto").waiting == "over"
    assert played(quick_table(rules), auto=True).waiting == "over"


def test_x_plays_one_turn_and_undo_takes_it_back(rules):
    table = played(quick_table(rules))
    turn, before = table.turn, table.now
    played(table, "x")
    assert (table.waiting, table.side) == ("choice", "party")
    assert table.turn != turn
    assert played(table, "u").now is before
